"""Mesh outlines are as wide as asked, and change nothing else."""

import bpy
import numpy as np
import pytest
from pictures import only
from stages import ENGINES, glowing, stage

from rushing_place.blender.inputs import field_named, read_inputs, write_inputs
from rushing_place.scene.limiting import limit_effect
from rushing_place.scene.look import apply_look, remove_look
from rushing_place.scene.outlines.adaptive import adaptive_nodes
from scripts.testbed import moves
from scripts.testbed.holding import holding, true_motion
from scripts.testbed.line_width import line_widths
from scripts.testbed.rendering import render, set_engine, set_size

ops = bpy.ops.rushing_place
SIZE = 96, 72


def assert_width(scene, width, engine="CYCLES"):
    assert line_widths(scene, engine, fine=2) == pytest.approx((width, width), abs=0.8)


def band(scene):
    """The line's width in the scene's own pixels, where it crosses the middle row."""
    set_engine(scene, "CYCLES", 8)
    scene.render.film_transparent = True
    picture = render(scene)
    row = picture[len(picture) // 2] / 255
    return (row[:, 3] * (1 - row[:, 0] ** 2.2)).sum() / 2


def white_cube(scene, engine="CYCLES", light=1):
    stage(scene, SIZE, engine)
    bpy.ops.mesh.primitive_cube_add(location=(0, 0, -10))
    return glowing(light)


def ground(light, x=0, size=40):
    bpy.ops.mesh.primitive_plane_add(location=(x, 0, -14), size=size)
    glowing(light)


def runs(row):
    """Each stretch of dark or light pixels, as whether it is light and its length."""
    parts = np.split(row > 127, np.flatnonzero(np.diff(row > 127)) + 1)
    return [(bool(part[0]), len(part)) for part in parts]


@pytest.mark.parametrize("shape", ["cube", "cone", "monkey", "plane"])
def test_lines_are_even_on_split_stretched_and_mirrored_shapes(scene, shape):
    bpy.data.objects.remove(scene.objects["Cube"])
    set_size(scene, *SIZE)
    getattr(bpy.ops.mesh, f"primitive_{shape}_add")(rotation=(0.2, 0.3, 0.1))
    ops.add_outline(width=6)
    bpy.context.object.modifiers.new("Split", "EDGE_SPLIT").split_angle = 0
    for scale in ((1, 1, 1), (-1.8, 0.4, 1.1)):
        bpy.context.object.scale = scale
        assert_width(scene, 6)


def test_lines_are_even_on_a_bending_figure_and_its_marks_hold(scene):
    moves.build_set(scene)
    set_size(scene, 320, 180)
    scene.cycles.max_bounces = 0
    figure = moves.bending(scene)
    truth = true_motion(scene, 6, figure)
    ops.add_outline(width=3)
    set_engine(scene, "CYCLES", 2)
    dots = only("dither", pattern="blue-noise", anchor="surface", density=48)
    assert holding(scene, [dots], 6, truth)[0].slide < 0.15

    remove_look(scene)
    set_size(scene, *SIZE)
    bpy.data.batch_remove([o for o in scene.objects if o.type == "MESH" and o != figure])
    for frame in (1, 20):
        scene.frame_set(frame)
        assert_width(scene, 3)


def test_pixels_follow_the_active_camera_and_the_frame(scene):
    white_cube(scene)
    ops.add_outline(width=4)
    lens = scene.camera.data
    for frame, millimetres in ((1, 30), (2, 70)):
        lens.lens = millimetres
        lens.keyframe_insert("lens", frame=frame)
    flat = bpy.data.objects.new("Flat", bpy.data.cameras.new("Flat"))
    scene.collection.objects.link(flat)
    flat.data.type, flat.data.ortho_scale = "ORTHO", 9
    for frame, camera in ((1, scene.camera), (3, flat)):
        scene.timeline_markers.new("Cut", frame=frame).camera = camera
    for frame, size, share in ((1, SIZE, 100), (2, (60, 96), 100), (3, SIZE, 100), (3, SIZE, 50)):
        scene.frame_current = frame
        set_size(scene, *size)
        scene.render.resolution_percentage = share
        assert band(scene) == pytest.approx(4 * share / 100, abs=0.4)


def test_a_width_in_the_world_ignores_the_objects_scale(scene):
    white_cube(scene).scale = (2, 1, 0.3)
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", SIZE[0] / 10
    ops.add_outline(width=0.5, unit="WORLD")
    assert band(scene) == pytest.approx(5, abs=0.4)


def test_a_collections_instance_has_its_own_line(scene):
    set_size(scene, *SIZE)
    cube, props = scene.objects["Cube"], bpy.data.collections.new("Props")
    cube.users_collection[0].objects.unlink(cube)
    props.objects.link(cube)
    bpy.ops.object.collection_instance_add(collection="Props", location=(-3, 3, -2))
    ops.add_outline(width=5)
    assert_width(scene, 5)
    # Without this, the line is sometimes made before the cube is.
    assert getattr(*field_named(bpy.context.object.modifiers[0], "collection")) == props


def test_lines_keep_their_width_under_motion_blur_and_an_objects_own_material(scene):
    cube = white_cube(scene)
    slot = cube.material_slots[0]
    glow, slot.material, slot.link = slot.material, None, "OBJECT"
    slot.material, scene.render.use_motion_blur = glow, True
    ops.add_outline(width=4)
    assert band(scene) == pytest.approx(4, abs=0.4)


def test_lighting_is_unchanged(scene):
    set_size(scene, *SIZE)
    set_engine(scene, "CYCLES", 32)
    scene.render.dither_intensity = 0
    bpy.ops.mesh.primitive_plane_add(size=30, location=(0, 0, -1))
    before = render(scene).astype(int)
    bpy.context.object.select_set(False)
    scene.objects["Cube"].select_set(True)
    ops.add_outline(width=5, colour=(1, 0, 0))
    after = render(scene).astype(int)
    is_clear = after[..., 0] - after[..., 1] < 2
    assert 0.8 < is_clear.mean() < 0.95
    assert abs((after - before)[is_clear].mean()) < 0.3


@pytest.mark.parametrize("engine", ENGINES)
def test_adaptive_lines_are_white_over_dark_and_black_over_light_and_never_doubled(scene, engine):
    cube = white_cube(scene, engine)
    ops.add_outline(width=5, adaptive=True)
    ground(1, x=20)
    scene.render.filter_size = scene.cycles.filter_width = 0.01
    row = render(scene)[36, :, 0]
    # The cube's near face runs from column 33 to 63.
    assert runs(row) == [(False, 28), (True, 35), (False, 5), (True, 28)]

    cube.data.materials[0].node_tree.nodes["Emission"].inputs["Strength"].default_value = 0.05
    apply_look(scene, only("outline", width=30))
    found = runs(render(scene)[36, :, 0])
    assert [is_light for is_light, _ in found] == [False, True, False, True]
    assert found[1][1] == pytest.approx(5, abs=1)
    assert found[3][1] == pytest.approx(28, abs=1)


@pytest.mark.parametrize("is_blurred", [False, True])
def test_the_outline_effect_adds_no_line_beside_a_hull_but_keeps_creases(scene, is_blurred):
    cube = white_cube(scene, light=0)
    scene.render.use_motion_blur = is_blurred
    ground(1)
    apply_look(scene, only("outline", width=30))
    bpy.context.object.select_set(False)
    cube.select_set(True)
    ops.add_outline(width=5)
    assert len(runs(render(scene)[36, :, 0])) == 3
    cube.rotation_euler.y = np.pi / 4
    assert len(runs(render(scene)[36, :, 0])) == 5


def test_a_mask_takes_the_line_with_its_object(scene):
    cube = white_cube(scene)
    ops.add_outline(width=5, colour=(1, 1, 1))
    apply_look(scene, only("two_tone", ink="#ff0000", paper="#ff0000"))
    limit_effect(scene, 1, [cube])
    red, green = render(scene)[36, :, :2].T
    assert (red > 127).sum() == pytest.approx(40, abs=1)
    assert not (green > 127).any()


def test_a_second_click_updates_and_removing_gives_the_scene_back(scene):
    cube = scene.objects["Cube"]
    bpy.ops.object.empty_add()
    cube.parent = bpy.context.object
    ops.add_outline(width=7, adaptive=True)
    ops.add_outline(colour=(1, 0, 0), adaptive=True)
    [modifier] = cube.modifiers
    assert (read_inputs(modifier)["width"], read_inputs(modifier)["colour"]) == (7, "#ff0000")
    assert len(scene.compositing_node_group.nodes) == 3
    with pytest.raises(RuntimeError, match="width"):
        ops.add_outline(width=-1)
    ops.remove_outline()
    assert not scene.view_layers[0].use_pass_z
    assert not (cube.modifiers or scene.compositing_node_group or scene.view_layers[0].aovs)
    assert (len(cube.material_slots), scene.cycles.transparent_max_bounces) == (1, 8)


def test_adaptive_ticked_in_the_modifier_outlasts_a_look(scene):
    cube = white_cube(scene, light=0)
    ops.apply_look(preset="two-tone")
    ops.add_outline(width=4)
    setattr(*field_named(cube.modifiers[0], "adaptive"), True)
    cube.update_tag()
    assert len(runs(render(scene)[36, :, 0])) == 5
    ops.remove_look()
    assert len(runs(render(scene)[36, :, 0])) == 5


def test_the_file_needs_no_extension(scene, tmp_path):
    import rushing_place

    white_cube(scene)
    ops.add_outline(width=4)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    bpy.ops.preferences.addon_disable(module=rushing_place.__name__)
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "shot.blend"), use_scripts=False)
    bpy.context.scene.render.resolution_percentage = 200
    assert band(bpy.context.scene) == pytest.approx(8, abs=0.4)


