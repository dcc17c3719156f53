"""The kitchen's colours. What the sun misses is lit softly from the window."""

from ..materials import WHITE, Glow, glowing, matte

_WINDOW = Glow(place=(-1.35, 0.6, 1.6), reach=3.4, fills=(0.2, 0.55))


class Palette:
    def __init__(self) -> None:
        self.ink = glowing("Ink", "#1c1c24")
        self.paper = glowing("Paper", WHITE)
        self.sky = glowing("Sky", "#ffeec2")
        self.haze = glowing("Haze", "#a9bfdc")
        self.coffee = glowing("Coffee", "#7a4220")
        self.plaster = matte("Plaster", "#fbe3a6", _WINDOW)
        self.enamel = matte("Enamel", "#f6f2e6", _WINDOW)
        self.wood = matte("Wood", "#96582e", _WINDOW)
        self.green = matte("Green Paint", "#3f9488", _WINDOW)
        self.red = matte("Red Paint", "#d0482e", _WINDOW)
        self.iron = matte("Iron", "#3a4058", _WINDOW)
