"""The Camera panel, used with real clicks in a real window."""

import pytest


@pytest.fixture(scope="module", autouse=True)
def camera_panel_alone(window):
    window.run("""
        keep_panel("Camera")
        scene().render.engine = "CYCLES"
        viewport().spaces.active.overlay.show_overlays = False
    """)
    window.ask("open_tab('Rushing Place')")
    window.ask("list(bpy.ops.ed.undo_push())")


def test_a_shot_is_set_up_by_clicks_and_undone(window):
    lens = "scene().camera.data.lens"
    zoom = window.ask("viewport().spaces.active.region_3d.window_matrix[1][1]")  # the longer side
    window.click(window.find("add_camera"))
    assert window.ask(lens) == pytest.approx(zoom * 18)
    window.click(window.find("set_lens(millimetres=18)", 0.1, start=80))
    assert window.ask(lens) == 18
    window.press("Z", ctrl=True)
    assert window.ask(lens) == pytest.approx(zoom * 18)

    window.find("view_settings.exposure", start=120)
    window.ask("list(bpy.ops.rushing_place.apply_look('EXEC_DEFAULT', True))")
    window.run("viewport().spaces.active.shading.type = 'SOLID'")
    window.find("Exposure: Exposure", start=120)

    window.click(window.find("focus_on_selected", start=180))
    assert window.ask("scene().camera.data.dof.focus_object.name") == "Cube"
    assert window.ask("len(bpy.data.scenes)") == 2
    window.press("Z", ctrl=True)
    assert window.ask("len(bpy.data.scenes)") == 1
