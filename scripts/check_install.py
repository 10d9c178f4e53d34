"""Installs evenmatch outside the clone, read-only, and runs it with no home folder and a console that is not UTF-8.

.venv/bin/python scripts/check_install.py     from a wheel that it builds, with the dependencies already at hand
python3 scripts/check_install.py URL          in full, from anything that pip takes, such as git+file:///path/to/clone
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from collections.abc import Iterable
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from environment import ROOT

_PROGRAMS = "Scripts" if sys.platform == "win32" else "bin"
_STUDY = "[[study]]\nname = 'Таху'\ncommand = 'report'\ngame = 'pig'\ngames = 10\n"
_TINY_GAME_S_LOOP = "play_games_pig-*.kernel"
"""It is left out of the warm cache, so that the install compiles something for real."""


def _install(folder: Path, source: str | None) -> Path:
    """Returns the folder of the new environment's packages."""
    # uv is several times quicker. A full check keeps to pip, as users do.
    python, uv = folder / "venv" / _PROGRAMS / "python", shutil.which("uv") if source is None else None
    venv.create(folder / "venv", with_pip=not uv)
    pip = [uv, "pip"] if uv else [str(python), "-I", "-m", "pip", "--disable-pip-version-check"]
    there = ["--python", str(python)] if uv else []
    (packages,) = (folder / "venv").glob("[Ll]ib/**/site-packages")
    # Links need a privilege on Windows.
    borrows = source is None and _is_in_development_environment() and sys.platform != "win32"
    if source is None:
        build = [uv, "build", "--wheel", "--out-dir"] if uv else [*pip, "wheel", "--no-deps", "--wheel-dir"]
        subprocess.run([*build, folder, "--quiet", ROOT], check=True)
        source = str(next(folder.glob("*.whl")))
    options = ["--no-deps"] if borrows else []
    subprocess.run([*pip, "--quiet", "install", *there, "--no-compile", *options, source], check=True)
    if borrows:
        _link_in(_dependencies(_distribution(packages)), folder / "dependencies")
        (packages / "dependencies.pth").write_text(f"{folder / 'dependencies'}\n", encoding="utf-8")
    else:
        subprocess.run([*pip, "check", *there], check=True)
    return packages


def _is_in_development_environment() -> bool:
    return all(find_spec(name) for name in ("numba", "simcore"))


def _distribution(packages: Path) -> metadata.Distribution:
    (found,) = metadata.distributions(name="evenmatch", path=[str(packages)])
    return found


def _dependencies(project: metadata.Distribution) -> Iterable[metadata.Distribution]:
    """What it declares and what those declare, as installed here. So an import that it does not declare still fails."""
    from packaging.requirements import Requirement

    found, waiting = dict[tuple[str, str], metadata.Distribution](), [(project, "")]
    while waiting:
        distribution, extra = waiting.pop()
        for requirement in map(Requirement, distribution.requires or ()):
            if requirement.marker is None or requirement.marker.evaluate({"extra": extra}):
                for key in {(requirement.name, each) for each in ("", *requirement.extras)} - found.keys():
                    found[key] = metadata.distribution(requirement.name)
                    if not requirement.specifier.contains(found[key].version, prereleases=True):
                        sys.exit(f"{distribution.name} needs {requirement}, and {found[key].version} is installed")
                    waiting.append((found[key], key[1]))
    return found.values()


def _link_in(distributions: Iterable[metadata.Distribution], folder: Path) -> None:
    folder.mkdir()
    sources = {file.parts[0]: each for each in distributions for file in each.files or ()}
    for name in sources.keys() - {"..", "__pycache__"}:
        (folder / name).symlink_to(str(sources[name].locate_file(name)))


