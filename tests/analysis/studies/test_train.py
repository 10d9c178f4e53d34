"""train, and the files that it writes."""

import zipfile
from concurrent.futures import CancelledError
from dataclasses import replace

import numpy as np
import pytest

import analysis
from analysis.experiments.training import trainer
from analysis.files.learned_players import write_learned_player
from analysis.files.policies import read_player
from analysis.stats.paired import Estimate
from analysis.studies.policies.train.checkpoints import CheckpointFile
from simcore.players.learned.knowledge import Knowledge, as_stored
from simcore.players.learned.policy import learner_for
from simcore.registry import find_game
from tests.release.surface import command

PIG = {"budget": 2000, "games": 200}


class Doors(analysis.Game):
    """A sign shows which of three doors wins, to the side that must open one. It has no policy of its own."""

    private = {"sign": 0}
    public = {"weather": 0.0}

    def setup(self):
        self.private[0].sign = self.roll(3) - 1
        self.public.weather = self.roll(100) / 7
        self.begin_turn(0)

    def legal_actions(self):
        for door in range(3):
            self.offer(door)

    def apply(self, action):
        self.win(int(action != self.private[0].sign))

    def redeal(self, side):
        if side == 1:
            self.private[0].sign = self.roll(3) - 1


@pytest.fixture(scope="module")
def timid(tmp_path_factory):
    path = tmp_path_factory.mktemp("weights") / "timid.toml"
    path.write_text("hold_at = 8", encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def trained(timid):
    """The file, and the result."""
    path = timid.with_name("pig.npz")
    return path, analysis.train("pig", from_=timid, against="hold:20", budget=30_000, games=4000, out=path).to_dict()


def test_it_learns_a_user_s_game_from_nothing(tmp_path):
    finding = analysis.train(Doors, side="first", budget=20_000, games=3000, out=tmp_path / "doors.npz")
    result = finding.to_dict()
    assert "To play with it, add '--policy" in str(finding)
    assert result["before"]["score"] == pytest.approx(1 / 3, abs=0.03) and result["after"]["score"] > 0.99
    for policy in (tmp_path / "doors.npz", f"search:20:{tmp_path / 'doors.npz'}"):
        assert analysis.play(Doors, policy=policy, games=300, seed=9).to_dict()["sides"][0]["win_rate"] > 0.98


def test_it_improves_a_timid_pig_player_and_writes_the_one_that_it_measured(trained):
    path, result = trained
    assert result["improved"] and result["after"]["score_diff_low"] > 0.05 and 30_000 <= result["games"] < 30_100
    first, second = (
        analysis.play("pig", games=games, policy=policies).frame.winner.eq(side)[games - 2000 :].sum()
        for side, games, policies in (("first", 2000, [path, "hold:20"]), ("second", 4000, ["hold:20", path]))
    )
    assert (first + second) / 4000 == result["after"]["score"]


def test_without_a_clear_gain_the_file_plays_as_the_starting_player(tmp_path, timid):
    result = analysis.train("pig", from_=timid, rule="target=1", **PIG, out=tmp_path / "p.npz")
    played = [analysis.play("pig", games=200, policy=each).frame for each in (tmp_path / "p.npz", timid)]
    assert "The starting player is kept" in str(result) and played[0].equals(played[1])


def test_a_seed_gives_the_same_file_on_any_threads_and_after_a_stop(tmp_path, trained, monkeypatch):
    monkeypatch.setattr(trainer, "_STEPS_BETWEEN_SELVES", 4)
    monkeypatch.setattr("analysis.findings.improvement.Improvement.gain", Estimate(1, 1, 1))

    def content(name, **options):
        analysis.train("pig", from_=trained[0], **PIG, out=tmp_path / name, **options)
        return (tmp_path / name).read_bytes()

    unbroken, steps = content("a.npz", threads=1), iter(range(10))
    assert unbroken == content("b.npz", threads=3) != content("c.npz", seed=2)
    with monkeypatch.context() as patch, pytest.raises(CancelledError):
        patch.setattr(trainer.RunContext, "stop_if_cancelled", lambda _: next(steps, None) is None and cancel())
        content("d.npz")
    with pytest.raises(analysis.InputError, match="holds an unfinished training with other options"):
        content("d.npz", seed=2)
    with pytest.raises(analysis.InputError, match="is not a finished player"):
        analysis.play("pig", policy=tmp_path / "d.checkpoint.npz")
    taken, step = [], trainer.Optimiser.step
    monkeypatch.setattr(trainer.Optimiser, "step", lambda *given: taken.append(step(*given)))
    assert content("d.npz") == unbroken and not (tmp_path / "d.checkpoint.npz").exists()
    assert len(taken) == -(-PIG["budget"] // trainer.GAMES_A_STEP) - 10


@pytest.mark.filterwarnings("error")
def test_a_checkpoint_holds_the_large_squares_of_a_long_training(tmp_path):
    file = CheckpointFile(tmp_path / "p.checkpoint.npz", find_game("pig"), "identity", "command")
    file.write(trainer.Checkpoint(9, 1.5, {"squares/0": np.full((1, 64), 1e9, np.float32)}))
    assert (file.read().arrays["squares/0"] == 1e9).all()


def cancel():
    raise CancelledError


def test_the_command_trains_for_its_minutes_and_a_study_file_takes_from(tmp_path, timid, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = command("train", "pig", "--from", timid, "--minutes", 0.002, "--games", 20)
    assert done.returncode == 0 and "Wrote player.npz" in done.stderr and (tmp_path / "player.npz").exists()
    study = "[[study]]\nname = 't'\ncommand = 'train'\ngame = 'pig'\nfrom = 'player.npz'\nbudget = 100\ngames = 20\n"
    (tmp_path / "s.toml").write_text(study, encoding="utf-8")
    assert analysis.run("s.toml", out="out", progress=False)["t"].to_dict()["policies"][0] == "player.npz"
    assert [path.name for path in (tmp_path / "out/studies/t").glob("*.npz")] == ["player.npz"]


@pytest.mark.parametrize("game", ["bionicle", "bakugan"])
def test_broad_training_runs_on_lists_and_rules_of_its_own(game):
    result = analysis.train(game, broad=True, budget=300, games=300).to_dict()
    assert result["policies"][0] == "expert" and {row["against"] for row in result["rows"]} == {"expert", "default"}


@pytest.mark.parametrize(("against", "mixes"), [((), True), ("default", False)])
def test_a_bakugan_player_mixes_its_aims_unless_it_has_a_fixed_opponent(tmp_path, monkeypatch, against, mixes):
    monkeypatch.setattr("analysis.findings.improvement.Improvement.gain", Estimate(0.01, 0.01, 0.01))
    analysis.train("bakugan", against=against, budget=90, games=40, out=tmp_path / "p.npz")
    assert ("mixes" in np.load(tmp_path / "p.npz")) == mixes


def test_more_than_two_lists_are_played_in_every_pair():
    result = analysis.train("bionicle", ["toa-strike", "brotherhood", "village-militia"], budget=90, games=40)
    assert "every pair of toa-strike" in str(result)


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("pig", {"minutes": 1, "budget": 9}, "--minutes or --budget, not both"),
        ("pig", {"minutes": 0}, "--minutes: give more than 0"),
        ("pig", {"from_": "search:10"}, "training starts from default"),
        ("pig", {"from_": "expert"}, "pig comes with no expert"),
        ("pig", {"from_": "default", "policy": "default"}, "one player to start from"),
        ("pig", {"side": "frist"}, "Did you mean 'first'"),
        ("bionicle", {"broad": True, "lists": ["toa-strike", "brotherhood"]}, "makes its own lists"),
        ("bionicle", {"lists": ["toa-strike"] * 3}, "at least one squad for each side"),
    ],
)
def test_it_refuses_what_it_cannot_do(game, options, message):
    with pytest.raises(analysis.InputError, match=message):
        analysis.train(game, **options)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"game": "bakugan"}, "this player is for bakugan, not pig"),
        ({"format": 2}, "players of format 1 only"),
        ({"rows": np.array([{}])}, "is damaged, or is not a player"),
        ({"sizes": np.array([1])}, "its weights are missing"),
        ({"weights": "hold_on = 3"}, "unknown weight 'hold_on'"),
    ],
)
def test_a_file_that_is_not_a_sound_player_is_refused(trained, tmp_path, change, message):
    np.savez(tmp_path / "p.npz", **{**np.load(trained[0]), **change})
    with pytest.raises(analysis.InputError, match=message):
        analysis.play("pig", policy=tmp_path / "p.npz")


