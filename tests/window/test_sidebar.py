"""The sidebar, used with real clicks and keys in a real window."""

import numpy as np
import pytest

INK, PAPER = (0, 0, 0), (255, 255, 255)
# Where to look for buttons, as a share of the sidebar's width.
TICKS, LEFT, ARROWS, CROSSES = 0.08, 0.2, 0.74, 0.81
TONES = "module('scene.look').read_look(scene()).steps[0].values"


@pytest.fixture(autouse=True)
def bare_scene(window):
    """The factory scene in Cycles, with no look, and nothing drawn over the viewport."""
    window.ask("module('scene.look').remove_look(scene())")
    window.ask("setattr(scene().render, 'engine', 'CYCLES')")
    window.ask("setattr(scene().eevee, 'taa_samples', 1)")
    window.ask("setattr(viewport().spaces.active.overlay, 'show_overlays', False)")
    window.ask("open_tab('Rushing Place')")
    window.ask("list(bpy.ops.ed.undo_push())")


WINDOW = {"size": (640, 900)}


def effects(window):
    return window.ask(
        "[node.name for node in module('scene.compositing.stack').effect_nodes(scene())]"
    )


def around_cube(window):
    picture = np.array(window.screenshot("WINDOW").convert("RGB"))
    row, column = picture.shape[0] // 2, picture.shape[1] // 2
    part = picture[row - 100 : row + 100, column - 100 : column + 100]
    # At some window sizes, Blender's copy to the screen leaks a trace of white into a black dot.
    return np.where(part == 1, 0, part)


def colours(picture):
    return set(map(tuple, np.unique(picture.reshape(-1, 3), axis=0).tolist()))


def extent(mask):
    rows, columns = np.nonzero(mask)
    return rows.min(), rows.max(), columns.min(), columns.max()


def test_one_click_on_a_thumbnail_shows_the_look_and_its_outline_in_the_viewport(window):
    solid = around_cube(window)
    cube = np.abs(solid.astype(int) - solid[0, 0]).max(axis=2) > 12

    # As with a graphics card.
    window.run("""
        previews = module('ui.look.viewport')
        is_drawn_in_software, previews.is_drawn_in_software = previews.is_drawn_in_software, bool
    """)
    window.click(window.find('apply_look(preset="rushing-place")', LEFT))
    window.run("previews.is_drawn_in_software = is_drawn_in_software")
    window.until(lambda: window.ask(f"{TONES}['black'] > 0"))
    window.until(lambda: colours(around_cube(window)) == {INK, PAPER})
    outlined = around_cube(window)

    window.click(window.find("Outline: Enabled", TICKS, start=180))
    window.until(lambda: (around_cube(window) != outlined).any())
    lines = (around_cube(window) != outlined).any(axis=2)
    assert extent(lines) == pytest.approx(extent(cube), abs=3)
    assert 0.02 < lines.sum() / cube.sum() < 0.25

    window.click(window.find("toggle_preview", ARROWS))
    assert np.abs(around_cube(window).astype(int) - solid).mean() < 2

    # The fit is a step of its own, after the look's.
    for _ in ("the tick", "the fit"):
        window.press("Z", ctrl=True)
    assert window.ask(f"{TONES}['black']") == 0 and effects(window)
    window.press("Z", ctrl=True)
    assert effects(window) == []


def test_a_drawing_offers_its_shade_in_place_of_levels_that_would_do_nothing(window):
    for look, offered in (("pen-and-ink", "Shade Below"), ("one-bit", "Black")):
        window.run(f"""
            look = module('effects.presets').load_look({look!r})
            module('scene.look').apply_look(scene(), look)
        """)
        below = window.find("Exposure: Exposure")[1] - 20
        assert window.find(f"Levels: {offered}")[1] == pytest.approx(below, abs=20)


