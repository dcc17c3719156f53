"""Blender's side of window_driver.py. Generators here yield to let the window handle events."""

import contextlib
import importlib
import inspect
import json
import sys
import traceback
from pathlib import Path

import bpy

EXTENSION = "bl_ext.user_default.rushing_place"
FOLDER = Path(sys.argv[-1])
HALF_A_BUTTON = 10

pointer = {"x": 0, "y": 0}


def module(name):
    return importlib.import_module(f"{EXTENSION}.{name}")


def window():
    return bpy.context.window_manager.windows[0]


def scene():
    return window().scene


def viewport():
    return next(area for area in window().screen.areas if area.type == "VIEW_3D")


def region(kind):
    return next(each for each in viewport().regions if each.type == kind)


def bounds(kind):
    found = region(kind)
    return found.x, found.y, found.width, found.height


def settle():
    yield from range(3)


def move(x, y):
    pointer.update(x=int(x), y=int(y))
    window().event_simulate("MOUSEMOVE", "NOTHING", **pointer)
    yield


def press(key, **modifiers):
    for value in ("PRESS", "RELEASE"):
        window().event_simulate(key, value, **pointer, **modifiers)
        yield
    yield from settle()


def click(x, y):
    yield from move(x + 1, y)
    yield from move(x, y)
    yield from press("LEFTMOUSE")


def write(text):
    for letter in text:
        window().event_simulate("A", "PRESS", unicode=letter, **pointer)
        window().event_simulate("A", "RELEASE", **pointer)
    yield from settle()


def maximise_viewport():
    """Software graphics are slow, so draw as little as will do."""
    yield from settle()
    with bpy.context.temp_override(window=window(), area=viewport()):
        bpy.ops.screen.screen_full_area()
    viewport().spaces.active.show_region_toolbar = False
    viewport().spaces.active.show_gizmo = False
    yield from settle()


def open_tab(name):
    """Show the sidebar, at its default width and on this tab."""
    viewport().spaces.active.show_region_ui = True
    while name not in (tab := region("UI")).active_panel_category or tab.width < 2:
        yield from settle()
        with contextlib.suppress(AttributeError, TypeError):  # until it has first been drawn
            tab.active_panel_category = name
    viewport().tag_redraw()
    yield from settle()


def keep_panel(label):
    """Leave one panel, open and in the first tab. Call it before the tab is first shown."""
    for panel in module("ui").PANELS:
        bpy.utils.unregister_class(panel)
        if panel.bl_label == label:
            panel.bl_options, panel.bl_category = set(), "Rushing Place"
            bpy.utils.register_class(panel)


def under_pointer():
    """The sidebar's highlighted button: its Python command, data path or "Node: Socket"."""
    with bpy.context.temp_override(window=window(), area=viewport(), region=region("UI")):
        if bpy.ops.ui.copy_python_command_button.poll():
            bpy.ops.ui.copy_python_command_button()
            return bpy.context.window_manager.clipboard
        if not bpy.context.property:
            return ""
        owner, path, _ = bpy.context.property
        if path.endswith(".default_value"):
            socket = owner.path_resolve(path.removesuffix(".default_value"))
            return f"{socket.node.name}: {socket.name}"
        return path


def find(words, across, start):
    left, bottom, width, height = bounds("UI")
    seen = []
    # The last button stays highlighted until the pointer has left it.
    yield from move(left + width * across, bottom + height - HALF_A_BUTTON)
    yield from settle()
    for y in range(bottom + height - HALF_A_BUTTON - start, bottom, -HALF_A_BUTTON * 3 // 2):
        yield from move(left + width * across, y)
        yield  # A highlight moves to the next button a turn after the pointer does.
        seen.append(under_pointer())
        if words in seen[-1]:
            return pointer["x"], y
    raise LookupError(f"No button for {words} among {list(dict.fromkeys(seen))}")


def serve():
    question = FOLDER / "question"
    while True:
        while not question.exists():
            yield
        expression = question.read_text("utf-8")
        question.unlink()
        try:
            value = eval(expression, globals())
            if inspect.isgenerator(value):
                value = yield from value
            reply = json.dumps({"value": value})
        except Exception:
            reply = json.dumps({"error": traceback.format_exc()})
        (FOLDER / "reply").write_text(reply)
        (FOLDER / "reply").replace(FOLDER / "answer.json")


turns = serve()


def take_turn():
    next(turns)
    return 0.001


bpy.context.preferences.view.show_splash = False
bpy.context.preferences.view.smooth_view = 0
bpy.context.preferences.system.use_region_overlap = False
bpy.context.preferences.system.viewport_aa = "OFF"
bpy.ops.preferences.addon_enable(module=EXTENSION)
bpy.app.timers.register(take_turn, persistent=True)
