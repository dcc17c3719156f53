from fractions import Fraction

import av
import numpy as np
import pytest
from footage_files import CORNERS, carry, corners_of, flat, times, write_clip

from rushing_place.cli.footage.clip import Clip
from rushing_place.cli.footage.colour import as_bytes

NOISE = list(np.random.default_rng(1).integers(0, 256, (20, 32, 48, 3), np.uint8))


def first_picture(path):
    return as_bytes(next(Clip(path).frames()).inputs["image"])


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"colorspace": 1, "color_range": 1},
        {"colorspace": 1, "color_range": 2},
        {"colorspace": 5, "color_range": 2},
        {"colorspace": 1, "color_range": 1, "pix_fmt": "yuv422p10le"},
        {"codec": "mjpeg", "pix_fmt": "yuvj420p", "color_range": 2, "options": {"qmax": "2"}},
    ],
)
def test_any_matrix_and_range_gives_the_same_colours(tmp_path, settings):
    carry([write_clip(tmp_path / "a.mov", [CORNERS], **settings)], tmp_path / "b.mp4")
    assert np.abs(corners_of(first_picture(tmp_path / "b.mp4")) - corners_of(CORNERS)).max() <= 4


@pytest.mark.parametrize("degrees", [0, 90, 180, -90])
@pytest.mark.parametrize("mirrored", [False, True])
def test_a_turned_clip_is_set_upright(tmp_path, degrees, mirrored):
    found = first_picture(write_clip(tmp_path / "a.mp4", [CORNERS], rotation=(degrees, mirrored)))
    expected = np.rot90(CORNERS, degrees // 90)[:, :: -1 if mirrored else 1]
    assert found.shape == expected.shape
    assert np.abs(corners_of(found) - corners_of(expected)).max() <= 3


def test_alpha_odd_sizes_and_wide_pixels_survive(tmp_path):
    veil = np.full((15, 21, 4), (200, 40, 40, 128), np.uint8)
    settings = {"codec": "qtrle", "pix_fmt": "argb", "sample_aspect_ratio": Fraction(2)}
    clip = write_clip(tmp_path / "a.mov", [veil], options={}, **settings)
    assert np.array_equal(first_picture(clip), veil)
    carry([clip], tmp_path / "b.mp4")
    inputs = next(Clip(tmp_path / "b.mp4").frames()).inputs
    assert (inputs["image"].shape, inputs["pixel_aspect"]) == ((16, 22, 3), 2)


@pytest.mark.parametrize("output", ["b.mp4", "b.mkv"])
def test_uneven_timing_is_kept(tmp_path, output):
    starts = [0, 40, 50, 300, 340, 900]
    carry([write_clip(tmp_path / "a.mp4", NOISE[:6], starts=starts)], tmp_path / output)
    assert times(tmp_path / output) == [start / 1000 for start in starts]


@pytest.mark.parametrize(
    ("source", "codec", "output", "written"),
    [
        ("a.mp4", "aac", "b.mp4", "aac"),
        ("a.ts", "aac", "b.mp4", "aac"),
        ("a.mov", "pcm_s16le", "b.mov", "pcm_s16le"),
        ("a.mov", "pcm_s16le", "b.mp4", "aac"),
        ("a.mkv", "libopus", "b.mp4", "aac"),
    ],
)
def test_sound_and_frame_rate_are_kept(tmp_path, source, codec, output, written):
    rate = Fraction(30000, 1001)
    clip = write_clip(tmp_path / source, NOISE, sound=codec, rate=rate)
    assert carry([clip], tmp_path / output).faults == 0
    with av.open(str(tmp_path / output)) as file:
        assert (file.streams.video[0].frames, file.streams.video[0].average_rate) == (20, rate)
        assert file.streams.audio[0].codec_context.name == written
        sound = np.hstack([frame.to_ndarray()[0] for frame in file.decode(audio=0)])
    assert len(sound) / 48_000 == pytest.approx(20 / rate, abs=0.05)
    assert np.abs(np.fft.rfft(sound, 48_000)).argmax() == pytest.approx(440, abs=1)
    assert times(tmp_path / output)[0] < 0.03


def test_a_damaged_frame_is_named_and_the_rest_keep_their_times(tmp_path, capfd):
    clip = write_clip(tmp_path / "a.mov", NOISE[:4], codec="png", pix_fmt="rgb24", options={})
    first, second, *others = clip.read_bytes().split(b"\x89PNG")
    clip.write_bytes(b"\x89PNG".join([first, second + b"????" + others[0], *others[1:]]))
    assert carry([clip], tmp_path / "b.mp4").faults == 1
    assert "Frame 2 of" in capfd.readouterr().err
    assert times(tmp_path / "b.mp4") == [0, 0.08, 0.12]


def test_a_clip_cut_short_is_not_taken_for_a_whole_one(tmp_path, capfd):
    clip = write_clip(tmp_path / "a.mkv", NOISE)
    clip.write_bytes(clip.read_bytes()[: clip.stat().st_size // 2])
    assert carry([clip], tmp_path / "b.mp4").faults
    assert "a.mkv is cut short" in capfd.readouterr().err


def test_an_image_of_another_size_is_left_out_of_a_video(tmp_path, capfd):
    images = [tmp_path / f"{number}.png" for number in range(3)]
    for image, width in zip(images, [48, 20, 48], strict=True):
        flat(image, 99, (width, 32))
    assert carry(images, tmp_path / "b.mp4").faults == 1
    assert "1.png is 20x32, and the video is 48x32" in capfd.readouterr().err
    assert times(tmp_path / "b.mp4") == [0, 0.083]


@pytest.mark.parametrize("codec", ["libx264", "mpeg4"])
@pytest.mark.parametrize("held", [1, 2])
def test_an_avi_with_frames_out_of_order_keeps_its_pace(tmp_path, codec, held):
    with av.open(tmp_path / "a.avi", "w") as file:
        stream = file.add_stream(codec, 25, {"bf": "2", "b_strategy": "0"}, width=48, height=32)
        for number in range(12):
            frame = av.VideoFrame.from_ndarray(CORNERS, "rgb24")
            frame.pts, frame.time_base = number * held, Fraction(1, 25)
            file.mux(stream.encode(frame))
        file.mux(stream.encode(None))
    carry([tmp_path / "a.avi"], tmp_path / "b.mp4")
    assert times(tmp_path / "b.mp4") == [round(number * held / 25, 3) for number in range(12)]


def test_a_recording_with_no_length_in_its_header_is_counted(tmp_path):
    source = write_clip(tmp_path / "a.mkv", NOISE)
    with av.open(source) as file, av.open(tmp_path / "b.mkv", "w", options={"live": "1"}) as live:
        stream = live.add_stream_from_template(file.streams.video[0])
        for packet in (each for each in file.demux() if each.size):
            packet.stream = stream
            live.mux(packet)
    with av.open(tmp_path / "b.mkv") as file:
        assert not file.duration
    assert Clip(tmp_path / "b.mkv").count == len(NOISE)
