use super::*;
use crate::formula::files::readable;
use crate::game::Player;
use crate::game::search::Engine;
use crate::testing::*;

fn read(text: &str, flags: &str) -> Result<Parsed> {
    let mut settings = ReadSettings::default();
    for (flag, value) in flags
        .split_whitespace()
        .filter_map(|flag| flag.split_once('='))
    {
        match flag {
            "game" => settings.game = Kind::named(value),
            "source" => settings.source = Some(value.into()),
            "target" => settings.target = Some(value.into()),
            "header" => settings.header = Some(value == "yes"),
            _ => settings.start = Some(value.into()),
        }
    }
    parse(text, Path::new("f"), &settings)
}

fn game(text: &str, flags: &str) -> LabelledGame {
    let Contents::Game(game) = read(text, flags).unwrap().contents else {
        panic!("not a game: {text}")
    };
    game
}

fn named_edges(text: &str, flags: &str) -> String {
    let labelled = game(text, flags);
    labelled
        .game
        .edges()
        .map(|ends| ends.map(|end| labelled.vertex_name(end)).join(">"))
        .collect::<Vec<_>>()
        .join(" ")
}

fn shown(text: &str) -> String {
    readable::show(&formula(text).cnf)
}

#[test]
fn formulas_survive_every_format() {
    for_all(300, cnfs(6, 6), |cnf| {
        for write in [qdimacs::write, qcir::write, pred::write_formula] {
            assert_eq!(formula(&written(|out| write(&cnf, out))).cnf, cnf);
        }
        assert_eq!(shown(&readable::show(&cnf)), readable::show(&cnf));
    });
}

#[test]
fn games_and_hostile_labels_survive_every_format() {
    let names = [
        "<b>&amp;",
        "\"quoted\"",
        "back\\slash\\n",
        "東京 ]; }",
        " spaced\t\r\n",
        "\\N\\t",
    ];
    for &kind in Kind::ALL {
        for_all(40, games(kind, 6), |bare| {
            let labels: Vec<String> = (0..bare.num_vertices())
                .map(|vertex| format!("{vertex}{}", names[vertex % names.len()]))
                .collect();
            let original = LabelledGame {
                labels: Some(labels.into()),
                ..LabelledGame::bare(bare)
            };
            let as_json = |game: &LabelledGame| written(|out| Format::Json.write(game, out));
            for format in [Format::Json, Format::Dot, Format::Graphml] {
                if (kind.has_sets() || kind.is_on_board()) && format != Format::Json {
                    assert!(format.write(&original, &mut Vec::new()).is_err());
                    continue;
                }
                assert_eq!(
                    as_json(&game(&written(|out| format.write(&original, out)), "")),
                    as_json(&original)
                );
            }
            for format in [Format::Pred, Format::Pg]
                .into_iter()
                .filter(|format| format.admit(&original.game).is_ok())
            {
                let again = game(&written(|out| format.write(&original, out)), "");
                assert_eq!(
                    answer(&again.game, Engine::Naive),
                    answer(&original.game, Engine::Naive)
                );
            }
        });
    }
}

#[test]
fn a_formula_typed_as_cnf_gains_nothing_and_keeps_its_order() {
    assert_eq!(
        shown("forall u exists b, a: (a or not u or a) and u and not (a and b) and (a -> b -> u)"),
        "∀u ∃b ∃a: (a ∨ ¬u) ∧ (u) ∧ (¬a ∨ ¬b) ∧ (¬a ∨ ¬b ∨ u)"
    );
    assert_eq!(shown("∀x∃y (x ↔ y)"), "∀x ∃y: (x ∨ ¬y) ∧ (¬x ∨ y)");
    assert_eq!(
        shown("(exists x: x) and not (exists x: x and x_2)"),
        "∃x_2 ∃x ∀x_3: (x) ∧ (¬x_3 ∨ ¬x_2)"
    );
    assert_eq!(
        shown("p cnf 9 1\na 7 0\n9 7 -3 0"),
        "∃x3 ∃x9 ∀x7: (x9 ∨ x7 ∨ ¬x3)"
    );
}

