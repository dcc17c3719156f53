"""What water and lacquer reflect, and what glass holds, reaches a drawing."""

import bpy
import numpy as np
import pytest
from pass_stage import ORANGE, SKY, card, daylit, middles, rendered, switched_on
from stages import ENGINES

from rushing_place.backends.compositor.openings import Kind
from rushing_place.scene.compositing.survey import survey

NAVY = 0.01, 0.02, 0.06


def slanted(x, **inputs):
    """Seen at 82 degrees, where a smooth surface reflects 0.43 of the light, if it is water."""
    obj = card(x, size=(2, 16), Base_Color=(*NAVY, 1), **inputs)
    obj.rotation_euler.x = np.radians(82)
    return obj


@pytest.mark.parametrize("engine", ENGINES)
def test_water_shows_the_sky_at_a_slant_and_its_own_colour_head_on(scene, engine):
    daylit(scene, (32, 16), engine)
    slanted(-1, Roughness=0.02, IOR=1.33)
    card(1, Base_Color=(*NAVY, 1), Roughness=0.02, IOR=1.33)
    at_slant, head_on = middles(*rendered(scene, "surface_colour"))[0]
    assert at_slant == pytest.approx(SKY * (0.43 + 0.57 * np.array(NAVY)), abs=0.04)
    assert head_on == pytest.approx(NAVY, abs=0.005)


@pytest.mark.parametrize(
    "finish", [{"Roughness": 0.1}, {"Coat_Weight": 1, "Specular_IOR_Level": 0}]
)
def test_lacquer_keeps_its_own_colour_at_a_slant(scene, finish):
    daylit(scene, (16, 16))
    slanted(0, **finish)
    assert middles(*rendered(scene, "surface_colour"))[0, 0] == pytest.approx(NAVY, rel=0.15)


def test_a_textured_floor_that_is_polished_does_not_darken_with_distance(scene):
    daylit(scene, (16, 16))
    tree = slanted(0, Roughness=0.1).active_material.node_tree
    checks = tree.nodes.new("ShaderNodeTexChecker")
    checks.inputs["Color1"].default_value = checks.inputs["Color2"].default_value = (*ORANGE, 1)
    tree.links.new(checks.outputs[0], tree.nodes["Principled BSDF"].inputs["Base Color"])
    assert middles(*rendered(scene, "surface_colour"))[0, 0] == pytest.approx(ORANGE, rel=0.1)


@pytest.mark.parametrize("shader", ["Principled", "Glass"])
def test_clear_water_with_ripples_shows_its_bed_and_not_its_tint(scene, shader):
    daylit(scene, (16, 16))
    scene.cycles.max_bounces = 4
    card(0, z=-11, Base_Color=(0, 0, 0, 1), Emission_Color=(*ORANGE, 1), Emission_Strength=1)
    tree = card(0).active_material.node_tree
    water, bump = tree.nodes.new(f"ShaderNodeBsdf{shader}"), tree.nodes.new("ShaderNodeBump")
    values = {"Roughness": 0, "Transmission Weight": 1, water.inputs[0].name: (1, 1, 1, 1)}
    for name in values.keys() & water.inputs.keys():
        water.inputs[name].default_value = values[name]
    tree.links.new(bump.outputs[0], water.inputs["Normal"])
    tree.links.new(water.outputs[0], tree.nodes["Material Output"].inputs[0])
    colour, light = (middles(each)[0, 0] for each in rendered(scene, "surface_colour", "light"))
    assert colour == pytest.approx(ORANGE, abs=0.08) and light == pytest.approx((1, 1, 1))


def test_a_clear_sea_is_water_and_no_window(scene):
    daylit(scene, (16, 16))
    sea = card(0, Transmission_Weight=1, Roughness=0)
    assert survey(scene).sights.has(Kind.GLASS)
    sea.modifiers.new("Waves", "OCEAN").resolution = 2
    sights = survey(scene).sights
    assert sights.water.names == (sea.name,) and not sights.has(Kind.GLASS)


def test_a_rough_surface_pays_for_no_reflection(scene):
    daylit(scene, (16, 16))
    slanted(0, Roughness=0.5)
    rendered(scene, "surface_colour")
    assert "use_pass_glossy_color" not in switched_on(scene)


@pytest.mark.parametrize(("roughness", "colour"), [(0, ORANGE), (0.5, (1, 1, 1))])
def test_a_glass_ball_has_the_colour_of_what_it_holds_unless_it_is_frosted(
    scene, roughness, colour
):
    daylit(scene, (16, 16))
    scene.cycles.max_bounces = 4
    glass = card(9, Base_Color=(1, 1, 1, 1), Transmission_Weight=1, Roughness=roughness)
    bpy.ops.mesh.primitive_uv_sphere_add(location=(0, 0, -10), radius=2)
    bpy.context.object.data.materials.append(glass.active_material)
    bpy.data.objects.remove(glass)
    card(0)
    assert middles(*rendered(scene, "surface_colour"))[0, 0] == pytest.approx(colour, abs=0.1)


def test_water_that_shares_its_object_is_told_by_its_material(scene):
    pond = card(0, Roughness=0, IOR=1.33)
    pond.data.materials.append(bpy.data.materials.new("Brass"))
    assert survey(scene).sights.water == ("Material", (pond.material_slots[0].name,))
