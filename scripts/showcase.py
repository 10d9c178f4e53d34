"""The results that the repository shows without being run: the README's verdict and plot, and the notebooks."""

import re
import sys
import textwrap
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

import analysis

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
_VERDICT = re.compile(r"(?<=<!-- verdict -->\n).*?(?=<!-- end -->)", re.DOTALL)


def executed(path: Path, games: int | None = None, kernel: Any = None) -> Any:
    """The notebook with fresh outputs. `games` takes the place of its own size, and `kernel` of a new one."""
    notebook = nbformat.read(path, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if games:
        cells[0].source = f"%reset -f\nGAMES = {games}"
    NotebookClient(notebook, kernel, record_timing=False, resources={"metadata": {"path": path.parent}}).execute()
    for cell in cells:
        cell.outputs = list(filter(_is_for_the_reader, cell.outputs))
    notebook.metadata.language_info = {"name": "python"}
    return notebook


def _is_for_the_reader(output: Any) -> bool:
    """Not a progress bar that has gone, nor word of a compile."""
    return bool(output.get("data") != {"text/plain": ""} and not output.get("text", "").startswith("Compiling"))


def refresh_readme() -> None:
    show_in_readme(analysis.meta("bionicle", out=ROOT / "docs" / "verdict.png"))


def show_in_readme(verdict: Any) -> None:
    sentences = "\n\n".join(textwrap.fill(each, 110) for each in str(verdict).split("\n\n")[:4])
    readme = ROOT / "README.md"
    text = _VERDICT.sub(lambda _: f"```text\n{sentences}\n```\n", readme.read_text(encoding="utf-8"))
    readme.write_text(text, encoding="utf-8", newline="\n")


def main(words: list[str]) -> None:
    """With words, only the files whose names hold one of them."""
    for path in (ROOT / "README.md", *NOTEBOOKS):
        if not words or any(word in path.name for word in words):
            print(f"Refreshing {path.name}", file=sys.stderr, flush=True)
            if path in NOTEBOOKS:
                nbformat.write(executed(path), path)
            else:
                refresh_readme()


if __name__ == "__main__":
    main(sys.argv[1:])
