"""Depth of field and motion blur soften a Cycles picture's tones, and leave its marks crisp."""

import bpy
import numpy as np
import pytest
from pass_stage import ORANGE, card, daylit, rendered
from pictures import colours, only
from stages import glowing, stage
from stock import run_in_stock_blender

from rushing_place.blender.links import output_node
from rushing_place.effects.presets import load_look
from rushing_place.scene.compositing.stack import refresh_passes
from rushing_place.scene.compositing.stylizer import image_pixels
from rushing_place.scene.film.saved_passes import add_pass_writer
from rushing_place.scene.look import apply_look, remove_look
from scripts.testbed.rendering import new_tree, render

MARKS = only("dither", anchor="surface", density=30)
LINES = only("outline", match_inks=False, ink="#ff0000", paper="#ff0000")


@pytest.fixture
def box(scene):
    """A box on a sloping floor that fills the view, with a travelling camera. All is one grey."""
    stage(scene, (128, 72))
    bpy.ops.mesh.primitive_plane_add(size=60, location=(0, 0, -8), rotation=(-0.9, 0, 0))
    glowing(0.25)
    bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, -6), rotation=(0.5, 0.6, 0))
    for frame, x in ((0, -1), (2, 1)):
        scene.camera.location.x = x
        scene.camera.keyframe_insert("location", frame=frame)
    scene.frame_set(1)
    return glowing(0.25)


def defocus(scene, camera=None):
    dof = (camera or scene.camera).data.dof
    dof.use_dof, dof.focus_distance, dof.aperture_fstop, dof.aperture_blades = True, 2, 0.2, 5


def smear(scene):
    scene.render.use_motion_blur = True


def lines(picture):
    return (picture[..., :3] == (255, 0, 0)).all(axis=2)


def near(mask):
    steps = [(row, column) for row in (-1, 0, 1) for column in (-1, 0, 1)]
    return np.any([np.roll(mask, step, (0, 1)) for step in steps], axis=0)


def same_lines(found, expected):
    """To a pixel, since Cycles smooths the normals of a sharp picture over its samples."""
    return not (found & ~near(expected)).any() and not (expected & ~near(found)).any()


def blocks():
    return sorted((block.id_type, block.name) for block in bpy.data.all_ids)


@pytest.mark.parametrize("blur", [defocus, smear])
def test_marks_and_lines_are_those_of_the_sharp_picture(scene, box, blur):
    sharp = []
    for look in (MARKS, LINES):
        apply_look(scene, look)
        sharp.append(render(scene))
    assert len(bpy.data.scenes) == 1
    assert 0.005 < lines(sharp[1]).mean() < 0.05

    blur(scene)
    assert same_lines(lines(render(scene)), lines(sharp[1]))
    apply_look(scene, MARKS)
    marks = render(scene)
    assert len(colours(marks)) == 2
    assert (marks != sharp[0]).any(axis=2).mean() < 0.001


def test_tones_stay_blurred(scene, box):
    box.data.materials[0].node_tree.nodes["Emission"].inputs["Strength"].default_value = 1
    defocus(scene)
    plain = render(scene)
    apply_look(scene, LINES)
    found = render(scene)
    assert np.abs(found.astype(int) - plain)[~lines(found)].max() <= 2


@pytest.mark.parametrize("setting", ["exclude", "holdout", "indirect_only"])
@pytest.mark.parametrize("layer", [0, 1])
def test_lines_follow_the_collections_of_the_layer_shown(scene, box, setting, layer):
    props = bpy.data.collections.new("Props")
    scene.collection.children.link(props)
    box.users_collection[0].objects.unlink(box)
    props.objects.link(box)
    scene.view_layers.new("Second")
    tree, output = new_tree(scene)
    node = tree.nodes.new("CompositorNodeRLayers")
    node.layer = scene.view_layers[layer].name
    tree.links.new(node.outputs[0], output)
    apply_look(scene, LINES)
    bpy.context.view_layer.update()
    setattr(scene.view_layers[layer].layer_collection.children["Props"], setting, True)
    sharp = render(scene)
    defocus(scene)
    blurred = render(scene)
    seen = (sharp[..., 3] > 0) & (blurred[..., 3] > 0)  # a holdout's hole is blurred too
    assert same_lines(lines(blurred) & seen, lines(sharp) & seen)


