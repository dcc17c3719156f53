"""These tests run inside Blender, where `rushing_place` is the installed extension."""

from functools import cache
from pathlib import Path

import bpy
import pytest
from shadow_stage import set_stage

import rushing_place
from rushing_place.scene.library import appending_in_parts


def pytest_addoption(parser):
    parser.addoption("--claims", type=Path, help="a folder by which sessions share out the files")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item):
    """True passes over a test whose file another session has taken."""
    claims = item.config.getoption("claims")
    return True if claims and not is_ours(claims / item.path.name) else None


@cache
def is_ours(claim):
    try:
        claim.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


@pytest.fixture(autouse=True)
def scene():
    """The factory scene (cube, light and camera), with the extension enabled."""
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    if rushing_place.__name__ not in bpy.context.preferences.addons:
        bpy.ops.preferences.addon_enable(module=rushing_place.__name__)
    # EEVEE filters this for each render, which in software is most of the time of a small one.
    bpy.context.scene.world.probe_resolution = "128"
    return bpy.context.scene


@pytest.fixture
def ground(scene):
    """A floor on which sixteen cards can cast their shadows."""
    return set_stage(scene)


@pytest.fixture(autouse=True)
def quick_library(request, scene):
    """The whole library takes a second to append. Only tests marked `undo` need all of it."""
    if request.node.get_closest_marker("undo"):
        yield
        return
    undone = []
    bpy.app.handlers.undo_pre.append(lambda *_: undone.append(True))  # Until a file is opened.
    with appending_in_parts():
        yield
    assert not undone, "A test that undoes needs @pytest.mark.undo"
