"""What lies around each pixel, at half size, and how readily its edges of colour are inked."""

from typing import NamedTuple

from ...pixel import Rgba, Scalar, clamp, minimum, mix, ramp, rgba, vector
from .colour_edges import ColourEdges

AURA = 72
"""How far the surroundings reach, and lines clear from the subject, in pixels at 1080p."""
_GAIN_ON_FEATURES = 1.2


def to_spread(subject: Scalar, colours: ColourEdges, colour_step: Scalar) -> Rgba:
    """What `Around.of` needs blurred. The subject comes first."""
    pattern = ramp(0.55, 1.25, colours.rough() * (1 / colour_step))
    return rgba(vector(subject, pattern, colours.small_tone() * subject), colours.skin())


class Around(NamedTuple):
    on_subject: Scalar
    aura: Scalar
    """The share of the surroundings that the subject fills."""
    pattern: Scalar
    """And that edges of colour do."""
    tone: Scalar
    """Of the subject's colours there."""
    on_features: Scalar
    """Among the lines of what may be another face, going by its colour."""
    lines: Scalar

    @classmethod
    def of(cls, subject: Scalar, spread: Rgba, lines: Scalar) -> "Around":
        aura, on_skin = spread.rgb.x, ramp(0.3, 0.5, spread.alpha)
        on_features = on_skin * ramp(0.2, 0.6, lines) * clamp(aura * -10 + 1)
        return cls(subject, aura, spread.rgb.y, spread.rgb.z / aura, on_features, lines)

    @property
    def on_pale(self) -> Scalar:
        """On the subject, where what is small and dark, like a lash, looks darker than it is."""
        return ramp(0.4, 0.49, self.tone) * self.on_subject

    def colour_gain(self, crowding: Scalar) -> Scalar:
        """An edge that has a line already needs more contrast, and so does a busy texture.

        An eye has both, and would be left blank.
        """
        busy = ramp(0.08, 0.3, self.pattern) * ((1 - self.on_subject) * crowding)
        # Lettering is often faint, but lines for all that is as faint would clog the subject.
        least = minimum(self.aura * 7.5 + 0.75, 1)
        lined = ramp(0.3, 0.7, self.lines) * mix(2.5, 0.8, self.on_subject) + least
        return mix((busy * -0.85 + 1) / lined, _GAIN_ON_FEATURES, self.on_features)
