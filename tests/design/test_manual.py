"""The manual's links, codes and indexes are whole."""

import json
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


def test_the_table_of_options_is_the_helpers(machine):
    """A difference shows the rows to paste."""
    rows = []
    for option in json.loads(machine.value("options", "--json")):
        spelling = " ".join(filter(None, [f"--{option['name']}", option["value"]]))
        if option["is_common"]:
            rows.append(f"| `{spelling}` | {option['help']} | {'yes' if option['by_project'] else ''} |")
    table = (CHECKOUT / "docs/commands.md").read_text().partition("| Option | Meaning | Provider |\n|---|---|---|\n")[2]
    assert table.partition("\n\n")[0] == "\n".join(rows)


def test_the_manual_is_short():
    pages = [CHECKOUT / "README.md", *CHECKOUT.glob("docs/*.md")]
    words = [word for page in pages for word in page.read_text().split() if re.search(r"\w", word)]
    assert len(words) <= 15_000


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
