"""Marks hold still. The frames are small, so densities are set for marks 5 pixels apart."""

import math

import bpy
import numpy as np
import pytest
from pass_stage import rendered
from pictures import colours, only, strongest_wave
from stages import ENGINES, glowing, stage

from rushing_place.effects.presets import load_look
from rushing_place.scene.compositing import stack
from rushing_place.scene.limiting import limit_effect
from rushing_place.scene.look import apply_look, change_settings, remove_look
from scripts.testbed import moves
from scripts.testbed.holding import holding, true_motion
from scripts.testbed.rendering import linear, render, set_engine, set_size
from scripts.testbed.slide import local_mean, mark_spacing

SIZE = 320, 180
GREY = linear(np.array(0.6)).item()


def dots(anchor):
    return only("dither", pattern="blue-noise", anchor=anchor, density=48)


def grid(anchor):
    return only("halftone", anchor=anchor, density=30)


def lines(anchor, **values):
    return only("hatching", style="engraved", anchor=anchor, density=30, **values)


def measured(scene, move, looks, engine="CYCLES", frame=6):
    moves.build_set(scene)
    set_size(scene, *SIZE)
    scene.cycles.max_bounces = 0
    truth = true_motion(scene, frame, move(scene))
    set_engine(scene, engine, 4 if engine == "CYCLES" else 1)
    return holding(scene, looks, frame, truth)


def paper(scene):
    return render(scene)[..., 0] > 127


def card(scene, engine="CYCLES", **placing):
    """An evenly glowing plane that fills the frame."""
    stage(scene, SIZE, engine)
    bpy.ops.mesh.primitive_plane_add(size=40, location=(0, 0, -5), **placing)
    return glowing(GREY)


@pytest.mark.parametrize("move", [moves.truck, moves.orbit])
def test_surface_marks_hold_where_screen_marks_slide(scene, move):
    looks = [dots("screen"), dots("surface"), grid("surface"), lines("surface")]
    on_screen, *on_surface = measured(scene, move, looks)
    assert on_screen.slide > 0.4  # not 1, since these frames move less than a cell
    for found in on_surface:
        assert found.slide < 0.12
        assert found.spacing < 10


@pytest.mark.parametrize("engine", ENGINES)
def test_marks_follow_a_skinned_and_stretched_figure(scene, engine):
    [found] = measured(scene, moves.bending, [dots("surface")], engine)
    assert found.speed > 1
    assert found.slide < 0.15


@pytest.mark.parametrize("move", [moves.pan, moves.zoom])
def test_camera_marks_hold_through_a_pan_or_zoom_with_a_shifted_lens(scene, move):
    scene.camera.data.shift_x, scene.camera.data.shift_y = 0.3, 0.1
    for found in measured(scene, move, [dots("camera"), grid("camera"), lines("camera")]):
        assert found.slide < 0.05


def test_the_sky_takes_the_camera_anchor(scene):
    stage(scene, SIZE)
    scene.camera.rotation_euler = (1.4, 0, 0)
    scene.world.node_tree.nodes["Background"].inputs["Strength"].default_value = 6
    apply_look(scene, dots("camera"))
    expected = paper(scene)
    apply_look(scene, dots("surface"))
    assert 0.3 < expected.mean() < 0.8
    assert np.array_equal(paper(scene), expected)


@pytest.mark.parametrize("look", [dots, grid, lines])
def test_spacing_and_tone_are_steady_through_an_octave(scene, look):
    plane = card(scene)
    apply_look(scene, look("surface"))
    spacings = []
    for distance in (5, 5.8, 6.7, 7.8, 9):
        plane.location.z = -distance
        found = paper(scene)
        assert found.mean() == pytest.approx(0.6, abs=0.04)
        spacings.append(mark_spacing(found, np.ones_like(found)))
    assert max(spacings) / min(spacings) < 1.5


def test_halving_the_distance_keeps_every_dot(scene):
    plane = card(scene)
    plane.data.materials[0].node_tree.nodes["Emission"].inputs[1].default_value = 0.5
    apply_look(scene, only("halftone", anchor="surface", density=12))
    far = paper(scene)[45:135, 80:240]
    plane.location.z = -2.5
    near = paper(scene)[::2, ::2]
    middles = local_mean(far, 5) == 0
    assert middles.sum() > 50
    assert (local_mean(near, 5)[middles] < 0.75).mean() > 0.9


@pytest.mark.parametrize("engine", ENGINES)
def test_dots_stay_round_on_a_stretched_object_far_from_its_origin(scene, engine):
    plane = card(scene, engine)
    apply_look(scene, only("halftone", anchor="surface", density=12, angle=0))
    plane.scale, plane.location.x = (40, 1, 1), 300
    found = paper(scene)
    edges_across, edges_up = (np.diff(found, axis=axis).mean() for axis in (1, 0))
    assert edges_across == pytest.approx(edges_up, rel=0.1)
    assert 12 / math.sqrt(2) < strongest_wave(found)[0] < 12 * math.sqrt(2)