def test_the_gallery_closes_on_a_choice_and_undo_stops_the_fit(window):
    name = "module('ui.look.hooks.picker').look_name(scene())"
    window.run("""
        module('scene.choosing').choose_look(scene(), module('effects.presets').load_look('x-ray'))
        bpy.ops.ed.undo_push()
    """)
    window.click(window.find("show_looks"))
    window.click((320, 740))
    assert window.ask(name) != "X-Ray"
    while window.ask(name) != "X-Ray":  # The fit may have come, as a step of its own.
        before = window.ask(f"{name}, {TONES}")
        window.press("Z", ctrl=True)
        assert window.ask(f"{name}, {TONES}") != before
    window.until(lambda: not window.ask("module('ui.look.hooks.errands').fit_progress(scene())"))
    assert window.ask("module('scene.compositing.hand_tones').is_fit_missing(scene())")


def test_an_even_sky_glows_evenly_where_the_cameras_frame_overflows_the_viewport(window):
    window.run("""
        looks, space = module('effects.look'), viewport().spaces.active
        glow = looks.Step.of('two_tone', x_ray=True, depth_mask=False, edge_glow=0, glow=4)
        module('scene.look').apply_look(scene(), looks.Look.of(glow))
        space.show_object_viewport_mesh, view = False, space.region_3d
        view.view_perspective, view.view_camera_zoom = 'CAMERA', 150
        view.view_camera_offset = 0.1, 0.05
        module('ui.look.viewport').start_preview(space.shading)
    """)

    def reds():
        return np.array(window.screenshot("WINDOW").convert("RGB"))[60:-10, 10:-10, 0]

    window.until(lambda: reds().max() > 80)  # The viewport's own grey is darker.
    spread = np.ptp(reds())
    window.run("""
        module('ui.look.viewport').restore_shading(space.shading)
        space.show_object_viewport_mesh, view.view_perspective = True, 'PERSP'
    """)
    assert spread <= 2


def test_edits_keyframes_and_their_undoing(window):
    def undo(*, redo=False):
        window.press("Z", ctrl=True, shift=redo)

    window.ask("list(bpy.ops.rushing_place.apply_look('EXEC_DEFAULT', True))")
    window.ask("settle()")
    undo()
    assert effects(window) == []
    assert window.ask("scene().view_settings.view_transform") == "AgX"
    undo(redo=True)
    assert effects(window) == ["Levels", "Dither", "Outline"]

    window.find("Dither: Density", start=260)
    window.press("I")
    keyed = "len(module('blender.keyframes').keyed_curves(scene().compositing_node_group))"
    assert window.ask(keyed) == 1

    window.click(window.find("move_effect(index=1, to=2)", ARROWS, start=180))
    assert effects(window) == ["Levels", "Outline", "Dither"]
    window.click(window.find("remove_effect(index=1)", CROSSES, start=180))
    assert effects(window) == ["Levels", "Dither"]
    undo()
    undo()
    assert effects(window) == ["Levels", "Dither", "Outline"]
    assert window.ask(keyed) == 1

    window.ask("setattr(scene().view_settings, 'view_transform', 'Filmic')")
    window.ask("settle()")
    window.click(window.find("fix_colour"))
    assert window.ask("scene().view_settings.view_transform") == "Standard"

    window.click(window.find("remove_look", CROSSES))
    assert window.ask("scene().view_settings.view_transform") == "AgX"
    undo()
    assert effects(window) == ["Levels", "Dither", "Outline"]


def test_an_outlines_ink_is_one_tick_away(window):
    window.run("""
        module('scene.look').apply_look(scene(), module('effects.presets').load_look('lines'))
    """)
    window.click(window.find("Outline: Match Inks", TICKS, start=240))
    assert window.find("Outline: Ink", start=240)


def test_every_preset_draws_and_a_typed_name_saves_one(window):
    for name in window.ask("list(module('effects.presets').shipped_looks())"):
        window.ask(f"list(bpy.ops.rushing_place.apply_look(preset={name!r}))")
        window.ask("viewport().tag_redraw()")
        window.ask("settle()")
    assert "Traceback" not in window.log()

    x, y = window.find("remove_look", CROSSES)
    window.click((x - 20, y))
    for key in ("UP_ARROW", "UP_ARROW", "RET"):  # Save is the last entry but one
        window.press(key)
    window.write("夜 / Night")
    window.press("RET")
    window.press("RET")
    assert window.ask("module('ui.look.presets').LOOKS.presets()[-1].name") == "夜 / Night"
    assert window.ask("module('ui.look.hooks.picker').look_name(scene())") == "夜 / Night"
