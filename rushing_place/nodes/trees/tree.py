from contextlib import nullcontext
from types import SimpleNamespace

from nodebpy import geometry as g
from nodebpy.builder import BaseNode, ColorSocket, VectorSocket
from nodebpy.types import InputAny

from ...blender.names import RP_COLOUR, RP_REST, RP_SWAY
from ..group import GeometryTree, Modifier
from .branches import TreeBranches
from .cards import PLACES, TreeCards, TreePalette, blank_card
from .crown import TreeCrown
from .paint import paint_material
from .segments import TreeSegment, TreeTrunk
from .settings import PANELS, declare, group_node
from .stems import TreeStems
from .strokes import TreeStrokes
from .wind import TreeWind


class Tree(Modifier):
    """A painted tree along a curve. Further splines are branches."""

    def _build_group(self, tree: GeometryTree) -> None:
        curves, given = tree.inputs.geometry("Curves"), SimpleNamespace()
        for name, settings in PANELS.items():
            with tree.inputs.panel(name, default_closed=True) if name else nullcontext():
                vars(given).update(vars(declare(tree, *settings, in_panel=True)))
        for part in ("Bark", "Leaf"):
            tree.tree.interface.items_tree[f"{part} Paint"].default_value = paint_material(part)
        bark = {"material": given.bark_paint, "light": given.bark_light, "shade": given.bark_shade}
        leaf = {"material": given.leaf_paint, "light": given.leaf_light, "shade": given.leaf_shade}

        with g.Frame("Skeleton"):
            segment = group_node(TreeSegment, given).o
            stems = group_node(TreeStems, given, curves=curves, half_width=segment.half_width).o
            grown = group_node(TreeBranches, given, stems=stems.stems).o
            wind = group_node(TreeWind, given, root=stems.root, height=stems.height).o.offset
        with g.Frame("Wood"):
            trunk = group_node(
                TreeTrunk, given, stems=stems.stems, mesh=segment.mesh, height=segment.height
            )
            boughs = g.CurveToMesh(grown.branches, g.CurveCircle(resolution=5), g.Radius())
            wood = _swaying(g.JoinGeometry([trunk, boughs]), wind, given.bark)
            parts: list[BaseNode] = [group_node(TreePalette, given, mesh=wood, **bark)]
        with g.Frame("Where the cards go"):
            strokes = group_node(
                TreeStrokes, given, wood=g.JoinGeometry([stems.stems, grown.branches])
            )
            crown = group_node(TreeCrown, given, twigs=grown.twigs)
        with g.Frame("Cards"):
            blank = blank_card()
            for places, palette in ((strokes, bark), (crown, leaf)):
                card = group_node(TreePalette, given, mesh=blank, **palette)
                fields: dict[str, InputAny] = {name: places.o[name] for name in PLACES}
                fields["in_clumps"] = places is crown
                parts.append(group_node(TreeCards, given, card=card, wind=wind, **fields))
        g.JoinGeometry(parts) >> tree.outputs.geometry("Tree")


def _swaying(wood: BaseNode, wind: VectorSocket, colour: ColorSocket) -> g.SetPosition:
    store = g.StoreNamedAttribute.point
    return (
        wood
        >> store.vector(name=RP_REST, value=g.Position())
        >> store.vector(name=RP_SWAY, value=wind)
        >> store.color(name=RP_COLOUR, value=colour)
        >> g.SetPosition(offset=g.NamedAttribute.vector(RP_SWAY).o.attribute)
    )
