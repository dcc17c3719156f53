"""Titles, fades and backdrops in the user's compositor, under looks that draw from passes."""

import bpy
import numpy as np
import pytest
from pass_stage import ORANGE, card, daylit, rendered

from rushing_place.blender.links import relink, source_of
from rushing_place.blender.names import RP_AFTER_LOOK
from rushing_place.blender.tree_builder import TreeBuilder
from rushing_place.effects.presets import load_look, shipped_looks
from rushing_place.scene.compositing.host_tree import with_role
from rushing_place.scene.compositing.misreadings import misreadings
from rushing_place.scene.compositing.scene_trees import HAS_STACK
from rushing_place.scene.film.transparency import has_alpha
from rushing_place.scene.look import apply_look, remove_look
from rushing_place.ui.common.upkeep import prepare_for_use
from rushing_place.ui.look.passes import faults
from scripts.testbed.rendering import image_node, new_tree, render

SIZE, RED, BLUE = (48, 32), (255, 0, 0), (0.3, 0.55, 0.9)
in_one_tree = pytest.mark.skipif(HAS_STACK, reason="the look is an effect of its own, and last")


@pytest.fixture
def output(scene):
    daylit(scene, SIZE)
    card(0)
    tree, socket = new_tree(scene)
    relink(TreeBuilder(tree).add("CompositorNodeRLayers").outputs[0], socket)
    return socket


def appended(output, kind, entry, wires=None, **options):
    node = TreeBuilder(output.id_data).add(
        kind, {entry: source_of(output), **(wires or {})}, **options
    )
    relink(next(each for each in node.outputs if each.enabled), output)
    return node


def titled(output):
    pixels = np.zeros((*SIZE[::-1], 4), np.float32)
    pixels[:, :8] = 1, 0, 0, 1
    title = image_node(output.id_data, pixels).outputs[0]
    return appended(output, "CompositorNodeAlphaOver", "Background", {"Foreground": title})


def faded(output, entry=6):
    node = appended(output, "ShaderNodeMix", entry, data_type="RGBA")
    node.inputs[13 - entry].default_value = 0, 0, 0, 1
    for frame, share in ((1, entry - 6), (9, 7 - entry)):
        node.inputs[0].default_value = share
        node.inputs[0].keyframe_insert("default_value", frame=frame)


def links_of(tree):
    return {(each.from_socket, each.to_socket) for each in tree.links}


def test_only_looks_that_work_on_the_finished_picture_draw_its_titles():
    kept = {name for name in shipped_looks() if not load_look(name).draws_from_passes()}
    assert kept == {
        *("rushing-place", "one-bit", "halftone", "halftone-negative", "two-tone", "x-ray"),
        *("newsprint", "painterly"),
    }


@in_one_tree
@pytest.mark.parametrize(("look", "entry"), [("pen-and-ink", 6), ("comic", 7)])
def test_a_title_shows_and_a_fade_ends_in_black(scene, output, look, entry):
    titled(output)
    appended(output, "NodeReroute", 0)
    faded(output, entry)
    apply_look(scene, load_look(look))
    picture = render(scene)[..., :3]
    assert (picture[:, :8] == RED).all() and picture[:, 8:].max() > 200
    assert misreadings(scene) == []
    scene.frame_set(9)
    assert not render(scene)[..., :3].any()


@in_one_tree
def test_the_next_look_finds_the_title_where_it_was_and_so_does_removal(scene, output):
    titled(output)
    faded(output)
    before = links_of(output.id_data)
    apply_look(scene, load_look("one-bit"))
    dithered = render(scene)
    for look in ("lines", "manga", "one-bit"):
        apply_look(scene, load_look(look))
    assert np.array_equal(render(scene), dithered) and set(np.unique(dithered)) == {0, 255}
    apply_look(scene, load_look("lines"))
    remove_look(scene)
    assert links_of(output.id_data) == before


def renamed(title, finish):
    title.name = "The End"