@pytest.mark.parametrize("look", ["", "two-tone"])
@pytest.mark.undo
def test_ticking_adaptive_can_be_undone_and_redone(scene, look, tmp_path):
    def nodes_after(step):
        step()
        bpy.context.view_layer.update()
        return [node.node_tree.name for node in adaptive_nodes(bpy.context.scene)]

    if look:
        ops.apply_look(preset=look)
    ops.add_outline()
    scene.view_layers[0].update()
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo_push()
    write_inputs(scene.objects["Cube"].modifiers[0], {"adaptive": True})
    bpy.ops.ed.undo_push()
    # Saving does what a timer does in a window.
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"), copy=True)
    for _ in range(2):
        assert nodes_after(bpy.ops.ed.undo) == []
        assert nodes_after(bpy.ops.ed.redo) == ["RP Adaptive Outlines"]
    bpy.ops.ed.undo_push()
    adaptive_nodes(bpy.context.scene)[0].inputs["Split"].default_value = 0.25
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    assert adaptive_nodes(bpy.context.scene)[0].inputs["Split"].default_value == 0.25
    for _ in range(3):
        last = nodes_after(bpy.ops.ed.undo)
    assert last == []
    for _ in range(3):
        assert nodes_after(bpy.ops.ed.redo) == ["RP Adaptive Outlines"]
