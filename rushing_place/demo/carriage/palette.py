"""The carriage's colours, lit softly by the row of lamps in its ceiling."""

from ..materials import WHITE, Glow, glowing, matte

LAMP_SPACING = 1.5
_LAMPS = Glow(place=(0, -0.55, 2.3), reach=2.1, fills=(0.12, 1), spacing=LAMP_SPACING)
_CEILING = Glow(place=(0, -0.55, 2.2), reach=2.4, fills=(0.3, 1), spacing=LAMP_SPACING)


class Palette:
    def __init__(self) -> None:
        self.ink = glowing("Ink", "#14141e")
        self.paper = glowing("Paper", WHITE)
        self.streak = glowing("Streak", "#ffe9a8")
        self.trim = glowing("Trim", "#e8d8b0")
        self.gallery = glowing("Gallery", "#ffc46a")
        self.livery = matte("Livery", "#1f5f6e", 0.3)
        self.lining = matte("Lining", "#f2e2b4", _CEILING)
        self.steel = matte("Steel", "#dfe3ea", _LAMPS)
        self.cloth = matte("Dark Cloth", "#30365a", _LAMPS)
        self.grey = matte("Grey Plastic", "#d0ccd0", _LAMPS._replace(fills=(0.38, 1)))
        self.white = matte("White Plastic", WHITE, _LAMPS._replace(fills=(0.42, 1)))
