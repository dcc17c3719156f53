"""Paint in a canvas: where it shows, when, and what it survives."""

import bpy
import numpy as np
import pytest
from canvas_stage import at, light, places, shown_canvas
from stages import ENGINES, glowing

from rushing_place.blender.inputs import write_inputs
from rushing_place.errors import UserError
from rushing_place.scene.canvas import is_canvas, store
from rushing_place.scene.canvas.box import follow, mask_of, set_resolution
from rushing_place.scene.canvas.paintable import make_paintable
from rushing_place.scene.canvas.strokes import paint
from rushing_place.scene.canvas.trails import record_trail, remove_trail, trails_of

ops = bpy.ops.rushing_place


def walker(scene, *keys):
    """An empty of radius 1 that moves evenly between these frames and places."""
    obj = bpy.data.objects.new("Walker", None)
    scene.collection.objects.link(obj)
    for frame, *place in keys:
        obj.location = place
        obj.keyframe_insert("location", frame=frame)
    for curve in obj.animation_data.action.layers[0].strips[0].channelbags[0].fcurves:
        for point in curve.keyframe_points:
            point.interpolation = "LINEAR"
    scene.frame_start, scene.frame_end = keys[0][0], keys[-1][0]
    return obj


def on_frame(scene, frame):
    scene.frame_set(frame)
    return light(scene)


@pytest.mark.parametrize("engine", ENGINES)
def test_paint_is_seamless_after_saving_and_moving_the_file(scene, engine, tmp_path):
    canvas = shown_canvas(scene, engine=engine)
    # The floor slopes through many slices, and two layers of tiles.
    scene.objects["Plane"].rotation_euler.y = -np.arctan(0.3)
    paint(canvas, [(0.4, -0.7, 1)], radius=5, softness=1)
    late = walker(scene, (9001, -6.5, 6.5, -2), (9002, -6.5, 6.5, -2))
    record_trail(scene, canvas, late, softness=0)
    (tmp_path / "a").mkdir()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a/shot.blend"))
    bpy.ops.wm.open_mainfile(filepath=str((tmp_path / "a").rename(tmp_path / "b") / "shot.blend"))

    x, y = places()
    distance = np.sqrt((x - 0.4) ** 2 + (y + 0.7) ** 2 + (0.3 * x - 1) ** 2)
    assert (
        np.abs(on_frame(bpy.context.scene, 9000)[..., 0] - (1.5 - distance / 5).clip(0, 1)).max()
        < 0.03
    )
    assert at(on_frame(bpy.context.scene, 9002), -6.5, 6.5) == pytest.approx(0.5, abs=0.02)


def test_strokes_add_up_and_outlast_a_new_resolution_and_a_moved_box(scene):
    canvas = shown_canvas(scene)
    paint(canvas, [(-6, 3, 0), (6, 3, 0)], 1.5)
    paint(canvas, [(0, -4, 0)], 2)
    paint(canvas, [(2, 3, 0)], 1.5, erase=True)
    paint(canvas, [(-4, -4, 5)], 2)
    before = light(scene)
    spots = [(-3, 3), (5, 3), (0, -4), (2, 3), (0, 0), (-4, -4)]
    assert [at(before, *spot) for spot in spots] == pytest.approx([1, 1, 1, 0, 0, 0], abs=0.01)

    canvas.location.x = 100
    bpy.context.view_layer.update()
    paint(canvas, [(0, 0, 0)], 1)
    assert np.array_equal(light(scene), before)
    set_resolution(canvas, 160)
    assert store.cell_size(mask_of(canvas)) == pytest.approx(20 / 160)
    assert np.abs(light(scene) - before).max() < 0.1


@pytest.mark.undo
def test_undo_and_redo_bring_the_pixels_back(scene):
    shown_canvas(scene)
    bpy.ops.ed.undo_push()
    ops.paint_canvas("EXEC_DEFAULT", True, location=(-4, 0, 0))
    scene.rp_canvas.radius = 4  # enough to grow the atlas
    ops.paint_canvas("EXEC_DEFAULT", True, location=(5, 0, 0))
    for step, expected in [("undo", [1, 0]), ("undo", [0, 0]), ("redo", [1, 0]), ("redo", [1, 1])]:
        getattr(bpy.ops.ed, step)()
        picture = light(bpy.context.scene)
        assert [at(picture, -4, 0), at(picture, 5, 0)] == pytest.approx(expected, abs=0.01)


def test_a_trail_appears_behind_its_brush_in_any_order_and_stays_on_a_second_visit(scene):
    canvas = shown_canvas(scene)
    brush = walker(scene, (1, -6, 0, 0), (25, 6, 0, 0), (49, -6, 0, 0))
    scene.frame_set(7)
    ops.record_trail(brush=brush.name)
    assert scene.frame_current == 7
    for frame, reached in [(40, 4), (0, 0), (13, 2), (5, 1), (26, 4)]:
        picture = on_frame(scene, frame)
        expected = [1] * reached + [0] * (4 - reached)
        assert [at(picture, x, 0) for x in (-6, -2, 2, 5)] == pytest.approx(expected, abs=0.03)

    paint(canvas, [(0, 5, 0)], 1)
    brush.delta_location.y = -4
    ops.record_trail(brush=brush.name)
    picture = on_frame(scene, 49)
    assert [at(picture, 0, y) for y in (5, 0, -4)] == pytest.approx([1, 0, 1], abs=0.03)
    remove_trail(canvas, *trails_of(canvas))
    picture = light(scene)
    assert [at(picture, 0, y) for y in (5, -4)] == pytest.approx([1, 0], abs=0.03)


