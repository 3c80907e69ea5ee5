"""Says which keyword had a value of the wrong type, where the native half names only its own fields."""

import functools
import inspect
import re
from collections.abc import Callable
from typing import ParamSpec, TypeVar

_Given = ParamSpec("_Given")
_Made = TypeVar("_Made")

# The limits of a search travel as a tuple.
_LIMITS = {"0": "timeout", "1": "memory", "2": "threads"}


def naming_keywords(function: Callable[_Given, _Made]) -> Callable[_Given, _Made]:
    """For a function that passes its keywords to the native half."""

    @functools.wraps(function)
    def call(*values: _Given.args, **keywords: _Given.kwargs) -> _Made:
        try:
            return function(*values, **keywords)
        except TypeError as error:
            field = re.match(r"failed to extract field \w+\.(\w+)", str(error))
            name = _LIMITS.get(field[1], field[1]) if field else ""
            parameter = inspect.signature(function).parameters.get(name)
            if parameter is None or name not in keywords:
                raise
            wanted = inspect.formatannotation(parameter.annotation).strip("'")
            raise TypeError(f"`{name}` must be {wanted}, and is {keywords[name]!r}") from None

    return call
