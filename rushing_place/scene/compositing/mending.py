"""Making passes show what is plainly seen: through windows, soft cards and fog, and on cut-outs.

A scene pays only for what it has. In Cycles, soft cards need no extra layer.
"""

from collections.abc import Collection, Iterable
from functools import partial

from bpy.types import Node, NodeSocket, Scene

from ...backends.compositor.openings import Kind
from ...blender import originals
from ...blender.links import relink
from ...blender.names import RP_OPENING, RP_ROLE
from ...blender.tree_builder import socket_name
from ...effects.frame import FRAME_INPUTS
from ...effects.passes.ingredients import INGREDIENTS
from .extra_layers import extra_layers
from .host_tree import look_tree, with_role
from .layers import picture_layers
from .mattes import new_matte, pick
from .pass_switches import turn_on
from .sharp_scene import sample_edges
from .supplier_nodes import (
    either,
    feed,
    group_node,
    of_picture,
    render_pass,
    sharp_of,
    supplier,
    through,
)
from .survey import survey

MATTES = {"object_id": "objects", "asset_id": "assets", "material_id": "materials"}
ROLES = (
    *("openings", "layer_number", "filled_depth", "whole_normal", "through_glass", "silvered"),
    *("without_faint", "past_fog", "past_ties", "past_catchers", "under_pencil", "closed"),
    *("sharp_caught", "sharp_objects", "sharp_soft", "sharp_faint", "front", "behind"),
    *("on_backdrop", "firm_matte", "refracting", "under_gloss", "on_water", "past_air"),
    *("past_holdouts", "primaries"),
)
_DECLARED = INGREDIENTS | FRAME_INPUTS
_WINDOWS = (Kind.WINDOW, Kind.GLASS)
_MISSED_BY_EEVEE = (Kind.DITHERED, Kind.BLENDED, Kind.UNREAD_BLENDED)
_SPECK = 2
"""The radius in pixels of the largest."""


def mended(scene: Scene, name: str, own: NodeSocket | None) -> NodeSocket | None:
    """A pass, from the one that the picture's layers give."""
    sights = survey(scene).sights
    if name not in ("depth", "normal", *MATTES):
        return own
    is_cycles = scene.render.engine == "CYCLES"
    if is_cycles:
        own = _past_stopped_rays(scene, name, own)
    elif name == "material_id" and sights.has(Kind.VEIL):
        faint = of_picture(scene, None, "faint", partial(_faint, scene))
        own = through(scene, "past_ties", {"Number": own, "Faint": faint})
    if not is_cycles and sights.has(*_MISSED_BY_EEVEE):
        front = _of_layer(scene, name, 0)
        own = either(scene, f"front:{name}", choices_of(scene)["Front"], own, front)
    # An extra layer's numbers for materials are its own, and would draw a line round a veil.
    past_veils = not is_cycles and sights.has(Kind.VEIL) and name != "material_id"
    if past_veils or sights.has(*_WINDOWS):
        choice = choices_of(scene)["Behind" if past_veils else "Window"]
        own = either(scene, f"behind:{name}", choice, own, _of_layer(scene, name, -1))
    if sights.catchers:
        own = _as_sky(scene, "past_catchers", name, own, _of_catchers(scene))
    if sights.has_holdouts and not is_cycles:
        own = _as_sky(scene, "past_holdouts", name, own, ingredients(scene, "alpha"))
    return _but_for_pencil(scene, name, own) if name in MATTES else own


def caught(scene: Scene, render: Node) -> NodeSocket:
    """How much of the pixel shadow catchers cover."""
    return picked(scene, "Caught", "Object", survey(scene).sights.catchers, render)


def furthest(scene: Scene) -> NodeSocket | None:
    """The greatest depth around each pixel, if mending the depth has found it."""
    node = with_role(look_tree(scene), f"closed:{_SPECK}")
    return node.outputs[0] if node else None


def _of_catchers(scene: Scene) -> dict[str, NodeSocket | None]:
    sharp = sharp_of(scene)
    return {
        "Caught": of_picture(scene, sharp, "caught", partial(caught, scene)),
        "Matte": render_pass(scene, sharp, "objects", INGREDIENTS["objects"].output),
    }


def _as_sky(
    scene: Scene, key: str, name: str, own: NodeSocket | None, signs: dict[str, NodeSocket | None]
) -> NodeSocket:
    """The group of this key tells by the signs where a surface stands for the sky."""
    socket = "Number" if name in MATTES else socket_name(name)
    return through(scene, f"{key}:{name}", signs | {socket: own}).node.outputs[socket]


def sharp_matte(scene: Scene, name: str, objects: Collection[str]) -> NodeSocket | None:
    """For the pass of this name, with no depth of field or motion blur."""
    if sharp := sharp_of(scene):
        sample_edges(sharp)
    own = of_picture(scene, sharp, name, partial(picked, scene, name.title(), "Object", objects))
    return own if sharp else past_air(scene, name, own)


def past_air(scene: Scene, label: str, matte: NodeSocket | None) -> NodeSocket | None:
    """A matte of the picture's layers, as it would be with no haze or fog."""
    sights = survey(scene).sights
    if sights.is_eevee or not sights.has_air:
        return matte
    sources = ingredients(scene, "objects", "facing", "environment")
    return through(scene, f"past_air:{label}", sources | {"Matte": matte})


def subject_matte(scene: Scene, names: Collection[str]) -> NodeSocket | None:
    """A line is drawn round it, so it is neither blurred nor partly there."""
    needs, own = survey(scene).needs, sharp_matte(scene, "subject", names)
    if any(each.is_partial for obj in needs if obj.name in names for each in needs[obj].openings):
        own = through(scene, "firm_matte", {"Matte": own})
    return mended_matte(scene, "subject", names, own)


