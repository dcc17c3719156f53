"""What effects are given as colour, light, haze and numbers, on surfaces whose truth is known."""

import tempfile
from pathlib import Path

import bpy
import numpy as np
import pytest
from pass_stage import ORANGE, SKY, card, daylit, fog, middles, rendered, switched_on
from stages import ENGINES

from rushing_place.blender.images import image_pixels
from rushing_place.blender.names import RP_PAINTED, scene_property
from rushing_place.effects.look import Look, Step
from rushing_place.effects.presets import load_look
from rushing_place.scene.compositing.host_tree import look_tree
from rushing_place.scene.compositing.passes import supply
from rushing_place.scene.compositing.stack import effect_nodes, refresh_passes
from rushing_place.scene.look import apply_look, remove_look
from scripts.testbed.rendering import new_tree

NEW = ["surface_colour", "light", "haze", "object_id", "asset_id", "material_id", "frame_number"]
ops = bpy.ops.rushing_place


@pytest.mark.parametrize("engine", ENGINES)
def test_each_kind_of_surface_has_its_colour_and_light_in_clear_air_and_in_fog(scene, engine):
    daylit(scene, (112, 32), engine)
    black, tall = (0, 0, 0, 1), (2, 4)
    card(-6, size=tall)
    card(-4, size=tall, Metallic=1)
    card(-2, size=tall, Transmission_Weight=1, Roughness=0.2)
    card(0, size=tall, Base_Color=black, Emission_Color=(1, 0.5, 0.25, 1), Emission_Strength=3)
    card(2, size=tall)
    ops.assign_material(preset="cel")
    card(4, size=tall).data.materials.clear()
    bpy.ops.mesh.primitive_cube_add(location=(0, 1, -5))
    box, material = bpy.context.object, bpy.data.materials.new("Fog")
    box.scale.x, box.visible_shadow, box.visible_diffuse, box.visible_glossy = 9, *[False] * 3
    box.data.materials.append(material)
    material.node_tree.nodes.remove(material.node_tree.nodes["Principled BSDF"])
    fog(material.node_tree, "Material Output", np.log(2) / 2)

    *found, objects, materials = rendered(scene, *NEW[:4], "material_id")
    colour, light, haze = (middles(each, rows=2) for each in found)
    for row in (0, 1):
        assert colour[row, [0, 1, 4]] == pytest.approx(np.array([ORANGE] * 3), abs=0.07)
        assert colour[row, 2, 0] > colour[row, 2, 1] > colour[row, 2, 2] > 0.15
        assert colour[row, 3] == pytest.approx((1, 0.5, 0.25), abs=0.05)
        assert light[row, :2] == pytest.approx(np.array([SKY] * 2), abs=0.06)
        assert light[row, 3] == pytest.approx(3, abs=0.2)
        assert light[row, 4].min() > 0.1 and np.ptp(light[row, 4]) < 0.3
        assert light[row, 6] == pytest.approx(1, abs=0.01)
    assert colour[0, 6] == pytest.approx(SKY, abs=0.02)
    assert haze[0].max() < 0.05 and found[2][:10].max() < 0.1
    assert haze[1, [0, 1, 3, 4, 5]] == pytest.approx(0.5, abs=0.04)
    assert haze[1, [2, 6]] == pytest.approx(0.5, abs=0.2)  # glass and the sky
    for numbers in (objects, materials):
        clear, foggy = numbers[[8, 24], 8::16]
        assert foggy == pytest.approx(clear, abs=1e-3)
        assert len(set(clear[:, 0])) == 7 and clear[6, 0] == 0
        assert clear[:, 1] == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("engine", ENGINES)
def test_numbers_tell_objects_assets_and_materials_apart_within_a_pixel(scene, engine):
    daylit(scene, (64, 16), engine)
    scene.render.filter_size = scene.cycles.filter_width = 1
    scene.cycles.pixel_filter_type, scene.cycles.samples = "BOX", 64
    scene.eevee.taa_render_samples = 8
    first, second, third = (card(x + 1 / 32, size=(2, 4)) for x in (-3, -1, 1))
    second.parent, third.active_material = first, second.active_material
    second.matrix_parent_inverse = first.matrix_basis.inverted()
    objects, assets, materials = (each.mean(axis=0) for each in rendered(scene, *NEW[3:6]))

    def alike(numbers):
        a, b, c = numbers[8:48:16, 0]
        return a == b, b == c

    assert [*map(alike, (objects, assets, materials))] == [(0, 0), (1, 0), (0, 1)]
    # Each edge lies a quarter of the way into a pixel.
    assert objects[16, ::2] == pytest.approx(objects[[24, 8], 0], abs=0.07)
    assert objects[48, ::2] == pytest.approx(objects[[56, 40], 0], abs=0.07)
    assert objects[[16, 48], 1] == pytest.approx(0.8, abs=0.12)
    assert objects[56].tolist() == [0, 1, 0]


