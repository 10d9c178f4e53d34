from dataclasses import replace
from functools import partial

from analysis.execution.context import RunContext
from analysis.execution.playing import compiled_match, play_matches, seated
from analysis.experiments.card_uses import CardUses, counts_by_card
from analysis.experiments.field import Seat, read_field
from analysis.experiments.trials import Comparison, Variant, games_a_row, run_trial
from analysis.specs.setup import Setup, prepare, prepare_unseated
from analysis.studies.causes.impact.course import follow_games
from analysis.studies.causes.impact.finding import ImpactFinding, Worth
from analysis.studies.causes.impact.handicaps import Matches, handicaps_of, in_equal_parts
from analysis.studies.causes.impact.options import Options
from analysis.studies.causes.impact.stand_ins import with_ordinary_stand_ins
from analysis.studies.plan import StudyPlan, Workload
from simcore.contract.cards import Lineup
from simcore.errors import Problems, quoted

_SECONDS_A_ROW = 10
_SECONDS_IN_ALL = 170
_MOST_FOLLOWED = 4000


class Plan(StudyPlan[ImpactFinding]):
    def __init__(self, options: Options, context: RunContext) -> None:
        (self._setup, self._matches), problems, stand_ins = _read_matches(options), Problems(), []
        for text in options.stand_in:
            with problems.at(f"--stand-in {quoted(text)}"):
                stand_ins.append(self._setup.game.card_meant(text, self._setup.cards.table, self._setup.listed))
        problems.raise_any()
        self.choose_plot(options.plot, ImpactFinding.kinds)
        self._stand_ins, self._handicaps = stand_ins, handicaps_of(self._matches, stand_ins)
        rows = len(self._handicaps) + 1
        self._games = games_a_row(self._setup, options.games, min(_SECONDS_A_ROW, _SECONDS_IN_ALL / rows))
        self.workload = Workload(self._matches.setups[0], self._games * (rows + 1), with_all_lists=self._setup)

    def run(self, context: RunContext) -> ImpactFinding:
        setup, matches, games = self._setup, self._matches, self._games
        course = replace(follow_games(matches.setups, min(games, _MOST_FOLLOWED), context), setup=setup)
        a_match = max(1, games // len(matches.setups))
        unplayed = frozenset.intersection(*(_never_played(each, a_match, context) for each in matches.setups))
        handicaps, passed_over = with_ordinary_stand_ins(matches, self._handicaps, self._stand_ins, games, context)
        unchanged = partial(in_equal_parts, [partial(seated, each) for each in matches.setups])
        variants: list[Variant] = [unchanged, *(handicap.match_games for handicap in handicaps)]
        with context.progress.track("Weighing", games * len(variants)) as shown:
            baseline, *results = run_trial(variants, range(games), context, shown)
        worths = [
            Worth(each, Comparison("", pairs, len(results)), bool(each.card and (each.side, each.card.id) in unplayed))
            for each, pairs in zip(handicaps, results, strict=True)
        ]
        usual = Comparison("baseline", baseline, 0)
        return ImpactFinding(setup, matches.sides, usual, worths, course, passed_over, self._stand_ins)


def _read_matches(options: Options) -> tuple[Setup, Matches]:
    """With a set-up that names the sides. One list alone meets the shipped ones, which stand together as the field."""
    if len(options.lists) != 1 or len((read := prepare_unseated(options))[1]) != 1:
        setup = prepare(options, plays_other_lists=bool(options.stand_in))
        return setup, Matches([setup])
    against = read_field(*read, None)
    seats = [seat for seat in against.seats if seat.side == against.side]
    source = replace(seats[0].opponent.source, name="the field")
    everyone = Lineup(source, seats[0].opponent.side, tuple(card for seat in seats for card in seat.opponent.cards))
    named = against.setup(Seat(everyone, against.side, 1))
    return named, Matches([against.setup(seat) for seat in seats], [against.side])


def _never_played(setup: Setup, games: int, context: RunContext) -> frozenset[tuple[int, str]]:
    if not counts_by_card(setup.game):
        return frozenset()
    match, uses = compiled_match(setup, context), CardUses(setup)
    with context.progress.track("Counting cards", games) as shown:
        play_matches([(match, range(games))], lambda _, rows: uses.add(rows), context, shown, with_metrics=True)
    return frozenset(uses.never_played())
