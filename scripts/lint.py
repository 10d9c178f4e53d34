"""Runs the linters and the type checker from a fresh clone: python3 scripts/lint.py"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from environment import PYTHON, ROOT, install

_CHECKS = (("mypy",), ("ruff", "check", "."), ("ruff", "format", "--check", "."), ("lint-imports",))


def _passes(check: tuple[str, ...]) -> bool:
    program, *arguments = check
    done = subprocess.run([PYTHON.with_name(program), *arguments], cwd=ROOT, capture_output=True)
    print(f"{' '.join(check)}: {'FAILED' if done.returncode else 'passed'}", flush=True)
    if done.returncode:
        sys.stdout.buffer.write(done.stdout + done.stderr)
    return not done.returncode


if __name__ == "__main__":
    install(["dev"])
    with ThreadPoolExecutor() as pool:
        sys.exit(not all(list(pool.map(_passes, _CHECKS))))
