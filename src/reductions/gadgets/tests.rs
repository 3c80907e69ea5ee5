use itertools::Itertools;

use super::read::parse;
use super::*;
use crate::base::budget::Budget;
use crate::base::rng::Rng;
use crate::game::search::Engine;
use crate::game::{Game, Position, Size};
use crate::testing::{all_tiny_cnfs, answer, budget, cnfs, for_all, truth};

const SHIPPED: [&str; 3] = ["hex", "geography", "edge-geography"];

fn text(name: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/examples/gadgets/{name}.gadgets",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

pub(crate) fn example(name: &str) -> Gadgets {
    parse(&text(name)).unwrap()
}

pub(crate) fn wrong_examples() -> Vec<(String, Gadgets)> {
    let files = std::fs::read_dir(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/examples/gadgets/wrong"
    ))
    .unwrap();
    let names = files.map(|file| {
        file.unwrap()
            .path()
            .file_stem()
            .unwrap()
            .to_str()
            .unwrap()
            .to_owned()
    });
    names
        .sorted()
        .map(|name| (name.clone(), example(&format!("wrong/{name}"))))
        .collect()
}

fn sorted_edges(game: &Game) -> Vec<[u32; 2]> {
    game.edges()
        .map(|[a, b]| {
            if game.is_directed() {
                [a, b]
            } else {
                [a.min(b), a.max(b)]
            }
        })
        .sorted()
        .collect()
}

#[test]
fn the_shipped_gadgets_give_the_built_in_graphs() {
    for gadgets in SHIPPED.map(example) {
        for_all(200, cnfs(6, 6), |cnf| {
            let (ours, theirs) = (
                gadgets.assemble(&cnf).game,
                gadgets.target.reduction().build(&cnf).game().clone(),
            );
            assert_eq!(
                (ours.kind(), ours.setup(), sorted_edges(&ours)),
                (theirs.kind(), theirs.setup(), sorted_edges(&theirs))
            );
            assert_eq!(
                [gadgets.count(&cnf), Size::of(&ours)],
                [Size::of(&theirs); 2]
            );
        });
    }
}

#[test]
fn after_each_choice_the_game_has_the_answer_of_what_is_left() {
    for gadgets in SHIPPED.map(example) {
        for_all(
            60,
            (
                cnfs(3, 4),
                proptest::collection::vec(proptest::bool::ANY, 0..4),
            ),
            |(cnf, mut values)| {
                values.truncate(cnf.num_variables());
                let (game, moves) = gadgets.assemble(&cnf).after_choosing(&values).unwrap();
                let position = Position::after(&game, &moves).unwrap();
                let winner =
                    position.winner_from(answer(&position.remaining_game().unwrap(), Engine::Auto));
                assert_eq!(winner.is_first(), truth(&cnf.restricted(&values)));
            },
        );
    }
}

#[test]
fn the_shipped_gadgets_are_proved_and_the_wrong_ones_name_their_flaw() {
    for name in SHIPPED {
        prove(&example(name), &Budget::unlimited()).unwrap();
    }
    let blamed = wrong_examples().into_iter().map(|(name, gadgets)| {
        match prove(&gadgets, &Budget::unlimited()) {
            Err(Unproved::Lemma { gadget, .. }) => format!("{name}: {gadget}"),
            other => panic!("{name}: {other:?}"),
        }
    });
    let expected = [
        "geography-first-player-picks-clause: matrix",
        "geography-mirrored: wire",
        "geography-no-leading-pad: forall",
        "geography-no-literal-vertices: wire",
        "geography-no-pad-between-equals: exists",
        "geography-sign-ignored: wire",
        "geography-wire-to-bottom: wire",
        "hex-postponed-choice: exists",
    ];
    assert_eq!(blamed.collect_vec(), expected);
}

#[test]
fn no_gadgets_with_a_part_missing_are_proved() {
    for gadgets in SHIPPED.map(example) {
        for part in gadgets.parts() {
            assert!(
                prove(&gadgets.without(part), &Budget::unlimited()).is_err(),
                "{:?}",
                gadgets.describe(part)
            );
        }
    }
}

/// The second player may challenge each clause in turn, or pass on to the next.
const CLAUSES_IN_SERIES: &str = "game geography
    exists, forall: top x ¬x
      top -> x, ¬x -> next
      true: top x
      false: top ¬x
    pad start forall, exists forall, forall exists, start matrix, exists matrix: pad
      pad -> next
    matrix: a b
      a -> b -> next
    clause: offer pick link
      offer -> pick
      offer -> link -> next
    wire: occurrence
      clause.pick -> occurrence -> literal
    end: stuck";

