"""A plain shader for Blender's glTF exporter, on a branch that adds nothing to a render.

The exporter reads the first Principled BSDF and the first Emission that lead to the output, and
follows every path behind their inputs. Behind our own shaders there are billions.
"""

from nodebpy import shader as s
from nodebpy.builder import FloatSocket
from nodebpy.types import InputColor, InputFloat, InputShader, InputVector

from ..group import ShaderTree


class PlainShader:
    """Make it before any other shader of its group, and give it only the group's own inputs."""

    def __init__(
        self,
        colour: InputColor | None,
        alpha: InputFloat = 1,
        emission: InputColor = (0, 0, 0, 1),
        normal: InputVector = None,
    ) -> None:
        """With no colour it only glows, which spares EEVEE from lighting a surface that does."""
        with s.Frame("What the glTF exporter reads. It is never rendered"):
            glow = s.Emission(emission, 1)
            self.lit = None
            if colour is not None:
                self.lit = s.PrincipledBSDF(base_color=colour, alpha=alpha, normal=normal)
            self._shader = s.AddShader(self.lit, glow) if self.lit else glow

    def finish(self, roughness: FloatSocket, metallic: FloatSocket) -> None:
        assert self.lit
        roughness >> self.lit.i.roughness
        metallic >> self.lit.i.metallic

    def output_with(self, tree: ShaderTree, rendered: InputShader) -> None:
        # A plain 0 would cut the branch off before the exporter saw it.
        never = s.Geometry().o.backfacing * 0
        s.MixShader(never, rendered, self._shader) >> tree.outputs.shader("Shader")
