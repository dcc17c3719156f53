"""What light shafts and soft particles share: cards that only the camera sees."""

from typing import NamedTuple

from bpy.types import Material
from nodebpy import geometry as g
from nodebpy import shader as s
from nodebpy.builder import (
    ColorSocket,
    FloatSocket,
    GeometrySocket,
    IntegerSocket,
    MatrixSocket,
    RotationSocket,
    Socket,
    SocketAccessor,
    VectorSocket,
)
from nodebpy.types import InputGeometry

from ...blender.names import RP_AIR, RP_KEY, RP_SKIP, air_attribute
from ..group import GeometryGroup, GeometryTree
from ..shared.rendered import active_camera
from ..shared.sockets import number


class View(NamedTuple):
    """The active camera, in the world."""

    location: VectorSocket
    rotation: RotationSocket
    lens: g.CameraInfo._Outputs
    to_world: MatrixSocket
    """The world matrix of the object that has the modifier."""


def active_view() -> View:
    camera = active_camera()
    place = g.ObjectInfo(camera).o
    own = g.ObjectInfo(g.SelfObject()).o.transform
    return View(place.location, place.rotation, g.CameraInfo(camera).o, own)


def distance(tree: GeometryTree, name: str, default: float, tip: str) -> FloatSocket:
    return number(tree, name, default, tip, 0, 1e5, "DISTANCE")


def blank_cards(
    count: IntegerSocket, rows: int
) -> tuple[GeometrySocket, VectorSocket, IntegerSocket]:
    """Squares from -1 to 1, with each vertex's place on its card and that card's number."""
    cards = g.InstanceOnPoints(g.Points(count), instance=g.Grid(2, 2, 2, rows).o.mesh)
    corner, card = g.Position().o.position, g.Index().o.index // (2 * rows)
    held = g.CaptureAttribute.point(g.RealizeInstances(cards))
    corner, card = (
        held.items.vector(corner, "corner").output,
        held.items.integer(card, "card").output,
    )
    return held.o.geometry, corner, card


def random_vector(key: IntegerSocket, seed: IntegerSocket, salt: int) -> VectorSocket:
    """Three random numbers from -1 to 1."""
    return g.RandomValue.vector((-1, -1, -1), (1, 1, 1), key, seed * 8 + salt).o.value


class SpotOnMesh(GeometryGroup):
    """The point of a mesh's faces that is nearest to a place in its box, from -1 to 1."""

    class Outputs(SocketAccessor):
        spot: VectorSocket

    o: Outputs

    def _build_group(self, tree: GeometryTree) -> None:
        mesh, place = tree.inputs.geometry("Mesh"), tree.inputs.vector("Place")
        box = g.BoundingBox(mesh).o
        wanted = (box.min + box.max + (box.max - box.min) * place) * 0.5
        nearest = g.GeometryProximity(mesh, sample_position=wanted).o
        nearest.is_valid.switch.vector(wanted, nearest.position) >> tree.outputs.vector("Spot")


def with_material(cards: InputGeometry, material: Material, **attributes: Socket) -> g.SetMaterial:
    """Give cards their material, and store values on them for it to read with `stored`."""
    store = g.StoreNamedAttribute.point
    for name, value in attributes.items():
        if isinstance(value, VectorSocket):
            cards = store.vector(cards, name=air_attribute(name), value=value)
        elif isinstance(value, ColorSocket):
            cards = store.color(cards, name=air_attribute(name), value=value)
        else:
            cards = store.float(cards, name=air_attribute(name), value=value)
    for name in (RP_AIR, RP_SKIP):
        cards = store.float(cards, name=name, value=1)
    return g.SetMaterial(cards, material=material)


def stored(name: str) -> s.Attribute._Outputs:
    """In a material, what `with_material` stored under this name."""
    return s.Attribute(attribute_name=air_attribute(name)).o


def card_material(material: Material, key: str) -> Material:
    """Make a card's material Blended: EEVEE then leaves it out of the passes, and of outlines."""
    material[RP_KEY] = f"nodes.{key}_material"
    material.use_fake_user = False
    material.surface_render_method = "BLENDED"
    material.use_transparent_shadow = True
    material.cycles.emission_sampling = "NONE"
    material.diffuse_color = (1, 1, 1, 0.08)
    return material
