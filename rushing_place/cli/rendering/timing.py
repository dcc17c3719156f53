"""When each rendered frame is on screen in a video."""

from itertools import pairwise


def timeline(frames: list[int], shot_step: int, shot_end: int) -> list[tuple[int, int]]:
    """For each frame of the video: its number in the shot, and the rendered frame that it shows.

    A frame is held for one step, so the shot plays at its own speed. A longer gap is a cut.
    """
    gaps = [after - before for before, after in pairwise(frames)]
    shortest = min(gaps, default=shot_step)
    # A gap that recurs is a step, as in --frames 1-48:2.
    step = shortest if gaps.count(shortest) > 1 else min(shortest, shot_step)
    last = frames[-1]
    end = last + step if last > shot_end else shot_end + 1
    return [
        (number, shown)
        for shown, following in pairwise([*frames, end])
        for number in range(shown, min(shown + step, following))
    ]
