"""The course that flying paper is towed along."""

from math import tau

from nodebpy import geometry as g
from nodebpy.builder import FloatSocket
from nodebpy.types import InputFloat

from ...blender.names import RP_TOW
from ...scene.cloth.baking import PINS
from ...scene.people.gait import ease
from ..group import GeometryTree, Modifier
from ..shared.sockets import number


class Whirl(Modifier):
    """Carry each sheet of a pile round a whirlwind, as a guide for the cloth that follows."""

    def _build_group(self, tree: GeometryTree) -> None:
        inputs = tree.inputs
        sheets = inputs.geometry("Geometry")
        radius = number(tree, "Radius", 1.8, "How far out the paper flies", 0.1, 100, "DISTANCE")
        tip = "The radius that stays clear, so that someone can stand in the middle"
        eye = number(tree, "Eye", 0.8, tip, 0.1, 100, "DISTANCE")
        height = number(tree, "Height", 2.6, "How high the paper flies", 0.1, 100, "DISTANCE")
        tip = "Metres a second, round the middle"
        speed = number(tree, "Speed", 1.5, tip, -10, 10)
        seed = inputs.integer("Seed", 0, description="Another number gives other flights")
        with inputs.panel("From a Pile", default_closed=True):
            tip = "Lie in a pile at first, and be blown off it"
            is_piled = inputs.boolean("From a Pile", False, description=tip, is_panel_toggle=True)
            tip = "The frame on which the top sheet leaves"
            lift_off = inputs.integer("Lift Off", 1, description=tip)
            tip = "The frames that it takes for all the sheets to leave"
            duration = inputs.integer("Duration", 36, min_value=1, description=tip)
        island, time = g.MeshIsland().o, g.SceneTime().o

        def chance(topic: int, low: InputFloat = 0, high: InputFloat = 1) -> FloatSocket:
            return g.RandomValue.float(low, high, island.island_index, seed * 16 + topic).o.value

        with g.Frame("Flight"):
            out = chance(0, eye, radius)
            angle = chance(1, 0, tau) + time.seconds * speed * chance(2, 0.7, 1.3) / out
            swell = (chance(3, 0, tau) + time.seconds * chance(4, 0.5, 1.3)).sin()
            level = height * (chance(5, 0.3, 0.8) + 0.2 * swell)
            place = g.CombineXYZ(out * angle.cos(), out * angle.sin(), level).o.vector
            tumble = g.CombineXYZ(chance(6, -2, 2), chance(7, -2, 2), chance(8, -2, 2)).o.vector
        with g.Frame("Leaving the pile"):
            leaves = lift_off + duration * island.island_index / island.island_count
            flying = is_piled.switch.float(1.0, ease(time.frame - leaves, 0.0, 20.0))
            askew = g.CombineXYZ(z=chance(9, -0.15, 0.15)).o.vector
            turn = (askew + tumble * flying).euler_to_rotation()
            position = g.Position().o.position.rotate(turn) + place * flying
            pins = (flying > 0.1).switch.float(1.0, g.NamedAttribute.float(RP_TOW))
        sheets = g.StoreNamedAttribute.point.float(sheets, name=PINS, value=pins)
        g.SetPosition(sheets, position=position) >> tree.outputs.geometry("Geometry")
