"""Baked maps, as cel shows them."""

import bpy
import numpy as np
import pytest
from lit_stages import floor, lamp, light_seen, published
from stages import glowing

from rushing_place.blender.inputs import write_inputs
from rushing_place.errors import UserError
from rushing_place.scene.baking.atlas import read_atlas
from rushing_place.scene.baking.bake import bake_light, clear_baked_light
from rushing_place.scene.baking.stale_maps import fit_maps
from rushing_place.scene.baking.targets import cel_nodes
from rushing_place.scene.canvas.box import add_canvas
from rushing_place.scene.canvas.paintable import make_paintable
from rushing_place.scene.materials.assigning import assign_material

ops = bpy.ops.rushing_place
LEFT, RIGHT = np.s_[3:5, 1:3], np.s_[3:5, 5:7]


def bake(scene, objects):
    return bake_light(scene, objects, texel_size=1, samples=16)


def day(scene, hour, **settings):
    ops.add_time_of_day()
    published(scene, "night", time_of_day=hour, use_haze=False, **settings)


@pytest.fixture
def pair(scene):
    """Two white tiles that fill the picture, and share a mesh and a cel material."""
    left = floor(scene)
    left.scale.x, left.location.x = 0.5, -1
    right = left.copy()
    right.location.x = 1
    scene.collection.objects.link(right)
    assign_material(scene, [left, right], "cel")
    write_inputs(cel_nodes(left)[0], {"bands": 16, "softness": 1})
    scene.cycles.samples = 1
    return left, right


def roof_over_left():
    """It is above the camera."""
    bpy.ops.mesh.primitive_plane_add(size=1, location=(-5, 0, 1.1))
    bpy.context.object.scale = (10, 20, 1)
    return bpy.context.object


def test_each_sharer_keeps_its_own_shadow_and_the_hour_tints_it(scene, pair):
    day(scene, 12.0)
    roof = roof_over_left()
    live = light_seen(scene)
    bake(scene, pair)
    bpy.data.objects.remove(roof)
    noon = light_seen(scene)
    assert noon[RIGHT] == pytest.approx(live[RIGHT], abs=0.08)
    assert noon[LEFT].mean() < live[LEFT].mean() * 0.9  # occlusion, which live light lacks
    assert pair[0].active_material == pair[1].active_material
    ratios = []
    for hour in (17.5, 23.0):
        scene["rp_time_of_day"] = hour
        red, _, blue = (light_seen(scene)[RIGHT] - light_seen(scene)[LEFT]).mean((0, 1))
        ratios.append(red / blue)
    assert ratios[0] > 1.5 and ratios[1] < 0.7


def test_maps_hold_what_a_white_floor_would_get_from_each_kind_of_light(scene, pair):
    day(scene, 12.0, sun_by_hand=True, elevation=30.0)
    lamp("SUN", (0, 0, 5), np.pi * 0.2)
    lamp("SUN", (0, 0, 5), np.pi * 0.3)
    ops.switch_at_dusk()
    bake(scene, pair[:1])
    middles = {name: each[12:20, 12:20].mean() for name, each in read_atlas()[pair[0]].items()}
    expected = {"Sun": 0.5, "Lamps": 0.2, "Dusk Lamps": 0.3, "Occlusion": 1}
    assert middles == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("is_mirrored", [False, True])
def test_each_side_of_a_face_keeps_its_own_light(scene, pair, is_mirrored):
    mesh = pair[0].data = pair[0].data.copy()
    mesh.flip_normals()
    if is_mirrored:
        pair[0].scale.x *= -1
        mesh.normals_split_custom_set([(0, 0, -1)] * 4)
    above, below = lamp("SUN", (0, 0, 5), np.pi * 0.6), lamp("SUN", (0, 0, -5), np.pi * 0.2)
    below.rotation_euler.x = np.pi
    for tile in pair:
        bake(scene, [tile])
    for tile, light in (("rp_light_tile", 0.2), ("rp_light_back_tile", 0.6)):
        assert read_atlas(tile)[pair[0]]["Lamps"][12:20, 12:20] == pytest.approx(light, abs=0.02)
    above.data.energy = 0
    seen = light_seen(scene)
    assert seen[LEFT].min() > 0.6 and seen[LEFT] == pytest.approx(seen[RIGHT], abs=0.01)
    clear_baked_light(scene, pair)
    assert "rp_light_back_tile" not in pair[0]


