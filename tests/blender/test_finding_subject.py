"""What Fit Tones takes for the subject and for shade, in scenes where anyone would agree."""

import bpy
import numpy as np
import pytest
from pass_stage import card, daylit, middles, rendered

from rushing_place.effects.fitting_shade import HIGHEST_SHADE
from rushing_place.effects.look import Look, Step
from rushing_place.effects.passes.inputs import SHADE_LIGHT
from rushing_place.scene.fitting import fit_tones
from rushing_place.scene.look import apply_look, exposure_socket
from rushing_place.scene.subject import set_subject, subject_of
from scripts.testbed.previewing import Previewer, viewport
from scripts.testbed.rendering import scale_lights, set_engine, set_size

DRAWN = Look.of(Step.of("flat_colour", air=0.5), Step.of("outline", subject_line=2))
OUTLINED = Look.of(Step.of("outline", subject_line=2))


@pytest.fixture
def ground(scene):
    """A floor under a sun, seen along Y from 6 metres back."""
    bpy.data.batch_remove([each for each in scene.objects if each.type != "CAMERA"])
    scene.camera.location, scene.camera.rotation_euler = (0, -6, 1.5), (1.48, 0, 0)
    scene.camera.data.lens, scene.camera.data.clip_end = 35, 1000
    set_engine(scene, "CYCLES", 1)
    set_size(scene, 160, 90)
    scene.frame_end, scene.cycles.max_bounces = 1, 0
    bpy.ops.object.light_add(type="SUN", rotation=(0.6, 0.9, 0))
    bpy.context.object.data.energy = 4
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.2, 0.2, 0.2, 1)
    box("Floor", (0, 0, -1), (900, 900, 1))
    apply_look(scene, OUTLINED)
    return scene


def box(name, foot, size, parent=None):
    bpy.ops.mesh.primitive_cube_add(size=1, location=(*foot[:2], foot[2] + size[2] / 2))
    obj = bpy.context.object
    obj.name, obj.scale, obj.parent = name, size, parent
    return obj


def empty(name, location=(0, 0, 0)):
    bpy.ops.object.empty_add(location=location)
    bpy.context.object.name = name
    return bpy.context.object


def character(name, x, y=0):
    """As importers make them: an empty holds a rig and, beside it, the meshes that it bends."""
    root = empty(name)
    bpy.ops.object.armature_add()
    rig = bpy.context.object
    rig.parent = root
    for part, foot, size in (("Body", 0, (0.5, 0.3, 1.4)), ("Head", 1.45, (0.3, 0.3, 0.3))):
        box(f"{name} {part}", (x, y, foot), size, root).modifiers.new(
            "Rig", "ARMATURE"
        ).object = rig
    return root


def found(scene):
    fit = fit_tones(scene)
    assert [each.name for each in subject_of(scene)] == fit.subject
    return set(fit.subject)


def under_one_root(scene):
    root = empty("Root")
    for obj in scene.objects:
        if obj.parent is None and obj != root:
            obj.parent = root


def test_two_characters_talking_are_both_found_and_neither_an_extra_nor_the_set(ground):
    box("Wall", (0, 14, 0), (60, 1, 9))
    box("Wardrobe", (0, 3, 0), (1.5, 1, 2.5))
    for name, x, y in (("Ann", -1, 0), ("Bo", 0.9, 0.4), ("Extra", 5, 12)):
        character(name, x, y)
    assert found(ground) == {"Ann", "Bo"}
    under_one_root(ground)
    assert found(ground) == {"Ann", "Bo"}


def test_a_product_is_found_with_its_loose_lid_and_without_its_table(ground):
    box("Table", (0, -2, 0), (8, 3, 0.7))
    box("Wall", (0, 2, 0), (60, 1, 9))
    box("Jar", (0, -2, 0.7), (0.6, 0.6, 0.9))
    box("Lid", (0, -2, 1.6), (0.4, 0.4, 0.1))
    box("Crumb", (1.3, -2, 0.7), (0.15, 0.15, 0.15))
    under_one_root(ground)
    assert found(ground) == {"Jar", "Lid"}


