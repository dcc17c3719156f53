from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor

from ..group import ShaderGroup, ShaderTree
from ..shared.sockets import factor, number
from ..shared.warp import Warp


def foam_inputs(tree: ShaderTree) -> dict[str, FloatSocket]:
    return {
        "Foam Width": number(tree, "Foam Width", 0.35, "In metres. 0 gives no foam", 0, 100),
        "Lace": factor(tree, "Lace", 0.6, "How far foam with holes in it reaches beyond that"),
        "Rings": factor(tree, "Rings", 0.6, "The strength of the lines that roll to the shore"),
        "Wander": factor(tree, "Wander", 0.5, "Broad noise on the foam's edge"),
        "Fray": factor(tree, "Fray", 0.4, "Fine noise on the foam's edge"),
    }


class WaterFoam(ShaderGroup):
    """Three layers of foam by distance from the shore: a solid lip, lace and rolling rings."""

    class Outputs(SocketAccessor):
        foam: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        shore = tree.inputs.float("Shore", 0, "Metres to the shore")
        place = tree.inputs.vector("Place", None, "Metres along the flow", hide_value=True)
        time = tree.inputs.float("Time", 0, "Seconds")
        width, reach, rings, wander, fray = foam_inputs(tree).values()

        with s.Frame("Distance in widths, with two layers of noise"):
            place = place.scale(1 / width)
            drifting = place + s.CombineXYZ(z=time * 0.5).o.vector
            broad = Warp(Vector=place, Position=drifting, Amount=0.5, Scale=0.35, Detail=1).o
            fine = Warp(Position=drifting, Amount=fray * 0.3, Scale=2.2, Detail=1).o.value
            lapping = time.mul_add(1.3, broad.value * 3).sin() * 0.1
            out = shore / width * (broad.value * wander).mul_add(1.4, lapping + 1) + fine
        lip = out < 0.5
        with s.Frame("Lace: Voronoi holes that widen until nothing is left between them"):
            cells = s.VoronoiTexture(broad.vector, scale=1.25, voronoi_dimensions="2D").o
            end = reach.mul_add(2.6, 0.51)
            lace = (cells.distance > out.map_range(0.5, end, 0.22, 0.8)) * (out < end)
        with s.Frame("Rings, which thicken as they come in"):
            wave = out.mul_add(0.75, time * 0.22).fraction()
            thickness = out.map_range(4.2, 1.2, -0.12, 0.17) + broad.value.mul_add(0.25, fine * 0.4)
            ring = ((wave - 0.5).abs() * 2 < thickness) * (out < 4.2)
        foam = lip.max(lace * 0.55).max(ring * rings) * (width > 0)
        foam >> tree.outputs.float("Foam", description="How much of the water it covers")
