"""Render Film, from a script, ending in videos."""

import wave

import aud
import bpy
import numpy as np
import pytest

from rushing_place.scene.film.fingerprint import scene_fingerprint
from rushing_place.scene.film.output_files import file_outputs, node_files
from rushing_place.scene.film.sound import has_sound, mix_down
from rushing_place.scene.look import change_settings, read_look
from scripts.testbed.rendering import new_tree, set_engine, set_size

ops = bpy.ops.rushing_place


@pytest.fixture
def shot(scene, tmp_path):
    set_engine(scene, "CYCLES", 1)
    set_size(scene, 65, 37)
    scene.frame_start, scene.frame_end, scene.render.filepath = 4, 6, f"{tmp_path}/{{{{été}}}}/"
    return scene


def first_picture(path):
    """Rows from the top, as stored."""
    image = bpy.data.images.load(str(path))
    image.colorspace_settings.is_data = True
    return np.array(image.pixels).reshape(image.size[1], image.size[0], 4)[::-1] * 255


def add_voice(scene, folder):
    with wave.open(str(folder / "voice.wav"), "wb") as sound:
        sound.setparams((1, 2, 48000, 0, "NONE", ""))
        sound.writeframes((np.sin(np.arange(48000) / 9) * 9000).astype("<i2").tobytes())
    scene.sequence_editor_create().strips.new_sound("Voice", str(folder / "voice.wav"), 1, 1)


def test_the_videos_have_the_frames_marks_and_the_scenes_sound(shot, tmp_path):
    add_voice(shot, tmp_path)
    ops.apply_look(preset="one-bit")
    shot.rp_master, shot.frame_step, shot.render.pixel_aspect_x = True, 2, 2
    folder = tmp_path / "{été}"
    folder.mkdir()
    (folder / "film-001.mp4").write_text("mine")
    ops.render_film()

    names = ["0004.png", "0006.png", "film-001.mp4", "film-002.mov", "film-002.mp4"]
    assert sorted(path.name for path in folder.iterdir()) == names
    assert len(bpy.data.scenes) == 1 and not bpy.app.handlers.render_complete
    frame = first_picture(folder / "0004.png")
    assert np.array_equal(first_picture(folder / "film-002.mov"), frame)
    even = np.pad(frame, [(0, 1), (0, 1), (0, 0)], mode="edge")
    assert np.abs(first_picture(folder / "film-002.mp4") - even).max() < 24
    assert bpy.data.movieclips.load(str(folder / "film-002.mp4")).frame_duration == 3
    for name in names[3:]:  # The tone has 0.194, which Blender shares between two channels.
        assert aud.Sound(str(folder / name)).data()[:6000].std() == pytest.approx(0.137, abs=0.02)


def test_a_master_keeps_the_colours_and_alpha_of_a_shot_with_no_look(shot, tmp_path):
    shot.render.film_transparent, shot.frame_end = True, 4
    shot.rp_video, shot.rp_master = False, True
    ops.render_film()
    frame, master = (first_picture(tmp_path / "{été}" / n) for n in ("0004.png", "film-001.mov"))
    assert frame[..., 3].min() == 0
    assert np.array_equal(master, frame)


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_clear_paper_shows_in_whatever_has_no_alpha(shot, tmp_path, mode):
    ops.apply_look(preset="one-bit")
    change_settings(shot, ["dither.clear_paper=on", "dither.paper=#f0c890", "dither.density=9"])
    shot.render.image_settings.color_mode, shot.frame_end = mode, 5
    saved = str(tmp_path / "shot.blend")
    bpy.app.handlers.render_post.append(
        lambda *_: bpy.ops.wm.save_as_mainfile(filepath=saved, copy=True)
    )
    ops.render_film()
    bpy.app.handlers.render_post.pop()
    frame, video = (first_picture(tmp_path / "{été}" / n) for n in ("0005.png", "film-001.mp4"))
    assert (frame[..., 3].min() == 0) == (mode == "RGBA")
    for picture in [video] + [frame] * (mode == "RGB"):
        assert picture[..., :3].sum(axis=2).min() < 20
        assert np.abs(picture[..., :3] - (240, 200, 144)).max(axis=2).min() < 8
    assert read_look(shot).has_clear_paper()
    bpy.ops.wm.open_mainfile(filepath=saved)
    assert read_look(bpy.context.scene).has_clear_paper()


def test_frames_of_linear_light_make_no_video(shot, tmp_path):
    shot.render.image_settings.file_format, shot.frame_end = "OPEN_EXR", 4
    ops.render_film()
    assert [path.name for path in (tmp_path / "{été}").iterdir()] == ["0004.exr"]


def rendered(scene):
    """The frames that a click renders."""
    frames, own = [], scene.name
    bpy.app.handlers.render_write.append(
        lambda shot, *_: shot.name == own and frames.append(shot.frame_current)
    )
    scene.rp_video = False
    ops.render_film()
    bpy.app.handlers.render_write.pop()
    return frames


