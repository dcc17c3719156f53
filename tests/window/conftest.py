import shutil

import pytest
from window_driver import open_window


@pytest.fixture(scope="module")
def window(request, blender, tmp_path_factory):
    """One window for all the tests of a file, whose `WINDOW` may give `open_window` options."""
    if blender.program is None:
        pytest.skip("The bpy module cannot open a window")
    if shutil.which("Xvfb") is None:
        pytest.skip("Xvfb, which gives the window a display, is not installed")
    folder = tmp_path_factory.mktemp("window")
    options = getattr(request.module, "WINDOW", {})
    with open_window(request.getfixturevalue("profile"), folder, **options) as opened:
        yield opened
        assert "Traceback" not in opened.log(), opened.log()
