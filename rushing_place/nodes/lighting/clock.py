"""Time for materials, from the frame number alone."""

from nodebpy import shader as s
from nodebpy.builder import FloatSocket, SocketAccessor

from ..group import ShaderGroup, ShaderTree


class Clock(ShaderGroup):
    """The scene's time, the same whether a frame is rendered alone or in a sequence."""

    is_offered = True

    class Outputs(SocketAccessor):
        frame: FloatSocket
        seconds: FloatSocket

    o: Outputs

    def _build_group(self, tree: ShaderTree) -> None:
        time = s.SceneTime().o
        time.frame >> tree.outputs.float("Frame", description="The frame number")
        time.seconds >> tree.outputs.float("Seconds", description="The frame over the frame rate")
