"""The fields that a user's policy reads."""

import numpy as np
import pytest

import analysis
from simcore.games.bakugan.records.state import Ask, Stage
from simcore.players.user_policy import compile_policy
from simcore.registry import GAMES, find_game
from simcore.runtime.game_runner import GameRunner
from tests.simcore.bakugan import table as bakugan
from tests.support import ROOT, match_of

GUARDS = {
    "bakugan": {
        "card": "action.has_card",
        "bakugan": "view.selecting",
        "core_power": "view.aiming",
        "core_damage": "view.aiming",
        "decline": "actions[0].is_decline",
    },
    "bionicle": {
        "warrior": "not action.is_end_turn",
        "target": "action.has_target",
        "end_turn": "actions[0].is_end_turn",
    },
    "pig": {},
}
A_CARD = {"bakugan": "BB-16", "bionicle": "Tahu"}


def views_of(view, found):
    if view and view.name not in found:
        found[view.name] = view
        for field in (*view.fields.values(), *filter(None, [view.item])):
            views_of(field.gives, found)
    return found


def all_views(game):
    policy_views = find_game(game).policy_views()
    return views_of(policy_views.actions, views_of(policy_views.view, {}))


def source_that_reads_everything(game):
    """A policy that adds every number that it can reach into its memory, with a function for each view."""
    lines = ["import analysis"]
    for name, view in all_views(game).items():
        lines += [f"def read_{name}(it, view, actions):", "    total, action = 0.0, it"]
        if view.item:
            lines += [
                "    for each in it:",
                f"        total = 0.99 * total + read_{view.item.gives.name}(each, view, actions)",
            ]
        for key, field in view.fields.items():
            value = f"it.{key}({'Hau' if key == 'wears' else A_CARD[game]!r})" if field.look_up_name else f"it.{key}"
            value = f"read_{field.gives.name}({value}, view, actions)" if field.gives else value
            guard = GUARDS[game].get(key, "True") if name.startswith("action") else "True"
            if key != "memory":
                lines.append(f"    if {guard}: total = 0.99 * total + {value}")
        lines.append("    return total")
    lines += ["@analysis.policy", "def reader(view, actions):"]
    lines += ["    view.memory[0] = read_view(view, view, actions) + read_actions(actions, view, actions)"]
    return "\n".join([*lines, "    return actions.random"])


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_no_field_changes_when_all_that_is_unseen_is_dealt_again(game, tmp_path):
    (tmp_path / "reader.py").write_text(source_that_reads_everything(game), encoding="utf-8")
    match, kernel = match_of(game, policy=tmp_path / "reader.py"), find_game(game).kernel()
    tables, dealt, sums = match.packed.tables, kernel.state.new(), []

    def read(state):
        actions, policy_state = kernel.actions.new(), kernel.policy_state.new()
        policy_state.settings = match.policies[0].settings
        kernel.legal_actions(state, tables, actions)
        match.policies[0].choose(
            state.public, state.private[state.public.status.to_move], actions, tables, policy_state
        )
        return policy_state.memory[0]

    for number in range(3):
        for luck, (_, state) in enumerate(list(GameRunner(match).steps(number))[:-1][:300]):
            side = state.public.status.to_move
            kernel.redeal(state.public, state.private[side], side, tables, luck, dealt)
            sums.append(read(state))
            assert read(dealt) == sums[-1]
    assert np.isfinite(sums).all() and len(set(sums)) > 50


@pytest.mark.parametrize("game", GAMES)
def test_the_manual_names_every_field(game):
    page = (ROOT / "docs" / "policy-fields.md").read_text(encoding="utf-8")
    text = page.partition("\n## ")[0] + page.split(f"## {find_game(game).title}")[1].partition("\n## ")[0]
    assert [key for view in all_views(game).values() for key in view.fields if f"`{key}" not in text] == []


@pytest.mark.parametrize("game", ["bakugan"])
def test_bakugan_s_fields_in_a_set_position(game):
    @analysis.policy
    def noting(view, actions):
        me, card = view.me, actions[1].card
        numbers = (
            me.deck,
            me.available,
            view.opponent.active.power,
            view.need,
            len(view.hand),
            card.price,
            card.copies,
        )
        for place, number in enumerate(numbers):
            view.memory[place] = number
        view.memory[7] = view.power_window and card.is_card("Ice Wall") and not card.is_card("BB-13")
        return actions.decline

    table = bakugan.Table(
        bakugan.Side(hand="BB-16 BB-16 BB-142", energy=5), bakugan.Side(in_play="BB-216"), Stage.POWER_WINDOW
    )
    choose, policy_state = (
        compile_policy(noting, bakugan.KERNEL, bakugan.GAME.policy_views(), bakugan.all_cards()),
        bakugan.KERNEL.policy_state.new(),
    )
    assert (
        table.asked == (Ask.PRIORITY, 0)
        and choose(table.public, table.state.private[0], table.actions(), table.tables, policy_state) == 0
    )
    assert list(policy_state.memory[:8]) == [30, 5, 1000, 501, 3, 4, 2, 1]


def test_bionicle_s_wounds_and_chances_are_what_then_happens():
    @analysis.policy
    def killing(view, actions):
        for action in actions:
            if action.is_strike and action.hit_chance == 1 and action.wounds >= action.target.life:
                return action
        for action in actions:
            if action.is_move and action.row > action.warrior.row:
                return action
        return actions[0]

    events = analysis.events("bionicle", games=10, policy=[killing, "berserker"], set="toa.strike=9").frame
    strikes = events.index[(events.kind == "strike") & (events.side == "spirit")]
    assert len(strikes) > 10 and set(events.kind[strikes + 2]) == {"death"}
    assert (
        not events.query("kind == 'move' and side == 'spirit'").text.str.contains("from Makuta's .. to Spirit's").any()
    )
