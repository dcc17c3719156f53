import os
import shutil
import subprocess
import sys
import threading
import tomllib
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rushing_place.cli import extension
from rushing_place.cli.extension import fingerprint, read_sources
from rushing_place.second_blender import Blender

ROOT = Path(__file__).parents[2]


def test_two_builds_can_finish_at_once_and_old_builds_go(profile, tmp_path, monkeypatch):
    builds, both_started = tmp_path / "builds", threading.Barrier(2)
    (builds / "recent").mkdir(parents=True)
    (builds / "stale").mkdir()
    os.utime(builds / "stale", (0, 0))

    def copy_the_build(sources, draft):
        shutil.copytree(profile.folder, draft.folder)
        both_started.wait(timeout=60)

    monkeypatch.setenv("RUSHING_PLACE_CACHE", str(tmp_path))
    monkeypatch.setattr(extension, "_build", copy_the_build)
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(extension.installed_profile, [profile.blender] * 2)
    assert {entry.name for entry in builds.iterdir()} == {"recent", profile.folder.name}
    assert first == second and first.archive.read_bytes() == profile.archive.read_bytes()


def test_any_change_of_source_or_blender_makes_a_new_build():
    sources, blender = read_sources(), Blender("5.2.0", None)
    edited = sources | {"errors.py": sources["errors.py"] + b" "}
    builds = [(sources, blender), (edited, blender), (sources, Blender("5.2.1", None))]
    assert len({fingerprint(*build) for build in builds}) == 3


def test_the_zip_holds_the_extension_and_not_the_command(profile):
    names = set(zipfile.ZipFile(profile.archive).namelist())
    assert {"blender_manifest.toml", "assets/library.blend", "presets/looks/one-bit.toml"} <= names
    assert not [
        name
        for name in names
        if name.startswith(("cli/", "nodes/", "backends/cpu")) or name.endswith(".pyc")
    ]


def test_blender_accepts_the_zip(program, profile):
    validate = [program, "--command", "extension", "validate", profile.archive]
    assert subprocess.run(validate, env=profile.environment()).returncode == 0


def test_install_enables_the_extension_for_later_sessions(command, program, profile, tmp_path):
    own = {"BLENDER_USER_RESOURCES": str(tmp_path)}
    command.environment = profile.environment() | {"PYTHONPATH": str(ROOT)} | own
    command.succeeds("install")
    ask = [
        program,
        "-b",
        "--python-expr",
        "import bpy; print(*bpy.context.preferences.addons.keys())",
    ]
    enabled = subprocess.check_output(ask, env=command.environment).split()
    assert b"bl_ext.user_default.rushing_place" in enabled


def test_the_wheel_builds_the_same_extension_outside_the_checkout(command, profile, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "site", "zip")
    command.succeeds("build", PYTHONPATH=tmp_path / "site")
    assert (tmp_path / "rushing_place.zip").read_bytes() == profile.archive.read_bytes()


def test_the_package_and_the_extension_have_one_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    manifest = tomllib.loads((ROOT / "blender_manifest.toml").read_text("utf-8"))
    assert project["version"] == manifest["version"]


def test_the_zip_is_built_under_blenders_own_colour_config(profile, tmp_path, monkeypatch):
    def build(sources, draft):
        assert "OCIO" not in draft.environment()
        shutil.copytree(profile.folder, draft.folder)

    monkeypatch.setenv("OCIO", "ocio://studio-config-latest")
    monkeypatch.setenv("RUSHING_PLACE_CACHE", str(tmp_path))
    monkeypatch.setattr(extension, "_build", build)
    built = extension.installed_profile(profile.blender)
    assert built.environment()["OCIO"] == "ocio://studio-config-latest"
