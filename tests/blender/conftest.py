"""These tests run inside Blender, where `rushing_place` is the installed extension."""

import inspect
from contextlib import nullcontext

import bpy
import pytest

import rushing_place
from rushing_place.scene.library import appending_in_parts


@pytest.fixture(autouse=True)
def scene():
    """The factory scene (cube, light and camera), with the extension enabled."""
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    if rushing_place.__name__ not in bpy.context.preferences.addons:
        bpy.ops.preferences.addon_enable(module=rushing_place.__name__)
    return bpy.context.scene


@pytest.fixture(autouse=True)
def quick_library(request):
    """The whole library takes a second to append. Only tests of undoing need all of it."""
    undoes = "undo" in inspect.getsource(request.function)
    with nullcontext() if undoes else appending_in_parts():
        yield