def test_the_days_haze_hides_by_distance_and_stays_out_of_colour(scene):
    daylit(scene, (48, 16))
    card(-2, z=-5)
    card(0)
    card(2)
    ops.assign_material(preset="toon")
    ops.add_time_of_day()
    scene[scene_property("haze_distance")] = 10.0
    for moment in [key for key in scene.keys() if key.endswith("_mist")]:  # noqa: SIM118
        scene[moment] = 1.0
    scene.update_tag()
    colour, haze = (middles(each)[0] for each in rendered(scene, "surface_colour", "haze"))
    assert haze[:, 0] == pytest.approx([0.29, 0.5, 0.5], abs=0.07)
    assert colour == pytest.approx(np.array([ORANGE] * 3), abs=0.06)


def test_a_world_volume_is_haze(scene):
    daylit(scene, (16, 16))
    card(0, size=(4, 4))
    fog(scene.world.node_tree, "World Output", np.log(2) / 10)
    colour, haze = rendered(scene, "surface_colour", "haze")
    assert haze.mean() == pytest.approx(0.5, abs=0.05) and haze.std() < 0.05
    assert np.median(colour, axis=(0, 1)) == pytest.approx(ORANGE, abs=0.05)


def test_a_glowing_fog_leaves_a_lit_surface_its_colour(scene):
    daylit(scene, (16, 16))
    card(0, size=(4, 4))
    tree = scene.world.node_tree
    volume = tree.nodes.new("ShaderNodeVolumePrincipled")
    volume.inputs["Color"].default_value = (0, 0, 0, 1)
    volume.inputs["Density"].default_value = volume.inputs["Emission Strength"].default_value = 0.07
    tree.links.new(volume.outputs[0], tree.nodes["World Output"].inputs["Volume"])
    colour, haze = rendered(scene, "surface_colour", "haze")
    assert haze.mean() == pytest.approx(0.5, abs=0.05)
    assert colour.mean(axis=(0, 1)) == pytest.approx(ORANGE, abs=0.05)


def test_a_tree_has_the_same_colour_by_day_and_by_night(scene):
    daylit(scene, (64, 64))
    scene.camera.location, scene.camera.rotation_euler = (0, -10, 4), (np.pi / 2, 0, 0)
    ops.add_tree()
    ops.add_time_of_day()
    means = []
    for hour in (12.0, 0.0):
        scene[scene_property("time_of_day")] = hour
        scene.update_tag()
        colour, light, numbers = rendered(scene, "surface_colour", "light", "asset_id")
        tree = (numbers[..., 0] > 0) & (numbers[..., 1] > 0.999)
        means.append((colour[tree].mean(axis=0), light[tree].mean()))
    (day, sunlight), (night, moonlight) = means
    assert day.argmax() == 1 and night == pytest.approx(day, rel=0.25)
    assert sunlight > 2 * moonlight > 0


def test_light_is_steady_from_seed_to_seed_and_keeps_a_shadows_edge(scene):
    daylit(scene, (64, 64))
    card(0, size=(20, 20))
    card(-6, size=(8, 20), z=-7).visible_camera = False
    bpy.ops.object.light_add(type="SUN")
    bpy.context.object.data.energy, bpy.context.object.data.angle = 3, 0
    [first], scene.cycles.seed = rendered(scene, "light"), 1
    [second] = rendered(scene, "light")
    stops = np.abs(np.log2(first / second))
    assert np.percentile(stops, 95) < 0.1
    assert first[:, 18].mean() - first[:, 13].mean() == pytest.approx(3 / np.pi, rel=0.15)


def test_a_wire_a_speck_and_a_rim_have_their_own_light_in_a_frame_of_odd_size(scene):
    daylit(scene, (63, 31))
    scene.cycles.filter_width = 0.01
    card(-2), card(1, size=(1 / 8, 2)), card(3, size=(1 / 8, 1 / 8))
    light, colour = rendered(scene, "light", "surface_colour")
    is_surface = colour[..., 0] > 0.75
    assert is_surface[:, 39].sum() > 14 and is_surface[:, 50:].sum() == 1
    assert light[is_surface] / SKY == pytest.approx(1, abs=0.12)


