import numpy as np
import pytest
from footage_files import rgb, write_clip
from PIL import Image

from rushing_place.cli.footage.image_reading import read_image
from rushing_place.cli.rendering.fingerprint import Fingerprint

DIM = np.tile(np.linspace(10, 60, 96).astype(np.uint8)[:, None], (64, 1, 3))


def test_dim_footage_is_fitted_once_so_that_its_fade_stays(command, tmp_path):
    write_clip(tmp_path / "clip.mov", [DIM, DIM, DIM, DIM // 3, DIM * 0])
    command.succeeds("stylize", "clip.mov", "--look", "halftone", "--fit", "-o", "out/#.png")
    shares = [rgb(path).mean() / 255 for path in sorted((tmp_path / "out").iterdir())]
    assert 0.4 < shares[0] < 0.6 and shares[3] < 0.15 and shares[4] == 0


def test_set_wins_over_the_fit(command, tmp_path):
    Image.fromarray(DIM).save(tmp_path / "dim.png")
    options = ["--look", "halftone", "--fit", "--set", "levels.white=1"]
    command.succeeds("stylize", "dim.png", *options, "-o", "a.png")
    assert 0.03 < rgb(tmp_path / "a.png").mean() / 255 < 0.2


def test_render_fits_a_look_and_needs_one(command, shots, tmp_path):
    shot = [shots / "plain.blend", "--fit", "--frames", "1", "-o", "out"]
    assert "no look for --fit" in command.fails("render", *shot)
    black = ["--set", "levels.black=0.99", "--set", "levels.white=1"]
    assert "Fitted" in command.succeeds("render", *shot, "--look", "halftone", *black)
    assert rgb(tmp_path / "out/0001.png").max() == 0


def test_a_named_subject_is_saved_with_the_passes_and_makes_other_frames(command, shots, tmp_path):
    shot = [shots / "plain.blend", "--look", "halftone", "--frames", "1", "--save-passes"]
    assert "Did you mean 'Cube'?" in command.fails("render", *shot, "--subject", "Cub", "-o", "out")
    command.succeeds("render", *shot, "--subject", "Cube", "-o", "out")
    saved = read_image(tmp_path / "out/passes/0001.exr", ["subject", "depth"], {}).inputs
    assert saved["subject"].sum() == pytest.approx((saved["depth"] < 100).sum(), rel=0.15)
    command.succeeds("job", *shot, "--subject", "Cube", "-o", "job.json")
    assert "--subject={{Param.Subject1}}" in (tmp_path / "job.json").read_text()
    request = {"look": None, "settings": (), "fit": False}
    subjects = [{}, {"subject": ()}, {"subject": ("Cube",)}]
    plain, empty, named = (Fingerprint(None, request | each).text for each in subjects)
    assert plain == empty != named


def test_plain_footage_is_shaded_by_default_and_dim_footage_after_a_fit(command, tmp_path):
    for lit, shaded, fit in ((150, 70, []), (70, 25, ["--fit"])):
        picture = np.full((180, 320, 3), lit, np.uint8)
        picture[:, :120] = shaded
        Image.fromarray(picture).save(tmp_path / "plain.png")
        look = ["--look", "pen-and-ink", "--set", "hatching.colour_strength=0", *fit]
        said = command.succeeds("stylize", "plain.png", *look, "-o", f"{lit}.png")
        red = rgb(tmp_path / f"{lit}.png")[..., 0] / 255
        assert red[:, :100].mean() < red.max() - 0.1 and red[:, 140:].mean() > red.max() - 0.02
        assert "subject" not in said
