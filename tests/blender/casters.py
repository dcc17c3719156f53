"""Materials whose alpha is made in the ways that artists make it. Each is for a given card."""

import bpy
import numpy as np

from rushing_place.blender.drivers import Read, drive
from rushing_place.blender.tree_builder import TreeBuilder
from scripts.testbed.doll import cut_out

ALPHAS = {}


def alpha(make):
    """`make` gets a builder and the card. It returns the alpha, or a shader."""

    def apply(card):
        tree = card.active_material.node_tree
        made = make(TreeBuilder(tree), card)
        if made.type == "SHADER":
            tree.links.new(made, tree.nodes["Material Output"].inputs["Surface"])
        else:
            sharp = TreeBuilder(tree).math("GREATER_THAN", made, 0.5)
            tree.links.new(sharp, tree.nodes["Principled BSDF"].inputs["Alpha"])

    ALPHAS[make.__name__] = apply
    return make


def node(builder, kind, output=0, wires=None, **options):
    return builder.add(f"ShaderNode{kind}", wires, **options).outputs[output]


def across(builder):
    return node(builder, "TexGradient", 1, {0: node(builder, "TexCoord", "UV")})


def disc(builder, place=None, output="Alpha"):
    image = cut_out("Disc", (1, 1, 1)).node_tree.nodes["Image Texture"].image
    return node(builder, "TexImage", output, {0: place} if place else None, image=image)


def key(owner, path, first, second):
    for frame, value in ((2, second), (1, first)):
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)


@alpha
def noise(builder, card):
    return node(builder, "TexNoise", 0, {"Scale": 2.5, "Detail": 0})


@alpha
def checker_in_object_space(builder, card):
    place = builder.vector_math("ADD", node(builder, "TexCoord", "Object"), (0.1, 0.1, 0.1))
    return node(builder, "TexChecker", 1, {0: place, "Scale": 2})


@alpha
def ball_round_an_empty(builder, card):
    empty = bpy.data.objects.new("Middle", None)
    empty.scale, empty.rotation_euler.z = (1.4, 0.7, 1), 0.6
    key(empty, "location", card.location[:], np.add(card.location, (0.3, 0, 0)))
    place = node(builder, "TexCoord", "Object", object=empty)
    return node(builder, "TexGradient", 1, {0: place}, gradient_type="SPHERICAL")


@alpha
def waves_in_the_world(builder, card):
    return node(builder, "TexWave", 1, {0: node(builder, "NewGeometry"), "Scale": 0.7})


@alpha
def tiled_texture(builder, card):
    wires = {0: node(builder, "UVMap", uv_map="UVMap"), "Scale": (2, 2, 1)}
    return disc(builder, node(builder, "Mapping", 0, wires))


@alpha
def texture_less_a_gradient(builder, card):
    return builder.math("ABSOLUTE", builder.math("SUBTRACT", disc(builder), across(builder)))


@alpha
def vertex_colours(builder, card):
    colours = card.data.color_attributes.new("Paint", "FLOAT_COLOR", "POINT")
    colours.data.foreach_set("color", np.repeat([1.0, 0.2, 0.2, 0], 4))
    card.data.color_attributes.default_color_name = "Paint"
    return node(builder, "VertexColor", "Alpha")


@alpha
def curve_in_a_group(builder, card):
    group = bpy.data.node_groups.new("Hill", "ShaderNodeTree")
    for side in ("INPUT", "OUTPUT"):
        group.interface.new_socket("Value", in_out=side, socket_type="NodeSocketFloat")
    inner = TreeBuilder(group)
    hill = node(inner, "FloatCurve", 0, {1: inner.add("NodeGroupInput").outputs[0]})
    points = hill.node.mapping.curves[0].points
    points[1].location.y = 0
    points.new(0.3, 0.9)
    hill.node.mapping.update()
    inner.add("NodeGroupOutput", {0: hill})
    return node(builder, "Group", 0, {0: across(builder)}, node_tree=group)


@alpha
def keyed(builder, card):
    shader = builder.tree.nodes["Principled BSDF"]
    key(shader.inputs["Alpha"], "default_value", 0, 1)
    return shader.outputs[0]


@alpha
def driven(builder, card):
    card["wipe"] = 0.0
    for frame, value in ((2, 0.3), (1, -0.2)):
        card["wipe"] = value
        card.keyframe_insert('["wipe"]', frame=frame)
    wiped = builder.math("ADD", across(builder), 0)
    drive(wiped.node.inputs[1], "default_value", -1, "wipe", wipe=Read(card, '["wipe"]'))
    return wiped


@alpha
def keyed_ramp(builder, card):
    ramp = node(builder, "ValToRGB", 0, {0: across(builder)})
    key(ramp.node.color_ramp.elements[1], "position", 0.5, 1)
    return ramp


@alpha
def keyed_object_colour(builder, card):
    key(card, "color", (1, 1, 1, 0.7), (1, 1, 1, 1))
    return builder.math("MULTIPLY", node(builder, "ObjectInfo", "Alpha"), across(builder))


@alpha
def object_property(builder, card):
    card["edge"] = 0.3
    edge = node(builder, "Attribute", 2, attribute_type="OBJECT", attribute_name="edge")
    return builder.math("ADD", edge, across(builder))


@alpha
def random_number(builder, card):
    return builder.math("GREATER_THAN", node(builder, "ObjectInfo", "Random"), across(builder))


@alpha
def only_in_its_shadow(builder, card):
    share = builder.math("MULTIPLY", node(builder, "LightPath", "Is Shadow Ray"), disc(builder))
    sides = {1: node(builder, "BsdfDiffuse"), 2: node(builder, "BsdfTransparent")}
    return node(builder, "MixShader", 0, {0: share} | sides)


@alpha
def by_angle_and_side(builder, card):
    facing = node(builder, "LayerWeight", "Facing")
    back = node(builder, "NewGeometry", "Backfacing")
    return builder.math("MULTIPLY_ADD", back, across(builder), facing)
