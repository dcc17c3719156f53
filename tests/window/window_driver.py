"""A real Blender window on a display of its own, used as a person would use it."""

import json
import os
import shutil
import subprocess
import textwrap
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from PIL import ImageGrab

PATIENCE = 240  # seconds; software graphics compile EEVEE's shaders slowly


class Window:
    """Places are in Blender's pixels: from the window's bottom left corner."""

    def __init__(self, process, display, folder):
        self.process, self.display, self.folder = process, display, folder

    def ask(self, expression):
        """Evaluate an expression among the names of inside_window.py, and wait for its result."""
        answer = self.folder / "answer.json"
        (self.folder / "draft").write_text(expression, "utf-8")
        (self.folder / "draft").replace(self.folder / "question")
        self.until(answer.exists)
        reply = json.loads(answer.read_text())
        answer.unlink()
        assert "error" not in reply, reply["error"]
        return reply["value"]

    def run(self, statements):
        """Run statements there, and let the window show what they did."""
        self.ask(f"exec({textwrap.dedent(statements)!r}, globals())")
        self.ask("settle()")

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert self.process.poll() is None, f"Blender stopped:\n{self.log()}"
            assert time.monotonic() < deadline, f"Waited in vain:\n{self.log()}"
            time.sleep(0.02)
        return result

    def click(self, place):
        self.ask(f"click(*{place})")

    def press(self, key, **modifiers):
        self.ask(f"press({key!r}, **{modifiers})")

    def write(self, text):
        self.ask(f"write({text!r})")

    def find(self, words, across=0.5, start=0):
        """The sidebar's first button for which `under_pointer` gives these words.

        It is looked for on a line `across` the sidebar's width, from `start` pixels below its top.
        """
        return self.ask(f"find({words!r}, {across}, {start})")

    def screenshot(self, region=None):
        """The whole window, or one type of region in the 3D viewport."""
        # Blender's own screenshots are black under Xvfb.
        self.ask("settle()")
        picture = ImageGrab.grab(xdisplay=self.display)
        if region is None:
            return picture
        x, y, width, height = self.ask(f"bounds({region!r})")
        return picture.crop((x, picture.height - y - height, x + width, picture.height - y))

    def log(self):
        return (self.folder / "blender.log").read_text("utf-8", "replace")


@contextmanager
def open_window(profile, folder, size=(640, 900), backend=None):
    """Blender with a 3D viewport alone, and the zip installed in a fresh profile in `folder`."""
    package = profile.package.relative_to(profile.folder)
    shutil.unpack_archive(profile.archive, folder / "profile" / package)
    with ExitStack() as stack:
        log = stack.enter_context((folder / "blender.log").open("wb"))
        screen = ["-screen", "0", "{}x{}x24".format(*size), "-nolisten", "tcp"]
        server = _start(stack, ["Xvfb", "-displayfd", "1", *screen], stdout=subprocess.PIPE)
        display = f":{int(server.stdout.readline())}"
        settings = {"DISPLAY": display, "WAYLAND_DISPLAY": "", "TMPDIR": os.fspath(folder)}
        settings["BLENDER_USER_RESOURCES"] = os.fspath(folder / "profile")
        command = [profile.blender.program, "--factory-startup", "--enable-event-simulate"]
        command += ["--window-geometry", "0", "0", *map(str, size)]
        command += ["--gpu-backend", backend] if backend else []
        command += ["--python", Path(__file__).with_name("inside_window.py"), "--", folder]
        blender = _start(
            stack, command, env=profile.environment() | settings, stdout=log, stderr=log
        )
        window = Window(blender, display, folder)
        window.ask("maximise_viewport()")
        yield window


def _start(stack, command, **options):
    process = stack.enter_context(subprocess.Popen(command, stdin=subprocess.DEVNULL, **options))
    # Xvfb needs the chance to remove its socket; a busy Blender would not take it.
    stack.callback(process.terminate if command[0] == "Xvfb" else process.kill)
    return process
