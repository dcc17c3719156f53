import shlex
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import Image


def processes_naming(folder):
    found = []
    for command_line in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if bytes(folder) in command_line.read_bytes():
                found.append(command_line.parent.name)
    return found


def comes_true(condition):
    deadline = time.monotonic() + 120
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_leaves_whole_frames_and_no_blender(command, shots, tmp_path, stop):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    # A shell's background jobs ignore Ctrl-C, and the command would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    long_render = ["render", shots / "plain.blend", "--frames", "1-99999", "-o", "out"]
    with command.start(*long_render, TMPDIR=scratch) as process:
        try:
            assert comes_true((tmp_path / "out/0002.png").exists)
            assert processes_naming(scratch)
        finally:
            process.send_signal(stop)
        assert process.communicate()[0].endswith("Stopped.\n")
    assert process.returncode == 128 + stop
    assert comes_true(lambda: not processes_naming(scratch))
    assert list(scratch.iterdir()) == []
    for frame in (tmp_path / "out").iterdir():
        assert frame.suffix == ".png"
        Image.open(frame).verify()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_blender_leaves_in_mid_frame_when_the_command_is_killed(command, shots, program, tmp_path):
    # A launcher that stays between the two, so that the system ends neither with the other.
    launcher, scratch = tmp_path / "launcher", tmp_path / "scratch"
    launcher.write_text(f'#!/bin/sh\n{shlex.quote(str(program))} "$@"\nexit\n')
    launcher.chmod(0o755)
    scratch.mkdir()
    endless = ["render", shots / "plain.blend", "--size", "4000x4000", "--samples", "65536"]
    with command.start(*endless, "-o", "out", BLENDER=launcher, TMPDIR=scratch) as process:
        try:
            assert comes_true(lambda: any(tmp_path.glob("out/.*.claim")))
            time.sleep(0.3)
        finally:
            process.kill()
    assert comes_true(lambda: not processes_naming(scratch))
    assert list(scratch.iterdir()) == []
