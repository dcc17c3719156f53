"""What goes wrong only on Windows, checked by its cause, which shows on any system."""

import os

import pytest

from rushing_place.cli import extension, watchdog
from rushing_place.cli.rendering.fingerprint import file_digest
from rushing_place.files import draft_folder
from rushing_place.second_blender import Job, started

PROBE = """
import os, stat, sys

def run(task, data):
    print("Pipe:", stat.S_ISFIFO(os.fstat(0).st_mode), sys.stdin.readline(), flush=True)
"""


def test_requests_arrive_though_standard_input_is_no_longer_the_pipe(blender, tmp_path):
    (tmp_path / "probe").mkdir()
    (tmp_path / "probe/headless.py").write_text(PROBE)
    job = Job("", {}, "probe", tools=[str(tmp_path)], watchdog=watchdog.__file__)
    with started(blender, job, tmp_path, os.environ) as process:
        os.write(process.stdin.fileno(), b"request\n")
        assert b"Pipe: False request" in process.stdout.read()


@pytest.mark.skipif(os.name == "nt", reason="reads Unix modes")
def test_a_draft_folder_is_as_open_as_any_other(tmp_path):
    (tmp_path / "usual").mkdir()
    with draft_folder(tmp_path) as folder:
        assert folder.stat().st_mode == (tmp_path / "usual").stat().st_mode
        (folder / "unfinished").touch()
    assert not folder.exists()


def test_a_windows_checkout_has_the_same_sources(tmp_path, monkeypatch):
    sources = extension.read_sources()
    for name, content in sources.items():
        is_text = not name.endswith(".jpg")
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content.replace(b"\n", b"\r\n") if is_text else content)
    (tmp_path / "nodes/trees/previews/Thumbs.db").touch()
    monkeypatch.setattr(extension, "PACKAGE", tmp_path)
    assert extension.read_sources() == sources


def test_line_endings_count_only_in_files_that_are_not_text(tmp_path):
    def digests(name):
        for ending in (b"\n", b"\r\n"):
            (tmp_path / name).write_bytes(b"one" + ending)
            yield file_digest(tmp_path / name)

    assert (len(set(digests("config.ocio"))), len(set(digests("wall.png")))) == (1, 2)
