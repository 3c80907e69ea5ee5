"""The exceptions, and the one warning."""

import sys
import warnings
from types import FrameType
from typing import Self


class Error(Exception):
    """A job could not be done. `cause` says why, and `file`, `line` and `column` say where, if known."""

    file: str | None = None
    line: int | None = None
    column: int | None = None

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.cause = message

    @classmethod
    def _at(cls, message: str, cause: str, place: tuple[str | None, int | None, int | None]) -> Self:
        error = cls(message)
        error.cause = cause
        error.file, error.line, error.column = place
        return error


class InputError(Error, ValueError):
    """A formula, a game or a proof is malformed, or is not what the job needs."""


class SettingsError(Error, ValueError):
    """An argument is missing, is out of range, or does not suit the input or another argument."""


class LimitError(Error):
    """The job is larger than a limit allows."""


class FileError(Error, OSError):
    """A file could not be read or written, or a program could not be run."""


class RulesError(Error):
    """A position of your game repeats, or gives different moves on a second call."""


class UndecidedError(Error):
    """An answer was needed, but a search reached its limits first."""


class InputWarning(Error, UserWarning):
    """An input was read, but something about it was odd, such as a wrong count in its header."""


for _public in (Error, *Error.__subclasses__()):
    # A traceback then shows the name by which the exception is caught.
    _public.__module__ = "gadgetry"


def warn(warning: InputWarning) -> None:
    """Issue a warning at the line that called into this package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(warning, stacklevel=level)
