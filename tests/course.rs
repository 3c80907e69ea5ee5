//! Homework, grades and slides, as a lecturer makes them.

mod common;

use std::collections::{BTreeSet, HashSet};

use common::Desk;
use gadgetry::teach::{ExerciseSettings, exercises};
use gadgetry::{Formula, Quantifier};
use itertools::Itertools;

const THREE: &str = "-e 'exists x forall y exists z: (x | y | z) & (!x | y | !z) & (!y | z)'";

/// `order` lists the variables from the outermost, each with its quantifier.
fn is_true(order: &[(i32, Quantifier)], clauses: &[Vec<i32>], made: &[i32]) -> bool {
    let Some((&(var, owner), rest)) = order.split_first() else {
        return (clauses.iter()).all(|clause| clause.iter().any(|lit| made.contains(lit)));
    };
    let [yes, no] = [var, -var].map(|lit| is_true(rest, clauses, &[made, &[lit]].concat()));
    if owner == Quantifier::Exists {
        yes || no
    } else {
        yes && no
    }
}

/// Every set of clauses that renaming and negating variables can make of these.
fn images(clauses: &[Vec<i32>]) -> impl Iterator<Item = BTreeSet<BTreeSet<i32>>> {
    let symmetries = (1..=4).permutations(4).cartesian_product(0..16);
    symmetries.map(move |(names, signs)| {
        let image = |lit: &i32| {
            let var = lit.unsigned_abs() as usize - 1;
            names[var] * lit.signum() * if signs >> var & 1 == 1 { -1 } else { 1 }
        };
        (clauses
            .iter()
            .map(|clause| clause.iter().map(image).collect()))
        .collect()
    })
}

#[test]
fn exercises_are_half_true_all_different_and_depend_on_their_quantifiers() {
    let mut settings = ExerciseSettings::default();
    settings.count = 200;
    let (homework, mut seen) = (exercises(&settings).unwrap(), HashSet::new());
    for exercise in homework.exercises() {
        let clauses = exercise.formula.clauses().collect_vec();
        let mut order = (1..)
            .zip(exercise.formula.prefix().iter().copied())
            .collect_vec();
        assert_eq!(is_true(&order, &clauses, &[]), exercise.answer);
        for (first, answer) in [(Quantifier::Forall, true), (Quantifier::Exists, false)] {
            order.sort_by_key(|&(_, owner)| owner != first);
            assert_eq!(is_true(&order, &clauses, &[]), answer);
        }
        for clause in &clauses {
            assert!(clause.len() > 1 && clause.iter().map(|lit| lit.abs()).all_unique());
            let contains_it = |other: &&Vec<i32>| clause.iter().all(|lit| other.contains(lit));
            assert_eq!(clauses.iter().filter(contains_it).count(), 1);
        }
        assert!(images(&clauses).all(|image| !seen.contains(&image)));
        seen.extend(images(&clauses).next());
    }
    let answers = homework
        .exercises()
        .iter()
        .map(|it| it.answer)
        .collect_vec();
    assert_eq!(answers.iter().filter(|&&answer| answer).count(), 100);
    let changes = answers.windows(2).filter(|pair| pair[0] != pair[1]).count();
    assert!((70..130).contains(&changes), "{changes}");
}

#[test]
fn each_sheet_has_a_key_that_is_right_and_gives_nothing_away_itself() {
    let desk = Desk::new();
    let made = desk
        .run("exercises --count 4 --seed 7 -o week1 --json")
        .exits(0);
    assert_eq!(made.out.lines().count(), 4);
    for number in 1..=4 {
        let name = format!("week1/exercise-0{number}");
        let answer = desk.run(&format!("solve {name}.qbf --json")).json()["answer"].clone();
        for ending in ["html", "tex"] {
            assert!(
                desk.read(&format!("{name}-key.{ending}"))
                    .contains(&format!("The formula is {answer}."))
            );
            assert!(
                !desk
                    .read(&format!("{name}.{ending}"))
                    .contains("The formula is ")
            );
        }
    }
    desk.sh("gadgetry exercises --count 4 --seed 7 -o again && diff -r week1 again")
        .exits(0);
    desk.run("exercises --seed 8 -o week1")
        .exits(2)
        .says("holds exercises already");
    desk.run("exercises --count 500 --variables 3 --clauses 3 -o few")
        .exits(2)
        .says("raise --variables");
    desk.run("exercises --count 0 -o few")
        .exits(2)
        .says("--count must be from 1");
    assert!(!desk.path("few").exists());
}

