"""Games whose rules are written in Python."""

import functools
import itertools
import operator
import traceback
from dataclasses import dataclass

import pytest

import gadgetry


@dataclass(frozen=True)
class Nim:
    heaps: tuple

    def moves(self):
        for heap, stones in enumerate(self.heaps):
            for left in range(stones):
                yield (heap, left), Nim((*self.heaps[:heap], left, *self.heaps[heap + 1 :]))


def heap_with(**members):
    """A heap of which one or two stones are taken, with some members replaced."""

    def moves(self):
        return [(take, type(self)(self.stones - take)) for take in (1, 2) if take <= self.stones]

    return dataclass(frozen=True)(type("Heap", (), {"__annotations__": {"stones": int}, "moves": moves} | members))


def test_nim_has_boutons_winners():
    solution = gadgetry.solve(Nim((3, 5, 7)), moves=True, line=True)
    assert solution.answer is True and len(solution.line) % 2 == 1
    assert [one.move for one in solution.moves if one.wins] == [(0, 2), (1, 4), (2, 6)]
    for heaps in itertools.product(range(4), repeat=3):
        assert gadgetry.solve(Nim(heaps)).answer is (functools.reduce(operator.xor, heaps) != 0)


def test_a_long_game_needs_no_recursion():
    assert gadgetry.solve(heap_with()(30_000)).answer is False


def test_winner_ends_the_game_and_turns_need_not_alternate():
    misere = heap_with(winner=lambda self: True if self.stones == 2 else None, first_to_move=False)
    assert gadgetry.solve(misere(2)).answer is True
    # The second player makes every move, and is stuck in the end.
    assert gadgetry.solve(heap_with(first_to_move=False)(1)).answer is True
    for member in [property(lambda self: self.stones > 0), lambda self: self.stones > 0]:
        assert gadgetry.solve(heap_with(first_to_move=member)(3)).answer is True


def test_a_plain_class_and_a_dict_of_moves_will_do():
    class Plain:
        def __init__(self, stones):
            self.stones = stones

        def moves(self):
            return {f"take {take}": Plain(self.stones - take) for take in (1, 2) if take <= self.stones}

    assert [gadgetry.solve(Plain(stones)).answer for stones in (8, 9)] == [True, False]
    assert gadgetry.solve(Plain(4), line=True).line[0] == "take 1"


def test_an_exception_keeps_its_traceback_and_names_the_position():
    def winner(self):
        return None if 1 / (self.stones - 2) else False

    with pytest.raises(ZeroDivisionError) as raised:
        gadgetry.solve(heap_with(winner=winner)(6), moves=True)
    shown = "".join(traceback.format_exception(raised.value))
    assert "1 / (self.stones - 2)" in shown and "In the position Heap(stones=2)" in shown


def test_a_slip_in_a_property_is_not_taken_for_its_absence():
    with pytest.raises(AttributeError, match="typo"):
        gadgetry.solve(heap_with(first_to_move=property(lambda self: self.typo))(3))


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"moves": lambda self: [type(self)(0)]}, "pairs of a move's name"),
        ({"moves": lambda self: [(type(self)(0), "name")]}, "an object with a method moves"),
        ({"moves": lambda self: None}, "must return a list"),
        ({"moves": lambda self: [(1, type(self)([]))]}, "must be hashable"),
        ({"winner": lambda self: 0}, "must return True"),
        ({"first_to_move": "Left"}, "must be True or False"),
    ],
)
def test_a_usual_slip_is_named(members, words):
    with pytest.raises(TypeError, match=words):
        gadgetry.solve(heap_with(**members)(3))


def test_endless_moves_are_refused():
    with pytest.raises(ValueError, match="more than"):
        gadgetry.solve(heap_with(moves=lambda self: itertools.repeat((1, self)))(3))


def test_a_position_that_repeats_is_an_error():
    ring = heap_with(moves=lambda self: [("on", type(self)((self.stones + 1) % 4))])
    with pytest.raises(gadgetry.RulesError, match=r"Heap\(stones=0\) repeats after 4 moves, \[on, on, on, on\]"):
        gadgetry.solve(ring(0))


def test_moves_that_change_are_an_error():
    calls = itertools.count()
    renamed = heap_with(moves=lambda self: [(next(calls), type(self)(0))] if self.stones else [])
    with pytest.raises(gadgetry.RulesError, match=r"second call in Heap\(stones=3\): first \[0\], and then \[1\]"):
        gadgetry.solve(renamed(3))
    redirected = heap_with(moves=lambda self: [("go", type(self)(-next(calls)))] if self.stones > 0 else [])
    with pytest.raises(gadgetry.RulesError, match="leading to different positions"):
        gadgetry.solve(redirected(3))


def test_a_limit_leaves_the_game_and_its_moves_undecided():
    solution = gadgetry.solve(Nim((40, 41, 42, 43, 44)), moves=True, timeout=0.05)
    assert (solution.answer, solution.stopped) == (None, "out of time")
    assert {one.wins for one in solution.moves} == {None}
