"""The English for targets, conditions, amounts and stats, which cards and replays share."""

from typing import NamedTuple

from simcore.games.bionicle.notation.parsed import ANY_LIFE, ZONES, Condition, Selector, Step
from simcore.games.bionicle.records.board import EVERY_ROW, FARTHEST, Shape
from simcore.games.bionicle.records.clauses import AFFLICTIONS, Aim, Pick, Quality, Stat, Timing

_REFERENCES = {
    Aim.SELF: "this warrior",
    Aim.ATTACKER: "the attacker",
    Aim.VICTIM: "the victim",
    Aim.TARGET: "the target",
    Aim.SUBJECT: "it",
}
_NOUNS = {
    Aim.FRIEND: ("friend", "friends"),
    Aim.ENEMY: ("enemy", "enemies"),
    Aim.OTHER: ("other warrior", "other warriors"),
    Aim.EMPTY_CELL: ("empty cell", "empty cells"),
    Aim.HIDDEN_ENEMY: ("face-down enemy", "face-down enemies"),
    Aim.FALLEN_FRIEND: ("fallen friend", "fallen friends"),
}
_SHAPES = {
    Shape.LINE: " in the row or the column of {}",
    Shape.ROW: " in the row of {}",
    Shape.COLUMN: " in the column of {}",
    Shape.AHEAD: " straight ahead of {}",
    Shape.BEHIND: " straight behind {}",
    Shape.DIAGONAL: " on a diagonal of {}",
}
_ENDINGS = {Timing.STRIKE: "has struck", Timing.MOVE: "moves", Timing.WOUND: "is wounded", Timing.HEAL: "is healed"}
_CHANGES = {
    Stat.STRIKE_ARMOUR: "gets armour {amount} against strikes",
    Stat.EFFECT_ARMOUR: "gets armour {amount} against effects",
    Stat.POISON: "takes {wounds} at the start of each of its turns",
    Stat.REGENERATION: "is healed of {wounds} at the start of each of its turns",
    Stat.SHIELD: "gets a shield that stops the next {wounds}",
    Stat.DODGE: "will dodge the next {blows}",
    Stat.FROZEN: "cannot open by itself",
    Stat.FLYING: "can move over other warriors",
    Stat.PIERCING: "ignores armour",
    Stat.UNBLOCKABLE: "cannot be blocked",
    Stat.INVULNERABLE: "takes no wounds from enemies or from poison",
    Stat.IMMUNE: "is untouched by the steps of enemies' effects",
    Stat.INVISIBLE: "cannot be singled out by enemies",
    Stat.TAUNT: "must be struck first by enemies that can reach it",
    Stat.BODYGUARD: "takes the wounds that enemies aim at friends next to it",
    Stat.STEADFAST: "cannot be moved by enemies",
    Stat.VIGILANT: "can block while it is closed",
    Stat.LUCKY: "rolls a failed block again",
    Stat.SILENCED: "has no ability, power or trigger",
    Stat.MASK_SILENCED: "has no power or trigger from its mask",
    Stat.DISARMED: "cannot strike",
    Stat.ROOTED: "cannot move",
}


def counted(amount: int | str, noun: str) -> str:
    return f"{amount} {noun}" if str(amount) == "1" else f"{amount} {noun}s"


def amount_words(step: Step, signed: bool = False) -> str:
    if not step.dice:
        return f"{step.amount:+}" if signed else str(step.amount)
    sign = ("-" if step.dice < 0 else "+") if signed else ""
    dice = abs(step.dice) if abs(step.dice) > 1 else ""
    return f"{sign}{dice}d{step.faces}" + (f"{step.amount:+}" if step.amount else "")


def change_words(stat: Stat, amount: str) -> str:
    if stat not in _CHANGES:
        return f"gets {stat.name.lower()} {amount}"
    return _CHANGES[stat].format(amount=amount, wounds=counted(amount, "wound"), blows=counted(amount, "blow"))


