"""Lists as people type them, and that no text brings a parser down."""

import base64
import json
import warnings
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import analysis
from analysis.files.cards.tables import shipped_cards
from analysis.files.changes import read_rules
from analysis.files.lists.opening import ListFile, open_file, open_shipped, parse_list
from simcore.contract.cards import CardTable
from simcore.registry import find_game

GAMES = {name: find_game(name) for name in ("bionicle", "bakugan")}
CARDS = {name: shipped_cards(game) for name, game in GAMES.items()}
SWARM = Counter({"Cahdok & Gahdok": 1, "Tahnok": 3, "Gahlok": 2})


def lineup(game, file):
    source = parse_list(GAMES[game], file, CARDS[game])
    return GAMES[game].read_list(source, CARDS[game], read_rules(GAMES[game], ()), None)


def typed(text):
    return ListFile("mine", "mine.txt", None, text, "mine.txt")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        "Queens:\nCahdok & Gahdok\n\n== Bohrok (5) ==\n3x Tahnok\nGahlok x2",
        "[Королевы]\n- cahdok & gahdok\nБороки\n• 3 Танок\nГалок ×2",
        "1;Cahdok & Gahdok\n3,0;Tahnok;\n;\n2.0\tGahlok",
        "Имя\nCahdok & Gahdok\n\nИмя;Шт.;Маска\nТанок;3;нет\nГалок;2;",
        "Cahdok & Gahdok;1\nTahnok;3\nGahlok;2",
        '1,"Cahdok & Gahdok"\n3,Tahnok\n2,Gahlok',
        "My swarm\n\nName,Count\nCahdok & Gahdok,1\nTahnok,3\n,\nGahlok,2.0\nLehvak,0",
        "sep=;\r\n Имя ;КОЛИЧЕСТВО\r\nCahdok & Gahdok;1\r\nТанок;3,0\r\nГалок;2\r\n",
    ],
)
def test_a_squad_is_read_as_people_type_it(tmp_path, text):
    (tmp_path / "swarm.txt").write_bytes(text.encode("utf-16"))
    assert Counter(card.name for card in lineup("bionicle", open_file(tmp_path / "swarm.txt", "")).cards) == SWARM


def test_a_card_above_a_list_s_header_is_not_taken_for_its_title(tmp_path):
    (tmp_path / "mine.csv").write_text("Muaka;1\nname;count\nCahdok & Gahdok;1")
    with pytest.raises(analysis.InputError, match="line 1: 'Muaka 1' is above the header"):
        lineup("bionicle", open_file(tmp_path / "mine.csv", "mine.csv"))


@pytest.mark.parametrize("heading", ["My best swarm\n", "Front line:", "// left wing"])
def test_an_unknown_heading_is_skipped_aloud(heading):
    with pytest.warns(analysis.InputWarning, match="line 1: .* is taken for a heading"):
        assert len(lineup("bionicle", typed(f"{heading}\nCahdok & Gahdok")).cards) == 1


@pytest.mark.parametrize("line", ["Tahnk\n", "Tahnok:", "[Tahnok]", "3 Bohrok", "1 Rahi", "2,5 Tahnok"])
def test_what_may_be_a_card_is_never_taken_for_a_heading(line):
    with pytest.raises(analysis.InputError, match=r"mine\.txt, line 1"):
        lineup("bionicle", typed(f"{line}\nCahdok & Gahdok"))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "headings", [("Bakugan Team", "BakuCores", "Main Deck"), ("Characters:", "[Cores]", "Actions (40)")]
)
def test_a_deck_takes_headings_counts_at_the_end_and_curly_apostrophes(headings):
    deck = lineup("bakugan", open_shipped(GAMES["bakugan"], "pyrus-rush"))
    lines = []
    for heading, part in zip(headings, (deck.team, deck.cores, deck.main), strict=True):
        names = Counter(card.name.replace("'", "’") if "'" in card.name else card.id for card in part)
        lines += [heading, *(f"{name} x{copies}" for name, copies in names.items())]
    assert "’" in "".join(lines) and lineup("bakugan", typed("\n".join(lines))).cards == deck.cards


def mutations(texts, odd):
    """Real texts cut into words, with some of those swapped for others, or for noise."""
    words = st.sampled_from(sorted({word for text in texts for word in text.split(" ")} | set(odd))) | st.text(
        max_size=4
    )

    @st.composite
    def mutated(draw):
        parts = draw(st.sampled_from(texts)).split(" ")
        for _ in range(draw(st.integers(1, 3))):
            start = draw(st.integers(0, len(parts)))
            parts[start : start + draw(st.integers(0, 2))] = draw(st.lists(words, max_size=2))
        return " ".join(parts)

    return mutated()


def ends_well(attempt, place):
    """With a result, or with problems that say where they are."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", analysis.InputWarning)
        try:
            attempt()
        except analysis.InputError as error:
            assert error.problems and all(place in problem for problem in error.problems)


LIST_NOISE = ["\n", "+", "@", "x", "×", "#", ";", ",", '"', ":", "0", "9" * 30, "²", "3,0", "\x00", "Main Deck\n"]
EFFECT_NOISE = ["(", ")", ";", ",", ":", '"', "0", "+0", "9" * 30, "İ", "then", "if"]


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=50)
@given(st.data())
def test_any_list_gives_a_lineup_or_a_clear_error(game, data):
    texts = [open_shipped(GAMES[game], name).text for name in GAMES[game].default_lists]
    text = data.draw(mutations(texts, LIST_NOISE))
    ends_well(lambda: lineup(game, typed(text)), "mine.txt")


@pytest.mark.parametrize("game", GAMES)
def test_any_effect_gives_english_or_a_clear_error(game):
    cards = [
        card
        for card in CARDS[game]
        if card["effect"] and not card.values.get("evolves_from") and not card.values.get("mask")
    ]

    @settings(max_examples=400)
    @given(st.sampled_from(cards), mutations([card["effect"] for card in CARDS[game] if card["effect"]], EFFECT_NOISE))
    def check(card, effect):
        changed = card.with_values(effect=effect.strip() or None)
        ends_well(lambda: (GAMES[game].check_cards(CardTable([changed])), GAMES[game].describe(changed)), card.id)

    check()


@pytest.mark.parametrize("effect", ["(" * 490 + "draw 1" + ")" * 490, "if flow then (" * 60 + "draw 1" + ")" * 60])
def test_an_effect_that_is_nested_too_deeply_is_refused(effect):
    with pytest.raises(analysis.InputError, match="nested too deeply"):
        analysis.cards("bakugan", set=f"BB-91.effect={effect}")


JSON = st.recursive(st.none() | st.integers() | st.text(max_size=5), lambda inner: st.lists(inner, max_size=3))
IDS = st.lists(st.sampled_from([card.id.lower() for card in CARDS["bakugan"]]) | st.text(max_size=5), max_size=5) | JSON


@settings(max_examples=100)
@given(st.fixed_dictionaries({}, optional={"name": JSON}), IDS, IDS, IDS, st.integers(0, 3), st.text(max_size=2))
def test_any_deck_code_gives_a_deck_or_a_clear_error(deck, team, cores, main, cut, tail):
    content = {"schema": 1, "deck": deck | {"bakuganIds": team, "coreIds": cores, "cardIds": main}}
    code = base64.urlsafe_b64encode(json.dumps(content).encode()).decode()
    ends_well(lambda: lineup("bakugan", typed(f"BBP1.{code[: len(code) - cut]}{tail * (cut > 1)}")), "mine.txt")
