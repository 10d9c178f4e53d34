"""What one step is worth that does not change a Bakugan's numbers."""

from simcore.compiler.bits import count, without_lowest
from simcore.compiler.jit import inlined, kernel
from simcore.games.bakugan.policy.hand import face_worth, life_worth
from simcore.games.bakugan.policy.policy_state import PolicyState
from simcore.games.bakugan.records.state import Item, Private, Public
from simcore.games.bakugan.records.tables import Step, Tables
from simcore.games.bakugan.records.terms import EVERY, CardType, Family, Op, Zone
from simcore.games.bakugan.rules.reading import bit_of, controller_of, energy_at_hand, first_card, owner_of, team_of
from simcore.games.bakugan.rules.selections import can_stop, cards_on_table, is_attacked, selectable

_THE_GAME = 100.0
_DEAD_CARD_SHARE = 0.2
_USUAL_PRICE = 3
_TRIFLE = 0.01


@inlined
def table_worth(public: Public, tables: Tables, policy_state: PolicyState, card: int, zone: int) -> float:
    """Of a card in play or on the batch, to the side that has it."""
    printed = tables.cards[card]
    if printed.type == CardType.HERO:
        return policy_state.settings.hero * (1 + printed.cost)
    if printed.type == CardType.EVO:
        beneath = public.top[printed.bakugan] if zone == Zone.BATCH else public.under[card]
        return policy_state.settings.evolve * (
            face_worth(tables, policy_state, card) - face_worth(tables, policy_state, beneath)
        )
    return face_worth(tables, policy_state, card)


@inlined
def removal_worth(public: Public, tables: Tables, policy_state: PolicyState, step: Step, card: int, side: int) -> float:
    """What it is worth to `side` that a step takes this card from play or from the batch."""
    holder = controller_of(public, card)
    for place in range(public.batch_count if step.zone == Zone.BATCH else 0):
        holder = public.batch[place].side if public.batch[place].card == card else holder
    worth = table_worth(public, tables, policy_state, card, step.zone)
    if step.op == Op.CONTROL:
        return 2 * worth * (holder != side)
    return worth * (0.5 if step.op == Op.RETURN else 1.0) * (-1 if holder == side else 1)


@kernel
def _removing(public: Public, tables: Tables, policy_state: PolicyState, step: Step, item: Item) -> float:
    best, total, found = -_THE_GAME, 0.0, False
    for owner in range(2):
        cards = cards_on_table(public, tables, step, item.side, item.card, owner)
        while cards:
            worth = removal_worth(public, tables, policy_state, step, first_card(cards, owner), item.side)
            best, total, found, cards = max(best, worth), total + worth, True, without_lowest(cards)
    return total if step.amount == EVERY or not found else best


@inlined
def dead_cards(private: Private, tables: Tables) -> int:
    """Those in hand that can never be played from it."""
    return private.hand & ~(tables.plain[private.side] | tables.particular[private.side])


@inlined
def _ramp(public: Public, policy_state: PolicyState, side: int) -> float:
    return policy_state.settings.ramp * (
        1.0 if public.players[side].energy < policy_state.settings.energy_cap else _DEAD_CARD_SHARE
    )


@inlined
def _shortfall(public: Public, private: Private, tables: Tables, item: Item) -> int:
    """How much more Energy the rest of the hand could use."""
    cards, wanted = private.hand & ~dead_cards(private, tables), 0
    while cards:
        wanted += tables.cards[first_card(cards, private.side)].cost
        cards = without_lowest(cards)
    return max(0, wanted - energy_at_hand(public, tables, private.side))


@inlined
def _giving_up(
    private: Private, tables: Tables, policy_state: PolicyState, step: Step, item: Item, amount: int
) -> tuple[float, int]:
    """The cost of a step that takes cards from the side's own hand, and how many it takes."""
    preview, own = policy_state.workspace.preview, bit_of(item.card) * (owner_of(item.card) == private.side)
    fitting = private.hand & step.cards[private.side] & ~own
    dead, held = count(fitting & dead_cards(private, tables)), preview.hand if step.cards[0] == -1 else count(fitting)
    taken = min(dead if step.amount == EVERY and step.optional else amount, held)
    preview.hand -= taken
    return policy_state.settings.card * (taken - min(dead, taken) * (1 - _DEAD_CARD_SHARE)), taken