def mended_matte(
    scene: Scene, label: str, names: Collection[str], own: NodeSocket | None
) -> NodeSocket | None:
    """How much of the pixel these objects cover, also behind windows that are not among them."""
    needs, sights = survey(scene)
    chosen = {kind for obj in needs if obj.name in names for kind in needs[obj].kinds}
    is_missed = scene.render.engine != "CYCLES" and not chosen.isdisjoint(_MISSED_BY_EEVEE)
    is_behind = sights.has(*_WINDOWS) and chosen.isdisjoint(_WINDOWS)
    for role, choice, index in [("front", "Front", 0)] * is_missed + [
        ("behind", "Window", -1)
    ] * is_behind:
        render = extra_layers(scene)[index]
        matte = picked(scene, f"{label} {role}", "Object", names, render)
        own = either(scene, f"{role}:{label}", choices_of(scene)[choice], own, matte)
    is_drawn_on = any(each.type == "GREASEPENCIL" and each.name in names for each in scene.objects)
    return own if is_drawn_on else _but_for_pencil(scene, label, own)


def without_faint(scene: Scene, render: Node, output: str) -> NodeSocket:
    """One of Cryptomatte's layers, in which a blush or a stain counts as what it lies on."""
    if not survey(scene).sights.cards.faint:
        return render.outputs[output]
    sources = {"Matte": render.outputs[output], "Faint": _faint(scene, render)}
    return through(scene, f"without_faint:{render[RP_ROLE]} {output}", sources)


def _faint(scene: Scene, render: Node) -> NodeSocket:
    cards = survey(scene).sights.cards
    return picked(scene, "Faint", cards.kind, cards.faint, render)


def picked(scene: Scene, label: str, kind: str, names: Iterable[str], render: Node) -> NodeSocket:
    tree, role = look_tree(scene), f"mask:{label} {render[RP_ROLE]}"
    matte = with_role(tree, role) or new_matte(tree, role, label)
    pick(matte, render.scene.view_layers[render.layer], kind, names)
    return matte.outputs["Matte"]


def _ingredient(scene: Scene, name: str) -> NodeSocket | None:
    declared = INGREDIENTS[name]
    for each in picture_layers(scene):
        turn_on(each.layer, [declared])
    return render_pass(scene, None, declared.name, declared.output)


def _past_stopped_rays(scene: Scene, name: str, own: NodeSocket | None) -> NodeSocket | None:
    sights, sharp = survey(scene).sights, sharp_of(scene)
    is_stopped = bool(sights.has_fog or sights.cards.soft)
    if sharp and (is_stopped or name != "depth"):
        sample_edges(sharp)
    if name == "normal" and is_stopped:
        behind = _of_layer(scene, name, -1) if sights.has_fog else None
        own = through(scene, "whole_normal", {"Normal": own, "Normal Behind": behind})
    if name == "depth" and sights.has_fog:
        own = through(scene, "past_fog", {"Depth": own, "Behind": _of_layer(scene, name, -1)})
    if name == "depth" and sights.cards.soft:
        sources = {"Depth": own, "Closed": _closed(scene, own)}
        kind, soft, faint = sights.cards
        # Any trace of a faint card decides, so the slow search for its name is not made twice.
        for label, names in (("Soft", sorted({*soft} - {*faint})), ("Faint", faint)):
            weight = partial(picked, scene, label, kind, names)
            sources[label] = of_picture(scene, sharp, label.lower(), weight) if names else None
        own = through(scene, "filled_depth", sources)
    return own


def _closed(scene: Scene, depth: NodeSocket | None) -> NodeSocket | None:
    """With specks that are nearer than all around them filled in. Slopes and steps stay."""
    for size in (_SPECK, -_SPECK):
        node = supplier(scene, f"closed:{size}", lambda b: b.add("CompositorNodeDilateErode"))
        originals.set_by_path(node.inputs["Size"], "default_value", size)
        relink(depth, node.inputs[0])
        depth = node.outputs[0]
    return depth


def choices_of(scene: Scene) -> dict[str, NodeSocket]:
    node, opening = group_node(scene, "openings"), extra_layers(scene)[0].outputs[RP_OPENING]
    blended = None if scene.render.engine == "CYCLES" else _ingredient(scene, "blended")
    feed(node, {"Opening": opening, "Blended": blended})
    return {each.name: each for each in node.outputs}


def _of_layer(scene: Scene, name: str, index: int) -> NodeSocket:
    render = extra_layers(scene)[index]
    # Under an override, Cryptomatte sees only that material.
    declared = None if name == "material_id" else _DECLARED[MATTES.get(name, name)]
    if declared:
        turn_on(render.scene.view_layers[render.layer], [declared])
    source = render.outputs[declared.output if declared else RP_OPENING]
    if name not in MATTES:
        return source
    pane = choices_of(scene)["Pane"] if index and name != "asset_id" else None
    sources = {"Matte" if declared else "Opening": source, "Pane": pane}
    return through(scene, f"layer_number:{name} {index}", sources)


def _but_for_pencil(scene: Scene, label: str, own: NodeSocket | None) -> NodeSocket | None:
    """Grease Pencil has depth, but Cryptomatte sees through it."""
    if not survey(scene).sights.has_pencil:
        return own
    hidden = through(scene, "under_pencil", ingredients(scene, "pencil"))
    return either(scene, f"front:pencil {label}", hidden, own, None)


def ingredients(scene: Scene, *names: str) -> dict[str, NodeSocket | None]:
    return {socket_name(each): _ingredient(scene, each) for each in names}
