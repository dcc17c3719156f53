"""What each input becomes. It is settled, and checked, before anything is written."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path

from ...errors import UserError
from ...stamps import picture_stamp
from .finding import IMAGE_SUFFIXES, TIFF_SUFFIXES, VIDEO_SUFFIXES, is_video
from .image_writing import FORMATS
from .numbering import Numbered, numbered

CONTAINERS = {".mp4": "mp4", ".m4v": "mp4", ".mov": "mov", ".mkv": "matroska"}
_MARKS = re.compile("#+(?=[^#]*$)")


@dataclass(frozen=True)
class Job:
    sources: list[Path]
    """Images, or one video."""
    from_video: bool
    targets: list[Path]
    """An image for each source image, one video, or the ####-pattern of a video's frames."""

    @property
    def to_video(self) -> bool:
        return self.targets[0].suffix.lower() in CONTAINERS

    @property
    def needs_rate(self) -> bool:
        """Whether it makes a video of pictures that have no timing."""
        return self.to_video and (
            not self.from_video or self.sources[0].suffix.lower() in TIFF_SUFFIXES
        )

    @cached_property
    def names(self) -> list[Numbered]:
        found = numbered(self.sources)
        return [found[each] for each in self.sources]

    def frame_number(self, index: int) -> int:
        """The number in an image's name, or else the frame's position from 1."""
        named = None if self.from_video else self.names[index].number
        return index + 1 if named is None else named

    def timeline(self, step: int) -> list[tuple[int, int]]:
        """For each image: its frame from the first, and how many frames pass until the next.

        Images that are numbered 1, 3, 5 were rendered on twos. A longer gap is a cut.
        """
        from ..rendering.timing import timeline  # Most footage need not wait for it to load.

        numbers = [self.frame_number(index) for index in range(len(self.sources))]
        if any(after <= before for before, after in pairwise(numbers)):
            numbers = list(range(len(numbers)))
        lengths = Counter(shown for _, shown in timeline(numbers, step, numbers[-1] - 1))
        starts = accumulate((lengths[number] for number in numbers), initial=0)
        return [(start, lengths[number]) for start, number in zip(starts, numbers, strict=False)]

    def timing_notes(self, *, is_stepped: bool) -> list[str]:
        """Where a video of images will not play as their numbers suggest."""
        runs = Counter(each.sequence for each in self.names if each.number is not None)
        if self.from_video or not self.to_video or max(runs.values(), default=0) < 3:
            return []
        if (count := sum(length > 1 for length in runs.values())) > 1:
            return [f"{self.targets[0]} holds {count} sequences, one after another."]
        numbers = [each.number for each in self.names if each.number is not None]
        step = min(after - before for before, after in pairwise(numbers))
        gaps = [before + step for before, after in pairwise(numbers) if after - before > step]
        notes = [f"There is no frame {gaps[0]}, so the video skips ahead there."] if gaps else []
        if step > 1 and not (gaps or is_stepped):
            notes += [f"The frames go up by {step}. Add --step {step} to hold each for that long."]
        return notes if step > 0 else []

    def target(self, index: int) -> Path:
        if self.to_video:
            return self.targets[0]
        return _numbered(self.targets[0], index + 1) if self.from_video else self.targets[index]


def plan_jobs(
    files: list[Path], output: str, also_read: Iterable[Path] = ()
) -> tuple[Path, list[Job]]:
    """The folder that will be written in, and the work."""
    target = Path(output)
    videos = [path for path in files if is_video(path)]
    is_file = target.suffix.lower() in IMAGE_SUFFIXES | VIDEO_SUFFIXES
    if is_file and not target.is_dir() and not output.endswith(("/", "\\")):
        folder, jobs = target.parent, [_one_job(files, videos, target)]
    else:
        folder = target
        jobs = [Job([path], True, [folder / f"{path.stem}.mp4"]) for path in videos]
        if images := [path for path in files if path not in videos]:
            jobs.insert(0, Job(images, False, [folder / f"{path.stem}.png" for path in images]))
    _refuse_losses([*files, *also_read], jobs)
    return folder, jobs


def _one_job(files: list[Path], videos: list[Path], target: Path) -> Job:
    suffix = target.suffix.lower()
    if suffix not in FORMATS and suffix not in CONTAINERS:
        raise UserError(f"Cannot write {suffix}. Choose from: {' '.join([*FORMATS, *CONTAINERS])}.")
    if videos and len(files) > 1:
        raise UserError(f"{videos[0]} is a video among other inputs, so -o must be a folder.")
    if suffix in CONTAINERS:
        return Job(files, bool(videos), [target])
    if videos and "#" in target.stem:
        return Job(files, True, [target])
    if len(files) == 1 and not videos and "##" not in target.stem:
        return Job(files, False, [target])
    if "#" not in target.stem:
        raise UserError(
            f"{target} can hold only one frame. Give -o a folder, a video, "
            f"or a numbered name such as {target.with_stem(target.stem + '-####')}."
        )
    named = numbered(files)
    own = {number: None for each in files if (number := named[each].number) is not None}
    numbers = own if len(own) == len(files) else range(1, len(files) + 1)
    return Job(files, False, [_numbered(target, number) for number in numbers])


def _numbered(pattern: Path, number: int) -> Path:
    """A minus comes on top of the padding, as in Blender."""
    stem = _MARKS.sub(lambda marks: f"{number:0{len(marks[0]) + (number < 0)}}", pattern.stem)
    return pattern.with_stem(stem)


def _frames_at(pattern: Path) -> list[Path]:
    """The files that a video's frames could replace. Their number is not known yet."""
    before, after = map(re.escape, _MARKS.split(pattern.stem))
    there = pattern.parent.iterdir() if pattern.parent.is_dir() else ()
    found = ((each, re.fullmatch(rf"{before}(\d+){after}", each.stem)) for each in there)
    return [each for each, match in found if match and _numbered(pattern, int(match[1])) == each]


def _refuse_losses(files: list[Path], jobs: list[Job]) -> None:
    inputs = {_identity(path): path for path in files if path.exists()}
    makers: dict[str, Path] = {}
    for job in jobs:
        is_pattern = job.from_video and not job.to_video
        for target in filter(
            Path.exists, _frames_at(job.targets[0]) if is_pattern else job.targets
        ):
            if lost := inputs.get(_identity(target)):
                raise UserError(f"Writing {target} would overwrite the input {lost}. Change -o.")
            if picture_stamp(target):
                raise UserError(f"{target} is a frame that `render` made, and is kept. Change -o.")
        for source, target in zip(job.sources, job.targets, strict=False):
            # On Windows and macOS, names that differ only in case are one file.
            first = makers.setdefault(target.name.casefold(), source)
            if first != source:
                raise UserError(
                    f"{first} and {source} would both become {target}. "
                    "Stylise them into separate folders."
                )


def _identity(path: Path) -> tuple[int, int] | Path:
    """The same through links, and however the name is spelt."""
    status = path.stat()
    # Some network drives on Windows number every file 0.
    return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()
