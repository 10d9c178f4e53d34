import re

import numpy as np
import pytest

import analysis
from simcore.compiler.cache import on_first_compile
from simcore.registry import GAMES, find_game
from simcore.runtime.game_runner import GameRunner
from tests.support import match_of


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "mine.toml").write_text(text, encoding=encoding)
        return tmp_path / "mine.toml"

    return save


def rows(game, policy):
    return GameRunner(match_of(game, policy=policy)).play(range(100))


@pytest.mark.parametrize("game", GAMES)
def test_a_written_file_has_a_comment_on_each_line_and_plays_the_same_games_with_no_compile(game, tmp_path):
    for name in ("default", *find_game(game).styles()):
        analysis.weights(game, policy=name, out=tmp_path / "mine.toml")
        lines = (tmp_path / "mine.toml").read_text(encoding="utf-8").splitlines()
        assert all("# " in line for line in lines if "=" in line)
        expected = rows(game, name)
        with on_first_compile(lambda: pytest.fail("it compiled")):
            assert np.array_equal(rows(game, tmp_path / "mine.toml"), expected)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_weight_takes_effect_however_the_file_is_saved(saved, encoding):
    assert np.array_equal(rows("pig", saved("# Осторожный\r\nHold-At = 7.0\r\n", encoding)), rows("pig", "hold:7"))


def test_a_side_s_section_goes_before_the_top_and_the_rest_is_the_default(saved):
    mine = analysis.weights("bionicle", policy=saved("hunt = 3\n[Makuta]\nhunt = 4")).frame.set_index("name")
    default = analysis.weights("bionicle").frame.set_index("name")
    assert list(mine.value["hunt"]) == [3, 4] and mine.drop("hunt").equals(default.drop("hunt"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\nenrgy_cap = 4", "line 3: unknown weight 'enrgy_cap'. Did you mean 'energy_cap'?"),
        ("card = 1\nlife = 0,5", "line 2"),
        ("card = 1\ncard = 2\n", "line 2"),
        ("energy_cap = 4.5", "must be a whole number from 0 to 60"),
        ("card = nan", "must be a number"),
        ("card = true", "must be a number"),
        ('card = "2"', "without quotes"),
        ('give_up = "deerest"', "Did you mean 'dearest'?"),
        ("[spirit]\ncard = 1", "line 1: [spirit] is no side"),
        ('game = "pig"\nhold_at = 4', "are for pig"),
        ("format = 2", "format 1 only"),
        ("# nothing", "sets no weight"),
    ],
)
def test_a_mistake_is_named_with_its_line(saved, text, message):
    with pytest.raises(analysis.InputError, match=re.escape(message)):
        analysis.weights("bakugan", policy=saved(text))


@pytest.mark.parametrize("game", ["bionicle", "bakugan"])
def test_many_games_end_with_weights_at_their_limits(game, saved):
    dice, settable = np.random.default_rng(1), find_game(game).kernel().settings.settable()
    for _ in range(15):
        values = {
            name: dice.choice([each.low, each.high])
            for name, each in settable.items()
            if not (each.words or each.cards)
        }
        assert len(rows(game, saved("\n".join(f"{name} = {value}" for name, value in values.items())))) == 100