#[test]
fn operators_bind_as_documented() {
    let same = [
        (
            "not a and b xor c or d -> e <-> f",
            "(((((not a) and b) xor c) or d) -> e) <-> f",
        ),
        ("a -> b -> c", "a -> (b -> c)"),
        ("a iff b iff c", "(a iff b) iff c"),
        ("a AND exists q: q OR b", "a and (exists q: (q or b))"),
        ("!a && b || ~c /\\ [d \\/ -e]", "(¬a ∧ b) ∨ (¬c ∧ (d ∨ ¬e))"),
    ];
    for (left, right) in same {
        assert!(
            truth(&formula(&format!("forall a b c d e f: ({left}) <-> ({right})")).cnf),
            "{left}"
        );
    }
}

/// Every quoted word of a grammar is used in the sample that follows it, which must read cleanly.
#[test]
fn each_grammar_is_tied_to_its_parser() {
    let grammars = [
        include_str!("../../grammars/formula.ebnf"),
        include_str!("../../grammars/qdimacs.ebnf"),
        include_str!("../../grammars/qcir.ebnf"),
        include_str!("../../grammars/gadgets.ebnf"),
    ];
    for grammar in grammars {
        let (rules, sample) = grammar.split_once("(* Sample\n").unwrap();
        let sample = sample.trim_end().strip_suffix("*)").unwrap();
        match rules.contains("The gadget language") {
            true => assert_eq!(
                crate::reductions::gadgets::read::parse(sample)
                    .unwrap()
                    .claims
                    .len(),
                9
            ),
            false => assert_eq!(read(sample, "").unwrap().warnings, []),
        }
        for terminal in rules
            .split_once("*)")
            .unwrap()
            .1
            .split('"')
            .skip(1)
            .step_by(2)
        {
            assert!(sample.contains(terminal), "the sample lacks {terminal}");
        }
    }
    assert!(
        readable::all_spellings().all(|spelling| grammars[0].contains(&format!("\"{spelling}\"")))
    );
}

#[test]
fn bad_input_names_its_line_and_cause() {
    let deep = "(".repeat(200_000);
    let cases = [
        ("", 1, "empty"),
        (
            "p cnf 2 1\ne 1 0\na 2 1 0\n1 0",
            3,
            "variable 1 is bound twice",
        ),
        ("p cnf 2 1\n\n1 99999999999 0", 3, "too large"),
        ("p cnf 99999999999 1\n1 0", 1, "too large"),
        ("p cnf 2 1\ne 1\n2 0", 2, "the 0 that ends the line"),
        ("p cnf 2 2\n1 0\ne 2 0", 3, "before the clauses"),
        ("p cnf 2 1\n1 x 0", 2, "found `x`"),
        ("p cnf 2 1\n1 0\n%\n2 0", 4, "after the `%`"),
        ("e 1 0\n1 0", 1, "p cnf"),
        ("output(g)\ng = and(h)\nh = or(g)", 3, "cycle"),
        ("output(g)\ng = xor(a)", 2, "exactly 2"),
        ("#QCIR-G14\nexists(g)\noutput(g)\ng = and()", 2, "is a gate"),
        ("#QCIR-G14\nexists(a)\noutput(g)\ng = and(a,", 4, "expected"),
        ("forall x:\n exists x: x", 2, "bound twice"),
        ("forall x y or x", 1, "`:`"),
        ("a and\n(b or c", 2, "never closed"),
        ("a ^ b", 1, "ambiguous"),
        ("caf\u{fffd}", 1, "expected"),
        (&deep, 1, "10000 levels"),
        ("{\"num_vertices\": 3,\n \"edges\": [[0,1],", 2, "cut short"),
        (
            "{\"num_vertices\": 3, \"source\": 0, \"target\": 1, \"edges\": [[0,1],\n[1,3]]}",
            2,
            "no vertex 3",
        ),
        (
            "{\"num_vertices\": 3, \"source\": 0, \"target\": 1, \"edges\": [\n[1,2,0]]}",
            2,
            "pair",
        ),
        (
            "{\"num_vertices\": 3, \"source\": 0,\n\"target\": 0, \"edges\": []}",
            2,
            "both vertex 0",
        ),
        (
            "{\"num_vertices\": 3, \"source\": 0, \"target\": 1, \"edges\": [], \"blue\": [2],\n\"red\": [2]}",
            2,
            "blue already",
        ),
        (
            "{\"source\": 0, \"target\": 1, \"edges\": [],\n\"num_vertices\": 4000000000}",
            2,
            "over the limit",
        ),
        ("{\"source\": 0,\n\"source\": 1}", 2, "twice"),
        ("{\n\"format\": 2}", 2, "unknown format version 2"),
        ("graph {\n format=7 }", 2, "unknown format version 7"),
        ("digraph {\n a -> b\n subgraph x {", 3, "found nothing more"),
        (
            "<graphml><graph edgedefault=\"directed\">\n<node id=\"a\"/>",
            2,
            "cut short",
        ),
        ("p edge 2 1\ne 1 3", 2, "from 1 to 2"),
        (">>graph6<<Dh", 1, "more characters"),
        (
            "#positions\na b\n#neighbours\na c\n#startboarder\n#endboarder",
            4,
            "`c` is not among",
        ),
    ];
    for (text, line, cause) in cases {
        let error = read(text, "").unwrap_err();
        assert!(
            error.file() == Some("f")
                && error.line() == Some(line)
                && error.cause().contains(cause),
            "{error}, not {cause}"
        );
    }
}

