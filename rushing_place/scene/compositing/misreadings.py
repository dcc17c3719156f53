"""What stock Blender cannot give the right passes for, in words for `check` and the panel."""

from collections.abc import Iterator
from typing import NamedTuple

import bpy
from bpy.types import Material, Object, Scene

from ...backends.compositor.openings import Kind
from ...blender.colour_spaces import PLAIN_VIEWS
from ...blender.deformers import is_bent_curve, is_remeshed
from ..library import key_of
from .distortions import distortions, followed_distortions
from .exr_layout import PASS_LAYERS
from .geometry_nodes import materials_from_nodes
from .host_tree import find_look_tree, with_role
from .layers import picture_layers
from .mattes import chosen, objects_within, rendered_names
from .needs import can_be_told, materials_of
from .openings import Opening, opening_of
from .own_shading import shades_itself
from .pass_switches import has_passes
from .rest_layer import rest_layers
from .rest_openings import MOST_SLOTS, MOST_TEXTURES
from .sharp_scene import find_sharp_scene
from .stack import effect_nodes, inputs_read, look_of, read_step
from .survey import is_overridden, rendered_objects, survey, surveying_once
from .titles import laid_before_look, other_scenes


class Misreading(NamedTuple):
    subject: str
    text: str


def idle_layers(scene: Scene) -> list[Misreading]:
    """Those that the picture is made of, and that are not rendered."""
    text = "The compositor reads the view layer {!r}, but its Use for Rendering is off."
    idle = [each.layer.name for each in picture_layers(scene) if not each.layer.use]
    return [Misreading(name, text.format(name)) for name in idle]


def _in_no_pass(scene: Scene) -> list[Misreading]:
    """Titles and fades that the look could not be moved before, other scenes, and Freestyle."""
    if not ((effects := effect_nodes(scene)) and look_of(effects).draws_from_passes()):
        return []
    lost = {
        name: f"leaves out your node {name!r}. Put that after its Finish."
        for name in laid_before_look(scene).titles
    }
    for name in (each.name for each in other_scenes(scene)):
        lost[name] = (
            f"gives the render of the scene {name!r} no lines or shade. "
            "Make that a view layer or the Background Scene."
        )
    if has_passes(scene) and survey(scene).sights.has_freestyle:
        lost["Freestyle"] = "leaves out Freestyle's lines. Turn Freestyle off to save its time."
    return [Misreading(k, f"This look draws from passes, and {text}") for k, text in lost.items()]


def _left_behind(scene: Scene) -> list[Misreading]:
    """By distortions that passes cannot follow. A look that draws from them names its own."""
    lost = {*distortions(scene)}.difference(followed_distortions(scene))
    if not (lost and with_role(find_look_tree(scene), "passes")):
        return []
    text = "Lines and marks do not move with your node {!r}. Put that after the look's Finish."
    names = {each.socket.node.label or each.socket.node.name for each in lost}
    is_named = look_of(effect_nodes(scene)).draws_from_passes()
    return [] if is_named else [Misreading(name, text.format(name)) for name in sorted(names)]


def _without_passes(scene: Scene) -> list[Misreading]:
    if has_passes(scene) or (inputs_read(scene) - {"depth"}).isdisjoint(PASS_LAYERS):
        return []
    text = (
        "This render engine lacks the look's passes. Colour and light are guessed, and there are "
        "no creases, subject, masks or marks on surfaces. Use EEVEE or Cycles."
    )
    return [Misreading("Render Engine", text)]


def _empty_masks(scene: Scene) -> Iterator[Misreading]:
    """As after a preset is applied, or the objects are joined to others or overridden."""
    for node in effect_nodes(scene):
        values = read_step(node).values
        is_limited = values["enabled"] and values.get("masked") and not values["invert_mask"]
        if is_limited and not (rendered_names(chosen(node)) or node.inputs["Mask"].is_linked):
            yield Misreading(
                node.label, f"{node.label} has no Chosen Objects, and so does nothing."
            )
        for obj in objects_within(chosen(node)) if values.get("masked") else ():
            if obj.type == "GREASEPENCIL":
                yield Misreading(
                    obj.name, f"No mask can hold {obj.name!r}, which is Grease Pencil."
                )


@surveying_once()
def misreadings(scene: Scene) -> list[Misreading]:
    """The shot renders, but marks slide or lines are out of place where these are."""
    found = [*_without_passes(scene), *_in_no_pass(scene), *_left_behind(scene)]
    found += [*_in_edits(scene), *_empty_masks(scene)]
    tree = find_look_tree(scene)
    if with_role(tree, "passes") and has_passes(scene):
        is_anchored, objects = with_role(tree, "rest") is not None, rendered_objects(scene)
        needs = survey(scene).needs
        for obj in [each for each in objects if each in needs and not can_be_told(each)]:
            kinds = needs[obj].kinds
            if kinds & {Kind.WINDOW, Kind.GLASS}:
                fault = "Lines and marks are lost behind"
            elif kinds & {Kind.BLENDED, Kind.UNREAD_BLENDED} and scene.render.engine != "CYCLES":
                fault = "Lines miss"
            elif is_anchored and (needs[obj].is_moved or any(k > Kind.BLENDED for k in kinds)):
                fault = f"Marks slide on what moves {'on' if needs[obj].is_moved else 'behind'}"
            else:
                continue
            text = f"{fault} {obj.name!r}, because it is linked. Make the object local."
            found.append(Misreading(obj.name, text))
        for obj in objects if is_anchored else ():
            found += [Misreading(obj.name, text)] if (text := _shortfall(obj)) else []
        found += _at_windows(scene, objects) + _shaded_already(scene, objects)
    return found


