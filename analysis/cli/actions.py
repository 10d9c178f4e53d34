"""What a command does with its checked options: it runs them, shows the finding, and sets the exit code."""

import json
import sys
from contextlib import chdir, redirect_stdout
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

import typer

from analysis.batch.options import BatchOptions
from analysis.cli.exits import ExitCode, ReaderLeftError
from analysis.cli.new_game import NewOptions, write_new_game
from analysis.execution.context import RunContext
from analysis.files.reading import BaseFolder
from analysis.findings.finding import Finding
from analysis.specs.options import StudyOptions
from analysis.studies.registry import Study
from analysis.studies.running import run_study
from analysis.web.options import AppOptions
from simcore.errors import InputError, KernelError


def run_the_study(study: Study, options: StudyOptions, as_json: bool) -> None:
    if options.out is None and options.usual_out and not as_json:
        options = options.model_copy(update={"out": _first_free(Path(options.usual_out))})
    # What a user's code prints must not spoil the JSON.
    try:
        with redirect_stdout(sys.stderr):
            finding = run_study(study, options)
    except InputError as error:
        if error.result is not None:
            _show(error.result, as_json)
        raise
    _show(finding, as_json)
    if options.out:
        written = ", ".join(map(str, finding.files))
        print(f"Wrote {written}" if written else f"There is nothing to write to {options.out}", file=sys.stderr)
    _exit_for(finding)


def run_the_batch(options: BatchOptions, as_json: bool) -> None:
    from analysis.batch.running import run_batch

    context, beside_the_file = (
        replace(RunContext.for_options(options), folder=BaseFolder(Path.cwd())),
        options.file.parent,
    )
    # This process is our own, so a user's policy or game may open its files by paths that are relative too.
    with redirect_stdout(sys.stderr), chdir(beside_the_file if beside_the_file.is_dir() else "."):
        finding = run_batch(options, context)
    _show(finding, as_json)
    _exit_for(finding)


def run_the_app(options: AppOptions, as_json: bool) -> None:
    from analysis.web.server import serve

    def announce(address: str) -> None:
        print(json.dumps({"address": address}) if as_json else f"The app is at {address}", flush=True)
        print(f"Your work is kept in {options.folder.absolute()}. Press Ctrl-C to stop.", file=sys.stderr, flush=True)

    serve(options, announce)


def run_new(options: NewOptions, as_json: bool) -> None:
    written = write_new_game(options.name)
    lines = ["Wrote a small card game, to change into your own:", *(f"  {each}" for each in written["files"])]
    lines += ["Try it:", *(f"  {each}" for each in written["commands"])]
    print(json.dumps(written) if as_json else "\n".join(lines))


def _first_free(path: Path) -> Path:
    paths = chain([path], (path.with_stem(f"{path.stem}-{number}") for number in count(2)))
    return next(each for each in paths if not each.exists())


def _show(finding: Finding, as_json: bool) -> None:
    try:
        if as_json:
            print(json.dumps(finding.to_dict(), allow_nan=False))
        else:
            from analysis.display import terminal

            terminal.show(finding.document())
        print(end="", flush=True)
    except BrokenPipeError:
        # Typer would exit with 1, which says that the answer is no.
        raise ReaderLeftError from None


def _exit_for(finding: Finding) -> None:
    if finding.error:
        raise KernelError(finding.error)
    if finding.is_no:
        raise typer.Exit(ExitCode.ANSWER_IS_NO)
