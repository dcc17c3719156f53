"""What an artist paints on a mesh to steer its shade and its line."""

import numpy as np
from bpy.types import Attribute, Object, VertexGroup

from ...blender.inputs import attribute_taken, field_named, take_from_attribute
from ...blender.names import RP_LINE_WIDTH, RP_SHADE_BIAS
from ...errors import UserError
from ..outlines.copies import own_outlines


def add_shade_bias(obj: Object) -> Attribute:
    """The colour attribute that cel reads, made active. It starts black, which changes nothing."""
    colours = obj.data.color_attributes
    if RP_SHADE_BIAS not in colours:
        made = colours.new(RP_SHADE_BIAS, "FLOAT_COLOR", "POINT")
        made.data.foreach_set("color", np.tile(np.array([0, 0, 0, 1], np.float32), len(made.data)))
    colours.active_color_name = RP_SHADE_BIAS
    return colours[RP_SHADE_BIAS]


def add_line_weights(obj: Object) -> VertexGroup:
    """The vertex group that scales the outline, made active. It starts at the present width."""
    if not (outlines := own_outlines(obj)):
        raise UserError(f"{obj.name} has no outline. Add one first.")
    line = outlines[0]
    if (group := obj.vertex_groups.get(attribute_taken(line, "weight") or RP_LINE_WIDTH)) is None:
        group = obj.vertex_groups.new(name=RP_LINE_WIDTH)
        group.add(range(len(obj.data.vertices)), getattr(*field_named(line, "weight")), "REPLACE")
    take_from_attribute(line, "weight", group.name)
    obj.vertex_groups.active_index = group.index
    return group
