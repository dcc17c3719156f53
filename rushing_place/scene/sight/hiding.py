"""Which objects are rendered, and what hides those that are only on some frames or layers."""

from collections.abc import Iterator
from typing import NamedTuple

from bpy.types import Collection, LayerCollection, NodeSocket, Object, Scene
from bpy.utils import escape_identifier

from ...blender.drivers import Read, drive
from ...blender.keyframes import all_curves
from ...blender.layer_collections import rendered_collections, root_of
from ...blender.names import RP_REST_LAYER, RP_SHADOW_STAND_IN


class Hiding(NamedTuple):
    keyed: Read | None = None
    exclusions: tuple[Read, ...] = ()
    """Of the collections that hold it. It is hidden in a view layer that excludes them all."""

    def drive(self, socket: NodeSocket) -> None:
        reads = {f"c{number}": each for number, each in enumerate(self.exclusions)}
        expression = "*".join(reads) or "0"
        if self.keyed:
            reads["keyed"], expression = self.keyed, f"max(keyed, {expression})"
        drive(socket, "default_value", -1, expression, **reads)


def rendered_in(scene: Scene, *, is_background: bool = False) -> dict[Object, Hiding]:
    """By any of its view layers. A background has only its first."""
    layers = [each for each in scene.view_layers if RP_REST_LAYER not in each]
    if is_background:
        layers = [each for each in layers if each.use][:1] or layers[:1]
    shown = [
        {obj for held in rendered_collections(each) for obj in held.objects} for each in layers
    ]
    somewhere = set[Object]().union(*shown)
    exclusions: dict[Object, list[Read]] = {
        obj: [] for obj in somewhere - somewhere.intersection(*shown)
    }
    for path, collection in _paths(root_of(layers[0]), "layer_collection") if exclusions else ():
        for obj in filter(exclusions.__contains__, collection.objects):
            exclusions[obj].append(Read(None, f"{path}.exclude", shown="VIEW_LAYER"))
    behind = rendered_in(scene.background_set, is_background=True) if scene.background_set else {}
    return {
        obj: Hiding(_keyed(obj), tuple(exclusions.get(obj, ())))
        for obj in scene.objects
        if obj in somewhere and _may_render(obj)
    } | behind


def rendered_members(collection: Collection) -> dict[Object, Hiding]:
    """By an instance of it."""
    if collection.hide_render:
        return {}
    found = {obj: Hiding(_keyed(obj)) for obj in collection.objects if _may_render(obj)}
    for child in collection.children:
        found |= rendered_members(child)
    return found


def _paths(branch: LayerCollection, path: str) -> Iterator[tuple[str, Collection]]:
    if not branch.collection.hide_render:
        yield path, branch.collection
        for child in branch.children:
            yield from _paths(child, f'{path}.children["{escape_identifier(child.name)}"]')


def _keyed(obj: Object) -> Read | None:
    return Read(obj, "hide_render") if all_curves(obj, "hide_render") else None


def _may_render(obj: Object) -> bool:
    is_instancer = obj.particle_systems or obj.instance_type in ("VERTS", "FACES")
    if RP_SHADOW_STAND_IN in obj or (is_instancer and not obj.show_instancer_for_render):
        return False
    return not obj.hide_render or bool(_keyed(obj))
