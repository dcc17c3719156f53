"""A stop can fall on any line. None leaves a hidden file behind."""

import sys
from contextlib import suppress
from itertools import count

import pytest

from rushing_place import files


def use_claim(folder):
    with files.claimed(folder / ".rp-claim") as is_mine:
        assert is_mine


def use_part(folder):
    with files.replacing(folder / "kept") as partial:
        partial.write_text("whole")


def use_draft(folder):
    with files.draft_folder(folder) as draft:
        (draft / "file").touch()


def stopped_at(last_line, work):
    """Whether the work had that many lines of the module to run."""
    lines = count()

    def trace(frame, event, _):
        if event == "line" and next(lines) == last_line:
            raise KeyboardInterrupt
        return trace if frame.f_code.co_filename == files.__file__ else None

    sys.settrace(trace)
    with suppress(KeyboardInterrupt):
        work()
    sys.settrace(None)
    return next(lines) > last_line


@pytest.mark.parametrize("use", [use_claim, use_part, use_draft, files.writable_folder])
def test_a_stop_on_any_line_leaves_nothing(use, tmp_path):
    for line in count():
        if not stopped_at(line, lambda: use(tmp_path)):
            break
        files.discard_passing()
        assert {each.name for each in tmp_path.iterdir()} <= {"kept"}
    assert line > 8


def test_the_claim_of_another_machine_stays(tmp_path):
    (claim := tmp_path / ".rp-claim").touch()
    with files.claimed(claim) as is_mine:
        assert not is_mine
    files.discard_passing()
    assert claim.exists()