def test_saved_passes_are_sharp_even_with_no_look(scene, box, tmp_path):
    def saved_depth():
        writer = add_pass_writer(scene)
        tree = scene.compositing_node_group
        output = output_node(tree)
        tree.links.new(writer.inputs["Depth"].links[0].from_socket, output.inputs[0])
        tree.nodes.remove(writer)
        scene.render.image_settings.file_format = "OPEN_EXR"
        scene.render.filepath = str(tmp_path / "depth.exr")
        bpy.ops.render.render(write_still=True)
        return image_pixels(tmp_path / "depth.exr")

    sharp = saved_depth()
    defocus(scene)
    assert np.allclose(saved_depth(), sharp, rtol=1e-4)


ON_A_FARM = """
import bpy, sys
assert not any("rushing_place" in name for name in sys.modules)
bpy.ops.wm.open_mainfile(filepath=sys.argv[-1], use_scripts=False)
scene = bpy.context.scene
scene.timeline_markers["Cut"].frame = 2
scene.render.filepath, scene.frame_end = "//#", 2
bpy.ops.render.render(animation=True)
"""


def test_a_saved_shot_follows_cuts_and_zooms_without_the_extension(scene, box, tmp_path):
    bpy.ops.object.camera_add(location=(0.5, 0, -1), rotation=(0, 0.1, np.pi / 2))
    second = bpy.context.object
    second.data.sensor_fit, second.data.shift_x = "VERTICAL", 0.1
    for frame, lens in ((1, 30), (3, 60)):
        second.data.lens = lens
        second.data.keyframe_insert("lens", frame=frame)
    scene.timeline_markers.new("Start", frame=1).camera = scene.camera
    cut = scene.timeline_markers.new("Cut", frame=2)
    cut.camera = second
    apply_look(scene, MARKS)
    sharp = {}
    for frame in (2, 1):
        scene.frame_set(frame)
        sharp[frame] = render(scene)

    defocus(scene, second)
    cut.frame = 9
    shot = tmp_path / "shot.blend"
    bpy.ops.wm.save_as_mainfile(filepath=str(shot), copy=True)
    run_in_stock_blender(ON_A_FARM, shot)
    for frame, expected in sharp.items():
        found = np.rint(image_pixels(tmp_path / f"{frame}.png") * 255)
        assert (found != expected).any(axis=2).mean() < 0.001, frame


def test_only_a_blurred_cycles_shot_pays_and_removing_the_look_leaves_nothing(scene, box):
    def state():
        bpy.context.view_layer.update()
        nodes = sorted(node.name for node in scene.compositing_node_group.nodes)
        return blocks(), nodes, scene.view_layers.keys()

    bare, look = blocks(), load_look("stipple")
    apply_look(scene, look)
    sharp = state()
    defocus(scene)
    assert state() != sharp

    updates = []
    bpy.context.view_layer.update()
    bpy.app.handlers.depsgraph_update_post.append(note := lambda *_: updates.append(1))
    refresh_passes(scene)
    bpy.context.view_layer.update()
    bpy.app.handlers.depsgraph_update_post.remove(note)
    assert not updates

    scene.camera.data.dof.use_dof = False
    assert state() == sharp
    scene.render.engine = "BLENDER_EEVEE"
    in_eevee = state()
    scene.render.engine = "CYCLES"
    smear(scene)
    assert state() != sharp
    scene.render.engine = "BLENDER_EEVEE"
    assert state() == in_eevee
    scene.render.engine = "CYCLES"
    assert state() != sharp
    remove_look(scene)
    assert blocks() == bare


