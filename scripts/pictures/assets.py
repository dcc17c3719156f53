"""Render the previews of the Asset Browser and the sidebar. The next build takes them in.

python3 scripts/start.py pictures/assets [PRESET ...]
"""

import math
import sys
from pathlib import Path

import bpy
from bpy.types import Material, Object, Scene, World
from mathutils import Vector

from rushing_place.blender.names import RP_ASSET
from rushing_place.preset_files import shipped
from rushing_place.scene.assets.dropping import receive, settle
from rushing_place.scene.elements.sky import add_sky
from rushing_place.scene.elements.water_shore import follow_scene
from rushing_place.scene.library import ASSETS
from rushing_place.scene.lighting.day import add_time_of_day
from rushing_place.scene.materials.presets import load_preset
from rushing_place.scene.materials.styling import styled_copy
from rushing_place.scene.surfaces.traits import elements_where
from scripts import ROOT
from scripts.testbed.rendering import Triple, set_engine, set_size

LIBRARY = str(ASSETS / "browser/rushing_place.blend")
FOLDER = ROOT / "rushing_place/nodes"


def plain_materials() -> list[str]:
    """The presets of materials that are no element's."""
    elements = elements_where(lambda traits: traits.adder)
    return [name for name in shipped("materials") if load_preset(name).group not in elements]


def preview_path(preset: str) -> Path:
    feature = "materials" if preset in plain_materials() else "elements"
    new = FOLDER / f"{feature}/previews/{preset}.jpg"
    return next(FOLDER.glob(f"*/previews/{preset}.jpg"), new)


VIEWS = {  # the camera's distance and slope, the height that it looks at, and the hour
    "water": (6, 40, 0, 14),
    "fire": (2.4, 8, 0.6, 21),
    "blood": (2, 65, 0, 14),
    "item-glow": (1.1, 14, 0.24, 15),
    "sunbeams": (10, 3, 2.2, 14.6),
    "mist": (9, 14, 0.6, 14),
    "smoke": (7.5, 0, 2.2, 14),
    "fireflies": (4, 6, 0.9, 22),
    "opening": (6, 6, 1, 14),
    "silhouette": (5, 6, 1, 14),
}
CROWNS = {"birch": 1.75, "pine": 1.7, "winter": 2.2, "blossom": 3.7}  # distance over the trunk


def shape(kind: str, colour: Triple, **options: object) -> Object:
    getattr(bpy.ops.mesh, f"primitive_{kind}_add")(**options)
    material = bpy.data.materials.new("Matt")
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value, inputs["Specular IOR Level"].default_value = (*colour, 1), 0
    bpy.context.object.data.materials.append(material)
    return bpy.context.object


def set_stage(scene: Scene, asset: Object | Material | World, preset: str) -> tuple[float, ...]:
    """Add what the asset needs to show itself, and return its view."""
    ground = (0.62, 0.46, 0.24) if preset in ("water", "blood") else (0.06, 0.13, 0.08)
    floor = shape("plane", ground, size=400)
    if preset == "water":
        floor.location.z = -1.2
        for x, y, radius in ((-0.4, 0.3, 0.8), (0.9, -0.5, 0.35)):
            shape("ico_sphere", (0.25, 0.24, 0.27), radius=radius, location=(x, y, 0))
    elif preset in ("opening", "silhouette") and isinstance(asset, Object):
        figure = shape("monkey", (0.85, 0.25, 0.06), size=1.5, location=(0, 0, 1))
        shape("cube", (0.3, 0.27, 0.3), location=(0, -1.5, 1.4)).scale = (3, 0.05, 1.4)
        bpy.context.object.visible_shadow = False
        bpy.context.view_layer.update()
        asset.location = figure.matrix_world @ figure.data.polygons[0].center
    elif preset in ("sunbeams", "smoke"):
        for x, y in ((-3.4, 5), (0, 7), (3.4, 5)):
            shape("cone", (0.01, 0.05, 0.05), radius1=2.4, depth=9, location=(x, y, 4.5))
    elif isinstance(asset, Material):
        floor.hide_render = True
        bpy.ops.mesh.primitive_monkey_add(location=(0, 0, 1), rotation=(0, 0, -0.4))
        bpy.ops.object.shade_smooth()
        bpy.context.object.modifiers.new("Smooth", "SUBSURF")
        bpy.context.object.data.materials.append(asset)
        asset.node_tree.nodes["Group"].inputs["Base Colour"].default_value = (0.85, 0.25, 0.1, 1)
        return 4.6, 8, 1, 14.5
    elif isinstance(asset, World):
        scene.camera.data.lens = 24
        return 1, -28, 2, 14
    elif asset.type == "CURVE":
        height = max(point.co.z for point in asset.data.splines[0].bezier_points)
        reach = CROWNS.get(preset, 2.8)
        return height * reach, 0, height * reach * 0.3, 14.5
    return VIEWS.get(preset, (4, 25, 0.3, 14))


def picture(kind: str, name: str, chosen: list[str]) -> None:
    """With no `kind`, it is of a material's preset that the Asset Browser does not offer."""
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    scene = bpy.context.scene
    bpy.data.batch_remove([each for each in scene.objects if each.type != "CAMERA"])
    add_time_of_day(scene)
    add_sky(scene, "cloudless")
    if kind:
        with bpy.data.libraries.load(LIBRARY) as (_, wanted):
            setattr(wanted, kind, [name])
        asset = getattr(wanted, kind)[0]
    else:
        asset = styled_copy(None, load_preset(name))
        asset[RP_ASSET] = name
    preset = asset[RP_ASSET]
    receive(scene, [asset])
    if chosen and preset not in chosen:
        return
    distance, slope, height, hour = set_stage(scene, asset, preset)
    settle(scene, [asset])
    follow_scene(scene)
    scene.camera.rotation_euler = (math.radians(90 - slope), 0, 0)
    back = scene.camera.rotation_euler.to_matrix() @ Vector((0, 0, 1))
    scene.camera.location = Vector((0, 0, height)) + back * distance
    scene["rp_time_of_day"], scene["rp_use_haze"], scene["rp_north"] = float(hour), False, 0
    scene.update_tag()
    scene.frame_set(20)
    scene.view_settings.view_transform, scene.cycles.max_bounces = "Standard", 2
    set_engine(scene, "CYCLES", 16)
    set_size(scene, 160, 160)
    scene.render.image_settings.file_format, scene.render.image_settings.quality = "JPEG", 90
    scene.render.filepath = str(preview_path(preset))
    bpy.ops.render.render(write_still=True)


if __name__ == "__main__":
    with bpy.data.libraries.load(LIBRARY, assets_only=True) as (offered, _):
        names = {kind: list(getattr(offered, kind)) for kind in ("objects", "materials", "worlds")}
    offered_materials = {name.lower() for name in names["materials"]}
    names[""] = [name for name in plain_materials() if name not in offered_materials]
    for kind in names:
        for name in names[kind]:
            picture(kind, name, sys.argv[1:])
