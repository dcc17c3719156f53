"""The kitchen's greys. What the sun misses is lit softly from the window."""

from ..materials import Glow, glowing, soft

_WINDOW = Glow(place=(-1.35, 0.6, 1.6), reach=2.6)


class Palette:
    def __init__(self) -> None:
        self.ink = glowing("Ink", 0)
        self.paper = glowing("Paper", 1)
        self.haze = glowing("Haze", 0.68)
        self.plaster = soft("Plaster", 0.95, (0.05, 0.72), _WINDOW)
        self.enamel = soft("Enamel", 1, (0.55, 1.5), _WINDOW)
        self.wood = soft("Wood", 0.1, (0, 0.08), _WINDOW)
