import shutil

import pytest
from window_driver import open_window


@pytest.fixture(scope="module")
def window(request, blender, tmp_path_factory):
    """One Blender window for all the tests of a file. See window_driver.Window."""
    if blender.program is None:
        pytest.skip("The bpy module cannot open a window")
    if shutil.which("Xvfb") is None:
        pytest.skip("Xvfb, which gives the window a display, is not installed")
    folder = tmp_path_factory.mktemp("window")
    with open_window(request.getfixturevalue("profile"), folder) as opened:
        yield opened
        assert "Traceback" not in opened.log(), opened.log()
