"""Formulas, built-in games, and the jobs on them."""

import itertools
import pickle
import random
import xml.etree.ElementTree

import pytest

import gadgetry
from gadgetry import Formula, Game

COPY = "forall x exists y: x <-> y"
GUESS = "exists y forall x: x <-> y"
TARGETS = ["hex", "geography", "edge-geography", "node-kayles", "maker-breaker"]


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(("text", "truth"), [(COPY, True), (GUESS, False)])
def test_a_formula_and_its_game_agree(target, text, truth):
    formula = Formula(text)
    game, proof = gadgetry.compile_with_proof(formula, target, shuffle=3)
    solution = gadgetry.solve(game, certificate=True)
    assert (gadgetry.solve(formula).answer, solution.answer, bool(solution)) == (truth, truth, truth)
    assert gadgetry.check(game, solution.certificate).answer is truth
    assert gadgetry.check(game, proof, formula)
    report = gadgetry.verify(formula, target, strict=True)
    assert (report.verdict, report.answer, report.targets[0].proved) == ("agree", truth, True)


def test_a_proof_of_another_formula_does_not_hold():
    game, proof = gadgetry.compile_with_proof(COPY, "hex")
    checked = gadgetry.check(game, proof, GUESS)
    assert not checked and checked.holds is False and checked.reason


def test_a_game_becomes_a_formula_with_its_answer():
    for length, answer in [(2, True), (3, False)]:
        path = Game.from_edges("geography", itertools.pairwise(range(length)), start=0)
        assert gadgetry.solve(gadgetry.compile(path, "qdimacs")).answer is answer


def test_variables_are_numbered_in_the_order_of_the_prefix():
    read = Formula("p cnf 7 1\na 7 0\ne 3 0\n-7 3 0\n")
    built = Formula.from_clauses([("a", 7), ("e", 3)], [(-7, 3)])
    assert read == built and hash(read) == hash(built)
    assert (built.prefix, built.clauses) == ([("a", 1), ("e", 2)], [[-1, 2]])
    assert gadgetry.solve("exists x y: x & !y").values == {"x": True, "y": False}


@pytest.mark.parametrize(
    ("prefix", "clauses"),
    [([("x", 1)], []), ([("e", 0)], []), ([("e", 1), ("a", 1)], []), ([("e", 1)], [[2]]), ([("e", 1)], [[1, 0]])],
)
def test_clauses_that_make_no_formula_are_refused(prefix, clauses):
    with pytest.raises(gadgetry.InputError):
        Formula.from_clauses(prefix, clauses)


def test_an_error_keeps_its_place_even_when_pickled(tmp_path):
    (tmp_path / "typo.qdimacs").write_text("p cnf 1 1\ne 1 0\n1 x 0\n")
    with pytest.raises(ValueError) as raised:
        Formula.read("typo.qdimacs")
    error = pickle.loads(pickle.dumps(raised.value))
    assert isinstance(error, gadgetry.InputError)
    assert (error.file, error.line, error.column) == ("typo.qdimacs", 3, 3)
    assert str(error) == f"typo.qdimacs:3:3: {error.cause}"


def test_each_kind_of_error_has_its_class_and_names_a_keyword():
    with pytest.raises(OSError, match="absent"):
        Game.read("absent.json")
    with pytest.raises(gadgetry.LimitError, match="`max_vertices`"):
        gadgetry.compile(COPY, "hex", max_vertices=3)
    with pytest.raises(gadgetry.SettingsError, match="the choices are hex"):
        gadgetry.compile(COPY, "chess")
    with pytest.raises(gadgetry.SettingsError, match="timeout"):
        gadgetry.solve(COPY, timeout=-1)
    with pytest.raises(TypeError, match="strat"):
        Game("a b", strat="a")
    with pytest.raises(gadgetry.InputError, match="no vertex 5") as raised:
        Game.from_dict({"game": "node-kayles", "num_vertices": 2, "edges": [[0, 5]]})
    assert raised.value.line is None


