"""What a scene renders that passes cannot take at face value."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import bpy
from bpy.types import ID, Material, NodeTree, Object, Scene

from ...backends.compositor.openings import Kind
from ...blender.colour_spaces import has_other_primaries
from ...blender.keyframes import all_curves
from ...blender.layer_collections import rendered_collections
from ...blender.libraries import links_from_libraries
from ...blender.names import RP_CLUMP
from ...blender.objects import with_instanced
from ...effects.passes.ingredients import FACTS
from ..library import key_of
from .alpha_levels import forget_unsettled_levels
from .finishes import Finishes, finishes_in_file
from .geometry_nodes import READING_OBJECTS, kinds_of_nodes, materials_from_nodes
from .glass import clear_glass_ior
from .layers import collections_in, picture_layers
from .mirrors import Reflectors, reflections_among
from .needs import Needs, needs_of, told_kinds
from .openings import Opening, has_volume, opening_of, scatters
from .particles import particles_among
from .plain_sky import PlainSky, plain_sky
from .rest_openings import MOST_SLOTS
from .rest_sources import rest_attributes
from .sharp_scene import is_blurred
from .soft_cards import SoftCards, soft_cards

_AIR_CARDS = ("light_shaft", "soft_particles")  # Their materials are inside our groups.


class Sights(NamedTuple):
    """All that decides how a look gets its passes."""

    kinds: tuple[Kind, ...]
    """On the objects that can tell the extra layers."""
    is_eevee: bool
    has_air: bool
    """Any volume at all."""
    has_fog: bool
    has_pencil: bool
    has_bounces: bool
    """False only in Cycles, whose passes of indirect light are then black."""
    mirrors: Reflectors
    """Those whose reflections have a pass."""
    lacquer: Reflectors
    water: Reflectors
    has_clear_glass: bool
    """Of any shape. Only Cycles tells what is in it or behind it."""
    catchers: tuple[str, ...]
    """The names of shadow catchers."""
    particles: tuple[str, ...]
    cards: SoftCards
    finishes: Finishes
    has_partial_alpha: bool
    has_unread_alpha: bool
    """Such as that of smoke and air cards, which lie many deep."""
    has_holdouts: bool
    has_freestyle: bool
    has_other_primaries: bool
    has_clumps: bool
    can_emit_rest: bool
    """Whether an extra layer's picture is just the glow of its surfaces, in whole floats."""
    plain_sky: PlainSky | None = None
    """None where the sky needs its pass."""

    @property
    def facts(self) -> dict[str, bool]:
        """What settles the switches in passes' formulas."""
        known = self._asdict() | self.finishes._asdict() | {"is_file": False}
        known |= {"has_catcher": bool(self.catchers), "has_sky_pass": self.plain_sky is None}
        return {name: known[name] for name in FACTS}

    def has(self, *kinds: Kind) -> bool:
        return any(each in self.kinds for each in kinds)


class Survey(NamedTuple):
    needs: dict[Object, Needs]
    sights: Sights


_remembered: list[dict[Scene, Survey]] = []


@contextmanager
def surveying_once() -> Iterator[None]:
    """For a block in which no object or material changes."""
    _remembered.append(_remembered[-1] if _remembered else {})
    try:
        yield
    finally:
        _remembered.pop()


def survey(scene: Scene) -> Survey:
    known = _remembered[-1] if _remembered else {}
    if scene not in known:
        known[scene] = _survey(scene)
    return known[scene]


def _survey(scene: Scene) -> Survey:
    forget_unsettled_levels()
    objects = rendered_objects(scene)
    groups = {m.node_group for each in objects for m in each.modifiers if m.type == "NODES"}
    node_kinds = set[str]().union(*map(kinds_of_nodes, groups))
    # What is scattered is usually hidden itself, and may be anywhere in the file.
    if node_kinds & READING_OBJECTS or any(each.particle_systems for each in objects):
        objects = bpy.data.objects[:]
    # Under the user's own override, such as clay, objects show none of their materials.
    is_solid, is_cycles = is_overridden(scene), scene.render.engine == "CYCLES"
    own = [] if is_solid else objects
    needs = needs_of(objects, is_solid=is_solid, culls=not is_cycles)
    untold = _untold_materials(own)
    trees = _shader_trees(scene, own, untold)
    openings = _openings(needs, untold, groups)
    makes_volumes = any("Volume" in kind for kind in node_kinds)
    has_air = makes_volumes or bool(bpy.data.volumes) or any(map(has_volume, trees))
    finishes, reflections = finishes_in_file(), reflections_among(own)
    has_lamps = any(map(_is_seen_lamp, bpy.data.objects))
    sights = Sights(
        kinds=told_kinds(needs),
        is_eevee=scene.render.engine == "BLENDER_EEVEE",
        has_air=has_air,
        has_fog=any(map(scatters, trees)),
        has_pencil=links_from_libraries() or any(each.type == "GREASEPENCIL" for each in objects),
        has_bounces=not is_cycles or _is_on(scene, "cycles.max_bounces"),
        mirrors=reflections.mirrors if is_cycles else Reflectors(),
        lacquer=reflections.lacquer,
        water=reflections.water,
        has_clear_glass=is_cycles and any(map(clear_glass_ior, _materials(own, untold))),
        catchers=_catchers(scene, objects) if is_cycles else (),
        particles=particles_among(objects),
        cards=soft_cards(scene, needs),
        finishes=finishes._replace(has_emission=finishes.has_emission or has_air or has_lamps),
        has_partial_alpha=any(each.is_partial for each in openings),
        has_unread_alpha=any(each.kind in (Kind.UNREAD, Kind.UNREAD_BLENDED) for each in openings),
        has_holdouts=finishes.has_holdout or _has_holdouts(scene, objects),
        has_freestyle=_has_freestyle(scene),
        has_other_primaries=has_other_primaries(),
        has_clumps=RP_CLUMP in rest_attributes(),
        can_emit_rest=is_cycles and not (has_air or has_lamps or _has_film_exposure(scene)),
    )
    if (sky := plain_sky(scene)) is not None and _lack_is_sky(scene, sights):
        sights = sights._replace(plain_sky=sky)
    return Survey(needs, sights)


