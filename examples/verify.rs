//! Verifies a formula, and then takes the same steps one at a time.

use gadgetry::{Formula, Options, Target, Verdict};

fn main() -> Result<(), gadgetry::Error> {
    let formula: Formula = "forall x exists y: x <-> y".parse()?;
    let options = Options::default();
    assert_eq!(gadgetry::verify(&formula, &options).verdict, Verdict::Agree);

    let board = gadgetry::compile(&formula, Target::Hex, &options)?;
    assert_eq!(gadgetry::evaluate(&formula, &options).answer, Some(true));
    assert_eq!(gadgetry::solve(&board, &options).answer, Some(true));
    println!("Blue wins a board of {} vertices.", board.num_vertices());
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
