"""Render Film, from a script, ending in videos."""

import wave

import aud
import bpy
import numpy as np
import pytest

from scripts.testbed.rendering import set_engine, set_size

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


def test_the_videos_have_the_frames_marks_and_the_scenes_sound(shot, tmp_path):
    with wave.open(str(tmp_path / "voice.wav"), "wb") as sound:
        sound.setparams((1, 2, 48000, 0, "NONE", ""))
        sound.writeframes((np.sin(np.arange(48000) / 9) * 9000).astype("<i2").tobytes())
    shot.sequence_editor_create().strips.new_sound("Voice", str(tmp_path / "voice.wav"), 1, 1)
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
    assert np.abs(first_picture(folder / "film-002.mp4") - frame[:36, :64]).max() < 24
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


def test_frames_of_linear_light_make_no_video(shot, tmp_path):
    shot.render.image_settings.file_format, shot.frame_end = "OPEN_EXR", 4
    ops.render_film()
    assert [path.name for path in (tmp_path / "{été}").iterdir()] == ["0004.exr"]