def duration_words(stat: Stat, rounds: int | None, until: Timing) -> str:
    """`rounds` is None for a lasting change."""
    ending = f" until it {_ENDINGS[until]}" if until else ""
    if rounds is not None:
        return (" for a round" if rounds == 1 else f" for {rounds} rounds") + (f", or{ending}" if until else "")
    if until or stat in (Stat.SHIELD, Stat.DODGE, Stat.FROZEN):
        return ending
    return " until it is cured" if stat in AFFLICTIONS else " while it lives"


def _rows_words(rows: frozenset[int]) -> str:
    zones, left = [], set(rows)
    for words, its_rows in ZONES.items():
        if its_rows <= left:
            zones.append(words.replace("own", "this side's").replace("enemy", "the other side's"))
            left -= its_rows
    return "" if rows == EVERY_ROW else f" {' or '.join(zones)}"


class GroupWords(NamedTuple):
    state: str
    kind: str
    place: str


def group_words(selector: Selector) -> GroupWords:
    centre = _REFERENCES[selector.centre]
    state = "".join(f"{quality.name.lower()} " for quality in sorted(selector.qualities))
    kind = f" ({' or '.join(selector.names)})" if selector.names else ""
    if selector.life != ANY_LIFE:
        least, most = selector.life
        kind += f" with life {least} or more" if least else f" with life {most} or less"
    within = f" within {selector.distance}" + ("" if selector.centre == Aim.SELF else f" of {centre}")
    place = {1: f" next to {centre}", FARTHEST: ""}.get(selector.distance, within)
    shape = _SHAPES.get(selector.shape, "").format(centre)
    is_one_cell = selector.distance == 1 and selector.shape in (Shape.AHEAD, Shape.BEHIND)
    place = shape.replace("straight", "directly") if is_one_cell else place + shape
    place += f" in clear sight of {centre}" if selector.in_sight else ""
    kind += f" with at least {counted(selector.tokens, 'token')}" if selector.tokens else ""
    return GroupWords(state, kind, place + _rows_words(selector.rows))


def _group(selector: Selector, is_plural: bool) -> str:
    state, kind, place = group_words(selector)
    place = "" if selector.aim == Aim.FALLEN_FRIEND else place
    return (
        state
        + _NOUNS[selector.aim][is_plural]
        + kind
        + place
        + (" (counting this warrior)" if selector.with_self else "")
    )


def _one_of(selector: Selector) -> str:
    words = _group(selector, False)
    return f"an{words}" if words.startswith("other") else f"{'an' if words[0] in 'aeiou' else 'a'} {words}"


def selector_words(selector: Selector, as_one: bool = False) -> str:
    if selector.aim in _REFERENCES:
        return _REFERENCES[selector.aim]
    if as_one or selector.pick == Pick.CHOSEN:
        return _one_of(selector)
    if selector.pick == Pick.ALL:
        return f"each {_group(selector, False)}"
    how = "first" if (selector.aim, selector.pick) == (Aim.FALLEN_FRIEND, Pick.NEAREST) else selector.pick.name.lower()
    if selector.most > 1:
        return f"each of {'' if how == 'random' else 'the '}{selector.most} {how} {_group(selector, True)}"
    return f"{'a' if how == 'random' else 'the'} {how} {_group(selector, False)}"


def condition_words(condition: Condition) -> str:
    selector, pips = condition.counted, condition.pips
    if condition.is_about_step:
        return "if that fails" if condition.negated else "if that works"
    if selector is None:
        return f"on a roll of {pips[0]}" + (f" to {pips[-1]}" if pips[1:] else "")
    if selector.aim in _REFERENCES:
        who, denial = _REFERENCES[selector.aim], " not" if condition.negated else ""
        if selector.tokens:
            return f"if {who} has at least {counted(selector.tokens, 'token')}"
        if selector.qualities == {Quality.MOVED}:
            return f"if {who} has{denial} moved in this turn"
        state, kind, place = group_words(selector)
        what = " or ".join(selector.names) or (state + kind + place).strip() or "on the field"
        return f"if {who} is{denial} {what}"
    if condition.negated:
        return f"if there is no {_group(selector, False)}"
    if condition.least > 1:
        besides = " besides this warrior" if selector.aim == Aim.FRIEND and not selector.with_self else ""
        return f"if there are at least {condition.least} {_group(selector, True)}{besides}"
    return f"if there is {_one_of(selector)}"
