import bpy
import pytest
from bpy_extras.object_utils import world_to_camera_view

from rushing_place.scene.camera.framing import marked_camera

ops = bpy.ops.rushing_place


def test_a_new_camera_is_aimed_as_the_viewport_is_and_the_old_one_can_return(scene):
    space = next(a.spaces.active for a in bpy.context.screen.areas if a.type == "VIEW_3D")
    view = space.region_3d
    view.view_location, view.view_distance = (1, 2, 3), 7
    ops.add_camera()
    bpy.context.view_layer.update()
    assert world_to_camera_view(scene, scene.camera, view.view_location)[:] == pytest.approx(
        (0.5, 0.5, 7), abs=1e-4
    )
    assert (scene.camera.name, view.view_perspective) == ("Camera.001", "CAMERA")

    ops.set_lens(millimetres=85)
    ops.add_camera()
    assert scene.camera.data.lens == 85 and scene.camera.data.users == 1
    ops.switch_camera(name="Camera")
    assert scene.camera.data.lens == 50
    with pytest.raises(RuntimeError, match="Cube"):
        ops.switch_camera(name="Cube")


def test_focusing_takes_the_selected_object_that_is_not_the_camera(scene):
    cube, dof = scene.objects["Cube"], scene.camera.data.dof
    scene.camera.select_set(True)
    bpy.context.view_layer.objects.active = scene.camera
    ops.focus_on_selected()
    assert dof.use_dof and dof.focus_object == cube
    cube.select_set(False)
    with pytest.raises(RuntimeError, match="Select the object"):
        ops.focus_on_selected()


def test_aspects_keep_the_longer_side_and_count_the_shape_of_pixels(scene):
    render = scene.render
    for ratio, size in ((2.39, (1920, 804)), (9 / 16, (1080, 1920)), (16 / 9, (1920, 1080))):
        ops.set_aspect(ratio=ratio)
        assert (render.resolution_x, render.resolution_y) == size
    render.pixel_aspect_x = 2
    ops.set_aspect(ratio=2.39)
    assert (render.resolution_x, render.resolution_y) == (1920, 1606)


def test_the_marked_camera_is_the_one_that_blender_cuts_to(scene):
    assert marked_camera(scene) is None
    for frame in (9, 5):
        ops.add_camera()
        scene.timeline_markers.new("Cut", frame=frame).camera = scene.camera
    for frame in (1, 9, 8, 20):
        scene.frame_set(frame)
        assert marked_camera(scene) == scene.camera


def test_a_missing_or_linked_camera_is_named_as_the_obstacle(scene, tmp_path):
    camera, scene.camera = scene.camera, scene.objects["Cube"]
    with pytest.raises(RuntimeError, match="no active camera"):
        ops.set_lens()
    bpy.data.libraries.write(str(tmp_path / "rig.blend"), {camera})
    with bpy.data.libraries.load(str(tmp_path / "rig.blend"), link=True) as (_, wanted):
        wanted.objects = ["Camera"]
    scene.collection.objects.link(linked := wanted.objects[0])
    ops.switch_camera(name=linked.name_full)
    assert scene.camera == linked
    for operator in (ops.set_lens, ops.focus_on_selected):
        with pytest.raises(RuntimeError, match="camera is linked"):
            operator()