def is_overridden(scene: Scene) -> bool:
    return all(each.layer.material_override for each in picture_layers(scene))


def _has_freestyle(scene: Scene) -> bool:
    """Whether it draws lines into the picture."""
    layers = [each.layer for each in picture_layers(scene) if each.layer.use_freestyle]
    drawn = (each.freestyle_settings for each in layers if scene.render.use_freestyle)
    return any(any(each.show_render for each in s.linesets) for s in drawn if not s.as_render_pass)


def _has_holdouts(scene: Scene, objects: Sequence[Object]) -> bool:
    held = (each.holdout for layer, _ in picture_layers(scene) for each in collections_in(layer))
    return any(held) or any(_is_on(each, "is_holdout") for each in objects)


def _lack_is_sky(scene: Scene, sights: Sights) -> bool:
    """Whether the share of a pixel that Cryptomatte gives to nothing can be taken for sky."""
    # What reads a file of all passes cannot ask the world for its colour.
    is_written = scene.render.image_settings.media_type == "MULTI_LAYER_IMAGE"
    if sights.is_eevee or sights.has_air or sights.catchers or sights.has_freestyle or is_written:
        return False
    if sights.has_holdouts:
        return False
    # Partial alpha makes weights noisy. The depth that soft cards have mended tells where sky is.
    depth_tells = sights.cards.soft and not (sights.has(Kind.WINDOW) or is_blurred(scene))
    return bool(depth_tells or not sights.has_partial_alpha)


def _catchers(scene: Scene, objects: Sequence[Object]) -> tuple[str, ...]:
    """An instance hands it on, but a name cannot stand for a catcher and for a plain copy."""
    ticked = {each for each in objects if each.is_shadow_catcher and each.type != "LIGHT"}
    if not ticked:
        return ()
    plain = with_instanced(each for each in _listed_objects(scene) if each not in ticked)
    found = ticked | set(with_instanced(ticked)).difference(plain)
    return tuple(sorted(each.name for each in found))


def _is_seen_lamp(obj: Object) -> bool:
    return obj.type == "LIGHT" and _is_on(obj, "visible_camera")


def _has_film_exposure(scene: Scene) -> bool:
    return bool(scene.cycles.film_exposure != 1 or all_curves(scene, "cycles.film_exposure"))


def _is_on(owner: ID, switch: str) -> bool:
    """On any frame."""
    return bool(owner.path_resolve(switch) or all_curves(owner, switch))


def _untold_materials(objects: Sequence[Object]) -> set[Material | None]:
    """Those in no slot that the extra layers can tell apart."""
    late = {slot.material for each in objects for slot in each.material_slots[MOST_SLOTS:]}
    return late.union(*map(materials_from_nodes, objects))


def _shader_trees(
    scene: Scene, objects: Sequence[Object], untold: set[Material | None]
) -> list[NodeTree]:
    trees: list[NodeTree] = [each.node_tree for each in _materials(objects, untold)]
    return [*trees, scene.world.node_tree] if scene.world else trees


def _materials(objects: Sequence[Object], untold: set[Material | None]) -> list[Material]:
    slotted = {slot.material for each in objects for slot in each.material_slots}
    return [each for each in untold | slotted if each]


def _openings(
    needs: Mapping[Object, Needs], untold: set[Material | None], groups: set[NodeTree]
) -> set[Opening]:
    found = {opening for each in needs.values() for opening in each.openings}
    found |= {opening_of(each, is_flat=False) for each in untold}
    return found | {Opening(Kind.UNREAD) for each in groups if key_of(each) in _AIR_CARDS}


def rendered_objects(scene: Scene) -> list[Object]:
    """In the picture's layers and the scene's backgrounds, with those that they instance."""
    return [each for each in with_instanced(_listed_objects(scene)) if not each.hide_render]


def _listed_objects(scene: Scene) -> list[Object]:
    layers, behind = [each.layer for each in picture_layers(scene)], scene
    while behind := behind.background_set:
        layers.append(behind.view_layers[0])
    listed = [obj for each in layers for held in rendered_collections(each) for obj in held.objects]
    return [each for each in listed if not each.hide_render]
