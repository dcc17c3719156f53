from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from rushing_place.cli.footage.gif import writing_gif
from rushing_place.cli.footage.video import prores_for, writing_video

RANDOM = np.random.default_rng(1)


def as_gif(path, pictures, rate=24, pixel_aspect=1):
    with writing_gif(path, Fraction(rate), Fraction(pixel_aspect), "a") as gif:
        for picture in pictures:
            gif.add(picture)
    with Image.open(path) as file:
        assert file.info["loop"] == 0
        frames = ImageSequence.Iterator(file)
        shown = [(np.array(each.convert("RGBA")), each.info["duration"]) for each in frames]
    return gif.is_exact, *zip(*shown, strict=True)


def test_every_frame_of_a_gif_has_its_own_exact_colours_and_holes(tmp_path):
    palettes = RANDOM.integers(0, 256, (3, 255, 3), np.uint8)
    colours = [palette[RANDOM.integers(0, 255, (40, 60))] for palette in palettes]
    pictures = [
        np.dstack([each, RANDOM.integers(0, 2, (40, 60), np.uint8) * 255]) for each in colours
    ]
    is_exact, frames, _ = as_gif(tmp_path / "a.gif", pictures)
    assert is_exact
    for frame, picture in zip(frames, pictures, strict=True):
        assert np.array_equal(frame * (frame[..., 3:] > 0), picture * (picture[..., 3:] > 0))


def test_ink_and_paper_stay_exact_among_too_many_colours(tmp_path):
    picture = RANDOM.integers(0, 256, (60, 60, 3), np.uint8)
    picture[:20], picture[20:22] = (250, 246, 234), (22, 19, 15)
    is_exact, [frame], _ = as_gif(tmp_path / "a.gif", [picture])
    assert not is_exact and np.array_equal(frame[:22, :, :3], picture[:22])
    assert np.abs(frame[..., :3].astype(int) - picture)[22:].mean() < 12


@pytest.mark.parametrize(("rate", "step", "count"), [(24, 1, 24), (24, 2, 12), (120, 1, 50)])
def test_a_gif_keeps_the_shots_speed_and_shape(tmp_path, rate, step, count):
    pictures = [np.full((4, 4, 3), frame // step, np.uint8) for frame in range(rate)]
    _, frames, lengths = as_gif(tmp_path / "a.gif", pictures, rate, pixel_aspect=2)
    assert len(frames) == count and frames[0].shape == (4, 8, 4)
    assert sum(lengths) == 1000 and min(lengths) >= 20


def test_prores_keeps_alpha_and_single_pixel_marks_in_colour(tmp_path):
    inks = np.array([(200, 30, 60, 255), (255, 240, 200, 255), (0, 0, 0, 0), (0, 90, 255, 77)])
    picture = inks.astype(np.uint8)[RANDOM.integers(0, 4, (46, 82))]
    with writing_video(tmp_path / "a.mov", Fraction(24), encoding=prores_for(picture)) as video:
        video.add(picture)
    with av.open(str(tmp_path / "a.mov")) as file:
        codec, frame = file.streams.video[0].codec_context, next(file.decode())
        assert (codec.name, codec.codec_tag, codec.color_trc) == ("prores", "ap4h", 13)
        decoded = frame.to_ndarray(format="rgba64le") / 257
    assert np.abs(decoded - picture).max() <= 3
