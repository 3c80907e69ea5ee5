//! Building, inspecting and writing formulas, as a program outside the crate does.

use gadgetry::Quantifier::{Exists, Forall};
use gadgetry::{ErrorKind, Formula, Options};

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn every_written_form_reads_back_as_the_same_cnf() {
    let no_clauses: [[i32; 0]; 0] = [];
    let mixed = Formula::new(&[Forall, Exists, Exists], [&[1, -2][..], &[], &[3, -3]]).unwrap();
    for formula in [
        Formula::new(&[], no_clauses).unwrap(),
        Formula::new(&[], [[]]).unwrap(),
        Formula::new(&[Exists, Forall], no_clauses).unwrap(),
        mixed
            .clone()
            .with_names(["and", "a \"b\" \\", "7"])
            .unwrap(),
        mixed,
        "forall x exists y z: x <-> (y xor z)".parse().unwrap(),
    ] {
        for text in [
            formula.to_string(),
            written(|out| formula.write_qdimacs(out)),
            written(|out| formula.write_qcir(out)),
        ] {
            let read: Formula = text.parse().unwrap();
            assert_eq!(read.prefix(), formula.prefix(), "{text}");
            assert!(read.clauses().eq(formula.clauses()), "{text}");
        }
    }
}

#[test]
fn names_survive_printing() {
    let names = ["forall", "a \"b\" \\", "é"];
    let formula = Formula::new(&[Exists; 3], [[1, 2, -3]]).unwrap();
    let text = formula.with_names(names).unwrap().to_string();
    assert!(text.parse::<Formula>().unwrap().names().eq(names), "{text}");
}

#[test]
fn stray_literals_and_unfit_names_are_refused() {
    for stray in [0, 3, -3, i32::MIN] {
        let error = Formula::new(&[Exists; 2], [[1], [stray]]).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(error.cause().starts_with("clause 2 "), "{error}");
    }
    let formula = Formula::new(&[Exists; 2], [[1, 2]]).unwrap();
    for names in [&["a"][..], &["a", "a"], &["a", ""], &["a", "b\n"]] {
        assert!(formula.clone().with_names(names.to_vec()).is_err());
    }
}

#[test]
fn clauses_count_by_place_and_results_by_the_numbers_of_the_file() {
    let formula: Formula = "p cnf 9 2\ne 7 3 0\n7 0\n-3 0\n".parse().unwrap();
    assert!(!formula.is_circuit() && formula.names().eq(["7", "3"]));
    assert!(formula.clauses().eq([[1], [-2]]));
    let found = gadgetry::evaluate(&formula, &Options::default());
    let result = written(|out| formula.write_qdimacs_result(found.answer, &found.values, out));
    assert_eq!(result, "s cnf 1 9 2\nV 7 0\nV -3 0\n");
}
