"""What a user's policy sees of Pig."""

from simcore.games.pig.policies import hold_at_total
from simcore.games.pig.state import Move
from simcore.players.standard_views import standard_views

POLICY_VIEWS = standard_views(hold_at_total)
_VIEW, _ACTIONS, _ACTION = POLICY_VIEWS.view, POLICY_VIEWS.actions, POLICY_VIEWS.action

_VIEW.add("score", "Your banked score", lambda public, private: public.sides[private.side].score)
_VIEW.add("opponent_score", "Your opponent's", lambda public, private: public.sides[1 - private.side].score)
_VIEW.add("turn_total", "What holding would bank", lambda public: public.turn_total)
_VIEW.add("target", "The score that wins", lambda tables: tables.target)
_ACTIONS.add("roll", "Rolling", lambda: Move.ROLL.value, _ACTION)
_ACTIONS.add("hold", "Holding", lambda: Move.HOLD.value, _ACTION)
_ACTION.add("is_roll", "It rolls, and does not hold", lambda it: it == Move.ROLL)
