import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from little_room import room_for

HERE = Path(__file__).parent


class Command:
    """The real command in its own process, working in the test's folder."""

    def __init__(self, folder, environment):
        self.folder, self.environment = folder, environment

    def start(self, *arguments, room=None, **variables):
        """`room` is the most bytes that any file can take."""
        if room is None:
            return self._start(arguments, variables)
        with room_for(room):
            # Python 3.11 would leave half a .pyc in the checkout.
            return self._start(arguments, variables | {"PYTHONDONTWRITEBYTECODE": 1})

    def _start(self, arguments, variables):
        return subprocess.Popen(
            [sys.executable, "-m", "rushing_place.cli", *map(str, arguments)],
            cwd=self.folder,
            env=self.environment | {name: str(value) for name, value in variables.items()},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def succeeds(self, *arguments, **variables):
        process = self.start(*arguments, **variables)
        output, _ = process.communicate()
        assert process.returncode == 0, output
        return output

    def fails(self, *arguments, **variables):
        """The one line of the error."""
        process = self.start(*arguments, **variables)
        output, _ = process.communicate()
        lines = [line for line in output.splitlines() if not line.startswith("Note: ")]
        assert process.returncode != 0, output
        assert len(lines) == 1 and lines[0].startswith("Error: "), output
        return lines[0]


@pytest.fixture
def command(tmp_path):
    return Command(tmp_path, os.environ | {"PYTHONPATH": str(HERE.parents[1]), "PYTHONUTF8": "1"})


@pytest.fixture(scope="session")
def shots(blender, profile, tmp_path_factory):
    """The folder of files that make_shots.py saves."""
    folder = tmp_path_factory.mktemp("shots")
    script = blender.script_command(HERE / "make_shots.py", str(folder))
    subprocess.run(script, env=profile.environment(), check=True)
    return folder


@pytest.fixture
def program(blender):
    if blender.program is None:
        pytest.skip("needs the Blender program, not the bpy module")
    return blender.program


@pytest.fixture
def project(shots, tmp_path):
    """A copy of the shot that links, reads and plays files, in the test's own folder."""
    shutil.copytree(shots / "parts", tmp_path / "film/parts")
    return Path(shutil.copy(shots / "project.blend", tmp_path / "film"))