/// The gadgets with a new vertex in one of them, and an edge or two more.
fn edited(original: &Gadgets, rng: &mut Rng) -> Gadgets {
    let mut gadgets = original.clone();
    let gadget = &mut Arc::make_mut(&mut gadgets.all)[rng.below(original.all.len())];
    let is_hex = has_terminals(original.target);
    let mut ends: Vec<End> = gadget.edges.iter().flat_map(|edge| edge.ends).collect();
    if is_hex && gadget.slots[0] == Slot::Wire {
        let ends = [
            End::Clause(rng.below(2)),
            End::Variable([[(); 2].map(|()| rng.below(7)); 2]),
        ];
        gadget.edges.push(Edge {
            ends,
            text: String::new(),
        });
        return gadgets;
    }
    gadget.vertices.push("extra".into());
    ends.extend((0..gadget.vertices.len()).map(End::Own));
    ends.extend([End::Source, End::Target].into_iter().filter(|_| is_hex));
    ends.extend(
        (gadget.slots[0] == Slot::Clause).then(|| End::Matrix(usize::from(is_hex && rng.coin()))),
    );
    for _ in 0..=rng.below(2) {
        let mut edge = [End::Own(rng.below(gadget.vertices.len())), rng.pick(&ends)];
        rng.shuffle(&mut edge);
        gadget.edges.push(Edge {
            ends: edge,
            text: String::new(),
        });
    }
    gadgets
}

/// The proof says that the witnesses hold every lemma. So larger boards must need no other look-ahead.
#[test]
fn hex_gadgets_that_are_proved_have_every_lemma_and_the_right_winner() {
    let (mut rng, mut proved, mut refused) = (Rng::new(3), 0, 0);
    for _ in 0..40 {
        let gadgets = edited(&example("hex"), &mut rng);
        if prove(&gadgets, &budget()).is_err() {
            refused += 1;
            continue;
        }
        proved += 1;
        let settled =
            prove::settle_look_ahead(&gadgets, &prove::witnesses(Target::Hex), &budget()).unwrap();
        for_all(10, cnfs(7, 6), |cnf| {
            let (mut look_ahead, assembly) = (settled.clone(), gadgets.assemble(&cnf));
            assert!(
                look_ahead.hints(&cnf, &assembly, &budget()).is_ok() && look_ahead == settled,
                "{gadgets:?}"
            );
            assert_eq!(
                answer(&assembly.game, Engine::Auto),
                truth(&cnf),
                "{gadgets:?}"
            );
        });
    }
    assert!(
        proved > 5 && refused > 10,
        "{proved} proved, {refused} refused"
    );
}

/// Random edits to right gadgets: whatever is still proved must still be right, on larger formulas too.
#[test]
fn geography_gadgets_that_are_proved_are_right() {
    let (mut rng, mut proved, mut refused) = (Rng::new(5), 0, 0);
    for original in [
        example("geography"),
        example("edge-geography"),
        parse(CLAUSES_IN_SERIES).unwrap(),
    ] {
        prove(&original, &Budget::unlimited()).unwrap();
        for _ in 0..120 {
            let gadgets = edited(&original, &mut rng);
            if prove(&gadgets, &Budget::unlimited()).is_err() {
                refused += 1;
                continue;
            }
            proved += 1;
            let is_right =
                |cnf: &_| answer(&gadgets.assemble(cnf).game, Engine::Auto) == truth(cnf);
            assert!(
                all_tiny_cnfs().step_by(97).all(|cnf| is_right(&cnf)),
                "{gadgets:?}"
            );
            for_all(20, cnfs(8, 7), |cnf| assert!(is_right(&cnf)));
        }
    }
    assert!(
        proved > 20 && refused > 100,
        "{proved} proved, {refused} refused"
    );
}

