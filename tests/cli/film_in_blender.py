"""Run in Blender: save an awkward shot in the folder given last, and click Render Film."""

import sys

import bpy

bpy.ops.preferences.addon_enable(module="bl_ext.user_default.rushing_place")

from bl_ext.user_default.rushing_place.scene.compositing.stack import effect_nodes  # noqa: E402
from bl_ext.user_default.rushing_place.scene.look import change_settings  # noqa: E402

scene = bpy.context.scene
render = scene.render
render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
render.resolution_x, render.resolution_y, render.pixel_aspect_x = 49, 27, 2
render.fps, render.fps_base, render.filepath, render.film_transparent = 30, 1.001, "//film/", True
scene.frame_start, scene.frame_end, scene.frame_step = 3, 7, 2
scene.objects["Cube"].driver_add("rotation_euler", 2).driver.expression = "frame / 9"
scene.rp_master = scene.rp_prores = True
bpy.ops.rushing_place.apply_look(preset="two-tone")
change_settings(scene, ["two_tone.clear_paper=on"])
# The paper turns from red to blue.
paper = effect_nodes(scene)[1].inputs["Paper"]
for frame, colour in ((5, (0.8, 0.2, 0.05, 1)), (6, (0.05, 0.2, 0.8, 1))):
    paper.default_value = colour
    paper.keyframe_insert("default_value", frame=frame)
bpy.ops.wm.save_as_mainfile(filepath=f"{sys.argv[-1]}/shot.blend")
bpy.ops.rushing_place.render_film()
