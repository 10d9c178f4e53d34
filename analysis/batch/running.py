"""A batch of studies, into a folder that loses nothing."""

import platform
import time
from collections.abc import Mapping
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from analysis.batch.finding import DONE, FAILED, PENDING, BatchFinding, outcome_in, summary_of
from analysis.batch.folder import FORMAT, MANIFEST, SUMMARY, RunFolder, write_json
from analysis.batch.options import BatchOptions
from analysis.batch.plan import BatchPlan, PlannedStudy, plan_batch, plan_study
from analysis.batch.stored import GAMES, store_finding
from analysis.display.wording import counted, duration
from analysis.execution.chunks import Chunks, damaged_chunks
from analysis.execution.context import RunContext
from analysis.execution.identity import build
from analysis.files.output import explaining_failure
from analysis.files.reading import BaseFolder, located
from analysis.files.text import read_text
from analysis.findings.basis import versions
from analysis.studies.running import run_plan
from simcore.errors import InputError, KernelError, OutageError

_WRITING_SHARE = 20
"""The manifest of a large batch is written again only after this many times as long as that takes."""


def run_batch(options: BatchOptions, context: RunContext) -> BatchFinding:
    with context.applied():
        text, file = read_text(options.file), located(options.file).absolute()
        folder = RunFolder(located(options.out).absolute() if options.out else file)
    if options.out:
        folder.check_is_ours()
    context = replace(context, folder=BaseFolder(file.parent))
    plan = plan_batch(text, str(options.file), folder, context, estimates=options.dry_run)
    if options.dry_run:
        with context.connected(options) as connected:
            return _estimated(plan, folder if options.out else None, connected.executors.cores)
    with folder.locked(), context.connected(options) as connected:
        _Batch(plan, folder, file.name, connected).run(text)
        return BatchFinding.of(folder)


def _estimated(plan: BatchPlan, folder: RunFolder | None, cores: int) -> BatchFinding:
    entries = []
    for each in plan.studies:
        outcome = folder and outcome_in(folder, each.entry)
        entries.append(
            each.entry
            | (outcome or {"status": PENDING})
            | {"seconds_left": 0 if outcome else each.core_seconds / cores}
        )
    return BatchFinding(folder, entries, cores)


class _Batch:
    def __init__(self, plan: BatchPlan, folder: RunFolder, origin: str, context: RunContext) -> None:
        self._plan, self._folder, self._origin, self._context = plan, folder, origin, context
        self._outcomes = {
            each.study.name: outcome_in(folder, each.entry) or {"status": PENDING} for each in plan.studies
        }
        self._next_manifest = 0.0

    def run(self, text: str) -> None:
        self._write_manifest()
        self._set_aside_the_outdated()
        for place, content in {**self._plan.inputs, "inputs/study-file.toml": text.encode()}.items():
            self._folder.put(partial(Path.write_bytes, data=content), self._folder.path / place)
        try:
            for number, each in enumerate(self._plan.studies, 1):
                self._run_unless_done(each, f"[{number}/{len(self._plan.studies)}] {each.study.name}")
                if time.monotonic() >= self._next_manifest:
                    self._write_manifest()
        except BaseException:
            with suppress(OutageError):
                self._write_manifest()
            raise
        self._write_manifest()

    def _say(self, words: str) -> None:
        self._context.progress.announce(words)

    def _set_aside_the_outdated(self) -> None:
        outdated = self._folder.others_than(self._outcomes)
        for each in self._plan.studies:
            if self._folder.record(each.study.name) and self._outcomes[each.study.name]["status"] == PENDING:
                outdated.append(self._folder.study(each.study.name))
        if moved := [self._folder.set_aside(each) for each in outdated]:
            self._say(f"Moved {counted(len(moved), 'result')} of changed or removed studies to {moved[0].parent}")

    def _run_unless_done(self, planned: PlannedStudy, label: str) -> None:
        name, record = planned.study.name, self._folder.record(planned.study.name)
        is_finished = record is not None and self._outcomes[name]["status"] != PENDING
        chunks = damaged_chunks(self._folder.chunks(name))
        damaged = chunks + (self._folder.damaged_results(name, record) if record and is_finished else [])
        for path in damaged:
            self._context.warn(f"{path} is damaged, and will be made again")
        if is_finished and not damaged:
            self._outcomes[name] |= {"games_played": 0, "games_reused": 0, "seconds": 0.0}
            self._say(f"{label}: already done")
            return
        with explaining_failure(self._folder.chunks(name)):
            for path in chunks:
                path.unlink()
        self._say(f"{label}: started")
        self._outcomes[name] = self._play(planned)
        self._say(f"{label}: {_in_words(self._outcomes[name])}")

    def _play(self, planned: PlannedStudy) -> dict[str, Any]:
        name, started = planned.study.name, time.monotonic()
        chunks = Chunks(self._folder.chunks(name), self._folder.put_chunk)
        try:
            outcome = self._finish(planned, chunks)
        except (OutageError, CancelledError):
            raise
        except Exception as error:
            # Whatever went wrong, the night should not be lost for the studies that follow.
            cause = str(error) if isinstance(error, InputError | KernelError) else f"{type(error).__name__}: {error}"
            outcome = {"status": FAILED, "error": cause}
        finally:
            with suppress(OutageError):
                chunks.flush()
        return outcome | {
            "games_played": chunks.played,
            "games_reused": chunks.reused,
            "seconds": time.monotonic() - started,
        }

    def _finish(self, planned: PlannedStudy, chunks: Chunks) -> dict[str, Any]:
        study, pools = planned.study, self._plan.pools
        record = planned.entry | {pool: [pools[pool][key] for key in planned.entry.get(pool, ())] for pool in pools}
        context = self._context.without_warnings().with_executors(chunks=chunks)
        with self._folder.finishing(study.name, record) as folder, context.applied():
            options, plan = plan_study(study, context)
            plan.rows_file = folder / GAMES
            finding = run_plan(plan, context.with_threads_of(options), options.out and folder / options.out)
            chunks.flush()
            with explaining_failure(self._folder.study(study.name)):
                store_finding(finding, folder, plan.plot)
            headline, has_failed = finding.headline(), finding.is_no or finding.error
            status = {"status": FAILED, "error": headline.finding} if has_failed else {"status": DONE, "error": None}
            record["outcome"] = status | asdict(headline)
            record |= {"format": FORMAT, "versions": _versions()}
        with suppress(OSError):
            chunks.drop_unused()
        return dict(record["outcome"])

    def _write_manifest(self) -> None:
        started, folder = time.monotonic(), self._folder
        entries = [each.entry | self._outcomes[each.study.name] for each in self._plan.studies]
        about = {"made_by": "evenmatch", "format": FORMAT, "versions": _versions(), "study_file": self._origin}
        folder.put(
            partial(write_json, about | {"inputs": self._plan.tables, "studies": entries} | self._plan.pools),
            folder.path / MANIFEST,
        )
        folder.put(partial(summary_of(entries).to_parquet, index=False), folder.path / SUMMARY)
        self._next_manifest = time.monotonic() + _WRITING_SHARE * (time.monotonic() - started)


def _in_words(outcome: Mapping[str, Any]) -> str:
    if outcome["error"]:
        return f"failed: {outcome['error']}"
    kept = f", and {outcome['games_reused']:,} kept from before" if outcome["games_reused"] else ""
    return f"done in {duration(outcome['seconds'])}, with {counted(outcome['games_played'], 'game')}{kept}"


def _versions() -> dict[str, str | None]:
    return {**versions(), "python": platform.python_version(), "build": build()}
