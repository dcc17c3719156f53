from functools import partial
from pathlib import Path

import pytest
from PIL import Image

from rushing_place.cli.footage.finding import find_files
from rushing_place.cli.footage.overlap import BYTES_IN_A_LANE, THREADS, lane
from rushing_place.cli.footage.plan import plan_jobs
from rushing_place.errors import UserError
from rushing_place.stamps import add_stamp

SHOT = ["shot [a]/f1.png", "shot [a]/f2.png", "shot [a]/f10.png"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [*SHOT, "shot [a]/._f1.png", "shot [a]/notes.txt", "a.png", "A.JPG", "clip.mp4"]:
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).touch()


def targets(words, output):
    return [
        path.as_posix() for job in plan_jobs(find_files(words), output)[1] for path in job.targets
    ]


@pytest.mark.parametrize(
    "words", [["shot [a]"], ["shot [a]/*.png"], ["shot [a]/f####.png"], ["s*/f*"], sorted(SHOT)]
)
def test_a_sequence_plays_in_the_order_of_its_numbers(words):
    assert find_files(words) == [Path(name) for name in SHOT]


def test_outputs_keep_their_names_or_numbers():
    assert targets(["A.JPG", "clip.mp4"], "v1.2") == ["v1.2/A.png", "v1.2/clip.mp4"]
    assert targets(SHOT, "o/s###.tif") == ["o/s001.tif", "o/s002.tif", "o/s010.tif"]
    assert targets(["a.png", "A.JPG"], "#.png") == ["1.png", "2.png"]
    assert targets(["a.png"], "take #2.png") == ["take #2.png"]


@pytest.mark.parametrize(
    ("words", "output", "cause"),
    [
        (["a.png"], "a.png", "overwrite the input a.png"),
        (["a.png"], "shot [a]/..", "overwrite the input a.png"),
        (["a.png"], "soft.png", "overwrite the input a.png"),
        (["soft.png"], "a.png", "overwrite the input soft.png"),
        (["a.png"], "hard1.png", "overwrite the input a.png"),
        (["shot [a]"], "linked", "overwrite the input"),
        (["shot [a]"], "linked/f#.png", "overwrite the input"),
        (["clip.mp4"], ".", "overwrite the input clip.mp4"),
        (["clip.mp4"], "frame##.png", "overwrite the input clip.mp4"),
        (["a.png", "A.JPG"], "out", "a.png and A.JPG would both become"),
        (["shot [a]"], "one.png", "only one frame"),
        (["clip.mp4"], "one.png", "only one frame"),
        (["a.png", "clip.mp4"], "both.mp4", "must be a folder"),
        (["a.png"], "b.gif", "Cannot write .gif"),
        (["b.png"], "out", "b.png does not exist"),
        (["b####.png"], "out", "matches no images"),
    ],
)
def test_a_plan_that_would_lose_something_is_refused(words, output, cause):
    Path("soft.png").symlink_to("a.png")
    Path("hard1.png").hardlink_to("a.png")
    Path("frame07.png").symlink_to("clip.mp4")
    Path("linked").symlink_to("shot [a]")
    with pytest.raises(UserError, match=cause):
        targets(words, output)


@pytest.mark.parametrize(("size", "most"), [(1, THREADS + 1), (BYTES_IN_A_LANE, 1)])
def test_reading_stays_a_few_frames_ahead_however_long_the_sequence(size, most):
    numbers = iter(range(10_000))
    with lane(in_turn=False) as reading:
        reading.fit(size)
        results = reading.map(partial(int, number) for number in numbers)
        assert [next(results) for _ in range(50)] == list(range(50))
    assert next(numbers) == 50 + most


def job_of(names, output="o.mp4"):
    Path("take").mkdir()
    for name in names:
        Path("take", name).touch()
    [job] = plan_jobs(find_files(["take"]), output)[1]
    assert [each.name for each in job.sources] == names
    return job


@pytest.mark.parametrize(
    ("names", "numbers"),
    [
        (["-0010.png", "-0001.png", "0000.png", "0002.png"], [-10, -1, 0, 2]),
        (["sh_-0002.png", "sh_-0001.png"], [-2, -1]),
        (["sh-0001.png", "sh0000.png"], [-1, 0]),
        (["sh-0001.png", "sh-0002.png"], [1, 2]),
        (["sh010.1001_v2.png", "sh010.1002_v2.png"], [1001, 1002]),
        (["sh010.1001_v2.png"], [1001]),
        (["0009_4k.dpx", "0010_4k.dpx"], [9, 10]),
        (["2024-01-09.jpg", "2024-01-10.jpg"], [9, 10]),
        (["v1.png", "v2.png"], [1, 2]),
    ],
)
def test_a_frames_number_is_the_one_that_changes(names, numbers):
    job = job_of(names)
    assert [job.frame_number(index) for index in range(len(names))] == numbers


def test_negative_frames_match_a_pattern_and_keep_their_names():
    names = ["-0002.png", "-0001.png", "0000.png"]
    job_of(names)
    assert targets(["take/####.png"], "o/####.png") == [f"o/{each}" for each in names]


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ("1 2 3", ""),
        ("a b c", ""),
        ("1 2 3 5", "no frame 4"),
        ("1 3 5", "Add --step 2"),
        ("a1 a2 a3 b1 b2", "2 sequences"),
    ],
)
def test_a_video_that_will_not_play_as_numbered_gets_a_note(names, words):
    notes = job_of([f"{each}.png" for each in names.split()]).timing_notes(is_stepped=False)
    assert [words in each for each in notes] == [True] * bool(words)


def test_rendered_frames_are_not_replaced():
    Path("out").mkdir()
    Image.new("L", (2, 2)).save("out/a.png")
    assert targets(["a.png"], "out") == ["out/a.png"]
    add_stamp(Path("out/a.png"), "abc123")
    with pytest.raises(UserError, match="`render` made"):
        targets(["a.png"], "out")


def test_a_photograph_is_taken_once_and_one_that_cannot_be_read_is_not_lost():
    Path("roll").mkdir()
    for name in ("1.HEIC", "1.JPG", "2.HEIC"):
        Path("roll", name).touch()
    assert [each.name for each in find_files(["roll"])] == ["1.JPG", "2.HEIC"]
