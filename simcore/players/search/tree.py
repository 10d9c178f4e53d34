"""The tree below the root. A node is an information set: all that the side to move can see.

So no side's statistics depend on what it cannot see, and an action's index means the same on every visit.
"""

import math
from typing import Annotated

from simcore.compiler.jit import inlined
from simcore.contract.records import Array, Float, Int8, Int16, Int32, Int64, Record
from simcore.runtime.streams import Stream, below

FOLLOW_GUIDE = -1
MOST_STEPS = 12
"""Of one simulation inside the tree."""
_NODES = 2**15
_MOST_EDGES = 9
_VISITS_BEFORE_WIDENING = 4
_EXPLORATION = 0.5
_PRIOR_VARIANCE = 0.25
_REQUIRED_LEAD = 2.0
"""Standard errors by which an edge must beat the guide before it is taken without exploring."""


class Edge(Record):
    action: Int32
    visits: Int32
    total: Float
    squares: Float


class Node(Record):
    key: Int64
    visits: Int32
    width: Int32
    edges: Annotated[Array[Edge], _MOST_EDGES]
    """The first follows the guide. Others are added as the visits grow."""


class Step(Record):
    node: Int32
    edge: Int8
    side: Int8


class Tree(Record):
    node_count: Int64
    depth: Int64
    dice: Stream
    path: Annotated[Array[Step], MOST_STEPS]
    node_at: Annotated[Array[Int16], _NODES]
    """By a key's last bits. It is never cleared, so an entry counts only if its node has those bits."""
    nodes: Annotated[Array[Node], _NODES]
    """In the order of their making, so that a small search stays in the processor's cache."""


@inlined
def _add_edge(node: Node, action: int) -> int:
    edge = node.edges[node.width]
    edge.action, edge.visits, edge.total, edge.squares = action, 0, 0.0, 0.0
    node.width += 1
    return node.width - 1


@inlined
def _untried(node: Node, actions: int, dice: Stream) -> int:
    action, is_tried = below(dice, actions) - 1, True
    while is_tried:
        action, is_tried = (action + 1) % actions, False
        for index in range(1, node.width):
            is_tried = is_tried or node.edges[index].action == action
    return action


@inlined
def _explore(node: Node, actions: int, dice: Stream) -> int:
    """UCB1, with progressive widening."""
    if node.width < min(_MOST_EDGES, actions + 1) and node.visits >= _VISITS_BEFORE_WIDENING * node.width**2:
        return _add_edge(node, _untried(node, actions, dice))
    best, best_bound = 0, -math.inf
    for index in range(node.width):
        visits = max(1, node.edges[index].visits)
        bound = node.edges[index].total / visits + _EXPLORATION * math.sqrt(math.log(node.visits + 1) / visits)
        if bound > best_bound:
            best, best_bound = index, bound
    return best


@inlined
def _mean_and_variance(edge: Edge) -> tuple[float, float]:
    visits = max(1, edge.visits)
    mean = edge.total / visits
    return mean, (edge.squares - mean * edge.total + _PRIOR_VARIANCE) / visits**2


@inlined
def _exploit(node: Node) -> int:
    best, best_lead = 0, 0.0
    for index in range(1, node.width):
        (mean, variance), (guide, guide_variance) = (
            _mean_and_variance(node.edges[index]),
            _mean_and_variance(node.edges[0]),
        )
        lead = mean - guide - _REQUIRED_LEAD * math.sqrt(variance + guide_variance)
        if lead > best_lead:
            best, best_lead = index, lead
    return best


@inlined
def descend(tree: Tree, key: int, side: int, actions: int, exploring: bool) -> tuple[int, bool]:
    """The action to take in an information set, or FOLLOW_GUIDE, and whether the set was in the tree."""
    place = key & _NODES - 1
    is_new = tree.node_at[place] >= tree.node_count or tree.nodes[tree.node_at[place]].key & _NODES - 1 != place
    if is_new:
        tree.node_at[place], tree.node_count = tree.node_count, tree.node_count + 1
    node = tree.nodes[tree.node_at[place]]
    if is_new:
        node.key, node.visits, node.width = key, 0, 0
        _add_edge(node, FOLLOW_GUIDE)
    elif node.key != key:
        return FOLLOW_GUIDE, False
    step = tree.path[tree.depth]
    step.node, step.side = tree.node_at[place], side
    step.edge = _explore(node, actions, tree.dice) if exploring else _exploit(node)
    tree.depth += 1
    action = node.edges[step.edge].action
    return action if action < actions else FOLLOW_GUIDE, not is_new


@inlined
def back_up(tree: Tree, first_score: float, second_score: float) -> None:
    """Gives each step of the path its own side's value."""
    for depth in range(tree.depth):
        step = tree.path[depth]
        node, value = tree.nodes[step.node], second_score if step.side else first_score
        edge = node.edges[step.edge]
        node.visits += 1
        edge.visits, edge.total, edge.squares = edge.visits + 1, edge.total + value, edge.squares + value * value
    tree.depth = 0
