"""Rushing Place: ink, print and paint looks for Blender."""


def register() -> None:
    # Imported here so that the package loads without Blender.
    from . import ui

    ui.register()


def unregister() -> None:
    from . import ui

    ui.unregister()


# Blender's glTF exporter looks for these two names in every enabled extension.
def glTF2_pre_export_callback(_settings: object) -> None:
    from .ui.materials.hooks import before_gltf_export

    before_gltf_export()


def glTF2_post_export_callback(_settings: object) -> None:
    from .ui.materials.hooks import after_gltf_export

    after_gltf_export()
