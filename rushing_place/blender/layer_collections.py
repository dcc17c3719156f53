"""The collections of a view layer."""

from collections.abc import Iterator

from bpy.types import Collection, LayerCollection, ViewLayer


def root_of(layer: ViewLayer) -> LayerCollection:
    _ = layer.active_layer_collection  # Asking makes Blender fill in a new layer's collections.
    return layer.layer_collection


def rendered_collections(layer: ViewLayer) -> Iterator[Collection]:
    """Those whose own objects it renders, beginning with the scene's."""
    return _rendered(root_of(layer))


def _rendered(branch: LayerCollection) -> Iterator[Collection]:
    if not branch.collection.hide_render:
        yield from () if branch.exclude else (branch.collection,)
        for child in branch.children:
            yield from _rendered(child)