def test_a_front_layer_gives_its_own_colour_and_number(scene):
    daylit(scene, (32, 16))
    behind, front = card(0, size=(4, 2)), card(1, z=-12, Base_Color=(0, 0, 0.8, 1))
    scene.view_layers.new("Front")
    for obj, layer in zip((front, behind), scene.view_layers, strict=True):
        own = bpy.data.collections.new(obj.name)
        scene.collection.children.link(own)
        obj.users_collection[0].objects.unlink(obj)
        own.objects.link(obj)
        layer.layer_collection.children[own.name].exclude = True
    scene.render.film_transparent = True
    tree, output = new_tree(scene)
    over = tree.nodes.new("CompositorNodeAlphaOver")
    for layer, socket in zip(scene.view_layers, over.inputs, strict=False):
        node = tree.nodes.new("CompositorNodeRLayers")
        node.layer = layer.name
        tree.links.new(node.outputs[0], socket)
    tree.links.new(over.outputs[0], output)
    colour, numbers = (middles(each)[0] for each in rendered(scene, "surface_colour", "object_id"))
    assert colour == pytest.approx(np.array([ORANGE, (0, 0, 0.8)]), abs=0.05)
    assert 0 < numbers[0, 0] != numbers[1, 0] > 0


def test_numbers_stay_sharp_out_of_focus(scene):
    daylit(scene, (32, 16))
    scene.camera.data.type = "PERSP"
    card(2, size=(4, 20))
    dof = scene.camera.data.dof
    dof.use_dof, dof.focus_distance, dof.aperture_fstop = True, 1, 0.2
    colour, numbers = rendered(scene, "surface_colour", "object_id")
    assert 0.35 < colour[:, 13, 0].mean() < colour[:, 18, 0].mean() < 0.75
    assert (numbers[:, :16, 0] == 0).all() and (numbers[:, 16:, 0] > 0).all()


def test_the_frame_number_is_the_scenes(scene):
    daylit(scene, (8, 8))
    scene.frame_set(37)
    apply_look(scene, Look.of())
    tree = look_tree(scene)
    output = next(node for node in tree.nodes if node.type == "GROUP_OUTPUT")
    tree.links.new(supply(scene, "frame_number"), output.inputs[0])
    scene.render.image_settings.file_format = "OPEN_EXR"
    with tempfile.TemporaryDirectory() as folder:
        scene.render.filepath = str(Path(folder, "frame.exr"))
        bpy.ops.render.render(write_still=True)
        assert (image_pixels(Path(folder, "frame.exr"))[..., 0] == 37).all()


def test_a_look_pays_for_no_pass_that_it_does_not_read(scene):
    before = switched_on(scene)
    apply_look(scene, load_look("anime"))
    for name in ("one-bit", "halftone", "two-tone", "x-ray", "painterly"):
        assert not set(NEW) & set(load_look(name).frame_inputs())
        apply_look(scene, load_look(name))
        assert switched_on(scene) - before <= {"use_pass_z", "use_pass_normal", "use_pass_position"}
    # A weight of 0 turns off its kind's passes, unless it has keyframes.
    apply_look(scene, Look.of(Step.of("outline", objects=0, intersections=0)))
    assert switched_on(scene) - before == {"use_pass_z", "use_pass_normal"}
    effect_nodes(scene)[1].inputs["Materials"].keyframe_insert("default_value")
    refresh_passes(scene)
    assert "use_pass_cryptomatte_material" in switched_on(scene)


@pytest.mark.parametrize("let_go", [refresh_passes, remove_look])
def test_a_pass_goes_off_when_nothing_reads_it_unless_the_user_had_it_on(scene, let_go):
    scene.render.engine, scene.view_layers[0].use_pass_emit = "CYCLES", True
    card(0)
    ops.assign_material(preset="cel")
    before = switched_on(scene)
    apply_look(scene, Look.of(Step.of("halftone", anchor="screen")))
    supply(scene, "light")
    assert {"use_pass_diffuse_color", RP_PAINTED} < switched_on(scene)
    assert scene.view_layers[0].pass_cryptomatte_depth == 2
    let_go(scene)
    assert switched_on(scene) == before and scene.view_layers[0].pass_cryptomatte_depth == 6


