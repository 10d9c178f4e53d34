"""The report, as a result and in a browser."""

import html
import json
import re
import shlex

import pytest

import analysis
from tests.release.surface import command
from tests.support import ROOT

pytestmark = pytest.mark.slow

NAME = "</script><img src=//x>$x$[red]Таху"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "$y$ <b>Отряд.txt").write_text("TOA-1\nVakama\nJala", encoding="utf-8")
    (folder / "raid.txt").write_text("Cahdok & Gahdok\nTahnok")
    return folder


@pytest.fixture(scope="module")
def match(folder):
    return {"lists": [folder / "$y$ <b>Отряд.txt", folder / "raid.txt"], "set": f"Tahu.name={NAME}", "seed": 5}


@pytest.fixture(scope="module")
def report(folder, match):
    return analysis.report("bionicle", **match, games=20, out=folder / "report.html")


@pytest.mark.parametrize("width", [1280, 360])
def test_the_page_steps_through_its_game_with_no_error_and_no_request(browser, report, folder, match, width):
    page, complaints, requests = browser.new_page(viewport={"width": width, "height": 800}, offline=True), [], []
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.on("request", lambda request: requests.append(request.url))
    page.goto((folder / "report.html").as_uri())
    answer = report.to_dict()
    assert page.inner_text("body").startswith(answer["whole_game"]["finding"])

    told = page.evaluate(
        """() => {
            const [next, told] = [document.getElementById("next"), []];
            for (;; next.click()) {
                told.push(...[...document.querySelectorAll("#events li")].map((each) => each.textContent));
                if (next.disabled) return told;
            }
        }"""
    )
    assert told == list(analysis.replay("bionicle", **match, index=answer["typical_game"]).frame.text)
    page.click("#previous-turn")
    assert page.inner_text("#events").count("Turn ") == 1
    page.fill("#slider", "0")
    page.click("#next-turn")
    assert page.inner_text("#place").startswith("Turn 1,")
    standing = page.locator(".cell .piece b").all_text_contents()
    assert sorted(standing) == sorted([NAME, "Vakama", "Jala", "Cahdok & Gahdok", "Tahnok"])

    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.evaluate("[...document.images].every((each) => each.naturalWidth && each.closest('picture'))")
    assert "$y$ <b>Отряд" in page.inner_text("header") and NAME in page.inner_text("#reproduce")
    tutorial = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    assert page.locator("h2").all_text_contents() == re.findall(r"^### (.+)", tutorial, re.MULTILINE)

    every_card = page.locator("p:has-text('Every card.') + .figures")
    for is_down in (True, False):
        every_card.get_by_role("button", name="Rating").click()
        ratings = list(map(float, every_card.locator("tbody td:nth-child(3)").all_text_contents()))
        assert ratings == sorted(ratings, reverse=is_down) and len(ratings) > 80
    assert not complaints and [url for url in requests if not url.startswith("data:")] == [page.url]


def test_the_parts_come_in_order_and_games_caps_every_row(report):
    studies = report.to_dict()["studies"]
    sections = ["The verdict", "The whole game", "The cards", "Why", "How sure", "What to change", "Squad composition"]
    assert list(dict.fromkeys(each["section"] for each in studies)) == sections
    rows = [row for each in studies if each["result"] for row in each["result"].get("rows", []) if "games" in row]
    assert max(row["games"] for row in rows) == studies[0]["result"]["games"] == 20
    assert [each["finding"] for each in studies if not each["result"]] == [
        "Left out: it needs more --games or --minutes."
    ]


def test_a_command_at_the_end_reproduces_its_part(report):
    part = report.to_dict()["studies"][-1]
    assert part["result"]["lists"][0] == "raid"
    assert json.loads(command(*shlex.split(part["command"])[1:], "--json").stdout) == part["result"]


def test_the_typical_game_has_the_commonest_ending_and_its_median_length(report, match):
    games = analysis.play("bionicle", **match, games=20).frame.fillna("")
    game = games.loc[report.to_dict()["typical_game"]]
    alike = games[(games.winner == game.winner) & (games.end == game.end)]
    assert len(alike) == games.groupby(["winner", "end"]).size().max()
    assert game.turns == alike.turns.quantile(0.5, interpolation="higher")


def test_the_command_never_overwrites_a_report_unasked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "report.html").write_text("mine")
    assert command("report", "pig", "--games", 10).returncode == 0
    assert (tmp_path / "report.html").read_text() == "mine" and "<h1>" in (tmp_path / "report-2.html").read_text(
        "utf-8"
    )


def test_a_bakugan_report_studies_the_energy_and_the_mix_of_each_deck(tmp_path):
    answer = json.loads(command("report", "bakugan", "--games", 4, "--out", tmp_path / "page.html", "--json").stdout)
    decks = ["pyrus-rush", "aquos-flow"]
    for section, study in (("Energy", "energy"), ("Deck composition", "compositions")):
        parts = [each for each in answer["studies"] if each["section"] == section]
        assert [(each["study"], each["name"], each["result"]["lists"]) for each in parts] == [
            (study, "pyrus-rush", decks),
            (study, "aquos-flow", decks[::-1]),
        ]
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert all(
        html.escape(each["result"]["finding"]) in page.replace("&#39;", "&#x27;")
        for each in answer["studies"]
        if each["result"]
    )
