"""Turning a view layer's passes on while nodes read them, and off afterwards."""

from collections.abc import Collection

from bpy.types import Scene, ViewLayer

from ...blender import originals
from ...blender.aovs import keep_aov
from ...blender.names import RP_PAINTED
from ...blender.originals import LOOK
from ...effects.frame import FRAME_INPUTS
from ...effects.passes.declaration import Pass
from ...effects.passes.ingredients import INGREDIENTS
from ...pixel.values import Value
from .matte_levels import LEVELS, fit_levels
from .scene_trees import trees_in_use
from .sharp_scene import find_sharp_scene

_DECLARED = [*FRAME_INPUTS.values(), *INGREDIENTS.values()]
_SETTINGS = {setting for each in _DECLARED for setting in each.settings} | {LEVELS}


def has_passes(scene: Scene) -> bool:
    """Whether its engine gives colour, light and Cryptomatte under the names that we know."""
    return scene.render.engine in ("CYCLES", "BLENDER_EEVEE")


def turn_on(layer: ViewLayer, passes: Collection[Pass[Value]]) -> None:
    other_engine = "eevee." if layer.id_data.render.engine == "CYCLES" else "cycles."
    for each in passes:
        settings = [path for path in each.settings if not path.startswith(other_engine)]
        originals.hold(layer, LOOK, dict.fromkeys(settings, True))
        if each.output == RP_PAINTED and RP_PAINTED not in layer.aovs:
            layer.aovs.add().name = RP_PAINTED
    if any(each.output.startswith("Crypto") for each in passes):
        fit_levels(layer)


def turn_off_unread(scene: Scene) -> None:
    """Of the passes that the look turned on."""
    sharp = find_sharp_scene(scene)
    for layer in [*scene.view_layers, *(sharp.view_layers if sharp else ())]:
        outputs = _outputs_read(layer)
        originals.release(layer, LOOK, only=_SETTINGS - _settings_of(outputs))
        _drop_painted(layer, outputs)


def release_passes(scene: Scene, feature: str) -> None:
    """Turn off the passes that a feature turned on, but not those that nodes still read."""
    for layer in scene.view_layers:
        outputs = _outputs_read(layer)
        originals.release(layer, feature, keep=_settings_of(outputs))
        _drop_painted(layer, outputs)


def _drop_painted(layer: ViewLayer, outputs: set[str]) -> None:
    if RP_PAINTED not in outputs:
        keep_aov(layer, RP_PAINTED, False)


def _settings_of(outputs: set[str]) -> set[str]:
    found = {setting for each in _DECLARED if each.output in outputs for setting in each.settings}
    return found | {LEVELS for name in outputs if name.startswith("Crypto")}


def _outputs_read(layer: ViewLayer) -> set[str]:
    nodes = [node for tree in trees_in_use() for node in tree.nodes]
    linked = set()
    for node in [each for each in nodes if getattr(each, "scene", None) == layer.id_data]:
        if node.type == "R_LAYERS" and node.layer == layer.name:
            linked |= {socket.name for socket in node.outputs if socket.is_linked}
        elif (matte := getattr(node, "layer_name", "")).startswith(f"{layer.name}."):
            linked.add(matte.removeprefix(f"{layer.name}."))
    # One switch gives all of a Cryptomatte's layers.
    return linked | {name.rstrip("0123456789") + "00" for name in linked if "Crypto" in name}
