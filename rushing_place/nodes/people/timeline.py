"""How far a crowd has come, from its pace or from the table of its keys."""

from nodebpy import geometry as g
from nodebpy.builder import FloatSocket, GeometrySocket, IntegerSocket, SocketAccessor, VectorSocket

from ...blender.names import RP_FOOTING, RP_SECONDS
from ...scene.people.gait import stride_length
from ..group import GeometryGroup, GeometryTree


class EvenTable(GeometryGroup):
    """Read between the rows of a table whose keys are evenly spaced, or beyond its ends."""

    class Outputs(SocketAccessor):
        value: VectorSocket

    o: Outputs

    def _build_group(self, tree: GeometryTree) -> None:
        table = tree.inputs.geometry("Table")
        key, value = tree.inputs.float("Key"), tree.inputs.vector("Value")
        wanted = tree.inputs.float("At")
        last = g.DomainSize(table).o.point_count - 1
        low, high = (g.SampleIndex.point.float(table, key, row).o.value for row in (0, last))
        place = wanted.map_range(low, high, 0.0, last, clamp=False)
        row = (place // 1).clamp(0, last - 1)
        first, second = (
            g.SampleIndex.point.vector(table, value, at).o.value for at in (row, row + 1)
        )
        first + (second - first) * (place - row) >> tree.outputs.vector("Value")


def warn_if_stale(table: GeometrySocket, pace: FloatSocket) -> None:
    times, footing = g.NamedAttribute.float(RP_SECONDS), g.NamedAttribute.vector(RP_FOOTING)
    row = EvenTable(Table=table, Key=times, Value=footing, At=g.SceneTime().o.seconds)
    is_stale = (g.DomainSize(table).o.point_count > 1) & (abs(row.o.value.z - pace) > 0.01)
    g.Warning.warning(
        is_stale, "The pace has changed. Enable Rushing Place for people to follow it"
    )


def held_seconds(step: IntegerSocket) -> FloatSocket:
    """The time of the pose that this frame shows. Poses change while the shutter is closed."""
    with g.Frame("Steps"):
        now = g.SceneTime().o
        drawing = ((now.frame - 0.5) / step // 1) * step + 1
        # Nodes are not told the frame rate. Rounded, it is the same number on every frame.
        rate = ((now.frame / now.seconds * 1000 + 0.5) // 1) / 1000
        return (step > 1).switch.float(now.seconds, drawing / rate)


class CrowdTimeline(GeometryGroup):
    """The ground covered and the strides taken by now, and the ground covered at any stride."""

    class Outputs(SocketAccessor):
        distance: FloatSocket
        strides: FloatSocket
        gait_pace: FloatSocket
        distance_then: FloatSocket

    o: Outputs

    def _build_group(self, tree: GeometryTree) -> None:
        table, pace = tree.inputs.geometry("Table"), tree.inputs.float("Pace")
        strides = tree.inputs.float("At Strides")
        is_keyed = g.DomainSize(table).o.point_count > 1
        seconds, stride = tree.inputs.float("Seconds"), stride_length(pace)
        with g.Frame("Now"):
            steady = g.CombineXYZ(pace * seconds, pace * seconds / stride, pace)
            times = g.NamedAttribute.float(RP_SECONDS).o.attribute
            keyed = EvenTable(Table=table, Key=times, Value=g.Position(), At=seconds)
            now = is_keyed.switch.vector(steady, keyed)
        with g.Frame("At a stride"):
            footing = g.NamedAttribute.vector(RP_FOOTING).o.attribute
            found = EvenTable(Table=table, Key=footing.x, Value=footing, At=strides)
            distance = is_keyed.switch.float(strides * stride, found.o.value.y)
        now.x >> tree.outputs.float("Distance")
        now.y >> tree.outputs.float("Strides")
        now.z >> tree.outputs.float("Gait Pace")
        distance >> tree.outputs.float("Distance Then")