@pytest.mark.parametrize("look", [dots, grid, lines])
def test_a_grazing_floor_keeps_its_tone_and_spacing_up_to_the_horizon(scene, look):
    stage(scene, SIZE)
    scene.camera.location, scene.camera.rotation_euler = (0, 0, 1), (math.radians(80), 0, 0.2)
    bpy.ops.mesh.primitive_plane_add(size=2000)
    glowing(GREY)
    apply_look(scene, look("surface"))
    picture = paper(scene)
    floor, horizon = picture[:160], 164
    # Moire would show as wide bands of the wrong tone. These windows reach the horizon and no
    # further. Cropping first would mirror the last lines into them, and count those twice.
    # They are tapered, or one level line more or less would move a window's tone by this much.
    assert np.abs(local_mean(local_mean(picture, 25), 19)[: horizon - 21] - 0.6).max() < 0.1
    for band in (floor[:32], floor[128:]):
        assert 3.5 < mark_spacing(band, np.ones_like(band)) < 10


@pytest.mark.parametrize("engine", ENGINES)
def test_marks_behind_a_cut_out_stay_on_their_own_surface(scene, engine):
    card(scene, engine)
    bpy.ops.mesh.primitive_plane_add(size=40, location=(0, 0, -2))
    glass = glowing(0)
    nodes = glass.data.materials[0].node_tree
    clear = nodes.nodes.new("ShaderNodeBsdfTransparent").outputs[0]
    nodes.links.new(clear, nodes.nodes["Material Output"].inputs[0])
    apply_look(scene, dots("surface"))
    before = paper(scene)
    glass.location.x += 0.37
    assert before.mean() == pytest.approx(0.6, abs=0.04)
    assert np.array_equal(paper(scene), before)


def test_geometry_can_supply_its_own_rest_position(scene):
    plane = card(scene)
    rest = plane.data.attributes.new("rp_rest", "FLOAT_VECTOR", "POINT")
    rest.data.foreach_set("vector", [part for v in plane.data.vertices for part in v.co])
    apply_look(scene, dots("surface"))
    before = paper(scene)
    # Moving the vertices and the camera alike changes generated coordinates, but not these.
    for obj in (*(vertex.co for vertex in plane.data.vertices), scene.camera.location):
        obj.x += 0.5
    assert (paper(scene) != before).mean() < 0.01


def clamp_light(scene):
    scene.cycles.sample_clamp_direct = scene.cycles.sample_clamp_indirect = 0.01


def expose_film(scene):
    scene.cycles.film_exposure = 0.3


def show_a_lamp(scene):
    bpy.ops.object.light_add(type="POINT", radius=0.5, location=(0, 0, -2))
    bpy.context.object.data.shadow_soft_size, bpy.context.object.visible_camera = 0.5, True


def fill_the_world_with_smoke(scene):
    tree = scene.world.node_tree
    smoke = tree.nodes.new("ShaderNodeVolumeAbsorption")
    smoke.inputs["Density"].default_value = 0.5
    tree.links.new(smoke.outputs[0], tree.nodes["World Output"].inputs["Volume"])


@pytest.mark.parametrize(
    "change", [clamp_light, expose_film, show_a_lamp, fill_the_world_with_smoke]
)
def test_what_changes_light_leaves_rest_positions_alone(scene, change):
    stage(scene, (8, 8), ortho=8)
    bpy.ops.mesh.primitive_plane_add(size=90, location=(20, -30, -4))
    change(scene)
    [rest] = rendered(scene, "rest")
    rows, columns = np.indices((8, 8)) - 3.5
    assert rest == pytest.approx(np.dstack([columns - 20, rows + 30, rows * 0]), abs=1e-3)


def test_linked_instances_carry_their_marks(scene, tmp_path):
    plane = card(scene)
    asset = bpy.data.collections.new("Asset")
    asset.objects.link(plane)
    bpy.data.libraries.write(str(tmp_path / "asset.blend"), {asset})
    bpy.data.batch_remove([plane, asset])
    with bpy.data.libraries.load(str(tmp_path / "asset.blend"), link=True) as (_, wanted):
        wanted.collections = ["Asset"]
    bpy.ops.object.collection_instance_add(collection="Asset")
    apply_look(scene, dots("surface"))
    before = paper(scene)
    bpy.context.object.location.x = scene.camera.location.x = 1.3
    assert (paper(scene) != before).mean() < 0.01


