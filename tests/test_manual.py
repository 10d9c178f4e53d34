"""The tutorial, followed step by step, and the links between the pages."""

import re
import shlex

import openpyxl
import pytest

from tests.release.surface import command
from tests.support import ROOT

TUTORIAL = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]
STEP = re.compile(
    r"```sh\nevenmatch (?P<line>.+?)\n```|```text\n(?P<shown>.+?)\n```"
    r"|^\| (?P<card>[^|\n]+) \| `(?P<column>\w+)` \| (?P<old>\d+) \| (?P<new>\d+) \|$",
    re.DOTALL | re.MULTILINE,
)


def edit_the_spreadsheet(card, column, old, new):
    book = openpyxl.load_workbook("cards.xlsx")
    header, *rows = book.worksheets[0].rows
    places = {cell.value: place for place, cell in enumerate(header)}
    (cell,) = (row[places[column]] for row in rows if row[places["name"]].value == card)
    assert cell.value == int(old)
    cell.value = int(new)
    book.save("cards.xlsx")


@pytest.mark.slow
def test_the_tutorial_s_commands_print_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for step in STEP.finditer(TUTORIAL):
        if step["line"]:
            # At the tutorial's size the report would take minutes, and the app would run until it is stopped.
            words = shlex.split(step["line"])
            done = command(*words, *{"report": ["--games", 4], "app": ["--help"]}.get(words[0], []))
            assert done.returncode == 0 and "Warning" not in done.stderr, done.stderr
        elif step["shown"]:
            assert step["shown"] in done.stdout.splitlines()
        else:
            edit_the_spreadsheet(*step.group("card", "column", "old", "new"))


def prose_of(page):
    return re.sub(r"```.+?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors_in(target)), f"{file}#{anchor}"
