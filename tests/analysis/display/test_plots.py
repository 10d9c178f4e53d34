"""Every kind of chart, with awkward text, at both widths."""

from itertools import combinations
from xml.etree import ElementTree

import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.text import Text

import analysis
from analysis.display import charts
from analysis.display.images import NARROW, WIDE, image_of
from analysis.display.palette import SIDE_COLOURS
from analysis.display.plots.figures import figure_of

NAME = "<script>$x^$[red] Таху_&"
LONG = "the squad that was built for the second evening of the tournament"
TITLE = f"{NAME} is overpowered: it wins 81.6% of 113,492 decided games (81.1% to 82.1%), against {LONG}."
SIDES = [NAME, "_" + LONG]
MARKS = [
    charts.Mark(NAME, 0, "0.02%", 0.0002, 0, 0.001),
    charts.Mark(LONG, 1, "100%", 1, 0.9, 1),
    charts.Mark("a\x07b", None, "stalls"),
    charts.Mark("even", 0, "50.0%", 0.5, 0.4, 0.6, is_ringed=True),
]
LABELS = [mark.label for mark in MARKS]
SERIES = [charts.Series(name, side, [0.5, 0.9, 0.25, 0.1]) for side, name in enumerate(SIDES)]
NUMBERS = [str(number) for number in range(100, 140)]
CHARTS = {
    "rates": charts.Rates(TITLE, LONG, MARKS, 0.05),
    "changes": charts.Changes(TITLE, LONG, MARKS, SIDES),
    "swings": charts.Swings(TITLE, LONG, SERIES, 0.4, 0.05, SIDES),
    "counts": charts.Counts(TITLE, "Cards", LABELS, [0, 1, 20, 123456]),
    "dots": charts.Dots(TITLE, "Weight", LABELS, SERIES),
    "curve": charts.Curve(TITLE, NAME, LONG, [1000, 2000, 3000, 9000], MARKS, None, "The best", MARKS[0]),
    "stacks": charts.Stacks(TITLE, NAME, LONG, 10_000, 500, SERIES),
    "margins": charts.Margins(TITLE, [0, 0.5, -1], SIDES),
    "grid": charts.Grid(TITLE, NAME, LONG, "a rate", LABELS * 2, LABELS, [MARKS * 2] * 4),
    "large grid": charts.Grid(TITLE, NAME, LONG, "a rate", NUMBERS, NUMBERS, [MARKS * 10] * 40),
    "deaths": charts.Deaths(TITLE, ["a", "b"], ["1", "1"], [1, 0], SERIES),
}


def drawn_texts(figure, monkeypatch):
    boxes, draw = {}, Text.draw

    def noting(text, renderer):
        if text.get_visible() and text.get_text().strip():
            boxes[text] = Text.get_window_extent(text, renderer)
        draw(text, renderer)

    monkeypatch.setattr(Text, "draw", noting)
    figure.canvas.draw()
    return boxes


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("inches", [WIDE, NARROW])
@pytest.mark.parametrize("kind", CHARTS)
def test_no_text_is_cut_off_or_lies_on_another(kind, inches, monkeypatch):
    figure = figure_of(CHARTS[kind], inches)
    boxes = drawn_texts(figure, monkeypatch)
    assert TITLE.split() in [text.get_text().split() for text in boxes]
    page = figure.bbox.padded(1)
    assert not [text for text, box in boxes.items() if not (page.contains(*box.min) and page.contains(*box.max))]
    assert not [pair for pair in combinations(boxes, 2) if boxes[pair[0]].padded(-1).overlaps(boxes[pair[1]])]


def test_an_svg_keeps_a_name_as_text():
    assert NAME in ElementTree.fromstring(image_of(CHARTS["rates"], "svg")).itertext()


def test_a_user_s_figure_keeps_its_size_and_the_title_stays_over_its_own_axes():
    figure = Figure(figsize=(9, 5), layout="constrained")
    left, right = figure.subplots(1, 2)
    assert analysis.verdict("pig", games=100).plot(left) is left
    figure.draw_without_rendering()
    assert tuple(figure.get_size_inches()) == (9, 5)
    (title,) = (each for each in left.findobj(Text) if each.get_text() == left.get_title("left"))
    assert title.get_window_extent().x1 < right.bbox.x0


def test_each_side_keeps_its_colour():
    result = analysis.play("pig", games=200)
    dots = [each.lines[0] for each in result.plot(Figure().subplots()).containers]
    bars = [each.patches[0] for each in result.plot(Figure().subplots(), "lengths").containers]
    assert [to_hex(each.get_color()) for each in dots] == [to_hex(each.get_facecolor()) for each in bars]
    assert [each.get_color() for each in dots] == list(SIDE_COLOURS)


def test_the_lengths_are_those_of_the_rows():
    result = analysis.play("pig", games=150, rule="target=30")
    chart, games = result.chart("lengths"), result.frame.groupby(["winner", "turns"]).size()
    for series, side in zip(chart.series, ["first", "second"], strict=True):
        counts = {turns: round(1.5 * share) for turns, share in enumerate(series.values, chart.start) if share}
        assert counts == games[side].to_dict()


def test_deaths_lie_on_the_cells_that_the_events_name():
    chart, events = analysis.play("bionicle", games=20).chart("deaths"), analysis.events("bionicle", games=20).frame
    deaths = events[events.kind == "death"]
    told = deaths.groupby(["side", deaths.text.str.extract(r"dies on (\w+'s \w\d)")[0]]).size().to_dict()
    cells = [
        f"{('Spirit', 'Makuta')[half]}'s {column}{row}"
        for half, row in zip(chart.halves, chart.rows, strict=True)
        for column in chart.columns
    ]
    drawn = {
        (series.label.lower(), cell): round(count / 5)
        for series in chart.series
        for cell, count in zip(cells, series.values, strict=True)
        if count
    }
    assert drawn == told


@pytest.mark.parametrize(
    ("options", "message"),
    [({"plot": "deaths", "out": "x.png"}, "unknown plot 'deaths'"), ({"plot": "lengths"}, "give --out a .png")],
)
def test_a_plot_that_cannot_be_drawn_is_refused_before_any_game(options, message):
    with pytest.raises(analysis.InputError, match=message):
        analysis.play("pig", games=1e14, **options)
