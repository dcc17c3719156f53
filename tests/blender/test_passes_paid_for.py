"""A look renders only the passes that the file's materials can write to."""

import bpy
import pytest
from pass_stage import ORANGE, card, daylit, middles, rendered, switched_on

from rushing_place.effects.look import Look, Step
from rushing_place.effects.presets import load_look
from rushing_place.scene.compositing.host_tree import look_tree
from rushing_place.scene.compositing.stack import refresh_passes
from rushing_place.scene.look import apply_look, remove_look
from rushing_place.scene.subject import set_subject

GLOSS = {f"use_pass_glossy_{part}" for part in ("color", "direct", "indirect")}
GLASS = {f"use_pass_transmission_{part}" for part in ("color", "direct", "indirect")}


def principled(obj):
    return obj.active_material.node_tree.nodes["Principled BSDF"]


def keyed_metal(obj):
    principled(obj).inputs["Metallic"].keyframe_insert("default_value")


def textured_metal(obj):
    tree = obj.active_material.node_tree
    noise = tree.nodes.new("ShaderNodeTexNoise")
    tree.links.new(noise.outputs[0], principled(obj).inputs["Metallic"])


def grouped(kind):
    def add(obj):
        group = bpy.data.node_groups.new("Theirs", "ShaderNodeTree")
        group.nodes.new(kind)
        obj.active_material.node_tree.nodes.new("ShaderNodeGroup").node_tree = group

    return add


@pytest.mark.parametrize(
    ("change", "added"),
    [
        (grouped("ShaderNodeBsdfDiffuse"), set()),
        (keyed_metal, GLOSS),
        (textured_metal, GLOSS),
        (grouped("ShaderNodeBsdfMetallic"), GLOSS),
        (grouped("ShaderNodeBsdfGlass"), GLOSS | GLASS),
        (grouped("ShaderNodeBsdfHairPrincipled"), GLOSS | GLASS),
    ],
)
def test_gloss_and_glass_are_rendered_once_a_material_has_them(scene, change, added):
    daylit(scene, (16, 16))
    obj, before = card(0), switched_on(scene)
    apply_look(scene, load_look("anime"))
    matt = switched_on(scene)
    assert {name.removeprefix("use_pass_") for name in matt - before} == {
        *("z", "normal", "emit", "environment", "cryptomatte_object", "cryptomatte_asset"),
        *("diffuse_color", "diffuse_direct", "diffuse_indirect"),
    }
    change(obj)
    bpy.context.view_layer.update()
    assert switched_on(scene) - matt == added


def test_a_library_may_gain_metal_after_the_shot_is_saved(scene, tmp_path):
    daylit(scene, (16, 16))
    obj, path = card(0), str(tmp_path / "library.blend")
    bpy.data.libraries.write(path, {obj.active_material})
    with bpy.data.libraries.load(path, link=True) as (offered, wanted):
        wanted.materials = offered.materials
    obj.active_material = wanted.materials[0]
    apply_look(scene, load_look("anime"))
    assert switched_on(scene) > GLOSS | GLASS


@pytest.mark.parametrize("inputs", [{}, {"Metallic": 1}], ids=["paint", "metal"])
def test_a_surface_alone_has_its_colour_and_light(scene, inputs):
    daylit(scene, (16, 16))
    card(0, **inputs)
    colour, light = (middles(each)[0, 0] for each in rendered(scene, "surface_colour", "light"))
    assert colour == pytest.approx(ORANGE, abs=0.05)
    assert light == pytest.approx((0.3, 0.4, 0.5), abs=0.05)


def levels_under_a_look(scene):
    apply_look(scene, Look.of(Step.of("outline")))
    bpy.context.view_layer.update()
    return scene.view_layers[0].pass_cryptomatte_depth


def test_cryptomatte_has_as_many_levels_as_the_shot_needs(scene):
    daylit(scene, (16, 16))
    assert levels_under_a_look(scene) == 2
    scene.render.use_motion_blur = True
    bpy.context.view_layer.objects.active = card(0)
    bpy.ops.rushing_place.choose_objects(index=1)
    assert scene.view_layers[0].pass_cryptomatte_depth == 6
    scene.render.use_motion_blur = False
    bpy.context.view_layer.update()
    assert scene.view_layers[0].pass_cryptomatte_depth == 4
    scene.render.engine = "BLENDER_EEVEE"
    assert levels_under_a_look(scene) == 4


def test_the_users_own_cryptomatte_keeps_its_levels(scene):
    daylit(scene, (16, 16))
    layer = scene.view_layers[0]
    layer.use_pass_cryptomatte_material = True
    assert levels_under_a_look(scene) == 6

    remove_look(scene)
    layer.use_pass_cryptomatte_material = False
    assert levels_under_a_look(scene) == 2
    theirs = look_tree(scene).nodes.new("CompositorNodeCryptomatteV2")
    theirs.scene = scene
    bpy.context.view_layer.update()
    assert layer.pass_cryptomatte_depth == 6

    look_tree(scene).nodes.remove(theirs)
    assert levels_under_a_look(scene) == 2
    layer.pass_cryptomatte_depth = 8
    refresh_passes(scene)
    assert layer.pass_cryptomatte_depth == 8


def test_the_subject_and_its_number_are_kept_behind_several_faint_cards(scene):
    daylit(scene, (32, 16))
    hero, _ = card(-1), card(1)
    for z in (-3, -4):
        tree = card(0, size=(8, 8), z=z).active_material.node_tree
        faint = tree.nodes.new("ShaderNodeMath")
        faint.operation, faint.inputs[1].default_value = "MULTIPLY", 0.1
        tree.links.new(tree.nodes.new("ShaderNodeTexNoise").outputs[0], faint.inputs[0])
        tree.links.new(faint.outputs[0], tree.nodes["Principled BSDF"].inputs["Alpha"])
    apply_look(scene, Look.of())
    set_subject(scene, [hero])
    subject, numbers = (middles(each)[0, :, 0] for each in rendered(scene, "subject", "object_id"))
    assert subject == pytest.approx((0.9, 0), abs=0.05)
    assert abs(numbers[0] - numbers[1]) > 0.01