def test_backs_that_get_little_of_the_light_have_no_tile(scene, pair):
    lamp("SUN", (0, 0, 5), 3)
    lamp("SUN", (0, 0, -5), 0.03).rotation_euler.x = np.pi
    bake(scene, pair[:1])
    assert list(read_atlas()) == [pair[0]] and not read_atlas("rp_light_back_tile")


def test_backs_give_up_their_room_to_fronts(scene, pair, monkeypatch):
    for module in ("atlas", "bake"):
        monkeypatch.setattr(f"rushing_place.scene.baking.{module}.LARGEST_ATLAS", 64)
    lamp("SUN", (0, 0, -5), 3).rotation_euler.x = np.pi
    more = [pair[0].copy(), pair[0].copy()]
    for x, each in enumerate(more):
        each.location.x = 3 + 2 * x
        scene.collection.objects.link(each)
    # Four tiles of 32 pixels fill the maps.
    for objects, counts in ((pair, [2, 2]), (more, [4, 0])):
        assert bake(scene, objects).skipped == []
        assert [len(read_atlas(each)) for each in ("rp_light_tile", "rp_light_back_tile")] == counts


def test_the_sun_on_a_closed_room_does_not_show_inside_it(scene):
    floor(scene).hide_render = True
    bpy.ops.mesh.primitive_cube_add(size=6)
    room = bpy.context.object
    assign_material(scene, [room], "cel")
    lamp("SUN", (0, 0, -5), 3).rotation_euler.x = np.pi
    live = light_seen(scene)
    bake(scene, [room])
    assert light_seen(scene) == pytest.approx(live, abs=0.01)
    assert not read_atlas("rp_light_back_tile")


def test_baked_lamps_come_on_at_dusk_in_their_own_colour(scene, pair):
    day(scene, 12.0, sun_strength=0.0, moon_strength=0.0, ambient_strength=0.1)
    light = lamp("SUN", (0, 0, 5), 2)
    ops.switch_at_dusk()
    bake(scene, pair)
    bpy.data.objects.remove(light)
    assert light_seen(scene).max() < 0.06
    scene["rp_time_of_day"] = 0.0
    night = light_seen(scene)[LEFT]
    assert night.min() > 0.4 and np.ptp(night) < 0.04


def test_a_later_bake_and_a_saved_file_keep_earlier_maps(scene, pair, tmp_path):
    day(scene, 12.0)
    roof = roof_over_left()
    bake(scene, pair[:1])
    bpy.data.objects.remove(roof)
    first = light_seen(scene)
    assert first[RIGHT].min() > 0.5 > first[LEFT].max()  # the right is still live
    bake(scene, pair[1:])
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "baked.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "baked.blend"))
    assert light_seen(bpy.context.scene)[LEFT] == pytest.approx(first[LEFT], abs=0.01)


def test_baking_and_clearing_leave_the_scene_as_it_was(scene, pair):
    def state():
        kinds = ("scenes", "objects", "meshes", "materials", "images", "lights", "worlds")
        return (
            [[(each.name, each.users) for each in getattr(bpy.data, kind)] for kind in kinds],
            [(uv.name, uv.active, uv.active_render) for uv in pair[0].data.uv_layers],
            (scene.render.engine, scene.cycles.samples, bpy.context.selected_objects),
            [uv.vector[:] for uv in roof.data.uv_layers[0].uv],
            len(pair[0].active_material.node_tree.nodes),
        )

    day(scene, 12.0)
    scene.render.engine = "BLENDER_EEVEE"
    roof = roof_over_left()  # selected, and not to be unwrapped
    pair[0].select_set(True)
    before = state()
    ops.bake_light(samples=1, probes=False)
    assert state()[1] == [*before[1], ("rp_light_map", False, False)]
    clear_baked_light(scene, pair)
    assert state() == before


