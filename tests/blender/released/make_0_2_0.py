"""How the folder `0.2.0` was made: `blender -b -P make_0_2_0.py`, with that release installed.

It uses that release's own modules. Never run it with a later one.
"""

import importlib
from pathlib import Path

import bpy

EXTENSION = "bl_ext.user_default.rushing_place"
FOLDER = Path(__file__).resolve().with_name("0.2.0")
bpy.ops.preferences.addon_enable(module=EXTENSION)
presets, library, look, subject, characters, stepping = (
    importlib.import_module(f"{EXTENSION}.{name}")
    for name in (
        "effects.presets",
        "scene.library",
        "scene.look",
        "scene.subject",
        "scene.characters.setting_up",
        "scene.film.stepping",
    )
)

scene = bpy.context.scene
scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 4, False
scene.render.resolution_x, scene.render.resolution_y = 160, 120
scene.frame_end, cube = 4, scene.objects["Cube"]
bpy.ops.mesh.primitive_plane_add(size=16, location=(0, 0, -1))
cube.active_material.node_tree.nodes["Principled BSDF"].inputs[0].default_value = (0.8, 0.3, 0.2, 1)
for frame, across in ((4, 1.5), (1, 0)):
    cube.location.x = across
    cube.keyframe_insert("location", frame=frame)

characters.set_up_character(scene, [cube])
stepping.step_animation(scene, [cube], 2)
look.apply_look(scene, presets.load_look("comic"))
look.change_settings(scene, ["outline.width=12", "outline.boil=0.5", "ben_day.density=20"])
subject.set_subject(scene, [cube])

library.drop_unused_groups()
FOLDER.mkdir()
presets.save_look(look.read_look(scene), FOLDER / "look.toml")
scene.frame_set(4)
scene.render.filepath = str(FOLDER / "shot-4.png")
bpy.ops.render.render(write_still=True)
scene.render.filepath = "//"
bpy.context.preferences.filepaths.save_version = 0
bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "shot.blend"), compress=True)
