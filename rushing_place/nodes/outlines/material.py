"""The materials that all hulls share, which only the camera sees."""

from typing import Any

from nodebpy import shader as s

from ...backends.compositor.groups import KEY
from ...scene.outlines.names import ADAPTIVE_AOV, HULL_AOV, MOST_NESTED

IS_HULL = "rp_is_hull"
COLOUR, ADAPTIVE, RAY = "rp_outline_colour", "rp_outline_adaptive", "rp_outline_ray"
REDRAWN = [f"rp_outline_redrawn_{level + 1}" for level in range(MOST_NESTED)]
"""One for each level of nesting, since a shader sees only the innermost value of a name."""
_SAME_VIEW = 0.995  # a cosine, loose enough for depth of field


def outline_material(part: str, *, shows_in_solid: bool) -> Any:
    with s.material(f"RP Outline {part}", clear=True) as built:
        surface: Any = s.Geometry().o
        with s.Frame("Fins show only from where they were made for"):
            ray: Any = s.Attribute(attribute_name=RAY).o.vector
            looking: Any = s.VectorTransform(surface.incoming).o.vector
            is_astray = looking.normalize().dot(ray.normalize()) > -_SAME_VIEW
            in_view = 1 - is_astray * (ray.length() > 0)
        with s.Frame("An instance of a collection draws its own hull instead"):
            for name in REDRAWN:
                mark: Any = s.Attribute(attribute_type="INSTANCER", attribute_name=name).o.factor
                in_view = in_view * (1 - mark)
        with s.Frame("Light passes, and so does the view of the near side"):
            seen = s.LightPath().o.is_camera_ray * (1 - surface.backfacing) * in_view
        with s.Frame("For the compositor"):
            s.AOVOutput(value=seen, aov_name=HULL_AOV)
            adaptive: Any = s.Attribute(attribute_name=ADAPTIVE).o.factor
            s.AOVOutput(value=seen * adaptive, aov_name=ADAPTIVE_AOV)
        ink = s.Emission(s.Attribute(attribute_name=COLOUR).o.color)
        s.MaterialOutput(s.MixShader(seen, s.TransparentBSDF(), ink))
    material: Any = built.material
    material[KEY] = f"nodes.outline_{part.lower()}_material"
    material.cycles.emission_sampling = "NONE"
    material.use_backface_culling = material.use_transparent_shadow = True
    material.diffuse_color = (0, 0, 0, float(shows_in_solid))
    material.metallic = material.roughness = 1  # no highlights there
    return material
