"""The renderers' own passes that formulas read. Effects do not see them."""

from ...pixel import Rgba, Scalar, Vector
from .declaration import Pass, declared_in

ABSENT = -1
"""The default of a pass whose absence tells a formula which renderer it is dealing with."""
SKY_DEPTH = 1e10
FURTHEST_SURFACE = SKY_DEPTH / 10
"""All that is deeper is sky, whatever rounding has done to it."""


def _colour(
    output: str, settings: str, exr: str, tip: str = "", default: float = 0
) -> Pass[Vector]:
    names = (*filter(None, [output]), *exr.split())
    return Pass(
        Vector,
        (default,) * 3,
        tip or output,
        output=output,
        settings=tuple(settings.split()),
        exr=names,
        letters="RGB",
    )


def _matte(kind: str, number: int, others: str) -> Pass[Rgba]:
    output = f"Crypto{kind.title()}0{number}"
    return Pass(
        Rgba,
        (0, 0 if number else ABSENT, 0, 0),
        "Two of Cryptomatte's hashes, each with its weight",
        output=output,
        settings=(f"use_pass_cryptomatte_{kind}",),
        exr=(output, *(f"{name}0{number}" for name in (f"crypto_{kind}", *others.split()))),
    )


def _fact(tip: str) -> Pass[Scalar]:
    """A switch in formulas. Where it is off, less is rendered and worked out."""
    return Pass(Scalar, (1,), tip, varies=False)


class Ingredients:
    picture = _colour("Image", "", "Combined", "The render in linear light")
    alpha = Pass(Scalar, (1,), "The render's alpha", output="Alpha")
    facing = Pass(
        Vector,
        (0, 0, 0),
        "The normal, blurred as the picture is",
        output="Normal",
        settings=("use_pass_normal",),
        exr=("Normal",),
    )
    position = Pass(
        Vector,
        (0, 0, 0),
        "The place in the world",
        output="Position",
        settings=("use_pass_position",),
        is_sharp=True,
    )

    diffuse_colour = _colour(
        "Diffuse Color",
        "use_pass_diffuse_color",
        "DiffCol diffuse_albedo VRayDiffuseFilter DiffuseFilter albedo basecolor",
    )
    glossy_colour = _colour(
        "Glossy Color",
        "use_pass_glossy_color",
        "GlossCol specular_albedo VRayReflectionFilter reflectionFilter ReflectionsFilter",
    )
    glass_colour = _colour(
        "Transmission Color",
        "use_pass_transmission_color",
        "TransCol transmission_albedo VRayRefractionFilter refractionFilter RefractionsFilter",
    )
    colour_behind = Pass(
        Vector,
        (0, 0, 0),
        "The colour of the first surface that is not clear glass or a mirror",
        output="Denoising Albedo",
        settings=("cycles.denoising_store_passes",),
    )
    painted = _colour("rp_painted", "", "", "The colour of materials that shade themselves")

    # Blender's light passes leave the surface's colour out. Only Cycles has indirect ones.
    diffuse_direct = _colour("Diffuse Direct", "use_pass_diffuse_direct", "DiffDir", "", ABSENT)
    diffuse_indirect = _colour(
        "Diffuse Indirect", "use_pass_diffuse_indirect", "DiffInd", "", ABSENT
    )
    glossy_direct = _colour("Glossy Direct", "use_pass_glossy_direct", "GlossDir")
    glossy_indirect = _colour("Glossy Indirect", "use_pass_glossy_indirect", "GlossInd")
    glass_direct = _colour("Transmission Direct", "use_pass_transmission_direct", "TransDir")
    glass_indirect = _colour("Transmission Indirect", "use_pass_transmission_indirect", "TransInd")
    lit_direct = _colour(
        "",
        "",
        "diffuse_direct directDiffuse VRayLighting lighting DiffuseLighting",
        "Direct light times the diffuse colour, as other renderers give it",
        ABSENT,
    )
    lit_indirect = _colour(
        "",
        "",
        "diffuse_indirect indirectDiffuse VRayGlobalIllumination GI",
        "The same for indirect light",
    )

    emission = _colour(
        "Emission", "use_pass_emit", "Emit emissive directemission VRaySelfIllumination selfIllum"
    )
    environment = _colour("Environment", "use_pass_environment", "Env background VRayBackground")
    blended = Pass(
        Rgba,
        (0, 0, 0, 0),
        "EEVEE's Blended materials, which its other passes leave out",
        output="Transparent",
        settings=("eevee.use_pass_transparent",),
        exr=("Transparent", "Transp"),
    )
    pencil = Pass(
        Rgba,
        (0, 0, 0, 0),
        "Grease Pencil, which the other passes leave out",
        output="Grease Pencil",
        settings=("use_pass_grease_pencil",),
        exr=("Grease Pencil", "GreasePencil"),
    )
    volume_direct = _colour(
        "Volume Direct",
        "cycles.use_pass_volume_direct eevee.use_pass_volume_direct",
        "VolumeDir volume VRayAtmosphere atmosphere VolumeLighting directvolume",
    )
    volume_indirect = _colour(
        "Volume Indirect", "cycles.use_pass_volume_indirect", "VolumeInd indirectvolume"
    )
    veil = Pass(Vector, (0, 0, 0), "The colour of the day's haze, if there is any", varies=False)
    sky = Pass(Vector, (0, 0, 0), "The colour of a plain world", varies=False)
    furthest = Pass(Scalar, (SKY_DEPTH,), "The greatest depth within two pixels")
    caught = Pass(Scalar, (0,), "How much of the pixel shadow catchers cover")
    exposure = Pass(Scalar, (0,), "The look's exposure, in stops", varies=False)
    has_air = _fact("Whether there may be volumes")
    has_catcher = _fact("Whether there may be a shadow catcher")
    has_metal = _fact("Whether a surface may take its colour from reflections")
    has_glass = _fact("Whether a surface may refract")
    has_paint = _fact("Whether a material may name its own colour")
    has_emission = _fact("Whether the camera may see anything that gives out light")
    has_pencil = _fact("Whether there may be Grease Pencil")
    has_bounces = _fact("Whether light may bounce, as it does unless Cycles is told not to let it")
    has_sky_pass = _fact("Whether the sky needs a pass, as it does unless it is plain")
    is_eevee = _fact("Whether the renderer may be EEVEE")
    is_file = _fact("Whether passes may be missing, or be another renderer's")
    size = Pass(Vector, (1, 1, 0), "The picture's width and height in pixels", varies=False)

    objects = _matte("object", 0, "cryptomatte CryptoPrimitives")
    more_objects = _matte("object", 1, "cryptomatte CryptoPrimitives")
    last_objects = _matte("object", 2, "cryptomatte CryptoPrimitives")
    materials = _matte("material", 0, "CryptoMaterials")
    assets = _matte("asset", 0, "")
    more_assets = _matte("asset", 1, "")
    last_assets = _matte("asset", 2, "")


INGREDIENTS = declared_in(Ingredients)
LIGHTS = {
    *("picture", "emission", "environment", "sky", "veil", "blended", "pencil"),
    *(name for name in INGREDIENTS if name.endswith(("_direct", "_indirect"))),
}
"""Those that hold light, and so take a white balance. A surface's own colour does not."""
FACTS = [name for name in INGREDIENTS if name.startswith(("has_", "is_"))]
"""All are true of a file."""
given = Ingredients()
