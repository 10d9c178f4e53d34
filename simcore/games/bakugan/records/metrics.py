"""What is counted for a game's row."""

from simcore.contract.records import Int64, Record


class CardUses(Record):
    """Sets of the side's own cards. A Character counts as played once it has opened."""

    drawn: Int64
    playable: Int64
    played: Int64
    energized: Int64


class Metrics(Record):
    energy_made: Int64
    energy_spent: Int64
    energy_idle: Int64
    energy_cards: Int64
    cards_played: Int64
    brawls_won: Int64
    damage_dealt: Int64
    damage_stopped: Int64
    team_attacks: Int64
    cards_left: Int64
    cards: CardUses


class Tally(Record):
    energy_spent: Int64
    energy_idle: Int64
    cards_played: Int64
    brawls_won: Int64
    damage_dealt: Int64
    damage_stopped: Int64
    team_attacks: Int64
