"""What stands in for the nodes that read the shaded point, when that is where a ray has hit."""

from bpy.types import Node, NodeSocket

from .recipes import DIRECTION, NORMAL, POSITION, UV, Draft, Feed, Made, Value

_INSTANCER = "\x01instancer:"
"""Cycles keeps such a value among a caster's attributes under this prefix, for its own shader."""
_INCOMING = 4
_ASKEW = (0.31, 0.57, 0.76)
_TIES = (1.002, 1.001, 1)
_OF_OBJECT = {"Color": "color", "Alpha": "color", "Object Index": "pass_index"}


class UnreadableError(Exception):
    """No ray can learn this of a surface. The argument names the node."""


def input_at_hit(draft: Draft, output: NodeSocket, *, is_copy: bool) -> Value | None:
    """None if the node is the same anywhere. `is_copy` tells that rays hit a copy of the mesh."""
    node, name = output.node, output.identifier
    match node.type, name:
        case "LIGHT_PATH", "Ray Length":
            pass
        case "LIGHT_PATH", _:
            return float(name == "Is Shadow Ray")
        case "TEX_COORD", "Generated":
            return generated(draft, is_copy=is_copy)
        case ("TEX_COORD", "UV") | ("UVMAP", _):
            uv_map = getattr(node, "uv_map", "")
            return _vector(draft, Feed("attribute", uv_map)) if uv_map else draft.hit(UV)
        case "TEX_COORD", "Object":
            return _in_space(draft, node) if node.object else _vector(draft, Feed("position"))
        case "TEX_COORD", "Normal":
            return draft.vector_math("NORMALIZE", draft.fed(Feed("normal")))
        case ("TEX_COORD", "Camera") | ("CAMERA", _):
            return _from_camera(draft, name)
        case "NEW_GEOMETRY", "Position":
            return draft.hit(POSITION)
        case "NEW_GEOMETRY", "Normal" | "True Normal":
            return draft.hit(NORMAL)
        case "NEW_GEOMETRY", "Incoming":
            return draft.vector_math("MULTIPLY", draft.hit(DIRECTION), (-1, -1, -1))
        case "NEW_GEOMETRY", "Backfacing":
            return draft.math("GREATER_THAN", _along_normal(draft), 0)
        case "NEW_GEOMETRY", "Pointiness" | "Random Per Island" if not is_copy:
            return draft.as_type(draft.read(name.lower().replace(" ", "_")), "VALUE")
        case "VERTEX_COLOR", _:
            feed = Feed("attribute", node.layer_name) if node.layer_name else Feed("colour")
            return _part(draft, draft.fed(feed), output)
        case "ATTRIBUTE", _:
            return _attribute(draft, output, is_copy)
        case "OBJECT_INFO", "Location" | "Random":
            feed = Feed("location") if name == "Location" else Feed("random")
            return _part(draft, draft.fed(feed), output)
        case "OBJECT_INFO", _ if name in _OF_OBJECT:
            return _part(draft, draft.fed(Feed("property", _OF_OBJECT[name])), output)
        case _ if _is_same_anywhere(node):
            return None
    raise UnreadableError(f"{node.bl_label} > {output.name}")


def generated(draft: Draft, *, is_copy: bool) -> Made:
    read = draft.fed(Feed("generated")) if is_copy else draft.read("generated")
    return draft.as_type(read, "VECTOR")


def normal_for_angle(draft: Draft) -> Made:
    """For Fresnel: one that meets the view at the angle at which the ray met the face."""
    view = draft.node("NewGeometry", output=_INCOMING)
    aside = draft.vector_math("NORMALIZE", draft.vector_math("CROSS_PRODUCT", view, _ASKEW))
    pair = draft.hit(NORMAL), draft.hit(DIRECTION)
    cosine = draft.math("ABSOLUTE", draft.vector_math("DOT_PRODUCT", *pair))
    sine = draft.vector_math("LENGTH", draft.vector_math("CROSS_PRODUCT", *pair))
    return draft.vector_math(
        "MULTIPLY_ADD", view, cosine, draft.vector_math("MULTIPLY", aside, sine)
    )


