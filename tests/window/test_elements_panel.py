"""The Elements panel, used with real clicks and keys in a real window."""


def test_a_sky_is_saved_under_a_typed_name_and_joins_its_menu(window):
    window.run('keep_panel("Elements")')
    window.ask("open_tab('Rushing Place')")
    window.click(window.find("add_sky", 0.25, start=200))
    window.click(window.find('save_element_preset(element="sky")', 0.76, start=380))
    window.write("Dusk")
    window.press("RET")
    window.press("RET")
    listed = "[each.name for each in module('ui.elements.presets').presets_for(['sky'])]"
    assert window.ask(listed)[-1] == "Dusk"
