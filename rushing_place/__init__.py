"""Rushing Place: ink, print and paint looks for Blender."""


def register() -> None:
    # Imported here so that the package loads without Blender.
    from . import ui

    ui.register()


def unregister() -> None:
    from . import ui

    ui.unregister()
