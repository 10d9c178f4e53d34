"""What is at stake now, and so what a preview is worth."""

from simcore.compiler.jit import inlined, kernel
from simcore.games.bakugan.policy.policy_state import PolicyState
from simcore.games.bakugan.records.state import Public, Stage
from simcore.games.bakugan.records.tables import Tables
from simcore.games.bakugan.rules.combat import attack_of
from simcore.games.bakugan.rules.reading import is_before, is_open
from simcore.games.bakugan.rules.standing import strength

_WHILE_OPEN = 0.4
"""How sure an attack is, by the side that leads a brawl that is still open."""


@kernel
def take_stock(public: Public, tables: Tables, policy_state: PolicyState, side: int) -> None:
    situation, stage, victor = policy_state.workspace.situation, public.stage, public.turn.victor
    own, opposing = public.players[side].active, public.players[1 - side].active
    situation.need = situation.attack = situation.threat = 0
    situation.attacking = situation.defending = 0.0
    if stage == Stage.POWER_WINDOW:
        power, situation.own_damage, _, situation.doubles, _ = strength(public, tables, own)
        enemy_power, situation.enemy_damage, _, situation.enemy_doubles, situation.enemy_shadows = strength(
            public, tables, opposing
        )
        situation.attack, situation.threat = situation.own_damage, situation.enemy_damage
        situation.own_number = situation.own_damage if public.turn.by_damage else power
        situation.enemy_number = situation.enemy_damage if public.turn.by_damage else enemy_power
        if is_open(public, opposing):
            situation.need = max(1 - is_open(public, own), situation.enemy_number + 1 - situation.own_number)
        situation.attacking, situation.defending = (
            _WHILE_OPEN * (not situation.need),
            _WHILE_OPEN * (situation.need > 0),
        )
    elif stage == Stage.VICTOR_WINDOW and victor == side:
        situation.attack, _, situation.doubles = attack_of(public, tables, side)
        situation.attacking = is_open(public, own)
    elif stage == Stage.VICTOR_WINDOW:
        situation.threat, _, situation.enemy_doubles = attack_of(public, tables, 1 - side)
        situation.defending, situation.enemy_shadows = 1.0, strength(public, tables, opposing)[4]


@inlined
def swing_of(public: Public, policy_state: PolicyState) -> float:
    """How far the preview moves the open brawl toward the side."""
    preview, situation = policy_state.workspace.preview, policy_state.workspace.situation
    if preview.by_damage and not public.turn.by_damage:
        lead = situation.own_damage + preview.damage - max(0.0, situation.enemy_damage + preview.enemy_damage)
        return lead - 1 + situation.need if lead > 0 else 0.0
    own, enemy = (
        (preview.damage, preview.enemy_damage) if public.turn.by_damage else (preview.power, preview.enemy_power)
    )
    return own - max(enemy, -situation.enemy_number)


@inlined
def brawl_worth(policy_state: PolicyState) -> float:
    return (
        policy_state.settings.brawl + policy_state.workspace.situation.attack + policy_state.workspace.situation.threat
    )


@kernel
def worth_of(public: Public, policy_state: PolicyState, side: int) -> float:
    preview, situation, worth = (
        policy_state.workspace.preview,
        policy_state.workspace.situation,
        policy_state.workspace.preview.worth,
    )
    if public.stage == Stage.POWER_WINDOW:
        swing, lead = swing_of(public, policy_state), situation.own_number - situation.enemy_number
        if situation.need and (preview.rerolls or is_open(public, public.players[side].active)):
            worth += brawl_worth(policy_state) * (1.0 if swing >= situation.need else 0.2 * swing / situation.need)
        elif not situation.need and swing < 0 and lead + swing <= 0:
            worth -= brawl_worth(policy_state)
    elif is_before(public, Stage.POWER_WINDOW):
        worth += (
            policy_state.settings.power * (preview.power - preview.enemy_power) / 100 + preview.damage
        ) * _WHILE_OPEN
    if situation.attacking:
        gain = preview.damage * (1 + situation.doubles)
        gain += (situation.attack + gain) * (preview.doubles and not situation.doubles)
        gain += policy_state.settings.frost * min(preview.frost, 4) * (situation.attack + gain)
        worth += situation.attacking * policy_state.settings.offence * gain
    if situation.defending:
        worth -= situation.defending * max(preview.enemy_damage * (1 + situation.enemy_doubles), -situation.threat)
    return worth
