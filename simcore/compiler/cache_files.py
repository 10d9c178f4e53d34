"""The compile cache on disk: where it is, and its files. No fault here costs more than a compile."""

import hashlib
import os
import re
import stat
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from pathlib import Path

import platformdirs

KEY_LENGTH = 20
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_LONGEST_WAIT = 180
"""In seconds. A process that holds a lock for longer has been suspended."""
_LONGEST_UNUSED = timedelta(days=30)
_OUR_FILE = re.compile(rf".+-[0-9a-f]{{{KEY_LENGTH}}}\.(kernel|pace|lock|[0-9a-f]{{32}})")


def cache_folder() -> Path | None:
    if chosen := os.environ.get("EVENMATCH_CACHE"):
        return Path(chosen)
    with suppress(OSError, RuntimeError):
        usual = Path(platformdirs.user_cache_dir("evenmatch"))
        usual.mkdir(parents=True, exist_ok=True)
        _try_writing_in(usual)
        return usual
    return _private_temporary_folder()


def _try_writing_in(folder: Path) -> None:
    """Once. On Windows, `tempfile` takes a denial for a name that is in use, and tries others almost for ever."""
    probe = folder / f".probe-{uuid.uuid4().hex}"
    probe.touch(exist_ok=False)
    probe.unlink()


def _private_temporary_folder() -> Path | None:
    """For a user with no home. What is cached is run, so a folder that anyone else could write to will not do."""
    with suppress(OSError, AttributeError):
        folder = Path(tempfile.gettempdir(), f"evenmatch-{os.getuid()}")
        folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
        if stat.S_ISDIR(found.st_mode) and found.st_uid == os.getuid() and not found.st_mode & 0o077:
            return folder
    return None


def read_entry(path: Path) -> bytes | None:
    """None if it is missing or damaged."""
    with suppress(OSError):
        content = path.read_bytes()
        checksum, entry = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if hashlib.sha256(entry).digest() == checksum:
            _mark_as_used(path)
            return entry
    return None


def _mark_as_used(path: Path) -> None:
    """Many disks keep no time of last reading. A cache that is read-only still serves."""
    with suppress(OSError):
        os.utime(path)


def remove_unused_entries(folder: Path) -> None:
    """With their locks and drafts. The folder may be one that the user keeps other files in."""
    with suppress(OSError):
        for path in (path for path in folder.iterdir() if _OUR_FILE.fullmatch(path.name)):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > _LONGEST_UNUSED.total_seconds():
                    path.unlink()


def write_entry(path: Path, entry: bytes) -> None:
    """A reader finds all of it or none."""
    draft = path.with_suffix(f".{uuid.uuid4().hex}")
    try:
        draft.write_bytes(hashlib.sha256(entry).digest() + entry)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Waits for any other process that is making this entry. The system frees the lock of one that is killed."""
    # Imported only on a miss, since it brings in asyncio.
    from filelock import FileLock

    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):
            path.parent.mkdir(parents=True, exist_ok=True)
            # filelock would take a folder that it may not write to for a lock that is held, and wait.
            _try_writing_in(path.parent)
            held.enter_context(FileLock(path.with_suffix(".lock"), timeout=_LONGEST_WAIT))
        yield
