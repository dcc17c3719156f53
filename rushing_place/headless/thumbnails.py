"""Render a batch of icons, for the command or for the sidebar."""

from typing import Any

from ..scene.thumbnails.rendering import render_icons


def render_thumbnails(**request: Any) -> None:
    render_icons(**request)