def also_written(title, finish):
    writer = TreeBuilder(title.id_data).add("CompositorNodeOutputFile")
    writer.file_output_items.new("RGBA", "Drawn")
    relink(finish.outputs[0], writer.inputs[0])


@in_one_tree
@pytest.mark.parametrize("edit", [renamed, also_written])
def test_a_title_goes_back_after_ordinary_edits(scene, output, edit):
    title = titled(output)
    apply_look(scene, load_look("lines"))
    edit(title, with_role(output.id_data, "finish"))
    apply_look(scene, load_look("one-bit"))
    assert (
        source_of(title.inputs["Background"]).node.type == "R_LAYERS" and RP_AFTER_LOOK not in title
    )
    assert source_of(output).node == with_role(output.id_data, "finish")


def graded_first(title, finish):
    graded(title.inputs["Background"])


def keyed_by_the_look(title, finish):
    relink(with_role(title.id_data, "displayed").outputs[0], title.inputs["Factor"])


@in_one_tree
@pytest.mark.parametrize("edit", [graded_first, keyed_by_the_look])
def test_a_title_that_the_user_has_wired_to_the_look_stays_after_it(scene, output, edit):
    title = titled(output)
    apply_look(scene, load_look("comic"))
    edit(title, with_role(output.id_data, "finish"))
    entering = source_of(title.inputs["Background"])
    for look in ("anime", "one-bit"):
        apply_look(scene, load_look(look))
        assert source_of(title.inputs["Background"]) == entering and source_of(output).node == title
        assert all(link.is_valid for link in output.id_data.links)


@in_one_tree
def test_titles_outlive_a_deleted_finish_and_a_muted_one_hides_no_other(scene, output):
    titled(output)
    titled(output).mute = True
    before = links_of(output.id_data)
    apply_look(scene, load_look("lines"))
    assert (render(scene)[:, :8, :3] == RED).all()
    output.id_data.nodes.remove(with_role(output.id_data, "finish"))
    remove_look(scene)
    assert links_of(output.id_data) == before
    assert not any(RP_AFTER_LOOK in node for node in output.id_data.nodes)


def graded(output):
    appended(output, "CompositorNodeExposure", "Image", {"Exposure": 2})


def written(output):
    writer = TreeBuilder(output.id_data).add("CompositorNodeOutputFile")
    writer.file_output_items.new("RGBA", "Titled")
    relink(source_of(output), writer.inputs[0])


@pytest.mark.parametrize("then", [graded, written])
def test_a_title_that_must_stay_before_the_look_is_named(scene, output, then):
    title = titled(output)
    title.label = "The End"
    then(output)
    before = {each for each in links_of(output.id_data) if each[1] != output}
    apply_look(scene, load_look("one-bit"))
    assert faults(scene) == []
    apply_look(scene, load_look("comic"))
    prepare_for_use()
    assert before <= links_of(output.id_data)
    assert [each.subject for each in faults(scene)] == ["The End"]
    title.mute = True
    bpy.context.view_layer.update()
    assert faults(scene) == []


def test_a_steady_tint_is_no_title(scene, output):
    colour = TreeBuilder(output.id_data).add("CompositorNodeRGB").outputs[0]
    tint = appended(output, "ShaderNodeMix", 6, {7: colour}, data_type="RGBA")
    apply_look(scene, load_look("lines"))
    assert source_of(tint.inputs[6]).node.type == "R_LAYERS" and misreadings(scene) == []


@pytest.mark.parametrize("has_catcher", [False, True])
def test_a_backdrop_is_the_colour_of_the_sky_and_its_shadow_is_not(scene, output, has_catcher):
    scene.render.film_transparent = True
    card(0, size=(9, 9), z=-10.3).is_shadow_catcher = True
    bpy.context.object.hide_render = not has_catcher
    appended(output, "CompositorNodeAlphaOver", "Foreground", {"Background": BLUE})
    [colour] = rendered(scene, "surface_colour")
    assert abs(colour[:, :15] - BLUE).max() < 0.01
    assert colour[16, 24] == pytest.approx(ORANGE, abs=0.04)


