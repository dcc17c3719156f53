"""The group that turns adaptive mesh outlines white where what lies behind them is dark."""

from bpy.types import NodeSocket, NodeTree

from ...blender.tree_builder import TreeBuilder, Wire
from ...blender.tree_layout import arrange
from .groups import Groups, add_socket, new_group

_VALUES = (
    ("split", 0.45, 1, "Lines are white where the tone behind them is below this"),
    ("reach", 16, 256, "How many pixels around a line count. Keep it above the width"),
    ("white", 1, 100, "The light that white lines give. AgX needs more than 1 to show white"),
)


def adaptive_outlines_group(_: Groups) -> NodeTree:
    summary = "White lines over dark, and black lines over light"
    builder = new_group("RP Adaptive Outlines", "adaptive_outlines", summary)
    add_socket(builder, "image", 4, "OUTPUT")
    for name, channels in (("image", 4), ("lines", 1), ("depth", 1)):
        add_socket(builder, name, channels).hide_value = True
    for name, default, most, tip in _VALUES:
        socket = add_socket(builder, name, 1)
        socket.description, socket.default_value = tip, default
        socket.min_value, socket.max_value = 0, most
    _wire(builder)
    return builder.tree


def _wire(builder: TreeBuilder) -> None:
    given = builder.add("NodeGroupInput").outputs

    def blurred(value: Wire) -> NodeSocket:
        return builder.add("CompositorNodeBlur", {"Image": value, "Size": given["Reach"]}).outputs[
            0
        ]

    # A line lies over its further side, which is hidden but shows just beyond it.
    nearness = builder.math("DIVIDE", 1, given["Depth"])
    is_behind = builder.math(
        "LESS_THAN", builder.math("MULTIPLY", nearness, 1.005), blurred(nearness)
    )
    alpha = builder.add("CompositorNodeSeparateColor", {0: given["Image"]}).outputs["Alpha"]
    is_bare = builder.math("MULTIPLY", builder.math("LESS_THAN", given["Lines"], 0.01), alpha)
    weight = builder.math("MULTIPLY", is_bare, builder.math("MAXIMUM", is_behind, 0.01))
    tone = builder.math("POWER", builder.math("MINIMUM", given["Image"], 1), 1 / 2.2)
    around = blurred(
        builder.math("MULTIPLY", builder.math("SUBTRACT", given["Split"], tone), weight)
    )
    lit = builder.math("MULTIPLY", builder.math("GREATER_THAN", around, 0), given["Lines"])
    white = builder.math("MULTIPLY", lit, given["White"])
    wires: dict[int, Wire] = {0: 1, 6: given["Image"], 7: white}
    added = builder.add("ShaderNodeMix", wires, data_type="RGBA", blend_type="ADD").outputs[2]
    builder.add("NodeGroupOutput", {0: added})
    arrange(builder.tree)