def test_a_render_region_changes_neither_the_subject_nor_the_fit(ground):
    box("Jar", (0, -2, 0), (0.6, 0.6, 1.4))
    whole, render = fit_tones(ground), ground.render
    render.use_border = True
    render.border_min_x = render.border_min_y = 0.2
    render.border_max_x = render.border_max_y = 0.8
    part = fit_tones(ground)
    assert part.subject == ["Jar"] and part.values == whole.values and render.use_border


@pytest.mark.parametrize("lens", ["FISHEYE_EQUISOLID", "FISHEYE_EQUIDISTANT", "MIRRORBALL"])
def test_a_floor_that_ends_at_a_fisheyes_rim_is_no_subject(ground, lens):
    ground.camera.data.type, ground.camera.data.panorama_type = "PANO", lens
    set_size(ground, 120, 120)
    assert found(ground) == set()
    box("Crate", (0, -4, 0), (1, 1, 1.8))
    assert found(ground) == {"Crate"}


def test_an_empty_landscape_has_no_subject(ground):
    bpy.ops.mesh.primitive_cone_add(radius1=60, depth=50, location=(0, 200, 25))
    for x, y, size in np.random.default_rng(1).uniform((-12, 8, 0.7), (12, 40, 1.3), (14, 3)):
        box("Pine", (x, y, 0), (size, size, 5 * size))
    assert "Nothing stands out" in str(fit_tones(ground)) and subject_of(ground) == []


def test_a_character_from_a_library_is_found_by_its_instance(ground, tmp_path):
    root, asset = character("Ann", 0.5), bpy.data.collections.new("Asset")
    for obj in (root, *root.children):
        asset.objects.link(obj)
    bpy.data.libraries.write(str(tmp_path / "ann.blend"), {asset})
    bpy.data.batch_remove([*asset.objects, asset])
    with bpy.data.libraries.load(str(tmp_path / "ann.blend"), link=True) as (_, wanted):
        wanted.collections = ["Asset"]
    instance = empty("Linked Ann")
    instance.instance_type, instance.instance_collection = "COLLECTION", wanted.collections[0]
    box("Crate", (-1, 0, 0), (1, 1, 1.5))
    assert found(ground) == {"Linked Ann"}


def test_a_found_subject_gives_way_to_what_the_camera_tracks_and_a_named_one_stays(ground):
    ann, key = character("Ann", 1, 1), box("Key", (-0.5, -1, 0), (0.6, 0.6, 0.6))
    assert found(ground) == {"Ann"}
    ground.camera.constraints.new("TRACK_TO").target = empty("Aim", key.location)
    assert found(ground) == {"Key"}
    set_subject(ground, [ann])
    assert fit_tones(ground).subject is None and subject_of(ground) == [ann]
    bpy.context.collection.objects.unlink(ann)
    assert found(ground) == {"Key"}


@pytest.mark.parametrize("strength", [1, 1 / 40, 40])
def test_shade_begins_between_sunlight_and_skylight_under_any_lamps(ground, strength):
    character("Ann", 0)
    scale_lights(ground, strength)
    apply_look(ground, DRAWN)
    fit = fit_tones(ground)
    # The floor has 0.2 from the sky, and 4 cos(0.6) cos(0.9) / pi from the sun.
    threshold = fit.values["levels.shade_below"]
    assert 0.25 < threshold / (strength * 2**fit.stops) < 0.7 and threshold <= HIGHEST_SHADE
    assert fit.values["levels.subject_distance"] == pytest.approx(5.9, abs=0.2)


def test_a_look_that_draws_from_the_light_is_fitted_as_gently_as_colour(ground):
    character("Ann", 0)
    fits = []
    for step in (Step.of("hatching", tone_from="light"), Step.of("flat_colour")):
        apply_look(ground, Look.of(step))
        values = fit_tones(ground).values
        fits.append([values[f"levels.{end}"] for end in ("black", "white")])
    assert fits[0] == pytest.approx(fits[1], abs=0.01)


