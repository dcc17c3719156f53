"""Assigning keeps what the object's own material showed, and reverting gives that back."""

import bpy
import numpy as np
import pytest
from stages import stage

from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.errors import UserError
from rushing_place.scene.materials.assigning import assign_material, revert_material
from rushing_place.scene.materials.presets import MaterialPreset
from rushing_place.scene.surfaces.shading import styled_node
from scripts.testbed.rendering import linear, render

ops = bpy.ops.rushing_place
RED, BLUE = (0.6, 0.1, 0.05), (0.1, 0.2, 0.7)
LEVELS = dict.fromkeys(("black", "dark", "mid", "light", "white"), "#ffffff")
UNSHADED = MaterialPreset("Unshaded", "", "toon", LEVELS | {"brightness": 1})


def slots(obj):
    return [(slot.link, slot.material and slot.material.name) for slot in obj.material_slots]


def principled(builder, **wires):
    return builder.add("ShaderNodeBsdfPrincipled", {"Base Color": RED} | wires).outputs[0]


def linked_colour(builder, colour=RED):
    return builder.add("ShaderNodeCombineXYZ", dict(enumerate(colour))).outputs[0]


def shader(builder, kind, *wires):
    return builder.add(f"ShaderNode{kind}", dict(enumerate(wires))).outputs[0]


def gltf_unlit(builder):
    seen = builder.add("ShaderNodeLightPath").outputs["Is Camera Ray"]
    clear, glow = (
        shader(builder, "BsdfTransparent"),
        shader(builder, "Emission", linked_colour(builder)),
    )
    return shader(builder, "MixShader", 0.5, clear, shader(builder, "MixShader", seen, clear, glow))


def wrapped(builder, inner):
    """The shader after a trip into a group, where it is mixed with blue, and out again."""
    group = bpy.data.node_groups.new("Theirs", "ShaderNodeTree")
    for way in ("INPUT", "OUTPUT"):
        group.interface.new_socket("Shader", in_out=way, socket_type="NodeSocketShader")
    inside = TreeBuilder(group)
    blue = shader(inside, "BsdfDiffuse", BLUE)
    mixed = shader(inside, "MixShader", 0.5, inside.add("NodeGroupInput").outputs[0], blue)
    inside.add("NodeGroupOutput", {0: inner(inside, mixed)})
    return builder.add("ShaderNodeGroup", node_tree=group)


def nested(builder):
    def deeper(inside, mixed):
        node = wrapped(inside, lambda _, same: same)
        inside.feed(node.inputs[0], mixed)
        return node.outputs[0]

    node = wrapped(builder, deeper)
    builder.feed(node.inputs[0], principled(builder, **{"Base Color": linked_colour(builder)}))
    return node.outputs[0]


def muted(builder):
    mixed = shader(
        builder, "MixShader", 1.0, principled(builder), shader(builder, "BsdfDiffuse", BLUE)
    )
    mixed.node.mute = True
    return builder.add("NodeReroute", {0: mixed}).outputs[0]


def blend(share):
    return np.multiply(RED, 1 - share) + np.multiply(BLUE, share)


SHADERS = [
    (principled, RED, 1),
    (lambda s: principled(s, Alpha=0.5), RED, 0.5),
    (
        lambda s: principled(s, **{"Emission Color": BLUE, "Emission Strength": 0.5}),
        np.add(RED, np.divide(BLUE, 2)),
        1,
    ),
    (lambda s: shader(s, "BsdfDiffuse", linked_colour(s, BLUE)), BLUE, 1),
    (lambda s: shader(s, "Emission", BLUE), BLUE, 1),
    (lambda s: shader(s, "Emission", BLUE, 0.25), np.divide(BLUE, 4), 1),
    (lambda s: shader(s, "Emission", linked_colour(s), 0.0), np.multiply(RED, 0), 1),
    (
        lambda s: shader(s, "MixShader", 0.25, principled(s), shader(s, "Emission", BLUE)),
        blend(0.25),
        1,
    ),
    (lambda s: shader(s, "AddShader", shader(s, "BsdfAnisotropic", BLUE), principled(s)), RED, 1),
    (linked_colour, RED, 1),
    (gltf_unlit, RED, 0.5),
    (nested, blend(0.75), 1),
    (muted, RED, 1),
    (lambda s: shader(s, "BsdfGlass", RED, 0.5), RED, 1 - 0.85 / 2),
    (
        lambda s: principled(
            s, Roughness=0.0, **{"Transmission Weight": shader(s, "Math", 0.25, 0.25)}
        ),
        RED,
        1 - 0.85 / 2,
    ),
]


