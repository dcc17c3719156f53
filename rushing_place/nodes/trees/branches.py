from math import tau

from nodebpy import geometry as g

from ...blender.names import RP_LIMB
from ..group import GeometryGroup, GeometryTree
from .fields import along, around, captured, limited, of_spline, random_vector, spline_count
from .settings import PANELS, declare, group_node

MOST_BRANCHES = 20_000
POINTS = 9
GOLDEN_ANGLE = 2.39996


class TreeFork(GeometryGroup):
    """One level of branches, grown from the level before."""

    def _build_group(self, tree: GeometryTree) -> None:
        parents, is_first = tree.inputs.geometry("Parents"), tree.inputs.boolean("Is First")
        given = declare(tree, "Seed", "Count", "Start", "Angle", "Length", "Droop", "Cone", "Gnarl")
        index, length = g.Index().o.index, g.SplineLength().o.length
        with g.Frame("Buds"):
            most = (MOST_BRANCHES / spline_count(parents).max(1)).floor()
            count = limited(given.count, most, f"A level stops at {MOST_BRANCHES:,} branches")
            reach = of_spline(parents, index, length)
            share = is_first.switch.float(1, (reach / of_spline(parents, 0, length)).min(1))
            seeds, parent, reach, count = captured(
                g.Points(spline_count(parents)),
                parent=index,
                reach=reach,
                count=(count * share).ceil(),
            )
            buds = g.DuplicateElements.point(seeds, amount=count).o
        with g.Frame("Where each starts, and which way"):
            luck = random_vector(given.seed, 1)
            rank = (buds.duplicate_index + luck.x * 0.6 + 0.4) / count
            here = along(parents, parent, rank.mix.float(given.start, 1))
            turn = buds.duplicate_index * GOLDEN_ANGLE + luck.y * 0.6
            out = around(here, turn + random_vector(given.seed, 2, parent).x * tau)
            angle = given.angle * (1 - rank * rank * given.cone.mix.float(0.6, 0.2))
            outline = given.cone.mix.float(1 - rank * rank * 0.5, 1.08 - rank)
            reach = reach * given.length * outline * luck.z.mix.float(0.82, 1.12)
            limb = of_spline(parents, parent, g.NamedAttribute.integer(RP_LIMB).o.attribute)
            limb = is_first.switch.integer(limb, index)
            buds = g.StoreNamedAttribute.point.integer(buds.geometry, name=RP_LIMB, value=limb)
            buds, branch, start, heading, reach, radius = captured(
                buds,
                branch=index,
                start=here.position,
                heading=here.tangent * angle.cos() + out * angle.sin(),
                reach=reach,
                radius=(here.value * 0.68).min(reach * 0.032),
            )
        with g.Frame("Grow in even steps"):
            points = g.DuplicateElements.point(buds, amount=POINTS).o
            age = points.duplicate_index / (POINTS - 1)
            crook = random_vector(given.seed, 3, index // 2, low=-1) * given.gnarl
            way = heading + crook * (age + 0.3) + (age * given.droop) * (0, 0, -2)
            step = way.normalize() * (reach / (POINTS - 1))
            grown = g.SetPosition(points.geometry, position=start + step.point.trailing(branch))
            grown = g.SetPointRadius(grown, radius=radius * age.mix.float(1, 0.2))
        g.PointsToCurves(grown, branch) >> tree.outputs.geometry("Branches")


class TreeBranches(GeometryGroup):
    """Every level of branches, and the last level alone."""

    def _build_group(self, tree: GeometryTree) -> None:
        stems = tree.inputs.geometry("Stems")
        given = declare(tree, "Seed", *PANELS["Branches"])
        zone = g.RepeatZone(given.levels.min(5))
        last, grown = zone.items.geometry(stems, "Last"), zone.items.geometry(name="Grown")
        is_first = zone.iteration == 0
        fork = group_node(
            TreeFork,
            given,
            parents=last.current,
            is_first=is_first,
            seed=given.seed * 5 + zone.iteration,
            count=is_first.switch.integer(given.twigs, given.count),
            start=is_first.switch.float(0.3, given.start),
            angle=is_first.switch.float(given.angle * 0.8, given.angle),
            length=is_first.switch.float(given.twig_length, given.length),
            droop=is_first.switch.float(given.twig_droop, given.droop),
            cone=is_first.switch.float(0, given.cone),
        ).o.branches
        (spline_count(fork) > 0).switch.geometry(last.current, fork) >> last.next
        g.JoinGeometry([grown.current, fork]) >> grown.next
        grown.result >> tree.outputs.geometry("Branches")
        last.result >> tree.outputs.geometry("Twigs")
