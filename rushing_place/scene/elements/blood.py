"""Adding a blood stain, laid on the surface that is there."""

from collections.abc import Iterator, Sequence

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
_TOUCHING, _STEP = 0.02, 0.001  # metres
_UPWARD = 0.3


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
    side = -1 if ground and _shows_back(scene, ground, place, normal) else 1
    normal = normal * side
    stain.location = place + normal * size * _LIFT
    stain.rotation_euler = Vector((0, 0, 1)).rotation_difference(normal).to_euler()
    if ground and _stands_at(scene, ground, place):
        wrap = stain.modifiers.new("Lie on Surface", "SHRINKWRAP")
        wrap.target, wrap.wrap_method, wrap.wrap_mode = ground, "PROJECT", "ABOVE_SURFACE"
        wrap.use_project_z = wrap.use_negative_direction = True
        wrap.project_limit = size / 2
        wrap.offset = size * _LIFT * side


def _shows_back(scene: Scene, ground: Object, place: Vector, normal: Vector) -> bool:
    """As a room made of a cube does. A solid hides the backs of its faces from the camera."""
    way = scene.camera.matrix_world.translation - place if scene.camera else normal
    if way.dot(normal) >= 0 or normal.z > _UPWARD:  # A camera may yet rise above a floor.
        return False
    hits = _hits_along(scene, place - normal * _STEP * metre(scene), place + way)
    return not any(obj == ground and facing.dot(way) > 0 for obj, _, facing in hits)


def _stands_at(scene: Scene, ground: Object, place: Vector) -> bool:
    """False if only an instance of it does."""
    shaped, world = ground.evaluated_get(scene.view_layers[0].depsgraph), ground.matrix_world
    if ground.type != "MESH" or not shaped.data.polygons:
        return False
    nearest = world @ shaped.closest_point_on_mesh(world.inverted_safe() @ place)[1]
    return (nearest - place).length < _TOUCHING * metre(scene)


def surface_at(scene: Scene, place: Vector) -> tuple[Object | None, Vector, Vector]:
    """The object that touches this place, where it does and its normal. Or else level ground."""
    reach = _TOUCHING * metre(scene)
    scene.view_layers[0].update()
    for way in map(Vector, _SEARCHES):
        for obj, met, normal in _hits_along(scene, place - way * reach, place + way * reach):
            if not (material_keys(obj) & _MOSTLY_CLEAR or is_air(obj)):
                return obj, met, normal
    return None, place, Vector((0, 0, 1))


def _hits_along(
    scene: Scene, start: Vector, end: Vector
) -> Iterator[tuple[Object, Vector, Vector]]:
    way, graph = (end - start).normalized(), scene.view_layers[0].depsgraph
    while (left := (end - start).dot(way)) > 0:
        is_hit, met, normal, _, obj, _ = scene.ray_cast(graph, start, way, distance=left)
        if not is_hit:
            return
        yield obj, met, normal
        # Far from the origin, a smaller step would be rounded away.
        start = met + way * max(_STEP * metre(scene), met.length * 1e-6)
