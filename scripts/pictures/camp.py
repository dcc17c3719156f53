"""Build the lakeside camp of docs/guides/elements.md, which uses all eight elements, and render it.

python3 scripts/start.py pictures/camp [CAMP.blend]

Given a path, it saves the scene there and renders nothing.
"""

import math
import sys
from dataclasses import replace
from pathlib import Path

import bpy
from bpy.types import Object, Scene

from rushing_place.blender.inputs import write_inputs
from rushing_place.blender.names import RP_FIRE_POWER
from rushing_place.scene.elements.air import add_light_shaft, add_soft_particles
from rushing_place.scene.elements.blood import add_blood
from rushing_place.scene.elements.fire import add_fire, lamp_of
from rushing_place.scene.elements.item_glow import add_gem
from rushing_place.scene.elements.look_through import add_look_through
from rushing_place.scene.elements.sky import add_sky, painted_sky
from rushing_place.scene.elements.water import add_water
from rushing_place.scene.lighting.day import add_time_of_day
from rushing_place.scene.materials.assigning import assign_material
from rushing_place.scene.materials.presets import load_preset
from rushing_place.scene.people import gestures, keying, mannequin
from rushing_place.scene.surfaces.choosing import air_modifier
from rushing_place.scene.trees.groves import scatter_trees
from rushing_place.scene.trees.planting import add_tree, modifier_of
from rushing_place.scene.trees.species import load_species
from scripts import IMAGES
from scripts.testbed.camp_set import build_set, ground, matt
from scripts.testbed.found import found
from scripts.testbed.rendering import Triple, set_engine, set_size

TREES = [  # species, place and size
    ("oak", (-10.4, 4), 1.1),
    ("pine", (-7.6, 9), 0.85),
    ("birch", (-4.2, 5.2), 0.72),
    ("willow", (17, 27), 0.9),
]


def dusk(scene: Scene) -> None:
    add_time_of_day(scene)
    scene["rp_time_of_day"], scene["rp_use_haze"] = 17.85, False
    scene["rp_sun_by_hand"], scene["rp_azimuth"], scene["rp_elevation"] = True, 16.0, 7.5
    add_sky(scene)
    write_inputs(found(painted_sky(scene)), {"clouds": 0.36, "seed": 3})


def woods(scene: Scene, far_bank: Object) -> None:
    for seed, (species, place, size) in enumerate(TREES):
        tree = add_tree(scene.collection, load_species(species), ground(*place))
        tree.scale = (size,) * 3
        write_inputs(found(modifier_of(tree)), {"seed": seed})
    model = add_tree(scene.collection, load_species("pine"))
    model.scale = (0.55,) * 3
    distant = {"leaf_light": "#8f86a8", "leaf": "#5d6a9a", "leaf_shade": "#4a5290", "accents": 0}
    write_inputs(
        found(modifier_of(model)),
        distant | {"own_light": 1, "dabs": 8, "dab_size": 1, "density": 0},
    )
    scatter_trees(scene.collection, far_bank, [model], count=120, variants=2)
    bpy.data.objects.remove(model)


def camper(scene: Scene, place: Triple, heading: float, seat: float, coat: str) -> Object:
    rig = mannequin.add_mannequin(scene.collection, "Camper", shell=matt("#e8cdb0"))
    rig.location, rig.rotation_euler.z = place, math.radians(heading)
    mannequin.wear(rig, "jacket", matt(coat))
    mannequin.wear(rig, "trousers", matt("#4a4a66"))
    mannequin.hold(rig, mannequin.add_cup(scene.collection))
    keying.set_pose(rig, gestures.hold_cup(gestures.sitting(seat), (-0.12, -0.02, seat + 0.4)))
    return rig


def elements(scene: Scene, hidden: Object) -> None:
    add_water(scene, (0, 60, 0), size=260, shallows="#4fb0a8", deeps="#2a3f86")
    fire = add_fire(scene, ground(0, 0, 0.08), size=1.15)
    found(lamp_of(fire)).data[RP_FIRE_POWER] = 110.0
    add_gem(scene, ground(1.9, -1.7, 0.42), size=0.42)
    for x, y, size in ((-1.15, -1.55, 1.1), (-1.9, -1.1, 0.55)):
        add_blood(scene, ground(x, y), size)

    smoke = add_soft_particles(scene, "smoke", ground(0, 0, 1.3))
    write_inputs(found(air_modifier(smoke)), {"opacity": 0.5, "size": 0.35})
    add_soft_particles(scene, "fireflies", ground(-4, 0, 0.2))
    mist = add_soft_particles(scene, "mist", (8, 55, 0.5))
    mist.scale = (14, 4, 1)
    write_inputs(found(air_modifier(mist)), {"size": 3, "stretch": 6, "count": 20, "opacity": 0.35})
    shaft = add_light_shaft(scene, location=(-4.4, 2.5, 3.3))
    shaft.rotation_euler.x = math.radians(90)  # upright, like a gap among the trees
    write_inputs(
        found(air_modifier(shaft)), {"length": 13, "strength": 0.24, "count": 7, "slide": 0.6}
    )

    # Last, since it opens the materials that the scene has by now.
    add_look_through(scene, [hidden])


def build_camp(scene: Scene) -> None:
    bpy.data.batch_remove([each for each in scene.objects if each.type != "CAMERA"])
    scene.camera.location, scene.camera.data.lens = (-0.2, -10, 2.9), 30
    scene.camera.rotation_euler = (math.radians(87), 0, 0)
    scene.camera.data.clip_end = 1000
    scene.view_settings.view_transform, scene.cycles.max_bounces = "Standard", 1
    scene.cycles.adaptive_min_samples = 8
    scene.cycles.diffuse_bounces, scene.cycles.adaptive_threshold = 0, 0.03
    land, props, far_bank = build_set()
    dusk(scene)
    assign_material(scene, props, "paint")
    # Paint's patches are in proportion to the object, and the land is 200 m wide.
    paint = load_preset("paint")
    fine = {
        "warp_scale": 60,
        "warp": 0.5,
        "patches": 3,
        "patch_value": 0.15,
        "specular": 0,
        "sun_value": 0.05,
    }
    assign_material(scene, [land], replace(paint, values=fine))
    woods(scene, far_bank)
    mannequin.wear(camper(scene, ground(-1, 0.35), 62, 0.38, "#c8503c"), "hat", matt("#8a6a44"))
    elements(scene, camper(scene, ground(-4, 0.2), 50, 0.2, "#4f8fb0"))
    scene.frame_set(20)


if __name__ == "__main__":
    scene = bpy.context.scene
    build_camp(scene)
    set_size(scene, 1200, 650)
    set_engine(scene, "CYCLES", 20)
    if arguments := sys.argv[1:]:
        bpy.ops.wm.save_as_mainfile(filepath=str(Path(arguments[0]).resolve()))
    else:
        scene.render.image_settings.file_format, scene.render.image_settings.quality = "JPEG", 74
        scene.render.filepath = str(IMAGES / "camp.jpg")
        bpy.ops.render.render(write_still=True)