def test_an_odd_input_warns_at_the_callers_line():
    with pytest.warns(gadgetry.InputWarning) as caught:
        Formula("p cnf 1 9\ne 1 0\n1 0\n")
    assert (caught[0].filename, caught[0].message.line) == (__file__, 1)


def test_a_search_that_is_stopped_is_undecided_and_never_false():
    [board] = gadgetry.generate("hex-board", 11)
    solution = gadgetry.solve(board.game(), timeout=0.05)
    assert (solution.answer, solution.stopped) == (None, "out of time")
    with pytest.raises(gadgetry.UndecidedError):
        bool(solution)


def test_files_and_pickles_read_back():
    formula = Formula(COPY)
    game, proof = gadgetry.compile_with_proof(formula, "geography")
    for name in ["f.qdimacs", "f.qcir", "f.qbf", "f.qcir.gz"]:
        formula.write(name)
        assert gadgetry.solve(Formula.read(name)).answer is True
    for name in ["g.json", "g.dot", "g.graphml", "g.json.gz"]:
        game.write(name)
        assert Game.read(name).edges == game.edges
    proof.write("proof.json")
    assert gadgetry.check(game, gadgetry.Proof.read("proof.json"), formula)
    copies = pickle.loads(pickle.dumps((game, proof, formula)))
    assert copies[0] == game == Game.from_dict(game.to_dict()) and gadgetry.check(*copies)


def test_a_dict_may_hold_any_iterables():
    game = Game.from_dict({"game": "maker-breaker", "num_vertices": 3, "sets": ({0, 1}, range(0, 3, 2))})
    assert game.sets == [[0, 1], [0, 2]]


def test_maker_wins_tic_tac_toe():
    rows = [[(x, y) for x in range(3)] for y in range(3)]
    lines = [*rows, *zip(*rows, strict=True), [(i, i) for i in range(3)], [(i, 2 - i) for i in range(3)]]
    solution = gadgetry.solve(Game.from_sets(lines), moves=True, line=True)
    assert solution.answer is True and len(solution.line) % 2 == 1
    assert {move.name: move.wins for move in solution.moves}["(1, 1)"] is True


@pytest.mark.parametrize("kind", ["hex", "edge-geography", "node-kayles", "maker-breaker"])
def test_a_built_in_position_is_solved_alike_by_its_rules_alone(kind):
    for instance in gadgetry.generate("random-graph", 5, count=4, degree=2, to=kind):
        game = instance.game()
        by_rules, by_solver = (gadgetry.solve(subject, moves=True) for subject in (game.position(), game))
        assert by_rules.answer is by_solver.answer
        assert [(one.move, one.wins) for one in by_rules.moves] == [(one.move, one.wins) for one in by_solver.moves]


def test_generated_instances_have_their_answers():
    in_memory = gadgetry.generate("planted", range(4, 7, 2), answer="both", to="geography")
    on_disk = gadgetry.generate("planted", range(4, 7, 2), to="geography", output="suite")
    assert [one.text for one in in_memory] == [one.text for one in on_disk]
    assert sorted(one.answer for one in on_disk) == [False, False, True, True]
    assert gadgetry.generate("qparity", 2, answer=True)[0].answer is True
    for instance in gadgetry.generate("kbkf", 3, answer="both"):
        assert gadgetry.solve(instance.formula()).answer is instance.answer
    with pytest.raises(gadgetry.SettingsError, match="for the family random"):
        gadgetry.generate("kbkf", 3, ratio=2)


def test_generated_instances_are_timed_for_a_band():
    made = gadgetry.generate("planted", 6, count=2, answer="both", harder_than=0, easier_than=600)
    assert sorted(one.answer for one in made) == [False, False, True, True]
    assert all(0 < one.seconds < 600 for one in made)
    with pytest.raises(gadgetry.Error, match="is wrong on"):
        gadgetry.generate("kbkf", 3, easier_than=600, solver="sh -c 'exit 10'")
    with pytest.raises(gadgetry.SettingsError, match="nothing is both"):
        gadgetry.generate("kbkf", 3, harder_than=2, easier_than=1)
    with pytest.raises(gadgetry.SettingsError, match="`solver` needs"):
        gadgetry.generate("kbkf", 3, solver="depqbf")


