"""What a user's policy sees of Bakugan."""

from simcore.compiler.addresses import by_address
from simcore.compiler.bits import contains, count, nth
from simcore.contract.views import View, sequence
from simcore.games.bakugan.cards.names import CORE
from simcore.games.bakugan.policy import cores, features, hand
from simcore.games.bakugan.policy.choose import choose
from simcore.games.bakugan.records.actions import Act
from simcore.games.bakugan.records.state import ASKED_BY_ITEMS, TEAM_SHIFT, TEAM_SIZE, Ask, Stage
from simcore.games.bakugan.records.terms import CardType
from simcore.games.bakugan.rules.prices import price_of
from simcore.games.bakugan.rules.reading import energy_at_hand, first_card, is_open, owner_of, team_of
from simcore.games.bakugan.rules.standing import strength
from simcore.players.standard_views import standard_views

_strength, _keep_worth, _worth, _need = map(
    by_address, (strength, hand.keep_worth, features.play_worth, features.need_of)
)

POLICY_VIEWS = standard_views(choose)
_VIEW, _ACTIONS, _ACTION = POLICY_VIEWS.view, POLICY_VIEWS.actions, POLICY_VIEWS.action
_PLAYER, _BAKUGAN, _CARD = View("player"), View("bakugan"), View("card")
_HAND = sequence(
    "hand",
    lambda private: count(private.hand),
    lambda private, position: first_card(1 << nth(private.hand, position), private.side),
    _CARD,
)
_TEAM = sequence("team", lambda: TEAM_SIZE, lambda it, position: (it << TEAM_SHIFT) + position, _BAKUGAN)


def _add_decision(name: str, about: str, question: Ask) -> None:
    _VIEW.add(name, about, lambda public: public.ask == question)


def _add_window(name: str, about: str, stage: Stage) -> None:
    _VIEW.add(name, about, lambda public: public.ask == Ask.PRIORITY and public.stage == stage)


def _add_type(kind: CardType) -> None:
    _CARD.add(f"is_{kind.name.lower()}", "Its type", lambda tables, it: tables.cards[it].type == kind)


_add_decision("energizing", "The decision is which card to energize, if any, at the start of a turn", Ask.ENERGIZE)
_add_decision("selecting", "It is which Bakugan to roll", Ask.SELECT)
_add_decision("aiming", "It is which core to aim at", Ask.AIM)
_add_decision("flipping", "It is whether to play the Flip that turned up", Ask.FLIP)
_add_decision("discarding", "It is which card to discard, down to the hand limit", Ask.HAND_LIMIT)
_add_decision("has_priority", "It is what to play in a window", Ask.PRIORITY)
_VIEW.add("in_effect", "It is a choice inside a card", lambda public: contains(ASKED_BY_ITEMS, public.ask))
_add_window("before_roll", "You have priority before the roll", Stage.SELECTED_WINDOW)
_add_window("power_window", "You have it in the Power window", Stage.POWER_WINDOW)
_add_window("victor_window", "You have it just before the attack", Stage.VICTOR_WINDOW)
_add_window("end_window", "You have it at the end of the turn", Stage.END_WINDOW)
_VIEW.add("is_victor", "You have won this turn's brawl", lambda public, private: public.turn.victor == private.side)
_VIEW.add(
    "need",
    "How much more would turn the open brawl, or 0",
    lambda public, tables, policy_state: _need(public, tables, policy_state),
)
_VIEW.add("batch", "The items on the batch", lambda public: public.batch_count)
_VIEW.add(
    "damage_left",
    "Of the attack under way, or 0",
    lambda public: public.attacks[public.attack_count - 1].left if public.attack_count else 0,
)
_VIEW.add("me", "You", lambda private: private.side, _PLAYER)
_VIEW.add("opponent", "Your opponent", lambda private: 1 - private.side, _PLAYER)
_VIEW.add("hand", "Your hand", lambda: 0, _HAND)

