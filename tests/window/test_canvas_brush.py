"""The canvas's brush, used with a real pointer in a real window."""

import pytest

WINDOW = {"size": (640, 720)}


def test_a_drag_paints_the_surface_under_it_and_can_be_erased_and_undone(window):
    window.run("""
        from bpy_extras.view3d_utils import location_3d_to_region_2d

        def drag(start, end, stop="LEFTMOUSE", **keys):
            for place, key in ((start, "PRESS"), (end, "RELEASE")):
                view = region("WINDOW")
                x, y = location_3d_to_region_2d(view, view.data, place)
                yield from move(view.x + x, view.y + y)
                if key == "RELEASE" and stop != "LEFTMOUSE":
                    yield from press(stop)
                window().event_simulate("LEFTMOUSE", key, **pointer, **keys)
                yield from settle()

        def painted():
            tiles = module("scene.canvas.store").read_tiles(bpy.data.node_groups["Canvas Mask"])
            return float(tiles.atlas[..., 0].sum()) * tiles.cell**3

        def dabs():
            return module("scene.canvas.store").read_dabs(bpy.data.node_groups["Canvas Mask"])

        keep_panel("Canvas")
        viewport().spaces.active.overlay.show_overlays = False
        scene().objects["Cube"].scale = (4, 4, 1)
        with bpy.context.temp_override(window=window(), area=viewport()):
            bpy.ops.rushing_place.add_canvas()
            bpy.ops.wm.tool_set_by_id(name="rushing_place.canvas_brush")
            bpy.ops.ed.undo_push()
    """)
    window.ask("drag((-3, 0, 1), (3, 0, 1))")
    stroke, first = window.ask("dabs()"), window.ask("painted()")
    assert [*stroke[0][:3], *stroke[-1][:3]] == pytest.approx([-3, 0, 1, 3, 0, 1], abs=0.1)
    assert len(stroke) > 6 / (stroke[0][3] / 4)
    assert first > 6 * 3.14 * stroke[0][3] ** 2

    window.ask("drag((0, -2, 1), (0, 2, 1), stop='ESC')")
    assert window.ask("painted()") == first
    window.ask("drag((0, -2, 1), (0, 2, 1), ctrl=True)")
    assert 0.6 * first < window.ask("painted()") < 0.95 * first
    window.press("Z", ctrl=True)
    assert window.ask("painted()") == first
    window.press("Z", ctrl=True)
    assert window.ask("painted()") == 0
    window.press("Z", ctrl=True, shift=True)
    assert (window.ask("dabs()"), window.ask("painted()")) == (stroke, first)
