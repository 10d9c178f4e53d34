"""The field as one side sees it, and its actions in words."""

from collections.abc import Sequence
from dataclasses import replace
from types import SimpleNamespace
from typing import Any, cast

from simcore.contract.cards import Card
from simcore.contract.events import Event, SeatView, Sight
from simcore.contract.scenes import Offer, Piece, Scene, Zone, cell_key
from simcore.contract.status import NOBODY
from simcore.games.bionicle.cards.squads import SIDE_TITLES
from simcore.games.bionicle.cards.table import effect_of
from simcore.games.bionicle.records.board import locate, name_of
from simcore.games.bionicle.records.clauses import Aim, Pick, Stat
from simcore.games.bionicle.records.state import Act, Action, EventKind, Phase, Public, State
from simcore.games.bionicle.records.tables import SIDE_SHIFT, WARRIORS, Source, Tables
from simcore.games.bionicle.text.english import describe
from simcore.games.bionicle.text.narration import CELLS_AS_DRAWN, BionicleNarrator
from simcore.games.bionicle.text.phrases import counted


class SquadSeatView(SeatView):
    def __init__(self, narrator: BionicleNarrator, side: int, tables: Tables) -> None:
        self._narrator, self._side, self._tables = narrator, side, tables

    def scene(self, sight: Sight) -> Scene:
        public, pieces = sight.public, list[Piece | None]()
        # The narrator looks each face-down warrior up in its owner's part. It gets this side's knowledge for both.
        seen = self._narrator.scene(cast(State, SimpleNamespace(public=public, private=[sight.private] * 2)))
        for cell, piece in zip(CELLS_AS_DRAWN, seen.cells, strict=True):
            if (number := _known_on(sight, cell)) != NOBODY and piece:
                piece = replace(piece, about=self._about(public, number))
            elif int(public.face_down[1 - self._side]) >> cell & 1:
                piece = Piece("Face down", 1 - self._side, is_resting=True)
            pieces.append(piece)
        waiting = [number for number in self._own(public) if not int(sight.private.placed) >> number & 1]
        if public.phase == Phase.PLACING:
            return Scene(tuple(pieces), (self._zone("Still to place", self._side, public, waiting),))
        fallen = (_members(int(squad) & ~int(public.alive)) for squad in public.roster.squads)
        zones = (self._zone(f"{SIDE_TITLES[n]}'s graveyard", n, public, each) for n, each in enumerate(fallen))
        return Scene(tuple(pieces), tuple(zones))

    def _own(self, public: Public) -> list[int]:
        return _members(int(public.roster.squads[self._side]))

    def _zone(self, title: str, side: int, public: Public, numbers: Sequence[int]) -> Zone:
        pieces = (
            Piece(self._name(public, n), side, key=_warrior_key(n), about=self._about(public, n)) for n in numbers
        )
        return Zone(title, side, tuple(pieces), is_small=True)

    def _name(self, public: Public, number: int) -> str:
        return self._narrator.name(number, int(public.roster.card[Source.ABILITY, number]))

    def _mask(self, public: Public, number: int) -> Card | None:
        member = self._narrator.members.get(int(public.roster.card[Source.POWER, number]))
        return member.mask if member and int(public.masked) >> number & 1 else None

    def _about(self, public: Public, number: int) -> str:
        card, mask = self._narrator.cards[int(public.roster.card[Source.ABILITY, number])], self._mask(public, number)
        is_up = not int(public.unrevealed) >> number & 1 and int(public.alive) >> number & 1
        strike, move = (
            max(0, public.stats[s][number]) if is_up else card[s.name.lower()] for s in (Stat.STRIKE, Stat.MOVE)
        )
        lines = [f"Strike {strike}, move {move}. {describe(effect_of(card))}".strip()]
        return "\n".join([*lines, *([f"Wears {mask.name}. {describe(effect_of(mask))}"] if mask else [])])

    def tell(self, event: Any, before: Sight, after: Sight) -> Event | None:
        is_secret = event.kind == EventKind.PLACE and int(event.warrior) >> SIDE_SHIFT != self._side
        return None if is_secret else self._narrator.tell(event)

    def question(self, sight: Sight, actions: Sequence[Action]) -> str:
        public = sight.public
        if public.phase == Phase.ACTING:
            return f"You have {counted(int(public.points), 'action point')} left."
        name = self._name(public, int(actions[0].warrior))
        return f"Where does {name} {'start' if public.phase == Phase.PLACING else 'return'}?"

    def offer(self, sight: Sight, action: Action) -> Offer:
        public, kind, number, target = sight.public, Act(action.kind), int(action.warrior), int(action.target)
        if kind == Act.END_TURN:
            return Offer("End the turn")
        name = self._name(public, number)
        if kind in (Act.PLACE, Act.RETURN):
            return Offer(
                f"{name} {'starts' if kind == Act.PLACE else 'returns'} on {self._cell(target)}", "", _key(target)
            )
        source = _key(int(action.cell))
        if kind == Act.MOVE:
            return Offer(f"{name} moves to {self._cell(target)}", source, _key(target))
        if kind == Act.STRIKE:
            return Offer(f"{name} strikes {self._on(sight, target)}", source, _key(target))
        clause = self._tables.clauses[action.special or public.roster.aiming[kind].clause[number]]
        mask = self._mask(public, number)
        words = f"{name} uses {mask.name if kind == Act.POWER and mask else 'its ability'}"
        words += (
            f" (part {clause.place + 1})" if action.special and clause.place else " (special)" if action.special else ""
        )
        if clause.target.pick != Pick.CHOSEN or clause.target.aim in (Aim.SELF, Aim.NOTHING):
            return Offer(words, source)
        if clause.target.aim == Aim.FALLEN_FRIEND:
            return Offer(f"{words} on the fallen {self._name(public, target)}", source, _warrior_key(target))
        return Offer(f"{words} on {self._on(sight, target)}", source, _key(target))

    def _cell(self, cell: int) -> str:
        return f"{'your' if locate(cell)[0] == self._side else 'their'} {name_of(cell)}"

    def _on(self, sight: Sight, cell: int) -> str:
        number = _known_on(sight, cell)
        return self._cell(cell) if number == NOBODY else f"{self._name(sight.public, number)}, on {self._cell(cell)}"


def _known_on(sight: Sight, cell: int) -> int:
    face_up = int(sight.public.occupant[cell])
    return int(sight.private.known[cell]) if face_up == NOBODY else face_up


def _members(warriors: int) -> list[int]:
    return [number for number in range(WARRIORS) if warriors >> number & 1]


def _key(cell: int) -> str:
    return cell_key(CELLS_AS_DRAWN.index(cell))


def _warrior_key(number: int) -> str:
    return f"warrior-{number}"
