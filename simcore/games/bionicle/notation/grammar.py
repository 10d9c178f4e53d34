"""The notation's grammar, and what to offer for a word that it lacks."""

from simcore.cards.notation import Notation

_GRAMMAR = r"""
start: clause (";" clause)* ";"?
clause: then? (_header (":" | ","))* step ("," step)*
_header: trigger | limit | cost | price | repeats | condition
!then: "then" ":"?

!trigger: "always" | "each" "turn" | "end" "of" "turn"
    | "on" ("death" | "kill" | "block" | "revival" | "strike" | "hit" | "wound" | "move" | "reveal")
    | "when" ("struck" | "attacked" | "wounded" | "healed")
    | "when" group ("dies" | "kills" | "moves" | "strikes" | "hits" | "wounds" | "blocks"
        | "is" ("struck" | "attacked" | "wounded" | "healed" | "revived"))
!limit: ("once" | "twice" | NUMBER "times") "per" "game" | "once" "per" "turn" | "every" NUMBER "turns"
!cost: "free" | "costs" NUMBER ("action" | "actions")
!price: "costs" NUMBER ("token" | "tokens")
!repeats: NUMBER "times"

condition: "if" (roll | count | test | outcome)
!outcome: "that" ("works" | "fails")
!roll: "roll" NUMBER ("+" | SIGNED)?
!count: ("no" | NUMBER)? group
!test: "not"? (state | _place | life) | tokens | reference "is"? "not"? (state | _place | life | names)
    | reference "has" tokens

?target: group | reference
!reference: "self" | "target" | "attacker" | "mover" | "victim"
group: pick? state* noun names? (_place | centre | "with" (life | tokens))*
!pick: "all" | ("nearest" | "weakest" | "strongest" | "random") NUMBER? | "up" "to" NUMBER
!state: "wounded" | "unwounded" | "open" | "closed" | "masked" | "unmasked" | "poisoned" | "dead" | "adjacent"
    | "moved" | "unmoved"
!noun: ("friend" | "friends" | "ally" | "allies") (("or" | "and") "self")? | "enemy" | "enemies" | "other" | "others"
    | "empty" ("cell" | "cells") | "hidden" ("enemy" | "enemies") | "fallen" ("friend" | "friends")
names: name ("or" name)*
name: WORD+ | QUOTED
_place: place | zone
!place: "within" NUMBER | "in" ("line" | "row" | "column" | "sight") | "ahead" | "behind" | "on" "diagonal"
zone: rows ("or" rows)*
!rows: "on" ("own" | "enemy") "half" | "in" ("own" | "enemy") ("front" | "middle" | "back") "row"
!centre: "of"? ("target" | "attacker" | "mover" | "victim")
!life: "life" NUMBER "or" ("less" | "more")
!tokens: NUMBER ("token" | "tokens")

step: (heading ":")? target? (deed | change | trait) (modifier | condition)*
heading: target
!deed: ("wound" | "heal" | "poison" | "revive" | "shield") amount
    | ("push" | "pull" | "advance" | "retreat" | "dodge") amount?
    | ("gain" | "lose") amount ("action" | "actions" | "token" | "tokens") | "lose" "all" "tokens"
    | "choose" | "carry"
    | "close" | "lock" | "open" | "swap" | "jump" | "look" | "reveal" | "cure" | "kill" | "attack" | "control"
    | "move" "again" | ("steal" | "drop" | "destroy" | "recover" | "open") "mask" | "summon" NUMBER? names
!amount: NUMBER | NUMBER? "d" NUMBER SIGNED? | "full"
!change: ("strike" | "move" | "armour" | "armor" | "block" | "range" | "life") _by
!_by: SIGNED | (SIGNED | "+" | "-") "d" NUMBER | "x" NUMBER
!trait: "flying" | "piercing" | "unblockable" | "invulnerable" | "immune" | "invisible" | "taunt" | "bodyguard"
    | "steadfast" | "vigilant" | "lucky" | "mask"? "silenced" | "disarmed" | "rooted"
!modifier: "blockable" | "piercing" | "lasting" | "each" "turn" | "next" "turn" | "for" NUMBER ("turn" | "turns")
    | "for" "each" (group | "token") | "up" "to" NUMBER
    | "against" ("strikes" | "effects" | "not"? (state | place | names))
    | "until" "it" ("strikes" | "moves" | "is" ("wounded" | "healed"))

WORD: /[^\W\d_]+(?:[-'][^\W\d_]+)*|&/
QUOTED: /"[^"]+"/
"""

_RELATED = {
    "damage deal deals hit hurt shoot blast explode splash": ("wound 2", "attack", "poison 1"),
    "burn ignite bleed venom infect acid": ("poison 1", "wound 1 each turn for 2 turns"),
    "stun freeze sleep paralyse paralyze tap exhaust skip": ("close", "lock", "lock for 2 turns"),
    "untap ready refresh wake haste": ("open", "move again", "gain 1 action"),
    "teleport blink leap dash burrow dig": ("jump", "swap", "advance 2", "flying"),
    "fly levitate hover phase": ("flying", "jump"),
    "knockback knock throw shove drag grab": ("push 1", "pull 1", "swap", "choose; then empty cell: carry"),
    "charge charges counters mark stack stacks store": ("gain 1 token", "costs 2 tokens", "if 3 tokens"),
    "divide divided split repeat": ("3 times: friend: heal 1", "up to 2 enemies: wound 1"),
    "otherwise else": ("if that fails", "if roll 1-3"),
    "restore repair regenerate regeneration mend": ("heal 2", "heal 1 each turn", "cure"),
    "drain lifesteal leech": ("on hit: self heal 1", "wound 1, self heal 1"),
    "resurrect raise return respawn": ("revive 2", "on death: revive 1"),
    "spawn create call clone draw deck wall obstacle token": ("summon CARD",),
    "protect defend guard absorb prevent barrier redirect": ("armour +1", "shield 2", "bodyguard", "taunt"),
    "evade parry reroll": ("block +1", "dodge", "lucky"),
    "reflect counter counterattack retaliate thorns": ("when struck: attacker wound 1", "on block: attacker attack"),
    "hide stealth conceal cloak vanish": ("invisible", "immune"),
    "charm convert dominate possess confuse hypnotise hypnotize": ("control", "lock"),
    "copy mimic borrow take": ("steal mask", "recover mask"),
    "silence disable cancel dispel": ("silenced", "mask silenced", "cure"),
    "slow root entangle snare": ("move -1", "rooted"),
    "trap mine": ("when enemy within 1 moves: mover wound 2",),
    "weaken buff boost strengthen blind": ("strike +1", "strike -1", "block -1"),
    "scout peek scry spy": ("look", "reveal"),
    "sacrifice execute slay": ("kill", "self kill"),
    "double doubles triple multiply": ("strike x2", "move x2"),
    "change changes join joins recruit defect": ("control", "summon CARD"),
    "toa turaga matoran queens rahi bohrok": ("friend toa", "enemy bohrok", "fallen friend turaga"),
    "end next round rounds": ("for 1 turn", "for 2 turns", "until it strikes", "end of turn:"),
    "may optional optionally": ("then", "up to 2 enemies"),
    "near nearby around radius": ("within 2", "adjacent enemy"),
    "while unless chance": ("if wounded", "if not wounded", "if roll 4+"),
}

_COMMONEST = (
    "always when on each once self friend enemy all wound heal poison cure push pull close lock open swap jump revive "
    "summon strike move armour block flying within if for lasting"
)

NOTATION = Notation(
    _GRAMMAR, {word: parts for words, parts in _RELATED.items() for word in words.split()}, _COMMONEST.split()
)
