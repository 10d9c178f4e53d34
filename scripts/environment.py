"""Sets up the virtual environment that the other scripts run in. It needs the standard library alone."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
FOLDER = Path(os.environ.get("EVENMATCH_VENV") or ROOT / ".venv").absolute()
PYTHON = FOLDER / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")

_OLDEST_PYTHON = (3, 11)
_SETUP_FAILED = 2
_INTERRUPTED = 130


def install(extras: Sequence[str] = ()) -> None:
    """Installs the project with these extras, if that is still to do."""
    if sys.version_info < _OLDEST_PYTHON:
        _fail(f"evenmatch needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    with _explaining_failure():
        if not _is_ready(extras):
            with _alone():
                if not _is_ready(extras):
                    _install(extras)


def run_python(arguments: Sequence[str], extras: Sequence[str] = ()) -> NoReturn:
    """Becomes the environment's Python, with these extras installed."""
    install(extras)
    # Container images often set this. The install compiles no module, so every start would compile them all again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # -P keeps a folder of the user's that is called `analysis` from hiding ours.
    command = [str(PYTHON), "-P", *arguments]
    with _explaining_failure():
        if sys.platform == "win32":
            sys.exit(subprocess.call(command))
        os.execv(PYTHON, command)


@contextmanager
def _explaining_failure() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except OSError as error:
        _fail(f"cannot set up {FOLDER}: {error}. Set EVENMATCH_VENV to a folder that can be written.")


def _stamps(extras: Sequence[str]) -> list[Path]:
    """Files that say what has been installed. A changed project file, or a moved clone, asks for others."""
    key = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()[:16]
    return [FOLDER / f"installed-{name}-{key}" for name in ("evenmatch", *extras)]


def _is_ready(extras: Sequence[str]) -> bool:
    return PYTHON.exists() and all(stamp.exists() for stamp in _stamps(extras))


@contextmanager
def _alone() -> Iterator[None]:
    """Makes jobs that start together in a fresh clone wait for one of them to install."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    with (FOLDER / "install.lock").open("w") as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _install(extras: Sequence[str]) -> None:
    print(f"Installing evenmatch into {FOLDER}. This takes a minute or two, once.", file=sys.stderr, flush=True)
    if not PYTHON.exists():
        for stamp in FOLDER.glob("installed-*"):
            stamp.unlink()
        # A link to a Python that has since been removed would stop `venv`.
        for link in PYTHON.parent.glob("python*"):
            link.unlink()
        if not _succeeds(sys.executable, "-m", "venv", "--without-pip", FOLDER):
            _fail("this Python cannot make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    project = f"{ROOT}[{','.join(extras)}]" if extras else ROOT
    # uv is several times quicker, but knows nothing of pip's settings, such as a mirror.
    if not (shutil.which("uv") and _succeeds("uv", "pip", "install", "--python", PYTHON, "--editable", project)):
        # Python compiles a module when it is first used, and most of these never are.
        command = [*_pip(), "install", "--quiet", "--no-compile", "--disable-pip-version-check", "--editable", project]
        if subprocess.call(list(map(str, command)), stdout=sys.stderr):
            _fail("pip could not install the project; its message is above. Run this again once that is mended.")
    for stamp in _stamps(extras):
        stamp.touch()


def _pip() -> list[str | Path]:
    if _succeeds(PYTHON, "-m", "pip", "--version") or _succeeds(PYTHON, "-m", "ensurepip"):
        return [PYTHON, "-m", "pip"]
    # Debian's Python comes without ensurepip, but any pip can fill another environment.
    if _succeeds(sys.executable, "-m", "pip", "--version"):
        return [sys.executable, "-m", "pip", "--python", PYTHON]
    pip = shutil.which("pip3") or _fail("this Python has no pip. On Debian or Ubuntu, install python3-venv.")
    return [pip, "--python", PYTHON]


def _succeeds(*command: str | Path) -> bool:
    return subprocess.run(list(map(str, command)), capture_output=True).returncode == 0


def _fail(cause: str) -> NoReturn:
    print(f"Error: {cause}", file=sys.stderr)
    sys.exit(_SETUP_FAILED)


if __name__ == "__main__":
    install(sys.argv[1:])
