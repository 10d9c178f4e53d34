"""The process around a command: signals, warnings, errors and exit codes."""

import atexit
import gc
import os
import signal
import sys
import traceback
import warnings
from contextlib import suppress
from typing import NoReturn

from analysis.cli.exits import ExitCode, ReaderLeftError
from simcore.errors import InputError, InputWarning, KernelError

_SIGNAL_EXIT_BASE = 128
_MOST_PROBLEMS_SHOWN = 50
_OBJECTS_BETWEEN_COLLECTIONS = 10_000


class _Stopped(BaseException):
    """Raised by a signal. Not a KeyboardInterrupt, which the argument parser would swallow."""


def main() -> None:
    # Most objects here belong to libraries and live to the end, so the collector would search them in vain.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    # Our matrices are small, and BLAS's threads would spin on the cores that play games.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _stop)
    warnings.showwarning = _show_warning
    warnings.simplefilter("always", InputWarning)
    try:
        from analysis.cli.app import app

        app(prog_name="evenmatch")
    except (InputError, KernelError) as error:
        for problem in error.args[:_MOST_PROBLEMS_SHOWN]:
            _say(f"Error: {problem}")
        if len(error.args) > _MOST_PROBLEMS_SHOWN:
            _say(
                f"There are {len(error.args) - _MOST_PROBLEMS_SHOWN:,} more problems. 'evenmatch check' lists them all."
            )
        sys.exit(ExitCode.NO_ANSWER)
    except ReaderLeftError:
        _drop_unwritten_output()
        sys.exit(ExitCode.READER_LEFT)
    except OSError as error:
        _say(f"Error: {error.filename or 'the output cannot be written'}: {error.strerror or error}")
        _drop_unwritten_output()
        sys.exit(ExitCode.NO_ANSWER)
    except Exception:
        traceback.print_exc()
        _say("Error: this is a fault in evenmatch, or in a Python file of yours that is named above.")
        sys.exit(ExitCode.NO_ANSWER)
    except _Stopped as stop:
        _say("Stopped.")
        # A compile may still be running on another thread, and a normal exit would wait for it or crash in it.
        os._exit(_SIGNAL_EXIT_BASE + stop.args[0])


def _drop_unwritten_output() -> None:
    """Python would try it again as it exits, and complain."""
    with suppress(OSError, AttributeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _stop(number: int, _frame: object) -> NoReturn:
    raise _Stopped(number)


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    _say(f"Warning: {message}")


def _say(text: str) -> None:
    shown = "".join(character if character.isprintable() else repr(character)[1:-1] for character in text)
    with suppress(OSError):
        print(shown, file=sys.stderr, flush=True)
