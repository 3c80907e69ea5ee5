"""Compile quantified Boolean formulas to games, solve games, and audit reductions.

>>> import gadgetry
>>> formula = gadgetry.Formula("forall x exists y: x <-> y")
>>> gadgetry.verify(formula).verdict
'agree'
>>> gadgetry.solve(gadgetry.compile(formula, "hex")).answer
True

An answer is True if a formula is true or the first player wins, False if not, and None if a search
reached its limits first. Every search takes `timeout` in seconds and `memory` in MiB, and stops on Ctrl-C.
"""

from . import tangled
from ._audit import AuditReport, Counterexample, audit
from ._errors import Error, FileError, InputError, InputWarning, LimitError, RulesError, SettingsError, UndecidedError
from ._formula import Formula, Gadgets
from ._game import Game, GamePosition
from ._generate import Instance, generate
from ._native import VERSION as __version__
from ._pictures import Lesson, Picture, draw, explain
from ._proofs import Check, Proof, ProofSearch, check, find_proof
from ._reduce import TargetReport, Verification, compile, compile_with_proof, verify
from ._solve import MoveResult, Position, Solution, solve

__all__ = [
    "AuditReport",
    "Check",
    "Counterexample",
    "Error",
    "FileError",
    "Formula",
    "Gadgets",
    "Game",
    "GamePosition",
    "InputError",
    "InputWarning",
    "Instance",
    "Lesson",
    "LimitError",
    "MoveResult",
    "Picture",
    "Position",
    "Proof",
    "ProofSearch",
    "RulesError",
    "SettingsError",
    "Solution",
    "TargetReport",
    "UndecidedError",
    "Verification",
    "__version__",
    "audit",
    "check",
    "compile",
    "compile_with_proof",
    "draw",
    "explain",
    "find_proof",
    "generate",
    "solve",
    "tangled",
    "verify",
]
