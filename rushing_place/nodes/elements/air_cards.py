"""What light shafts and soft particles share: cards that only the camera sees."""

from typing import Any, NamedTuple

from nodebpy import geometry as g
from nodebpy import shader as s

from ...blender.names import RP_AIR, RP_KEY, RP_SKIP, air_attribute
from ..group import GeometryGroup


class View(NamedTuple):
    location: Any
    rotation: Any
    lens: Any
    to_world: Any
    """From the space of the object that has the modifier."""


def active_view() -> View:
    camera: Any = g.ActiveCamera().o.active_camera
    place: Any = g.ObjectInfo(camera).o
    own: Any = g.ObjectInfo(g.SelfObject()).o.transform
    return View(place.location, place.rotation, g.CameraInfo(camera).o, own)


def distance(tree: Any, name: str, default: float, tip: str) -> Any:
    return tree.inputs.float(name, default, tip, min_value=0, max_value=1e4, subtype="DISTANCE")


def blank_cards(count: Any, rows: int) -> tuple[Any, Any, Any]:
    """Squares from -1 to 1, with each vertex's place on its card and that card's number."""
    cards = g.InstanceOnPoints(g.Points(count), instance=g.Grid(2, 2, 2, rows).o.mesh)
    fields = {"corner": g.Position().o.position, "card": g.Index().o.index // (2 * rows)}
    held: Any = g.CaptureAttribute.point(g.RealizeInstances(cards), items=fields).o
    return held.geometry, held["corner"], held["card"]


def dice(key: Any, seed: Any, salt: int) -> Any:
    """Three random numbers from -1 to 1."""
    return g.RandomValue.vector((-1, -1, -1), (1, 1, 1), key, seed * 8 + salt).o.value


class SpotOnMesh(GeometryGroup):
    """The point of a mesh's faces that is nearest to a place in its box, from -1 to 1."""

    def _build_group(self, tree: Any) -> None:
        mesh, place = tree.inputs.geometry("Mesh"), tree.inputs.vector("Place")
        box: Any = g.BoundingBox(mesh).o
        wanted = (box.min + box.max + (box.max - box.min) * place) * 0.5
        nearest: Any = g.GeometryProximity(mesh, sample_position=wanted).o
        nearest.is_valid.switch.vector(wanted, nearest.position) >> tree.outputs.vector("Spot")


def dressed(cards: Any, material: Any, **attributes: Any) -> Any:
    """Cards with their material, and the numbers, vectors and colours that it reads."""
    store = g.StoreNamedAttribute.point
    for name, value in attributes.items():
        kind = {"VECTOR": store.vector, "RGBA": store.color}.get(value.socket.type, store.float)
        cards = kind(cards, name=air_attribute(name), value=value)
    for name in (RP_AIR, RP_SKIP):
        cards = store.float(cards, name=name, value=1)
    return g.SetMaterial(cards, material=material)


def told(name: str) -> Any:
    """In a material, what `dressed` stored under this name."""
    return s.Attribute(attribute_name=air_attribute(name)).o


def blended(material: Any, key: str) -> Any:
    """So that EEVEE leaves the passes, and so outlines and marks, to what lies behind."""
    material[RP_KEY] = f"nodes.{key}_material"
    material.use_fake_user = False
    material.surface_render_method = "BLENDED"
    material.use_transparent_shadow = True
    material.cycles.emission_sampling = "NONE"
    material.diffuse_color = (1, 1, 1, 0.08)
    return material
