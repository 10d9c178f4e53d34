"""The grammar, and the meaning of its smaller phrases."""

from enum import IntEnum
from typing import Any, TypeVar

from lark import Token, Tree

from simcore.cards.notation import Notation
from simcore.games.bakugan.records.terms import CoreType, Faction, Trait, Who

Member = TypeVar("Member", bound=IntEnum)

NOTATION = Notation(r"""
start: clause (";" clause)*
!clause: trait | [head ":"] steps
!trait: "counts" "as" "all" "factions" | "shares" "cores" | "double" "energy" | "both" "modes" | "extra" "draw"
    | "rerolls" "a" "miss" | "rerolls" "every" "miss" | "playable" "from" "discards"
!head: "price" | "on" event ["if" conditions]
!event: "play" | "resolve" | "discarded" | "opening" | "open" | "underdog" | "victor" | "select" | "attack"
    | "discard" | "dealing" | "damaged" | "end" | ["enemy"] "playing" [filter] | "playing" [filter] "on" "this"

steps: _statement ("," _statement)*
_statement: branch | outcome
branch: "if" conditions "then" doing ["else" doing]
outcome: doing ["then" doing] ["else" doing]
doing: block | may | modes | acting | later
block: _step | "(" steps ")"
may: "may" block
!modes: ("either" | "mastery") block "or" block
!acting: ("opponent" | "each" "player" | "a" "player") (block | may | modes)
!later: ("once" | "whenever" | "next") event "(" steps ")"

conditions: condition ("and" condition)*
!condition: counter [(">=" | "<=" | "=") NUMBER] | "fury"
!counter: "flow" | "turbo" | "domination" | "underdog" | "alone" | "x" | "card" | "cost" | "dealt" | "copies"
    | "hand" | "enemy" "hand" | "hand" "deficit" | "energy" | "heroes" | "discards" | "discarded" "flips"
    | ("cards" | "other" "cards" | "actions" | "factions" | "dearest") "played" | "open" "bakugan" | "cores"
    | "team" "cores" | ["team"] factions | ["team"] "holding" core_types | "control" STRING
    | "power" | "damage" | "frost"
per: "per" counter

_step: change | split | amount | plain | stop | attack | retract | core | take | discount
!change: (("power" | "damage" | "frost") SIGNED [per] | "doublestrike" | "shadowstrike"
    | "power" "=" NUMBER) ["to" who]
!split: "split" "power" SIGNED "or" "damage" SIGNED
!amount: ("draw" | "gain" | "recharge" | "freeze" | "burn" ["enemy"] | "cheapen" "next") NUMBER [per]
    | "recharge" "all" | "burn" "down" "to" NUMBER | "energize" "top" NUMBER ["uncharged"]
    | "free" "by" "discarding" NUMBER
!plain: "reroll" | "victor" "by" "damage" | "reveal" "top" | "free" ["evos"] | "draw" "damage" | "end" "turn"
    | "flip" "a" "coin" | "retract" "all" "afterwards" | "win"
!stop: "stop" [["non" "-"] factions | "holding" core_types]
attack: "attack" factions NUMBER [per]
retract: "retract" who
!core: "attach" ["up" "to"] NUMBER (core_types | "core") ["to" who]
    | ("detach" | "swap") (NUMBER | "all") | "peek" NUMBER
!take: verb quantity [filter] ["from" zone] ["uncharged"]
    | "energize" quantity [filter] ["from" zone] ["uncharged"]
!verb: "discard" | "shuffle" | "search" | "play" | "copy" | "destroy" | "return" | "bottom" | "control" | "negate"
    | "reorder"
!quantity: NUMBER [per] | "up" "to" NUMBER | "any" | "all" | "this" | "it"
!zone: ["enemy"] "hand" | "discards" | "discarded" | ["enemy"] "top" NUMBER | "play"
discount: "discount" NUMBER [per] ["for" filter]

!who: "this" | "it" | "active" | "opposing" | "attacks" | "either" "active"
    | ("a" | "an" | "another" | "all") ["older"] ["friendly" | "enemy"] [["non" "-"] factions] "bakugan"
filter: term+
!term: "enemy" | "older" | "other" | factions | types | "costing" (">=" | "<=") NUMBER | "named" STRING | "for" "it"
factions: faction ("/" faction)*
!faction: "aquos" | "aurelus" | "darkus" | "haos" | "pyrus" | "ventus"
core_types: core_type ("/" core_type)*
!core_type: ["flaming"] "fist" | ["magic"] "shield" | "helix"
types: type ("/" type)*
!type: "action" | "flip" | "hero" | "evo"
STRING: /["“”«][^"“”«»]+["“”»]/
""")

TRAITS = {
    "counts as all factions": Trait.ALL_FACTIONS,
    "shares cores": Trait.SHARES_CORES,
    "double energy": Trait.DOUBLE_ENERGY,
    "both modes": Trait.BOTH_MODES,
    "extra draw": Trait.EXTRA_DRAW,
    "rerolls a miss": Trait.REROLL_ONCE,
    "rerolls every miss": Trait.REROLL_ALWAYS,
    "playable from discards": Trait.PLAYABLE_FROM_DISCARDS,
}
NAMED_BAKUGAN = {
    "this": Who.THIS,
    "it": Who.IT,
    "active": Who.ACTIVE,
    "opposing": Who.OPPOSING,
    "attacks": Who.ATTACKS,
    "either active": Who.EITHER_ACTIVE,
}


def own_words(tree: Tree[Token]) -> list[Token]:
    """The tree's own tokens, without those of its branches."""
    return [child for child in tree.children if isinstance(child, Token)]


def phrase(tree: Tree[Token]) -> str:
    """Its own keywords."""
    return " ".join(word for word in own_words(tree) if word.isalpha())


def token(tree: Tree[Token], *kinds: str) -> Token | None:
    return next((word for word in own_words(tree) if word.type in kinds), None)


def branch(tree: Tree[Token], *names: str) -> Any:
    return next((child for child in tree.children if isinstance(child, Tree) and child.data in names), None)


def position_of(tree: Tree[Token]) -> int:
    first = next(tree.scan_values(lambda value: value is not None), None)
    return (first.start_pos or 0) if first else 0


def member(kind: type[Member], words: str) -> Member:
    return kind[words.upper().replace(" ", "_")]


def set_named(tree: Any) -> int:
    """The set of factions or core types that a branch lists, or 0 without one."""
    if tree is None:
        return 0
    kind: type[IntEnum] = Faction if tree.data == "factions" else CoreType
    return sum({1 << member(kind, phrase(child)) for child in tree.children})