def _shaded_already(scene: Scene, objects: list[Object]) -> list[Misreading]:
    """One note does for all, since a whole set is often shaded in this way."""
    if scene.render.engine != "BLENDER_EEVEE" or is_overridden(scene):
        return []
    materials = {slot.material for obj in objects for slot in obj.material_slots}
    names = sorted(each.name for each in materials if each and shades_itself(each.node_tree))
    if not names or "light" not in look_of(effect_nodes(scene)).frame_inputs():
        return []
    more = f" and {len(names) - 1} more" * (len(names) > 1)
    text = (
        f"Shader to RGB shades the material {names[0]!r}{more}, so this look takes the shadows "
        "there for colours. Assign a toon or cel material, whose shade it can read."
    )
    return [Misreading(names[0], text)]


def _at_windows(scene: Scene, objects: list[Object]) -> list[Misreading]:
    """Each material is named once, with the first object that has it."""
    layers, (needs, sights) = rest_layers(find_sharp_scene(scene) or scene), survey(scene)
    if len(layers) < 2 or not sights.has(Kind.WINDOW, Kind.GLASS):
        return []
    override = layers[-1].material_override
    images = {getattr(node, "image", None) for node in override.node_tree.nodes} if override else ()

    def fault(material: Material, opening: Opening) -> str:
        lost = "Lines and marks miss {} where it is seen through a window. "
        if opening.kind in (Kind.UNREAD, Kind.UNREAD_BLENDED):
            return lost + "Bake its alpha to an image on plain UVs."
        if opening.lookup and opening.lookup.image not in images:
            return lost + f"A file has room for {MOST_TEXTURES} alpha images."
        is_traced = scene.eevee.use_raytracing and material.use_raytrace_refraction
        if opening.kind == Kind.GLASS and scene.render.engine == "BLENDER_EEVEE" and not is_traced:
            return (
                "Lines and marks go on behind {}, but EEVEE shows only the world there. "
                "Turn on Raytracing, and the material's Raytraced Transmission."
            )
        return ""

    found: dict[Material, Misreading] = {}
    for obj in [each for each in objects if each in needs and can_be_told(each)]:
        for material, opening in zip(materials_of(obj), needs[obj].openings, strict=True):
            if material and not key_of(material) and (text := fault(material, opening)):
                named = f"the material {material.name!r} of {obj.name!r}"
                found.setdefault(material, Misreading(obj.name, text.format(named)))
    return [*found.values()]


def _shortfall(obj: Object) -> str:
    slots = [slot.material for slot in obj.material_slots]
    untold = {*slots, *materials_from_nodes(obj)} - {*materials_of(obj)}
    if any(opening_of(each, is_flat=False).kind > Kind.BLENDED for each in untold):
        return (
            f"Marks slide on what moves behind {obj.name!r}. "
            f"Put its see-through materials in its first {MOST_SLOTS} slots."
        )
    has_hair = any(each.settings.type == "HAIR" for each in obj.particle_systems)
    is_shaped = obj.type in ("CURVES", "POINTCLOUD") and any(m.show_render for m in obj.modifiers)
    if is_shaped and "rest_position" not in obj.data.attributes:
        return (
            f"Marks slide on {obj.name!r} where its modifiers move it. "
            "Store its position as 'rp_rest' before they do."
        )
    if is_remeshed(obj):
        return f"Marks slide on {obj.name!r} as it bends. Put its Remesh before what moves it."
    if is_bent_curve(obj):
        return f"Marks slide on {obj.name!r} as it bends. Make it a mesh first."
    if has_hair and any(each.type == "ARMATURE" for each in obj.modifiers):
        return f"Marks slide along the particle hair of {obj.name!r} as it bends."
    return ""


def _in_edits(scene: Scene) -> Iterator[Misreading]:
    """Of the scene strips that show this scene, and of those that it holds."""
    for edit in (each for each in bpy.data.scenes if each.sequence_editor):
        strips = [s for s in edit.sequence_editor.strips_all if s.type == "SCENE" and not s.mute]
        strips = [
            s for s in strips if s.scene and scene in (edit, s.scene) and effect_nodes(s.scene)
        ]
        if strips and (view := edit.view_settings.view_transform) not in PLAIN_VIEWS:
            text = (
                f"The edit {edit.name!r} shows a look through {view}, which turns its paper grey. "
                "Set that scene's View Transform to Standard."
            )
            yield Misreading(edit.name, text)
        for strip in (each for each in strips if find_sharp_scene(each.scene)):
            if strip.scene_camera not in (None, strip.scene.camera):
                text = (
                    f"The strip {strip.name!r} has its own camera, but the lines and marks of a "
                    "blurred shot follow the scene's. Cut with markers instead."
                )
                yield Misreading(strip.name, text)
