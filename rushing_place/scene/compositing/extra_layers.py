"""Bringing in the extra view layers that a look reads."""

from bpy.types import Node, Scene

from ...backends.compositor.openings import Kind
from ...blender import originals
from ...blender.aovs import keep_aov
from ...blender.names import RP_OPENING, RP_REST_OFFSET
from ...blender.originals import LOOK
from . import rest_layer
from .layers import picture_layers
from .rest_objects import keep_objects_told
from .supplier_nodes import layer_node, numbered, sharp_of
from .survey import survey

# Cycles can scramble a layer's AOVs if it keeps its data from a layer with other passes.
FOR_EXTRA_LAYERS = {"render.use_persistent_data": False, "render.use_single_layer": False}
_STOPPING = (Kind.UNREAD_BLENDED, Kind.UNREAD, Kind.VEIL, Kind.WINDOW, Kind.GLASS)


def extra_layers(scene: Scene) -> list[Node]:
    """Their Render Layers nodes. There is a second only if it would see more than the first."""
    shown, sharp = [each.layer for each in picture_layers(scene)], sharp_of(scene)
    needs, sights = survey(scene)
    beside, is_first = (
        [sharp.view_layers[0]] if sharp else shown,
        not rest_layer.rest_layers(sharp or scene),
    )
    count = 1 + sights.has(*_STOPPING)
    layers = rest_layer.ensure_rest_layers(sharp or scene, beside, count)
    for layer in {*shown, *beside}:
        keep_aov(layer, RP_REST_OFFSET, sights.finishes.has_offsets, "COLOR")
    for layer in layers:
        keep_aov(layer, RP_OPENING, any(each.kinds for each in needs.values()), "COLOR")
    if is_first:
        keep_objects_told()
    originals.hold(scene, LOOK, FOR_EXTRA_LAYERS)
    return [layer_node(scene, numbered("rest_layer", at), each) for at, each in enumerate(layers)]
