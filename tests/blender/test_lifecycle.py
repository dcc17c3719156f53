"""Enabling and disabling the extension leaves Blender as it was."""

from stock import run_in_stock_blender

import rushing_place

TWENTY_TIMES = """
import sys
import bpy
from bl_ui.space_toolsystem_toolbar import VIEW3D_PT_tools_active as toolbar

def registered(kind):
    own = [kind.__name__] if getattr(kind, "is_registered", False) else []
    return own + [name for each in type.__subclasses__(kind) for name in registered(each)]

def state():
    types = {name: getattr(bpy.types, name) for name in dir(bpy.types)}
    types = {name: kind for name, kind in types.items() if hasattr(kind, "bl_rna")}
    handlers = {name: getattr(bpy.app.handlers, name) for name in dir(bpy.app.handlers)}
    keymaps = bpy.context.window_manager.keyconfigs.addon
    return {
        "classes": sorted(registered(bpy.types.bpy_struct)),
        "properties": [(name, kind.bl_rna.properties.keys()) for name, kind in types.items()],
        "entries": [(n, len(t._dyn_ui_initialize())) for n, t in types.items() if "_MT_" in n],
        "handlers": {name: len(held) for name, held in handlers.items() if isinstance(held, list)},
        "tools": {mode: len(tools) for mode, tools in toolbar._tools.items()},
        "keymaps": [len(each.keymap_items) for each in keymaps.keymaps] if keymaps else [],
        "libraries": [each.path for each in bpy.context.preferences.filepaths.asset_libraries],
        "data": sorted((each.name, list(each.keys())) for each in bpy.data.all_ids),
        "path": sys.path[:],
    }

module, before = sys.argv[-1], state()
for turn in range(20):
    bpy.ops.preferences.addon_enable(module=module)
    if turn == 0:
        assert not {"numpy", f"{module}.effects"} & set(sys.modules), "enabling must be quick"
        assert state()["classes"] != before["classes"]
    bpy.ops.preferences.addon_disable(module=module)
after = state()
assert not [name for name in before if before[name] != after[name]], [
    (name, [each for each in after[name] if each not in before[name]]) for name in before
]
"""


def test_enabling_loads_little_and_twenty_rounds_leave_nothing_behind():
    run_in_stock_blender(TWENTY_TIMES, rushing_place.__name__)
