"""The sidebar's writers, when the room runs out. Blender itself reports success then."""

from contextlib import ExitStack

import bpy
import pytest
from little_room import room_for

from scripts.testbed.rendering import set_engine, set_size

ops = bpy.ops.rushing_place


@pytest.fixture
def shot(scene, tmp_path):
    set_engine(scene, "CYCLES", 1)
    set_size(scene, 64, 36)
    scene.frame_end, scene.render.filepath = 2, f"{tmp_path}/"
    return scene


def test_a_playblast_that_does_not_fit_leaves_the_earlier_one(shot, tmp_path):
    ops.apply_look(preset="one-bit")
    shot.frame_end, video = 8, tmp_path / "a.mp4"
    ops.playblast(filepath=str(video))
    earlier = video.read_bytes()
    for room in (100, len(earlier) - 30):  # Too little for a frame, and for the video's index.
        with pytest.raises(RuntimeError, match=r"Cannot write .*a\.mp4"), room_for(room):
            ops.playblast(filepath=str(video), replace=True)
        assert [path.read_bytes() for path in tmp_path.iterdir()] == [earlier]


def test_render_film_keeps_its_frames_on_a_full_disk(shot, tmp_path):
    shot.rp_video, shot.rp_master = False, True
    ops.render_film()
    names, frame = sorted(tmp_path.iterdir()), (tmp_path / "0001.png").read_bytes()
    with pytest.raises(RuntimeError, match="Cannot write in"), room_for(0):
        ops.render_film()
    assert (tmp_path / "0001.png").read_bytes() == frame

    # The scene is written out first, to see whether it has changed.
    with pytest.raises(RuntimeError, match=r"scene\.blend: it was cut"), room_for(500):
        ops.render_film()
    assert sorted(tmp_path.iterdir()) == names and (tmp_path / "0001.png").read_bytes() == frame


@pytest.mark.parametrize("kind", ["PNG", "BMP"])
def test_render_film_leaves_no_part_of_a_frame(shot, tmp_path, kind):
    shot.render.image_settings.file_format = kind
    with pytest.raises(RuntimeError, match=r"Cannot write .*0001\."), ExitStack() as stack:
        bpy.app.handlers.render_pre.append(lambda *_: stack.enter_context(room_for(500)))
        ops.render_film()
    assert not any(tmp_path.iterdir())


def test_render_film_leaves_no_part_of_a_video(shot, tmp_path):
    shot.rp_video, shot.rp_master = False, True
    ops.render_film()
    names, size = sorted(tmp_path.iterdir()), (tmp_path / "film-001.mov").stat().st_size
    with pytest.raises(RuntimeError, match="video failed: it was cut"), ExitStack() as stack:
        bpy.app.handlers.render_init.append(lambda *_: stack.enter_context(room_for(size - 200)))
        ops.render_film()
    assert sorted(tmp_path.iterdir()) == names


def test_icons_are_not_made_from_a_snapshot_that_did_not_fit(scene, tmp_path):
    scene.rushing_place_thumbnails.output = str(tmp_path)
    with pytest.raises(RuntimeError, match=r"Cannot write .*snapshot\.blend"), room_for(5000):
        ops.render_thumbnails()
    assert not any(tmp_path.iterdir())
