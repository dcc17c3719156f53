"""Turning smooth paint into a border of brush strokes."""

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor, VectorSocket

from ..group import ShaderGroup, ShaderTree
from ..lighting.clock import Clock
from ..shared.sockets import factor

_THIN = 3.6  # how many times longer than wide a stroke is


class CanvasStrokes(ShaderGroup):
    """Brush strokes that fill space, each with a value of its own from 0 to 1."""

    class Outputs(SocketAccessor):
        value: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        at = tree.inputs.vector("Position", hide_value=True, description="In strokes' lengths")
        across = tree.inputs.vector("Across", (0, 0, 1), description="Their narrow direction")
        bristles = tree.inputs.float("Bristles", 0.5, description="How ragged their ends are")

        # Flattened Voronoi cells meet a surface at almost any angle in long, thin shapes.
        with s.Frame("Bend"):
            normal = across.normalize()
            height = at.dot(normal) + _noise(at * 0.45).o.factor * 0.9
            flat = at - at.project(normal)
        with s.Frame("Bristles"):
            hairs = _noise(flat * 0.9 + normal * (height * 30), detail=1).o.color
            hairs = s.VectorMath.subtract(hairs, (0.5, 0.5, 0.5)).o.vector * bristles
        with s.Frame("Strokes"):
            squashed = flat + (hairs - hairs.project(normal)) * 2.2 + normal * (height * _THIN)
            stroke = s.VoronoiTexture(vector=squashed, scale=1.0).o.color
            value = s.SeparateXYZ(stroke).o.x + hairs.x * 0.7
        value.clamp(0, 1) >> tree.outputs.float("Value")


class CanvasBorder(ShaderGroup):
    """The paint that has arrived by this frame, and its border in brush strokes."""

    class Outputs(SocketAccessor):
        mask: FloatSocket
        paint: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        take = tree.inputs
        cells = take.vector("Cells", hide_value=True, description="What the atlas holds here")
        position = take.vector("Position", hide_value=True, description="A point in the world")

        break_up = factor(
            tree, "Break Up", 0.9, "How far strokes stray across the paint's soft edge"
        )
        size = take.float(
            "Stroke Size", 1.0, "A stroke's length", min_value=0.0001, subtype="DISTANCE"
        )
        bristles = factor(tree, "Bristles", 0.6, "How ragged the strokes' ends are")
        blur = factor(tree, "Blur", 0.03, "How gradually one side gives way to the other")
        across = take.vector(
            "Across",
            (0.3, 0.75, 0.6),
            "The direction in the world in which strokes are narrow",
            min_value=-1,
            max_value=1,
            subtype="XYZ",
        )
        with take.panel("Motion", default_closed=True):
            drift = take.float(
                "Drift", 0.0, "Strokes' lengths moved in a frame", min_value=0, max_value=10
            )
            hold = take.float(
                "Hold", 1.0, "Frames for which strokes keep still", min_value=1, max_value=100
            )
            fade = take.float(
                "Trail Fade",
                4.0,
                "Frames that a trail takes to fill in",
                min_value=1,
                max_value=1000,
            )

        clock = Clock()
        frame = clock.o.frame
        with s.Frame("Paint so far"):
            age = frame - cells.z / cells.y
            paint = cells.x.max(cells.y.min((age + 1) / fade)).clamp(0, 1)
        with s.Frame("Strokes"):
            moved = frame // hold * hold * drift
            strokes = CanvasStrokes(
                position=position / size + moved * (0.8, -0.5, 0.33),
                across=across,
                bristles=bristles,
            )
        with s.Frame("Border"):
            # Whatever the strokes, no paint stays 0 and full paint stays 1.
            width = blur.max(0.001)
            level = (strokes.o.value - 0.5) * break_up * (1 - width) * 0.98 + 0.5
            mask = ((paint - level) / width + 0.5).clamp(0, 1)
        mask >> tree.outputs.float("Mask")
        paint >> tree.outputs.float("Paint")


def _noise(vector: VectorSocket, detail: float = 0) -> s.NoiseTexture:
    return s.NoiseTexture(vector=vector, scale=1.0, detail=detail)
