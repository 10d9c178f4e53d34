"""What could still happen this turn: the side's own combinations, the enemy's replies, and the Flips in each deck."""

from simcore.compiler.bits import count
from simcore.compiler.jit import inlined, kernel
from simcore.games.bakugan.expert.features import MOST_ENERGY, POWER_STEP, Notes, Play
from simcore.games.bakugan.policy.policy_state import PolicyState
from simcore.games.bakugan.policy.preview import preview_card
from simcore.games.bakugan.policy.situation import swing_of
from simcore.games.bakugan.records.state import Private, Public
from simcore.games.bakugan.records.tables import DEAREST_LISTED, Role, Tables
from simcore.games.bakugan.records.terms import CardType, Op
from simcore.games.bakugan.rules.prices import price_of
from simcore.games.bakugan.rules.reading import cores_of, factions_of, first_card, has_type_among
from simcore.games.bakugan.rules.standing import fits

_SHARE_STEPS = 40
_COUNT_STEPS = 4
_CARDS_A_STEP = 3


@inlined
def in_steps(power: float) -> int:
    """Rounded away from 0, so that the least lead is not a tie."""
    steps = int((abs(power) + POWER_STEP - 1) / POWER_STEP)
    return -steps if power < 0 else steps


@inlined
def in_card_steps(cards: int) -> int:
    """To the nearest. A number that is known not to be negative divides faster."""
    return max(0, cards + 1) // _CARDS_A_STEP


@inlined
def cards_with(tables: Tables, theme: int, owner: int) -> int:
    return count(tables.hints.themed[theme][owner])


@inlined
def affordable(tables: Tables, cards: int, owner: int, energy: int) -> int:
    return cards & tables.costing_at_most[min(energy, DEAREST_LISTED)][owner] if energy >= 0 else 0


@inlined
def share_of(cards: int, unseen: int) -> int:
    """In fortieths, rounded up."""
    return (_SHARE_STEPS * count(cards) + max(1, count(unseen)) - 1) // max(1, count(unseen))


@inlined
def expected_in_hand(public: Public, notes: Notes, cards: int, owner: int) -> int:
    """In quarters of a card."""
    player = public.players[owner]
    hidden = count(cards & ~player.shown) * (player.hand_count - count(player.shown))
    return _COUNT_STEPS * count(cards & player.shown) + (_COUNT_STEPS * hidden + 1) // max(
        1, count(notes.unseen[owner])
    )


@kernel
def stops_for(public: Public, tables: Tables, cards: int, owner: int, attacker: int) -> int:
    """Those of the owner's cards that are Flips which could Stop that Bakugan."""
    flips, stops = cards & tables.hints.roles[Role.STOPPING][owner] & tables.of_type[CardType.FLIP][owner], 0
    factions, cores = factions_of(public, tables, attacker), cores_of(public, tables, attacker)
    while flips:
        card = tables.cards[first_card(flips, owner)]
        index, works = card.resolution, True
        while tables.steps[index].op != Op.END:
            step, index = tables.steps[index], index + 1
            if step.op == Op.STOP and step.cores:
                works = has_type_among(tables, cores, step.cores)
            elif step.op == Op.STOP and step.factions:
                works = fits(factions, step.factions, step.non)
        stops, flips = stops | flips & card.copies * works, flips & ~card.copies
    return stops


@kernel
def replies_beating(tables: Tables, notes: Notes, enemy: int, lead: float) -> int:
    """The enemy's replies that could each make up that lead."""
    cards, found = notes.replies, 0
    while cards:
        card = first_card(cards, enemy)
        power, copies = tables.hints.potentials[card].power, cards & tables.cards[card].copies
        if tables.cards[card].type == CardType.EVO:
            power -= notes.top_power
        found, cards = found | copies * (power >= lead), cards ^ copies
    return found


@inlined
def _added_damage(policy_state: PolicyState) -> float:
    preview, situation = policy_state.workspace.preview, policy_state.workspace.situation
    gain = preview.damage * (1 + situation.doubles)
    return gain + (situation.attack + gain) * (preview.doubles and not situation.doubles)


@kernel
def preview_play(
    public: Public, private: Private, tables: Tables, policy_state: PolicyState, card: int, play: Play
) -> None:
    preview, side = policy_state.workspace.preview, private.side
    play.price = price_of(public, tables, card, side)
    play.worth = play.later_worth = preview_card(public, private, tables, policy_state, card, 0)
    play.swing = play.later_swing = swing_of(public, policy_state)
    play.damage = play.later_damage = _added_damage(policy_state)
    play.preview = preview
    if preview.counts_earlier_plays or preview.counts_hand:
        # With as many played before it as there are, Fury is on as well as Flow.
        earlier = max(1, public.players[side].hand_count - 1) if preview.counts_hand else 1
        play.later_worth = preview_card(public, private, tables, policy_state, card, earlier)
        play.later_swing, play.later_damage = swing_of(public, policy_state), _added_damage(policy_state)


@kernel
def best_of_others(notes: Notes, left_out: int, energy: int) -> tuple[float, float]:
    """The most that the other plays could add to the brawl with that Energy, and the most to the attack."""
    energy = max(0, min(energy, MOST_ENERGY))
    for spent in range(energy + 1):
        notes.best_swing[spent] = notes.best_damage[spent] = 0.0
    for place in range(notes.play_count):
        play = notes.plays[place]
        is_later = left_out >= 0 and (not play.preview.counts_hand or notes.can_empty_hand)
        swing, damage = (play.later_swing, play.later_damage) if is_later else (play.swing, play.damage)
        for spent in range(energy if place != left_out else -1, play.price - 1, -1):
            notes.best_swing[spent] = max(notes.best_swing[spent], notes.best_swing[spent - play.price] + swing)
            notes.best_damage[spent] = max(notes.best_damage[spent], notes.best_damage[spent - play.price] + damage)
    return notes.best_swing[energy], notes.best_damage[energy]
