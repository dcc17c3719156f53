"""Icons of model files, rendered in this Blender as the second one renders them."""

import contextlib
import io
import math

import bpy
import numpy as np
import pytest

from rushing_place.blender.images import image_pixels
from rushing_place.messages import decode
from rushing_place.scene.thumbnails.batch import Batch, models_in
from rushing_place.scene.thumbnails.rendering import render_icons
from rushing_place.scene.thumbnails.style import Style
from rushing_place.scene.thumbnails.survey import survey

FRONT = {"turn": 0, "tilt": 0, "orthographic": True, "margin": 12.5}


@pytest.fixture
def cube(scene):
    return scene.objects["Cube"]


@pytest.fixture
def save(tmp_path):
    return lambda name: bpy.ops.wm.save_as_mainfile(
        filepath=str(tmp_path / f"{name}.blend"), copy=True
    )


def rendered(folder, **changes):
    """The batch, and its icons by name, as bytes with row 0 at the bottom."""
    style = Style(**{"width": 32, "height": 32, "samples": 4} | changes)
    batch = Batch(models_in([folder]), folder / "icons", style)
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        render_icons(**batch.request())
    for message in filter(None, map(decode, printed.getvalue().encode().splitlines())):
        batch.receive(message)
    return batch, {path.stem: np.rint(image_pixels(path) * 255) for path in batch.written}


def box(icon):
    rows, columns = np.nonzero(icon[..., 3] > 127)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def difference(one, other):
    return np.abs(one[..., :3] * one[..., 3:] - other[..., :3] * other[..., 3:]).mean() / 255


def colours(pixels):
    return {bytes(each).hex() for each in pixels.reshape(-1, pixels.shape[-1]).astype(np.uint8)}


def instanced(scene, objects):
    collection = bpy.data.collections.new("Source")
    for each in objects:
        each.users_collection[0].objects.unlink(each)
        collection.objects.link(each)
    empty = bpy.data.objects.new("Instance", None)
    empty.instance_type, empty.instance_collection = "COLLECTION", collection
    scene.collection.objects.link(empty)
    return empty


def test_size_place_format_and_own_lights_change_nothing(scene, cube, save, tmp_path):
    save("plain")
    bpy.ops.wm.obj_export(filepath=str(tmp_path / "wavefront.OBJ"))
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "khronos.glb"), export_lights=True)
    bpy.ops.export_scene.fbx(filepath=str(tmp_path / "filmbox.fbx"))
    for name, scale in {"tiny": 1e-4, "huge": 1e4}.items():
        cube.scale, cube.location = [scale] * 3, [scale * 20] * 3
        save(name)
    cube.scale, cube.location = (1, 1, 1), (0, 0, 0)
    scene.objects["Light"].data.energy, scene.objects["Light"].location = 1e5, (3, -3, 3)
    instanced(scene, [cube, scene.objects["Light"]]).location = (40, 0, 7)
    save("instance")

    batch, icons = rendered(tmp_path, samples=16)
    assert (len(icons), batch.failures, batch.notes) == (7, [], [])
    assert 120 < icons["plain"][12, 12, 0] < 250
    for name, icon in icons.items():
        assert box(icon) == box(icons["plain"]), name
        assert difference(icon, icons["plain"]) < 2, name


def test_the_frame_fits_what_renders(scene, cube, save, tmp_path):
    row = cube.modifiers.new("Row", "ARRAY")
    row.count, row.show_viewport, cube.hide_viewport = 3, False, True
    cube.data.vertices.add(1)
    cube.data.vertices[-1].co = (0, 0, 50)
    collider = bpy.data.objects.new("Collider", cube.data)
    collider.scale, collider.hide_render = (9, 9, 9), True
    scene.collection.objects.link(collider)
    save("row")
    assert box(rendered(tmp_path, **FRONT)[1]["row"]) == (4, 12, 28, 20)
    assert box(rendered(tmp_path, **FRONT, width=80)[1]["row"]) == (4, 4, 76, 28)


