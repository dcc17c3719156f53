"""The material of a tree's wood and cards, which reads its colours from the modifier."""

from math import tau

import bpy
import numpy as np
from bpy.types import Image, Material
from nodebpy import shader as s
from nodebpy.builder import ColorSocket, FloatSocket, SocketAccessor, VectorSocket

from ...blender.names import (
    CARD_UV,
    RP_CARD,
    RP_COLOUR,
    RP_DIRECTION,
    RP_FINISH,
    RP_KEY,
    RP_LIGHT,
    RP_NORMAL,
    RP_PAINTED,
    RP_REST_OFFSET,
    RP_SHADE,
    RP_SWAY,
)
from ..group import ShaderGroup, ShaderTree
from ..lighting.daylight import Daylight
from .bristles import SIZE, brush_mask
from .fields import three_tones

FACTORY_BOUNCES = 8


def _stored(name: str) -> s.Attribute._Outputs:
    return s.Attribute(attribute_type="GEOMETRY", attribute_name=name).o


def _of_card(name: str) -> VectorSocket:
    """A card's attribute: on the instance or, if cards are merged, on the mesh. The other is 0."""
    return s.Attribute(attribute_type="INSTANCER", attribute_name=name).o.vector + (
        _stored(name).vector
    )


def _in_world(vector: VectorSocket) -> VectorSocket:
    return s.VectorTransform(vector, convert_from="OBJECT", convert_to="WORLD").o.vector


class TreeCutOut(ShaderGroup):
    """Cuts a card to one of two brush masks, by the sine of its height in the world."""

    class Outputs(SocketAccessor):
        alpha: FloatSocket
        bristles: FloatSocket
        rest_offset: VectorSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        first, second = tree.inputs.float("Mask A"), tree.inputs.float("Mask B")
        period = tree.inputs.float(
            "Period", 1.3, "The height in which the masks alternate", subtype="DISTANCE"
        )
        with s.Frame("The height at rest, so that wind does not change a stroke"):
            sway = _in_world(_of_card(RP_SWAY))
            wave = ((s.Geometry().o.position - sway).z * tau / period).sin()
            mask = (wave * 2 + 0.5).mix.float(first, second)
        with s.Frame("On Cycles' last transparent bounce, a whole card is better than black"):
            name = "cycles.transparent_max_bounces"
            bounces = s.Attribute(attribute_type="VIEW_LAYER", attribute_name=name).o.factor
            is_last = s.LightPath().o.transparent_depth > bounces.max(FACTORY_BOUNCES) - 1.5
        is_card = _stored(RP_CARD).factor
        with s.Frame("Light from the sky passes near cards, as in EEVEE, which keeps shade clean"):
            path = s.LightPath().o
            is_paint = (mask > 0.5) * (1 - path.is_diffuse_ray * (path.ray_length < 2))
        alpha = is_paint.max(is_last).max(1 - is_card)
        alpha >> tree.outputs.float("Alpha")
        (mask.max(0.5) - 0.75) * is_card >> tree.outputs.float("Bristles")
        # Cycles adds up AOVs through the clear parts.
        sway * -alpha >> tree.outputs.vector("Rest Offset")


class TreePaint(ShaderGroup):
    """Shades a card as part of its trunk or crown, by the scene's light or by its own."""

    class Outputs(SocketAccessor):
        base_colour: ColorSocket
        roughness: FloatSocket
        specular: FloatSocket
        normal: VectorSocket
        emission: ColorSocket
        painted: VectorSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        bristles = tree.inputs.float("Bristles", description="Thick paint is lighter than thin")
        finish, day = _stored(RP_FINISH).vector, Daylight().o
        roughness, own, follows_day = finish.x, finish.y, finish.z
        light, shade, colour = _stored(RP_LIGHT).color, _stored(RP_SHADE).color, _of_card(RP_COLOUR)
        with s.Frame("The normal of the whole form"):
            form = _in_world(_of_card(RP_NORMAL)).normalize()
            normal = _stored(RP_CARD).factor.mix.vector(s.Geometry().o.normal, form)
        with s.Frame("Own light: warm where it falls, cool where it does not"):
            towards = (follows_day * day.has_day).mix.vector(
                _stored(RP_DIRECTION).vector,
                day.night.mix.vector(day.sun_direction, day.moon_direction),
            )
            facing = normal.dot(towards.normalize())
            lit = facing.map_range(-0.05, 0.3, -0.66, -0.05) + facing.map_range(0.5, 0.72, 0, 0.6)
            painted = three_tones(lit * own.sqrt() + bristles * 0.7, shade, colour, light)
            tint = day.has_day.mix.color((1, 1, 1, 1), day.tint)
        # Some diffuse light is kept, since the Normal pass comes from it.
        s.VectorMath.scale(painted, (1 - own).max(0.02)) >> tree.outputs.color("Base Colour")
        roughness >> tree.outputs.float("Roughness")
        (1 - roughness) * 0.5 >> tree.outputs.float("Specular")
        with s.Frame("Cycles finds no light for a normal that points behind its card"):
            front = s.Geometry().o.normal
            seen = (normal + front * (0.4 - normal.dot(front)).max(0)).normalize()
        seen >> tree.outputs.vector("Normal")
        s.VectorMath.multiply(painted, tint).o.vector * own >> tree.outputs.color("Emission")
        colour.scale(own) >> tree.outputs.vector("Painted")


def paint_material(part: str) -> Material:
    """For "Bark" or "Leaf". Its two image nodes are named for `scene.trees.masks` to find."""
    with s.material(f"RP {part} Paint", clear=True) as built:
        masks, uv = {}, s.UVMap(uv_map=CARD_UV)
        for name in ("A", "B"):
            texture = s.ImageTexture(uv, extension="EXTEND")
            texture.node.image = _mask_image(f"{part} {name}")
            texture.node.name = texture.node.label = f"Mask {name}"
            masks[f"Mask {name}"] = texture.o.color
        cut = TreeCutOut(**masks).o
        paint = TreePaint(Bristles=cut.bristles).o
        surface = s.PrincipledBSDF(
            base_color=paint.base_colour,
            roughness=paint.roughness,
            specular_ior_level=paint.specular,
            alpha=cut.alpha,
            normal=paint.normal,
            emission_color=paint.emission,
            emission_strength=1,
        )
        surface >> s.MaterialOutput()
        s.AOVOutput(cut.rest_offset, aov_name=RP_REST_OFFSET)
        s.AOVOutput(paint.painted.scale(cut.alpha), aov_name=RP_PAINTED)
    material = built.material
    material[RP_KEY] = f"nodes.{part.lower()}_paint"
    material.use_fake_user = False
    material.use_transparent_shadow = True
    material.cycles.emission_sampling = "NONE"
    material.cycles.use_bump_map_correction = False
    material.diffuse_color = (0.14, 0.3, 0.05, 1) if part == "Leaf" else (0.16, 0.09, 0.05, 1)
    return material


def _mask_image(name: str) -> Image:
    image = bpy.data.images.new(f"RP {name}", SIZE, SIZE, is_data=True)
    pixels = np.ones((SIZE, SIZE, 4), np.float32)
    pixels[..., :3] = brush_mask(name)[..., None]
    image.pixels.foreach_set(pixels.ravel())
    image.pack()
    image[RP_KEY] = f"nodes.mask_{name.lower().replace(' ', '_')}"
    return image