@kernel
def _taking(
    public: Public, private: Private, tables: Tables, policy_state: PolicyState, step: Step, item: Item, amount: int
) -> float:
    settings, op, zone, actor = policy_state.settings, step.op, step.zone, item.actor
    item.taken = 1
    if zone == Zone.PLAY or zone == Zone.BATCH:
        return _removing(public, tables, policy_state, step, item) * (1 if actor == item.side else -1)
    if op == Op.PLAY or op == Op.COPY:
        if zone == Zone.HAND and not private.hand & step.cards[private.side] & ~bit_of(item.card):
            return 0.0
        if zone == Zone.DISCARDED and not (public.turn.sides[0].discarded | public.turn.sides[1].discarded):
            return 0.0
        return settings.energy * _USUAL_PRICE + settings.card * (zone != Zone.HAND)
    if op == Op.REORDER:
        return _TRIFLE
    worth = 0.0
    if zone == Zone.HAND and actor == private.side:
        cost, item.taken = _giving_up(private, tables, policy_state, step, item, amount)
        worth = -cost
    elif zone == Zone.HAND or zone == Zone.ENEMY_HAND:
        item.taken = min(amount, public.players[actor ^ (zone == Zone.ENEMY_HAND)].hand_count)
        worth = settings.card * item.taken * (1 if zone == Zone.ENEMY_HAND else -1)
    elif zone == Zone.DISCARDS:
        item.taken = min(amount, public.players[actor].discard_count)
    if op == Op.ENERGIZE:
        return worth + _ramp(public, policy_state, actor) * min(item.taken, _USUAL_PRICE)
    if op == Op.SHUFFLE or op == Op.BOTTOM:
        return worth + life_worth(public, policy_state, actor) * item.taken
    if op == Op.SEARCH:
        return 2 * settings.card - life_worth(public, policy_state, actor)
    is_of_use = zone != Zone.THIS or tables.cards[item.card].type != CardType.FLIP
    return worth + settings.card * item.taken * (op == Op.RETURN) * (1.0 if is_of_use else _DEAD_CARD_SHARE)


@inlined
def _stopping(public: Public, tables: Tables, policy_state: PolicyState, step: Step, side: int) -> float:
    if not (can_stop(public, tables, step, side) if step.op == Op.STOP else is_attacked(public, side)):
        return 0.0
    left = public.attacks[public.attack_count - 1].left
    saved = policy_state.settings.card * min(left, _USUAL_PRICE) if step.op == Op.DRAW_DAMAGE else float(left)
    return saved + _THE_GAME * (left > public.players[side].deck_count)


@kernel
def step_worth(
    public: Public, private: Private, tables: Tables, policy_state: PolicyState, step: Step, item: Item, amount: int
) -> float:
    """To the step's actor. It notes in `item.taken` how many cards the step would move."""
    settings, op, actor = policy_state.settings, step.op, item.actor
    player, enemy = public.players[actor], public.players[1 - actor]
    if step.family == Family.CARDS:
        return _taking(public, private, tables, policy_state, step, item, amount)
    item.taken = 1
    if op == Op.DRAW or op == Op.ENERGIZE_TOP:
        item.taken = min(amount, player.deck_count)
        policy_state.workspace.preview.hand += item.taken * (op == Op.DRAW and actor == private.side)
        is_full = 0 < tables.options.hand_limit <= player.hand_count
        gain = _ramp(public, policy_state, actor) if op == Op.ENERGIZE_TOP else settings.card * (not is_full)
        return item.taken * (gain - life_worth(public, policy_state, actor))
    if op == Op.GAIN or op == Op.RECHARGE or op == Op.CHEAPEN_NEXT or op == Op.FREE_EVOS:
        usable = min(amount, player.energy) if op == Op.RECHARGE else _USUAL_PRICE if op == Op.FREE_EVOS else amount
        return _TRIFLE + 2 * settings.energy * min(usable, _shortfall(public, private, tables, item))
    if op == Op.BURN:
        return settings.ramp * (min(amount, enemy.energy) or -1)
    if op == Op.BURN_DOWN:
        return -settings.ramp * max(0, player.energy - amount)
    if op == Op.FREEZE:
        return 2 * settings.energy * min(amount, enemy.charged)
    if op == Op.ATTACK:
        return settings.offence * amount + _THE_GAME * (amount > enemy.deck_count)
    if op == Op.STOP or op == Op.DRAW_DAMAGE or op == Op.END_TURN:
        return _stopping(public, tables, policy_state, step, actor)
    if op == Op.RETRACT_AFTER:
        return settings.brawl / 2 * (count(public.open & team_of(1 - actor)) - count(public.open & team_of(actor)))
    if op == Op.RETRACT and step.selects:
        return settings.brawl * (
            1 if selectable(public, tables, step, actor, item.bakugan) & team_of(1 - actor) else -1
        )
    return _TRIFLE
