"""The modifier's inputs, declared once for it and for the groups that it hands them to."""

from math import pi, radians
from types import SimpleNamespace
from typing import Any, TypeVar

from nodebpy.types import InputAny

from ...blender.inputs import declared
from ..group import GeometryGroup, GeometryTree

Setting = tuple[str, Any, str, dict[str, Any]]
"""The kind of socket, its default, its tooltip and its other options."""

_GroupT = TypeVar("_GroupT", bound=GeometryGroup)


def _number(default: float, low: float, high: float, tip: str, subtype: str = "NONE") -> Setting:
    return "float", default, tip, {"min_value": low, "max_value": high, "subtype": subtype}


def _share(default: float, tip: str) -> Setting:
    return _number(default, 0, 1, tip, "FACTOR")


def _metres(default: float, tip: str) -> Setting:
    return _number(default, 0, 1000, tip, "DISTANCE")


def _count(default: int, high: int, tip: str) -> Setting:
    return "integer", default, tip, {"min_value": 0, "max_value": high}


def _colour(red: float, green: float, blue: float, tip: str) -> Setting:
    return "color", (red, green, blue, 1), tip, {}


PANELS: dict[str, dict[str, Setting]] = {
    "": {
        "Seed": _count(0, 1_000_000, "Another number grows another tree of the same kind"),
        "Own Light": _share(0.6, "From lit by the scene alone to painted with a light of its own"),
    },
    "Trunk": {
        "Max Scale": _number(0.6, 0.001, 1000, "Scale of the first segment. The tube is 1 m wide"),
        "Scale Range": _share(0.85, "How much of that scale is lost by the tip"),
        "Flare": _number(0.6, 0, 4, "How much the foot of the trunk spreads"),
        "Segment": ("object", None, "A mesh, standing along Z, to use in place of the tube", {}),
    },
    "Branches": {
        "Levels": _count(2, 5, "How many times the wood forks"),
        "Count": _count(11, 1000, "Branches on the trunk. Drawn branches get fewer, by length"),
        "Start": _share(0.35, "How far up the trunk the branches begin"),
        "Angle": _number(radians(70), 0, pi, "Between a branch and its parent", "ANGLE"),
        "Length": _number(0.55, 0, 4, "Of a branch, against the trunk"),
        "Droop": _number(-0.2, -4, 4, "How much branches sag. Below zero they reach up"),
        "Cone": _share(0, "From a round crown to a pointed one"),
        "Gnarl": _share(0.5, "How crooked the branches are"),
        "Twigs": _count(5, 100, "Forks on each branch, at every level after the first"),
        "Twig Length": _number(0.45, 0, 4, "Of a twig, against its branch"),
        "Twig Droop": _number(0, -4, 8, "How much twigs hang"),
    },
    "Bark Strokes": {
        "Density": _number(70, 0, 1e6, "Strokes on a metre of trunk. Thinner wood gets fewer"),
        "Size": _metres(0.8, "Length of a stroke on the trunk"),
        "Offset": _metres(0.04, "The furthest that a stroke stands off the bark"),
        "Jitter": _share(0.5, "How much strokes differ in size and turn from the curve"),
    },
    "Leaves": {
        "Leaves": ("boolean", True, "Turn off for a bare tree", {"is_panel_toggle": True}),
        "Dabs": _count(90, 1_000_000, "Dabs on each of the last twigs"),
        "Dab Size": _metres(0.45, "Length of a dab"),
        "Dab Width": _number(0.6, 0.02, 2, "Against its length"),
        "Clump Size": _metres(0.6, "How far dabs lie from their twig"),
        "Flatten": _share(0.35, "Presses clumps into layers"),
        "Spread": _share(0.3, "How much of a twig bears dabs, from its tip"),
        "Comb": _share(0.1, "From dabs that wrap round their clump to dabs along their twig"),
    },
    "Leaf Colours": {
        "Leaf Light": _colour(0.68, 0.68, 0.13, "The tops of the masses"),
        "Leaf": _colour(0.14, 0.3, 0.05, "The leaves' own colour"),
        "Leaf Shade": _colour(0.012, 0.06, 0.085, "The undersides and the depths"),
        "Accent": _colour(0.6, 0.36, 0.06, "A few dabs of another colour"),
        "Accents": _share(0.05, "The share of dabs in the accent's colour"),
    },
    "Bark Colours": {
        "Bark Light": _colour(0.46, 0.31, 0.17, "The lightest strokes"),
        "Bark": _colour(0.16, 0.09, 0.05, "The bark's own colour"),
        "Bark Shade": _colour(0.04, 0.03, 0.05, "The darkest strokes"),
        "Scar": _colour(0.1, 0.14, 0.05, "Short marks on the bark"),
        "Scars": _share(0.05, "The share of strokes that are scars"),
    },
    "Light": {
        "Roughness": _share(0.9, "From wet paint to dry"),
        "Follow Day": ("boolean", True, "Own light follows the time of day, if there is one", {}),
        "Direction": (
            "vector",
            (-0.6, -0.4, 0.7),
            "Towards the tree's own light, in the world",
            {"min_value": -1, "max_value": 1},
        ),
    },
    "Wind": {
        "Sway": _metres(0.08, "How far the top of the tree moves"),
        "Speed": _number(0.3, 0, 10, "Sways in a second"),
        "Heading": _number(0, -2 * pi, 2 * pi, "Where the wind blows to, from X", "ANGLE"),
    },
    "Cards": {
        "Merge Cards": ("boolean", False, "One mesh, for a tree that is itself instanced", {}),
        "Bark Paint": ("material", None, "The material of the wood and its strokes", {}),
        "Leaf Paint": ("material", None, "The material of the dabs", {}),
    },
}
_SETTINGS = {name: setting for panel in PANELS.values() for name, setting in panel.items()}


def declare(tree: GeometryTree, *names: str, in_panel: bool = False) -> SimpleNamespace:
    """Add these inputs to a group. Returns their sockets, as attributes in snake case."""
    sockets = SimpleNamespace()
    for name in names:
        kind, default, tip, options = _SETTINGS[name]
        options = {key: options[key] for key in options if in_panel or key != "is_panel_toggle"}
        socket = getattr(tree.inputs, kind)(
            name, default, description=tip, structure_type="SINGLE", **options
        )
        setattr(sockets, _attribute(name), socket)
    return sockets


def group_node(group: type[_GroupT], sockets: SimpleNamespace, **others: InputAny) -> _GroupT:
    """Add a node of the group, and link each setting that it declares to the one in `sockets`."""
    names = [each.name for each in declared(group.create_group()).values()]
    given = {name: getattr(sockets, _attribute(name)) for name in names if name in _SETTINGS}
    return group(**given | {name.replace("_", " ").title(): others[name] for name in others})


def _attribute(name: str) -> str:
    return name.lower().replace(" ", "_")
