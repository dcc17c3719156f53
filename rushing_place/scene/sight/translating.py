"""Reading how much of a shadow ray a material stops, as a recipe."""

from functools import cache
from typing import NamedTuple

from bpy.types import ID, Material, Node, NodeSocket, NodeTree

from ...blender.drivers import Read
from ...blender.keyframes import Channel, all_curves
from ...blender.links import Reached, origin
from ...blender.node_settings import settings_of
from ...effects.colour import LUMINANCE
from ..compositing.opacity import users_origin
from .hit_inputs import UnreadableError, generated, input_at_hit, normal_for_angle, place_on_box
from .recipes import POSITION, UV, Draft, Feed, Made, Recipe, Step, Value

_CONSTANTS = ("VALUE", "RGB")


class Translation(NamedTuple):
    recipe: Recipe
    feeds: tuple[Feed, ...] = ()
    asks_for_shadows: bool = False
    """Whether its shadow may differ from what the camera sees of it."""


def translate(material: Material, *, is_copy: bool = False) -> Translation:
    """It may raise `UnreadableError`. `is_copy` tells that rays hit a copy of the mesh."""
    output = material.node_tree.get_output_node("CYCLES") if material.node_tree else None
    reader = _Reader(material, is_copy)
    if output is None:
        alpha: Value = 1.0
    elif output.inputs["Surface"].links:
        alpha = reader.alpha(Reached(output.inputs["Surface"]))
    else:
        alpha = float(not output.inputs["Volume"].links)
    if not isinstance(alpha, Made):
        return Translation(Recipe((), alpha))
    recipe = Recipe(tuple(reader.draft.steps), alpha)
    return Translation(recipe, tuple(reader.draft.feeds), reader.has_light_path)


