"""Snow, rain and sparks keep their own colour under an outline."""

import bpy
import numpy as np
import pytest
from pass_stage import card, daylit, rendered
from pictures import only
from stages import ENGINES

from rushing_place.scene.compositing.stylizer import Stylizer
from rushing_place.scene.compositing.survey import survey


def emitter(copied, **settings):
    """Of one particle, in the middle of the frame."""
    bpy.ops.mesh.primitive_plane_add(size=0.01, location=(0, 0, -5))
    system = bpy.context.object.modifiers.new("Snow", "PARTICLE_SYSTEM").particle_system
    usual = {"count": 1, "frame_end": 1, "particle_size": 1, "render_type": "OBJECT"}
    for name, value in (usual | {"instance_object": copied} | settings).items():
        setattr(system.settings, name, value)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_pass_covers_particles_and_nothing_else(scene, engine):
    daylit(scene, (32, 32), engine)
    card(0, size=(9, 9))
    bpy.ops.mesh.primitive_uv_sphere_add(radius=0.5, location=(20, 0, 0))
    emitter(bpy.context.object)
    [found] = rendered(scene, "particles")
    assert found[..., 0].sum() == pytest.approx(np.pi * 4**2, rel=0.15)


@pytest.mark.parametrize("settings", [{"type": "HAIR"}, {"physics_type": "NO"}])
def test_what_is_scattered_over_a_surface_is_no_particle(scene, settings):
    emitter(scene.objects["Cube"], **settings)
    assert survey(scene).sights.particles == ()


def scatterer(*others):
    """It copies a flake, which is given in a field, and measures how near a roof is.

    The first of the other nodes feeds the second.
    """
    flake, roof, obj = card(0), card(9), card(9)
    flake.name, roof.name, obj.name = "Flake", "Roof", "Snow"
    tree = bpy.data.node_groups.new("Snow", "GeometryNodeTree")
    tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
    field = tree.interface.new_socket("Flake", socket_type="NodeSocketObject")
    kinds = "ObjectInfo", "ObjectInfo", "Proximity", "InstanceOnPoints", *others
    copied, measured, near, copies, maker, user, *_ = (
        tree.nodes.new(f"GeometryNode{each}") for each in kinds
    )
    tree.links.new(maker.outputs[0], user.inputs["Geometry"])
    measured.inputs[0].default_value = roof
    tree.links.new(tree.nodes.new("NodeGroupInput").outputs[0], copied.inputs[0])
    tree.links.new(copied.outputs["Geometry"], copies.inputs["Instance"])
    tree.links.new(measured.outputs["Geometry"], near.inputs[0])
    modifier = obj.modifiers.new("Snow", "NODES")
    modifier.node_group = tree
    getattr(modifier.properties.inputs, field.identifier).value = flake


@pytest.mark.parametrize(
    ("nodes", "names"),
    [
        ("DistributePointsInVolume Transform", ("Flake", "Snow")),
        ("DistributePointsOnFaces SimulationOutput", ("Flake", "Snow")),
        ("Points SetPosition InputSceneTime", ("Flake", "Snow")),
        ("DistributePointsOnFaces SetPosition", ()),
        ("DistributePointsOnFaces Transform SetPosition InputSceneTime", ()),
    ],
)
def test_points_that_nodes_put_in_the_air_are_particles(scene, nodes, names):
    scatterer(*nodes.split())
    assert survey(scene).sights.particles == names


def test_a_large_particle_has_the_usual_line():
    rock = (np.hypot(*(np.indices((1080, 200)) - [[[540]], [[100]]])) < 50).astype(np.float32)
    inputs = {"image": np.full((1080, 200, 4), 255, np.uint8), "depth": 5 - rock * 2}
    draw = Stylizer(only("outline", width=4, smooth=True, split=0))
    usual = draw(inputs)
    assert usual.min() == 0 and (draw(inputs | {"particles": rock}) == usual).all()


@pytest.mark.parametrize("subject", [0, 1])
def test_a_flake_is_not_filled_with_ink_even_before_the_subject(subject):
    flake = (np.hypot(*(np.indices((1080, 64)) - [[[540]], [[32]]])) < 4).astype(np.float32)
    inputs = {"image": np.full((1080, 64, 4), 255, np.uint8), "depth": 5 - flake * 2}
    inputs["subject"] = (1 - flake) * subject
    draw = Stylizer(only("outline", width=6, subject_line=1.5, smooth=True, split=0))
    inks = [
        1 - draw(inputs | more)[flake > 0, 0].mean() / 255 for more in ({}, {"particles": flake})
    ]
    assert inks[0] > 0.8 and inks[1] < 0.5