def test_a_pixel_of_many_objects_is_not_taken_for_sky(scene):
    daylit(scene, (8, 8))
    scene.world.node_tree.nodes["Background"].inputs["Strength"].default_value = 0
    card(0, z=-11)
    for index in range(8):
        card(index / 32, size=(1 / 32, 2))
    [numbers] = rendered(scene, "object_id")
    assert (numbers[..., 0] > 0).all()


def test_raising_a_weight_in_its_socket_turns_on_its_pass(scene):
    apply_look(scene, Look.of(Step.of("outline")))
    bpy.context.view_layer.update()
    effect_nodes(scene)[1].inputs["Colours"].default_value = 0.5
    bpy.context.view_layer.update()
    assert "use_pass_diffuse_color" in switched_on(scene)


def test_black_plastic_is_not_taken_for_grey_metal(scene):
    daylit(scene, (64, 16))
    card(-3, Base_Color=(0.005, 0.005, 0.005, 1), Specular_IOR_Level=1)
    card(
        -1, size=(6, 2), Base_Color=(0.005, 0.005, 0.005, 1), Roughness=0.3
    ).rotation_euler.y = 1.25
    card(1, Base_Color=(0, 0, 0, 1))
    card(3, Base_Color=(0.12, 0.12, 0.12, 1), Metallic=1)
    *plastics, metal = middles(*rendered(scene, "surface_colour"))[0]
    assert np.max(plastics) < 0.01 and metal == pytest.approx(0.12, abs=0.02)


@pytest.mark.parametrize("shape", ["box", "grid", "curve", "tiles"])
def test_any_flat_shape_can_be_a_mirror(scene, shape):
    daylit(scene, (16, 16))
    silver = card(9, Base_Color=(1, 1, 1, 1), Metallic=1, Roughness=0).active_material
    card(0, z=1, size=(9, 9))  # behind the camera
    if shape == "curve":
        bpy.ops.curve.primitive_bezier_circle_add(location=(0, 0, -10))
        bpy.context.object.data.dimensions, bpy.context.object.data.fill_mode = "2D", "BOTH"
    elif shape == "grid":
        bpy.ops.mesh.primitive_grid_add(x_subdivisions=99, y_subdivisions=99, location=(0, 0, -10))
    else:
        bpy.ops.mesh.primitive_cube_add(location=(0, 0, -10))
    bpy.context.object.data.materials.append(silver)
    for _ in range(40 * (shape == "tiles")):
        scene.collection.objects.link(tile := bpy.context.object.copy())
        tile.location.x = 9
    assert middles(*rendered(scene, "surface_colour"))[0, 0] == pytest.approx(ORANGE, abs=0.05)


def test_a_mirror_has_the_colours_that_it_shows_and_other_metal_its_own(scene):
    daylit(scene, (64, 16))
    silver = {"Base_Color": (0.8, 0.8, 0.8, 1), "Metallic": 1}
    mirror, gold = card(-3, Base_Color=(1, 1, 1, 1), Metallic=1), card(-1, Metallic=1)
    card(1, **silver, Roughness=0.12)
    chrome = card(9, **silver, Roughness=0).active_material
    bpy.data.objects.remove(bpy.context.object)
    bpy.ops.mesh.primitive_uv_sphere_add(location=(3, 0, -10))
    bpy.context.object.data.materials.append(chrome)
    card(0, z=1, size=(9, 9), Base_Color=(0.1, 0.7, 0.1, 1))  # behind the camera
    rendered(scene, "surface_colour")
    assert not scene.view_layers[0].cycles.denoising_store_passes
    for each in (mirror, gold):
        shader = each.active_material.node_tree.nodes["Principled BSDF"]
        shader.inputs["Roughness"].default_value = 0
    [colour] = rendered(scene, "surface_colour")
    expected = np.array([(0.1, 0.7, 0.1), ORANGE, (0.8,) * 3, (0.8,) * 3])
    assert middles(colour)[0] == pytest.approx(expected, abs=0.07)


def test_a_glaring_sky_is_white_and_a_bright_one_keeps_its_hue(scene):
    daylit(scene, (16, 16))
    tree = scene.world.node_tree
    colour = tree.nodes.new("ShaderNodeRGB").outputs[0]
    tree.links.new(colour, tree.nodes["Background"].inputs["Color"])
    for strength, expected in ((3, (1, 0.4, 0.1)), (100, (1, 1, 1))):
        colour.default_value = strength, strength * 0.4, strength * 0.1, 1
        assert rendered(scene, "surface_colour")[0][8, 8] == pytest.approx(expected, abs=0.01)
