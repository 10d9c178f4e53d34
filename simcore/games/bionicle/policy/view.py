"""What a user's policy sees of BionicleCards."""

from simcore.compiler.addresses import by_address
from simcore.compiler.bits import contains, count
from simcore.contract.status import NOBODY
from simcore.contract.views import View, sequence
from simcore.games.bionicle.cards.table import is_warrior
from simcore.games.bionicle.policy import features
from simcore.games.bionicle.policy.choose import choose, notes_on
from simcore.games.bionicle.records.board import NOWHERE
from simcore.games.bionicle.records.clauses import Stat, Timing, Verb
from simcore.games.bionicle.records.state import Act, Mark, Phase
from simcore.games.bionicle.records.tables import SIDE_SHIFT, Source
from simcore.games.bionicle.rules.actions import decode_action
from simcore.games.bionicle.rules.roster import card_of
from simcore.players.standard_views import standard_views

_notes, _wounds = by_address(notes_on), by_address(features.wounds_of)

POLICY_VIEWS = standard_views(choose)
_VIEW, _ACTIONS, _ACTION, _WARRIOR = POLICY_VIEWS.view, POLICY_VIEWS.actions, POLICY_VIEWS.action, View("warrior")
_SQUAD = sequence(
    "squad",
    lambda public, it: count(public.roster.squads[it]),
    lambda it, position: (it << SIDE_SHIFT) + position,
    _WARRIOR,
)


def _add_stat(stat: Stat) -> None:
    _WARRIOR.add(stat.name.lower(), "With its boosts", lambda public, it: max(0, public.stats[stat][it]))


def _add_trait(stat: Stat) -> None:
    name = f"has_{stat.name.lower()}" if stat in (Stat.TAUNT, Stat.PIERCING) else f"is_{stat.name.lower()}"
    _WARRIOR.add(name, "It has that trait now", lambda public, it: public.stats[stat][it] > 0)


def _add_trigger(name: str, timing: Timing) -> None:
    _WARRIOR.add(
        f"has_{name}_trigger",
        "Its card or its mask has a trigger of that kind",
        lambda public, tables, it: features.has_clause(public, tables, it, timing),
    )


def _add_verb(name: str, verb: Verb) -> None:
    _ACTION.add(
        name,
        "It is an ability or a power with such a step",
        lambda public, actions, tables, it: features.has_verb(public, actions, tables, it, verb),
    )


def _add_kind(name: str, about: str, kind: Act) -> None:
    _ACTION.add(name, about, lambda actions, it: decode_action(actions, it)[0] == kind)


_VIEW.add("placing", "The decision is where a warrior starts", lambda public: public.phase == Phase.PLACING)
_VIEW.add("reviving", "It is where a revived one returns", lambda public: public.phase == Phase.REVIVING)
_VIEW.add("points", "The action points left", lambda public: public.points)
_VIEW.add("friends", "Your squad, dead or alive, with any that were summoned", lambda private: private.side, _SQUAD)
_VIEW.add("enemies", "The other", lambda private: 1 - private.side, _SQUAD)

_WARRIOR.add_card_test(
    "is_card",
    "It has that id or name",
    lambda public, tables, it, tag: card_of(public, tables, Source.ABILITY, it).tag == tag,
    is_warrior,
    "warrior",
)
_WARRIOR.add_card_test(
    "wears",
    "It wears that mask",
    lambda public, tables, it, tag: (
        card_of(public, tables, Source.POWER, it).tag == tag and contains(public.masked, it)
    ),
    lambda card: not is_warrior(card),
    "mask",
)
_WARRIOR.add("is_friend", "It is yours", lambda private, it: it >> SIDE_SHIFT == private.side)
_WARRIOR.add(
    "is_key",
    "It is a key unit, or the queens",
    lambda tables, it: contains(tables.key_units, it) or it == tables.queens,
)
_WARRIOR.add("is_alive", "It is alive", lambda public, it: contains(public.alive, it))
_WARRIOR.add("is_face_down", "It has not been turned up", lambda public, it: contains(public.unrevealed, it))
_WARRIOR.add("is_closed", "It is closed", lambda public, it: public.spot[it] & public.marks[Mark.CLOSED] != 0)
_WARRIOR.add("life", "What is left", lambda public, it: public.life_left[it])
_WARRIOR.add("full_life", "As printed, with what its mask adds", lambda public, it: public.roster.life[it])
for _stat in (Stat.STRIKE, Stat.MOVE, Stat.ARMOUR, *list(Stat)[Stat.RANGE : Stat.FROZEN]):
    _add_stat(_stat)
