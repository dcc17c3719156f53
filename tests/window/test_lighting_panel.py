"""The Lighting panel, used with real clicks in a real window."""


def test_a_day_is_added_by_a_click_drawn_in_full_and_undone(window):
    window.run("""
        keep_panel("Lighting")
        for drawing in ("day", "lights"):
            module(f"ui.lighting.{drawing}").section = lambda layout, *_: layout.column()
    """)
    window.ask("open_tab('Rushing Place')")
    window.ask("list(bpy.ops.ed.undo_push())")
    window.click(window.find("add_time_of_day"))
    window.click(window.find("go_to_moment(number=1)", 0.15, start=250))
    assert 4 < window.ask("scene()['rp_time_of_day']") < 5
    for _ in range(2):
        window.press("Z", ctrl=True)
    assert window.ask("[scene().world.name, len(scene().objects)]") == ["World", 3]
