import numpy as np
from footage_files import rgb, write_clip
from PIL import Image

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
