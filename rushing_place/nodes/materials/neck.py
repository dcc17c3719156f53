"""The neck and shoulders, where collarbones and locks of hair would make true shade ragged."""

from nodebpy import geometry as g
from nodebpy.builder import FloatSocket, GeometrySocket, IntegerSocket, VectorSocket

from ...scene.faces.necks import NECK_REACH

# In radii of the head.
_FADE = 1
_SEAM = 1e-3
_JAW = 0.5  # how far below the head's middle the neck begins
_CHIN = 0.35  # how much lower the ball that casts is
_WIDTH = 0.92
_RAISED = 0.3  # The light is raised, so that there is always some shadow under the chin.


def calm_normal(
    mesh: GeometrySocket, centre: VectorSocket, up: VectorSocket, steps: IntegerSocket
) -> VectorSocket:
    """A field of smoothed normals. Their length is how much they count."""
    radius, outward = up.length(), g.Position().o.position - centre
    away = outward.length() / radius
    with g.Frame("Smooth the normals near the head, across seams"):
        near = g.DeleteGeometry(
            g.SeparateComponents(mesh).o.mesh, (away > NECK_REACH + _FADE) | (steps < 1)
        )
        near = g.MergeByDistance(near, distance=radius * _SEAM).o.geometry
        smooth = g.BlurAttribute.vector(g.Normal().o.normal, steps).o.value
        found = g.SampleIndex.point.vector(near, smooth, g.SampleNearest(near).o.index).o.value
    share = away.map_range(NECK_REACH, NECK_REACH - _FADE) * _below_jaw(outward, up, radius)
    return found.normalize().scale(share)


def in_shadow_of_head(
    outward: VectorSocket, up: VectorSocket, radius: FloatSocket, light: VectorSocket
) -> FloatSocket:
    """1 where the head's ball hides the light from a point below the jaw. `up` has length 1."""
    place, light = outward + up.scale(radius * _CHIN), (light + up.scale(_RAISED)).normalize()
    nearest = place - light.scale(place.dot(light).min(0))
    return (nearest.length() < radius * _WIDTH) * (outward.dot(up) < radius * -_JAW)


def _below_jaw(outward: VectorSocket, up: VectorSocket, radius: FloatSocket) -> FloatSocket:
    return (outward.dot(up) / (radius * radius)).map_range(0, -_JAW)
