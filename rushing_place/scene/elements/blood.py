"""Adding a blood stain, laid on the surface that is there."""

from collections.abc import Sequence

from bpy.types import Collection, Object, Scene
from mathutils import Vector

from ...blender.units import metre
from ..surfaces.choosing import is_air
from ..surfaces.shading import material_keys
from ..surfaces.traits import elements_where
from .new_object import grid, new_object

_LIFT = 0.003  # of the stain's size
_CUTS = 12
_MOSTLY_CLEAR = elements_where(lambda traits: not traits.shows_its_mesh)
_SEARCHES = ((0, 0, -1), (0, 1, 0), (0, -1, 0), (1, 0, 0), (-1, 0, 0), (0, 0, 1))
_TOUCHING = 0.02  # metres


def add_blood(
    scene: Scene,
    location: Sequence[float] | Vector = (0, 0, 0),
    size: float = 1.5,
    collection: Collection | None = None,
    **values: object,
) -> Object:
    """A stain on a square `size` across. `values` are its material's inputs.

    It takes the slope and the shape of any floor or wall that `location` touches.
    """
    stain = new_object(scene, collection, grid(size, _CUTS), "blood", {"decal": True} | values)
    stain.data.shade_smooth()
    stain.active_material.diffuse_color = (0.3, 0.005, 0.01, 0.6)
    stain.location, stain.visible_shadow = location, False
    lay_stain(scene, stain)
    return stain


def lay_stain(scene: Scene, stain: Object) -> None:
    place, size = stain.location.copy(), 2 * max(vertex.co.x for vertex in stain.data.vertices)
    # A ray that met the stain would step past the surface that it lies in.
    stain.location.z += size
    ground, place, normal = surface_at(scene, place)
    stain.location = place + normal * size * _LIFT
    stain.rotation_euler = Vector((0, 0, 1)).rotation_difference(normal).to_euler()
    if ground and ground.type == "MESH":
        wrap = stain.modifiers.new("Lie on Surface", "SHRINKWRAP")
        wrap.target, wrap.wrap_method, wrap.wrap_mode = ground, "PROJECT", "ABOVE_SURFACE"
        wrap.use_project_z = wrap.use_negative_direction = True
        wrap.project_limit = size / 2
        wrap.offset = size * _LIFT


def surface_at(scene: Scene, place: Vector) -> tuple[Object | None, Vector, Vector]:
    """The object that touches this place, where it does and its normal. Or else level ground."""
    layer, reach = scene.view_layers[0], _TOUCHING * metre(scene)
    layer.update()
    for way in map(Vector, _SEARCHES):
        start, end = place - way * reach, place + way * reach
        while (left := (end - start).dot(way)) > 0:
            is_hit, met, normal, _, obj, _ = scene.ray_cast(
                layer.depsgraph, start, way, distance=left
            )
            if not is_hit:
                break
            if not (material_keys(obj) & _MOSTLY_CLEAR or is_air(obj)):
                return obj, met, normal
            start = met + way * reach / 20
    return None, place, Vector((0, 0, 1))
