"""The manual's generated pages are current, and its links lead somewhere."""

import re

import pytest

from scripts import ROOT
from scripts.finding import all_scripts
from scripts.pages import gallery, parameters

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]


def test_the_parameter_reference_is_current():
    written = parameters.PAGE.read_text(encoding="utf-8")
    assert written == parameters.reference(), "Run scripts/start.py pages/parameters"


def test_the_gallery_is_current():
    written = gallery.PAGE.read_text(encoding="utf-8")
    assert written == gallery.gallery(), "Run scripts/start.py pages/gallery"


def links(page):
    found = re.findall(r'(?:\]\(|src=")([^)"\s]+)[)"]', page.read_text(encoding="utf-8"))
    parts = [link.partition("#") for link in found if not link.startswith("https:")]
    return [((page.parent / name).resolve() if name else page, at) for name, _, at in parts]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for target, heading in links(page):
        assert target.exists(), target
        if heading:
            titles = re.findall("^#+ (.*)", target.read_text(encoding="utf-8").lower(), re.M)
            assert heading in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]


def test_every_page_and_picture_is_linked():
    linked = {target for page in PAGES for target, _ in links(page)}
    assert set(DOCS.rglob("*.*")) - linked == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_sources_and_scripts_that_a_page_names_exist(page):
    text = page.read_text(encoding="utf-8")
    for path in re.findall(r"`([a-z_]+/[a-z_/]*[a-z]\.pyi?)`", text):
        assert (ROOT / path).exists() or (ROOT / "rushing_place" / path).exists(), path
    assert set(re.findall(r"start\.py ([a-z_]+/[a-z_]+)", text)) <= set(all_scripts())
