"""The passes that a look reads, for one viewport's frame. None is made unless it is asked for."""

from collections.abc import Collection, Mapping
from functools import cache, partial

import gpu
from bpy.types import Material
from gpu.types import GPUTexture

from ...blender.names import RP_HULL
from . import surfaces
from .capture import Capture, Viewport
from .framing import Framing
from .meshes import Meshes
from .object_passes import VALUES, ObjectPasses, mask_of
from .openings import Kind, opening_of
from .parts import find_parts
from .raster import Raster


class GeometryShaders:
    """Compiled once for all viewports."""

    def __init__(self) -> None:
        self.surfaces = surfaces.surface_shader()
        self.raster = Raster()
        self.objects = ObjectPasses()


def geometry_passes(
    names: Collection[str],
    masks: Mapping[str, Collection[str]],
    shaders: GeometryShaders,
    meshes: Meshes,
    capture: Capture,
    viewport: Viewport,
    framing: Framing,
) -> dict[str, GPUTexture]:
    """Those of these names that come of the scene's shapes, and a mask of each set of objects.

    The capture must have just drawn this frame.
    """
    depsgraph, shading = viewport.depsgraph, viewport.space.shading
    values = {name: value for name, value in VALUES.items() if name in names}
    values |= {key: mask_of(chosen) for key, chosen in masks.items()}
    if not any(RP_HULL in layer.aovs for layer in depsgraph.scene.view_layers):
        values.pop("hull", None)
    from_depth = [name for name in surfaces.PASSES if name in names]
    if not (values or from_depth or "control" in names):
        return {}

    opening = cache(partial(opening_of, shading=shading))
    used = (each.original for each in depsgraph.ids if isinstance(each, Material))
    openings = [opening(each, is_flat) for each in used for is_flat in (False, True)]
    has_openings = any(each.is_open for each in openings)
    stored = capture.depths(viewport, framing)
    data = gpu.types.Buffer("FLOAT", stored.size, stored)  # type: ignore[arg-type]
    depths = gpu.types.GPUTexture(framing.size, format="R32F", data=data)
    meshes.begin()
    needs_hits = bool(values) or "rest" in names
    if has_openings or needs_hits:
        parts = find_parts(viewport, meshes, opening, with_rest="rest" in names)
    if has_openings:
        drawn = None
        if any(each.kind == Kind.BY_EEVEE for each in openings):
            drawn = capture.draw_linear(viewport, framing, "position", render_pass="POSITION")
        depths = shaders.raster.opened(parts, framing, depths, drawn)

    set_back = surfaces.in_front_of_everything(framing, stored)
    found = surfaces.surface_passes(shaders.surfaces, depths, set_back, from_depth)
    if needs_hits:
        shown = [each for each in parts.each if each.opening.kind != Kind.CLEAR]
        hits = shaders.raster.hits(parts, shown, framing, depths)
        found |= {key: shaders.objects.of_parts(hits, shown, each) for key, each in values.items()}
        if "rest" in names:
            found["rest"] = shaders.objects.rest(hits, found["rest"])
    if "control" in names:
        parts = find_parts(viewport, meshes, opening, with_control=True)
        shown = [each for each in parts.each if each.opening.kind != Kind.CLEAR]
        found["control"] = shaders.raster.hits(parts, shown, framing, depths, stretching=False)
    return found