def test_a_brush_that_blender_does_not_move_is_refused(scene):
    canvas, brush = shown_canvas(scene), walker(scene, (1, -6, 0, 0), (5, 6, 0, 0))
    brush.hide_viewport = True
    with pytest.raises(UserError, match="disabled in viewports"):
        record_trail(scene, canvas, brush)


def test_a_following_canvas_keeps_the_whole_of_a_long_walk(scene):
    canvas = shown_canvas(scene)
    brush = walker(scene, (1, 0, 0, 0), (41, 200, 0, 0))
    follow(canvas, brush)
    assert all(curve.driver.is_simple_expression for curve in canvas.animation_data.drivers)
    assert record_trail(scene, canvas, brush) == 0
    scene.frame_set(50)
    assert abs(canvas.location.x - 200) < 10
    for x in (8, 192):
        scene.camera.location.x = x
        width = light(scene)[..., 0].sum(axis=0) / 4
        assert width == pytest.approx(2, abs=0.1)
    follow(canvas, None)
    canvas.location.x = 0
    assert record_trail(scene, canvas, brush) == 38


def test_strokes_break_up_only_the_border_and_move_when_asked(scene):
    canvas = shown_canvas(scene, "Mask")
    paint(canvas, [(0, 0, 0)], 5, softness=0.8)
    distance = np.hypot(*places())
    first = on_frame(scene, 4)[..., 0]
    assert first[distance < 2.7].min() == 1
    assert first[distance > 7.3].max() == 0
    assert first[distance < 4.5].min() < 0.1
    assert first[distance > 5.5].max() > 0.9
    assert np.array_equal(on_frame(scene, 9)[..., 0], first)

    border = mask_of(canvas).nodes["Border"]
    write_inputs(border, {"drift": 0.2, "hold": 2})
    assert np.array_equal(on_frame(scene, 4), on_frame(scene, 5))
    assert np.abs(on_frame(scene, 6) - on_frame(scene, 5)).mean() > 0.02
    write_inputs(border, {"break_up": 0})
    assert np.abs(light(scene)[..., 0] - (distance < 5))[np.abs(distance - 5) > 0.5].max() < 0.01


def test_too_much_paint_is_refused_and_nothing_is_lost(scene):
    canvas = shown_canvas(scene)
    paint(canvas, [(0, 0, 0)], 4)
    before = light(scene)
    for too_much in (lambda: paint(canvas, [(0, 0, 0)], 1e5), lambda: set_resolution(canvas, 2048)):
        with pytest.raises(UserError, match="at most 4096 painted tiles"):
            too_much()
    with pytest.raises(UserError, match="point"):
        paint(canvas, [(0, np.nan, 0)], 1)
    canvas.location = (9000, 9000, 0)
    bpy.context.view_layer.update()
    with pytest.raises(UserError, match="too far apart"):
        paint(canvas, [canvas.location], 1)
    assert np.array_equal(light(scene), before)

    canvas.location = (0, 0, 0)
    bpy.context.view_layer.update()
    paint(canvas, [(0, 0, 0)], 8, erase=True)
    assert store.tile_count(mask_of(canvas)) == 0


def test_each_canvas_fits_the_selection_and_has_paint_of_its_own(scene):
    scene.objects["Cube"].location = (5, 0, 0)
    ops.add_canvas()
    first = bpy.context.object
    assert (*first.location, *first.scale) == pytest.approx((5, 0, 0, 1.1, 1.1, 1.1))
    ops.paint_canvas(location=(5, 0, 1))
    ops.add_canvas(size=10, resolution=50)
    second = mask_of(bpy.context.object)
    assert store.cell_size(second) == pytest.approx(0.2)
    assert not store.read_tiles(second).atlas[..., 0].any()
    assert store.read_tiles(mask_of(first)).atlas[..., 0].max() == 1


@pytest.mark.parametrize("way", ["own material", "slot", "modifier"])
def test_a_full_copy_of_a_scene_has_paint_of_its_own(scene, way):
    canvas = shown_canvas(scene, "Mask")
    if way != "own material":
        ground = glowing(1)
        white = ground.active_material
        ground.data.materials.clear()
        glowing(0)
        if way == "modifier":
            ground.modifiers.new("Nodes", "NODES")
        make_paintable(scene, canvas, [ground], material=white)
    paint(canvas, [(-4, 0, 0), (4, 0, 0)], 2)
    bpy.ops.scene.new(type="FULL_COPY")
    [copy] = [each for each in bpy.data.scenes if each != scene]
    paint(next(filter(is_canvas, copy.objects)), [(4, 0, 0)], 3, erase=True)
    for each, right in ((scene, 1), (copy, 0)):
        bpy.context.window.scene = each
        picture = light(each)
        assert [at(picture, x, 0) for x in (-4, 4)] == pytest.approx([1, right], abs=0.02)


def test_a_box_fits_round_what_an_instance_shows(scene):
    (kit := bpy.data.collections.new("Kit")).objects.link(scene.objects["Cube"])
    kit.instance_offset = -100, 0, 0
    bpy.ops.object.collection_instance_add(collection="Kit")
    ops.add_canvas()
    assert bpy.context.object.location[:] == (100, 0, 0)
    assert bpy.context.object.scale.x == pytest.approx(1.1)
