"""The `sheet` command."""

import numpy as np
import pytest
from PIL import Image

from rushing_place.backends.cpu.kernels import compiled
from rushing_place.cli.sheets.page import Cell, page_of
from rushing_place.cli.stylizers import on_cpu
from rushing_place.effects.look import Look
from rushing_place.effects.presets import GROUPS, by_group, load_look, save_look, shipped_looks
from rushing_place.errors import UserError

PRESET = 'format = 1\n{}\n[[effect]]\ntype = "two_tone"\nink = "{}"\npaper = "{}"\n'


def where(page, colour):
    """The top, left, height and width of what has this colour."""
    rows, columns = np.nonzero((np.asarray(page) == colour).all(axis=2))
    return rows.min(), columns.min(), np.ptp(rows) + 1, np.ptp(columns) + 1


def test_every_shipped_look_has_a_group():
    assert list(by_group(map(load_look, shipped_looks()))) == [each.title() for each in GROUPS]


def test_a_group_is_optional_checked_and_saved(tmp_path):
    path = tmp_path / "look.toml"
    path.write_text(PRESET.format("", "#000000", "#ffffff"))
    assert load_look(path).group == ""
    path.write_text(PRESET.format('group = "prnit"', "#000000", "#ffffff"))
    with pytest.raises(UserError, match="Did you mean 'print'"):
        load_look(path)
    save_look(load_look("comic"), path)
    assert load_look(path).group == "print"


def test_pictures_are_laid_out_whole_under_their_groups():
    groups = ["paint", *["ink"] * 7, ""]
    colours = [(200, 10 * number, 0) for number in range(len(groups))]
    pictures = [Image.new("RGB", (960, 540), each) for each in colours]
    page = page_of([Cell.of("Name", *each) for each in zip(groups, pictures, strict=True)])
    paint, *inks, other = places = [where(page, each) for each in colours]
    assert {each[2:] for each in places} == {(360, 640)}
    assert sorted([paint, *inks, other]) == [*inks, paint, other]


def test_a_dim_photograph_is_fitted(command, tmp_path):
    ramp = np.tile(np.linspace(10, 60, 320).astype(np.uint8)[:, None], (180, 1, 3))
    Image.fromarray(ramp).save(tmp_path / "dim.png")
    command.succeeds("sheet", "dim.png", "--look", "one-bit", "-o", "new/sheet.png")
    page = np.asarray(Image.open(tmp_path / "new/sheet.png").convert("RGB"))
    _, _, height, width = where(page, (0, 0, 0))
    assert height == 180 and 200 < width <= 320
    assert 0.2 < (page == 255).all(axis=2).sum() / (180 * 320) < 0.8


def test_a_shot_is_rendered_in_each_look_and_not_changed(command, shots, tmp_path):
    (tmp_path / "red.toml").write_text(PRESET.format('group = "paint"', "#ff0000", "#ff0000"))
    (tmp_path / "blue.toml").write_text(PRESET.format('group = "ink"', "#0000ff", "#0000ff"))
    before = (shot := shots / "awkward.blend").read_bytes()
    command.succeeds("sheet", shot, "--look", "red.toml", "--look", "blue.toml", "-o", "sheet.png")
    page = Image.open(tmp_path / "sheet.png")
    red, blue = where(page, (255, 0, 0)), where(page, (0, 0, 255))
    assert red[1:] == blue[1:] and red[0] > blue[0] + blue[2]
    assert shot.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("photo.png -o photo.png", "would be overwritten"),
        ("photo.png -o sheet.mp4", "A sheet is a .png"),
        ("photo.png -o sheet.png --frame 3", "has no frame 3"),
        ("photo.png -o sheet.png --look comix", "Did you mean 'comic'"),
        ("absent.blend -o sheet.png", "does not exist"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(command, tmp_path, arguments, cause):
    Image.new("RGB", (8, 8)).save(tmp_path / "photo.png")
    before = (tmp_path / "photo.png").read_bytes()
    assert cause in command.fails("sheet", *arguments.split())
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_the_order_in_which_passes_are_read_compiles_nothing_new():
    inputs = {name: np.zeros((8, 8, 3), np.float32) for name in ("image", "normal", "rest")}
    on_cpu(Look.of())(inputs)
    known = compiled.cache_info().currsize
    on_cpu(Look.of())(dict(reversed(inputs.items())))
    assert compiled.cache_info().currsize == known > 0


def test_a_frame_of_a_renders_folder_is_fitted_as_stylize_fits_it(command, tmp_path):
    ramp = np.tile(np.linspace(0, 1, 320)[:, None], (180, 1, 3))
    (tmp_path / "shot").mkdir()
    for number, white in enumerate((255, 255, 70, 255, 255), 1):
        Image.fromarray((ramp * white).astype(np.uint8)).save(tmp_path / f"shot/{number}.png")
    command.succeeds("stylize", "shot", "--look", "one-bit", "--fit", "-o", "out")
    for name in "abcde":
        (tmp_path / f"shot/{name}.mov").touch()
    command.succeeds("sheet", "shot", "--look", "one-bit", "-o", "sheet.png")
    paper = [
        (np.asarray(Image.open(tmp_path / name).convert("L")) == 255).sum() / (180 * 320)
        for name in ("sheet.png", "out/3.png")
    ]
    assert paper[0] == pytest.approx(paper[1], abs=0.01) and paper[0] < 0.15


def test_a_file_that_the_shot_reads_is_not_written_over(command, project):
    texture = next((project.parent / "parts").glob("*.png"))
    before = texture.read_bytes()
    assert "would be overwritten" in command.fails("sheet", project, "-o", texture)
    assert texture.read_bytes() == before
