from nodebpy import geometry as g
from nodebpy.builder import BaseNode, VectorSocket
from nodebpy.types import InputGeometry, InputLinkable, InputVector

from ...blender.names import (
    CARD_UV,
    RP_CARD,
    RP_CLUMP,
    RP_COLOUR,
    RP_DIRECTION,
    RP_FINISH,
    RP_LIGHT,
    RP_NORMAL,
    RP_SHADE,
    RP_SKIP,
    RP_SWAY,
)
from ..group import GeometryGroup, GeometryTree
from .fields import captured
from .settings import PANELS, declare

MOST_CARDS = 1_000_000
PLACES = ("Points", "Place", "Rotation", "Extent", "Normal", "Colour")
"""The outputs of `TreeStrokes` and `TreeCrown`, which are also the inputs of `TreeCards`."""


def card_outputs(
    tree: GeometryTree,
    points: InputGeometry,
    *,
    position: InputLinkable,
    lengthwise: InputVector,
    facing: InputVector,
    size: InputLinkable,
    normal: InputLinkable,
    colour: InputLinkable,
) -> None:
    """Add the outputs in `PLACES`, from the fields that describe each point's card.

    A card's length is along its Y, and it faces along its Z. The wind is sampled at the point.
    """
    turn = g.AxesToRotation(lengthwise, facing, primary="Y", secondary="Z")
    points, position, size, normal, colour, turn = captured(
        points, position=position, size=size, normal=normal, colour=colour, turn=turn
    )
    points >> tree.outputs.geometry("Points")
    position >> tree.outputs.vector("Place")
    turn >> tree.outputs.rotation("Rotation")
    size >> tree.outputs.vector("Extent")
    normal >> tree.outputs.vector("Normal")
    colour >> tree.outputs.color("Colour")


class TreePalette(GeometryGroup):
    """Gives a mesh its material, and what that must know of the modifier's settings."""

    def _build_group(self, tree: GeometryTree) -> None:
        mesh, material = tree.inputs.geometry("Mesh"), tree.inputs.material("Material")
        light, shade = tree.inputs.color("Light"), tree.inputs.color("Shade")
        given = declare(tree, "Own Light", *PANELS["Light"])
        store = g.StoreNamedAttribute.point
        finish = g.CombineXYZ(given.roughness, given.own_light, given.follow_day)
        (
            g.SetMaterial(mesh, material=material)
            >> store.color(name=RP_LIGHT, value=light)
            >> store.color(name=RP_SHADE, value=shade)
            >> store.vector(name=RP_DIRECTION, value=given.direction)
            >> store.vector(name=RP_FINISH, value=finish)
            >> tree.outputs.geometry("Mesh")
        )


def blank_card() -> BaseNode:
    """A unit square with UVs, marked as a card for shadow rays and the surface anchor's layer."""
    grid = g.Grid(1, 1, 2, 2).o
    mapped: g.StoreNamedAttribute[VectorSocket] = g.StoreNamedAttribute(
        grid.mesh, name=CARD_UV, data_type="FLOAT2", domain="CORNER"
    )
    grid.uv_map >> mapped.i.value
    card = g.StoreNamedAttribute.point.float(mapped, name=RP_CARD, value=1)
    return g.StoreNamedAttribute.point.float(card, name=RP_SKIP, value=1)


class TreeCards(GeometryGroup):
    """An instance of the card at each place, moved by the wind."""

    def _build_group(self, tree: GeometryTree) -> None:
        points, card = tree.inputs.geometry("Points"), tree.inputs.geometry("Card")
        rotation, extent = tree.inputs.rotation("Rotation"), tree.inputs.vector("Extent")
        normal, colour = tree.inputs.vector("Normal"), tree.inputs.color("Colour")
        place, wind = tree.inputs.vector("Place"), tree.inputs.vector("Wind")
        in_clumps = tree.inputs.boolean("In Clumps", description="Each point is a clump's middle")
        merge = declare(tree, "Merge Cards").merge_cards
        store = g.StoreNamedAttribute.point
        points, wind = captured(points, wind=wind)
        with g.Frame("A material knows only the space of its own instance"):
            back = rotation.invert()
            for name, vector in ((RP_NORMAL, normal), (RP_SWAY, wind)):
                value = merge.switch.vector(vector.rotate(back) / extent, vector)
                points = store.vector(points, name=name, value=value)
            middle = g.Position().o.position
            clump = merge.switch.vector((middle - place).rotate(back) / extent, middle + wind)
            clumped = store.vector(points, name=RP_CLUMP, value=clump)
            points = in_clumps.switch.geometry(points, clumped)
        points = g.SetPosition(
            store.color(points, name=RP_COLOUR, value=colour), position=place + wind
        )
        cards = g.InstanceOnPoints(points, instance=card, rotation=rotation, scale=extent)
        merge.switch.geometry(cards, g.RealizeInstances(cards)) >> tree.outputs.geometry("Cards")
