"""Supplying effects with what they read of the frame: render passes and the pixel's shape."""

from typing import Any

from ..backends.compositor.sheet import Sheet
from . import originals
from .compositor_tree import ROLE, shown_layer, with_role

PASSES = {"depth": ("use_pass_z", "Depth"), "normal": ("use_pass_normal", "Normal")}
SUPPLIER_ROLES = ("passes", "pixel_aspect")


def supply(scene: Any, name: str) -> Any:
    """The output socket for a frame input, or None if the engine cannot give it."""
    sheet = Sheet(scene.compositing_node_group)
    if name == "pixel_aspect":
        return (with_role(sheet.tree, name) or _pixel_aspect(sheet)).outputs[0]
    layers = with_role(sheet.tree, "passes") or _passes(sheet, scene)
    setting, output = PASSES[name]
    originals.override(scene.view_layers[layers.layer], setting, True)
    return layers.outputs.get(output)


def _passes(sheet: Sheet, scene: Any) -> Any:
    layer = shown_layer(scene)
    made = sheet.add("CompositorNodeRLayers", scene=scene, layer=layer.name, label="Passes")
    made.show_preview = False
    made[ROLE] = "passes"
    return made


def _pixel_aspect(sheet: Sheet) -> Any:
    made = sheet.add("ShaderNodeValue", label="Pixel Aspect")
    made[ROLE] = "pixel_aspect"
    made.outputs[0].default_value = 1
    driver = made.outputs[0].driver_add("default_value").driver
    for axis in "xy":
        variable = driver.variables.new()
        variable.name, variable.type = axis, "CONTEXT_PROP"
        variable.targets[0].data_path = f"render.pixel_aspect_{axis}"
    driver.expression = "x / y"
    return made