class _Reader:
    def __init__(self, material: Material, is_copy: bool) -> None:
        self.draft, self._material, self._is_copy = Draft(), material, is_copy
        self.has_light_path = False
        self.alpha, self._output = cache(self._alpha), cache(self._read_output)

    def _alpha(self, start: Reached) -> Value:
        reached = users_origin(start)
        node = reached.socket.node
        if not reached.socket.is_output or reached.socket.type != "SHADER":
            return 1.0
        inputs = [reached.beside(each) for each in node.inputs]
        if node.type == "GROUP" and node.inputs and node.inputs[0].type == "SHADER":
            return self.alpha(inputs[0])
        if node.type == "MIX_SHADER":
            return self._mixed(*inputs)
        if node.type == "ADD_SHADER":
            first, second = map(self.alpha, inputs)
            if isinstance(first, float) and isinstance(second, float):
                return max(first + second - 1, 0.0)
            return self.draft.math("SUBTRACT", self.draft.math("ADD", first, second), 1)
        if node.type == "BSDF_TRANSPARENT":
            passed = self._share(inputs[0])
            return (
                self.draft.math("SUBTRACT", 1, passed) if isinstance(passed, Made) else 1 - passed
            )
        alpha = node.inputs.get("Alpha")
        return self._share(reached.beside(alpha)) if alpha else 1.0

    def _mixed(self, factor: Reached, *sides: Reached) -> Value:
        first, second = map(self.alpha, sides)
        if first == second:  # The factor may then be anything, even unreadable.
            return first
        share = self._share(factor)
        if share in (0, 1):
            return second if share else first
        if isinstance(first, float) and isinstance(second, float) and isinstance(share, float):
            return first + (second - first) * share
        if (first, second) == (0, 1):
            return share
        return self.draft.node("MapRange", share, 0, 1, first, second)

    def _share(self, start: Reached) -> Made | float:
        value = self._value(start)
        if isinstance(value, Made):
            return self.draft.node("Clamp", value)
        level = _as_number(value) if isinstance(value, tuple) else value
        return float(min(max(level, 0), 1))

    def _value(self, start: Reached) -> Value:
        reached = origin(start, lambda _: True)
        socket = reached.socket
        if socket.is_output and socket.node.type not in _CONSTANTS:
            return self._output(reached)
        if not hasattr(socket, "default_value"):
            return 0.0
        if all_curves(*Channel.of(socket)):
            block, path = self._addressed(socket.id_data, socket.path_from_id("default_value"))
            return self.draft.as_type(self.draft.fed(Feed("property", path, block)), socket.type)
        value = socket.default_value
        return tuple(value) if hasattr(value, "__len__") else float(value)

    def _read_output(self, reached: Reached) -> Value:
        socket, node = reached.socket, reached.socket.node
        self.has_light_path |= node.type == "LIGHT_PATH"
        if (own := input_at_hit(self.draft, socket, is_copy=self._is_copy)) is not None:
            return own
        used = [(index, each) for index, each in enumerate(node.inputs) if each.enabled]
        inputs = tuple((index, self._input(reached.beside(each))) for index, each in used)
        settings = settings_of(node)
        if node.type == "TEX_IMAGE" and node.projection == "BOX":
            inputs = ((0, place_on_box(self.draft, inputs[0][1])),)
            settings = (*settings, ("projection", "FLAT"))
        step = Step(node.bl_idname, settings, inputs, self._followed(node))
        return self.draft.add(step, list(node.outputs).index(socket))

    def _input(self, start: Reached) -> Value:
        socket, node = start.socket, start.socket.node
        has_own_place = node.type.startswith("TEX_") and node.type != "TEX_WHITE_NOISE"
        if has_own_place and socket.name == "Vector" and _is_bare(start):
            if node.type in ("TEX_IMAGE", "TEX_ENVIRONMENT"):
                return self.draft.hit(UV if node.type == "TEX_IMAGE" else POSITION)
            return generated(self.draft, is_copy=self._is_copy)
        if node.type in ("FRESNEL", "LAYER_WEIGHT") and socket.name == "Normal":
            return normal_for_angle(self.draft)
        if socket.type not in ("VALUE", "INT", "BOOLEAN", "VECTOR", "RGBA"):
            raise UnreadableError(node.bl_label)
        return _converted(self._value(start), socket)

    def _followed(self, node: Node) -> tuple[tuple[str, int, Read], ...]:
        """Such as the stops of a ramp."""
        prefix, found = f"{node.path_from_id()}.", []
        for curve in all_curves(node.id_data, ""):
            own = curve.data_path.removeprefix(prefix)
            if own != curve.data_path and not own.startswith(("inputs", "outputs")):
                is_array = hasattr(node.path_resolve(own), "__len__")
                path = curve.data_path + f"[{curve.array_index}]" * is_array
                read = Read(*self._addressed(node.id_data, path))
                found.append((own, curve.array_index if is_array else -1, read))
        return tuple(dict.fromkeys(found))

    def _addressed(self, tree: NodeTree, path: str) -> tuple[ID, str]:
        """A driver cannot point at a material's own tree."""
        return (self._material, f"node_tree.{path}") if tree.is_embedded_data else (tree, path)


def _is_bare(start: Reached) -> bool:
    found = origin(start, lambda _: True).socket
    return not found.is_output and (found.hide_value or found == start.socket)


def _converted(value: Value, socket: NodeSocket) -> Value:
    """A group may give a plain value to an input of another type."""
    is_list = socket.type in ("VECTOR", "RGBA")
    if isinstance(value, Made) or isinstance(value, tuple) == is_list:
        return value
    return _as_number(value) if isinstance(value, tuple) else (value,) * 3


def _as_number(value: tuple[float, ...]) -> float:
    """As Blender converts them: a colour by its luminance, and a vector by its mean."""
    weights = LUMINANCE if len(value) == 4 else (1 / 3,) * 3
    # Rounded, so that white is exactly 1.
    return round(sum(part * weight for part, weight in zip(value[:3], weights, strict=True)), 6)