def card(place=0):
    bpy.ops.mesh.primitive_plane_add(size=1, location=(place, 0, -3))
    return bpy.context.object


def shaded_by(obj, build):
    material = bpy.data.materials.new("Theirs")
    builder = TreeBuilder(material.node_tree)
    builder.feed(builder.tree.nodes["Material Output"].inputs[0], build(builder))
    obj.data.materials.append(material)
    return obj


def seen(scene):
    scene.render.film_transparent, scene.render.dither_intensity = True, 0
    picture = render(scene)[4, 4::8] / 255
    return linear(picture[:, :3]), picture[:, 3]


def test_every_kind_of_shader_keeps_its_colour_and_alpha(scene):
    count = len(SHADERS)
    stage(scene, (8 * count, 8), ortho=count)
    cards = [shaded_by(card(n - (count - 1) / 2), each[0]) for n, each in enumerate(SHADERS)]
    scene.cycles.samples = 64
    for preset in ("paint", "cel", UNSHADED):
        assign_material(scene, cards, preset)
    colours, alphas = seen(scene)
    assert colours == pytest.approx(np.array([each[1] for each in SHADERS]), abs=0.02)
    assert alphas == pytest.approx([each[2] for each in SHADERS], abs=0.05)
    groups = [each for each in bpy.data.node_groups if "Surface Marks" not in each.name]
    revert_material(cards)
    theirs = [each for each in bpy.data.node_groups if each.name.startswith("Theirs")]
    assert [len(each.interface.items_tree) for each in theirs] == [2, 2]
    assert len(groups) == len(bpy.data.node_groups) + 2


def test_a_mesh_with_no_material_shows_its_vertex_colours(scene):
    stage(scene, (8, 8), ortho=1)
    mesh = card().data
    mesh.color_attributes.new("Col", "FLOAT_COLOR", "POINT").data.foreach_set(
        "color", [*BLUE, 1] * 4
    )
    mesh.color_attributes.default_color_name = "Col"
    assign_material(scene, scene.objects, UNSHADED)
    assert seen(scene)[0][0] == pytest.approx(BLUE, abs=0.01)
    ops.revert_material()
    assert not mesh.materials
    assert not mesh.keys()


def test_keyframed_colour_still_plays_and_the_original_keeps_its_keys(scene):
    stage(scene, (8, 8), ortho=1)
    obj = shaded_by(card(), principled)
    socket = obj.active_material.node_tree.nodes[-1].inputs["Base Color"]
    for frame, colour in ((1, RED), (9, BLUE)):
        socket.default_value = (*colour, 1)
        socket.keyframe_insert("default_value", frame=frame)
    for preset in ("cel", UNSHADED):
        assign_material(scene, [obj], preset)
    for frame, colour in ((1, RED), (9, BLUE)):
        scene.frame_set(frame)
        assert seen(scene)[0][0] == pytest.approx(colour, abs=0.01)
    ops.revert_material()
    scene.frame_set(1)
    assert socket.default_value[:3] == pytest.approx(RED)


def test_maps_and_edits_last_through_presets_that_lack_them(scene):
    tree = bpy.data.materials["Material"].node_tree
    surface = tree.nodes["Principled BSDF"].inputs
    tree.links.new(tree.nodes.new("ShaderNodeNormalMap").outputs[0], surface["Normal"])
    tree.links.new(tree.nodes.new("ShaderNodeTexImage").outputs[0], surface["Roughness"])
    surface["Metallic"].default_value = 0.25
    ops.assign_material(preset="toon")
    styled_node(bpy.context.object.active_material).inputs["Base Colour"].default_value = (*BLUE, 1)
    ops.assign_material(preset="cel")
    ops.assign_material(preset="paint")
    material = bpy.context.object.active_material
    given = styled_node(material).inputs
    assert given["Normal"].links[0].from_node.type == "NORMAL_MAP"
    assert given["Roughness"].links[0].from_node.type == "TEX_IMAGE"
    assert given["Metallic"].default_value == 0.25
    assert given["Base Colour"].default_value[:3] == pytest.approx(BLUE)
    assert (material.cycles.emission_sampling, material.cycles.use_bump_map_correction) == (
        "AUTO",
        False,
    )
    assert [each.name for each in bpy.data.materials if "rp_preset" in each] == ["Material Paint"]


def test_a_map_deleted_while_unused_leaves_a_plain_value():
    tree = bpy.data.materials["Material"].node_tree
    image = tree.nodes.new("ShaderNodeTexImage")
    tree.links.new(image.outputs[0], tree.nodes["Principled BSDF"].inputs["Metallic"])
    ops.assign_material(preset="toon")
    nodes = bpy.context.object.active_material.node_tree.nodes
    nodes.remove(nodes[image.name])
    ops.assign_material(preset="paint")
    assert styled_node(bpy.context.object.active_material).inputs["Metallic"].default_value == 0


