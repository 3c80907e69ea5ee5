"""Searching for an input that a reduction gets wrong."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _native
from ._formula import Formula, Gadgets, way
from ._game import Game
from ._keywords import naming_keywords
from ._reading import Path
from ._reduce import handle_of, wrapped
from ._solve import Position


@dataclass(frozen=True, kw_only=True, repr=False)
class Counterexample:
    """An input that a reduction gets wrong. It prints as an account for people."""

    source: Formula | Game
    """The input."""
    target: Game | Position | None
    """What the reduction made of it."""
    expected: bool
    """The input's answer, and so whether the first player should win the target."""
    found: bool | None
    """Whether the first player does, if that is known."""
    cause: str
    """What is wrong, in words."""
    line: list[Any]
    """One line of best play in the target: your own names for the moves, or a built-in game's labels."""
    is_minimal: bool
    """Whether no input that is one step simpler fails in the same way."""
    is_certified: bool
    """Whether the winner was confirmed by following a whole strategy, apart from the solver."""
    _text: str
    _evidence: _native.Evidence = field(compare=False)

    def save(self, folder: Path) -> None:
        """Write the input and the target to a folder. A built-in target comes with a picture and a certificate."""
        self._evidence.save(folder)

    def __repr__(self) -> str:
        return self._text


@dataclass(frozen=True, kw_only=True, repr=False)
class AuditReport:
    """What `audit` found. It is true only if the verdict is "pass" or "proved", and prints as an account."""

    verdict: Literal["proved", "pass", "fail", "undecided"]
    """A pass is a test and no proof. The verdict is "undecided" if too little was decided to pass."""
    true_cases: int
    """How many true inputs were judged."""
    false_cases: int
    """How many false inputs were judged."""
    undecided: int
    """How many inputs could not be judged within the limits."""
    random_cases: int
    """How many of all those were random."""
    covered: list[tuple[int, int]]
    """The largest sizes up to which every input agreed, as in `up_to`."""
    unsettled: list[str]
    """What was asked for but not established."""
    counterexample: Counterexample | None
    """There is one exactly when the verdict is "fail"."""
    seconds: float
    """The time taken."""
    _text: str

    def assert_passed(self) -> None:
        """Raise an AssertionError with the whole account, unless the verdict is "pass" or "proved"."""
        __tracebackhide__ = True
        if not self:
            raise AssertionError(f"the audit did not pass\n{self}")

    def __bool__(self) -> bool:
        return self.verdict in ("pass", "proved")

    def __repr__(self) -> str:
        return self._text


def _on_handles(reduction: Callable[[Any], Game | Position]) -> Callable[[Any], object]:
    def reduce(source: _native.Formula | _native.Game) -> object:
        made = reduction(wrapped(source))
        if isinstance(made, Game):
            return made._handle
        if not hasattr(made, "moves"):
            advice = "; give a dict to Game.from_dict" if isinstance(made, dict) else ""
            raise TypeError(f"a reduction returns a Game or a position with moves(), not {made!r}{advice}")
        return made

    return reduce


def _names(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _counterexample(found: dict[str, Any]) -> Counterexample:
    return Counterexample(
        source=wrapped(found["source"]),
        target=found["position"] if found["game"] is None else Game._of(found["game"]),
        expected=found["expected"],
        found=found["found"],
        cause=found["cause"],
        line=found["line"],
        is_minimal=found["is_minimal"],
        is_certified=found["is_certified"],
        _text=found["text"].rstrip(),
        _evidence=found["evidence"],
    )


@naming_keywords
def audit(
    reduction: Callable[[Any], Game | Position] | Gadgets | str,
    *,
    source: str = "formula",
    target: str | None = None,
    assume: str | Iterable[str] = (),
    claims: str | Iterable[str] = (),
    budget: float = 30,
    up_to: tuple[int, int] | None = None,
    largest: int = 10,
    all_signs: bool = False,
    seed: int = 1,
    strict: bool = False,
    prove: bool = False,
    shard: str | None = None,
    replay: Formula | str | Game | None = None,
    timeout: float | None = None,
    memory: int | None = None,
) -> AuditReport:
    """Search for an input on which a reduction's game has the wrong winner, and shrink it.

    The first player should win the game exactly when the input is true, or is won by its first player.
    Every small input is tried in order of size, and then random ones until the budget is spent.

    Args:
        reduction: A function from an input to a Game or to a position of your own. It can also be
            Gadgets, or the name of a built-in target.
        source: What the function is given: "formula" for a Formula, or a built-in game's name for a Game.
        target: The built-in game that the function must return, if it matters.
        assume: What your proof takes for granted, such as "no-empty-clause". Other inputs are left out.
        claims: What else to test of every built-in game, such as "planar" or "degree <= 3".
        budget: The seconds to search for.
        up_to: Try every input up to so many variables and clauses, or vertices and edges or sets.
        largest: The most variables, or vertices, of a random input.
        all_signs: Count a formula as new when only the signs of its variables differ.
        seed: The seed of the random inputs.
        strict: Make the verdict "undecided" unless every case, and all of `up_to`, was decided.
        prove: Prove Gadgets right for every formula.
        shard: Do only this part of the work, such as "2/8".
        replay: Judge only this input, such as the source of an earlier counterexample.
        timeout: The seconds that solving one game may take. The default is 2.
        memory: The MiB that solving one game may take.

    An exception in your code is raised again here, on the smallest input that was found to cause it. A
    note names that input, and the exception's attribute `gadgetry_input` holds it.
    """
    if isinstance(replay, Game) and source == "formula":
        source = replay.kind
    asked = {
        "source": None if source == "formula" else source,
        "target": target,
        "assume": _names(assume),
        "claims": _names(claims),
        "budget": budget,
        "up_to": up_to,
        "largest": largest,
        "all_signs": all_signs,
        "seed": seed,
        "strict": strict,
        "prove": prove,
        "shard": shard,
        "replay": None if replay is None else handle_of(replay),
    }
    subject = _on_handles(reduction) if callable(reduction) else way(reduction)
    report = _native.audit(subject, asked, (timeout, memory, None))
    exception, found = report.pop("exception"), report.pop("counterexample")
    if exception is not None:
        exception.add_note(f"On the input {found['source_text']}")
        exception.gadgetry_input = wrapped(found["source"])
        raise exception
    return AuditReport(counterexample=found and _counterexample(found), _text=report.pop("text"), **report)
