"""The elements that the Asset Browser offers."""

import importlib
from collections.abc import Iterator

import bpy

from ... import preset_files
from ...scene import elements
from ...scene.elements.air import add_light_shaft, add_soft_particles
from ...scene.elements.presets import shipped_for
from ...scene.elements.sky import add_sky
from ...scene.elements.water_shore import drop_collections
from ...scene.materials.presets import load_preset
from ...scene.surfaces.traits import element_traits
from ..asset import Asset, empty_scene, group_asset


def element_assets() -> Iterator[Asset]:
    for preset in preset_files.shipped("materials"):
        material = load_preset(preset)
        if (traits := element_traits().get(material.group)) and traits.adder:
            module, _, function = traits.adder.partition(".")
            add = getattr(importlib.import_module(f".{module}", elements.__name__), function)
            obj = add(empty_scene())
            obj.name = material.name
            yield Asset("Elements", obj, "materials", preset)
            yield group_asset("Nodes/Shaders", material.group)
    yield Asset("Elements", add_light_shaft(empty_scene(), "sunbeams"), "elements", "sunbeams")
    for preset in shipped_for(["soft_particles"]):
        particles = add_soft_particles(empty_scene(), preset)
        yield Asset("Elements/Soft Particles", particles, "elements", preset)
    for preset, name in shipped_for(["sky"]).items():
        world = add_sky(empty_scene(), preset)
        world.name = f"{name} Sky"
        yield Asset("Elements/Skies", world, "elements", preset)
    yield group_asset("Nodes/Skies", "sky")
    for preset, name in shipped_for(["look_through", "silhouette"]).items():
        # These need a character, so the asset is an empty that is set up once it is dropped.
        yield Asset("Elements/Look-through", bpy.data.objects.new(name, None), "elements", preset)
    # Water gets a new collection of shore objects in each scene that it is dropped in.
    drop_collections(even_in_use=True)