#[test]
fn what_may_be_cut_short_gives_a_warning() {
    let cases = [
        ("p cnf 2 3\n1 2 0", "cut short"),
        ("p cnf 2 1\n1 2", "no final 0"),
        ("p cnf 1 1\n1 2 0", "uses variable 2"),
        (
            "exists(a)\noutput(g)\ng = and(a, h)",
            "no quantifier binds `h`",
        ),
        ("forall x: x or y", "no quantifier binds `y`"),
        (
            "forall x exist y: x <-> y",
            "`exist` is bound as a variable and never used; did you mean `exists`?",
        ),
        ("exists x Forll y: x <-> y", "did you mean `forall`?"),
        ("exists x all y: x <-> y", "did you mean `forall`?"),
        (
            "(exists x: x) and (forall x y z: z)",
            "`x`, `y` are bound and never used",
        ),
    ];
    for (text, cause) in cases {
        let warnings = read(text, "").unwrap().warnings;
        assert!(
            warnings.len() == 1 && warnings[0].cause().contains(cause),
            "{warnings:?}"
        );
    }
    assert_eq!(
        formula("p cnf 2000000000 1\n2000000000 0").num_variables(),
        1
    );
}

#[test]
fn no_piece_of_a_file_causes_a_panic() {
    let cnf = formula("é").cnf;
    let board = crate::Target::Hex.reduction().build(&cnf).labelled(&cnf);
    let mut texts = [
        Format::Json,
        Format::Dot,
        Format::Graphml,
        Format::Pred,
        Format::Pg,
    ]
    .map(|format| written(|out| format.write(&board, out)))
    .to_vec();
    texts.extend(
        [
            include_str!("../../grammars/formula.ebnf"),
            include_str!("../../grammars/qcir.ebnf"),
        ]
        .map(|text| text.split_once("Sample\n").unwrap().1.into()),
    );
    texts.push("from,to\n\"é, x\",b\nb,c".into());
    let errors = texts.iter().flat_map(|text| {
        text.char_indices().flat_map(move |(at, c)| {
            [
                text[..at].to_owned(),
                format!("{}{}", &text[..at], &text[at + c.len_utf8()..]),
            ]
        })
    });
    assert!(
        errors
            .filter(
                |text| read(text, "").is_err() & read(text, "game=hex source=0 target=1").is_err()
            )
            .count()
            > 1000
    );
}

