"""Try the recipes as a user would, and write what happened to found.json in the given folder."""

import json
import sys
from importlib import import_module
from pathlib import Path

import bpy
import numpy as np

FOLDER = Path(sys.argv[-1])
EXTENSION = "bl_ext.user_default.rushing_place"
ops = bpy.ops.rushing_place


def new_scene():
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    bpy.ops.preferences.addon_enable(module=EXTENSION)
    scene = bpy.context.scene
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
    scene.render.resolution_x = scene.render.resolution_y = 96
    scene.render.film_transparent, scene.render.dither_intensity = True, 0
    scene.view_settings.view_transform = "Standard"
    return scene


def render(scene):
    scene.render.filepath = str(FOLDER / "frame.png")
    bpy.ops.render.render(write_still=True)
    pixels = bpy.data.images.load(scene.render.filepath).pixels[:]
    return np.rint(np.reshape(pixels, (-1, 4)) * 255).astype(int)


def changed_by(operator, **options):
    """The names of the meshes that it gives another material, when all objects are selected."""
    bpy.ops.object.select_all(action="SELECT")
    meshes = [obj for obj in bpy.context.scene.objects if obj.type == "MESH"]
    before = {obj: obj.active_material for obj in meshes}
    operator(**options)
    return [obj.name for obj in meshes if obj.active_material != before[obj]]


def try_element():
    scene = new_scene()
    scene.cursor.location = (0, 0, 3)
    ops.add_halo()
    found = {"halo_location": bpy.context.object.location[:]}
    camera = scene.camera
    camera.location, camera.rotation_euler = (0, 0, 4), (0, 0, 0)
    camera.data.type, camera.data.ortho_scale, camera.data.clip_end = "ORTHO", 2, 2
    found["halo_share"] = render(scene)[:, 3].mean() / 255

    bpy.ops.object.select_all(action="SELECT")
    ops.export_model(filepath=str(FOLDER / "model.gltf"))
    nodes = json.loads((FOLDER / "model.gltf").read_bytes())["nodes"]
    found["exported"] = [node["name"] for node in nodes if "mesh" in node]
    found["restyled"] = changed_by(ops.assign_material, preset="toon")
    ops.add_canvas()
    painted = bpy.data.materials.new("Painted")
    found["made_paintable"] = changed_by(ops.make_paintable, mode="MATERIAL", material=painted.name)

    library = Path(sys.modules[EXTENSION].__file__).parent / "assets/browser/rushing_place.blend"
    with bpy.data.libraries.load(str(library), assets_only=True) as (offered, _):
        return found | {"asset_objects": list(offered.objects)}


def try_material():
    scene = new_scene()
    surface = scene.objects["Cube"].active_material.node_tree.nodes["Principled BSDF"]
    surface.inputs["Base Color"].default_value = (1, 0, 0, 1)
    ops.assign_material(preset="flat")
    pixels = render(scene)
    return {"flat_colours": np.unique(pixels[pixels[:, 3] == 255, :3], axis=0).tolist()}


def try_effect():
    scene = new_scene()
    scene.cycles.samples = 8
    bpy.data.objects.remove(scene.objects["Cube"])
    bpy.ops.mesh.primitive_uv_sphere_add(radius=2)
    ops.apply_look(preset="halftone")
    ops.add_effect(effect="posterise")
    ops.remove_effect(index=1)
    pixels = render(scene)
    return {"posterised_tones": np.unique(pixels[pixels[:, 3] == 255, 0]).tolist()}


def try_pass():
    scene = new_scene()
    bpy.data.objects.remove(scene.objects["Light"])
    scene.world.node_tree.nodes["Background"].inputs["Strength"].default_value = 0
    camera, mist = scene.camera, scene.world.mist_settings
    camera.location, camera.rotation_euler = (0, 0, 6), (0, 0, 0)
    camera.data.type, camera.data.ortho_scale = "ORTHO", 1
    mist.start, mist.depth, mist.falloff = 0, 10, "LINEAR"
    ops.apply_look(preset="halftone")
    ops.add_effect(effect="misted")
    ops.remove_effect(index=1)
    tones = np.unique(render(scene)[:, 0]).tolist()
    writer = import_module(f"{EXTENSION}.scene.film.saved_passes").add_pass_writer(scene)
    return {"misted_tones": tones, "saved_layers": [each.name for each in writer.inputs]}


if __name__ == "__main__":
    found = try_element() | try_material() | try_effect() | try_pass()
    (FOLDER / "found.json").write_text(json.dumps(found))
