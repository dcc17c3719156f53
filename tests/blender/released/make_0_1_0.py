"""How the folder `0.1.0` was made: `blender -b -P make_0_1_0.py`, with that release installed.

It uses that release's own modules. Never run it with a later one.
"""

import importlib
import shutil
from pathlib import Path

import bpy

EXTENSION = "bl_ext.user_default.rushing_place"
FOLDER = Path(__file__).resolve().with_name("0.1.0")
bpy.ops.preferences.addon_enable(module=EXTENSION)
ops = bpy.ops.rushing_place
look, stack, inputs, limiting, styling, strokes = (
    importlib.import_module(f"{EXTENSION}.scene.{name}")
    for name in ("look", "stack", "inputs", "limiting", "materials.styling", "canvas.strokes")
)


def small_scene():
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    bpy.ops.preferences.addon_enable(module=EXTENSION)
    scene = bpy.context.scene
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 4, False
    scene.render.resolution_x, scene.render.resolution_y = 160, 120
    scene.camera.data.lens = 22
    return scene


def select(obj):
    for each in bpy.context.scene.objects:
        each.select_set(each == obj)
    bpy.context.view_layer.objects.active = obj


def coloured(name, colour):
    obj, material = bpy.context.object, bpy.data.materials.new(name)
    material.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (*colour, 1)
    obj.data.materials.append(material)
    obj.name = name
    return obj


def key(owner, name, first, last):
    for frame, value in ((1, first), (9, last)):
        setattr(owner, name, value)
        owner.keyframe_insert(name, frame=frame)


def render(scene, name):
    scene.render.filepath = str(FOLDER / name)
    bpy.ops.render.render(write_still=True)
    scene.render.filepath = "//"


scene = small_scene()
scene.frame_end, cube = 9, scene.objects["Cube"]
bpy.ops.mesh.primitive_plane_add(size=16, location=(0, 0, -1))
ground = coloured("Snow", (0.8, 0.8, 0.9))
bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=2, radius=1.3, location=(2.5, 2.5, 0.3))
ball = coloured("Ball", (0.8, 0.2, 0.1))

ops.add_time_of_day(preset="desert")
scene["rp_time_of_day"] = 10.0
ops.save_day(filepath=str(FOLDER / "day.toml"))
key(ball, "location", (2.5, 2.5, 0.3), (3, 1.5, 0.3))
for obj, preset in ((ball, "toon"), (cube, "cel")):
    select(obj)
    ops.assign_material(preset=preset)
select(ball)
ops.save_material_preset(filepath=str(FOLDER / "material.toml"))
ops.add_outline(width=3)
select(cube)
ops.add_outline(width=2, adaptive=True)

ops.add_tree(preset="oak")
tree = bpy.context.object
tree.location, tree.scale = (-2.5, -3, -1), (0.4, 0.4, 0.4)
inputs.write_inputs(tree.modifiers[0], {"seed": 7})
ops.save_tree_preset(name="Kept Tree")

ops.add_canvas(size=16, resolution=16)
canvas = bpy.context.object
grass = bpy.data.materials.new("Grass")
grass.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (0.1, 0.5, 0.05, 1)
select(ground)
ops.make_paintable(mode="MATERIAL", material="Grass")
strokes.paint(canvas, [(3, -3, -1), (2, -1, -1)], 1.8)

key(scene.view_settings, "exposure", -0.5, 0.5)
ops.apply_look(preset="cross-hatch")
look.change_settings(scene, ["hatching.ink=#102050", "hatching.paper=#f4ecd8", "levels.black=0.05"])
ops.save_preset(name="Kept Look")
limiting.limit_effect(scene, 1, [cube])
key(stack.effect_nodes(scene)[0].inputs["Middle"], "default_value", 0.4, 0.6)

for kind, name in (("looks", "look"), ("trees", "tree")):
    [saved] = Path(bpy.utils.extension_path_user(EXTENSION, path=kind)).glob("*.toml")
    shutil.move(saved, FOLDER / f"{name}.toml")
for frame in (9, 1):
    scene.frame_set(frame)
    render(scene, f"shot-{frame}.png")
bpy.context.preferences.filepaths.save_version = 0
bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "shot.blend"), compress=True)

scene = small_scene()
ops.load_day(filepath=str(FOLDER / "day.toml"))
ops.assign_material(preset=str(FOLDER / "material.toml"))
ops.add_tree(preset=str(FOLDER / "tree.toml"))
bpy.context.object.location, bpy.context.object.scale = (-2.5, -3, -1), (0.4, 0.4, 0.4)
render(scene, "presets.png")
ops.apply_look(preset=str(FOLDER / "look.toml"))
render(scene, "presets-look.png")