def place_on_box(draft: Draft, place: Value) -> Made:
    """Where a box projection reads its image: on the side that the face is turned to most."""
    normal = draft.vector_math("MULTIPLY", draft.fed(Feed("normal")), _TIES)
    sizes = draft.vector_math("ABSOLUTE", normal)
    x, y, z = _parts(draft, sizes)
    most = draft.math("MULTIPLY", draft.math("MAXIMUM", draft.math("MAXIMUM", x, y), z), 0.99999)
    is_side = draft.vector_math("FLOOR", draft.vector_math("DIVIDE", sizes, most))
    # Cycles turns the normal to the ray, which mirrors the image.
    away = draft.vector_math("SIGN", draft.vector_math("MULTIPLY", normal, _along_normal(draft)))
    side = draft.vector_math("MULTIPLY", is_side, away)
    x, y, z = _parts(draft, draft.vector_math("SUBTRACT", place, (0.5,) * 3))
    across = draft.node("CombineXYZ", draft.math("MULTIPLY", y, -1), x, y)
    u = draft.vector_math("DOT_PRODUCT", side, across)
    v = draft.vector_math("DOT_PRODUCT", is_side, draft.node("CombineXYZ", z, z, x))
    return draft.vector_math("ADD", draft.node("CombineXYZ", u, v), (0.5, 0.5, 0))


def _parts(draft: Draft, vector: Made) -> list[Made]:
    return [draft.node("SeparateXYZ", vector, output=axis) for axis in range(3)]


def _along_normal(draft: Draft) -> Made:
    """Above 0 if the ray met the back of the face."""
    return draft.vector_math("DOT_PRODUCT", draft.fed(Feed("world_normal")), draft.hit(DIRECTION))


def _is_same_anywhere(node: Node) -> bool:
    """Whether it gives the same for the same inputs, whatever is being shaded."""
    if node.type == "VECT_TRANSFORM":
        return "OBJECT" not in (node.convert_from, node.convert_to)
    if node.type.startswith("TEX_"):
        return node.type not in ("TEX_COORD", "TEX_SKY", "TEX_IES")
    kinds = (
        *("Math", "Mix", "MapRange", "Mapping", "Clamp", "ValToRGB", "Curve", "Rotate", "Tiling"),
        *("XYZ", "Color", "Invert", "Gamma", "HueSaturation", "Contrast", "RGBToBW", "MixRGB"),
        *("Blackbody", "Wavelength", "SceneTime", "Fresnel", "LayerWeight"),
    )
    return node.bl_idname.endswith(kinds)


def _attribute(draft: Draft, output: NodeSocket, is_copy: bool) -> Made | None:
    kind, name = output.node.attribute_type, output.node.attribute_name
    if kind == "VIEW_LAYER":
        return None
    if kind == "INSTANCER" and not is_copy:
        return _part(draft, draft.read(_INSTANCER + name), output)
    feed = Feed("attribute", name) if kind == "GEOMETRY" else Feed("property", name)
    return _part(draft, draft.fed(feed), output)


def _part(draft: Draft, read: Made, output: NodeSocket) -> Made:
    return read._replace(output=1) if output.name == "Alpha" else draft.as_type(read, output.type)


def _vector(draft: Draft, feed: Feed) -> Made:
    return draft.as_type(draft.fed(feed), "VECTOR")


def _in_space(draft: Draft, node: Node) -> Made:
    *axes, place = (draft.fed(Feed("space", block=node.object, part=part)) for part in range(4))
    for index, axis in enumerate(axes):
        along = draft.node("SeparateXYZ", draft.hit(POSITION), output=index)
        place = draft.vector_math("MULTIPLY_ADD", axis, along, place)
    return place


def _from_camera(draft: Draft, name: str) -> Made:
    spaces = {"vector_type": "POINT", "convert_from": "WORLD", "convert_to": "CAMERA"}
    place = draft.node("VectorTransform", draft.hit(POSITION), output=0, **spaces)
    if name == "View Z Depth":
        return draft.node("SeparateXYZ", place, output=2)
    operation = {"View Vector": "NORMALIZE", "View Distance": "LENGTH"}.get(name)
    return draft.vector_math(operation, place) if operation else place