#[test]
#[ignore = "needs pdflatex"]
fn peer_pdflatex_compiles_sheets_keys_and_formulas() {
    let desk = Desk::new();
    desk.write(
        "odd.qbf",
        r#"forall "a_b%$" x12 exists 東: ("a_b%$" | !東 | x12)"#,
    );
    desk.sh(r"set -e
        gadgetry exercises --count 1 -o g; gadgetry exercises --count 1 --to hex -o h
        gadgetry compile odd.qbf --to latex -o formula.tex
        gadgetry draw odd.qbf --only C1 -o gadget.tex
        printf '%s\n' '\documentclass{article}\begin{document}\input{formula}\end{document}' > whole.tex
        for file in g/*.tex h/*.tex whole.tex gadget.tex; do pdflatex -halt-on-error $file; done")
        .exits(0);
}

#[test]
fn a_class_is_graded_to_its_last_file() {
    let desk = Desk::new();
    desk.sh(r#"set -e; mkdir -p class/late; from=$ROOT/examples/gadgets
        cp $from/geography.gadgets class/ada.gadgets
        cp $from/wrong/geography-no-leading-pad.gadgets class/late/ada.gadgets
        cp $from/geography.gadgets 'class/=1+<b>.gadgets.txt'
        printf 'game geography\nexists: (' > class/broken.gadgets
        echo hello > class/notes.md"#)
        .exits(0);
    desk.sh("cd class; gadgetry audit --gadgets . --budget 0.3 -o ../marks")
        .exits(1)
        .says("notes.md is not named");
    let table = desk.read("marks/grades.csv");
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    assert_eq!(
        reader.headers().unwrap(),
        vec!["file", "verdict", "detail", "feedback"]
    );
    let rows = reader.records().map(Result::unwrap).collect_vec();
    let verdicts = rows.iter().map(|row| &row[1]).collect_vec();
    assert_eq!(verdicts, ["proved", "proved", "error", "fail"]);
    let pages = rows
        .iter()
        .map(|row| desk.read(&format!("marks/{}", &row[3])))
        .collect_vec();
    assert!(pages[0].contains("=1+&lt;b&gt;") && !pages[0].contains("<b>"));
    assert!(
        pages[2].contains("line 2") && pages[3].contains("<svg") && pages[3].contains("Formula: ")
    );

    desk.sh("cd class; gadgetry audit --gadgets =* missing.gadgets --budget 0.3 -o ../two")
        .exits(2);
    assert!(
        desk.read("two/grades.csv")
            .contains("\n'=1+<b>.gadgets.txt,proved")
    );
    desk.run("audit --gadgets class/ada.gadgets --budget 0.3 -o one")
        .exits(0);
    assert!(desk.read("one/grades.csv").contains("ada.gadgets,pass"));
}

#[test]
fn one_gadget_is_drawn_alone() {
    let desk = Desk::new();
    let draw = |flags: &str| desk.run(&format!("draw {THREE} {flags}"));
    let alone = draw("--only y").exits(0).out;
    assert!(alone.contains(">¬y<") && !alone.contains(">¬x<") && !alone.contains(">C1<"));
    assert_eq!(draw("--only forall").out, alone);
    draw("--to geography --only C3").exits(0).says(">¬y ∨ z<");
    draw("--only w")
        .exits(2)
        .says("--only: there is no gadget `w`");
    for target in gadgetry::Target::ALL {
        let whole = draw(&format!("--to {target}")).exits(0).out;
        for gadget in ["x", "C2"] {
            let alone = draw(&format!("--to {target} --only {gadget}")).exits(0).out;
            assert!(alone.len() < whole.len(), "{target}");
        }
    }
}

#[test]
fn the_frames_of_a_game_share_their_bounds_and_follow_best_play() {
    let desk = Desk::new();
    desk.run(&format!(
        "draw {THREE} --to geography --frames --moves -o slide.svg"
    ))
    .exits(0);
    let line = desk
        .run(&format!("strategy {THREE} --to geography --json"))
        .json()["moves"]
        .clone();
    let frames = (0..=line.as_array().unwrap().len())
        .map(|moves| desk.read(&format!("slide-{moves:02}.svg")));
    let frames = frames.collect_vec();
    assert!(
        frames.iter().all_unique() && frames.iter().map(|frame| frame.lines().next()).all_equal()
    );
    assert!(
        !desk
            .path(&format!("slide-{:02}.svg", frames.len()))
            .exists()
    );
    desk.run(&format!(
        "draw {THREE} --to geography --frames --after '!x' -o two.tikz"
    ))
    .exits(0)
    .says("two-00.tikz to two-01.tikz");
    desk.run(&format!("draw {THREE} --frames"))
        .exits(2)
        .says("-o slide.png");
}

#[test]
#[cfg(feature = "images")]
fn pictures_are_written_as_png_and_pdf() {
    let desk = Desk::new();
    let picture = |title: &str, file: &str| {
        desk.run(&format!("draw {THREE} --only x --title {title} -o {file}"))
            .exits(0);
        std::fs::read(desk.path(file)).unwrap()
    };
    let [exists, forall] =
        [("∃", "a.png"), ("∀", "b.png")].map(|(title, file)| picture(title, file));
    // A font without these signs would draw both as the same empty box.
    assert!(exists.starts_with(b"\x89PNG") && exists != forall);
    assert!(picture("x", "a.pdf").starts_with(b"%PDF-"));
    desk.run(&format!("draw {THREE} --format png -o a.svg"))
        .exits(2)
        .says("end its name with .png");
}

#[test]
fn a_formula_prints_in_the_readable_syntax_and_as_latex() {
    let desk = Desk::new();
    desk.write("f.qdimacs", "p cnf 2 2\na 1 0\ne 2 0\n1 -2 0\n-1 2 0\n");
    let readable = desk.run("compile f.qdimacs --to formula").exits(0).out;
    assert_eq!(readable, "∀x1 ∃x2: (x1 ∨ ¬x2) ∧ (¬x1 ∨ x2)\n");
    assert_eq!(
        readable.parse::<Formula>().unwrap().clauses().collect_vec(),
        [[1, -2], [-1, 2]]
    );
    let latex = desk.run("compile f.qdimacs --to latex").exits(0).out;
    assert_eq!(
        latex.split_whitespace().join(" "),
        r"$\forall x_{1}\,\allowbreak \exists x_{2} \colon (x_{1} \lor \lnot x_{2}) \land (\lnot x_{1} \lor x_{2})$"
    );
}

#[test]
fn a_lesson_plays_the_line_of_strategy_and_tells_each_choice_as_it_is_made() {
    let desk = Desk::new();
    for formula in ["$ROOT/examples/copy.qbf", "$ROOT/examples/guess.qbf", THREE] {
        for target in ["hex", "geography"] {
            let lesson = desk
                .run(&format!("explain {formula} --to {target}"))
                .exits(0)
                .out;
            let play = desk
                .run(&format!("strategy {formula} --to {target} --json"))
                .json();
            for (name, value) in play["values"].as_object().unwrap() {
                assert!(
                    lesson.contains(&format!("  {name} = {value}\n")),
                    "{lesson}"
                );
            }
            for row in lesson
                .lines()
                .filter(|row| row.contains("chooses ") && row.contains(" = "))
            {
                let value = row.rsplit("  ").next().unwrap();
                assert!(row.contains(&format!("chooses {value}")), "{row}");
            }
            assert_eq!(
                lesson.contains("player is stuck. With"),
                target == "geography"
            );
        }
    }
}
