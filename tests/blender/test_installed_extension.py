import os
import sys
from pathlib import Path

import addon_utils
import bpy
import pytest

import rushing_place.errors
from rushing_place.errors import UserError

EXTENSION = "bl_ext.user_default.rushing_place"


def test_imports_reach_the_installed_modules():
    assert UserError is sys.modules[f"{EXTENSION}.errors"].UserError
    assert Path(rushing_place.errors.__file__).is_relative_to(os.environ["BLENDER_USER_RESOURCES"])


@pytest.mark.parametrize("turn", [1, 2])
def test_each_test_starts_from_the_factory_scene_with_the_extension_enabled(scene, turn):
    assert sorted(scene.objects.keys()) == ["Camera", "Cube", "Light"]
    assert addon_utils.check(EXTENSION) == (True, True)
    assert sys.modules[EXTENSION] is rushing_place
    bpy.ops.wm.read_factory_settings(use_empty=True)
