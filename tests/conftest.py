"""Fixtures for the tests that run outside Blender. Those inside have blender/conftest.py."""

from pathlib import Path

import pytest

collect_ignore = ["blender"]


def pytest_configure(config):
    for argument in config.args:
        if Path(argument).resolve().is_relative_to(Path(__file__).resolve().with_name("blender")):
            raise pytest.UsageError(f"Run these inside Blender: python scripts/test.py {argument}")


def pytest_itemcollected(item):
    if "blender" in item.fixturenames:
        item.add_marker("blender")


@pytest.fixture(scope="session")
def blender():
    """The Blender that the command would use. Its `program` is None for the bpy module."""
    from rushing_place.cli.blender import find_blender

    return find_blender()


@pytest.fixture(scope="session")
def profile(blender):
    """A private profile with this checkout's zip installed: see `Profile.environment`."""
    from rushing_place.cli.extension import installed_profile

    return installed_profile(blender)
