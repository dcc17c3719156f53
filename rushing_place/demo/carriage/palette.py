"""The carriage's greys, lit softly by the row of lamps in its ceiling."""

from ..materials import Glow, glowing, soft

LAMP_SPACING = 1.5
_LAMPS = Glow(place=(0, -0.55, 2.3), reach=2.1, spacing=LAMP_SPACING)
_CEILING = Glow(place=(0, -0.55, 2.2), reach=2.2, spacing=LAMP_SPACING)


class Palette:
    def __init__(self) -> None:
        self.ink = glowing("Ink", 0)
        self.paper = glowing("Paper", 1)
        self.glare = glowing("Glare", 0.8)
        self.gallery = glowing("Gallery", 0.74)
        self.livery = soft("Livery", 0.1, (0, 0), _LAMPS)
        self.lining = soft("Lining", 0.6, (0.3, 1.3), _CEILING)
        self.steel = soft("Steel", 1, (0.25, 1.3), _LAMPS)
        self.cloth = soft("Dark Cloth", 0.35, (0, 0.56), _LAMPS)
        self.grey = soft("Grey Plastic", 0.6, (0.05, 1), _LAMPS)
        self.white = soft("White Plastic", 1, (0.62, 1.6), _LAMPS)
