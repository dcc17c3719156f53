"""Finding objects' places and the objects that belong to them, and deleting objects."""

from collections.abc import Iterable, Iterator

import bpy
from bpy.types import Collection, Modifier, Object, ParticleSystem, Scene
from mathutils import Matrix

from .names import RP_CANVAS_SWAPS, RP_STYLE_SWAPS


def with_children(objects: Iterable[Object]) -> list[Object]:
    """Choosing a rig chooses its character."""
    children: dict[Object | None, list[Object]] = {}
    for each in bpy.data.objects:
        children.setdefault(each.parent, []).append(each)
    found = list(objects)
    for each in found:
        found.extend(children.pop(each, ()))
    return list(dict.fromkeys(found))


def instanced(obj: Object) -> Collection | None:
    return obj.instance_collection if obj.instance_type == "COLLECTION" else None


def instances_children(obj: Object) -> bool:
    """On its faces or vertices."""
    return obj.instance_type in ("VERTS", "FACES") and bool(obj.children)


def rendered_particles(obj: Object) -> list[ParticleSystem]:
    return [
        m.particle_system for m in obj.modifiers if m.type == "PARTICLE_SYSTEM" and m.show_render
    ]


def with_instanced(objects: Iterable[Object]) -> list[Object]:
    """With the objects of the collections that these instance."""
    found, seen = list(objects), set()
    for each in found:
        if (collection := each.instance_collection) and collection not in seen:
            seen.add(collection)
            found.extend(collection.all_objects)
    return list(dict.fromkeys(found))


def rendered_in(collection: Collection) -> Iterator[Object]:
    yield from (each for each in collection.objects if not each.hide_render)
    for child in collection.children:
        yield from () if child.hide_render else rendered_in(child)


def placement(obj: Object) -> Matrix:
    """The world matrix. `matrix_world` is stale after a script moves an object, until an update."""
    return obj.matrix_world if obj.parent or obj.constraints else obj.matrix_basis


def swapping_modifier(obj: Object, sign: str) -> Modifier | None:
    groups = ((each, getattr(each, "node_group", None)) for each in obj.modifiers)
    return next((each for each, group in groups if group and sign in group), None)


def is_swapped(obj: Object) -> bool:
    """Whether a modifier of ours changes its materials, which makes bare meshes of instances."""
    return any(swapping_modifier(obj, sign) for sign in (RP_STYLE_SWAPS, RP_CANVAS_SWAPS))


def show_only_to_camera(obj: Object) -> None:
    """It then casts no shadow, and is in no reflection or light probe."""
    for rays in ("diffuse", "glossy", "transmission", "volume_scatter", "shadow", "raycast"):
        setattr(obj, f"visible_{rays}", False)
    obj.hide_probe_volume = obj.hide_probe_sphere = obj.hide_probe_plane = True


def discard(scene: Scene, objects: Iterable[Object]) -> None:
    """Take objects out of a scene, and out of the file unless another scene shows them."""
    for each in objects:
        if set(each.users_scene) <= {scene}:
            _free_children(scene, each)
            data = each.data
            bpy.data.objects.remove(each)
            if data and data.users == 0:
                bpy.data.batch_remove([data])
        elif scene.collection in each.users_collection:
            scene.collection.objects.unlink(each)


def _free_children(scene: bpy.types.Scene, parent: bpy.types.Object) -> None:
    """Leave them where they are, such as a light that the user duplicated from the rig's."""
    if children := [child for child in parent.children if child.is_editable]:
        scene.view_layers[0].update()
    for child in children:
        place = child.matrix_world.copy()
        child.parent, child.matrix_world = None, place
