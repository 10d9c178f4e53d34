"""The command that runs many studies."""

from typing import Annotated

import typer
from typer import Argument, Option

import analysis
from analysis.cli.app import ANSWER_IS_NO, app, show
from analysis.cli.options import Json, Scheduler, Threads


@app.command()
def run(
    file: Annotated[str, Argument(metavar="STUDY.toml", help="A [[study]] for each.", show_default=False)],
    out: Annotated[str | None, Option(metavar="FOLDER", help="For the results, and for what resuming needs.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Only check every study, and estimate the time.")] = False,
    threads: Threads = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """A batch of studies, into a folder. Run it again to resume. Exits with 1 if a study fails."""
    result = analysis.run(file, out=out, dry_run=dry_run, threads=threads, scheduler=scheduler)
    show(result, as_json)
    if result.has_failed:
        raise typer.Exit(ANSWER_IS_NO)