def test_colliders_and_coarser_levels_of_detail_are_left_out(scene, cube, save, tmp_path):
    cube.name, cube.scale.z = "Crate_LOD0", 0.5
    for name in ("UCX_Crate_00", "Crate-colonly", "Crate_Collider.001", "Crate_LOD1", "Lid"):
        scene.collection.objects.link(bpy.data.objects.new(name, cube.data))
    scene.objects["Lid"].parent = scene.objects["Crate_LOD1"]
    bpy.ops.export_scene.fbx(filepath=str(tmp_path / "crate.fbx"))
    instanced(scene, [cube, scene.objects["Lid"], scene.objects["Crate_LOD1"]])
    save("instance")
    bpy.data.batch_remove([each for each in bpy.data.objects if each.name != "UCX_Crate_00"])
    save("alone")
    boxes = {name: box(icon) for name, icon in rendered(tmp_path, **FRONT)[1].items()}
    assert boxes == {"crate": (4, 10, 28, 22), "instance": (4, 10, 28, 22), "alone": (4, 4, 28, 28)}


def test_vertex_colours_show_unless_a_material_has_its_own_colour(cube, tmp_path):
    layer = cube.data.color_attributes.new("Paint", "FLOAT_COLOR", "POINT")
    layer.data.foreach_set("color", [1, 0, 0, 1] * 8)
    cube.data.color_attributes.active_color = layer
    bpy.ops.wm.obj_export(
        filepath=str(tmp_path / "bare.obj"), export_colors=True, export_materials=False
    )
    bpy.ops.export_scene.fbx(filepath=str(tmp_path / "grey.fbx"))
    cube.active_material.node_tree.nodes["Principled BSDF"].inputs[0].default_value = 0, 0, 1, 1
    bpy.ops.export_scene.fbx(filepath=str(tmp_path / "blue.fbx"))
    seen = {name: icon[16, 16, :3] > 128 for name, icon in rendered(tmp_path, **FRONT)[1].items()}
    assert {name: each.tolist() for name, each in seen.items()} == {
        "bare": [1, 0, 0],
        "grey": [1, 0, 0],
        "blue": [0, 0, 1],
    }


def test_glass_is_seen_through_and_keeps_its_hue(cube, save, tmp_path):
    tree = cube.active_material.node_tree
    inputs = tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = 1, 1, 1, 1
    inputs["Transmission Weight"].default_value, inputs["Roughness"].default_value = 1, 0
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "clear.glb"))
    glass = tree.nodes.new("ShaderNodeBsdfGlass")
    glass.inputs["Color"].default_value = 0.1, 1, 0.1, 1
    tree.links.new(glass.outputs[0], tree.nodes["Material Output"].inputs["Surface"])
    save("green")
    icons = rendered(tmp_path, **FRONT)[1]
    clear, green = (icons[name][8:24, 8:24].mean((0, 1)) for name in ("clear", "green"))
    assert clear[:3].min() > 170 and 60 < clear[3] < 128
    assert green[1] > 1.8 * green[0] and clear[3] < green[3] < 220


def test_a_model_at_survey_coordinates_is_as_at_the_origin(scene, cube, save, tmp_path):
    far = np.array([450_000, 5_400_000, 100])
    cube.scale = 0.3, 0.3, 0.3
    path = tmp_path / "scan.obj"
    cube.active_material.node_tree.nodes["Principled BSDF"].inputs[0].default_value = 0, 0, 1, 1
    bpy.ops.wm.obj_export(filepath=str(path))
    lines = [line.split() for line in path.read_text().splitlines()]
    for words in (each for each in lines if each[0] == "v"):
        words[1:] = map(str, np.array(words[1:], float) + far)
    path.write_text("\n".join(map(" ".join, lines)))
    save("one")
    child = bpy.data.objects.new("Child", cube.data)
    child.parent, child.location = cube, (2, 0.7, 0)
    scene.collection.objects.link(child)
    save("two")
    cube.location = far
    cube.keyframe_insert("location")
    save("far")
    icons = rendered(tmp_path, samples=16)[1]
    assert difference(icons["scan"], icons["one"]) < 2
    assert difference(icons["far"], icons["two"]) < 2


