"""Playblasts with no window, and the depth, normals and positions that their effects see."""

import wave

import bpy
import numpy as np
import pytest
from mathutils import Euler

from rushing_place.scene.look import change_settings
from rushing_place.ui.live.playblast import playblast
from scripts.testbed.previewing import Previewer, viewport

ops = bpy.ops.rushing_place


@pytest.fixture
def shot(scene, tmp_path):
    scene.render.resolution_x, scene.render.resolution_y = 321, 180
    scene.render.filepath, scene.render.fps = f"{tmp_path}/{{été}} #/", 30
    scene.frame_start, scene.frame_end, scene.frame_current = 4, 6, 9
    ops.apply_look()
    return scene


def first_frame(video):
    image = bpy.data.images.load(str(video))
    return np.array(image.pixels).reshape(image.size[1], image.size[0], 4)[..., :3] * 255


def test_a_playblast_is_crisp_and_leaves_the_scene_as_it_was(shot, tmp_path):
    change_settings(shot, ["dither.density=180"])
    shot.frame_step = 2  # which must not alter its speed
    shading = viewport().space.shading
    shading.type, shading.rushing_place_zones = "WIREFRAME", True  # its colours must not show
    ops.playblast(filepath=str(tmp_path / "{a} #1" / "b.mp4"))
    [video] = (tmp_path / "{a} #1").iterdir()
    assert (shot.frame_current, shading.type, len(bpy.data.scenes)) == (9, "WIREFRAME", 1)

    clip = bpy.data.movieclips.load(str(video))
    assert (clip.frame_duration, clip.fps, clip.size[:]) == (3, 30, (320, 180))
    picture = first_frame(video)
    assert np.minimum(picture, 255 - picture).max() < 24
    assert 0.02 < (picture > 128).mean() < 0.3


def test_a_file_that_is_saved_during_a_playblast_has_the_users_view(shot, tmp_path):
    saved = str(tmp_path / "shot.blend")
    area = next(each for each in bpy.context.screen.areas if each.type == "VIEW_3D")
    area.spaces.active.shading.type = "WIREFRAME"
    frames = playblast(bpy.context, area, tmp_path / "a.mp4", use_camera=True)
    next(frames)
    bpy.ops.wm.save_as_mainfile(filepath=saved, copy=True)
    assert area.spaces.active.shading.type == "SOLID"
    frames.close()
    bpy.ops.wm.open_mainfile(filepath=saved)
    assert (bpy.context.scene.frame_current, viewport().space.shading.type) == (9, "WIREFRAME")


def test_a_playblast_lays_ink_on_its_clear_paper(shot, tmp_path):
    shot.frame_end = shot.frame_start
    change_settings(shot, ["dither.density=20", "dither.paper=#f0c890"])
    ops.playblast(filepath=str(tmp_path / "opaque.mp4"))
    change_settings(shot, ["dither.clear_paper=on"])
    ops.playblast(filepath=str(tmp_path / "clear.mp4"))
    opaque, clear = (first_frame(tmp_path / name) for name in ("opaque.mp4", "clear.mp4"))
    assert opaque.std() > 30 and np.abs(clear - opaque).mean() < 1


def test_solid_shading_shows_a_look_the_colours_of_textures(scene):
    def colour():
        picture = previewer.passes("surface_colour")[0]
        assert viewport().space.shading.color_type == "MATERIAL"
        return pytest.approx(picture[18, 32].tolist(), abs=0.02)

    previewer, material = Previewer((64, 36)), scene.objects["Cube"].active_material
    material.diffuse_color = 0, 0, 1, 1
    image = bpy.data.images.new("Red", 2, 2)
    image.generated_color = 1, 0, 0, 1
    material.node_tree.nodes.new("ShaderNodeTexImage").image = image
    assert colour() == [1, 0, 0]
    image.colorspace_settings.is_data = True  # as a normal map is
    assert colour() == [0, 0, 1]
    image.colorspace_settings.name, image.source, image.filepath = "sRGB", "FILE", "/no/such.png"
    assert colour() == [0, 0, 1]


