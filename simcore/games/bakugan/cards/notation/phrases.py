"""The English for one step, condition or trigger."""

from enum import IntEnum

from simcore.games.bakugan.cards.notation.program import NO_LIMIT, Instruction
from simcore.games.bakugan.records.terms import (
    ALL_CORE_TYPES,
    EVERY,
    NUMBERED_STATS,
    CoreType,
    Counter,
    Faction,
    Op,
    Stat,
    Trait,
    Trigger,
    Who,
    Zone,
)

STAT_WORDS = {
    Stat.POWER: "B-Power",
    Stat.DAMAGE: "damage",
    Stat.FROST: "FrostStrike",
    Stat.DOUBLESTRIKE: "DoubleStrike",
    Stat.SHADOWSTRIKE: "ShadowStrike",
}
TRAIT_WORDS = {
    Trait.ALL_FACTIONS: "this Bakugan is of every faction",
    Trait.SHARES_CORES: "this Bakugan also counts its teammates' cores as its own",
    Trait.DOUBLE_ENERGY: "each of your Energy cards gives 2 Energy",
    Trait.BOTH_MODES: "you may take both modes of a Battle Mastery",
    Trait.REROLL_ONCE: "once a turn, this Bakugan may Reroll after a miss",
    Trait.REROLL_ALWAYS: "this Bakugan may Reroll after every miss",
    Trait.PLAYABLE_FROM_DISCARDS: "this can be played from your discard pile",
    Trait.EXTRA_DRAW: "both players draw one more card at the start of a turn",
}
_COUNTS = {
    Counter.HAND: "cards in your hand",
    Counter.ENEMY_HAND: "cards in your opponent's hand",
    Counter.HAND_DEFICIT: "cards by which your opponent's hand is larger",
    Counter.ENERGY: "your Energy cards",
    Counter.HEROES: "your Heroes",
    Counter.DISCARDS: "cards in your discard pile",
    Counter.DISCARDED_FLIPS: "Flips in your discard pile",
    Counter.CARDS_PLAYED: "cards you have played this turn",
    Counter.OTHER_CARDS_PLAYED: "other cards you have played this turn",
    Counter.ACTIONS_PLAYED: "Actions you have played this turn",
    Counter.FACTIONS_PLAYED: "factions you have played this turn",
    Counter.DEAREST_PLAYED: "the highest cost you have played this turn",
    Counter.OPEN_BAKUGAN: "your open Bakugan",
    Counter.TEAM: "your {} Bakugan",
    Counter.TEAM_CORES: "cores your team holds",
    Counter.CONTROL: "your Heroes named {}",
    Counter.COPIES: "your copies of this in play",
    Counter.CORES: "cores the Bakugan holds",
    Counter.POWER: "the Bakugan's B-Power",
    Counter.DAMAGE: "the Bakugan's damage",
    Counter.FROST: "the Bakugan's FrostStrike",
    Counter.X: "X",
    Counter.FIRST_SHARE: "the first part",
    Counter.SECOND_SHARE: "the rest",
    Counter.DEALT: "the damage dealt",
    Counter.CARD: "the number of cards in the step before",
    Counter.COST: "that card's cost",
}
_FACTS = {
    Counter.TEAM: "your team has a Bakugan that is {}",
    Counter.CONTROL: "you control {}",
    Counter.TEAM_HOLDING: "your team holds a {}",
    Counter.HOLDING: "the Bakugan holds a {}",
    Counter.FACTION: "the Bakugan is {}",
    Counter.TURBO: "you have the most Energy cards",
    Counter.DOMINATION: "your team holds the most cores",
    Counter.ALONE: "the Bakugan is its team's only open Bakugan",
    Counter.UNDERDOG: "the Bakugan has less B-Power than the open opposing Bakugan",
    Counter.FLOW: "you played a card earlier this turn",
    Counter.DONE: "so",
}
_EVENTS = {
    Trigger.PLAY: "when you play this",
    Trigger.DISCARDED: "when this is discarded",
    Trigger.OPENING: "as {bakugan} opens, without the batch",
    Trigger.OPEN: "when {bakugan} opens",
    Trigger.VICTOR: "when {bakugan} becomes Victor",
    Trigger.SELECT: "when you select {bakugan} to roll",
    Trigger.ATTACK: "when {bakugan} attacks",
    Trigger.PLAYING_ON_THIS: "when you play any {card} on {bakugan}",
    Trigger.PLAYING: "when you play any {card}",
    Trigger.ENEMY_PLAYING: "when your opponent plays any {card}",
    Trigger.DISCARD: "when you discard a card",
    Trigger.DEALING: "when an attack of yours has dealt damage",
    Trigger.DAMAGED: "when an attack has dealt you damage",
    Trigger.END: "at the end of the turn",
}
_BAKUGAN = {
    Who.THIS: "this Bakugan",
    Who.IT: "that Bakugan",
    Who.ACTIVE: "your active Bakugan",
    Who.OPPOSING: "the opposing Bakugan",
    Who.ATTACKS: "each attack by your Bakugan",
    Who.EITHER_ACTIVE: "the active Bakugan that this card selects",
}
_ZONES = {
    Zone.HAND: " from hand",
    Zone.ENEMY_HAND: " from your opponent's revealed hand",
    Zone.DISCARDS: " from your discard pile",
    Zone.DISCARDED: " that was discarded this turn",
    Zone.DECK: "",
    Zone.TOP: " from the top {} of your deck",
    Zone.ENEMY_TOP: " from the top {} of your opponent's deck",
    Zone.PLAY: " in play",
    Zone.BATCH: " on the batch",
}
_STEPS = {
    Op.SPLIT: "split X in two",
    Op.COIN: "try for heads on a coin",
    Op.SET_POWER: "the base B-Power of {who} becomes {amount}",
    Op.RETRACT: "retract {who}",
    Op.REROLL: "Reroll the active Bakugan",
    Op.BY_DAMAGE: "this turn's Victor is decided by damage",
    Op.DRAW: "draw {amount}",
    Op.ENERGIZE_TOP: "Energize the top {amount} of the deck",
    Op.REVEAL_TOP: "reveal your top card",
    Op.GAIN: "gain {amount} Energy",
    Op.RECHARGE: "recharge {amount} of your Energy cards",
    Op.BURN: "destroy {amount} of {owner} Energy cards",
    Op.BURN_DOWN: "destroy own Energy cards down to {amount}",
    Op.FREEZE: "uncharge {amount} of your opponent's Energy cards, which skip this turn's recharge",
    Op.CHEAPEN_NEXT: "your next card this turn costs {amount} less",
    Op.FREE_EVOS: "play Evos for free this turn",
    Op.ATTACK: "make an attack of {factions} for {amount}",
    Op.DRAW_DAMAGE: "draw the attack's remaining damage instead of taking it",
    Op.RETRACT_AFTER: "retract every Bakugan after this attack",
    Op.END_TURN: "end the turn at once, with no more damage, retracting or recharge",
    Op.ATTACH: "attach {amount} {core} from the field to {who}",
    Op.DETACH: "put {amount} of the cores of {holder} back on the field",
    Op.SWAP: "swap {amount} of the cores of {who} with the opposing Bakugan's",
    Op.PEEK: "turn {amount} of the field's cores face up",
    Op.DISCARD: "discard {cards}",
    Op.ENERGIZE: "Energize {cards}",
    Op.SHUFFLE: "shuffle {cards} into your deck",
    Op.SEARCH: "search your deck for {cards}, to put in hand",
    Op.PLAY: "play {cards} for free",
    Op.COPY: "copy {cards}",
    Op.DESTROY: "destroy {cards}",
    Op.RETURN: "return {cards} to its owner's hand",
    Op.BOTTOM: "put {cards} on the bottom of your deck",
    Op.CONTROL: "take control of {cards}",
    Op.NEGATE: "negate {cards}",
    Op.REORDER: "reorder {cards}",
    Op.DISCOUNT: "each {card} of yours costs {amount} less",
    Op.FREE: "this is free",
    Op.FREE_BY_DISCARDING: "you may discard {amount} to play this for free",
    Op.WIN: "you win the game",
}


