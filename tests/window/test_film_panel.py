"""The Film panel, used with real clicks in a real window."""

import pytest


@pytest.fixture(scope="module", autouse=True)
def film_panel_alone(window):
    window.run("""
        keep_panel("Film")
        render = scene().render
        render.engine, render.resolution_x, render.resolution_y = "CYCLES", 32, 32
        scene().cycles.samples, scene().cycles.use_denoising, scene().frame_end = 1, False, 2
        bpy.context.preferences.view.render_display_type = "NONE"
        viewport().spaces.active.overlay.show_overlays = False
    """)
    window.ask("open_tab('Rushing Place')")


def test_the_check_offers_to_bake(window):
    window.run("""
        cache = scene().objects["Cube"].modifiers.new("Cloth", "CLOTH").point_cache
        cache.frame_end = 2
    """)
    window.click(window.find("check_shot", start=120))
    window.click(window.find("bake_simulations", start=180))
    assert window.ask("cache.is_baked")


def test_a_click_ends_in_a_video_and_an_unfinished_render_does_not(window, tmp_path):
    window.run(f"render.filepath = {f'{tmp_path}/'!r}")
    button = window.find("render_film", start=80)
    window.click(button)
    window.until((tmp_path / "film-001.mp4").exists)

    # A second click has nothing to render.
    finished = (tmp_path / "0002.png").stat().st_mtime_ns
    window.until(lambda: window.ask("not window().modal_operators"))
    window.click(button)
    window.until((tmp_path / "film-002.mp4").exists)
    window.until(lambda: window.ask("not window().modal_operators"))
    assert (tmp_path / "0002.png").stat().st_mtime_ns == finished

    # This one is of another picture, and stops at its second frame.
    window.run("""
        scene().cycles.seed += 1
        folder, events, stopped = render.filepath, bpy.app.handlers, []
        events.render_write.append(lambda *_: setattr(render, "filepath", folder + "0001.png/"))
        events.render_cancel.append(lambda *_: stopped.append(setattr(render, "filepath", folder)))
    """)
    window.click(button)
    window.until(lambda: window.ask("bool(stopped) and not window().modal_operators"))
    assert len(list(tmp_path.glob("*.mp4"))) == 2 == len(list(tmp_path.glob("earlier/*/*.png")))
    assert window.ask("render.use_overwrite")


def test_the_window_is_locked_for_as_long_as_the_film_renders(window, tmp_path):
    window.press("ESC")  # The last test's error is still on show.
    window.run(f"""
        import threading

        render.filepath, go_on = {f"{tmp_path}/"!r}, threading.Event()
        bpy.app.handlers.render_write[:] = [lambda *_: go_on.wait(60)]
        manager = bpy.context.window_manager
    """)
    window.click(window.find("render_film", start=80))
    window.until((tmp_path / "0001.png").exists)
    assert window.ask("manager.is_interface_locked and not render.use_lock_interface")
    window.ask("go_on.set()")
    window.until((tmp_path / "film-001.mp4").exists)
    assert window.ask("render.use_overwrite and not manager.is_interface_locked")


def test_the_question_about_strips_can_be_cancelled(window, tmp_path):
    window.run(f"""
        render.filepath = {f"{tmp_path}/"!r}
        scene().sequence_editor_create().strips.new_effect("Title", "TEXT", 1, 1, length=2)
    """)
    window.click(window.find("render_film", start=80))
    window.press("ESC")
    window.run("scene().sequence_editor_clear()")
    assert "Traceback" not in window.log() and not list(tmp_path.glob("*.png"))


def test_the_findings_follow_undo_and_redo(window):
    def step(name, kinds):
        window.run(f"""
            with bpy.context.temp_override(window=window(), area=viewport()):
                bpy.ops.{name}()
        """)
        found = "[each.kind for each in module('ui.film.hooks').findings[scene().session_uid]]"
        window.until(lambda: window.ask(found) == kinds)

    window.run("scene().objects['Cube'].modifiers.clear()")
    step("rushing_place.check_shot", [])
    step("ed.undo_push", [])
    window.run("scene().objects['Cube'].modifiers.new('Cloth', 'CLOTH')")
    step("ed.undo_push", [])
    step("rushing_place.check_shot", ["simulation"])
    step("ed.undo", [])
    step("ed.redo", ["simulation"])
