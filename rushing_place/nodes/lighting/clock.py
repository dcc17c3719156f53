"""Time for materials, from the frame number alone."""

from typing import Any

from nodebpy import shader as s

from ..group import ShaderGroup


class Clock(ShaderGroup):
    """The scene's time, the same whether a frame is rendered alone or in a sequence."""

    is_offered = True

    def _build_group(self, tree: Any) -> None:
        time: Any = s.SceneTime().o
        time.frame >> tree.outputs.float("Frame", description="The frame number")
        time.seconds >> tree.outputs.float("Seconds", description="The frame over the frame rate")
