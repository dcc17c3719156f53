"""Real renders that are repeated, killed, and shared between machines."""

import re
import shutil

from PIL import Image

from scripts.testbed.killing import contents, kill_at_random


def test_frames_are_kept_until_something_that_the_shot_reads_changes(command, project, tmp_path):
    command.succeeds("render", project, "--frames", "1-3", "-o", "out")
    first = contents(tmp_path / "out")
    (tmp_path / "out/0002.png").write_bytes(first["0002.png"][:-20])

    # Another machine has the project elsewhere, and frames need no sound.
    moved = shutil.copytree(project.parent, tmp_path / "elsewhere", copy_function=shutil.copy)
    (moved / "parts/tone.wav").unlink()
    render = ["render", moved / project.name, "-o", "out"]
    assert "Wrote 2 frames in out, and kept 2" in command.succeeds(*render)
    assert contents(tmp_path / "out")["0002.png"] == first["0002.png"]

    Image.new("RGB", (4, 4), "red").save(moved / "parts/sky.png")
    said = command.succeeds(*render, "--frames", "1")
    assert "Wrote 1 frame in out\n" in said and "2-4 are of other renders" in said
    red, _, blue = Image.open(tmp_path / "out/0001.png").getpixel((0, 0))
    assert red > 2 * blue
    [kept] = tmp_path.glob("out/earlier/*/0001.png")
    assert kept.read_bytes() == first["0001.png"]


def test_kills_and_two_machines_give_the_files_of_one_whole_run(command, project, tmp_path):
    render = ["render", project, "--frames", "1-24", "--video", "-o"]
    command.succeeds(*render, "whole")
    out = tmp_path / "out"
    counts = kill_at_random(lambda: command.start(*render, out), out, 2, longest=0.03, seed=1)
    assert 0 < counts[0] < counts[1] < 24

    machines = [command.start(*render, out) for _ in range(2)]
    said = [machine.communicate()[0] for machine in machines]
    assert [machine.returncode for machine in machines] == [0, 0], said
    assert contents(out) == contents(tmp_path / "whole")
    # They share the work. Only the last few frames may be rendered by both.
    written = sum(int(re.search(r"Wrote (\d+) frame", each)[1]) for each in said)
    assert written < 1.5 * (24 - counts[1])