def _warm_cache(folder: Path) -> None:
    """Fills the cache of a user with no home from the usual one. Without one, all is compiled, which takes minutes."""
    folder.mkdir(mode=0o700)
    if _is_in_development_environment():
        from simcore.compiler.cache_files import cache_folder

        usual = cache_folder()
        for entry in usual.glob("*.kernel") if usual else ():
            if not entry.match(_TINY_GAME_S_LOOP):
                shutil.copy(entry, folder)


def _homeless_environment(folder: Path) -> dict[str, str]:
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(("EVENMATCH", "XDG", "PYTHON"))}
    # Nothing can be made beneath a file, even by an administrator.
    homes = dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA"), str(folder / "study.toml" / "home"))
    temporary = dict.fromkeys(("TMPDIR", "TEMP"), str(folder))
    return inherited | homes | temporary | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONDONTWRITEBYTECODE": "1"}


def _output_of(folder: Path, program: str, *arguments: str) -> str:
    command = [str(folder / "venv" / _PROGRAMS / program), *arguments]
    return subprocess.check_output(command, cwd=folder, env=_homeless_environment(folder), encoding="ascii")


def _run_commands(folder: Path) -> None:
    print(_output_of(folder, "evenmatch", "verdict", "bionicle", "--games", "2000").splitlines()[0])
    print(json.loads(_output_of(folder, "evenmatch", "verdict", "bakugan", "--games", "2000", "--json"))["finding"])
    _output_of(folder, "evenmatch", "cards", "bionicle", "--out", "cards.xlsx")
    _output_of(folder, "evenmatch", "check", "bionicle", "--cards", "cards.xlsx")
    print(_output_of(folder, "evenmatch", "run", "study.toml", "--out", "results").splitlines()[0])
    _output_of(folder, "evenmatch", "new", "skirmish")
    _output_of(folder, "evenmatch", "check", "skirmish/game.py")
    _open_the_app(folder)


def _open_the_app(folder: Path) -> None:
    command = [str(folder / "venv" / _PROGRAMS / "evenmatch"), "app", "--no-browser", "--json"]
    with subprocess.Popen(command, cwd=folder, env=_homeless_environment(folder), stdout=subprocess.PIPE) as app:
        assert app.stdout
        try:
            address, direct = json.loads(app.stdout.readline())["address"], build_opener(ProxyHandler({}))
            for path, expected in (
                ("", b"main.js"),
                ("pages/play.js", b"playPage"),
                ("api/games/bionicle/cards", b"Tahu"),
            ):
                if expected not in direct.open(address + path).read():
                    sys.exit(f"The installed app does not serve {path or 'its page'}")
        finally:
            app.kill()


def _check_contents(folder: Path, packages: Path) -> None:
    for package in ("simcore", "analysis", "evenmatch"):
        place = _output_of(folder, "python", "-c", f"import {package}; print({package}.__file__)").strip()
        if not Path(place).resolve().is_relative_to(packages.resolve()):
            sys.exit(f"{package} is imported from outside the install: {place}")
    if not any(file.name == "NOTICE" for file in _distribution(packages).files or ()):
        sys.exit("The install has no NOTICE")


def _files_in(folder: Path) -> set[Path]:
    return {path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()}


def main(source: str | None) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        packages = _install(folder, source)
        files = _files_in(folder / "venv")
        for path in files:
            path.chmod(path.stat().st_mode & ~0o222)
        (folder / "study.toml").write_text(_STUDY, encoding="utf-8")
        # Windows has no private temporary cache.
        cache = None if sys.platform == "win32" else folder / f"evenmatch-{os.getuid()}"
        if cache:
            _warm_cache(cache)
        _run_commands(folder)
        if cache and not any(cache.glob(_TINY_GAME_S_LOOP)):
            sys.exit(f"It kept nothing that it compiled in {cache}")
        if strays := _files_in(folder / "venv") - files:
            sys.exit(f"It wrote into its install: {min(strays)}")
        _check_contents(folder, packages)


if __name__ == "__main__":
    main(next(iter(sys.argv[1:]), None))
