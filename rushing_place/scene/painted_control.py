"""The colour attribute on which the artist paints where effects change."""

import numpy as np
from bpy.types import Attribute, Mesh, Object, Scene

from ..blender.names import RP_CONTROL
from ..errors import UserError
from .compositing import stack
from .compositing.host_tree import unshared_tree

_SWITCH = "Painted Control"


def follow_paint(scene: Scene, index: int, obj: Object) -> Attribute:
    """Make the effect at this position follow paint, and return the object's attribute for it."""
    nodes = stack.effect_nodes(scene)
    if not 1 <= index < len(nodes) or _SWITCH not in nodes[index].inputs:
        raise UserError(f"The look has no effect at position {index} that can follow paint.")
    attribute = _control_attribute(obj)
    unshared_tree(scene)
    stack.effect_nodes(scene)[index].inputs[_SWITCH].default_value = True
    stack.refresh_passes(scene)
    return attribute


def _control_attribute(obj: Object) -> Attribute:
    """The mesh's own, or a new one in black. It becomes the one that Vertex Paint paints on."""
    mesh = obj.data
    if not isinstance(mesh, Mesh) or not mesh.is_editable or mesh.override_library:
        raise UserError(f"{obj.name} is not a mesh of this file, so it cannot be painted.")
    colours = mesh.color_attributes
    if RP_CONTROL not in colours:
        if RP_CONTROL in mesh.attributes:
            raise UserError(f"{obj.name} has an attribute {RP_CONTROL} that is not a colour.")
        # Materials that name no attribute read the default one, which this must not become.
        default = colours.default_color_name
        black = np.tile(np.array([0, 0, 0, 1], np.float32), len(mesh.vertices))
        colours.new(RP_CONTROL, "FLOAT_COLOR", "POINT").data.foreach_set("color", black)
        colours.default_color_name = default
    colours.active_color_name = RP_CONTROL
    return colours[RP_CONTROL]
