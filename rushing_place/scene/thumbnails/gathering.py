"""Which objects belong in an icon."""

from collections.abc import Iterable

from bpy.types import LayerCollection, Object, ViewLayer

_UNSEEN = {"ARMATURE", "CAMERA", "EMPTY", "LATTICE", "LIGHT", "LIGHT_PROBE", "SPEAKER"}


def rendered_in(layer_collection: LayerCollection) -> set[Object]:
    """The objects of a view layer's collection, but for those in parts that do not render."""
    found = set(layer_collection.collection.objects)
    for child in layer_collection.children:
        # Excluding a collection excludes all that it holds, which then says nothing of its parts.
        is_left_out = child.exclude and not layer_collection.exclude
        if not (
            is_left_out or child.holdout or child.indirect_only or child.collection.hide_render
        ):
            found |= rendered_in(child)
    return found


def by_object(selected: Iterable[Object], view_layer: ViewLayer) -> list[tuple[str, set[Object]]]:
    """Each object with what hangs from it or is deformed by it, unless it is part of another."""
    chosen = set(selected)
    members: dict[Object, set[Object]] = {each: {each} for each in chosen}
    parts = set()
    for each in rendered_in(view_layer.layer_collection) | chosen:
        for owner in _owners(each) & chosen:
            members[owner].add(each)
            # Of two that own one another, neither is a part.
            if each not in _owners(owner):
                parts.add(each)
    tops = sorted(chosen - parts, key=lambda each: each.name_full)
    return [(top.name, members[top]) for top in tops if any(map(has_shape, members[top]))]


def by_collection(top: LayerCollection, split: bool) -> list[tuple[str, set[Object]]]:
    """Each collection directly inside a view layer's collection, or else that one as a whole."""
    chosen = top.children if split and top.children else [top]
    groups = [(each.name, rendered_in(each)) for each in chosen]
    return [(name, objects) for name, objects in groups if any(map(has_shape, objects))]


def has_shape(obj: Object) -> bool:
    """Whether it could show anything. An empty can, as an instance or through geometry nodes."""
    return obj.type not in _UNSEEN or bool(obj.instance_collection or obj.modifiers)


def _owners(obj: Object) -> set[Object]:
    found: set[Object] = set()
    pending = [obj]
    while pending:
        each = pending.pop()
        rigs = [modifier.object for modifier in each.modifiers if modifier.type == "ARMATURE"]
        above = {each.parent, *rigs} - {None, obj} - found
        found |= above
        pending += above
    return found
