"""What each input becomes. It is settled, and checked, before anything is written."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path

from ...errors import UserError
from .finding import IMAGE_SUFFIXES, TIFF_SUFFIXES, VIDEO_SUFFIXES, frame_number, is_video
from .image_writing import FORMATS

CONTAINERS = {".mp4": "mp4", ".m4v": "mp4", ".mov": "mov", ".mkv": "matroska"}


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

    def frame_number(self, index: int) -> int:
        """The number in an image's name, or else the frame's position from 1."""
        named = None if self.from_video else frame_number(self.sources[index])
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

    def target(self, index: int) -> Path:
        if self.to_video:
            return self.targets[0]
        return _numbered(self.targets[0], index + 1) if self.from_video else self.targets[index]


def plan_jobs(files: list[Path], output: str) -> tuple[Path, list[Job]]:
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
    _refuse_losses(files, jobs)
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
    own = {number: None for number in map(frame_number, files) if number is not None}
    numbers = own if len(own) == len(files) else range(1, len(files) + 1)
    return Job(files, False, [_numbered(target, number) for number in numbers])


def _numbered(pattern: Path, number: int) -> Path:
    stem = re.sub("#+(?=[^#]*$)", lambda marks: f"{number:0{len(marks[0])}}", pattern.stem)
    return pattern.with_stem(stem)


def _refuse_losses(files: list[Path], jobs: list[Job]) -> None:
    inputs = {_identity(path): path for path in files if path.exists()}
    makers: dict[str, Path] = {}
    for job in jobs:
        targets = job.targets
        if job.from_video and not job.to_video:
            # The number of frames is not known yet, so any that is there may be replaced.
            there = targets[0].parent.iterdir() if targets[0].parent.is_dir() else ()
            targets = [
                each for each in there if _numbered(targets[0], frame_number(each) or 0) == each
            ]
        for target in targets:
            if target.exists() and (lost := inputs.get(_identity(target))):
                raise UserError(f"Writing {target} would overwrite the input {lost}. Change -o.")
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