#[test]
fn edge_lists_read_the_same_however_they_are_written() {
    let lists = [
        "a b\nb c\n",
        "# a comment\n\na\tb\r\nb\tc\r\n",
        "Source,Target\na,b\nb,c",
        "My graph\nto;weight;from\nb;1,5;a\n;;\nc;2;b",
        "\"a\", \"b\"\n\"b\",\"c\",\n",
        "a -> b\nb -> c",
        "a b {}\nb c {}",
        "id,to_city,from_city\n1,b,a\n2,c,b",
        "City 1;City 2\na;b\nb;c",
    ];
    for text in lists {
        assert_eq!(
            named_edges(text, "game=geography start=a"),
            "a>b b>c",
            "{text}"
        );
    }
    assert_eq!(
        named_edges("left right\n7 2\n2 0", "game=geography start=7"),
        "7>2 2>0"
    );
    assert_eq!(
        named_edges("New York,Old Rome\nOld Rome,x", "game=geography start=x"),
        "New York>Old Rome Old Rome>x"
    );
    assert_eq!(
        named_edges("p edge 3 2\ne 1 2\ne 3 2", "source=1 target=3"),
        "1>2 3>2"
    );
    assert_eq!(named_edges("DQc", "source=0 target=1"), "0>2 1>3 0>4 3>4");
    assert_eq!(
        named_edges("graph { a -- b -- c }", "game=geography start=b"),
        "a>b b>c b>a c>b"
    );
}

#[test]
fn an_ambiguous_graph_says_why() {
    let cause = |text, flags| read(text, flags).unwrap_err().cause().to_owned();
    assert!(cause("3 2\n1 2\n2 3", "source=1 target=3").contains("`header`"));
    assert_eq!(
        named_edges("3 2\n1 2\n2 3", "source=1 target=3 header=yes"),
        "1>2 2>3"
    );
    assert!(cause("source target\nsource a", "source=source target=a").contains("`header`"));
    assert!(cause("Oslo\nNew York\nKyoto", "start=Oslo").contains("`input_format`"));
    assert!(cause("a b\nb c", "start=a").contains("`game`"));
    assert!(cause("a b\nb c", "game=hex source=a").contains("`target`"));
    assert!(cause("a b\nb c d", "game=geography start=a").contains("two ends"));
    assert!(cause("\"a\nb\",c\nc,d", "game=geography start=c").contains("quote is not closed"));
    assert!(cause("n,x,y\n1,5,6", "game=geography start=5").contains("which columns"));
    assert!(cause("a <-> b\nb <-> c", "start=b").contains("`<->`"));
    assert!(cause("a,b\nb,#c\n#c,d", "game=geography start=a").contains("comment or an edge"));
    assert!(cause("#positions\na\n#whiteinitial\na", "").contains("not a section"));
    assert!(
        read("Lima,Oslo\noslo,Rome", "game=geography start=Lima")
            .unwrap()
            .warnings[0]
            .cause()
            .contains("two different")
    );
}

#[test]
fn words_chain_in_any_script_and_case() {
    assert_eq!(
        named_edges("Lima\nACCRA\nathens", "start=lima"),
        "Lima>ACCRA Lima>athens ACCRA>athens"
    );
    assert_eq!(
        named_edges("Βόλος\nΣπάρτη\nМосква\nАнапа", "start=Βόλος"),
        "Βόλος>Σπάρτη Москва>Анапа"
    );
    let quoted = "Glasgow\n\"Washington, D.C.\"\nCairo";
    assert_eq!(
        named_edges(quoted, "start=Cairo"),
        "Glasgow>Washington, D.C. Washington, D.C.>Cairo"
    );
    assert_eq!(
        named_edges("cafe\u{301}, École, echo", "start=echo"),
        "cafe\u{301}>École École>echo"
    );
}

#[test]
fn a_grid_position_reads_with_its_stones_and_turn() {
    let text = "% a 2×2 board\n#blackinitials\na2\n#whiteinitials\n#times\nt1 t2 t3\n#blackturns\nt2\n#positions\na1 a2 b1 b2\n\
                #neighbours\na1 a2 b1\nb1 a1 a2 b2\na2 a1 b1 b2\nb2 a2 b1\n#startboarder\na1 b1\n#endboarder\na2 b2";
    let position = game(text, "").game;
    assert_eq!(
        (
            position.num_edges(),
            position.to_move(),
            answer(&position, Engine::Naive)
        ),
        (9, Player::RED, true)
    );
}