@pytest.mark.parametrize("how", ["keyed", "driven"])
def test_light_follows_the_exposure_and_what_is_unlit_is_never_shade(scene, how):
    daylit(scene, (64, 16))
    scale_lights(scene, 32)
    bpy.ops.object.light_add(type="SUN")
    bpy.context.object.data.energy = 32 * np.pi
    card(-3)
    card(
        -1,
        Base_Color=(0, 0, 0, 1),
        Emission_Color=(1, 0.5, 0.25, 1),
        Emission_Strength=8,
        Metallic=1,
    )
    card(1)
    bpy.ops.rushing_place.assign_material(preset="cel")
    apply_look(scene, Look.of())
    socket = exposure_socket(scene)
    if how == "driven":
        socket.driver_add("default_value").driver.expression = "1 - frame"
    else:
        for frame, socket.default_value in ((6, -5), (1, 0)):
            socket.keyframe_insert("default_value", frame=frame)
    scene.frame_set(6)
    colour, light = (middles(each)[0] for each in rendered(scene, "surface_colour", "light"))
    assert light[0] == pytest.approx((1.3, 1.4, 1.5), abs=0.1)
    assert light[1:].min() > HIGHEST_SHADE
    assert colour[[1, 3]] == pytest.approx(
        np.array([(0.25, 0.125, 0.06), (0.3, 0.4, 0.5)]), abs=0.03
    )


def test_what_stands_against_a_night_sky_has_no_lit_rim(scene):
    daylit(scene, (32, 16))
    scale_lights(scene, 0.1)
    card(0, size=(0.45, 4))
    [light] = rendered(scene, "light")
    assert light[:, 14:18, 1] == pytest.approx(0.04, abs=0.015) and light[:, :12].min() == 1


def test_cels_own_shade_is_shade(scene):
    daylit(scene, (16, 16))
    bpy.ops.object.light_add(type="SUN", rotation=(np.pi, 0, 0))
    card(0, size=(4, 4))
    bpy.ops.rushing_place.assign_material(preset="cel")
    assert rendered(scene, "light")[0].max() < SHADE_LIGHT * 0.8


def test_live_preview_has_the_light_of_a_render_under_any_view_transform(scene):
    daylit(scene, (16, 16), "BLENDER_EEVEE")
    scene.view_settings.view_transform, scene.view_settings.exposure = "AgX", -5
    scale_lights(scene, 0)
    bpy.ops.object.light_add(type="SUN")
    bpy.context.object.data.energy, bpy.context.object.data.use_shadow = 32 * np.pi * 1.5, False
    card(0, size=(4, 4), Specular_IOR_Level=0)
    apply_look(scene, Look.of())
    shading = viewport().space.shading
    shading.type, shading.use_scene_lights, shading.use_scene_world = "MATERIAL", True, True
    [light] = Previewer((16, 16)).passes("light")
    assert light[8, 8] == pytest.approx(1.5, rel=0.1)


def test_a_building_gives_way_to_what_arrives_late(ground):
    box("House", (-3, 3, 0), (4, 3, 3))
    assert found(ground) == {"House"}
    cart, ground.frame_end = box("Cart", (0, -1, 0), (0.8, 0.5, 1.6)), 10
    for frame, cart.location.x in ((8, 20), (9, 0.3)):
        cart.keyframe_insert("location", frame=frame)
    assert found(ground) == {"Cart"}


def test_a_close_up_does_not_give_way_to_a_prop_beside_it(ground):
    box("Bust", (-0.3, -4, 0), (0.5, 0.4, 1.6))
    ball = box("Ball", (0.25, -4, 1.2), (0.25, 0.25, 0.25))
    ball.keyframe_insert("location")
    assert found(ground) == {"Bust", "Ball"}


def test_a_fire_does_not_dim_a_drawings_sky_to_night(ground):
    fire = card(0, Emission_Color=(1, 0.25, 0.02, 1), Emission_Strength=4)
    fire.location, fire.rotation_euler.x = (0, 0, 1), np.pi / 2
    stops = []
    for look in (Look.of(Step.of("painterly")), DRAWN):
        apply_look(ground, look)
        exposure_socket(ground).default_value = 0
        fit_tones(ground)
        stops.append(exposure_socket(ground).default_value)
    assert stops[0] < -1 and stops[1] == 0
