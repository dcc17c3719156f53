"""Clips as cameras, phones and browsers store them."""

import av
import numpy as np
import pytest
from footage_files import CORNERS, corners_of, write_clip

from rushing_place.cli.footage.clip import Clip
from rushing_place.cli.footage.colour import as_bytes, as_floats

PQ, HLG, BT2020 = 16, 18, 9
# BT.2087's matrix, for linear light.
SRGB_TO_BT2020 = [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]]
LOSSLESS = {"codec": "ffv1", "options": {}}


def pictures(path):
    return [as_bytes(frame.inputs["image"]).astype(int) for frame in Clip(path).frames()]


def colour_of(tmp_path, signal, **tags):
    """What a flat frame of this R'G'B', from 0 to 1, comes out as from 10-bit 4:2:0."""
    red, green, blue = np.broadcast_to(signal, 3)
    luma = 0.2627 * red + 0.678 * green + 0.0593 * blue
    codes = 64 + 876 * luma, 512 + 896 * (blue - luma) / 1.8814, 512 + 896 * (red - luma) / 1.4746
    frame = av.VideoFrame(32, 32, "yuv420p10le")
    for plane, code in zip(frame.planes, codes, strict=True):
        plane.update(np.full(plane.buffer_size // 2, round(code), np.uint16).tobytes())
    with av.open(str(tmp_path / "a.mkv"), "w") as file:
        stream = file.add_stream("ffv1", 25)
        tags |= {"width": 32, "height": 32, "pix_fmt": "yuv420p10le", "colorspace": BT2020}
        for name, value in tags.items():
            setattr(stream.codec_context, name, value)
        file.mux(stream.encode(frame) + stream.encode(None))
    return as_floats(next(Clip(tmp_path / "a.mkv").frames()).inputs["image"])[9, 9] * 255


@pytest.mark.parametrize("layout", ["yuv420p10le", "yuv420p12le", "yuv444p10le", "yuva420p10le"])
@pytest.mark.parametrize(("matrix", "levels"), [(1, 1), (BT2020, 2)])
def test_deep_video_keeps_its_colours(tmp_path, layout, matrix, levels):
    settings = {"pix_fmt": layout, "colorspace": matrix, "color_range": levels}
    [picture] = pictures(write_clip(tmp_path / "a.mkv", [CORNERS], **LOSSLESS, **settings))
    assert np.abs(corners_of(picture) - corners_of(CORNERS)).max() <= 2


def test_ten_bit_white_is_white(tmp_path):
    assert colour_of(tmp_path, 1).tolist() == [255] * 3


# BT.2408's signal levels for an 18% grey card and for white paper, and that of 1,000 nits.
@pytest.mark.parametrize(("curve", "levels"), [(HLG, (0.38, 0.75, 1)), (PQ, (0.38, 0.58, 0.752))])
def test_hdr_keeps_its_middle_tones_and_its_highlights(tmp_path, curve, levels):
    black, grey, paper, peak = (colour_of(tmp_path, each, color_trc=curve) for each in (0, *levels))
    assert black.max() < 1 and peak.min() > 254
    assert grey == pytest.approx(101, abs=2)  # 26 nits, where white is 203
    assert 210 < paper.min() <= paper.max() < 235


def test_wide_primaries_keep_their_saturation(tmp_path):
    light = SRGB_TO_BT2020 @ np.array([0.2159, 0.0513, 0.0144])  # sRGB's (128, 64, 32)
    power = (light * 203 / 10_000) ** 0.1593017578125
    pq = ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375
    for curve, signal in [(PQ, pq), (13, 1.055 * light ** (1 / 2.4) - 0.055)]:
        found = colour_of(tmp_path, signal, color_trc=curve, color_primaries=BT2020)
        assert found == pytest.approx([128, 64, 32], abs=2)


@pytest.mark.parametrize("codec", ["libvpx", "libvpx-vp9"])
def test_webm_keeps_its_alpha(tmp_path, codec):
    veils = [np.dstack([CORNERS, np.full((32, 48), alpha, np.uint8)]) for alpha in (255, 128, 0)]
    options = {"auto-alt-ref": "0", "crf": "4", "b": "9M"}
    settings = {"codec": codec, "pix_fmt": "yuva420p", "options": options}
    if codec == "libvpx-vp9":
        settings |= {"colorspace": 1, "color_range": 1}
    found = pictures(write_clip(tmp_path / "a.webm", veils, **settings))
    assert [each[..., 3].mean() for each in found] == pytest.approx([255, 128, 0], abs=2)
    assert np.abs(corners_of(found[0]) - corners_of(CORNERS)).max() <= 4


def bar_at(left):
    picture = np.zeros((32, 96, 3), np.uint8)
    picture[:, left : left + 16] = (200, 40, 40)
    return picture


@pytest.mark.parametrize("order", ["tff", "bff", None])
def test_only_interlaced_frames_lose_their_combs(tmp_path, order):
    woven = [bar_at(16 * index) for index in range(4)]
    for index, picture in enumerate(woven):
        later_field = slice(order != "bff", None, 2)
        picture[later_field] = bar_at(16 * index + 8)[later_field]
    options = {"qp": "1", "bf": "0"} | ({"flags": "+ildct"} if order else {})
    settings = {"pix_fmt": "yuv444p", "colorspace": 1, "color_range": 1}
    clip = write_clip(tmp_path / "a.mov", woven, options=options, fields=order, **settings)
    expected = [bar_at(16 * index) for index in range(4)] if order else woven
    assert [frame.ticks for frame in Clip(clip).frames()] == [(512 * n, 512) for n in range(4)]
    assert np.abs(np.array(pictures(clip)) - expected).mean() < 1.5


def test_tags_that_are_not_utf8_do_no_harm(command, tmp_path):
    clip = write_clip(tmp_path / "a.mov", [CORNERS], sound="aac")
    assert b"SoundHandler" in clip.read_bytes()
    clip.write_bytes(clip.read_bytes().replace(b"Handler", b"Caf\xe9 \xff!"))
    command.succeeds("stylize", "a.mov", "-o", "b.mp4")
    assert len(pictures(tmp_path / "b.mp4")) == 1
