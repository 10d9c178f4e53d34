import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from analysis.execution.context import RunContext
from analysis.execution.identity import Identities, digest
from analysis.execution.pace import pace_of
from analysis.experiments.field import unseated_lineups
from analysis.experiments.improvement import BOTH, measure, read_sides
from analysis.experiments.training.broad import broad_courses
from analysis.experiments.training.courses import Course, Exam, Pair, pairs_among
from analysis.experiments.training.trainer import Syllabus, train
from analysis.files.learned_players import SUFFIX
from analysis.files.policies import PolicySource, expert_of, read_player, read_players
from analysis.specs.commands import for_a_shell, match_arguments
from analysis.specs.setup import Setup, prepare, prepare_unseated
from analysis.studies.plan import StudyPlan, Workload
from analysis.studies.policies.train.checkpoints import CheckpointFile
from analysis.studies.policies.train.finding import Effort, TrainFinding
from analysis.studies.policies.train.options import USUAL_MINUTES, Options
from simcore.contract.game import Game
from simcore.errors import InputError, quoted
from simcore.players.learned.policy import learner_for
from simcore.players.player import Player

_BROAD_COURSES, _BROAD_EXAMS = 640, 40
_GAMES_A_COURSE = 300
"""A short training needs fewer of them."""
_BREEDING_PAYS_FROM, _OWN_BREEDING_PAYS_FROM = 100_000, 1_000_000
"""In games. Lists are bred by `default`, or by the starting player, which is slower and finds combinations."""
_TRAINING_EFFORT = 15
_DEFAULTS_A_STYLE = 4
_WORTH_BEING_READ = 0.02
"""What a player must gain by keeping to its likeliest choices, since an opponent can then see through it."""


