"""The crowd's modifier: who is in it, and what they wear."""

from types import SimpleNamespace

from nodebpy import geometry as g
from nodebpy.builder import FloatSocket, IntegerSocket

from ...blender.names import RP_PART, RP_SHADE
from ...scene.people.crowd_parts import CROWD_BONES, PIECES
from ...scene.people.gait import MAX_PACE
from ...scene.people.skeleton import HEIGHT
from ..group import GeometryTree, Modifier
from ..shared.sockets import factor, number
from .figure import CrowdFigure
from .lanes import CrowdLanes
from .timeline import held_seconds, warn_if_stale

_MOST_PEOPLE = 5000


class Crowd(Modifier):
    """Mannequins who walk or run along a curve, with their feet planted at any pace."""

    def _build_group(self, tree: GeometryTree) -> None:
        given = _declare(tree)
        path = g.ObjectInfo(given.path, transform_space="RELATIVE").o.geometry
        lanes = CrowdLanes(Path=path, Width=given.width, Oncoming=given.oncoming).o.lanes
        lane_count = g.DomainSize(lanes, component="CURVE").o.spline_count
        g.Warning.warning(lane_count < 1, "Choose a path: a curve with no bevel")
        table = g.ObjectInfo(given.table).o.geometry
        warn_if_stale(table, given.pace)
        seconds = held_seconds(given.frame_step)

        with g.Frame("A point for each part of each person"):
            parts = g.SplitToInstances.point(
                given.parts, group_id=g.NamedAttribute.integer(RP_PART)
            )
            part_count = g.DomainSize(parts, component="INSTANCES").o.instance_count
            total = given.count * part_count
            points = g.SetID(g.Points(total * lane_count.min(1)), id=g.Index())
            point = g.ID().o.id
            person, part = point // part_count, point % part_count
            code = g.SampleIndex.instance.integer(parts, parts.o.group_id, part).o.value
            piece, bone = code // len(CROWD_BONES), code % len(CROWD_BONES)

        def chance(topic: IntegerSocket | int, owner: IntegerSocket = person) -> FloatSocket:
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
            figure = CrowdFigure(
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
                Seconds=seconds,
            ).o

        people = g.InstanceOnPoints(points, is_worn, parts, pick_instance=True, instance_index=part)
        people = g.SetInstanceTransform(people, transform=figure.transform)
        people = g.StoreNamedAttribute.instance.float(
            people, name=RP_SHADE, value=chance(piece + 8)
        )
        # A new id on each lap, or motion blur would streak a person from the end to the start.
        g.SetID(people, id=point + figure.laps * total) >> tree.outputs.geometry("Geometry")


def _declare(tree: GeometryTree) -> SimpleNamespace:
    """Add the modifier's inputs, and return their sockets."""
    inputs = tree.inputs
    given = SimpleNamespace(parts=inputs.geometry("Geometry"))
    given.path = inputs.object("Path", description="The curve that people follow")
    given.count = inputs.integer(
        "Count", 30, min_value=0, max_value=_MOST_PEOPLE, description="How many people there are"
    )
    tip = "Metres a second. People stand at 0, stroll at 1, hurry at 2 and run from 2.8"
    given.pace = number(tree, "Pace", 1.5, tip, 0, MAX_PACE)
    given.width = number(tree, "Width", 3.0, "How wide the stream of people is", 0, 200, "DISTANCE")
    given.oncoming = factor(tree, "Oncoming", 0.0, "The share of lanes that go the other way")
    with inputs.panel("Variety", default_closed=True):
        given.height = number(tree, "Height", 1.75, "The average height", 0.1, 100, "DISTANCE")
        given.height_spread = number(
            tree, "Height Spread", 0.07, "How much heights differ", 0, 0.5, "FACTOR"
        )
        given.pace_spread = number(
            tree, "Pace Spread", 0.1, "How much the lanes' paces differ", 0, 0.5, "FACTOR"
        )
        given.seed = inputs.integer("Seed", 0, description="Another number gives other people")
    with inputs.panel("Clothes", default_closed=True):
        given.coats = factor(tree, "Coats", 0.4, "The share of people in long coats")
        given.suits = factor(tree, "Suits", 0.6, "The share in suits, as far as coats leave room")
        given.hats = factor(tree, "Hats", 0.35, "The share in hats")
        given.cases = factor(tree, "Briefcases", 0.35, "The share who carry briefcases")
        given.backpacks = factor(tree, "Backpacks", 0.15, "The share with backpacks")
    tip = "The sum of the keyed pace, which the extension keeps up to date"
    given.table = inputs.object("Pace Table", description=tip, hide_in_modifier=True)
    tip = "Frames for each pose: 2 puts the crowd on twos"
    given.frame_step = inputs.integer("Frame Step", 1, min_value=1, max_value=24, description=tip)
    return given