def test_damage_and_unknown_features_are_named_and_repacking_is_harmless(trained, tmp_path):
    path, content = tmp_path / "p.npz", dict(np.load(trained[0]))

    def wins():
        return analysis.play("pig", games=200, policy=[path, "default"]).to_dict()["sides"][0]["wins"]

    path.write_bytes(trained[0].read_bytes())
    clean = wins()
    np.savez_compressed(path, **content)
    assert wins() == clean
    for damage, message in (
        (lambda: path.write_bytes(trained[0].read_bytes()[:5000]), "is damaged"),
        (lambda: zipfile.ZipFile(path, "w").close(), "is not a player"),
        (lambda: np.savez(path, **content | {"rows": content["rows"] * np.nan}), "not ordinary numbers"),
        (lambda: np.savez(path, **content | {"parts": np.char.add(content["parts"], "x")}), "does not have now"),
    ):
        damage()
        with pytest.raises(analysis.InputError, match=message):
            wins()


def test_a_learned_player_is_no_set_of_weights(trained):
    with pytest.raises(analysis.InputError, match="is not a set of weights"):
        analysis.tune("pig", policy=trained[0])


def test_a_large_player_takes_a_byte_a_weight_and_opens_as_it_was_measured(tmp_path):
    game, path = find_game("bakugan"), tmp_path / "p.npz"
    layout = learner_for(game).layout
    exact = layout.arrays(layout.untrained(1))
    stored = as_stored(exact)
    write_learned_player(path, game, replace(read_player(game, "default"), knowledge=Knowledge(stored)), "")
    opened = read_player(game, str(path)).knowledge.arrays
    assert path.stat().st_size < min(2e6, 1.2 * sum(rows.size for rows in exact.values()))
    for name, rows in exact.items():
        assert np.array_equal(opened[name], stored[name])
        assert (abs(opened[name] - rows).max(axis=1) <= np.maximum(abs(rows).max(axis=1) / 250, 0.0005)).all()
    content = dict(np.load(path))
    steps = content.pop("row_steps")
    for damaged in ({}, {"row_steps": steps[1:]}, {"row_steps": steps + np.float16("inf")}):
        np.savez(path, **content, **damaged)
        with pytest.raises(analysis.InputError, match="its weights are missing"):
            read_player(game, str(path))