@pytest.mark.parametrize("kind", ["PNG", "OPEN_EXR", "TARGA"])
def test_it_resumes_and_sets_aside_the_frames_of_another_render(shot, tmp_path, kind):
    shot.render.image_settings.file_format, folder = kind, tmp_path / "{été}"
    assert rendered(shot) == [4, 5, 6]
    first, middle, last = sorted(folder.iterdir())
    finished, picture = first.read_bytes(), first_picture(first)
    middle.unlink()
    last.write_bytes(last.read_bytes()[:-60])
    shot.frame_end = 7
    assert rendered(shot) == [5, 6, 7] and shot.render.use_overwrite
    assert np.array_equal(first_picture(middle), picture) and picture[18, 32, 0] > 1

    shot.objects["Cube"].data.vertices[0].co.z += 1
    assert rendered(shot) == [4, 5, 6, 7]
    assert [path.read_bytes() for path in folder.glob("earlier/*/0004.*")] == [finished]


def test_only_what_can_alter_a_frame_has_it_rendered_again(shot, tmp_path):
    ops.apply_look(preset="two-tone")
    cube, shot.frame_end, shot.rp_layers = shot.objects["Cube"], 4, True
    cube.keyframe_insert("location", frame=1)
    cube.location.x = 1
    cube.keyframe_insert("location", frame=9)
    cube.data.materials.append(bpy.data.materials.new("Other"))
    paint = bpy.data.images.new("Paint", 2, 2)
    cube.active_material.node_tree.nodes.new("ShaderNodeTexImage").image = paint
    assert rendered(shot) == [4]
    cube.select_set(False)
    bpy.context.view_layer.objects.active = shot.camera
    shot.frame_set(7)
    shot.rp_prores = True
    assert rendered(shot) == []
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "shot.blend"))
    shot, cube = bpy.context.scene, bpy.data.objects["Cube"]
    shot.rp_prores = False
    assert rendered(shot) == []

    def swap_materials():
        slots = cube.data.materials
        slots[0], slots[1] = slots[1], slots[0]

    for change in [
        (tmp_path / "{été}/layers/0004.exr").unlink,
        lambda: change_settings(shot, ["two_tone.split=0.4"]),
        lambda: cube.keyframe_insert("scale", frame=2),
        lambda: bpy.data.images["Paint"].pixels.foreach_set([0.5] * 16),
        swap_materials,
        lambda: setattr(shot.cycles, "seed", 2),
    ]:
        change()
        assert rendered(shot) == [4]
    assert rendered(shot) == []


def test_the_files_of_file_output_nodes_are_known_before_they_are_written(shot, tmp_path):
    tree, output = new_tree(shot)
    picture = tree.nodes.new("CompositorNodeRLayers").outputs["Image"]
    tree.links.new(picture, output)
    for media, name in (("IMAGE", "{scene_name}_"), ("MULTI_LAYER_IMAGE", "{camera_name}.##.exr")):
        node = tree.nodes.new("CompositorNodeOutputFile")
        node.directory, node.file_name = f"{tmp_path}/own/{{node_name}}", name
        node.format.media_type = media
        for item in ("a", "b##c", "d/e.jpg", "f#.png", "unlinked"):
            node.file_output_items.new("RGBA", item)
        node.file_output_items["a"].override_node_format = True
        node.file_output_items["a"].format.file_format = "JPEG"
        for socket in node.inputs[:4]:
            tree.links.new(picture, socket)
    shot.collection.objects.link(other := shot.camera.copy())
    for frame, camera in ((1, shot.camera), (6, other)):
        shot.timeline_markers.new("Cut", frame=frame).camera = camera
    lists = [paths for node in file_outputs(shot) for paths in node_files(shot, node, [4, 5, 6])]
    assert rendered(shot) == [4, 5, 6]
    written = {path for path in (tmp_path / "own").rglob("*") if path.is_file()}
    assert {path for paths in lists for path in paths} == written and len(written) == 15
    assert rendered(shot) == []

    node.directory = "//{oops}/"
    with pytest.raises(RuntimeError, match=r"oops.* has a template that Blender cannot fill"):
        ops.render_film()
    assert "oops" not in shot.render.filepath


@pytest.mark.parametrize("output", ["video", "none"])
def test_layers_are_set_aside_when_the_output_is_no_frames(shot, tmp_path, output):
    ops.apply_look(preset="two-tone")
    set_size(shot, 32, 32)
    shot.frame_end, shot.rp_layers, shot.rp_video = 4, True, False
    ops.render_film()
    folder, settings = tmp_path / "{été}", shot.render.image_settings
    finished = (folder / "layers/0004.exr").read_bytes()
    shot.rp_video, shot.render.save_output = True, output == "video"
    if output == "video":
        settings.media_type = "VIDEO"
        shot.render.ffmpeg.codec, settings.color_depth = "H264", "10"
    before = scene_fingerprint(shot)
    node_files(shot, file_outputs(shot)[0], [4])
    assert scene_fingerprint(shot) == before
    ops.render_film()
    assert [path.read_bytes() for path in folder.glob("earlier/*/layers/*")] == [finished]
    assert (folder / "layers/0004.exr").exists() and not list(folder.glob("film-*"))


