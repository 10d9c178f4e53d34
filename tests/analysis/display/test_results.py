"""What every result offers, and that users' text stays text in it."""

import json

import pytest
from matplotlib.figure import Figure

import analysis
from analysis.display.document import Lead, Table, leads_of

OPTIONS = {"play": {"games": 50}, "verdict": {"games": 50}, "replay": {}, "cards": {}, "lists": {}, "check": {}}
OPTIONS |= {"impact": {"games": 10}, "robustness": {"games": 10, "worlds": 5}, "rebalance": {"games": 5}}
OPTIONS |= {"sweep": {"games": 50, "vary": "turn_limit=1..101:50"}}


@pytest.mark.parametrize("game", ["bionicle", "pig"])
@pytest.mark.parametrize("study", OPTIONS)
def test_every_result_has_a_frame_json_and_a_plot_titled_with_its_finding(game, study):
    result, ax = getattr(analysis, study)(game, **OPTIONS[study]), Figure().subplots()
    assert len(result.frame.columns) and json.loads(json.dumps(result.to_dict(), allow_nan=False)) == result.to_dict()
    assert " ".join(result.plot(ax).get_title("left").split()).startswith(str(result).splitlines()[0])


def test_markup_in_a_name_is_shown_as_it_is():
    result = analysis.cards("bionicle", set="Tahu.name=<b>[red]$Я$")
    assert "<b>[red]$Я$" in str(result)
    assert "&lt;b&gt;[red]$Я$" in result._repr_html_() and "<b>" not in result._repr_html_()


def test_a_list_s_name_is_not_read_as_mathematics(tmp_path):
    (tmp_path / "$^$.txt").write_text("Tahu\nVakama")
    analysis.check("bionicle", tmp_path / "$^$.txt", out=tmp_path / "plot.png")
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_a_heading_further_down_is_no_warning_on_the_finding():
    finding, warning = Lead("It wins."), Lead("It stalls.")
    assert leads_of([finding, warning, Table("Rows", (), []), Lead("The plan")]) == [finding, warning]