for _stat in list(Stat)[Stat.FLYING :]:
    _add_trait(_stat)
for _name, _timing in (("hit", Timing.HIT), ("block", Timing.BLOCK), ("wound", Timing.WOUND), ("death", Timing.DEATH)):
    _add_trigger(_name, _timing)
_WARRIOR.add("has_mask", "It wears a mask now", lambda public, it: contains(public.masked, it))
_WARRIOR.add("is_summoned", "It came from the deck", lambda public, it: public.roster.card[Source.ABILITY, it] != it)
_WARRIOR.add(
    "row",
    "From 0, your back row, to 5. It is -1 if it is dead or you do not know",
    lambda public, private, it: features.row_of(features.cell_of(public, private, it), private.side),
)
_WARRIOR.add(
    "column",
    "From 0, which is `a`, to 4, or -1",
    lambda public, private, it: features.column_of(features.cell_of(public, private, it)),
)
_WARRIOR.add(
    "worth",
    "To `default`. An ordinary Bohrok is about 1",
    lambda public, private, tables, policy_state, it: _notes(public, private, tables, policy_state).ratings.worth[it],
)

_ACTIONS.add(
    "end_turn",
    "Ending the turn. An error while placing or reviving",
    lambda public: features.ending_turn(public),
    _ACTION,
)
_add_kind("is_end_turn", "Its kind", Act.END_TURN)
_add_kind("is_move", "Its kind", Act.MOVE)
_add_kind("is_strike", "Its kind", Act.STRIKE)
_add_kind("is_ability", "Its kind", Act.ABILITY)
_add_kind("is_power", "Its kind", Act.POWER)
for _name, _verb in (
    ("summons", Verb.SUMMON),
    ("pushes", Verb.PUSH),
    ("pulls", Verb.PULL),
    ("cures", Verb.CURE),
    ("steals_mask", Verb.STEAL_MASK),
    ("gains_actions", Verb.GAIN),
):
    _add_verb(_name, _verb)
_ACTION.add(
    "is_follow_up", "It is free, but only now", lambda public, actions, it: features.follows_up(public, actions, it)
)
_ACTION.add(
    "is_limited",
    "It is an ability or a power with a limit on its uses",
    lambda public, actions, tables, it: features.clause_used(public, actions, tables, it).uses > 0,
)
_ACTION.add(
    "warrior",
    "Who acts, is placed or returns",
    lambda actions, it: features.somebody(decode_action(actions, it)[1]),
    _WARRIOR,
)
_ACTION.add(
    "has_target",
    "It is aimed at one face-up warrior, or at a fallen friend",
    lambda public, actions, tables, it: features.target_of(public, actions, tables, it) != NOBODY,
)
_ACTION.add(
    "target",
    "That warrior",
    lambda public, actions, tables, it: features.somebody(features.target_of(public, actions, tables, it)),
    _WARRIOR,
)
_ACTION.add(
    "row",
    "Of the cell that it is aimed at, or -1",
    lambda public, actions, tables, it: features.row_of(
        features.cell_aimed_at(public, actions, tables, it), actions.side
    ),
)
_ACTION.add(
    "column",
    "Of the cell that it is aimed at, or -1",
    lambda public, actions, tables, it: features.column_of(features.cell_aimed_at(public, actions, tables, it)),
)
_ACTION.add(
    "wounds",
    "To that target, after armour, if it does not block",
    lambda public, actions, tables, it: _wounds(public, actions, tables, it)[0],
)
_ACTION.add(
    "hit_chance",
    "That it does not block",
    lambda public, actions, tables, it: _wounds(public, actions, tables, it)[1],
)
_ACTION.add(
    "danger",
    "The blows that `default` expects where the warrior stands after a move, or else now",
    lambda public, private, actions, tables, policy_state, it: (
        0.0
        if features.cell_after(actions, it) == NOWHERE
        else _notes(public, private, tables, policy_state).maps.blows[features.cell_after(actions, it)]
    ),
)
_ACTION.add(
    "distance",
    "From there to a fight and to the enemies that matter, as `default` weighs it",
    lambda public, private, actions, tables, policy_state, it: (
        0.0
        if features.cell_after(actions, it) == NOWHERE
        else _notes(public, private, tables, policy_state).maps.distance[features.cell_after(actions, it)]
    ),
)