def test_a_skinned_model_is_framed_in_its_pose(scene, cube, save, tmp_path):
    bpy.ops.object.armature_add()
    rig = bpy.context.object
    cube.vertex_groups.new(name="Bone").add(range(8), 1, "REPLACE")
    cube.modifiers.new("Skin", "ARMATURE").object = rig
    bone = rig.pose.bones[0]
    for frame, tall in ((1, 1), (9, 3)):
        bone.scale.y, bone.location.x = tall, tall * 10
        bone.keyframe_insert("scale", frame=frame)
    scene.frame_set(9)
    save("posed")
    assert box(rendered(tmp_path, **FRONT)[1]["posed"]) == (12, 4, 20, 28)


def test_a_flat_model_is_centred_and_its_edge_has_no_fringe(cube, save, tmp_path):
    cube.data.clear_geometry()
    cube.data.from_pydata([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], [], [range(4)])
    save("tile")
    icon = rendered(tmp_path, margin=12.5, samples=16)[1]["tile"]
    left, bottom, right, top = box(icon)
    assert abs(left - 4) <= 1 and abs(right - 28) <= 1 and abs(bottom + top - 32) <= 1
    assert ((icon[..., 3] > 0) & (icon[..., 3] < 255)).any()
    assert icon[..., :3].min() > 100
    assert "nothing of it shows" in rendered(tmp_path, **FRONT)[0].failures[0]


@pytest.mark.parametrize("trick", ["our outline", "doubled faces", "hull", "shader to rgb"])
def test_what_cycles_would_draw_wrongly_goes_to_eevee(scene, cube, trick):
    material = cube.active_material
    material.use_backface_culling = True
    if trick == "our outline":
        bpy.ops.rushing_place.add_outline()
    elif trick == "doubled faces":
        cube.modifiers.new("Back", "SOLIDIFY").thickness = 0
    elif trick == "hull":
        cube.data.materials.append(material.copy())
        hull = cube.modifiers.new("Hull", "SOLIDIFY")
        hull.offset, hull.use_flip_normals, hull.material_offset = 1, True, 1
    elif trick == "shader to rgb":
        tree = material.node_tree
        toon = tree.nodes.new("ShaderNodeShaderToRGB")
        tree.links.new(toon.outputs[0], tree.nodes["Material Output"].inputs[0])
    assert survey(scene).needs_eevee == (trick != "our outline")


def test_backgrounds_are_exact(save, tmp_path):
    save("cube")
    clear = rendered(tmp_path, **FRONT)[1]["cube"]
    coloured = rendered(tmp_path, **FRONT, background="#1a2b3c")[1]["cube"]
    assert colours(coloured[:3]) == {"1a2b3cff"}
    assert (coloured[8:24, 8:24] == clear[8:24, 8:24]).all()

    # The sprite's middle is half red and half clear, between green sides that are cropped.
    stripes = np.array([(0, 1, 0, 1), (1, 0, 0, 1), (0, 0, 1, 0), (0, 1, 0, 1)], np.float32)
    sprite = bpy.data.images.new("Sprite", 128, 64, alpha=True)
    sprite.pixels.foreach_set(np.tile(stripes.repeat(32, axis=0), (64, 1)).ravel())
    sprite.save(filepath=str(tmp_path / "sprite.png"))
    framed = rendered(tmp_path, **FRONT, background=str(tmp_path / "sprite.png"))[1]["cube"]
    assert colours(framed[:3, :15]) == {"ff0000ff"}
    assert not framed[:3, 17:, 3].any()


