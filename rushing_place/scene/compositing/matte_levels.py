"""How many things Cryptomatte tells apart in a pixel.

Blender's six take more memory than all of a look's other passes. Edges need two, since Cycles
gives the last one whatever else it finds. Each surface that is seen through takes one more.
"""

from bpy.types import Node, Scene, ViewLayer

from ...blender import originals
from ...blender.names import RP_CHOSEN, RP_KEY, RP_REST_LAYER, RP_ROLE, RP_SHARP_SCENE
from ...blender.originals import LOOK
from .host_tree import find_look_tree
from .scene_trees import trees_in_use
from .sharp_scene import is_blurred
from .survey import survey

LEVELS = "pass_cryptomatte_depth"
_FEWEST, _MOST = 2, 4
_SWITCHES = [f"use_pass_cryptomatte_{kind}" for kind in ("object", "material", "asset")]


def fit_levels(layer: ViewLayer) -> None:
    """A number that the user raises afterwards stays."""
    if originals.is_raised(layer, LEVELS):
        return
    if (needed := _needed(layer)) and not is_cryptomatte_users(layer):
        originals.hold(layer, LOOK, {LEVELS: needed})
    else:
        originals.release(layer, LOOK, only=[LEVELS])


def is_cryptomatte_users(layer: ViewLayer) -> bool:
    """Whether they had it on themselves, or it reaches their nodes or their output file."""
    nodes = (node for tree in trees_in_use() if RP_KEY not in tree for node in tree.nodes)
    had_it = any(originals.original(layer, each) for each in _SWITCHES)
    is_written = layer.id_data.render.image_settings.media_type == "MULTI_LAYER_IMAGE"
    return had_it or is_written or any(_reads_matte(node, layer) for node in nodes)


def _reads_matte(node: Node, layer: ViewLayer) -> bool:
    if getattr(node, "scene", None) != layer.id_data:
        return False
    if node.bl_idname == "CompositorNodeCryptomatteV2":
        return RP_ROLE not in node
    mattes = (each for each in node.outputs if each.is_linked and each.name.startswith("Crypto"))
    return any(RP_ROLE not in link.to_node for each in mattes for link in each.links)


def _needed(layer: ViewLayer) -> int | None:
    """None where a pixel may hold any number of things."""
    if RP_REST_LAYER in layer:  # It has one sample.
        return _FEWEST
    scene = layer.id_data
    shot = scene.background_set if RP_SHARP_SCENE in scene else scene
    sights = survey(shot).sights
    if is_blurred(scene) or sights.has_unread_alpha:
        return None
    # EEVEE drops what finds no room, and a mask must hold in foliage.
    is_deep = sights.has_partial_alpha or shot.render.engine != "CYCLES" or _has_masks(shot)
    return _MOST if is_deep else _FEWEST


def _has_masks(scene: Scene) -> bool:
    tree = find_look_tree(scene)
    nodes = tree.nodes if tree else ()
    return any(node.get(RP_ROLE) == "effect" and node.get(RP_CHOSEN) for node in nodes)
