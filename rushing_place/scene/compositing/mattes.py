"""Lists of objects and collections on a node, and the Cryptomatte nodes that pick them out.

Cryptomatte goes by name, so the names are written out again whenever the look is refreshed.
"""

import struct
from collections.abc import Callable, Iterable, Sequence

import bpy
from bpy.types import Collection, Node, NodeSocket, NodeTree, Object, Scene, ViewLayer

from ...blender import originals
from ...blender.names import RP_CHOSEN, RP_ENTRIES, RP_ROLE
from ...blender.objects import instanced, is_swapped
from ...blender.tree_builder import TreeBuilder
from .layers import picture_layers
from .matte_levels import fit_levels

_INVISIBLE = {"ARMATURE", "CAMERA", "EMPTY", "LATTICE", "LIGHT", "LIGHT_PROBE", "SPEAKER"}


def chosen(node: Node) -> list[Object | Collection]:
    """The objects and collections that a node points at. Notes of deleted ones are left out."""
    return [
        each for each in node.get(RP_CHOSEN, {}).values() if isinstance(each, Object | Collection)
    ]


def store_chosen(node: Node, targets: Iterable[Object | Collection]) -> None:
    node[RP_CHOSEN] = {str(index): each for index, each in enumerate(dict.fromkeys(targets))}


def new_matte(tree: NodeTree, role: str, label: str) -> Node:
    made = TreeBuilder(tree).add("CompositorNodeCryptomatteV2", label=f"{label} Mask")
    made[RP_ROLE], made.show_options = role, False
    return made


def picking(scene: Scene, mattes: list[Node], names: list[str]) -> list[NodeSocket | None]:
    """Set a Cryptomatte node for each of the picture's layers to pick these names."""
    for matte, (layer, _) in zip(mattes, picture_layers(scene), strict=True):
        pick(matte, layer, "Object", names)
    return [matte.outputs["Matte"] for matte in mattes]


def pick(matte: Node, layer: ViewLayer, kind: str, names: Iterable[str]) -> None:
    """`kind` is "Object" or "Material"."""
    scene, entries = layer.id_data, ",".join(map(_entry, names))
    originals.hold(layer, originals.LOOK, {f"use_pass_cryptomatte_{kind.lower()}": True})
    fit_levels(layer)
    # Blender rewrites the text that it is given, and hides a layer's name that has gone stale.
    given = f"{layer.name}.{kind}\n{entries}"
    if matte.scene != scene or matte.get(RP_ENTRIES) != given:
        matte.scene, matte.layer_name = scene, f"{layer.name}.Crypto{kind}"
        matte.matte_id, matte[RP_ENTRIES] = entries, given


def rendered_names(targets: Sequence[Object | Collection]) -> list[str]:
    """What an empty's modifiers make has the empty's name. So has all of a restyled instance."""
    objects = objects_within(targets, is_closed=is_swapped)
    return sorted({each.name for each in objects if each.type not in _INVISIBLE or each.modifiers})


def objects_within(
    targets: Sequence[Object | Collection], is_closed: Callable[[Object], bool] = lambda _: False
) -> set[Object]:
    """Children and the contents of instances count, so choosing a rig chooses its character."""
    children: dict[Object | None, list[Object]] = {}
    for each in bpy.data.objects if targets else ():
        children.setdefault(each.parent, []).append(each)
    found, pending = set(), list(targets)
    while pending:
        target = pending.pop()
        if isinstance(target, bpy.types.Collection):
            pending.extend(target.all_objects)
        elif target not in found:
            found.add(target)
            pending.extend(children.get(target, ()))
            if (collection := instanced(target)) and not is_closed(target):
                pending.append(collection)
    return found


def _entry(name: str) -> str:
    """A name that the list's own syntax would break is given by its hash."""
    if name == name.strip() and not set(name) & set(",<>"):
        return name
    return f"<{hash_of(name):.9g}>"


def hash_of(name: str) -> float:
    """The number that stands for a name in a Cryptomatte pass."""
    bits = _murmur3(name.encode())
    exponent = min(max(bits >> 23 & 255, 1), 254)  # Cryptomatte avoids infinities and denormals
    [number] = struct.unpack("<f", struct.pack("<I", bits & 0x807FFFFF | exponent << 23))
    return float(number)


def _murmur3(data: bytes) -> int:
    """Appleby's 32-bit MurmurHash3, with a seed of 0, as the Cryptomatte standard asks."""
    word = 0xFFFFFFFF

    def rotated(value: int, bits: int) -> int:
        return (value << bits | value >> 32 - bits) & word

    state = 0
    for start in range(0, len(data), 4):
        block = int.from_bytes(data[start : start + 4], "little")
        state ^= rotated(block * 0xCC9E2D51 & word, 15) * 0x1B873593 & word
        if start + 4 <= len(data):
            state = rotated(state, 13) * 5 + 0xE6546B64 & word
    state ^= len(data)
    for shift, factor in ((16, 0x85EBCA6B), (13, 0xC2B2AE35), (16, 1)):
        state = (state ^ state >> shift) * factor & word
    return state
