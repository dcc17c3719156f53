"""Simulations, each frame of which follows from the last, so that only a bake has them all."""

import glob
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
from bpy.types import ID, Modifier, Node, Object, RigidBodyWorld, Scene

from .files import absolute, paths_in

_MOVING_PARTICLES = {"NEWTON", "BOIDS", "FLUID"}


@dataclass
class Simulation:
    kind: str
    owner: Object | Scene
    settings: Any
    """Its point cache, fluid domain or bake, by its kind."""

    @property
    def mesh_modifier(self) -> Modifier | None:
        """Of cloth or a soft body, whose bake has a place for each vertex."""
        kind = {"Cloth": "CLOTH", "Soft body": "SOFT_BODY"}.get(self.kind)
        modifiers = self.owner.modifiers if isinstance(self.owner, Object) else ()
        return next((each for each in modifiers if each.type == kind), None)

    def files(self) -> list[Path]:
        """The files of its bake, if that is outside the .blend."""
        raise NotImplementedError

    def is_baked(self) -> bool:
        raise NotImplementedError

    def can_bake(self) -> bool:
        return not self.owner.library

    def bake(self) -> None:
        """Into the .blend, so that the bake goes wherever the shot goes."""
        raise NotImplementedError


class Physics(Simulation):
    """Any of the kinds that keep a point cache."""

    def files(self) -> list[Path]:
        cache, library = self.settings, self.owner.library
        if cache.use_external:
            folder, name = absolute(cache.filepath, self.owner), cache.name
        elif cache.use_disk_cache:
            is_theirs = library and cache.use_library_path
            folder = cache_folder(absolute(library.filepath if is_theirs else bpy.data.filepath))
            is_object = self.owner.id_type == "OBJECT"
            name = cache.name or self.owner.name.encode().hex().upper() * is_object
        else:
            return []
        return sorted(folder.glob(f"{glob.escape(name)}*.bphys"))

    def is_baked(self) -> bool:
        cache = self.settings
        if cache.use_external:
            return bool(self.files())
        if cache.use_disk_cache:
            return cache.is_baked and bool(self.files())
        # What was off in the viewport gets a bake of no frames, and only this text tells.
        return cache.is_baked and re.findall(r"\d+", cache.info)[:1] != ["0"]

    def can_bake(self) -> bool:
        return super().can_bake() and not self.settings.use_external

    def bake(self) -> None:
        with bpy.context.temp_override(point_cache=self.settings):
            bpy.ops.ptcache.free_bake()
            # Setting this at all, on a scene's rigid bodies, crashes Blender.
            if self.settings.use_disk_cache and self.owner.id_type == "OBJECT":
                self.settings.use_disk_cache = False
            bpy.ops.ptcache.bake(bake=True)


class DynamicPaint(Physics):
    def can_bake(self) -> bool:
        """Blender keeps its bake only on disk."""
        return False


class Fluid(Simulation):
    def files(self) -> list[Path]:
        return sorted(absolute(self.settings.cache_directory, self.owner).glob("*/*_[0-9]*.*"))

    def is_baked(self) -> bool:
        domain = self.settings
        return domain.cache_type != "REPLAY" and domain.has_cache_baked_data and bool(self.files())

    def can_bake(self) -> bool:
        """It can take hours and fill a disk, so it is left to the artist."""
        return False


@dataclass
class Zone(Simulation):
    """A simulation zone or a Bake node, in geometry nodes."""

    owner: Object
    modifier: Modifier

    def files(self) -> list[Path]:
        if self.settings.use_custom_path:
            folder = absolute(self.settings.directory, self.owner)
        elif self.modifier.bake_directory:
            folder = absolute(self.modifier.bake_directory, self.owner) / str(self.settings.bake_id)
        else:
            return []
        return sorted([*folder.glob("meta/*.json"), *folder.glob("blobs/*")])

    def is_baked(self) -> bool:
        # Until it is baked, a Bake node works out each frame by itself.
        is_optional = self.settings.node.bl_idname == "GeometryNodeBake"
        return is_optional or bool(self.files()) or self._is_packed()

    def bake(self) -> None:
        self.settings.bake_target = "PACKED"
        with bpy.context.temp_override(object=self.owner, active_object=self.owner):
            bpy.ops.object.geometry_node_bake_single(
                session_uid=self.owner.session_uid,
                modifier_name=self.modifier.name,
                bake_id=self.settings.bake_id,
            )

    def _is_packed(self) -> bool:
        """No property says so, but a packed bake's folder is left out of the list of paths."""
        twin = self.owner.copy()
        try:
            bakes = twin.modifiers[self.modifier.name].bakes
            bake = next(each for each in bakes if each.bake_id == self.settings.bake_id)
            bake.use_custom_path, bake.directory = True, "/is-it-packed"
            listed = paths_in([twin], {"SKIP_PACKED"}).get(twin, [])
            return all(path.name != "is-it-packed" for path in listed)
        finally:
            bpy.data.objects.remove(twin)


def cache_folder(blend: Path) -> Path:
    return blend.parent / f"blendcache_{blend.stem}"


def simulations_in(blocks: Collection[ID]) -> list[Simulation]:
    found: list[Simulation] = []
    for block in sorted(blocks, key=lambda each: each.name_full):
        if isinstance(block, Object):
            for modifier in block.modifiers:
                found += _of_modifier(block, modifier) if modifier.show_render else ()
        elif isinstance(block, Scene) and _has_falling_bodies(block.rigidbody_world):
            found.append(Physics("Rigid bodies", block, block.rigidbody_world.point_cache))
    # Rigid bodies go first, since the others may collide with them.
    return sorted(found, key=lambda each: each.owner.id_type != "SCENE")


def _of_modifier(owner: Object, modifier: Modifier) -> Iterator[Simulation]:
    match modifier.type:
        case "CLOTH":
            yield Physics("Cloth", owner, modifier.point_cache)
        case "SOFT_BODY":
            yield Physics("Soft body", owner, modifier.point_cache)
        case "PARTICLE_SYSTEM":
            system = modifier.particle_system
            if system.settings.type == "HAIR" and system.use_hair_dynamics:
                yield Physics("Hair", owner, system.point_cache)
            elif system.settings.type == "EMITTER" and (
                system.settings.physics_type in _MOVING_PARTICLES
            ):
                yield Physics("Particles", owner, system.point_cache)
        case "DYNAMIC_PAINT" if modifier.canvas_settings:
            for surface in modifier.canvas_settings.canvas_surfaces:
                if surface.is_active and surface.surface_format == "VERTEX":
                    yield DynamicPaint("Dynamic paint", owner, surface.point_cache)
        case "FLUID" if modifier.fluid_type == "DOMAIN":
            yield Fluid("Fluid", owner, modifier.domain_settings)
        case "NODES":
            for bake in modifier.bakes:
                if bake.node and not bake.node.mute and _is_linked(bake.node):
                    yield Zone("Simulation zone", owner, bake, modifier)


def _is_linked(node: Node) -> bool:
    return any(socket.is_linked for socket in node.outputs)


def _has_falling_bodies(world: RigidBodyWorld | None) -> bool:
    bodies = world.collection.all_objects if world and world.enabled and world.collection else ()
    return any(each.rigid_body and each.rigid_body.type == "ACTIVE" for each in bodies)
