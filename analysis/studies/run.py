"""A batch of studies, into a folder that loses nothing."""

import platform
import time
import warnings
from collections.abc import Mapping
from contextlib import chdir, suppress
from functools import partial
from pathlib import Path
from typing import Any

from analysis.display.progress import announce
from analysis.display.wording import counted, duration
from analysis.files.output import explaining_failure
from analysis.files.read_once import reading_once
from analysis.files.text import read_text
from analysis.store.chunks import Chunks, damaged_chunks
from analysis.store.folder import FORMAT, MANIFEST, SUMMARY, RunFolder, write_json
from analysis.store.identity import build
from analysis.studies.basis import versions
from analysis.studies.run_plan import Plan, Planned, call, plan_batch
from analysis.studies.run_result import DONE, FAILED, PENDING, RunResult, outcome_in, summary_of
from analysis.studies.running import Host, Machine, Scheduler, hosting
from analysis.studies.setup import Number
from analysis.studies.stored_result import store_result
from simcore.errors import InputError, InputWarning, KernelError, OutageError

_WRITING_SHARE = 20
"""The manifest of a large batch is written again only after this many times as long as that takes."""


def run(
    file: str | Path,
    *,
    out: str | Path | None = None,
    dry_run: bool = False,
    threads: Number | None = None,
    scheduler: Scheduler = None,
    progress: bool = True,
) -> RunResult:
    """Runs the studies of a study file into the folder `out`, or goes on where an earlier run of it stopped.

    A study that fails is recorded, and the rest go on. `dry_run` checks them all and estimates the time.
    The result's `frame` has a row a study, and `result[name]` is that study's own result.
    """
    path, machine = Path(file).expanduser(), Machine.checked(threads, progress, scheduler)
    text = read_text(path)
    if out is None and not dry_run:
        raise InputError("give --out FOLDER for the results, or --dry-run")
    folder = RunFolder(Path(out or path).expanduser().absolute())
    if out is not None:
        folder.check_is_ours()
    shared = {"threads": machine.threads, "progress": progress}
    # Paths hide inside policies and variants too, so the whole run takes place beside the file.
    with chdir(path.absolute().parent), reading_once():
        plan = plan_batch(text, str(file), folder, shared, estimates=dry_run)
        if dry_run:
            with machine.connected():
                return _estimated(plan, folder if out else None, machine.cores)
        with folder.locked(), machine.connected() as host:
            _Batch(plan, folder, path.name, host, shared).run(text)
            return RunResult.of(folder)


def _estimated(plan: Plan, folder: RunFolder | None, cores: int) -> RunResult:
    entries = []
    for each in plan.studies:
        outcome = folder and outcome_in(folder, each.entry)
        entries.append(
            each.entry
            | (outcome or {"status": PENDING})
            | {"seconds_left": 0 if outcome else each.core_seconds / cores}
        )
    return RunResult(folder, entries, cores)


class _Batch:
    def __init__(self, plan: Plan, folder: RunFolder, origin: str, host: Host, shared: Mapping[str, Any]) -> None:
        self._plan, self._folder, self._origin, self._host, self._shared = plan, folder, origin, host, shared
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
                self._see_to(each, f"[{number}/{len(self._plan.studies)}] {each.study.name}")
                if time.monotonic() >= self._next_manifest:
                    self._write_manifest()
        except BaseException:
            with suppress(OutageError):
                self._write_manifest()
            raise
        self._write_manifest()

    def _say(self, words: str) -> None:
        if self._shared["progress"]:
            announce(words)

    def _set_aside_the_outdated(self) -> None:
        outdated = self._folder.others_than(self._outcomes)
        for each in self._plan.studies:
            if self._folder.record(each.study.name) and self._outcomes[each.study.name]["status"] == PENDING:
                outdated.append(self._folder.study(each.study.name))
        if moved := [self._folder.set_aside(each) for each in outdated]:
            self._say(f"Moved {counted(len(moved), 'result')} of changed or removed studies to {moved[0].parent}")

    def _see_to(self, planned: Planned, label: str) -> None:
        name, record = planned.study.name, self._folder.record(planned.study.name)
        is_finished = record is not None and self._outcomes[name]["status"] != PENDING
        chunks = damaged_chunks(self._folder.chunks(name))
        damaged = chunks + (self._folder.damaged_results(name, record) if record and is_finished else [])
        for path in damaged:
            warnings.warn(f"{path} is damaged, and will be made again", InputWarning, stacklevel=1)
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

    def _play(self, planned: Planned) -> dict[str, Any]:
        name, started = planned.study.name, time.monotonic()
        chunks = Chunks(self._folder.chunks(name), self._folder.put_chunk)
        try:
            outcome = self._finish(planned, chunks)
        except OutageError:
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

    def _finish(self, planned: Planned, chunks: Chunks) -> dict[str, Any]:
        study, pools = planned.study, self._plan.pools
        record = planned.entry | {pool: [pools[pool][key] for key in planned.entry.get(pool, ())] for pool in pools}
        with (
            self._folder.finishing(study.name, record) as folder,
            # They were given when the study was checked.
            warnings.catch_warnings(action="ignore", category=InputWarning),
        ):
            with hosting(Host(self._host.cluster, chunks)):
                result = call(study, folder, self._shared)
            chunks.flush()
            with explaining_failure(self._folder.study(study.name)):
                line = store_result(result, folder, study.options.get("plot"))
            refusal = _answer_is_no(study.options, result.to_dict(), line["finding"])
            record["outcome"] = {"status": FAILED if refusal else DONE, "error": refusal, **line}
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
    kept = f", and {outcome['games_reused']:,} kept from before" * bool(outcome["games_reused"])
    return f"done in {duration(outcome['seconds'])}, with {counted(outcome['games_played'], 'game')}{kept}"


def _answer_is_no(options: Mapping[str, Any], answer: Mapping[str, Any], finding: str) -> str | None:
    """Where the command by itself would exit with an error."""
    is_no = (
        (options.get("check") and answer["verdict"] != "balanced")
        or answer.get("legal") is False
        or answer.get("error")
    )
    return finding if is_no else None


def _versions() -> dict[str, str | None]:
    return {**versions(), "python": platform.python_version(), "build": build()}
