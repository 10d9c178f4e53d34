"""From a user's options to a checked description of one match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from analysis.files.cards.tables import shipped_cards
from analysis.files.changes import read_rules
from analysis.files.games import read_game
from analysis.files.lists.opening import ListFile, open_lists, parse_list
from analysis.files.policies import read_player, read_players
from analysis.specs.card_sets import CardSet, load_cards, warn_of_unlisted_changes
from analysis.specs.options import MatchOptions
from simcore.cards.building import ListBuilder, builder_for, editor_for
from simcore.cards.editing import ListEditor
from simcore.contract.cards import Card, CardTable, Lineup
from simcore.contract.game import Game
from simcore.contract.kernel import effort_of
from simcore.contract.rules import Rules
from simcore.errors import InputError, Problems, quoted, warn
from simcore.players.player import Player

SEATS = ("first", "second")


@dataclass(frozen=True)
class Setup:
    game: Game
    cards: CardSet
    lineups: tuple[Lineup, ...]
    rules: Rules
    players: tuple[Player, Player]
    seed: int
    list_arguments: tuple[str, ...]
    rule_changes: tuple[str, ...]

    @property
    def policies(self) -> tuple[str, str]:
        return self.players[0].name, self.players[1].name

    @property
    def effort(self) -> float:
        return effort_of(self.players)

    @property
    def sides(self) -> tuple[str, str]:
        if self.game.side_names:
            return self.game.side_names
        first, second = (lineup.source.name for lineup in self.lineups)
        return (first, second) if first != second else (f"{first}-1", f"{second}-2")

    @property
    def titles(self) -> tuple[str, str]:
        """The sides as sentences name them."""
        first, second = self.sides
        return (first.capitalize(), second.capitalize()) if self.game.side_names else (first, second)

    @property
    def listed(self) -> set[str]:
        """The ids of the cards in play."""
        return {card.id for lineup in self.lineups for card in lineup.cards}

    def editor(self) -> ListEditor:
        return editor_for(self.game, self.cards.table, self.rules)

    def builder(self) -> ListBuilder:
        return builder_for(self.editor())

    def with_rule(self, name: str, value: Any) -> "Setup":
        return replace(self, rules={**self.rules, name: value})

    def with_rule_changes(self, assignments: Sequence[str]) -> "Setup":
        """As if they followed its own `--rule`s, so that a preset brings its defaults. The lists are not read again."""
        changes = (*self.rule_changes, *assignments)
        return replace(self, rules=read_rules(self.game, changes), rule_changes=changes)

    def with_cards(self, changed: Iterable[Card], sides: Sequence[int] = (0, 1)) -> "Setup":
        """The same lists, read again under its rules, with those cards changed for those sides."""
        table = self.cards.table.with_cards(changed)
        lineups = tuple(
            self.game.read_list(lineup.source, table, self.rules, side) if side in sides else lineup
            for side, lineup in enumerate(self.lineups)
        )
        return replace(self, cards=replace(self.cards, table=table), lineups=lineups)

    def with_players(self, first: Player, second: Player) -> "Setup":
        return replace(self, players=(first, second))

    def with_lists(self, names: Sequence[str]) -> "Setup":
        return self.with_files(open_lists(self.game, names))

    def with_lineups(self, first: Lineup, second: Lineup) -> "Setup":
        return replace(self, lineups=(first, second), list_arguments=(first.source.name, second.source.name))

    def with_files(self, files: Sequence[ListFile]) -> "Setup":
        lineups = read_lineups(self.game, files, self.cards.table, self.rules, range(2))
        lineups = lineups or self.game.lineups_without_lists(self.cards.table)
        return replace(self, lineups=lineups, list_arguments=tuple(file.argument for file in files))

    def cards_in_play(self) -> list[Card]:
        return list({card.id: card for lineup in self.lineups for card in lineup.brought()}.values())


def read_lineups(
    game: Game, files: Sequence[ListFile], cards: CardTable, rules: Rules, sides: Iterable[int | None]
) -> tuple[Lineup, ...]:
    problems, lineups = Problems(), []
    for file, side in zip(files, sides, strict=False):
        with problems.at():
            lineups.append(game.read_list(parse_list(game, file, cards), cards, rules, side))
            for warning in game.never_played(lineups[-1], cards):
                warn(warning)
    problems.raise_any()
    return tuple(lineups)


def prepare(options: MatchOptions, plays_other_lists: bool = False) -> Setup:
    setup, files = prepare_unseated(options)
    game = setup.game
    if game.default_lists and len(files) != 2:
        raise InputError(
            f"give two {game.list_word}s or none, not {len(files)}. The defaults are {' and '.join(game.default_lists)}"
        )
    setup = setup.with_files(files)
    if not plays_other_lists:
        warn_of_unlisted_changes(shipped_cards(game), setup.cards.table, setup.lineups)
    for side, player in enumerate(setup.players):
        usual = (
            read_player(game, "default").weights
            if player.file and not (player.own or player.knowledge)
            else player.weights
        )
        if player is not setup.players[1 - side] and player.weights[side] == usual[side] and player.weights != usual:
            warn(f"{player.name} plays {setup.sides[side]}, but changes only the weights of {setup.sides[1 - side]}")
        _warn_of_namesakes_in_weights(setup, side)
    return setup


def _warn_of_namesakes_in_weights(setup: Setup, side: int) -> None:
    """A weights file is for any list, so its names go by the table alone."""
    player, table = setup.players[side], setup.cards.table
    for name in (name for value in player.weights[side].values() if isinstance(value, tuple) for name in value):
        taken, held = table.matching(name), setup.lineups[side].cards
        meant = [card for card in setup.game.cards_called(name, table) if card in held]
        if len(taken) == 1 and meant and taken[0] not in meant:
            warn(f"{player.name}: {quoted(name)} is {taken[0].id}, but the list has {meant[0].id}. Write the id")


def prepare_with_default_players(options: MatchOptions) -> Setup:
    """For a study whose `policy` is not who plays each side."""
    return prepare(options.model_copy(update={"policy": ()}))


def prepare_unseated(options: MatchOptions) -> tuple[Setup, list[ListFile]]:
    """A set-up with no lists yet, and the lists that were given."""
    game = read_game(options.game)
    rules = read_rules(game, options.rule)
    players = read_players(game, options.policy) or [read_player(game, "default")]
    if len(players) > 2:
        raise InputError("--policy: give it once for both sides, or twice for one each")
    files = open_lists(game, options.lists)
    cards = load_cards(game, options, files)
    return Setup(game, cards, (), rules, (players[0], players[-1]), options.seed, (), options.rule), files