def test_what_cannot_be_baked_is_named(scene, pair):
    day(scene, 12.0)
    pair[0].keyframe_insert("location")
    assert bake(scene, pair) == ([pair[1]], ["Plane moves"])
    pair[1].modifiers.new("Array", "ARRAY")
    with pytest.raises(UserError, match="modifiers that add faces"):
        bake(scene, pair[1:])
    with pytest.raises(UserError, match="has no cel material"):
        bake(scene, [roof_over_left()])


def test_animated_lamps_are_named(scene, pair, capfd):
    day(scene, 12.0)
    lamps = {}
    for name in ("Still", "Keyed", "Carried", "Later", "Unused", "Dusk"):
        lamps[name] = lamp("POINT", (0, 0, 5), 10)
        lamps[name].name = name
    ops.switch_at_dusk()
    for name in ("Keyed", "Unused"):
        lamps[name].data.keyframe_insert("energy")
    lamps["Later"].hide_render = lamps["Unused"].hide_render = True
    lamps["Later"].keyframe_insert("hide_render")
    lamps["Carried"].parent = pair[1]
    pair[1].keyframe_insert("location")
    pair[0].select_set(True)
    ops.bake_light(samples=1, texel_size=1)
    assert "stay as on this frame: Carried, Keyed, Later\n" in capfd.readouterr().out


def test_a_glowing_surface_is_baked_as_a_lamp_and_only_as_that(scene, pair):
    day(scene, 12.0)
    roof_over_left().scale = (400, 400, 1)
    glowing(0.5)
    bake(scene, pair[:1])
    maps = read_atlas()[pair[0]]
    assert maps["Lamps"][12:20, 12:20].mean() == pytest.approx(0.5, abs=0.03)
    assert maps["Sun"].max() < 0.001


def test_baked_lamps_shine_when_the_day_gives_no_light(scene, pair):
    day(scene, 12.0, sun_strength=0.0, moon_strength=0.0, ambient_strength=0.0)
    light = lamp("SUN", (0, 0, 5), 2)
    bake(scene, pair)
    bpy.data.objects.remove(light)
    assert light_seen(scene).min() > 0.4


def test_a_later_bake_keeps_the_maps_of_what_was_made_paintable(scene, pair):
    day(scene, 12.0)
    roof = roof_over_left()
    bake(scene, pair[:1])
    bpy.data.objects.remove(roof)
    make_paintable(scene, add_canvas(scene, resolution=8), pair[:1], "HIDE")
    bake(scene, pair[1:])
    assert light_seen(scene)[LEFT].max() < 0.5


def test_a_duplicate_that_stands_elsewhere_does_not_show_the_originals_shadow(scene, pair):
    day(scene, 12.0)
    roof = roof_over_left()
    bake(scene, pair[:1])
    bpy.data.batch_remove([roof, pair[1]])
    copy = pair[0].copy()
    scene.collection.objects.link(copy)
    copy.location.x = 1
    seen = light_seen(scene)
    assert seen[RIGHT].min() > 0.5 > seen[LEFT].max()
    copy.location.x = -1
    assert light_seen(scene)[LEFT].max() < 0.5 and set(read_atlas()) == {pair[0], copy}


@pytest.mark.parametrize("count", [1, 2])
def test_joined_faces_do_not_show_the_shadow_of_the_object_that_took_them(scene, pair, count):
    day(scene, 12.0)
    roof = roof_over_left()
    pair[1].data = pair[1].data.copy()
    bake(scene, pair[:count])
    bpy.data.objects.remove(roof)
    with bpy.context.temp_override(active_object=pair[0], selected_editable_objects=pair):
        bpy.ops.object.join()
    assert light_seen(scene)[RIGHT].min() > 0.5


