"""The user's nodes that move, cut or fade a whole picture, and so must do the same to its lines."""

from bpy.types import Node

from ...blender.keyframes import Channel, all_curves
from ...blender.links import Reached, origin
from .layers import is_users

_MOVING = {
    f"CompositorNode{kind}"
    for kind in (
        *("Transform", "Translate", "Rotate", "Scale", "Flip", "Crop"),
        *("Lensdist", "CornerPin", "Displace", "MovieDistortion", "Stabilize"),
    )
}


def finishes(output: Reached) -> bool:
    """Of a node's output. The picture goes into its first input."""
    return moves(output.socket.node) or cuts(output) or _fades(output)


def moves(node: Node) -> bool:
    return node.bl_idname in _MOVING


def cuts(output: Reached) -> bool:
    node = output.socket.node
    if node.bl_idname == "CompositorNodeSetAlpha":
        # After passes are added up by hand, this only gives the render its own alpha back.
        alpha = origin(output.beside(node.inputs["Alpha"]), is_users).socket
        return alpha.is_output and (alpha.node.type, alpha.name) != ("R_LAYERS", "Alpha")
    is_matted = node.bl_idname == "CompositorNodeCryptomatteV2" and output.socket.name == "Image"
    return is_matted and is_users(node)


def _fades(output: Reached) -> bool:
    """Any other exposure is a grade, which would burn out or dim a drawing on every frame."""
    node = output.socket.node
    if node.bl_idname != "CompositorNodeExposure":
        return False
    curves = all_curves(*Channel.of(node.inputs["Exposure"]))
    return max((key.co.y for each in curves for key in each.keyframe_points), default=1) == 0
