"""The colour that a look's picture lies on, in a file that has no alpha."""

from .look import Look, Step
from .paper import Paper

Bytes = tuple[int, ...]
"""Red, green and blue as displayed, from 0 to 255."""

BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def paper_of(look: Look) -> Bytes:
    """The paper that it leaves clear, or else its last. A look with no paper has black."""
    paper, is_clear = None, False
    for step in (each for each in look.steps if each.values["enabled"]):
        values = step.values
        if step.effect is Paper:
            tinted = zip(paper or WHITE, _bytes(step, "tint"), strict=True)
            paper = tuple(round(own * tint / 255) for own, tint in tinted)
        elif _lays_paper(step) and (values["clear_paper"] or not is_clear):
            paper = (paper or WHITE) if values.get("match_inks") else _bytes(step, "paper")
            is_clear = bool(values["clear_paper"])
    return paper or BLACK


def _lays_paper(step: Step) -> bool:
    """Marks that overprint, and lines that are not on paper, go on the picture so far."""
    values = step.values
    is_over = values.get("overprint", False) or not values.get("on_paper", True)
    return "clear_paper" in values and not is_over


def _bytes(step: Step, name: str) -> Bytes:
    numbers = step.effect.parameters[name].numbers(step.values[name])
    return tuple(round(each * 255) for each in numbers)
