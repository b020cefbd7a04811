"""The manual's links, codes and indexes are whole."""

import re

import pytest
from support.machine import CHECKOUT, run

PAGES = [*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/*.md"), CHECKOUT / "examples/README.md"]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def links(page):
    return [target.partition("#") for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))]


def anchors(page):
    return [
        re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"(?m)^#+ (.*)", prose(page))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(CHECKOUT)))
def test_links_lead_somewhere(page):
    for name, _, anchor in links(page):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_every_page_and_example_is_in_an_index():
    listed = {name for name, _, _ in links(CHECKOUT / "README.md")}
    assert {f"docs/{page.name}" for page in CHECKOUT.glob("docs/*.md")} <= listed
    examples = {folder.name for folder in (CHECKOUT / "examples").iterdir() if folder.is_dir()}
    assert {name for name, _, _ in links(CHECKOUT / "examples/README.md")} == examples


def test_troubleshooting_names_real_codes(machine):
    rows = re.findall(r"(?m)\| (`[^|]*`) \|$", (CHECKOUT / "docs/troubleshooting.md").read_text())
    assert len(rows) > 20
    machine.accel("check", "--allow", ",".join(rows).replace("`", ""))


def test_the_presets_are_valid():
    listed = run(["cmake", "--list-presets=all"], cwd=CHECKOUT).stdout
    assert set(re.findall(r'"(\w+)"', listed)) == {"debug", "sanitize", "release"}


def test_no_text_leads_an_installer_to_our_bare_name():
    """Whoever registered it on an index would run code in those builds."""
    texts = [
        *PAGES,
        *CHECKOUT.glob("examples/*/*.toml"),
        *CHECKOUT.glob("tools/**/*.py"),
        *CHECKOUT.glob("tools/**/*.cpp"),
    ]
    name = r"accel[-_]toolchain(?![-_/.\w]| @)"
    asking = rf"(?i)(install|upgrade|add)( -\S+)* ['\"`]?{name}|requires = \[[^]]*{name}"
    assert [(file.name, found[0]) for file in texts for found in re.finditer(asking, file.read_text())] == []