_PLAYER.add("deck", "The cards left in the deck", lambda public, it: public.players[it].deck_count)
_PLAYER.add("hand_size", "The cards in hand", lambda public, it: public.players[it].hand_count)
_PLAYER.add("discards", "The cards in the discard pile", lambda public, it: public.players[it].discard_count)
_PLAYER.add("energy", "Energy cards, charged or not", lambda public, it: public.players[it].energy)
_PLAYER.add("available", "Energy that can be spent now", lambda public, tables, it: energy_at_hand(public, tables, it))
_PLAYER.add("played", "The cards played this turn", lambda public, it: public.turn.sides[it].played)
_PLAYER.add("open", "How many of its Bakugan are open", lambda public, it: count(public.open & team_of(it)))
_PLAYER.add("active", "Its active Bakugan", lambda public, it: public.players[it].active, _BAKUGAN)
_PLAYER.add("team", "All three", lambda it: it, _TEAM)

_BAKUGAN.add("power", "Its B-Power now", lambda public, tables, it: _strength(public, tables, it)[0])
_BAKUGAN.add("damage", "Its Damage Rating now", lambda public, tables, it: _strength(public, tables, it)[1])
_BAKUGAN.add("is_open", "It is open", lambda public, it: is_open(public, it))
_BAKUGAN.add("cores", "How many it holds", lambda public, it: count(public.held[it]))
_BAKUGAN.add("card", "Its top card", lambda public, it: public.top[it], _CARD)

_CARD.add_card_test(
    "is_card",
    "It has that id or name",
    lambda tables, it, tag: tables.cards[it].tag == tag,
    lambda card: card["type"] != CORE,
    "card",
)
for _kind in (CardType.ACTION, CardType.FLIP, CardType.HERO, CardType.EVO):
    _add_type(_kind)
_CARD.add("cost", "As printed", lambda tables, it: tables.cards[it].cost)
_CARD.add(
    "price", "What you would pay now", lambda public, private, tables, it: price_of(public, tables, it, private.side)
)
_CARD.add(
    "copies",
    "In your hand",
    lambda private, tables, it: count(private.hand & tables.cards[it].copies) * (owner_of(it) == private.side),
)
_CARD.add(
    "keep_worth",
    "To `default`, of keeping it in hand, in points of damage",
    lambda public, private, tables, policy_state, it: _keep_worth(public, private, tables, policy_state, it),
)
_CARD.add(
    "play_worth",
    "To `default`, of playing it now",
    lambda public, private, tables, policy_state, it: _worth(public, private, tables, policy_state, it),
)

_ACTIONS.add(
    "decline",
    "Passing or declining. An error where that is not legal",
    lambda actions: features.declining(actions),
    _ACTION,
)
_ACTION.add("is_decline", "It passes, declines or stops", lambda actions, it: actions.kinds[it] == Act.PASS)
_ACTION.add("is_reroll", "It rerolls a miss", lambda actions, it: actions.kinds[it] == Act.REROLL)
_ACTION.add(
    "is_energize",
    "It energizes a card: at the start of a turn, or later under the short rules",
    lambda public, actions, it: actions.kinds[it] == (Act.CHOOSE if public.ask == Ask.ENERGIZE else Act.ENERGIZE),
)
_ACTION.add(
    "has_card", "It picks a card", lambda public, actions, tables, it: features.has_card(public, actions, tables, it)
)
_ACTION.add(
    "card", "That card", lambda public, actions, tables, it: features.card_of(public, actions, tables, it), _CARD
)
_ACTION.add(
    "bakugan",
    "While `selecting`: the one to roll",
    lambda public, actions, it: features.pick(public, actions, it, Ask.SELECT),
    _BAKUGAN,
)


def _add_core_gain(name: str, about: str, which: int) -> None:
    _ACTION.add(
        name,
        about,
        lambda public, private, actions, tables, it: cores.gain_from(
            public, private, tables, public.players[private.side].active, features.pick(public, actions, it, Ask.AIM)
        )[which],
    )


_add_core_gain("core_power", "While `aiming`: the B-Power to expect from that core", 0)
_add_core_gain("core_damage", "And the damage", 1)