def title_of(member: IntEnum) -> str:
    return member.name.title().replace("_", " ")


def _listed(kind: type[IntEnum], members: int) -> str:
    return " or ".join(title_of(member) for member in kind if members >> member & 1)


def _factions(step: Instruction) -> str:
    factions = _listed(Faction, step.factions)
    return f"non-{factions}" if step.non else factions


def _filled(words: str, step: Instruction) -> str:
    kind = CoreType if step.counter in (Counter.HOLDING, Counter.TEAM_HOLDING) else Faction
    return words.format(_listed(kind, step.counted) or step.cards.name)


def times(step: Instruction) -> str:
    if step.counter == Counter.ONE:
        return ""
    return _filled(f" × {_COUNTS[step.counter]}" if step.counter in _COUNTS else f" if {_FACTS[step.counter]}", step)


def condition_words(test: Instruction) -> str:
    if test.counter in _FACTS and test.low == 1 and (test.high == NO_LIMIT or test.counter not in _COUNTS):
        return _filled(_FACTS[test.counter], test)
    what = _filled(_COUNTS.get(test.counter) or f"({_FACTS[test.counter]})", test)
    if test.low == test.high:
        return f"{what} = {test.low}"
    return f"{what} ≥ {test.low}" if test.high == NO_LIMIT else f"{what} ≤ {test.high}"