def test_others_are_untouched_and_reverting_is_exact_after_reopening(scene, tmp_path):
    cube = scene.objects["Cube"]
    cube.data.materials.append(None)
    cube.data.materials.append(bpy.data.materials.new("Under"))
    twin = cube.copy()
    scene.collection.objects.link(twin)
    twin.select_set(False)
    cube.material_slots[2].link = "OBJECT"
    cube.material_slots[2].material = bpy.data.materials.new("Own")
    before, twins, materials = slots(cube), slots(twin), set(bpy.data.materials.keys())
    ops.assign_material(preset="toon")
    ops.assign_material(preset="paint")
    assert all(styled_node(slot.material) for slot in cube.material_slots)
    assert slots(twin) == twins
    for _ in range(2):
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "shot.blend"))
        bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "shot.blend"))
    ops.revert_material()
    assert slots(bpy.data.objects["Cube"]) == before
    assert set(bpy.data.materials.keys()) <= materials
    assert len(bpy.data.materials["Material"].node_tree.nodes) == 2
    assert not ops.revert_material.poll()


def test_a_linked_mesh_is_restyled_and_a_linked_object_is_named(scene, tmp_path):
    bpy.data.libraries.write(str(tmp_path / "props.blend"), {scene.objects["Cube"]})
    with bpy.data.libraries.load(str(tmp_path / "props.blend"), link=True) as (_, wanted):
        wanted.objects = ["Cube"]
    [linked] = wanted.objects
    local = bpy.data.objects.new("Local", linked.data)
    changed, skipped = assign_material(scene, [linked, local], "paint")
    assert changed == [local] and [*skipped] == [linked] and "is linked" in skipped[linked]
    assert styled_node(local.active_material)
    assert local.active_material.library is None
    with pytest.raises(UserError, match="Cube is linked"):
        assign_material(scene, [linked], "paint")
    revert_material([local])
    assert local.active_material == linked.active_material


def test_choosing_a_parent_restyles_its_children_and_a_camera_is_refused(scene):
    with pytest.raises(UserError, match="has a surface"):
        assign_material(scene, [scene.camera], "toon")
    cube = scene.objects["Cube"]
    cube.parent = scene.camera
    assert assign_material(scene, [scene.camera], "toon").changed == [cube]


def test_a_saved_preset_gives_its_values_to_another_object_but_not_its_colour(scene, tmp_path):
    ops.assign_material(preset="cel")
    styled_node(bpy.context.object.active_material).inputs["Bands"].default_value = 5
    path = str(tmp_path / 'Dusk "2".toml')
    ops.save_material_preset(filepath=path)
    with pytest.raises(RuntimeError, match="exists"):
        ops.save_material_preset(filepath=path)
    other = shaded_by(card(), principled)
    ops.load_material_preset(filepath=path)
    given = styled_node(other.active_material).inputs
    assert given["Bands"].default_value == 5
    assert given["Base Colour"].default_value[:3] == pytest.approx(RED)
    assert other.active_material.cycles.emission_sampling == "NONE"


def test_a_bad_preset_is_explained_and_changes_nothing(scene, tmp_path):
    for text, message in {
        "": "names its node group",
        'group = "tone"': "Did you mean 'toon'",
        'group = "bands"': "not a material",
        'group = "toon"\nvalues = 3': "must be a table",
        'group = "toon"\n[values]\nbais = 1': "Did you mean 'bias'",
        'group = "toon"\n[values]\nbias = 9': "bias must be",
        'group = "toon"\n[settings]\nrender_method = 1': "one of dithered, blended",
    }.items():
        (tmp_path / "bad.toml").write_text(f"format = 1\n{text}")
        with pytest.raises(RuntimeError, match=message):
            ops.assign_material(preset=str(tmp_path / "bad.toml"))
    assert slots(scene.objects["Cube"]) == [("DATA", "Material")]


def test_reverting_keeps_materials_that_were_linked_from_another_object(scene):
    cube = scene.objects["Cube"]
    bpy.ops.mesh.primitive_cone_add()
    cone, red = bpy.context.object, bpy.data.materials.new("Red")
    cone.data.materials.append(red)
    cube.select_set(True)
    bpy.ops.rushing_place.assign_material(preset="paint")
    bpy.ops.object.make_links_data(type="MATERIAL")
    bpy.ops.rushing_place.revert_material()
    assert cube.active_material == cone.active_material == red
    assert cone.material_slots[0].link == "DATA"
