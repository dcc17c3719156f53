"""The materials that all hulls share, which only the camera sees."""

from bpy.types import Material
from nodebpy import shader as s

from ...blender.names import (
    RP_HULL,
    RP_HULL_ADAPTIVE,
    RP_KEY,
    RP_OUTLINE_ADAPTIVE,
    RP_OUTLINE_COLOUR,
    RP_OUTLINE_RAY,
    redrawn_attribute,
)
from ...scene.outlines.copies import MOST_NESTED

REDRAWN = [redrawn_attribute(level + 1) for level in range(MOST_NESTED)]
"""One for each level of nesting, since a shader sees only the innermost value of a name."""
_SAME_VIEW = 0.995  # a cosine, loose enough for depth of field


def outline_material(part: str, *, shows_in_solid: bool) -> Material:
    with s.material(f"RP Outline {part}", clear=True) as built:
        surface = s.Geometry().o
        with s.Frame("Fins show only from where they were made for"):
            ray = s.Attribute(attribute_name=RP_OUTLINE_RAY).o.vector
            looking = s.VectorTransform(surface.incoming).o.vector
            is_astray = looking.normalize().dot(ray.normalize()) > -_SAME_VIEW
            in_view = 1 - is_astray * (ray.length() > 0)
        with s.Frame("An instance of a collection draws its own hull instead"):
            for name in REDRAWN:
                mark = s.Attribute(attribute_type="INSTANCER", attribute_name=name).o.factor
                in_view = in_view * (1 - mark)
        with s.Frame("Light passes, and so does the view of the near side"):
            seen = s.LightPath().o.is_camera_ray * (1 - surface.backfacing) * in_view
        with s.Frame("For the compositor"):
            s.AOVOutput(value=seen, aov_name=RP_HULL)
            adaptive = s.Attribute(attribute_name=RP_OUTLINE_ADAPTIVE).o.factor
            s.AOVOutput(value=seen * adaptive, aov_name=RP_HULL_ADAPTIVE)
        ink = s.Emission(s.Attribute(attribute_name=RP_OUTLINE_COLOUR).o.color)
        s.MaterialOutput(s.MixShader(seen, s.TransparentBSDF(), ink))
    material = built.material
    material[RP_KEY] = f"nodes.outline_{part.lower()}_material"
    material.cycles.emission_sampling = "NONE"
    material.use_backface_culling = material.use_transparent_shadow = True
    material.diffuse_color = (0, 0, 0, float(shows_in_solid))
    material.metallic = material.roughness = 1  # no highlights in Solid shading
    return material