def test_pictures_keep_a_users_text_as_text(tmp_path):
    game = Game.from_edges("geography", [("<b>", "&")], start="<b>")
    for svg in [game._repr_svg_(), gadgetry.draw(game, after=[1], moves=True)._repr_svg_()]:
        assert "<b>" in "".join(xml.etree.ElementTree.fromstring(svg).itertext())
    gadgetry.draw(COPY, "geography").save("figure.tikz")
    assert "tikzpicture" in (tmp_path / "figure.tikz").read_text()
    assert "Geography plays a formula" in str(gadgetry.explain(COPY, "geography"))


def test_a_number_is_a_move_and_a_string_is_a_label():
    game = Game.from_edges("geography", [("s", 2), (2, 1)], start="s")
    assert gadgetry.draw(game, after=[1]).svg == gadgetry.draw(game, after=["2"]).svg


def test_tangled_is_scored_and_solved():
    score = gadgetry.tangled.score([(0, 1), (0, 2), (1, 2)], "0,1,2,2,3,2")
    assert score.winner == "red" and score.score == pytest.approx(score.influences[1] - score.influences[2])
    assert gadgetry.tangled.solve("k3").winner == "draw"


@pytest.mark.parametrize("kind", ["hex", "directed-edge-hex", "edge-hex", "geography", "node-kayles", "maker-breaker"])
def test_a_game_comes_back_whole_from_networkx(kind):
    pick = random.Random(1)
    for _ in range(50):
        links = [[pick.randrange(5), pick.randrange(5)] for _ in range(6)]
        fields = {"game": kind, "num_vertices": 6, "sets" if kind == "maker-breaker" else "edges": links}
        if "hex" in kind:
            fields |= {"source": 0, "target": 5, "blue": [2], "red": [3], "to_move": "red"}
        if kind == "geography":
            fields |= {"start": 1, "labels": list("abcdea")}
        game = Game.from_dict(fields)
        before, after = game.to_dict(), Game.from_networkx(game.to_networkx()).to_dict()
        if not game.to_networkx().is_directed():
            for form, field in itertools.product((before, after), ("edges", "sets")):
                form[field] = [sorted(link) for link in form.get(field, [])]
        assert after == before


def test_any_networkx_graph_can_be_played_on():
    import networkx

    assert gadgetry.solve(Game.from_networkx(networkx.path_graph(4), "node-kayles")).answer is False
    grid = Game.from_networkx(networkx.grid_2d_graph(2, 2), "undirected-geography", start=(1, 1))
    assert grid.labels[grid.start] == "(1, 1)"
    with pytest.raises(gadgetry.InputError, match="to_directed"):
        Game.from_networkx(networkx.path_graph(4), "geography", start=0)


def test_a_ladder_is_read_from_a_record_solved_and_drawn():
    record = "(;SZ[9];B[cc];W[dc];B[db];W[hb];B[cd];W[bg];B[bh];W[gg])"
    early = gadgetry.Game(record, prey="D7", after_move=6)
    assert gadgetry.solve(early).answer is True
    assert gadgetry.solve(gadgetry.Game(record, prey="D7")).answer is False
    assert [early.move_name(move) for move, _ in early.position().moves()] == ["E7", "D6"]
    assert gadgetry.Game(early.to_text("sgf")) == early
    assert "the prey" in gadgetry.draw(early, after=["E7"]).svg


def test_a_board_says_that_it_is_no_graph():
    board = gadgetry.Game("(;GM[11]SZ[3];B[b2])")
    assert repr(board) == "<Game hex-board: size=3>"
    with pytest.raises(gadgetry.SettingsError, match="played on a board"):
        board.to_networkx()


def test_a_proof_is_found_only_for_the_formula_that_the_game_plays():
    formula = "forall x exists y: x <-> y"
    game = gadgetry.compile(formula, "geography")
    assert gadgetry.check(game, gadgetry.find_proof(game, formula).proof, formula)
    missed = gadgetry.find_proof(game, "exists x forall y: x <-> y")
    assert not missed
    assert "wrong player" in missed.reason
