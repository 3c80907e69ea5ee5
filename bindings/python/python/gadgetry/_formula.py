"""Formulas, and reductions in the gadget language."""

import os
from collections.abc import Callable, Iterable
from typing import Any, Literal, Self, Unpack

from . import _native
from ._errors import InputError
from ._reading import Path, ReadOptions, read_formula

Quantifier = Literal["e", "a"]


class Formula:
    """A quantified Boolean formula, from text in QDIMACS, QCIR or the readable syntax.

    `prefix` and `clauses` give it in prenex CNF. Its variables are numbered from 1 in the order of the
    prefix, whatever numbers a file gave them, and those that stand for a circuit's gates come last.

    >>> formula = Formula("exists x forall y: x | !y")
    >>> formula.prefix, formula.clauses
    ([('e', 1), ('a', 2)], [[1, -2]])
    """

    __slots__ = ("_handle",)

    def __init__(self, text: str, **options: Unpack[ReadOptions]) -> None:
        self._handle = read_formula(text, "", options)

    @classmethod
    def _of(cls, handle: _native.Formula) -> Self:
        formula = cls.__new__(cls)
        formula._handle = handle
        return formula

    @classmethod
    def read(cls, path: Path, **options: Unpack[ReadOptions]) -> Self:
        """Read a file. Its format is told from its content, and `.gz` and `.xz` files are unpacked."""
        return cls._of(read_formula(None, path, options))

    @classmethod
    def from_clauses(
        cls,
        prefix: Iterable[tuple[str, int]],
        clauses: Iterable[Iterable[int]],
        names: Iterable[str] | None = None,
    ) -> Self:
        """Build a formula from a prefix such as `[("a", 1), ("e", 2)]` and clauses such as `[[1, -2]]`.

        The prefix may number its variables in any order. `names` follow the order of the prefix.
        """
        is_existential: list[bool] = []
        renumbered: dict[int, int] = {}
        for quantifier, variable in prefix:
            if quantifier not in ("e", "a"):
                raise InputError(f'a quantifier is "e" or "a", not {quantifier!r}')
            if variable <= 0 or variable in renumbered:
                raise InputError(f"the prefix has {variable}, but each variable is a positive number and comes once")
            is_existential.append(quantifier == "e")
            renumbered[variable], renumbered[-variable] = len(is_existential), -len(is_existential)
        given = [list(clause) for clause in clauses]
        for number, clause in enumerate(given, 1):
            for literal in clause:
                if literal not in renumbered:
                    raise InputError(f"clause {number} has the literal {literal!r}, which is not in the prefix")
        numbered = [[renumbered[literal] for literal in clause] for clause in given]
        return cls._of(_native.Formula.build(is_existential, numbered, None if names is None else list(names)))

    @property
    def prefix(self) -> list[tuple[Quantifier, int]]:
        """A new list of each variable with its quantifier, outermost first: "e" is ∃, and "a" is ∀."""
        return self._handle.prefix()

    @property
    def clauses(self) -> list[list[int]]:
        """A new list of the clauses. A literal is a variable's number, or its negative."""
        return self._handle.clauses()

    @property
    def names(self) -> list[str]:
        """The name of each variable, in the order of the prefix."""
        return self._handle.names()

    @property
    def num_variables(self) -> int:
        """The length of the prefix."""
        return self._handle.size()[0]

    @property
    def num_clauses(self) -> int:
        """The number of clauses."""
        return self._handle.size()[1]

    def to_qdimacs(self) -> str:
        """The prenex CNF as QDIMACS."""
        return self._handle.qdimacs()

    def to_qcir(self) -> str:
        """The prenex CNF as QCIR."""
        return self._handle.qcir()

    def write(self, path: Path) -> None:
        """Write QCIR if the name ends in `.qcir`, the readable syntax for `.qbf`, and otherwise QDIMACS."""
        name = os.fspath(path).lower().removesuffix(".gz").removesuffix(".xz")
        writers: dict[str, Callable[[], str]] = {".qcir": self.to_qcir, ".qbf": lambda: f"{self}\n"}
        _native.write_text(path, writers.get(os.path.splitext(name)[1], self.to_qdimacs)())

    def __str__(self) -> str:
        return self._handle.readable()

    def __repr__(self) -> str:
        return f"Formula({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        """Two formulas are equal if they have the same prefix and clauses, whatever their names."""
        if not isinstance(other, Formula):
            return NotImplemented
        return (self.prefix, self.clauses) == (other.prefix, other.clauses)

    def __hash__(self) -> int:
        return hash((tuple(self.prefix), tuple(map(tuple, self.clauses))))

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[Any, ...]]:
        return type(self).from_clauses, (self.prefix, self.clauses, self.names)


def as_formula(formula: Formula | str) -> Formula:
    """A text stands for the formula that it spells."""
    if isinstance(formula, str):
        return Formula(formula)
    if not isinstance(formula, Formula):
        raise TypeError(f"expected a Formula or its text, not {formula!r}")
    return formula


class Gadgets:
    """A reduction in the gadget language. It can be given wherever a target's name can."""

    __slots__ = ("_handle",)

    def __init__(self, text: str) -> None:
        self._handle = _native.Gadgets.parse(text)

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read a gadget file."""
        gadgets = cls.__new__(cls)
        gadgets._handle = _native.Gadgets.read(path)
        return gadgets

    @property
    def target(self) -> str:
        """The name of what it makes."""
        return self._handle.target()

    def __repr__(self) -> str:
        return f"<Gadgets for {self.target}>"

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self._handle.text(),)


def way(to: str | Gadgets) -> str | _native.Gadgets:
    """A target's name or gadgets, as the native half takes them."""
    if isinstance(to, Gadgets):
        return to._handle
    if not isinstance(to, str):
        raise TypeError(f"expected a target's name or Gadgets, not {to!r}")
    return to
