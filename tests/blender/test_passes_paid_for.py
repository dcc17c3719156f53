"""A look renders only the passes that the file's materials can write to."""

import bpy
import pytest
from pass_stage import ORANGE, card, daylit, fog, middles, rendered, switched_on

from rushing_place.blender.names import RP_REST_OFFSET
from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.effects.look import Look, Step
from rushing_place.effects.presets import load_look
from rushing_place.scene.compositing.host_tree import look_tree, with_role
from rushing_place.scene.compositing.stack import refresh_passes
from rushing_place.scene.elements.air import add_light_shaft, add_soft_particles
from rushing_place.scene.look import apply_look, remove_look
from rushing_place.scene.subject import set_subject
from rushing_place.ui.common.upkeep import prepare_for_use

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


def given(name, value):
    return lambda obj: setattr(principled(obj).inputs[name], "default_value", value)


def grouped(kind, **settings):
    def add(obj):
        group = bpy.data.node_groups.new("Theirs", "ShaderNodeTree")
        TreeBuilder(group).add(kind, **settings)
        obj.active_material.node_tree.nodes.new("ShaderNodeGroup").node_tree = group

    return add


@pytest.mark.parametrize(
    ("change", "added"),
    [
        (grouped("ShaderNodeBsdfDiffuse"), set()),
        (given("Coat Weight", 1), {"use_pass_glossy_color"}),  # Lacquer, and no metal.
        (given("Thin Film Thickness", 400), GLOSS),
        (grouped("ShaderNodeBsdfSheen", distribution="ASHIKHMIN"), GLOSS),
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
        *("z", "normal", "cryptomatte_object"),
        *("diffuse_color", "diffuse_direct", "diffuse_indirect"),
    }
    change(obj)
    bpy.context.view_layer.update()
    assert switched_on(scene) - matt == added


def glowing(strength, colour):
    def change(obj):
        given("Emission Color", (*colour, 1))(obj)
        given("Emission Strength", strength)(obj)

    return change


def keyed_glow(obj):
    principled(obj).inputs["Emission Strength"].keyframe_insert("default_value")


def keyed_ramp(obj):
    builder = TreeBuilder(obj.active_material.node_tree)
    ramp = builder.add("ShaderNodeValToRGB")
    ramp.color_ramp.elements[1].color = 0, 0, 0, 1
    ramp.color_ramp.elements[1].keyframe_insert("color")
    builder.feed(principled(obj).inputs["Emission Color"], ramp.outputs[0])
    given("Emission Strength", 1)(obj)


def keyed_lamp(obj):
    lamp(False)(obj)
    bpy.context.object.keyframe_insert("visible_camera")


def colour_for_shader(obj):
    builder = TreeBuilder(obj.active_material.node_tree)
    colour = builder.add("ShaderNodeRGB").outputs[0]
    builder.feed(builder.tree.nodes["Material Output"].inputs["Surface"], colour)


def lamp(is_seen):
    def add(obj):
        bpy.ops.object.light_add(type="AREA")
        bpy.context.object.visible_camera = is_seen

    return add


@pytest.mark.parametrize(
    ("change", "is_on"),
    [
        (glowing(1, (0, 0, 0)), False),
        (glowing(0, ORANGE), False),
        (lamp(False), False),
        (glowing(0.1, (0, 0, 1)), True),
        (keyed_glow, True),
        (keyed_ramp, True),
        (keyed_lamp, True),
        (colour_for_shader, True),
        (grouped("ShaderNodeEmission"), True),
        (lamp(True), True),
        (lambda obj: fog(bpy.context.scene.world.node_tree, "World Output", 0.1), True),
    ],
)
def test_emission_is_rendered_once_something_can_glow(scene, change, is_on):
    daylit(scene, (16, 16))
    obj = card(0)
    apply_look(scene, Look.of(Step.of("flat_colour"), Step.of("halftone", anchor="surface")))
    change(obj)
    prepare_for_use()
    assert scene.view_layers[0].use_pass_emit == is_on


def test_indirect_light_is_rendered_once_light_can_bounce(scene):
    daylit(scene, (16, 16))
    grouped("ShaderNodeBsdfGlass")(card(0))
    scene.cycles.max_bounces = 0
    apply_look(scene, load_look("anime"))
    assert "use_pass_diffuse_direct" in switched_on(scene)
    assert not any(name.endswith("indirect") for name in switched_on(scene))
    scene.keyframe_insert("cycles.max_bounces")
    prepare_for_use()
    assert sum(name.endswith("indirect") for name in switched_on(scene)) == 3


def test_light_that_cannot_bounce_is_the_same_without_its_indirect_pass(scene):
    daylit(scene, (16, 16))
    card(0), card(0.5).rotation_euler.rotate_axis("Y", 1)
    scene.cycles.max_bounces = 0
    spared = rendered(scene, "light")
    scene.keyframe_insert("cycles.max_bounces")
    assert (rendered(scene, "light")[0] == spared[0]).all() and spared[0].std() > 0.01


def mattes_on(scene):
    kinds = ("object", "material", "asset")
    return {each for each in kinds if f"use_pass_cryptomatte_{each}" in switched_on(scene)}


def test_in_cycles_objects_tell_the_sky_from_a_pixel_of_more_things_than_levels(scene):
    daylit(scene, (8, 8))
    scene.world.node_tree.nodes["Background"].inputs["Strength"].default_value = 0
    for index in range(16):
        card(index / 32, size=(1 / 32, 2))
    [colour] = rendered(scene, "surface_colour")
    assert mattes_on(scene) == {"object"} and scene.view_layers[0].pass_cryptomatte_depth == 2
    assert colour[:, 5:7] / ORANGE == pytest.approx(1, abs=0.06)
    assert (colour[:, :2] == 0).all()
    scene.render.engine = "BLENDER_EEVEE"
    apply_look(scene, Look.of(Step.of("flat_colour")))
    assert mattes_on(scene) == {"asset"}


def test_only_eevee_pays_for_passes_of_rest_positions(scene):
    def paid():
        bpy.context.view_layer.update()
        return {each.name: each.type for each in scene.view_layers[1].aovs}

    scene.render.engine = "CYCLES"
    apply_look(scene, Look.of(Step.of("halftone", anchor="surface")))
    assert paid() == {}
    scene.render.engine = "BLENDER_EEVEE"
    assert paid() == {"rp_rest_coarse": "COLOR", "rp_rest_fine": "COLOR"}
    scene.render.engine = "CYCLES"
    assert paid() == {}
    scene.objects["Cube"].data.attributes.new("rp_clump", "FLOAT_VECTOR", "POINT")
    scene.update_tag()
    assert paid() == {"rp_rest_fine": "VALUE"}


def test_a_library_may_gain_metal_after_the_shot_is_saved(scene, tmp_path):
    daylit(scene, (16, 16))
    obj, path = card(0), str(tmp_path / "library.blend")
    bpy.data.libraries.write(path, {obj.active_material})
    with bpy.data.libraries.load(path, link=True) as (offered, wanted):
        wanted.materials = offered.materials
    obj.active_material = wanted.materials[0]
    apply_look(scene, load_look("anime"))
    assert switched_on(scene) > GLOSS | GLASS | {"use_pass_grease_pencil"}


def test_blenders_own_packed_modifiers_are_no_library(scene):
    daylit(scene, (16, 16))
    card(0)
    bpy.ops.object.shade_auto_smooth()
    assert bpy.context.object.modifiers[0].node_group.library
    apply_look(scene, load_look("anime"))
    assert switched_on(scene).isdisjoint({*GLOSS, *GLASS, "use_pass_grease_pencil"})
    assert RP_REST_OFFSET not in scene.view_layers[0].aovs


BY_IOR = {"Base_Color": (0, 0, 0, 1), "IOR": 1000, "Specular_Tint": (*ORANGE, 1)}


@pytest.mark.parametrize("inputs", [{}, {"Metallic": 1}, BY_IOR], ids=["paint", "metal", "ior"])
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


@pytest.mark.parametrize("add", [add_light_shaft, add_soft_particles])
def test_cards_of_air_lie_many_deep_and_keep_all_levels(scene, add):
    daylit(scene, (16, 16))
    assert levels_under_a_look(scene) == 2
    add(scene)
    bpy.context.view_layer.update()
    assert scene.view_layers[0].pass_cryptomatte_depth == 6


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
    for levels in (4, 8):
        layer.pass_cryptomatte_depth = levels
        refresh_passes(scene)
        assert layer.pass_cryptomatte_depth == levels


def linked_from_the_looks_node(scene):
    tree = look_tree(scene)
    matte = with_role(tree, "passes").outputs["CryptoObject00"]
    TreeBuilder(tree).add("CompositorNodeViewer", {0: matte})


def written_with_all_passes(scene):
    scene.render.image_settings.media_type = "MULTI_LAYER_IMAGE"


@pytest.mark.parametrize("use", [linked_from_the_looks_node, written_with_all_passes])
def test_cryptomatte_that_the_look_turned_on_keeps_its_levels_once_it_is_used(scene, use):
    daylit(scene, (16, 16))
    assert levels_under_a_look(scene) == 2
    use(scene)
    prepare_for_use()
    assert scene.view_layers[0].pass_cryptomatte_depth == 6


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


def set_by_modifier(obj):
    """Its material leaves its slot for a field of a modifier."""
    material, group = obj.data.materials.pop(), bpy.data.node_groups.new("Set", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        group.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    field = group.interface.new_socket("Material", socket_type="NodeSocketMaterial")
    builder = TreeBuilder(group)
    inputs = builder.add("NodeGroupInput").outputs
    made = builder.add("GeometryNodeSetMaterial", {0: inputs[0], "Material": inputs[1]})
    builder.add("NodeGroupOutput", {0: made.outputs[0]})
    modifier = obj.modifiers.new("Set", "NODES")
    modifier.node_group = group
    getattr(modifier.properties.inputs, field.identifier).value = material


def test_the_subject_is_kept_behind_panes_whose_material_a_modifier_is_given(scene):
    daylit(scene, (32, 16))
    hero, _ = card(-1), card(1)
    for z in (-3, -4):
        set_by_modifier(card(0, size=(8, 8), z=z, Alpha=0.1))
    apply_look(scene, Look.of())
    set_subject(scene, [hero])
    assert middles(*rendered(scene, "subject"))[0, :, 0] == pytest.approx((0.81, 0), abs=0.05)


def test_colour_is_not_dimmed_by_fog_that_a_modifier_is_given(scene):
    daylit(scene, (16, 16))
    card(0)
    bpy.ops.mesh.primitive_cube_add(size=4, location=(0, 0, -5))
    bpy.context.object.data.materials.append(material := bpy.data.materials.new("Fog"))
    material.node_tree.nodes.remove(principled(bpy.context.object))
    fog(material.node_tree, "Material Output", 0.15)
    set_by_modifier(bpy.context.object)
    assert middles(*rendered(scene, "surface_colour"))[0, 0] == pytest.approx(ORANGE, abs=0.05)
