"""The ways in which a command ends. A script may rely on 1 meaning nothing but "no"."""

from enum import IntEnum


class ExitCode(IntEnum):
    ANSWER_IS_NO = 1
    NO_ANSWER = 2
    READER_LEFT = 141
    """As from SIGPIPE."""


class ReaderLeftError(Exception):
    """Standard output is a pipe that its reader has closed, as `head` does."""
