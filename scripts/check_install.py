"""Installs evenmatch outside the clone, read-only, and runs it with no home folder and a console that is not UTF-8.

python3 scripts/check_install.py        from a wheel that it builds
python3 scripts/check_install.py URL    from anything else that pip takes, such as git+file:///path/to/clone
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from environment import ROOT

_PROGRAMS = "Scripts" if sys.platform == "win32" else "bin"
_STUDY = "[[study]]\nname = 'Таху'\ncommand = 'report'\ngame = 'pig'\ngames = 10\n"


def _installed(folder: Path, source: str | None) -> Path:
    venv.create(folder / "venv", with_pip=True)
    pip = [str(folder / "venv" / _PROGRAMS / "python"), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if source is None:
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        source = str(next(folder.glob("*.whl")))
    subprocess.run([*pip, "install", "--no-compile", source], check=True)
    return folder / "venv"


def _files_in(folder: Path) -> set[Path]:
    return {path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()}


def main(source: str | None) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        install = _installed(folder, source)
        files = _files_in(install)
        for path in files:
            path.chmod(path.stat().st_mode & ~0o222)
        # Nothing can be made beneath a file, even by an administrator.
        (folder / "study.toml").write_text(_STUDY, encoding="utf-8")
        homes = dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA"), str(folder / "study.toml" / "home"))
        inherited = {
            key: value for key, value in os.environ.items() if not key.startswith(("EVENMATCH", "XDG", "PYTHON"))
        }
        plain = {
            "LC_ALL": "C",
            "PYTHONIOENCODING": "ascii",
            "PYTHONDONTWRITEBYTECODE": "1",
            "TMPDIR": name,
            "TEMP": name,
        }

        def output_of(*arguments: str) -> str:
            command = [str(install / _PROGRAMS / "evenmatch"), *arguments]
            return subprocess.check_output(command, cwd=folder, env=inherited | homes | plain, encoding="ascii")

        with ThreadPoolExecutor() as pool:
            bakugan = pool.submit(output_of, "verdict", "bakugan", "--games", "2000", "--json")
            print(output_of("verdict", "bionicle", "--games", "2000").splitlines()[0])
            output_of("cards", "bionicle", "--out", "cards.xlsx")
            output_of("check", "bionicle", "--cards", "cards.xlsx")
            print(output_of("run", "study.toml", "--out", "results").splitlines()[0])
            print(json.loads(bakugan.result())["finding"])
        if strays := _files_in(install) - files:
            sys.exit(f"It wrote into its install: {min(strays)}")


if __name__ == "__main__":
    main(next(iter(sys.argv[1:]), None))
