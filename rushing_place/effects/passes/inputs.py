"""All that an effect can read of the frame. Each is declared here, and nowhere else."""

from collections.abc import Callable

from ...pixel import Rgba, Scalar, Vector
from . import colour_and_light, ids
from .declaration import Pass
from .haze import haze
from .ingredients import SKY_DEPTH

CATCHER_DEPTH = SKY_DEPTH * 0.9995
"""That of a shadow catcher, which is sky that can lie in shade. No line marks so small a step."""
SHADE_LIGHT = 0.55
SUBJECT_DEPTH = 5


def _id(kind: str, formula: Callable[[], Vector]) -> Pass[Vector]:
    return Pass(
        Vector,
        (0, 1, 0),
        f"A number for the {kind} that covers most of the pixel, its share, and the runner-up",
        exr=(f"{kind.title()}Number",),
        is_sharp=True,
        formula=formula,
        needs=(f"{kind}s",),
    )


class Inputs:
    image = Pass(Rgba, (0, 0, 0, 1), "The picture so far, as displayed")
    source = Pass(Rgba, (0, 0, 0, 1), "The picture before any effect, after levels")
    depth = Pass(
        Scalar,
        (SKY_DEPTH,),
        "Distance along the camera's axis",
        output="Depth",
        settings=("use_pass_z",),
        exr=("Depth", "Z"),
        letters="Z",
        is_sharp=True,
    )
    normal = Pass(
        Vector,
        (0, 0, 0),
        "The way the surface faces in the world",
        output="Normal",
        settings=("use_pass_normal",),
        exr=("Normal", "N"),
        is_sharp=True,
    )
    # In a file, world position holds marks on whatever does not move.
    rest = Pass(
        Vector, (0, 0, 0), "A position that moves with the surface", exr=("Rest", "Position", "P")
    )
    mask = Pass(Scalar, (0,), "How much of the pixel the chosen objects cover", exr=("Mask",))
    subject = Pass(Scalar, (0,), "How much of the pixel the subject covers", exr=("Subject",))
    particles = Pass(
        Scalar, (0,), "How much of the pixel flying particles cover", exr=("Particles",)
    )
    control = Pass(
        Vector, (0, 0, 0), "The colour painted on the mesh to steer effects", exr=("Control",)
    )
    hull = Pass(Scalar, (0,), "How much of the pixel mesh outlines cover", exr=("Hull", "rp_hull"))
    pixel = Pass(Vector, (0, 0, 0), "Column and row, from 0 at the bottom left")
    size = Pass(Vector, (1, 1, 0), "Width and height in pixels", varies=False)
    cut_before = Pass(Vector, (0, 0, 0), "Pixels cropped from the left and bottom", varies=False)
    cut_after = Pass(Vector, (0, 0, 0), "Pixels cropped from the right and top", varies=False)
    pixel_aspect = Pass(Scalar, (1,), "A pixel's width over its height", varies=False)
    camera_forward = Pass(Vector, (0, 1, 0), "The ray through the frame's middle", varies=False)
    camera_right = Pass(Vector, (1, 0, 0), "The camera's right, of length 1", varies=False)
    camera_up = Pass(Vector, (0, 0, 0.4), "A ray's change over the frame's height", varies=False)
    camera_span = Pass(
        Scalar, (0,), "The height that an orthographic camera sees, or else 0", varies=False
    )
    shade_light = Pass(Scalar, (SHADE_LIGHT,), "The light below which shade begins", varies=False)
    subject_depth = Pass(Scalar, (SUBJECT_DEPTH,), "How far away the subject is", varies=False)
    is_night = Pass(Scalar, (0,), "1 if a black or grey sky is the night", varies=False)
    earlier_ink = Pass(Vector, (0, 0, 0), "Ink of the effect before, as displayed", varies=False)
    earlier_paper = Pass(Vector, (1, 1, 1), "Its paper, as displayed", varies=False)
    earlier_clear = Pass(Scalar, (0,), "1 if that paper is transparent", varies=False)
    frame_number = Pass(Scalar, (1,), "The number of this frame", varies=False)
    surface_colour = Pass(
        Vector,
        (1, 1, 1),
        "The surface's own colour, linear, from 0 to 1",
        exr=("SurfaceColour",),
        letters="RGB",
        formula=colour_and_light.surface_colour,
        needs=("diffuse_colour",),
        estimate=colour_and_light.estimated_colour,
    )
    light = Pass(
        Vector,
        (1, 1, 1),
        "The light that falls on the surface, linear",
        exr=("SurfaceLight",),
        letters="RGB",
        formula=colour_and_light.light,
        needs=("diffuse_colour",),
        estimate=colour_and_light.estimated_light,
    )
    brightness = Pass(
        Scalar,
        (0.5,),
        "The render's rough tone, which needs no view transform",
        exr=("Brightness",),
        formula=colour_and_light.brightness,
        needs=("picture",),
        estimate=colour_and_light.brightness,
    )
    haze = Pass(
        Scalar,
        (0,),
        "How much haze or fog hides the pixel",
        exr=("Haze",),
        formula=haze,
        needs=("volume_direct",),
    )
    object_id = _id("object", ids.object_id)
    asset_id = _id("asset", ids.asset_id)
    material_id = _id("material", ids.material_id)