def test_cutting_baked_faces_keeps_their_maps(scene, pair):
    day(scene, 12.0)
    roof = roof_over_left()
    pair[1].data = pair[1].data.copy()
    bake(scene, pair[:1])
    bpy.data.objects.remove(roof)
    pair[0].modifiers.new("Cut", "TRIANGULATE")
    with bpy.context.temp_override(object=pair[0]):
        bpy.ops.object.modifier_apply(modifier="Cut")
    assert light_seen(scene)[LEFT].max() < 0.5


def kit_of(*members):
    """An instance of them, one metre up. They are moved down by as much."""
    kit = bpy.data.collections.new("Kit")
    for each in members:
        each.users_collection[0].objects.unlink(each)
        kit.objects.link(each)
        each.location.z -= 1
    bpy.ops.object.collection_instance_add(collection=kit.name, location=(0, 0, 1))


@pytest.mark.parametrize("home", ["instance", "background"])
def test_lamps_and_what_stands_still_count_wherever_they_are_kept(scene, pair, home):
    lamp("SUN", (0, 0, 5), np.pi * 0.5)
    members = [bpy.context.object, roof_over_left(), roof_over_left()]
    members[-1].location.x = 5
    members[0].parent = bpy.data.objects.new("Post", None)
    members[0].rotation_euler.x, members[0].parent.rotation_euler.x = 2, -2
    members[0].hide_viewport = True
    members[-1].keyframe_insert("rotation_euler")
    if home == "instance":
        kit_of(*members)
    else:
        scene.background_set = bpy.data.scenes.new("Set")
        for each in members:
            each.users_collection[0].objects.unlink(each)
            scene.background_set.collection.objects.link(each)
    before = len(bpy.data.objects), len(bpy.data.collections)
    bake(scene, pair)
    left, right = (np.median(read_atlas()[each]["Lamps"]) for each in pair)
    assert left < 0.15 and right == pytest.approx(0.5, abs=0.1)
    assert not read_atlas()[pair[1]]["Sun"].any()
    assert (len(bpy.data.objects), len(bpy.data.collections)) == before


def test_a_crowd_leaves_no_shadow(scene, pair):
    lamp("SUN", (0, 0, 5), np.pi * 0.5)
    bake(scene, pair)
    empty = read_atlas()[pair[0]]["Occlusion"].mean()
    bpy.ops.object.select_all(action="DESELECT")
    ops.add_crowd(count=40)
    bpy.context.object.scale = (0.15,) * 3
    bake(scene, pair)
    assert read_atlas()[pair[0]]["Occlusion"].mean() == pytest.approx(empty, abs=1e-4)


def test_an_object_that_is_also_instanced_is_lit_live(scene, pair):
    lamp("SUN", (0, 0, 5), np.pi * 0.5)
    bake(scene, pair)
    bpy.data.collections.new("Tile").objects.link(pair[0])
    bpy.ops.object.collection_instance_add(collection="Tile", location=(0, 9, 0))
    fit_maps()
    assert [*read_atlas()] == [pair[1]]
    baked, [skipped] = bake(scene, pair)
    assert baked == [pair[1]] and "has instances" in skipped


def test_a_bake_in_centimetres_has_maps_of_the_same_size(scene, pair):
    lamp("SUN", (0, 0, 5), np.pi * 0.5)
    sides = []
    for scale in (1, 100):
        scene.unit_settings.scale_length = 1 / scale
        pair[0].scale *= scale
        with bpy.context.temp_override(selected_objects=pair[:1]):
            ops.bake_light(samples=1)
        sides.append(len(read_atlas()[pair[0]]["Lamps"]))
    assert sides[0] == sides[1] < 512
