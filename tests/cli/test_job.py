"""Templates, run by the reference implementation of Open Job Description."""

import shlex
import subprocess
import sys

import av
import numpy as np
import pytest
from PIL import Image

AWKWARD = """it's "a" {{Param.Output}} $(touch ran) 駅"""


def worker(command, job, program, *choice):
    return subprocess.Popen(
        [sys.executable, "-m", "openjd", "run", job, "-p", f"Program={program}", *choice],
        cwd=command.folder,
        env=command.environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def finished(process):
    said = process.communicate()[0]
    assert process.returncode == 0, said
    return said


def loudness_by_frame(video, count):
    with av.open(str(video)) as file:
        parts = [frame.to_ndarray()[0] for frame in file.decode(audio=0)]
    samples = np.concatenate(parts).astype(float)
    if parts[0].dtype == np.int16:  # Both channels in one row.
        samples = samples[::2] / 32768
    return samples[: 2000 * count].reshape(count, 2000).std(axis=1)


@pytest.mark.skipif(sys.platform == "win32", reason="its names cannot hold quotes")
def test_two_workers_render_chunks_and_a_last_task_makes_the_videos(command, project, tmp_path):
    shot = project.rename(project.with_name(f"-{AWKWARD}.blend"))
    job, out = project.with_name("job.yaml"), tmp_path / f"out {AWKWARD}"
    look = ["--look", "one-bit", "--set", "dither.ink=#ff0000", "--size", "33x20"]
    work = ["--frames", "1,2,4,5", "--chunk", "2", "--master", "--frames-to", out]
    work += ["--format", "tiff", "--layers", "--prores", "--gif", "--no-file-outputs"]
    command.succeeds("job", shot, *look, *work, "-o", job)
    program = tmp_path / "rushing-place"
    program.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m rushing_place.cli "$@"\n')
    program.chmod(0o755)

    tasks = [["--step", "Render", "-tp", f"Frames={chunk}"] for chunk in ("1-2", "4-5")]
    for running in [worker(command, job, program, *task) for task in tasks]:
        assert "Wrote 2 frames" in finished(running)
    encode = worker(command, job, program, "--step", "Encode", "--no-run-dependencies")
    assert "kept 4 already finished" in finished(encode)

    frames = np.array([Image.open(out / f"000{number}.tif") for number in (1, 2, 4, 5)])
    assert len(list(out.glob("layers/*.exr"))) == 4 == Image.open(out / f"{shot.stem}.gif").n_frames
    assert frames.shape == (4, 20, 33, 3) and (frames == (255, 0, 0)).all(axis=3).any()
    with av.open(str(out / f"{shot.stem}.mov")) as master:
        assert np.array_equal([each.to_ndarray() >> 8 for each in master.decode(video=0)], frames)
    for suffix in (".mp4", ".mov", "-prores.mov"):
        loudness = loudness_by_frame(out / f"{shot.stem}{suffix}", 4)
        assert loudness == pytest.approx([0, 0, 0.137, 0.137], abs=0.04)
    assert not list(tmp_path.rglob("ran"))


def test_a_job_replaces_no_other_kind_of_file(command, project, tmp_path):
    (tmp_path / "notes.yaml").write_text("mine")
    assert "is not a job" in command.fails("job", project, "-o", "notes.yaml")
    assert "ends in .yaml" in command.fails("job", project, "-o", project)