class Plan(StudyPlan[TrainFinding]):
    suffixes = (SUFFIX, *StudyPlan.suffixes)

    def __init__(self, options: Options, context: RunContext) -> None:
        setup, self._pairs = _read_matches(options)
        game, start = setup.game, _starting_player(setup, [*options.from_, *options.policy])
        self._options, self._setup = options, setup.with_players(start, start)
        default, fixed = read_player(game, "default"), read_players(game, options.against)
        self._syllabus = Syllabus(
            self._setup,
            read_sides(setup, options.side),
            fixed or _usual_opponents(game, start),
            plays_itself=not fixed,
            games=options.budget,
            seconds=None if options.budget else 60 * (options.minutes or USUAL_MINUTES),
            is_broad=options.broad,
        )
        self._examiners = fixed or list({player.name: player for player in (start, default)}.values())
        learner_for(game)
        self._games = options.budget or (self._syllabus.seconds or 0) * pace_of(setup) / _TRAINING_EFFORT
        others = [setup.with_players(start, each) for each in {each.name: each for each in fixed}.values()]
        self.workload = Workload(self._setup, self._games + 2 * options.games, others)

    def files_for(self, out: Path) -> list[Path]:
        return [*super().files_for(out), *([CheckpointFile.beside(out)] if out.suffix.lower() == SUFFIX else [])]

    def run(self, context: RunContext) -> TrainFinding:
        setup, syllabus, file = self._setup, self._syllabus, self._checkpoint_file()
        checkpoint = file.read() if file else None
        if file and checkpoint:
            context.progress.announce(f"Carrying on from {file.path}.")
        trainer = train(syllabus, self._courses(context), context, checkpoint, file.write if file else None)
        trained = self._mixing_if_it_pays(trainer.player("the trained player"), context)
        exams = [
            Exam(course, side, opponent)
            for course in self._exam_courses()
            for side in syllabus.sides
            for opponent in self._examiners
        ]
        improvement = measure(setup.players[0], trained, exams, self._options.games, context)
        effort = Effort(trainer.games, syllabus, len(self._pairs), self._command())
        return TrainFinding(setup, trained, improvement, effort, file.path if file else None)

    def _mixing_if_it_pays(self, sharp: Player, context: RunContext) -> Player:
        """Nothing beats a mix that is right. If keeping to its likeliest choices does, the mix was only doubt."""
        if not (self._syllabus.may_need_a_mix and sharp.knowledge):
            return sharp
        mixing = replace(sharp, knowledge=replace(sharp.knowledge, mixes=True))
        courses = [replace(each, setup=replace(each.setup, seed=each.setup.seed ^ 1)) for each in self._exam_courses()]
        exams = [Exam(course, side, mixing) for course in courses for side in self._syllabus.sides]
        gain = measure(mixing, sharp, exams, self._options.games, context).gain
        return sharp if gain.value > _WORTH_BEING_READ else mixing

    def _courses(self, context: RunContext) -> list[Course]:
        if not self._options.broad:
            return [Course.of(self._setup, self._pairs)]
        count = int(min(_BROAD_COURSES, 1 + self._games / _GAMES_A_COURSE))
        dice = random.Random(f"training {self._setup.seed}")
        is_long = self._games >= _OWN_BREEDING_PAYS_FROM
        breeder = self._syllabus.start if is_long else read_player(self._setup.game, "default")
        breeding = context if self._games >= _BREEDING_PAYS_FROM else None
        return broad_courses(self._setup.with_players(breeder, breeder), count, dice, breeding)

    def _exam_courses(self) -> list[Course]:
        if not self._options.broad:
            return [Course.of(self._setup, self._pairs)]
        count = min(_BROAD_EXAMS, 1 + self._options.games // _GAMES_A_COURSE)
        return broad_courses(self._setup, count, random.Random(f"measuring {self._setup.seed}"), None)

    def _checkpoint_file(self) -> CheckpointFile | None:
        if self.out is None or self.out.suffix.lower() != SUFFIX:
            return None
        setup, identities = self._setup, Identities()
        players = [identities.of_player(each) for each in (setup.players[0], *self._syllabus.opponents)]
        cards = [[sorted(card.values.items()) for card in lineup.cards] for pair in self._pairs for lineup in pair]
        command = self._command()
        identity = digest(command, identities.of_game(setup.game), players, cards)
        return CheckpointFile(CheckpointFile.beside(self.out), setup.game, identity, command)

    def _command(self) -> str:
        setup, options, sides = self._setup, self._options, self._syllabus.sides
        words = ["evenmatch", "train", *match_arguments(setup), "--from", setup.policies[0]]
        words += ["--side", BOTH if len(sides) > 1 else setup.sides[sides[0]]]
        words += (word for each in (self._examiners if options.against else ()) for word in ("--against", each.name))
        words += ["--broad"] if options.broad else []
        words += (
            ["--budget", str(options.budget)]
            if options.budget
            else ["--minutes", f"{options.minutes or USUAL_MINUTES:g}"]
        )
        return " ".join(map(for_a_shell, words))


def _usual_opponents(game: Game, start: Player) -> list[Player]:
    """A player that has already learned takes half of `default`'s games, which have less left to teach it."""
    styles = [read_player(game, name) for name in game.styles()]
    places = _DEFAULTS_A_STYLE * len(styles) or 1
    starts = [start] * (places // 2) if start.knowledge else []
    return [*[read_player(game, "default")] * (places - len(starts)), *styles, *starts]


def _read_matches(options: Options) -> tuple[Setup, Sequence[Pair]]:
    without_players = options.model_copy(update={"policy": ()})
    if len(options.lists) <= 2:
        setup = prepare(without_players, plays_other_lists=options.broad)
        return setup, [setup.lineups]
    setup, files = prepare_unseated(without_players)
    if not (pairs := pairs_among(unseated_lineups(setup, files))):
        raise InputError(f"give at least one {setup.game.list_word} for each side")
    return replace(setup.with_lineups(*pairs[0]), list_arguments=tuple(file.argument for file in files)), pairs


def _starting_player(setup: Setup, given: Sequence[PolicySource]) -> Player:
    game = setup.game
    if not given:
        return expert_of(game) or read_player(game, "default")
    (player,) = read_players(game, given)
    is_usual = player.base == read_player(game, "default").base
    if not is_usual or player.own or player.simulations:
        raise InputError(
            f"--from {quoted(player.name)}: training starts from default, a style, a .toml file or a learned player"
        )
    return player