def test_a_backdrop_that_is_added_later_is_painted(scene, output):
    scene.render.film_transparent = True
    backdrop = appended(output, "CompositorNodeAlphaOver", "Foreground", {"Background": BLUE})
    backdrop.mute = True
    apply_look(scene, load_look("anime"))
    prepare_for_use()
    backdrop.mute = False
    bpy.context.view_layer.update()
    red, _, blue, alpha = render(scene)[2, 2]
    assert alpha == 255 and blue - 20 > red > 60


@in_one_tree
def test_a_viewers_muted_link_stays_muted_as_the_look_moves(scene, output):
    titled(output)
    apply_look(scene, load_look("halftone"))
    tree = output.id_data
    viewer = TreeBuilder(tree).add("CompositorNodeViewer", {0: source_of(output)})
    viewer.inputs[0].links[0].is_muted = True
    apply_look(scene, load_look("comic"))
    [link] = viewer.inputs[0].links
    assert link.is_muted and link.from_socket == source_of(output)


def moved(output):
    return appended(output, "CompositorNodeTranslate", 0, {"X": 12})


def cut_by_an_iris(output):
    iris = TreeBuilder(output.id_data).add("CompositorNodeEllipseMask", {"Size": (0.2, 0.2)})
    return appended(output, "CompositorNodeSetAlpha", 0, {"Alpha": iris.outputs[0]})


def cut_by_a_matte(output):
    scene = bpy.context.scene
    scene.view_layers[0].use_pass_cryptomatte_object = True
    return appended(output, "CompositorNodeCryptomatteV2", 0, scene=scene, matte_id="Nothing")


def exposed_to_black(output):
    node = appended(output, "CompositorNodeExposure", 0)
    for frame, stops in ((9, 0), (1, -20)):
        node.inputs["Exposure"].default_value = stops
        node.inputs["Exposure"].keyframe_insert("default_value", frame=frame)
    return node


def misted(output):
    scene, layers = bpy.context.scene, source_of(output).node
    scene.view_layers[0].use_pass_mist = True
    scene.world.mist_settings.start, scene.world.mist_settings.depth = 0, 1
    wires = {0: layers.outputs["Mist"], 7: (1, 0, 0)}
    return appended(output, "ShaderNodeMix", 6, wires, data_type="RGBA")


@in_one_tree
@pytest.mark.parametrize(
    ("finish", "drawn"),
    [
        (moved, lambda whole: np.roll(whole, 12, axis=1)),
        (cut_by_an_iris, np.zeros_like),
        (cut_by_a_matte, np.zeros_like),
        (exposed_to_black, lambda whole: whole * (0, 0, 0, 1)),
        (misted, lambda whole: whole * 0 + (*RED, 255)),
    ],
)
def test_lines_move_go_and_fade_with_the_picture(scene, output, finish, drawn):
    def beside_the_iris(picture):
        return picture[:, 30:].astype(float)

    look = load_look("comic").with_settings(["outline.width=32"])
    apply_look(scene, look)
    whole = render(scene)
    assert whole[16, 30:, :3].sum(axis=1).min() < 300  # the card's right contour
    remove_look(scene)
    finish(output)
    links = links_of(output.id_data)
    apply_look(scene, look)
    assert beside_the_iris(render(scene)) == pytest.approx(beside_the_iris(drawn(whole)), abs=2)
    assert not misreadings(scene)
    assert has_alpha(scene) == (drawn is np.zeros_like)
    remove_look(scene)
    assert links_of(output.id_data) == links


def test_a_steady_exposure_and_the_renders_own_alpha_stay_before_the_look(scene, output):
    alpha = source_of(output).node.outputs["Alpha"]
    appended(output, "CompositorNodeExposure", 0, {"Exposure": -1})
    appended(output, "CompositorNodeSetAlpha", 0, {"Alpha": alpha})
    apply_look(scene, load_look("comic"))
    assert not any(RP_AFTER_LOOK in node for node in output.id_data.nodes)
    assert not misreadings(scene) and not has_alpha(scene)
