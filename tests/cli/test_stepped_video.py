import av
import numpy as np
import pytest
from PIL import Image

from rushing_place.cli.options import parse_frames
from rushing_place.cli.rendering.timing import timeline


@pytest.mark.parametrize(
    ("frames", "step", "end", "shown"),
    [
        ("1-3", 1, 3, [1, 2, 3]),
        ("1-6:2", 2, 6, [1, 1, 3, 3, 5, 5]),
        ("1-5:2", 2, 5, [1, 1, 3, 3, 5]),
        ("1-6:2", 1, 99, [1, 1, 3, 3, 5, 5]),
        ("1,4", 3, 6, [1, 1, 1, 4, 4, 4]),
        ("1-2", 2, 6, [1, 2]),
        ("1,5,10-12", 1, 99, [1, 5, 10, 11, 12]),
        ("1,50", 1, 9, [1, 50]),
    ],
)
def test_a_step_is_held_and_a_longer_gap_is_a_cut(frames, step, end, shown):
    assert [frame for _, frame in timeline(parse_frames(frames), step, end)] == shown


@pytest.mark.every_python
def test_a_shot_on_twos_plays_at_its_own_speed_with_its_sound(command, shots, tmp_path):
    render = ["render", shots / "stepped.blend", "--video", "--master", "-o", "."]
    command.succeeds(*render)
    frames = [Image.open(tmp_path / f"000{number}.png") for number in (1, 1, 3, 3)]
    with av.open(str(tmp_path / "stepped.mov")) as master:
        assert np.array_equal([each.to_ndarray() for each in master.decode(video=0)], frames)
    with av.open(str(tmp_path / "stepped.mov")) as master:
        samples = np.hstack([each.to_ndarray()[0] for each in master.decode(audio=0)])
    assert (samples.reshape(4, 4000).std(axis=1) > 1000).tolist() == [False, True, True, True]
    with av.open(str(tmp_path / "stepped.mp4")) as video:
        assert (video.streams.video[0].frames, video.streams.video[0].average_rate) == (4, 24)
    assert "Moved" not in command.succeeds(*render)


def test_a_typed_step_holds_even_two_frames(command, shots, tmp_path):
    command.succeeds("render", shots / "plain.blend", "--frames", "11-14:2", "--video", "-o", ".")
    with av.open(str(tmp_path / "plain.mp4")) as video:
        assert video.streams.video[0].frames == 4