def event_words(head: Instruction, has_bakugan: bool) -> str:
    bakugan = "this Bakugan" if has_bakugan else "a Bakugan of yours"
    return _EVENTS[head.trigger].format(bakugan=bakugan, card=_card(head))


def _card(step: Instruction) -> str:
    cards = step.cards
    words = [
        "other" if step.other else "",
        "enemy" if step.enemy else "",
        _listed(Faction, cards.factions),
        " or ".join(map(title_of, cards.types)) or "card",
        f"named {cards.name}" if cards.name else "",
        "for that Bakugan" if step.for_it else "",
        f"costing {cards.cheapest} or more" if cards.cheapest else "",
        "that was not played this turn" if step.older else "",
        f"costing {cards.dearest} or less" if cards.dearest != NO_LIMIT else "",
    ]
    return " ".join(filter(None, words))


def _bakugan(step: Instruction) -> str:
    """A gainer and a loser are the active ones, or with `stat_targets=any` a selection."""
    if step.who in _BAKUGAN:
        return _BAKUGAN[step.who]
    if step.who in (Who.GAINER, Who.LOSER) and not (step.friendly or step.enemy or step.other or step.older):
        fitting = f" ({_factions(step)} only)" if step.factions else ""
        return f"{'your' if step.who == Who.GAINER else 'the opposing'} Bakugan{fitting}"
    side = "friendly" if step.friendly else "enemy" if step.enemy else ""
    words = [
        "every" if step.who == Who.ALL else "another" if step.other else "one",
        "open" if step.who == Who.OPEN else "",
        side,
        _factions(step),
        "Bakugan",
        "that did not open this turn" if step.older else "",
    ]
    return " ".join(filter(None, words))


def _amount(step: Instruction) -> str:
    if step.amount == EVERY:
        return "any number of" if step.optional else "all"
    return f"up to {step.amount}" if step.optional and step.amount > 1 else str(step.amount)


def change_words(stat: Stat, amount: int) -> str:
    return f"{amount:+} {STAT_WORDS[stat]}" if stat in NUMBERED_STATS else STAT_WORDS[stat]


def step_words(step: Instruction) -> str:
    if step.op == Op.CHANGE:
        return f"{_bakugan(step)} gets {change_words(step.stat, step.amount)}{times(step)}"
    if step.op == Op.STOP:
        holder = f"an attack by a Bakugan that holds a {_listed(CoreType, step.cores)}"
        return f"Stop {holder if step.cores else f'an attack of {_factions(step)}' if step.factions else 'any attack'}"
    single = {Zone.THIS: "this card", Zone.IT: "that card"}.get(step.zone)
    plural = "(s)" if step.amount > 1 else ""
    words = _STEPS[step.op].format(
        amount=_amount(step),
        who=_bakugan(step),
        factions=_factions(step),
        owner="your opponent's" if step.enemy else "one player's",
        holder="an enemy Bakugan" if step.who == Who.HOLDER else "every enemy Bakugan",
        core="core" if step.cores == ALL_CORE_TYPES else _listed(CoreType, step.cores),
        card=_card(step),
        cards=single or f"{_amount(step)} {_card(step)}{plural}{_ZONES.get(step.zone, '').format(step.depth)}",
    )
    if step.op == Op.ENERGIZE and step.zone == Zone.PLAY:
        words += ", for its controller"
    if step.op == Op.REROLL:
        words += " (Power window only)"
    if step.uncharged:
        words += ", uncharged"
    if step.optional and step.amount == 1:
        words = f"may {words}"
    return words + times(step)
