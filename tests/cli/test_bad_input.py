import pytest


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--look", "halftoen"], "Did you mean 'halftone'?"),
        (["--look", "gone.toml"], "gone.toml"),
        (["--look", "halftone", "--set", "halftone.densty=3"], "density"),
        (["--look", "halftone", "--set", "halftone.density=-3"], "density"),
        (["--frames", "9-3"], "9-3 runs backwards"),
        (["--size", "99999x10"], "from 4 to 16384"),
        (["--samples", "0"], "--samples"),
        (["--lok", "halftone"], "--look"),
    ],
)
def test_bad_options_are_refused_before_blender_is_needed(command, tmp_path, options, cause):
    (tmp_path / "a.blend").touch()
    assert cause in command.fails("render", "a.blend", *options, "-o", "out", BLENDER="nowhere")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("shot", "options", "cause"),
    [
        ("absent", [], "absent.blend does not exist"),
        ("no_camera", [], "has no camera"),
        ("broken_link", [], "props.blend, which is missing"),
        ("plain", ["--scene", "Scnee"], "Did you mean 'Scene'?"),
        ("plain", ["--set", "dither.ink=#ff0000"], "no look"),
    ],
)
def test_a_shot_that_cannot_render_is_explained(command, shots, tmp_path, shot, options, cause):
    assert cause in command.fails("render", shots / f"{shot}.blend", *options, "-o", ".")
    assert list(tmp_path.iterdir()) == []


def test_a_file_cut_short_is_called_damaged(command, shots, tmp_path):
    (tmp_path / "cut.blend").write_bytes((shots / "plain.blend").read_bytes()[:20_000])
    assert "cut.blend: it is damaged" in command.fails("render", "cut.blend", "-o", "out")


@pytest.mark.parametrize("output", ["taken", "taken/inside"])
def test_an_unwritable_folder_is_named(command, shots, tmp_path, output):
    (tmp_path / "taken").write_text("mine")
    assert f"Cannot write in {output}" in command.fails(
        "render", shots / "plain.blend", "-o", output
    )
    assert (tmp_path / "taken").read_text() == "mine"


def test_an_unknown_demo_suggests_the_nearest(command):
    assert "Did you mean 'station'?" in command.fails("demo", "staton")
