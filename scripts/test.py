#!/usr/bin/env python3
"""Run the tests, first installing whatever they need.

    python scripts/test.py [--lint] [--pythons] [PATH]... [PYTEST OPTION]...

tests/blender runs inside Blender, against the installed zip, and the rest in this Python, side
by side. --lint runs ruff, mypy and import-linter first. --pythons then runs the command's own
tests on the oldest and the newest Python that it supports.
"""

import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, Any

from prepare import NEWEST_PYTHON, OLDEST_PYTHON, ROOT, other_python, prepare

TESTS = ROOT / "tests"
IN_BLENDER = TESTS / "blender"
LINTERS = [
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports", "--no-logo", "--no-cache"],
]
NO_TESTS = 5  # pytest's exit status


def lint() -> list[int]:
    programs = Path(sysconfig.get_path("scripts"))
    return [subprocess.call([programs / name, *options], cwd=ROOT) for name, *options in LINTERS]


def test_on_host(arguments: list[str]) -> int:
    return subprocess.call([sys.executable, "-m", "pytest", *arguments])


def built_profile() -> Any:
    from rushing_place.cli.blender import find_blender
    from rushing_place.cli.extension import installed_profile
    from rushing_place.errors import UserError

    try:
        return installed_profile(find_blender())
    except UserError as error:
        sys.exit(f"Error: {error}")


def test_in_blender(profile: Any, arguments: list[str], output: IO[bytes] | None = None) -> int:
    # Blender's own output bypasses sys.stdout, and pytest's plugins belong to another Python.
    options = ["--capture=fd", "--disable-plugin-autoload", f"--confcutdir={IN_BLENDER}"]
    options += ["-o", "cache_dir=.pytest_cache/blender"]
    command = profile.blender.script_command(
        TESTS / "pytest_in_blender.py", sysconfig.get_path("purelib"), *options, *arguments
    )
    return subprocess.call(command, env=profile.environment(), stdout=output, stderr=output)


def test_on_other_pythons() -> list[int]:
    """Blender brings its own Python, so few of the tests that start it are worth repeating."""
    from rushing_place.cli.blender import find_blender

    # The bpy module belongs to this Python alone.
    chosen = "not blender" + " or every_python" * (find_blender().program is not None)
    tests = ["-m", "pytest", "-m", chosen, "-o", "cache_dir=.pytest_cache/pythons"]
    tests.append(str(TESTS / "cli"))
    others = {OLDEST_PYTHON, NEWEST_PYTHON} - {sysconfig.get_python_version()}
    return [subprocess.call([*other_python(version), *tests]) for version in sorted(others)]


def is_within(argument: str, folder: Path) -> bool:
    return Path(argument.partition("::")[0]).resolve().is_relative_to(folder)


def test(arguments: list[str]) -> list[int]:
    def names_tests(word: str) -> bool:
        return is_within(word, TESTS) and (Path(word).exists() or ".py" in word)

    options = [word for word in arguments if not names_tests(word)]
    paths = [word for word in arguments if names_tests(word)] or [str(TESTS)]
    on_host = [path for path in paths if not is_within(path, IN_BLENDER)]
    in_blender = [path for path in paths if is_within(path, IN_BLENDER)]
    if any(Path(path).resolve() == TESTS for path in paths):
        in_blender = [str(IN_BLENDER)]
    if not in_blender:
        return [test_on_host(on_host + options)]
    profile = built_profile()
    if not on_host:
        return [test_in_blender(profile, in_blender + options)]
    with ThreadPoolExecutor() as pool, tempfile.TemporaryFile() as held_back:
        inside = pool.submit(test_in_blender, profile, in_blender + options, held_back)
        statuses = [test_on_host(on_host + options), inside.result()]
        held_back.seek(0)
        sys.stdout.buffer.write(held_back.read())
    # With -k, one side may rightly have nothing to run.
    return [status for status in statuses if status != NO_TESTS] or [NO_TESTS]


if __name__ == "__main__":
    prepare(for_tests=True)
    linted = lint() if "--lint" in sys.argv else []
    tested = test([word for word in sys.argv[1:] if word not in ("--lint", "--pythons")])
    tested += test_on_other_pythons() if "--pythons" in sys.argv else []
    if any(linted + tested):
        sys.exit("Failed: " + ("tests" if any(tested) else "lint"))
