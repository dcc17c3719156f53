"""Blender's own exporters on stylised materials, with no help from the extension as they run."""

import json
from itertools import count

import bpy
import pytest
from io_scene_gltf2.blender.exp.material.search_node_tree import FilterByType

import rushing_place
from rushing_place.scene.elements.look_through import add_look_through
from rushing_place.scene.materials.assigning import assign_material, revert_material
from rushing_place.scene.surfaces.shading import styled_node

COLOUR = [0.5, 0.25, 0.125, 1]
MOST_VISITS = 200


@pytest.fixture
def cube(scene):
    cube = scene.objects["Cube"]
    shader_of(cube).inputs["Base Color"].default_value = COLOUR
    return cube


@pytest.fixture
def textured(cube, tmp_path):
    image = bpy.data.images.new("Skin", 4, 4, alpha=True)
    image.filepath_raw = str(tmp_path / "skin.png")
    image.save()
    tree = cube.active_material.node_tree
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = image
    for output, name in (("Color", "Base Color"), ("Alpha", "Alpha")):
        tree.links.new(texture.outputs[output], shader_of(cube).inputs[name])
    return cube


@pytest.fixture
def as_gltf(tmp_path, monkeypatch):
    """Gives the material that is written. A search that would hang fails instead."""
    monkeypatch.delattr(rushing_place, "glTF2_pre_export_callback")
    visits, matches = count(), FilterByType.__call__

    def counted(self, node):
        assert next(visits) < MOST_VISITS
        return matches(self, node)

    monkeypatch.setattr(FilterByType, "__call__", counted)

    def export(**options):
        path = tmp_path / "cube.gltf"
        bpy.ops.export_scene.gltf(filepath=str(path), export_format="GLTF_SEPARATE", **options)
        return json.loads(path.read_text())["materials"][0]

    return export


def shader_of(obj):
    return obj.active_material.node_tree.nodes["Principled BSDF"]


def as_obj(folder):
    bpy.ops.wm.obj_export(filepath=str(folder / "cube.obj"))
    lines = (folder / "cube.mtl").read_text().splitlines()
    return dict(line.split(" ", 1) for line in lines if line)


def through_fbx(folder):
    """The shader that comes back."""
    bpy.ops.export_scene.fbx(filepath=str(folder / "cube.fbx"), object_types={"MESH"})
    bpy.ops.import_scene.fbx(filepath=str(folder / "cube.fbx"))
    return shader_of(bpy.context.selected_objects[0])


def outputs_of(material):
    return [node for node in material.node_tree.nodes if node.type == "OUTPUT_MATERIAL"]


@pytest.mark.parametrize(
    ("preset", "socket"),
    [
        *((each, "Base Colour") for each in ("toon", "cel", "cel-face", "paint", "item-glow")),
        *(("water", "Deeps"), ("blood", "Thin"), ("fire", "Middle")),
    ],
)
def test_gltf_gets_the_plain_colour_at_once(scene, cube, as_gltf, preset, socket):
    assign_material(scene, [cube], preset)
    styled_node(cube.active_material).inputs[socket].default_value = COLOUR
    # With this option it reads the groups themselves, and else a flat copy of them.
    for reads_groups in (False, True):
        written = as_gltf(export_unused_textures=reads_groups)
        if preset == "fire":
            assert written["emissiveFactor"] == COLOUR[:3]
        else:
            assert written["pbrMetallicRoughness"]["baseColorFactor"] == COLOUR
            assert "emissiveFactor" not in written


def test_every_format_gets_the_texture(scene, textured, as_gltf, tmp_path):
    assign_material(scene, [textured], "paint")
    assign_material(scene, [textured], "toon")
    assert len(outputs_of(textured.active_material)) == 2
    written = as_gltf()
    assert "baseColorTexture" in written["pbrMetallicRoughness"]
    assert written["alphaMode"] == "BLEND"
    assert as_obj(tmp_path)["map_Kd"].endswith("skin.png")
    [link] = through_fbx(tmp_path).inputs["Base Color"].links
    assert link.from_node.image.filepath.endswith("skin.png")


def test_fbx_and_obj_get_the_colour_as_it_was_last_edited(scene, cube, tmp_path):
    grey = cube.active_material.diffuse_color[:]
    assign_material(scene, [cube], "toon")
    assert [*map(float, as_obj(tmp_path)["Kd"].split())] == COLOUR[:3]
    styled_node(cube.active_material).inputs["Base Colour"].default_value = 0, 0.5, 1, 1
    assert through_fbx(tmp_path).inputs["Base Color"].default_value[:3] == (0, 0.5, 1)
    revert_material([cube])
    assert cube.active_material.diffuse_color[:] == grey


def test_a_viewport_colour_of_the_users_stays(scene, cube):
    assign_material(scene, [cube], "toon")
    cube.active_material.diffuse_color = 1, 0, 0, 1
    styled_node(cube.active_material).inputs["Base Colour"].default_value = 0, 0.5, 1, 1
    bpy.context.view_layer.update()
    assert cube.active_material.diffuse_color[:] == (1, 0, 0, 1)


def test_a_keyed_colour_does_not_edit_the_file_as_it_plays(scene, cube):
    assign_material(scene, [cube], "toon")
    socket = styled_node(cube.active_material).inputs["Base Colour"]
    for frame, colour in ((2, (0, 0, 1, 1)), (1, COLOUR)):
        socket.default_value = colour
        socket.keyframe_insert("default_value", frame=frame)
    scene.frame_set(2)
    cube.active_material.update_tag()
    bpy.context.view_layer.update()
    assert list(cube.active_material.diffuse_color) == COLOUR


def test_the_exporters_output_is_never_rendered_and_goes_with_the_texture(scene, textured):
    assign_material(scene, [textured], "toon")
    material = textured.active_material
    rendered, spare = outputs_of(material)
    spare.is_active_output = True  # As a click on it does.
    bpy.context.view_layer.update()
    assert {material.node_tree.get_output_node(each) for each in ("EEVEE", "CYCLES")} == {rendered}
    material.node_tree.links.remove(styled_node(material).inputs["Base Colour"].links[0])
    bpy.context.view_layer.update()
    assert outputs_of(material) == [rendered]


def test_a_wall_that_opens_keeps_its_texture(scene, textured, tmp_path):
    assign_material(scene, [textured], "toon")
    bpy.ops.mesh.primitive_plane_add()
    add_look_through(scene, [bpy.context.object])
    assert as_obj(tmp_path)["map_Kd"].endswith("skin.png")