@pytest.mark.parametrize("anchor", ["camera", "surface"])
def test_anchored_marks_move_with_the_picture(shot, anchor):
    bpy.data.objects["Cube"].scale = (50, 50, 0.1)
    camera = shot.camera
    camera.location, camera.rotation_euler = (0, 0, 9), (0.9, 0, 0)
    ops.apply_look(preset="halftone")
    change_settings(shot, [f"halftone.anchor={anchor}", "halftone.density=14"])
    previewer, pictures = Previewer((320, 180)), []
    for camera.data.shift_x in (0, 5 / 320):
        pictures.append(previewer.picture())
    first, second = np.array(pictures)[..., 0]
    assert (first[:, 5:] != second[:, :-5]).mean() < 0.02
    assert (first != second).mean() > 0.2


def test_a_playblast_overwrites_only_when_told_to(shot, tmp_path):
    shot.render.filepath, shot.frame_end = f"{tmp_path}/shot_####", 4
    taken = tmp_path / "playblast-001.mp4"
    taken.write_text("mine")
    ops.playblast()
    with pytest.raises(RuntimeError, match="exists"):
        ops.playblast(filepath=str(taken))
    assert taken.read_text() == "mine"
    ops.playblast(filepath=str(taken), replace=True)
    assert (first_frame(taken) == first_frame(tmp_path / "playblast-002.mp4")).all()


def test_a_playblast_has_the_scenes_sound(shot, tmp_path):
    with wave.open(str(tmp_path / "voice.wav"), "wb") as sound:
        sound.setparams((1, 2, 48000, 0, "NONE", ""))
        sound.writeframes((np.sin(np.arange(48000) / 9) * 9000).astype("<i2").tobytes())
    shot.sequence_editor_create().strips.new_sound("Voice", str(tmp_path / "voice.wav"), 1, 1)
    ops.playblast(filepath=str(tmp_path / "a.mp4"))
    assert b"mp4a" in (tmp_path / "a.mp4").read_bytes()
    assert (len(bpy.data.sounds), shot.frame_start, shot.frame_end) == (1, 4, 6)


def test_a_playblast_that_cannot_be_made_says_why(shot, tmp_path):
    (tmp_path / "file").touch()
    for name, words in (("a.avi", "must end in"), ("file/a.mp4", "Cannot write")):
        with pytest.raises(RuntimeError, match=words):
            ops.playblast(filepath=str(tmp_path / name))
    shot.camera = None
    with pytest.raises(RuntimeError, match="no camera"):
        ops.playblast(filepath=str(tmp_path / "a.mp4"))
    shot.render.resolution_x = 20_000
    with pytest.raises(RuntimeError, match="at most 8192"):
        ops.playblast(filepath=str(tmp_path / "a.mp4"))
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


@pytest.mark.parametrize("lens", ["PERSP", "ORTHO"])
def test_depth_normals_and_positions_are_those_of_a_ball_over_a_wide_floor(scene, lens):
    bpy.data.objects.remove(bpy.data.objects["Cube"])
    bpy.ops.mesh.primitive_uv_sphere_add(segments=96, ring_count=48)
    bpy.ops.mesh.primitive_plane_add(size=600, location=(0, 0, -1.5))
    bpy.ops.object.transform_apply()
    camera = scene.camera
    camera.location, camera.rotation_euler = (1, -7, 1), Euler((1.45, 0.1, 0.1))
    camera.data.type, camera.data.clip_end = lens, 1000
    camera.data.shift_x, camera.data.shift_y = 0.1, -0.05

    depth, normal, position = Previewer((320, 180)).passes("depth", "normal", "rest")

    sky = depth[..., 0] > 1e9
    ball = ~sky & (position[..., 2] > -1.1) & (depth[..., 0] < 10)
    floor = ~sky & ~ball
    assert min(sky.mean(), ball.mean(), floor.mean()) > 0.01
    assert not normal[sky].any()
    assert np.linalg.norm(position[ball], axis=1) == pytest.approx(1, abs=0.01)
    assert position[floor, 2] == pytest.approx(-1.5, abs=0.02)
    axis = -np.array(camera.matrix_world.col[2][:3])
    assert depth[~sky, 0] == pytest.approx((position[~sky] - camera.location[:]) @ axis, rel=1e-3)
    assert np.percentile((normal[ball] * position[ball]).sum(axis=1), 2) > np.cos(np.radians(8))
    assert np.percentile(normal[floor, 2], 0.5) > np.cos(np.radians(1))
