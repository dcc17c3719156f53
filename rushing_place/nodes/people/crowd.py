"""The crowd's modifier: who is in it, and what they wear."""

from types import SimpleNamespace
from typing import Any

from nodebpy import geometry

from ...blender.names import RP_PART, RP_SHADE
from ...scene.people.crowd_parts import CROWD_BONES, PIECES
from ...scene.people.gait import MAX_PACE
from ...scene.people.skeleton import HEIGHT
from ..group import Modifier
from .figure import CrowdFigure
from .lanes import CrowdLanes
from .timeline import warn_if_stale

g: Any = geometry
_MOST_PEOPLE = 5000


class Crowd(Modifier):
    """Mannequins who walk or run along a curve, with their feet planted at any pace."""

    def _build_group(self, tree: Any) -> None:
        given = _declare(tree.inputs)
        path = g.ObjectInfo(given.path, transform_space="RELATIVE").o.geometry
        lanes: Any = CrowdLanes(Path=path, Width=given.width, Oncoming=given.oncoming).o.lanes
        lane_count = g.DomainSize(lanes, component="CURVE").o.spline_count
        g.Warning.warning(lane_count < 1, "Choose a path: a curve with no bevel")
        table = g.ObjectInfo(given.table).o.geometry
        warn_if_stale(table, given.pace)

        with g.Frame("A point for each part of each person"):
            parts = g.SplitToInstances.point(
                given.parts, group_id=g.NamedAttribute.integer(RP_PART)
            )
            part_count = g.DomainSize(parts, component="INSTANCES").o.instance_count
            total = given.count * part_count
            points = g.SetID(g.Points(total * lane_count.min(1)), id=g.Index())
            number = g.ID().o.id
            person, part = number // part_count, number % part_count
            code = g.SampleIndex.instance.integer(parts, parts.o.group_id, part).o.value
            piece, bone = code // len(CROWD_BONES), code % len(CROWD_BONES)

        def chance(topic: Any, owner: Any = person) -> Any:
            return g.RandomValue.float(id=owner, seed=given.seed * 32 + topic).o.value

        with g.Frame("Clothes"):
            top, luggage = chance(0), chance(1)
            has_coat, has_case = top < given.coats, luggage < given.cases
            is_dressed = top < given.coats + given.suits
            wears = {"body": True, "coat": has_coat, "jacket": is_dressed & ~has_coat}
            wears |= {"trousers": is_dressed, "hat": chance(2) < given.hats, "briefcase": has_case}
            wears["backpack"] = luggage > 1 - given.backpacks
            is_worn = g.IndexSwitch.boolean(piece, [wears[name] for name in PIECES])

        with g.Frame("Places"):
            lane = person % lane_count
            in_lane = (given.count - lane - 1) // lane_count + 1
            # One speed to a lane, so that nobody walks through the person in front.
            figure: Any = CrowdFigure(
                Lanes=lanes,
                Table=table,
                Lane=lane,
                Bone=bone,
                Pace=given.pace,
                Place=(person // lane_count + chance(3, lane) + 0.55 * chance(4)) / in_lane,
                Speed=1 + (chance(5, lane) * 2 - 1) * given.pace_spread,
                Size=given.height / HEIGHT * (1 + (chance(6) * 2 - 1) * given.height_spread),
                Phase=chance(7),
                Laden=has_case,
            ).o

        people = g.InstanceOnPoints(points, is_worn, parts, pick_instance=True, instance_index=part)
        people = g.SetInstanceTransform(people, transform=figure.transform)
        people = g.StoreNamedAttribute.instance.float(
            people, name=RP_SHADE, value=chance(piece + 8)
        )
        # Someone who starts the path again is someone new, or motion blur would streak them.
        g.SetID(people, id=number + figure.laps * total) >> tree.outputs.geometry("Geometry")


def _declare(inputs: Any) -> SimpleNamespace:
    def number(
        name: str, default: float, most: float, subtype: str, tip: str, least: float = 0
    ) -> Any:
        limits = {"min_value": least, "max_value": most}
        return inputs.float(name, default, subtype=subtype, description=tip, **limits)

    def share(name: str, default: float, tip: str, most: float = 1) -> Any:
        return number(name, default, most, "FACTOR", tip)

    given = SimpleNamespace(parts=inputs.geometry("Geometry"))
    given.path = inputs.object("Path", description="The curve that people follow")
    given.count = inputs.integer(
        "Count", 30, min_value=0, max_value=_MOST_PEOPLE, description="How many people there are"
    )
    tip = "Metres a second. People stand at 0, stroll at 1, hurry at 2 and run from 2.8"
    given.pace = number("Pace", 1.5, MAX_PACE, "NONE", tip)
    given.width = number("Width", 3.0, 200, "DISTANCE", "How wide the stream of people is")
    given.oncoming = share("Oncoming", 0.0, "The share of lanes that go the other way")
    with inputs.panel("Variety", default_closed=True):
        given.height = number("Height", 1.75, 100, "DISTANCE", "The average height", least=0.1)
        given.height_spread = share("Height Spread", 0.07, "How much heights differ", 0.5)
        given.pace_spread = share("Pace Spread", 0.1, "How much the lanes' paces differ", 0.5)
        given.seed = inputs.integer("Seed", 0, description="Another number gives other people")
    with inputs.panel("Clothes", default_closed=True):
        given.coats = share("Coats", 0.4, "The share of people in long coats")
        given.suits = share("Suits", 0.6, "The share in suits, as far as coats leave room")
        given.hats = share("Hats", 0.35, "The share in hats")
        given.cases = share("Briefcases", 0.35, "The share who carry briefcases")
        given.backpacks = share("Backpacks", 0.15, "The share with backpacks")
    tip = "The sum of the keyed pace, which the extension keeps up to date"
    given.table = inputs.object("Pace Table", description=tip, hide_in_modifier=True)
    return given
