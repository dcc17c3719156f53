import importlib.metadata
import os

import pytest

from rushing_place.cli import blender as search
from rushing_place.errors import UserError

pytestmark = pytest.mark.skipif(os.name == "nt", reason="uses shell scripts")


@pytest.fixture(autouse=True)
def bare_machine(monkeypatch, tmp_path):
    monkeypatch.delenv("BLENDER", raising=False)
    monkeypatch.setenv("PATH", f"{tmp_path}/first:{tmp_path}/second")
    monkeypatch.setenv("RUSHING_PLACE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(search, "USUAL_PLACES", {})


def answering(folder, version):
    """A program that only states a version."""
    folder.mkdir(parents=True)
    program = folder / "blender"
    program.write_text(f"#!/bin/sh\necho 'a warning'\necho 'Blender {version}'\n")
    program.chmod(0o755)
    return program


def test_an_old_blender_on_the_path_does_not_hide_a_new_one(tmp_path):
    answering(tmp_path / "first", "3.4.1")
    new = answering(tmp_path / "second", "5.10.0 Alpha")
    assert search.find_blender() == search.Blender("5.10.0", new)


def test_the_blender_that_set_up_unpacked_is_found():
    unpacked = answering(search.unpacked_folder(), "5.2.2 LTS")
    assert search.find_blender().program == unpacked


def test_the_option_outranks_the_variable_and_neither_falls_back(tmp_path, monkeypatch):
    answering(tmp_path / "first", "5.2.0")
    monkeypatch.setenv("BLENDER", str(answering(tmp_path / "old", "5.1.2")))
    with pytest.raises(UserError, match=r"is Blender 5\.1\.2, and Blender 5\.2 or later"):
        search.find_blender()
    chosen = answering(tmp_path / "my tools", "6.0.0")
    assert search.find_blender(str(chosen)).program == chosen


def test_last_comes_the_bpy_module_or_advice(tmp_path):
    answering(tmp_path / "first", "4.5.0")
    if any(importlib.metadata.distributions(name="bpy")):
        assert search.find_blender().program is None
    else:
        with pytest.raises(UserError, match=r"is 4\.5\.0.*Install it from"):
            search.find_blender()


def test_a_chosen_name_is_found_as_a_shell_would_find_it(tmp_path, monkeypatch):
    on_path, here = answering(tmp_path / "first", "5.2.0"), answering(tmp_path / "here", "5.3.0")
    monkeypatch.chdir(here.parent)
    assert search.find_blender("blender").program == on_path
    assert search.find_blender("./blender").program == here
    program = here.rename("blender.exe").absolute()
    assert search.find_blender(str(here)).program == program
