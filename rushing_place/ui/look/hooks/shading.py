"""Where a viewport keeps the user's shading settings while a preview has changed them."""

from typing import Any

import bpy
from bpy.types import View3DShading

from ....blender.names import SHADING_ORIGINALS


class ShadingOriginals(bpy.types.PropertyGroup):
    """What `blender.originals` takes as the owner of a viewport's shading settings.

    View3DShading cannot have custom properties, but a group that is registered on it can. The
    group is saved with the viewport and copied with it.
    """

    def path_resolve(self, path: str, coerce: bool = True, /) -> Any:  # noqa: ANN401
        """Paths start at the viewport's space, as in "shading.type"."""
        *_, space, _shading = self.rna_ancestors()
        return space.path_resolve(path, coerce)


def originals_of(shading: View3DShading) -> ShadingOriginals:
    return getattr(shading, SHADING_ORIGINALS)


def register() -> None:
    bpy.utils.register_class(ShadingOriginals)
    setattr(View3DShading, SHADING_ORIGINALS, bpy.props.PointerProperty(type=ShadingOriginals))


def unregister() -> None:
    delattr(View3DShading, SHADING_ORIGINALS)
    bpy.utils.unregister_class(ShadingOriginals)
