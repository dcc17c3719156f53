"""Run in Blender: save the tests' shots in the folder given as the last argument."""

import sys
import wave
from pathlib import Path

import bpy
import numpy as np

FOLDER = Path(sys.argv[-1])


def plain(scene):
    """The factory cube, which leaves the picture by frame 3."""
    cube = scene.objects["Cube"]
    cube.keyframe_insert("location", frame=2)
    cube.location.z = 100
    cube.keyframe_insert("location", frame=3)


def awkward(scene):
    """Every setting that could send a render somewhere else, or in another form."""
    plain(scene)
    render = scene.render
    render.resolution_x, render.resolution_y = 49, 27
    render.fps, render.fps_base = 30, 1.001
    render.film_transparent = render.use_stamp = render.use_multiview = True
    render.use_placeholder, render.use_overwrite = True, False
    render.use_file_extension = render.save_output = False
    render.filepath = "//own/{scene_name}_##"
    render.image_settings.media_type = "MULTI_LAYER_IMAGE"
    render.image_settings.color_management = "OVERRIDE"
    scene.cycles.device, scene.cycles.use_denoising = "GPU", True
    scene.sequence_editor_create().strips.new_effect("Card", "COLOR", 1, 1, length=3)
    tree = scene.compositing_node_group = bpy.data.node_groups.new("Own", "CompositorNodeTree")
    tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    image = tree.nodes.new("CompositorNodeRLayers").outputs["Image"]
    tree.links.new(image, tree.nodes.new("NodeGroupOutput").inputs[0])
    writer = tree.nodes.new("CompositorNodeOutputFile")
    writer.directory, writer.file_name = "//own/", "own"
    writer.file_output_items.new("RGBA", "Image")
    tree.links.new(image, writer.inputs[0])


def deep(scene):
    """Set to 32-bit EXR, under AgX, with a File Output node that writes JPEG and PNG."""
    scene.objects["Cube"].driver_add("rotation_euler", 2).driver.expression = "frame / 9"
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.image_settings.color_depth = "32"
    scene.render.film_transparent, scene.render.dither_intensity = True, 0
    tree = scene.compositing_node_group = bpy.data.node_groups.new("Own", "CompositorNodeTree")
    tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    image = tree.nodes.new("CompositorNodeRLayers").outputs["Image"]
    tree.links.new(image, tree.nodes.new("NodeGroupOutput").inputs[0])
    writer = tree.nodes.new("CompositorNodeOutputFile")
    writer.directory, writer.file_name, writer.format.media_type = "//own", "", "IMAGE"
    for name, kind in (("plain", "PNG"), ("small/", "JPEG")):
        item = writer.file_output_items.new("RGBA", name)
        item.override_node_format, item.format.file_format = True, kind
        tree.links.new(image, writer.inputs[name])


def two_scenes(scene):
    other = scene.copy()
    other.name, other.use_fake_user = "Närbild", True
    other.render.resolution_x = 20
    other.render.film_transparent = True
    other.render.image_settings.media_type = "VIDEO"
    other.timeline_markers.new("Cut", frame=1).camera = scene.camera
    away = bpy.data.objects.new("Away", bpy.data.cameras.new("Away"))
    away.location.z = -10
    other.collection.objects.link(away)
    # From frame 2 on, this camera is above the cube and sees it.
    away.driver_add("location", 2).driver.expression = "10 if frame > 1 else -10"


def no_camera(scene):
    bpy.data.objects.remove(scene.camera)


def scripted(scene):
    """A registered script gives the function for a driver that only the render evaluates."""
    script = bpy.data.texts.new("rig.py")
    script.write(
        "import bpy, pathlib\n"
        "pathlib.Path('script-ran').touch()\n"
        "bpy.app.driver_namespace['lift'] = lambda frame: 100 * frame\n"
    )
    script.use_module = scene.render.film_transparent = True
    cube = scene.objects["Cube"]
    cube.hide_viewport = True
    cube.driver_add("location", 2).driver.expression = "lift(frame)"


def safe_driver(scene):
    """Not a simple expression, but one that Blender runs with scripts off."""
    scene.render.film_transparent = True
    scene.objects["Cube"].driver_add("location", 2).driver.expression = "10 ** (frame + 1)"


