"""A preview gives a viewport its own shading back, whatever happens to the file meanwhile."""

import bpy
import pytest

ops = bpy.ops.rushing_place


def shading():
    [found] = [a.spaces[0].shading for a in bpy.context.screen.areas if a.type == "VIEW_3D"]
    return found


def state():
    return shading().type, shading().use_compositor, shading().use_scene_lights


PREVIEW, WIRES = ("MATERIAL", "ALWAYS", True), ("WIREFRAME", "DISABLED", False)


@pytest.fixture(autouse=True)
def wires_and_a_look(scene):
    shading().type = "WIREFRAME"
    ops.apply_look()


@pytest.mark.parametrize("toggle", ["toggle_preview", "toggle_zone_view"])
def test_it_comes_back_in_a_file_that_was_saved_and_opened(toggle, tmp_path):
    getattr(ops, toggle)()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "a.blend"), load_ui=True)
    assert shading().type == "MATERIAL"
    getattr(ops, toggle)()
    assert state() == WIRES


def test_another_file_gets_none_of_it():
    ops.toggle_preview()
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    shading().type = "MATERIAL"
    ops.apply_look()
    ops.remove_look()
    assert shading().type == "MATERIAL"


@pytest.mark.undo
def test_it_comes_back_after_undo():
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo_push()
    ops.toggle_preview()
    ops.add_effect("EXEC_DEFAULT", True, effect="hatching")
    bpy.ops.ed.undo()
    assert state() == PREVIEW
    ops.toggle_preview()
    assert state() == WIRES


def test_zones_go_back_to_the_preview_only_if_it_was_still_shown():
    ops.toggle_preview()
    ops.toggle_zone_view()
    assert state() == ("MATERIAL", "DISABLED", True)
    ops.toggle_zone_view()
    assert state() == PREVIEW

    shading().type = "SOLID"
    ops.toggle_zone_view()
    ops.toggle_zone_view()
    assert state() == ("SOLID", "DISABLED", False)
