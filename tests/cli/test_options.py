import subprocess
import sys
from pathlib import Path

import pytest

from rushing_place.cli.options import parse_frames, parse_size
from rushing_place.effects.presets import shipped_looks


def test_frames_are_sorted_and_rendered_once():
    assert parse_frames("10-12, 0,11") == [0, 10, 11, 12]


@pytest.mark.parametrize("text", ["", "a", "1-", "-3", "1.5", "3-1", "1-99999999999", "0-999999"])
def test_bad_frames_are_refused(text):
    with pytest.raises(ValueError):
        parse_frames(text)


def test_a_size_in_pixels_outranks_the_shots_percentage():
    expected = {"resolution_x": 640, "resolution_y": 360, "resolution_percentage": 100}
    assert parse_size("640 X 360") == expected


def test_presets_lists_every_look_and_the_values_of_one(command):
    listed = {line.split()[0] for line in command.succeeds("presets").splitlines()}
    assert listed >= set(shipped_looks())
    assert "halftone.density=" in command.succeeds("presets", "halftone")


def test_starting_imports_no_heavy_library():
    code = "import sys, rushing_place.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2])
    assert b"click" in loaded.split()
    assert not {b"av", b"bpy", b"numpy", b"rich"} & set(loaded.split())
