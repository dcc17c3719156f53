"""Heaped clouds on the dome of the sky."""

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, Socket, SocketAccessor

from ..group import ShaderGroup, ShaderTree
from ..shared.bands import Bands


class CloudDepth(ShaderGroup):
    """How far inside a cloud a direction is. Below 0 the sky is clear."""

    class Outputs(SocketAccessor):
        depth: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        view, drift = tree.inputs.vector("View"), tree.inputs.vector("Drift")
        cover, size = tree.inputs.float("Cover"), tree.inputs.float("Size")
        up = view.z.max(0)
        with s.Frame("Masses flatten towards the horizon"):
            place = view.scale(1 / ((up + 0.32) * size)) + drift
            mass = s.NoiseTexture(place, scale=1.25, detail=1.5, noise_dimensions="2D").o.factor
        with s.Frame("Billows stay round"):
            place = view.scale(1 / ((up + 0.75) * size)) + drift * 0.45
            billow = s.VoronoiTexture(
                vector=place,
                voronoi_dimensions="2D",
                scale=11,
                detail=1.6,
                roughness=0.45,
                lacunarity=2.3,
            ).o.distance
        with s.Frame("A bank lies on the horizon"):
            bank = up.map_range(0.1, 0, 0, 0.13) * cover.map_range(0, 0.2, 0, 1)
        level = cover.map_range(0, 1, 0.68, 0.14) + cover.map_range(0.1, 0, 0, 0.4)
        mass - billow * billow * 0.11 + bank - level >> tree.outputs.float("Depth")


class Clouds(ShaderGroup):
    """Where there is cloud, and its light in bands."""

    class Outputs(SocketAccessor):
        cloud: FloatSocket
        light: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        view, light = tree.inputs.vector("View"), tree.inputs.vector("Light")
        shape: dict[str, Socket] = {"Drift": tree.inputs.vector("Drift")}
        shape |= {name: tree.inputs.float(name) for name in ("Cover", "Size")}
        softness = tree.inputs.float("Softness")

        depth = CloudDepth(View=view, **shape).o.depth
        with s.Frame("A cloud is lit where it thins towards the light"):
            across = (light - view * view.dot(light)).normalize()
            towards = across * 0.7 + (0, 0, 1) * light.z.map_range(0, 0.3, 0.15, 0.8)
            beside = (view + towards * (shape["Size"] * 0.018)).normalize()
            thinning = depth - CloudDepth(View=beside, **shape).o.depth
            lit = thinning.mul_add(5.5, 0.72) - depth * 1.7
        depth.map_range(0, softness.mul_add(0.04, 0.003), 0, 1) >> tree.outputs.float("Cloud")
        Bands(Value=lit, Count=4, Softness=softness).o.value >> tree.outputs.float("Light")
