"""In Cycles, every kind of object casts on cel as on a matt floor, and keeps its own look."""

import bpy
import numpy as np
from casters import across, node
from shadow_stage import card, linked, shadows, wrong_cards

from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.scene.materials.assigning import assign_material, revert_material
from rushing_place.scene.sight.marking import keep_marks
from scripts.testbed.doll import cut_out


def leaf():
    return cut_out("Leaf", (0, 1, 0))


def add_nodes(obj, make):
    """`make` gets a builder and the geometry, and returns the new geometry."""
    bpy.context.view_layer.objects.active = obj
    bpy.ops.node.new_geometry_nodes_modifier()
    builder = TreeBuilder(obj.modifiers.active.node_group)
    made = make(builder, builder.tree.nodes["Group Input"].outputs[0])
    builder.feed(builder.tree.nodes["Group Output"].inputs[0], made)
    return obj


def geometry(builder, kind, wires, output=0, **options):
    return builder.add(f"GeometryNode{kind}", wires, **options).outputs[output]


def as_instance(builder, given):
    return geometry(builder, "GeometryToInstance", {0: given})


def new_square(builder, material=None):
    mesh, uv = builder.add("GeometryNodeMeshGrid", {0: 2, 1: 2}).outputs
    wires = {0: mesh, "Name": "UVMap", "Value": uv}
    mesh = geometry(builder, "StoreNamedAttribute", wires, data_type="FLOAT2", domain="CORNER")
    return geometry(builder, "SetMaterial", {0: mesh, "Material": material}) if material else mesh


def collection_of(*objects):
    collection = bpy.data.collections.new("Props")
    for obj in objects:
        obj.users_collection[0].objects.unlink(obj)
        collection.objects.link(obj)
    return collection


def instance_of(collection):
    empty = bpy.data.objects.new("Instance", None)
    empty.instance_type, empty.instance_collection = "COLLECTION", collection
    bpy.context.scene.collection.objects.link(empty)
    return empty


def in_place_of(index, data):
    obj, gone = bpy.data.objects.new("Other", data), card(index)
    obj.location = gone.location
    bpy.data.objects.remove(gone)
    bpy.context.scene.collection.objects.link(obj)
    return obj


def shaded_cards(found):
    return np.flatnonzero(found[0].any(axis=1)).tolist()


def test_any_object_can_cast_no_shadow(scene, ground):
    ball, hair = bpy.data.metaballs.new("Ball"), bpy.data.hair_curves.new("Hair")
    ball.elements.new().radius = 1
    hair.add_curves([2])
    hair.points[0].position, hair.points[1].position = (-0.7, 0, 0), (0.7, 0, 0)
    hair.attributes.new("radius", "FLOAT", "POINT").data.foreach_set("value", [0.3, 0.3])
    child, parent, styled = card(0), card(0), card(1)
    child.parent, child.location, parent.instance_type = parent, (0, 0, 0), "FACES"
    assign_material(scene, [styled], "toon")
    casters = [
        parent,
        instance_of(collection_of(styled)),
        instance_of(collection_of(card(2))),
        add_nodes(card(3), as_instance),
        add_nodes(card(4), lambda builder, _: geometry(builder, "Points", {"Radius": 0.7})),
        in_place_of(5, ball),
        in_place_of(6, hair),
    ]
    assign_material(scene, [ground], "cel")
    assert shaded_cards(shadows(scene)) == list(range(len(casters)))
    for obj in casters:
        obj.visible_shadow = False
    assert shaded_cards(shadows(scene)) == [] and not keep_marks()


def test_alpha_is_followed_through_nodes_and_later_edits(scene, ground):
    def from_an_input(builder, _):
        builder.tree.interface.new_socket("Material", socket_type="NodeSocketMaterial")
        return new_square(builder, builder.tree.nodes["Group Input"].outputs["Material"])

    add_nodes(card(0, leaf()), as_instance)
    add_nodes(card(1, leaf()), lambda builder, _: new_square(builder))
    [modifier] = add_nodes(card(2), from_an_input).modifiers
    identifier = modifier.node_group.interface.items_tree["Material"].identifier
    getattr(modifier.properties.inputs, identifier).value = leaf()
    card(3, leaf()).active_material.use_transparent_shadow = False
    builder = TreeBuilder(card(4).active_material.node_tree)
    green = node(builder, "RGB")
    green.default_value = 0, 1, 0, 1
    wiped = builder.math("GREATER_THAN", green, across(builder))
    builder.feed(builder.tree.nodes["Principled BSDF"].inputs["Alpha"], wiped)
    extended, applied = card(5, leaf()), card(6)
    applied.visible_shadow = False
    assign_material(scene, [ground], "cel")
    bpy.ops.object.modifier_apply(modifier="Surface Marks")
    applied.visible_shadow = True
    add_nodes(extended, lambda builder, _: new_square(builder, extended.active_material))
    found = shadows(scene)
    assert not keep_marks()
    revert_material([ground])
    assert shaded_cards(found) == list(range(7)) and wrong_cards(found, shadows(scene)) == []


def test_instanced_objects_keep_their_toon_and_cast_true_shadows(scene, ground, tmp_path):
    cards = [card(0, leaf()), card(1, leaf()), card(2, leaf())]
    assign_material(scene, cards, "toon")
    local, *others = map(collection_of, cards)
    placed, scattered = linked(others, "collections", tmp_path / "props.blend")
    instance_of(placed)

    def scatter(collection):
        def make(builder, _):
            join = builder.add("GeometryNodeJoinGeometry")
            held = builder.add("GeometryNodeCollectionInfo", {0: collection})
            held.transform_space = "RELATIVE"
            for part in (held.outputs[0], as_instance(builder, new_square(builder, leaf()))):
                builder.feed(join.inputs[0], part)
            return join.outputs[0]

        return make

    add_nodes(card(3), scatter(local))
    add_nodes(card(4), scatter(scattered))
    true = shadows(scene)
    assign_material(scene, [ground], "cel")
    assert shaded_cards(true) == list(range(5)) and (true.sum(axis=2) < 100).all()
    assert wrong_cards(shadows(scene), true) == [] and not keep_marks()
    instances = bpy.context.evaluated_depsgraph_get().object_instances
    shown = [each.object.active_material for each in instances if each.is_instance]
    assert sum("Toon" in each.name for each in shown if each) == 3
