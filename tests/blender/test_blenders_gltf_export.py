"""File > Export > glTF, which follows every path through a material's nodes."""

import json

import bpy
import pytest

from rushing_place.scene.materials.assigning import assign_material
from rushing_place.scene.surfaces.shading import styled_node
from rushing_place.ui.common import upkeep

COLOUR = [0.5, 0.25, 0.125, 1]


def styled(scene, preset):
    cube = scene.objects["Cube"]
    shader = cube.active_material.node_tree.nodes["Principled BSDF"]
    shader.inputs["Base Color"].default_value = COLOUR
    assign_material(scene, [cube], preset)
    return cube.active_material


def wiring(material):
    tree = material.node_tree
    links = {(link.from_socket, link.to_socket, link.is_muted) for link in tree.links}
    return set(tree.nodes), links, tree.nodes.active


def fail_to_export(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(RuntimeError):
        bpy.ops.export_scene.gltf(filepath=str(tmp_path / "file/folder/cube.gltf"))


@pytest.mark.parametrize("preset", ["toon", "cel-body", "paint"])
def test_a_stylised_material_goes_as_its_plain_colour(scene, tmp_path, preset):
    material = styled(scene, preset)
    before = wiring(material)
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "cube.gltf"), export_format="GLTF_SEPARATE")
    [written] = json.loads((tmp_path / "cube.gltf").read_text())["materials"]
    assert written["pbrMetallicRoughness"]["baseColorFactor"] == COLOUR
    assert wiring(material) == before


def test_a_muted_link_stays_muted(scene, tmp_path):
    material = styled(scene, "toon")
    styled_node(material).outputs[0].links[0].is_muted = True
    before = wiring(material)
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "cube.glb"))
    assert wiring(material) == before


@pytest.mark.parametrize("then", ["wait", "render", "save", "export"])
def test_materials_come_back_after_an_export_that_fails(scene, tmp_path, monkeypatch, then):
    material, timers = styled(scene, "toon"), []
    before = wiring(material)
    monkeypatch.setattr(upkeep._handlers, "later", timers.append)  # No timer runs in a script.
    fail_to_export(tmp_path)
    if then == "wait":
        for work in timers[:]:
            work()
    elif then == "render":
        upkeep.prepare_for_use()
    elif then == "save":
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
    else:
        bpy.ops.export_scene.gltf(filepath=str(tmp_path / "cube.glb"))
    assert wiring(material) == before
