"""The Cel Characters panel, used with real clicks in a real window."""

WINDOW = {"size": (640, 600)}


def test_a_character_is_set_up_by_a_click_undone_redone_and_reverted(window, tmp_path):
    window.run("""
        keep_panel("Cel Characters")
        with bpy.context.temp_override(window=window(), area=viewport()):
            scene().objects["Cube"].name = "Head"
            bpy.ops.ed.undo_push()
    """)
    window.ask("open_tab('Rushing Place')")
    state = "[len(scene().objects), len(scene().objects['Head'].modifiers)]"
    window.click(window.find("set_up_character"))
    assert window.ask(state) == [4, 3]
    window.screenshot().save(tmp_path / "panel.png")
    window.press("Z", ctrl=True)
    assert window.ask(state) == [3, 0]
    window.press("Z", ctrl=True, shift=True)
    assert window.ask(state) == [4, 3]
    window.click(window.find("revert_character", 0.85))
    assert window.ask(state) == [3, 0]