def test_a_copy_of_the_scene_gets_its_own_sharp_passes(scene, box):
    defocus(scene)
    apply_look(scene, MARKS)
    expected, copy = render(scene), scene.copy()
    apply_look(copy, MARKS)
    remove_look(scene)
    assert np.array_equal(render(copy), expected)


def test_the_camera_can_be_deleted_and_replaced(scene, box):
    smear(scene)
    apply_look(scene, LINES)
    expected, old = lines(render(scene)), scene.camera
    new = old.copy()
    bpy.data.objects.remove(old)
    bpy.context.view_layer.update()
    scene.collection.objects.link(new)
    scene.camera = new
    assert np.array_equal(lines(render(scene)), expected)


def test_lines_follow_what_the_scenes_own_keyframed_property_drives(scene, box):
    for frame, value in ((1, 0.0), (2, 0.8)):
        scene['the "lift"'] = value
        scene.keyframe_insert(r'["the \"lift\""]', frame=frame)
    driver = box.driver_add("location", 1).driver
    variable = driver.variables.new()
    variable.type, driver.expression = "CONTEXT_PROP", "var"
    variable.targets[0].data_path = r'["the \"lift\""]'
    apply_look(scene, LINES)
    scene.frame_set(2)
    sharp = lines(render(scene))
    scene.frame_set(1)
    defocus(scene)
    bpy.context.view_layer.update()
    scene.frame_set(2)
    found = lines(render(scene))
    assert np.argwhere(found).mean(axis=0) == pytest.approx(np.argwhere(sharp).mean(axis=0), abs=1)


def test_mesh_outlines_wait_for_the_pinhole(scene, box):
    bpy.ops.rushing_place.add_outline()
    defocus(scene)
    apply_look(scene, LINES)
    first = render(scene)
    for _ in range(8):
        scene.frame_set(1)
        assert np.array_equal(render(scene), first)


# With no window, rendering Grease Pencil takes away the context of an earlier `gpu.init()`.
# So these two stand in a file that runs before any test of previews.
def test_grease_pencil_has_the_colour_that_it_is_seen_in_and_hides_what_is_behind(scene):
    daylit(scene, (32, 16))
    card(0, size=(9, 9))
    bpy.ops.object.grease_pencil_add(type="EMPTY", location=(0, 0, -3))
    layer = bpy.context.object.data.layers[0]
    layer.use_lights, drawing = False, layer.frames[0].drawing
    drawing.add_strokes([2])
    for point, y in zip(drawing.strokes[0].points, (-3, 3), strict=True):
        point.position, point.radius, point.opacity = (-1, y, 0), 0.5, 1
    bpy.context.object.active_material.grease_pencil.color = (0, 0, 1, 1)
    colour, light, number = rendered(scene, "surface_colour", "light", "object_id")
    assert number[8, 8, 0] == 0 < number[8, 24, 0]
    assert colour[8, 8] == pytest.approx((0, 0, 1), abs=0.02) and light[8, 8, 0] == pytest.approx(1)
    assert colour[8, 24] == pytest.approx(ORANGE, abs=0.05)


def test_no_line_shows_behind_grease_pencil(scene, box):
    bpy.ops.object.grease_pencil_add(type="EMPTY", location=(0, 0, -3))
    pencil = bpy.context.object
    drawing = pencil.data.layers[0].frames[0].drawing
    drawing.add_strokes([2])
    for point, x in zip(drawing.strokes[0].points, (-3, 3), strict=True):
        point.position, point.radius, point.opacity = (x, 0, 0), 2, 1
    pencil.data.stroke_depth_order = "3D"
    apply_look(scene, LINES)
    sharp = lines(render(scene))
    defocus(scene)
    assert same_lines(lines(render(scene)), sharp)
    pencil.hide_render = True
    assert lines(render(scene)).sum() > sharp.sum()
