#!/usr/bin/env python3
"""Run the tests, first installing whatever they need.

    python scripts/test.py [--lint] [--pythons] [--newest-blender] [PATH]... [PYTEST OPTION]...

tests/blender runs inside Blender, against the installed zip, and the rest in this Python, side
by side. --lint adds ruff, mypy and import-linter. --pythons then runs the command's own
tests on the oldest and the newest Python that it supports, and --newest-blender the tests of looks
on the official build of the newest Blender.
"""

import os
import platform
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, TYPE_CHECKING

from prepare import NEWEST_PYTHON, OLDEST_PYTHON, ROOT, newest_bpy, other_python, prepare

if TYPE_CHECKING:
    from rushing_place.cli.profile import Profile

TESTS = ROOT / "tests"
IN_BLENDER = TESTS / "blender"
LINTERS = [
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports", "--no-logo", "--no-cache"],
]
NO_TESTS = 5  # pytest's exit status
OWN_OPTIONS = ("--lint", "--pythons", "--newest-blender")
# Emulated, Blender is fifteen times slower, so only the first of these are run then.
STACK_TESTS = ["effect_stack"]
LOOK_TESTS = [*STACK_TESTS, "scene_look", "handing_back", "file_outputs", "colour_management"]
LOOK_TESTS += ["released_files", "updating", "upkeep", "exact_ink", "fit_tones", "masks"]
LOOK_TESTS += ["dither", "hatching", "outline", "flat_colour", "two_tone"]


def lint() -> list[int]:
    programs = Path(sysconfig.get_path("scripts"))
    return [subprocess.call([programs / name, *options], cwd=ROOT) for name, *options in LINTERS]


def test_on_host(arguments: list[str]) -> int:
    return subprocess.call([sys.executable, "-m", "pytest", *arguments])


def built_profile() -> "Profile":
    from rushing_place.cli.blender import find_blender
    from rushing_place.cli.extension import installed_profile
    from rushing_place.errors import UserError

    try:
        return installed_profile(find_blender())
    except UserError as error:
        sys.exit(f"Error: {error}")


def pytest_in_blender() -> tuple[Path, str, str, str, str]:
    """The script that Blender starts with, and its first arguments."""
    # Blender's own output bypasses sys.stdout, and pytest's plugins belong to another Python.
    options = "--capture=fd", "--disable-plugin-autoload", f"--confcutdir={IN_BLENDER}"
    return TESTS / "pytest_in_blender.py", sysconfig.get_path("purelib"), *options


def test_in_blender(arguments: list[str], output: IO[bytes] | None = None) -> int:
    profile = built_profile()
    cache = ["-o", "cache_dir=.pytest_cache/blender"]
    command = profile.blender.script_command(*pytest_in_blender(), *cache, *arguments)
    return subprocess.call(command, env=profile.environment(), stdout=output, stderr=output)


def test_on_newest_blender(python: Path) -> int:
    """With the zip that the oldest Blender built, which is the one that users install."""
    names = LOOK_TESTS if platform.machine() == "x86_64" else STACK_TESTS
    tests = [IN_BLENDER / f"test_{name}.py" for name in names]
    script, *first = pytest_in_blender()
    options = ["-k", "not EEVEE", "-o", "cache_dir=.pytest_cache/newest"]
    command = [python, script, "--", *first, *options, *tests]
    return subprocess.call(list(map(str, command)), env=built_profile().environment())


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


def test_elsewhere() -> list[int]:
    statuses = test_on_other_pythons() if "--pythons" in sys.argv else []
    return statuses + (
        [test_on_newest_blender(newest_bpy())] if "--newest-blender" in sys.argv else []
    )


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
        return [test_on_host(on_host + options), *test_elsewhere()]
    if not on_host:
        return [test_in_blender(in_blender + options), *test_elsewhere()]
    with (
        tempfile.TemporaryDirectory() as claims,
        tempfile.TemporaryFile() as held_back,
        ThreadPoolExecutor() as pool,
    ):
        shared = [*in_blender, *options, f"--claims={claims}"]
        inside = pool.submit(test_in_blender, shared, held_back)
        # Those in Blender take longest, and wait for the zip. The second core does all the others
        # meanwhile, and then joins in.
        statuses, elsewhere = [test_on_host(on_host + options)], test_elsewhere()
        if not inside.done():
            statuses.append(test_in_blender(shared))
        statuses.append(inside.result())
        held_back.seek(0)
        sys.stdout.buffer.write(held_back.read())
    # With -k, one side may rightly have nothing to run.
    return ([status for status in statuses if status != NO_TESTS] or [NO_TESTS]) + elsewhere


if __name__ == "__main__":
    # The tests start hundreds of processes, each of which would compile all that it imports.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    prepare(for_tests=True)
    with ThreadPoolExecutor() as pool:
        linting = pool.submit(lint if "--lint" in sys.argv else list)
        tested = test([word for word in sys.argv[1:] if word not in OWN_OPTIONS])
    linted = linting.result()
    if any(linted + tested):
        sys.exit("Failed: " + ("tests" if any(tested) else "lint"))
