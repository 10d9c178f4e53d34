import pytest

import analysis
from analysis.batch.study_files import read_studies
from simcore.errors import Problems
from tests.support import ROOT

HEAD = "[[study]]\nname = 'mine'\ncommand = 'play'\ngame = 'bionicle'\n"


def studies_of(text):
    problems = Problems()
    studies = read_studies(text, "batch.toml", problems)
    problems.raise_any()
    return {each.name: each.options for each in studies}


def test_a_grid_has_a_study_for_each_point_with_its_changes_after_the_study_s_own():
    studies = studies_of(
        HEAD + "set = 'Gali.life=3'\ngrid.victory = ['leaders']\ngrid.Tahu.life = [5, '+=1']\ngrid.seed = [1, 2]"
    )
    assert len(studies) == 4
    assert studies["mine: victory=leaders, Tahu.life=+=1, seed=2"] == {
        "set": ["Gali.life=3", "Tahu.life+=1"],
        "rule": ["victory=leaders"],
        "seed": "2",
    }


def test_a_study_s_rules_add_to_the_defaults_and_changes_may_be_parted_by_commas(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "v.csv").write_text('name,changes\nx,"toa.life-=1, reach=cross; Hau.effect=self: heal 1, open"')
    text = "[defaults]\nrule = 'victory=leaders'\n" + HEAD + "rule = 'revivals=1'\nvariants = 'v.csv'"
    assert studies_of(text)["mine: x"] == {
        "rule": ["victory=leaders", "revivals=1", "reach=cross"],
        "set": ["toa.life-=1", "Hau.effect=self: heal 1, open"],
    }


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("name,changes\na,revivals=1\nname,Tahu.life,Gali.life\nb,2,3", "line 1: is above the header"),
        ("name,Gali life\na,2", "as CARD.FIELD"),
    ],
)
def test_no_variant_and_no_change_is_left_out_unseen(tmp_path, monkeypatch, table, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "v.csv").write_text(table)
    with pytest.raises(analysis.InputError, match=message):
        studies_of(HEAD + "variants = 'v.csv'")


def test_defaults_reach_only_the_commands_that_take_them_and_keys_are_read_as_typed():
    text = "[Defaults]\nGame = “pig”\nGames = 1e3\ntolerance = '10%'\n[[study]]\nname = 'a'\n"
    text += "command = 'Play'\nBy-Card = false\n[[study]]\nname = 'b'\ncommand = 'verdict'\ngames = 5"
    assert studies_of(text) == {"a": {"games": "1000", "by_card": False}, "b": {"games": "5", "tolerance": 0.1}}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_table_of_variants_gives_studies_or_the_rows_of_one_comparison(tmp_path, monkeypatch, encoding):
    monkeypatch.chdir(tmp_path)
    table = "Ideas for May\r\n\r\nName;Таху.life; Victory ;changes\r\n"
    table += 'Крепче;9;;\r\n;;leaders;"Gali.life=3; reach=cross"\r\n'
    (tmp_path / "ideas.csv").write_bytes(table.encode(encoding))
    text, second = HEAD + "variants = 'ideas.csv'", "Victory=leaders; Gali.life=3; reach=cross"
    assert studies_of(text) == {
        "mine: Крепче": {"set": ["Таху.life=9"]},
        f"mine: {second}": {"rule": ["Victory=leaders", "reach=cross"], "set": ["Gali.life=3"]},
    }
    assert studies_of(text.replace("play", "compare")) == {
        "mine": {"variant": {"Крепче": "Таху.life=9", second: second}}
    }


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("gmaes = 5", "unknown key 'gmaes'. Did you mean 'games'?"),
        ("games = [5]", "games: takes one value here, not a list"),
        ("by_card = 2", "by_card: '2' is not true or false"),
        ("cards = 'nowhere.csv'", "nowhere.csv: there is no such file"),
        ("lists = ['a.txt', 'brotherhood']", "a.txt: there is no such file"),
        ("policy = 'turtel'", "Did you mean 'turtle'?"),
        ("rule.victroy = 'leaders'", "Did you mean 'victory'?"),
        ("grid.sede = [1]", "Did you mean 'seed'?"),
        ("grid.seed = 1", "give each key a list of values"),
        ("grid.Tahu.life = [5, 5000]", "'5000' is too large"),
        ("variants = 'ideas.csv'", "cell B1: column 'vicory' is no option"),
        ("out = '../plot.png'", "must be a file's name alone"),
        ("plot = 'pie'", "unknown plot 'pie'"),
        (HEAD, "two studies are called 'mine'"),
    ],
)
def test_a_fault_anywhere_is_reported_with_its_study_before_the_first_game(tmp_path, lines, message):
    (tmp_path / "ideas.csv").write_text("name,vicory\na,leaders")
    endless = "[[study]]\nname = 'first'\ncommand = 'play'\ngame = 'pig'\ngames = 1e14\n"
    (tmp_path / "batch.toml").write_text(endless + HEAD + lines)
    with pytest.raises(analysis.InputError) as caught:
        analysis.run(tmp_path / "batch.toml", out=tmp_path / "out")
    (problem,) = caught.value.problems
    assert "batch.toml, study 'mine" in problem and message in problem and not (tmp_path / "out").exists()


def test_the_faults_of_all_studies_come_at_once_and_a_grid_s_only_once(tmp_path):
    text = HEAD + "cards = 'no.csv'\ngrid.seed = [1, 2, 3]\n" + HEAD.replace("mine", "other").replace("play", "verdit")
    (tmp_path / "batch.toml").write_text(text)
    with pytest.raises(analysis.InputError) as caught:
        analysis.run(tmp_path / "batch.toml", dry_run=True)
    command, cards = caught.value.problems
    assert "Did you mean 'verdict'?" in command and "'mine: seed=1' and 2 more: no.csv" in cards


@pytest.mark.slow
@pytest.mark.parametrize(("name", "studies"), [("nightly", 6), ("large-grid", 101)], ids=["nightly-bakugan", "grid"])
def test_the_shipped_study_files_are_sound(name, studies):
    assert len(analysis.run(ROOT / f"scripts/studies/{name}.toml", dry_run=True)) == studies


def test_a_default_that_no_study_takes_and_a_plot_that_nothing_draws_get_a_warning(tmp_path):
    (tmp_path / "batch.toml").write_text("[defaults]\ntolerance = 0.1\nseed = 2\n" + HEAD + "plot = 'lengths'")
    with pytest.warns(analysis.InputWarning) as caught:
        analysis.run(tmp_path / "batch.toml", dry_run=True)
    unused_default, unused_plot = (str(each.message) for each in caught)
    assert "[defaults]: tolerance is not used" in unused_default and "'mine': plot is not used" in unused_plot