def test_a_shot_that_is_saved_while_it_renders_still_overwrites(shot, tmp_path):
    assert rendered(shot) == [4, 5, 6]
    (tmp_path / "{été}/0004.png").unlink()
    path = str(tmp_path / "shot.blend")
    bpy.app.handlers.render_pre.append(
        lambda *_: bpy.ops.wm.save_as_mainfile(filepath=path, copy=True)
    )
    frames = rendered(shot)
    bpy.app.handlers.render_pre.pop()
    bpy.ops.wm.open_mainfile(filepath=path)
    assert frames == [4] and bpy.context.scene.render.use_overwrite


def test_a_video_that_blender_writes_itself_replaces_no_earlier_one(shot, tmp_path):
    set_size(shot, 32, 32)
    shot.render.image_settings.media_type, shot.frame_end = "VIDEO", 4
    ops.render_film()
    ops.render_film()
    assert len([path for path in tmp_path.rglob("*") if path.is_file()]) == 2


@pytest.mark.parametrize("kind", ["PNG", "OPEN_EXR", "OPEN_EXR_MULTILAYER"])
def test_with_overwrite_off_only_whole_frames_are_kept(shot, tmp_path, kind):
    if kind == "OPEN_EXR_MULTILAYER":
        shot.render.image_settings.media_type = "MULTI_LAYER_IMAGE"
        shot.view_layers[0].use_pass_z = shot.view_layers[0].use_pass_normal = True
    shot.render.image_settings.file_format, folder = kind, tmp_path / "{été}"
    shot.render.use_overwrite, shot.render.use_placeholder = False, True
    assert rendered(shot) == [4, 5, 6]
    _, middle, last = sorted(folder.iterdir())
    middle.write_bytes(b"")
    last.write_bytes(last.read_bytes()[:-200])
    shot.cycles.seed = 2
    assert rendered(shot) == [5, 6]
    assert [path.name for path in folder.glob("earlier/*/*")] == [last.name]


def test_a_scene_strip_brings_the_sound_of_its_scene(shot, tmp_path):
    inner = bpy.data.scenes.new("Inner")
    shot.sequence_editor_create().strips.new_scene("Inner", inner, 1, 1).scene_input = "SEQUENCER"
    assert not has_sound(shot)
    add_voice(inner, tmp_path)
    assert has_sound(shot)
    mixed = aud.Sound(str(mix_down(shot, 4, 6, tmp_path)))
    assert mixed.data()[:6000].std() == pytest.approx(0.137, abs=0.02)


@pytest.mark.undo
def test_an_undo_step_from_the_middle_of_a_render_keeps_the_users_settings(shot):
    ops.apply_look(preset="one-bit")
    change_settings(shot, ["dither.clear_paper=on"])
    shot.render.image_settings.color_mode, shot.frame_end = "RGB", 4
    bpy.ops.ed.undo_push()
    bpy.app.handlers.render_post.append(lambda *_: bpy.ops.ed.undo_push())
    rendered(shot)
    bpy.app.handlers.render_post.pop()
    bpy.ops.ed.undo_push()
    for step in (bpy.ops.ed.undo, bpy.ops.ed.undo, bpy.ops.ed.redo):
        step()
        shot = bpy.context.scene
        assert shot.render.use_overwrite and read_look(shot).has_clear_paper()
    assert rendered(shot) == []


@pytest.mark.parametrize("kind", ["PNG", "OPEN_EXR"])
def test_frames_are_not_kept_if_a_script_edited_the_scene_meanwhile(shot, capfd, kind):
    shot.render.image_settings.file_format, cube = kind, shot.objects["Cube"]
    bpy.app.handlers.render_post.append(lambda *_: setattr(cube, "location", (1, 0, 0)))
    rendered(shot)
    bpy.app.handlers.render_post.pop()
    assert "The scene changed while it rendered" in capfd.readouterr().out
    cube.location = 0, 0, 0
    assert rendered(shot) == [4, 5, 6]
    assert "The scene changed" not in capfd.readouterr().out


def test_it_names_all_that_would_spoil_the_video(shot, tmp_path):
    shot.render.use_overwrite, shot.frame_end = False, 4
    ops.render_film()
    ops.render_film()
    add_voice(shot, tmp_path)
    (tmp_path / "voice.wav").unlink()
    shot.sequence_editor.strips.new_effect("Title", "TEXT", 2, 1, length=9)
    with pytest.raises(RuntimeError, match=r"voice\.wav.*'Title'.*have 1 frame of another render"):
        ops.render_film()
    assert len(list(tmp_path.glob("*/*.mp4"))) == 2


def test_baked_rigid_bodies_are_no_change_to_the_scene(shot, capfd):
    bpy.ops.rigidbody.object_add()
    shot.rigidbody_world.point_cache.frame_end = 8
    bpy.ops.ptcache.bake_all()
    assert rendered(shot) == [4, 5, 6]
    assert "The scene changed" not in capfd.readouterr().out
    assert rendered(shot) == []
