import os
import subprocess
import sys


def test_a_name_that_the_terminal_cannot_show_is_escaped(tmp_path):
    preset = tmp_path / "night.toml"
    preset.write_text('format = 1\nname = "夜"\n[[effect]]\ntype = "halftone"\n', "utf-8")
    command = [sys.executable, "-m", "rushing_place.cli", "presets", preset]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert done.returncode == 0
    assert done.stdout.startswith(rb"\u591c")