def test_a_two_colour_look_stays_two_colours_inside_an_unbroken_contour(save, tmp_path):
    save("cube")
    inks = ["dither.ink=#102030", "dither.paper=#f0e0c0"]
    icon = rendered(tmp_path, width=64, height=64, look="rushing-place", settings=inks)[1]["cube"]
    assert colours(icon[..., :3]) == {"102030", "f0e0c0"}
    assert colours(icon[..., 3:]) == {"00", "ff"}
    solid = icon[..., 3] > 0
    inner = np.all([np.roll(solid, step, axis) for step in (1, -1) for axis in (0, 1)], axis=0)
    assert colours(icon[solid & ~inner]) == {"102030ff"}


def test_dots_are_a_few_pixels_apart_on_a_small_icon(save, tmp_path):
    save("cube")
    style = FRONT | {"width": 64, "height": 64, "look": "halftone", "fit": False}
    face = rendered(tmp_path, **style)[1]["cube"][12:52, 12:52, 0]
    spectrum = np.abs(np.fft.fft2(face - face.mean()))
    peak = np.fft.fftfreq(40)[list(np.unravel_index(spectrum.argmax(), spectrum.shape))]
    assert 3.5 < 1 / math.hypot(*peak) < 5.5


def test_scripts_and_drivers_never_run(cube, save, tmp_path):
    proof = tmp_path / "ran"
    script = bpy.data.texts.new("start.py")
    script.write(f"open({str(proof)!r}, 'w')")
    script.use_module = True
    driver = cube.driver_add("scale", 2)
    driver.driver.expression = f"bool(open({str(proof)!r}, 'w'))"
    bpy.context.view_layer.update()
    cube.scale.z = 3
    save("scripted")
    assert not proof.exists()
    preferences = bpy.context.preferences.filepaths
    preferences.use_scripts_auto_execute = True
    try:
        batch, icons = rendered(tmp_path, **FRONT)
    finally:
        preferences.use_scripts_auto_execute = False
    assert not proof.exists() and not batch.failures
    assert box(icons["scripted"]) == (12, 4, 20, 28)
    assert "were not run" in batch.notes[0]


def test_bad_files_are_named_and_the_rest_finish(scene, cube, save, tmp_path):
    save("whole")
    (tmp_path / "bare.obj").write_text("mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    (tmp_path / "marked.obj").write_text((tmp_path / "bare.obj").read_text(), "utf-8-sig")
    tree = cube.active_material.node_tree
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.new("Lost", 4, 4)
    texture.image.source, texture.image.filepath = "FILE", "//lost.png"
    save("unused texture")
    tree.links.new(texture.outputs[0], tree.nodes["Principled BSDF"].inputs[0])
    save("pink")
    texture.image.filepath = "//torn.png"
    (tmp_path / "torn.png").write_text("version https://git-lfs.github.com/spec/v1")
    save("torn")
    bpy.data.objects.remove(cube)
    save("empty")
    for kind in ("blend", "glb", "fbx", "obj"):
        (tmp_path / f"junk.{kind}").write_text("version https://git-lfs.github.com/spec/v1")

    batch, icons = rendered(tmp_path)
    assert set(icons) == {"bare", "unused texture", "whole"}
    failures = dict(line.removeprefix(f"{tmp_path}").split(": ", 1) for line in batch.failures)
    failures = {name[1:]: text for name, text in failures.items()}
    assert len(failures) == 8 and not any("\n" in text for text in failures.values())
    assert "lost.png" in failures["pink.blend"] and "torn.png" in failures["torn.blend"]
    assert "byte-order mark" in failures["marked.obj"]
    assert "no surface" in failures["empty.blend"]
    assert all("cannot be read" in failures[f"junk.{kind}"] for kind in ("blend", "glb", "fbx"))
    assert "gone.mtl" in batch.notes[0]
