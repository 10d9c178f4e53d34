"""The whole game's figures, as the rows of its JSON."""

from typing import Any

import numpy as np

from analysis.experiments.whole_game.archetypes import Archetype, staples
from analysis.experiments.whole_game.meta import Meta
from analysis.findings.whole_game import named_lists, row_over_lists
from analysis.stats.balance import Balance, against_the_band, surely_stalls
from analysis.stats.intervals import CONFIDENCE, Share
from analysis.stats.paired import HALVES, mean_of, mean_points
from analysis.stats.rows import difference_dict, outcome_row


def casual_row(meta: Meta) -> dict[str, Any]:
    row = row_over_lists("casual", meta.survey.random.results.counts)
    if row["win_rate"] is None or surely_stalls(row["timeouts"], row["games"]):
        return row | {"verdict": Balance.STALLS.value, "favoured": None}
    balance, side = against_the_band(Share(row["win_rate"], 1, row["low"], row["high"]), meta.tolerance)
    return row | {"verdict": balance.value, "favoured": None if side is None else meta.best.setup.sides[side]}


def side_name(meta: Meta, side: int) -> str | None:
    return None if meta.best.is_mirror else meta.best.setup.sides[side]


def list_rows(meta: Meta) -> list[dict[str, Any]]:
    editor, archetypes = meta.survey.builder.editor, {id(own): e.name for e in meta.archetypes for own, _ in e.mix}
    return [
        {
            "name": name,
            "side": side_name(meta, side),
            "archetype": archetypes[id(lineup)],
            "share": share,
            "list": editor.text(lineup),
        }
        for name, side, lineup, share in named_lists(meta.best)
    ]


def archetype_row(meta: Meta, archetype: Archetype) -> dict[str, Any]:
    score = meta.score_of(archetype)
    return {
        "name": archetype.name,
        "side": side_name(meta, archetype.side),
        "faction": archetype.faction,
        "share": archetype.share,
        "score": score.rate,
        "score_low": score.low,
        "score_high": score.high,
        "worth_playing": any(each is archetype for each in meta.worth_playing),
        "list": meta.survey.builder.editor.text(archetype.best.lineup),
        "list_is_played": archetype.is_best_played,
    }


def duel_rows(meta: Meta) -> list[dict[str, Any]]:
    return [
        outcome_row(f"{each.first.name} against {each.second.name}", each.counts, CONFIDENCE)
        | {"first": each.first.name, "second": each.second.name, "score": mean_points(each.counts, HALVES)}
        for each in meta.duels
    ]


def staple_rows(meta: Meta) -> list[dict[str, Any]]:
    """Those that add the most come first. A card that every legal list must have is left out."""
    worths = meta.survey.worths
    return [
        {"id": card.id, "name": card.name, "side": side_name(meta, side), "rating": worths.value(card.id)}
        for side in range(1 if meta.best.is_mirror else 2)
        for card in sorted(staples(meta.best.mixes[side]), key=lambda card: -worths.value(card.id))
        if worths.of(card)
    ]


def faction_rows(meta: Meta) -> list[dict[str, Any]]:
    """A list's faction is the one that most of its cards belong to."""
    casual, rows = meta.survey.random, []
    factions, scores = meta.survey.casual_factions(), casual.results.scores
    for name in meta.survey.builder.factions():
        # Where it meets itself, its two scores add up to 1 and tell nothing.
        alone = (factions == name) & (factions[:, ::-1] != name)
        own = np.concatenate([scores[alone[:, 0]], 1 - scores[alone[:, 1]]])
        games = int(casual.results.counts[alone.any(axis=1)].sum())
        archetypes = [each for each in meta.archetypes if each.faction == name]
        rows.append(
            {
                "name": name,
                **difference_dict("casual", mean_of(own, games, CONFIDENCE) if len(own) > 1 else None),
                "share": round(sum(each.share for each in archetypes) / sum(each.share for each in meta.archetypes), 6),
                "best": max((each.best.score for each in archetypes), default=None),
            }
        )
    return sorted(rows, key=lambda row: (-row["share"], -(row["best"] or 0)))


def rule_rows(meta: Meta) -> list[dict[str, Any]]:
    """The furthest from the win rate under the rules in force comes first."""
    now = outcome_row("", meta.best.counts, CONFIDENCE)["win_rate"] or 0.0
    rows = [
        outcome_row(f"{each.option.name}={each.value}", each.counts, CONFIDENCE)
        | {"means": each.option.meaning_of(each.value) or None}
        for each in meta.rule_trials
    ]
    return sorted(rows, key=lambda row: 0.0 if row["win_rate"] is None else -abs(row["win_rate"] - now))