def broken_link(scene):
    library = FOLDER / "props.blend"
    bpy.data.libraries.write(str(library), {scene.objects["Cube"]})
    with bpy.data.libraries.load(str(library), link=True) as (_, linked):
        linked.objects = ["Cube"]
    scene.collection.objects.link(linked.objects[0])
    library.unlink()


def graded(scene):
    """Colour management and a pixel shape that saved passes must carry."""
    scene.view_settings.exposure, scene.view_settings.gamma = 0.7, 1.2
    scene.view_settings.look = "AgX - Punchy"
    render = scene.render
    render.resolution_x, render.resolution_y, render.pixel_aspect_x = 96, 64, 1.5
    render.film_transparent, render.fps, scene.frame_end = True, 12, 1


def region(scene):
    scene.render.use_border, scene.render.border_min_x, scene.frame_end = True, 0.5, 1


def cropped(scene):
    region(scene)
    scene.render.use_crop_to_border, scene.render.border_max_y = True, 0.71


def falling(scene):
    """The cube is a rigid body with no bake, which has left the picture by frame 30."""
    scene.render.film_transparent, scene.frame_end = True, 30
    bpy.ops.rigidbody.object_add()
    scene.rigidbody_world.point_cache.frame_end = 30
    # Out of sight, a cloth whose bake lies in a folder that is named after this file.
    bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "falling.blend"))
    bpy.ops.mesh.primitive_plane_add(location=(0, 0, 99))
    cache = bpy.context.object.modifiers.new("Cloth", "CLOTH").point_cache
    cache.frame_end, cache.use_disk_cache = 2, True
    with bpy.context.temp_override(point_cache=cache):
        bpy.ops.ptcache.bake(bake=True)


def project(scene):
    """A turning cube, a linked world with a texture, and a tone that sounds from frame 3 on."""
    folder = FOLDER / "parts"
    sky = bpy.data.images.new("sky", 4, 4)
    sky.generated_color = (0.2, 0.5, 0.9, 1)
    sky.filepath = str(folder / "sky.png")
    sky.save()
    world = bpy.data.worlds.new("Sky")
    world.cycles.sampling_method = "NONE"
    texture = world.node_tree.nodes.new("ShaderNodeTexEnvironment")
    texture.image = sky
    world.node_tree.links.new(texture.outputs[0], world.node_tree.nodes["Background"].inputs[0])
    bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "project.blend"))
    bpy.data.libraries.write(str(folder / "sky.blend"), {world}, path_remap="RELATIVE_ALL")
    bpy.data.batch_remove([world, sky])
    with bpy.data.libraries.load("//parts/sky.blend", link=True, relative=True) as (_, linked):
        linked.worlds = ["Sky"]
    scene.world, scene.frame_end = linked.worlds[0], 4
    scene.objects["Cube"].driver_add("rotation_euler", 2).driver.expression = "frame / 9"
    with wave.open(str(folder / "tone.wav"), "wb") as sound:
        sound.setparams((1, 2, 48000, 0, "NONE", ""))
        sound.writeframes((np.sin(np.arange(48000) / 9) * 9000).astype("<i2").tobytes())
    scene.sequence_editor_create().strips.new_sound("Tone", "//parts/tone.wav", 1, 3)


def stepped(scene):
    """On twos, with the project's tone from frame 2 on."""
    plain(scene)
    scene.frame_step, scene.frame_end = 2, 4
    scene.sequence_editor_create().strips.new_sound("Tone", str(FOLDER / "parts/tone.wav"), 1, 2)


def multilayer(scene):
    """Also leaves the frame as Blender itself writes it."""
    scene.view_layers[0].use_pass_z = scene.view_layers[0].use_pass_normal = True
    scene.render.image_settings.media_type = "MULTI_LAYER_IMAGE"
    scene.render.filepath = str(FOLDER / "multilayer.exr")
    bpy.ops.render.render(write_still=True)


for make in [
    falling,
    project,
    stepped,
    graded,
    region,
    cropped,
    multilayer,
    plain,
    deep,
    awkward,
    two_scenes,
    no_camera,
    scripted,
    safe_driver,
    broken_link,
]:
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_denoising = 1, False
    scene.render.resolution_x, scene.render.resolution_y = 48, 32
    scene.frame_end, scene.world.probe_resolution = 3, "128"  # The probe is slow in software.
    make(scene)
    bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / f"{make.__name__}.blend"))
