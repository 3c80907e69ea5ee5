"""Audits of Python functions."""

import traceback
from dataclasses import dataclass

import pytest

import gadgetry
from gadgetry import Formula, Game


@dataclass(frozen=True)
class Assignment:
    """The formula's own game. `owners` says, for each variable, whether the first player sets it."""

    owners: tuple
    clauses: tuple
    literals: frozenset = frozenset()

    @property
    def first_to_move(self):
        return (*self.owners, True)[len(self.literals)]

    def winner(self):
        if len(self.literals) == len(self.owners):
            return all(self.literals.intersection(clause) for clause in self.clauses)

    def moves(self):
        variable = len(self.literals) + 1
        for literal in (variable, -variable):
            yield ("set", literal), Assignment(self.owners, self.clauses, self.literals | {literal})


def as_assignment(cnf):
    return Assignment(tuple(quantifier == "e" for quantifier, _ in cnf.prefix), tuple(map(tuple, cnf.clauses)))


def forgetting_forall(cnf):
    return Formula.from_clauses([("e", variable) for _, variable in cnf.prefix], cnf.clauses)


@pytest.mark.parametrize("reduce", [as_assignment, lambda cnf: gadgetry.compile(cnf, "geography")])
def test_a_right_reduction_passes(reduce):
    report = gadgetry.audit(reduce, budget=2, up_to=(1, 2), largest=4)
    report.assert_passed()
    assert report and report.verdict == "pass" and report.counterexample is None
    assert report.covered == [(1, 2)] and report.true_cases > 0 and report.false_cases > 0


def test_a_counterexample_speaks_in_the_users_own_moves():
    report = gadgetry.audit(lambda cnf: as_assignment(forgetting_forall(cnf)))
    found = report.counterexample
    assert not report and report.verdict == "fail"
    assert (found.source, found.expected, found.found) == (Formula("forall x: x"), False, True)
    assert (found.target, found.line) == (Assignment((True,), ((1,),)), [("set", 1)])
    assert found.is_minimal and found.is_certified
    with pytest.raises(AssertionError) as raised:
        report.assert_passed()
    for words in ["∀x1: (x1)", "Assignment(owners=(True,)", "the second player should win", "first player: ('set', 1)"]:
        assert words in str(raised.value)


def test_a_built_in_counterexample_can_be_replayed_and_saved():
    def reduce(cnf):
        return gadgetry.compile(forgetting_forall(cnf), "geography")

    found = gadgetry.audit(reduce).counterexample
    assert set(found.line) <= set(found.target.labels)
    assert gadgetry.audit(reduce, replay=found.source).verdict == "fail"
    found.save("found")
    assert gadgetry.check(Game.read("found/game.json"), gadgetry.Proof.read("found/certificate.json")).answer


def test_a_game_can_be_the_source_and_assumptions_hold():
    def as_edge_geography(game):
        assert all(a != b for a, b in game.edges)
        return Game.from_dict(game.to_dict() | {"game": "edge-geography"})

    found = gadgetry.audit(as_edge_geography, source="geography", assume="no-loops").counterexample
    assert sorted(found.source.edges) == [(0, 1), (1, 0)] or len(found.source.edges) == 3
    assert gadgetry.solve(found.source).answer is found.expected is not gadgetry.solve(found.target).answer


@pytest.mark.parametrize("source", ["hex", "edge-hex", "undirected-geography", "node-kayles", "maker-breaker"])
def test_every_source_passes_as_its_own_rules(source):
    assert gadgetry.audit(Game.position, source=source, budget=1, up_to=(3, 2), largest=3)


def test_claims_and_targets_are_held_to():
    def reduce(cnf):
        return gadgetry.compile(cnf, "geography")

    assert "degree <= 3" in gadgetry.audit(reduce, claims="degree <= 3").counterexample.cause
    assert "not hex" in gadgetry.audit(reduce, target="hex").counterexample.cause
    with pytest.raises(gadgetry.SettingsError, match="need a built-in game"):
        gadgetry.audit(as_assignment, claims=["planar"])


def test_an_exception_comes_back_with_its_traceback_and_its_smallest_input():
    def reduce(cnf):
        return as_assignment(cnf) if len(cnf.prefix) < 2 else {}["missing"]

    with pytest.raises(KeyError) as raised:
        gadgetry.audit(reduce)
    assert raised.value.gadgetry_input == Formula.from_clauses([("e", 1), ("e", 2)], [])
    shown = "".join(traceback.format_exception(raised.value))
    assert '{}["missing"]' in shown and "On the input ∃x1" in shown


def test_faults_in_the_rules_name_the_input_too():
    @dataclass(frozen=True)
    class Stay:
        def moves(self):
            return [("stay", self)]

    with pytest.raises(gadgetry.RulesError, match="(?s)repeats.*On the input"):
        gadgetry.audit(lambda cnf: Stay())
    with pytest.raises(TypeError, match="(?s)not iterable.*In the position.*On the input"):
        gadgetry.audit(lambda cnf: Assignment((), None))
    with pytest.raises(TypeError, match="Game.from_dict"):
        gadgetry.audit(lambda cnf: {"game": "hex"})


def test_an_exit_ends_the_audit_at_once():
    calls = []

    def reduce(cnf):
        calls.append(cnf)
        if len(calls) == 20:
            raise SystemExit(7)
        return as_assignment(cnf)

    with pytest.raises(SystemExit):
        gadgetry.audit(reduce)
    assert len(calls) == 20


def test_an_audit_that_decides_nothing_does_not_pass():
    report = gadgetry.audit(as_assignment, budget=0)
    assert report.verdict == "undecided" and not report


def test_gadgets_are_proved(checkout):
    gadgets = gadgetry.Gadgets.read(checkout / "examples/gadgets/geography.gadgets")
    assert gadgetry.audit(gadgets, prove=True, budget=0.2).verdict == "proved"
    assert gadgetry.verify("forall x: x", gadgets).targets[0].proved


def test_a_game_is_replayed_without_naming_its_kind_again():
    def always_lost(_):
        return gadgetry.Game.from_dict({"game": "node-kayles", "num_vertices": 0, "edges": []})

    found = gadgetry.audit(always_lost, source="node-kayles").counterexample
    assert gadgetry.audit(always_lost, replay=found.source).verdict == "fail"


@pytest.mark.parametrize(("name", "value"), [("up_to", 4), ("budget", "10s"), ("timeout", "2")])
def test_a_value_of_the_wrong_type_is_named_by_its_keyword(name, value):
    with pytest.raises(TypeError, match=f"`{name}` must be .*, and is {value!r}"):
        gadgetry.audit("geography", **{name: value})
