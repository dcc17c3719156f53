from fractions import Fraction

import av
import numpy as np
import pytest
from scipy import ndimage

from rushing_place.cli.footage.video import LOSSLESS_WITH_ALPHA, writing_video


def encode(path, pictures, **options):
    with writing_video(path, Fraction(24), **options) as video:
        for picture in pictures:
            video.add(picture)
    with av.open(str(path)) as file:
        return np.array([frame.to_ndarray(format="rgb24") for frame in file.decode()], int)


def test_single_pixel_marks_stay_crisp_at_an_odd_size(tmp_path):
    marks = np.random.default_rng(1).integers(0, 2, (6, 45, 81, 1), np.uint8).repeat(3, 3) * 255
    decoded = encode(tmp_path / "a.mp4", marks)
    assert decoded.shape == (6, 46, 82, 3)
    assert np.abs(decoded[:, :45, :81] - marks).max() <= 12


def test_a_moving_one_bit_picture_has_no_grey_ghosts(tmp_path):
    random = np.random.default_rng(1)
    tones = ndimage.gaussian_filter(random.normal(0.5, 4, (180, 400)), 4)
    thresholds = random.random((180, 320))
    marks = np.array([tones[:, left : left + 320] > thresholds for left in range(0, 72, 3)])
    marks = marks[..., None].repeat(3, 3) * np.uint8(255)
    assert np.abs(encode(tmp_path / "a.mp4", marks) - marks).max() <= 12


def test_colours_are_tagged_and_come_back(tmp_path):
    ink = np.full((1, 32, 32, 3), (200, 30, 60), np.uint8)
    assert np.abs(encode(tmp_path / "a.mp4", ink, pixel_aspect=Fraction(2)) - ink).max() <= 3
    with av.open(str(tmp_path / "a.mp4")) as file:
        codec = file.streams.video[0].codec_context
        assert (codec.name, codec.profile, codec.pix_fmt) == ("h264", "High", "yuv420p")
        # H.273's codes for the BT.709 matrix and primaries, and the sRGB curve.
        assert (codec.colorspace, codec.color_primaries, codec.color_trc) == (1, 1, 13)
        assert codec.sample_aspect_ratio == 2


def test_an_interrupted_video_leaves_the_old_one(tmp_path):
    (tmp_path / "a.mp4").write_text("old")
    with pytest.raises(KeyboardInterrupt), writing_video(tmp_path / "a.mp4", Fraction(24)) as video:
        video.add(np.zeros((16, 16, 3), np.uint8))
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_master_keeps_every_pixel_its_alpha_and_its_tags(tmp_path):
    pictures = np.random.default_rng(1).integers(0, 256, (3, 9, 15, 4), np.uint8)
    rate, aspect, path = Fraction(30000, 1001), Fraction(2), tmp_path / "a.mov"
    with writing_video(path, rate, aspect, encoding=LOSSLESS_WITH_ALPHA) as video:
        for picture in pictures:
            video.add(picture)
    with av.open(str(path)) as file:
        stream = file.streams.video[0]
        assert (stream.average_rate, stream.sample_aspect_ratio) == (rate, aspect)
        assert (stream.codec_context.color_primaries, stream.codec_context.color_trc) == (1, 13)
        assert np.array_equal([frame.to_ndarray() for frame in file.decode()], pictures)