#[test]
fn shapes_beyond_the_induction_are_not_proved() {
    let edits = [
        (
            "hex",
            "wire:\n  clause.clause -- literal",
            "wire: w\n clause.clause -- w -- literal",
            "no vertex",
        ),
        ("hex", "clause, next", "clause", "lead to `next`"),
        (
            "hex",
            "clause, next",
            "clause, next\n clause -- matrix.tooth",
            "no vertex of the matrix",
        ),
        ("hex", "goal -- t", "s -- goal -- t", "may touch `s`"),
        (
            "hex",
            "clause.clause --",
            "clause.clause, clause.check --",
            "one vertex of its clause",
        ),
        (
            "hex",
            "-- literal",
            "-- literal, variable.yes",
            "that a line joins to `s`",
        ),
        (
            "hex",
            "gate -- next",
            "tooth -- next",
            "join its entry to `next`",
        ),
        (
            "hex",
            "yes, no -- next",
            "yes, no, x -- next",
            "join `next` to `t`",
        ),
        (
            "geography",
            "clause: clause",
            "clause: clause a b\n matrix.selector -> a -> clause",
            "branch off",
        ),
        (
            "geography",
            "matrix: selector",
            "matrix: selector a b\n selector -> a -> b -> selector",
            "branch off",
        ),
        (
            "geography",
            "pad\n  pad -> next",
            "pad a\n pad, a -> next\n pad -> a",
            "always move to `next`",
        ),
        (
            "geography",
            "matrix.selector -> clause",
            "clause -> next",
            "an even number of moves",
        ),
        (
            "geography",
            "-> literal",
            "-> literal -> occurrence",
            "leads back",
        ),
        (
            "geography",
            "matrix: selector\n\nclause: clause",
            "matrix: selector b\nclause: clause\nmatrix.b -> clause",
            "one vertex",
        ),
        (
            "geography",
            "selector -> clause",
            "selector -> clause -> next",
            "both hang",
        ),
        (
            "edge-geography",
            "  true:",
            "x -> next\ntrue:",
            "only one arc",
        ),
    ];
    for (name, before, after, words) in edits {
        let unproved = prove(
            &parse(&text(name).replace(before, after)).unwrap(),
            &Budget::unlimited(),
        );
        assert!(
            matches!(unproved, Err(Unproved::Shape { cause, .. }) if cause.contains(words)),
            "{after}: {unproved:?}"
        );
    }
}

#[test]
fn a_bad_gadget_file_names_its_line_and_cause() {
    let edits = [
        ("game geography", "", 3, "`game hex`"),
        ("game geography", "game chess", 2, "one of hex"),
        ("+ 2", "+ V", 3, "V says nothing"),
        ("+ 2", "+ q", 3, "the end of the claim"),
        ("top -> x,", "tpo -> x,", 6, "no vertex `tpo`"),
        ("top -> x,", "top -- x,", 6, "`->` or `<->`"),
        ("bottom -> next", "bottom ->", 6, "the name of a vertex"),
        ("  true: top x bottom\n", "", 5, "needs a line `true:`"),
        ("true: top x bottom", "true: top bottom", 7, "a walk"),
        ("false:", "true:", 8, "this line already"),
        (
            "pad start forall,",
            "pad forall forall,",
            11,
            "has a gadget already",
        ),
        ("pad start forall,", "pad start,", 11, "one of exists"),
        (
            "matrix: selector",
            "matrix: selector next",
            14,
            "has a meaning",
        ),
        (
            "matrix: selector",
            "matrix:",
            14,
            "beginning with its entry",
        ),
        ("matrix: selector", "", 20, "no `matrix:` gadget"),
        (
            "matrix.selector -> clause",
            "variable.x -> clause",
            17,
            "nothing else has a dot",
        ),
        (
            "matrix.selector -> clause",
            "matrix.selector -> next",
            17,
            "an end in its own gadget",
        ),
    ];
    for (before, after, line, words) in edits {
        let error = parse(&text("geography").replace(before, after)).unwrap_err();
        assert!(
            error.line() == Some(line) && error.cause().contains(words),
            "{after}: {error}"
        );
    }
}

#[test]
fn no_piece_of_a_gadget_file_causes_a_panic() {
    let cnf = crate::testing::formula("forall x exists y: x <-> y").cnf;
    for whole in SHIPPED.map(text) {
        let pieces = whole
            .char_indices()
            .map(|(at, c)| format!("{}{}", &whole[..at], &whole[at + c.len_utf8()..]));
        let read = pieces.filter_map(|piece| parse(&piece).ok()).collect_vec();
        assert!(read.len() < whole.len() * 3 / 4);
        read.iter().for_each(|gadgets| {
            assert_eq!(gadgets.count(&cnf), Size::of(&gadgets.assemble(&cnf).game))
        });
    }
}
