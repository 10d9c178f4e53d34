"""Each page's work from end to end, in a real browser."""

import json
import re
import shlex

import pytest
from playwright.sync_api import expect

import analysis
from tests.release.surface import command
from tests.support import ROOT

pytestmark = pytest.mark.slow
expect.set_options(timeout=45_000)

NAME = "<img src=x onerror=fail()>=1+1"


def click(page, name, **more):
    page.get_by_role("button", name=name, **more).first.click()


def type_into(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def made_smaller(page, study, **sizes):
    """A button that asks for minutes of games gets seconds of them."""
    page.route(
        f"**/studies/{study}*",
        lambda route: route.continue_(post_data=json.dumps(route.request.post_data_json | sizes)),
    )


def life_of(app, card="Tahu"):
    path = app.folder / "bionicle/cards.csv"
    return analysis.cards("bionicle", cards=path if path.exists() else None).frame.set_index("name").life[card]


def test_the_overview_judges_the_match_under_the_reading_that_is_chosen(app, open_page):
    page = open_page(app, "pig")
    expect(page.locator(".finding")).to_contain_text("when the default bot plays both sides")
    made_smaller(page, "verdict", games="300")
    page.get_by_label("Game").select_option("bionicle")
    page.get_by_label("Victory").select_option("one-turn")
    expect(page.locator(".finding")).to_contain_text("Makuta is overpowered")
    expect(page.get_by_text("Spirit must revive its key units within a turn.", exact=True)).to_be_visible()
    expect(page.get_by_role("heading", name="What this rests on")).to_be_visible()
    (study,) = analysis.run(app.folder / "bionicle/match.toml", dry_run=True, progress=False).to_dict()["studies"]
    assert study["command"] == "verdict" and "victory=one-turn" in (app.folder / "bionicle/match.toml").read_text()


def test_a_card_is_edited_checked_undone_added_and_versioned(app, open_page, tmp_path):
    page = open_page(app, "bionicle/cards")
    page.get_by_label("Search the cards").fill("queens")
    type_into(page, "Cahdok & Gahdok: life", "60")
    expect(page.locator(".estimate")).to_contain_text(re.compile(r"Spirit wins .*: -\d+\.\d points"))
    assert life_of(app, "Cahdok & Gahdok") == 60
    click(page, "Undo")
    expect(page.get_by_label("Cahdok & Gahdok: life")).to_have_value("16")

    page.get_by_label("Search the cards").fill("fikou")
    page.get_by_label("Fikou: effect").fill("enemy: wond 9")
    expect(page.locator(".fault")).to_contain_text("wond")
    type_into(page, "Fikou: effect", "enemy: wound 9")
    expect(page.locator(".of-effect .below")).to_contain_text("9 wounds")
    expect(page.locator(".estimate")).to_contain_text(re.compile(r"The edit is worth \+\d+"))

    click(page, "Add a card")
    page.get_by_role("dialog").get_by_label("Class").select_option("rahi")
    for label, text in {"Name": NAME, "Life": "5", "Strike": "1", "Move": "1"}.items():
        page.get_by_role("dialog").get_by_label(label, exact=True).fill(text)
    click(page, "Add it")
    expect(page.get_by_label(f"{NAME}: life")).to_have_value("5")

    click(page, "Versions")
    page.get_by_label("under the name").fill("wild Fikou")
    click(page, "Save version")
    expect(page.get_by_role("button", name="Go back to wild Fikou")).to_be_visible()
    made_smaller(page, "changes", minutes="", budget="400", policy=["default"])
    click(page, "Compare")
    expect(page.locator("dialog .finding")).to_contain_text("2 cards differ")
    click(page, "Close")

    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    download.value.save_as(tmp_path / "mine.xlsx")
    assert analysis.cards("bionicle", cards=tmp_path / "mine.xlsx").frame.name.iloc[-1] == NAME


def test_cards_are_sorted_rated_and_imported_and_a_bad_upload_changes_nothing(app, open_page, tmp_path):
    app.call("POST", "games/bionicle/studies/ratings", json={"budget": "2000", "policy": ["default"]})
    page = open_page(app, "bionicle/ask")
    expect(page.get_by_role("link", name="Your results (1)")).to_be_visible()
    page.get_by_role("link", name="Cards", exact=True).first.click()
    click(page, "Rating", exact=True)
    best = app.call("GET", "games/bionicle/results/1/files/result.json")
    expect(page.locator("tbody th").first).to_have_text(best.json()["rows"][0]["id"])

    (tmp_path / "new.csv").write_text("name,life,strike\nGali,12,3\nTahu,many,4\n")
    page.locator("input[type=file]").set_input_files(tmp_path / "new.csv")
    expect(page.locator("td", has=page.locator(".fault"))).to_contain_text("many⚠ life: 'many'")
    assert "new.csv, line 3, cell B3" in page.get_by_role("alert").inner_text() and life_of(app, "Gali") == 8
    (tmp_path / "new.csv").write_text("name,life\nGali,12\n")
    page.locator("input[type=file]").set_input_files(tmp_path / "new.csv")
    expect(page.get_by_label("Gali: life")).to_have_value("12")


def test_a_squad_is_built_on_the_board_and_seen_against_the_field(app, open_page):
    page = open_page(app, "bionicle/lists")
    click(page, "New squad")
    type_into(page, "Name", "Отряд")
    click(page, "Add Tahu")
    expect(page.get_by_role("alert")).to_contain_text("must field at least one Turaga")
    for name in ("Add Vakama", "Add Jala", "Place Tahu", "c1: empty"):
        click(page, name)
    page.get_by_label("Mask of Jala").select_option(label="Matoran Hau")
    made_smaller(page, "matchups", games="200")
    click(page, "See it against the field")
    expect(page.locator(".finding")).to_contain_text("Отряд scores")
    assert (app.folder / "bionicle/Отряд.txt").read_text("utf-8") == "1 Tahu @ c1\n1 Vakama\n1 Jala + Matoran Hau\n"
    page.get_by_role("link", name="village-militia").click()
    made_smaller(page, "optimize", budget="26000", games="1000")
    expect(page.get_by_role("heading", name="village-militia")).to_be_visible()
    click(page, "Suggest three swaps")
    expect(page.locator(".finding")).to_contain_text(re.compile(r"With \d swaps?, the squad wins"))


def test_a_deck_is_pasted_and_its_legality_follows_each_edit(app, open_page):
    page = open_page(app, "bakugan/lists")
    click(page, "New deck")
    page.get_by_label("Paste a list").fill(
        (ROOT / "simcore/games/bakugan/data/decks/pyrus-rush.txt").read_text("utf-8")
    )
    type_into(page, "Name", "mine")
    expect(page.get_by_role("heading", name="mine")).to_be_visible()
    click(page, "One fewer Fireball")
    expect(page.get_by_role("alert")).to_contain_text("a deck has 40 other cards, and this has 39")
    page.get_by_label("Search the cards to add").fill("Fireball")
    click(page, "Add Fireball")
    expect(page.get_by_text("This is a legal deck")).to_be_visible()


def test_a_study_is_run_cancelled_found_again_and_its_patch_applied(app, open_page, monkeypatch):
    monkeypatch.setattr("analysis.studies.fixes.rebalance.carry_over.with_stronger", lambda setup: setup)
    page = open_page(app, "bionicle/ask/meta")
    click(page, "Run it")
    expect(page.locator(".busy")).to_contain_text("games")
    page.get_by_role("link", name="Your results").click()
    click(page, "Cancel")
    expect(page.get_by_text("It was cancelled")).to_be_visible()

    page.get_by_role("link", name="rebalance", exact=True).click()
    page.get_by_text("More options").click()
    for label, text in {"Lock": "effect\nstrike\nmove", "Tolerance": "20%", "Budget": "8000", "Games": "300"}.items():
        page.get_by_label(label, exact=True).fill(text)
    click(page, "Run it")
    expect(page.locator(".finding")).to_contain_text("To make it fair")
    page.locator("img.plot").evaluate("(picture) => picture.decode()")
    finding, words = page.inner_text(".finding"), shlex.split(page.text_content(".command code"))
    monkeypatch.chdir(app.folder / "bionicle")
    assert json.loads(command(*words[1:], "--json").stdout)["finding"] == finding
    page.get_by_role("link", name="Your results (1)").click()
    page.get_by_role("link", name=finding).click()
    click(page, "Apply patch 1")
    expect(page.get_by_text("The cards are patched")).to_be_visible()
    assert [each.read_bytes() for each in (app.folder / "bionicle/versions").iterdir()] == [
        (app.folder / "bionicle/cards.csv").read_bytes()
    ]


def test_a_report_is_downloaded(app, open_page):
    page = open_page(app, "pig/ask/report")
    page.get_by_text("More options").click()
    type_into(page, "Games", "10")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the report").click()
    assert "<h1>" in download.value.path().read_text("utf-8")


CLICK_THROUGH = """async () => {
    const pause = () => new Promise((resume) => setTimeout(resume, 2));
    let pieces = 0;
    while (!document.querySelector('.actions .primary')) {
        const marked = document.querySelector('[data-mark=target]') ?? document.querySelector('[data-mark=source]');
        const isStuck = !document.querySelector('[data-mark=target]') && document.querySelector('[data-mark=picked]');
        const isAsking = document.querySelectorAll('[data-mark=picked]').length > 1;
        pieces += Boolean(marked && !isStuck && !isAsking);
        (marked && !isStuck && !isAsking ? marked : document.querySelector('.actions button')).click();
        do await pause(); while (document.querySelector('[aria-busy=true]'));
    }
    return pieces;
}"""


@pytest.mark.parametrize(("game", "side"), [("bionicle", "1"), ("bakugan", "0")])
def test_a_whole_game_is_played_by_clicking_reviewed_and_logged(game, side, app, open_page, monkeypatch):
    for name in ("_SCREENING_SECONDS", "_MEASURING_SECONDS"):
        monkeypatch.setattr(f"analysis.live.coach.{name}", 0.1)
    monkeypatch.setattr("analysis.web.sittings.secrets.randbits", lambda _: 5)
    page = open_page(app, f"{game}/play")
    page.get_by_label("You play").select_option(side)
    click(page, "Start")
    click(page, "Hint")
    expect(page.get_by_text("The expert bot would choose")).to_be_visible()
    click(page, "★")
    expect(page.get_by_text("The expert bot would choose")).to_be_hidden()
    assert page.evaluate(CLICK_THROUGH) > 5
    click(page, "Add it to the playtest log")
    expect(page.get_by_text("It is in the")).to_be_visible()
    click(page, "Review the game")
    click(page, "Next")
    expect(page.get_by_text(re.compile(r"Move 2 of \d+: your chance was \d+%"))).to_be_visible()
    assert (
        analysis.playtests(game, app.folder / game / "playtests.csv", policy="random", games=40).to_dict()["all"][
            "games"
        ]
        == 1
    )


def test_a_user_s_own_game_gets_plain_buttons_and_keeps_its_place_over_a_restart(start_app, open_page):
    game = f"{ROOT / 'tests/analysis/studies/planted_games.py'}:Tug"
    with start_app(game) as app:
        page = open_page(app, "tug/cards")
        type_into(page, "Ann: strength", "10")
        expect(page.locator(".estimate")).to_contain_text(re.compile(r"First wins (59|60)\.\d%"))
        page.get_by_role("link", name="Play", exact=True).click()
        click(page, "Start")
        expect(page.get_by_role("button", name="Action 1")).to_be_visible()
    click(page, "Action 1")
    expect(page.get_by_role("alert")).to_contain_text("The app is not running")
    with start_app(game) as app:
        page = open_page(app, "tug/play")
        click(page, "Action 1")
        expect(page.locator(".finding")).to_contain_text("wins: the rules say so")
        page.get_by_role("link", name="Cards", exact=True).click()
        expect(page.get_by_label("Ann: strength")).to_have_value("10")


def test_playtests_are_typed_imported_and_set_against_the_simulation(app, open_page, tmp_path):
    page = open_page(app, "pig/playtests")
    type_into(page, "Turns", "soon")
    expect(page.get_by_role("alert")).to_contain_text("turns: 'soon'")
    page.get_by_label("Notes").fill(NAME)
    type_into(page, "Turns", "90")
    expect(page.get_by_role("cell", name=NAME)).to_be_visible()
    (tmp_path / "club.csv").write_text("Winner;Turns;Table\nsecond;80;A\nfirst;85;B\n")
    page.locator("input[type=file]").set_input_files(tmp_path / "club.csv")
    expect(page.get_by_role("cell", name="B", exact=True)).to_be_visible()
    click(page, "Compare with the simulation")
    expect(page.locator(".finding")).to_contain_text("The 3 real games do not agree")


def test_two_tabs_and_an_editor_outside_lose_no_edit(app, open_page):
    first, second = (open_page(app, "bionicle/cards") for _ in range(2))
    expect(second.get_by_label("Tahu: life")).to_have_value("8")
    type_into(first, "Tahu: life", "9")
    expect(first.get_by_text("was 8", exact=True)).to_be_visible()
    type_into(second, "Tahu: life", "3")
    expect(second.locator(".fault")).to_contain_text("changed to '9' elsewhere")
    type_into(second, "Gali: life", "4")
    expect(second.get_by_text("was 8", exact=True)).to_be_visible()
    assert (life_of(app), life_of(app, "Gali")) == (9, 4)

    outside = "name,life,why\nTahu,9,\nGali,4,\nOnua,2,too tough\n"
    (app.folder / "bionicle/cards.csv").write_text(outside)
    click(second, "Undo")
    expect(second.get_by_role("alert")).to_contain_text("edited outside the app")
    type_into(first, "Lewa: life", "1")
    expect(first.get_by_text("kept as")).to_be_visible()
    assert [life_of(app, each) for each in ("Onua", "Lewa")] == [2, 1]
    assert (app.folder / "bionicle/cards.backup.csv").read_text() == outside


@pytest.mark.parametrize("game", ["bionicle", "bakugan"])
def test_no_page_is_wider_than_a_small_window(game, app, open_page):
    for place in ("cards", "lists", "ask/optimize", "play", "playtests"):
        page = open_page(app, f"{game}/{place}")
        page.set_viewport_size({"width": 800, "height": 700})
        page.wait_for_selector(".panel, table")
        assert page.evaluate("document.documentElement.scrollWidth") <= 800, place