def test_the_extra_layer_comes_and_goes_with_the_anchor(scene):
    hidden = bpy.data.collections.new("Hidden")
    scene.collection.children.link(hidden)
    scene.view_layers[0].layer_collection.children["Hidden"].exclude = True
    materials = set(bpy.data.materials)
    apply_look(scene, load_look("halftone"))
    assert len(scene.view_layers) == 1
    stack.effect_nodes(scene)[1].inputs["Anchor"].default_value = "Surface"
    stack.refresh_passes(scene)
    assert scene.view_layers[1].layer_collection.children["Hidden"].exclude
    change_settings(scene, ["halftone.anchor=camera"])
    assert len(scene.view_layers) == 1
    apply_look(scene, load_look("stipple"))
    remove_look(scene)
    assert (len(scene.view_layers), len(scene.view_layers[0].aovs)) == (1, 0)
    assert set(bpy.data.materials) == materials


@pytest.mark.parametrize("engine", ENGINES)
def test_a_still_shot_gives_one_frame_of_two_colours(scene, engine):
    set_size(scene, 160, 90)
    set_engine(scene, engine, 2)
    exact = ["stipple.smooth=off", "outline.smooth=off"]
    apply_look(scene, load_look("stipple").with_settings(exact))
    first = render(scene)
    scene.frame_set(9)
    assert colours(first) == {(0, 0, 0), (255, 255, 255)}
    assert np.array_equal(render(scene), first)


def test_persistent_data_leaves_masked_marks_as_they_are(scene):
    moves.build_set(scene)
    moves.truck(scene)
    set_size(scene, *SIZE)
    set_engine(scene, "CYCLES", 1)
    pictures = []
    for is_kept in (False, True):
        scene.render.use_persistent_data = is_kept
        apply_look(scene, load_look("painterly"))
        limit_effect(scene, 1, [next(o for o in scene.objects if o.type == "MESH")], invert=True)
        pictures.append(render(scene))
        remove_look(scene)
        assert scene.render.use_persistent_data == is_kept
    assert (pictures[0] != pictures[1]).mean() < 0.001


def test_the_extra_layer_reads_only_what_the_file_has(scene):
    def read():
        stack.refresh_passes(scene)
        nodes = scene.view_layers[1].material_override.node_tree.nodes
        names = {getattr(node, "attribute_name", "") for node in nodes}
        aovs = {name for layer in scene.view_layers for name in layer.aovs.keys()}  # noqa: SIM118
        return (names | aovs) & {"rp_rest", "rp_skip", "rp_clump", "rp_rest_offset", "rp_opening"}

    plane = card(scene)
    apply_look(scene, dots("surface"))
    assert read() == set()
    plane.data.attributes.new("rp_skip", "FLOAT", "FACE")
    plane.active_material.node_tree.nodes.new("ShaderNodeOutputAOV").aov_name = "rp_rest_offset"
    assert read() == {"rp_skip", "rp_rest_offset"}
    group = bpy.data.node_groups.new("Theirs", "GeometryNodeTree")
    group.nodes.new("GeometryNodeStoreNamedAttribute").inputs["Name"].default_value = "rp_clump"
    plane.modifiers.new("Theirs", "NODES").node_group = group
    assert read() == {"rp_skip", "rp_rest_offset", "rp_clump"}


def test_a_clump_faces_one_axis_from_any_side_and_keeps_its_scale(scene):
    """Or its marks would have a seam where the view passes from one axis to the other."""
    stage(scene, (48, 32))
    scene.camera.rotation_euler, scene.camera.data.lens = (math.pi / 2, 0, -math.pi / 4), 100
    bpy.ops.mesh.primitive_plane_add(
        size=9, location=(5, 5, 0), rotation=scene.camera.rotation_euler
    )
    middle = bpy.context.object.data.attributes.new("rp_clump", "FLOAT_VECTOR", "POINT")
    middle.data.foreach_set("vector", [0, 0, 1e-3] * 4)
    [rest] = rendered(scene, "rest")
    pixel = math.hypot(5, 5) * 36 / 100 / 48
    assert np.diff(rest, axis=1) == pytest.approx(
        np.tile((pixel, 0, 0), (32, 47, 1)), abs=pixel / 10
    )


def test_points_hold_marks_by_their_place_in_their_object(scene):
    stage(scene, (16, 16), ortho=1)
    cloud = bpy.data.pointclouds.new("Points")
    cloud.resize(1)
    cloud.attributes.new("radius", "FLOAT", "POINT").data[0].value = 2
    obj = bpy.data.objects.new("Points", cloud)
    scene.collection.objects.link(obj)
    obj.location.z = -9
    [rest] = rendered(scene, "rest")
    assert rest[8, 8] == pytest.approx((0, 0, 2), abs=0.05)
