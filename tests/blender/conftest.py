"""These tests run inside Blender, where `rushing_place` is the installed extension."""

import bpy
import pytest

import rushing_place


@pytest.fixture(autouse=True)
def scene():
    """The factory scene (cube, light and camera), with the extension enabled."""
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    if rushing_place.__name__ not in bpy.context.preferences.addons:
        bpy.ops.preferences.addon_enable(module=rushing_place.__name__)
    return bpy.context.scene
