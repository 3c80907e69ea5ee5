//! Proves that a board plays a formula, and who wins it, in ways that need no trust in a solver.

use gadgetry::{Claim, Formula, Options, Strategy, Target};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let formula: Formula = "exists y forall x: x <-> y".parse()?;
    let options = Options::default().with_shuffle(7).with_certificates();
    let (board, proof) = gadgetry::compile_with_proof(&formula, Target::Hex, &options)?;
    assert_eq!(
        gadgetry::check(&board, &proof, Some(&formula))?,
        Claim::Equivalence
    );

    let certificate = gadgetry::solve(&board, &options)
        .certificate
        .ok_or("undecided")?;
    assert_eq!(
        gadgetry::check(&board, &certificate, None)?,
        Claim::Answer(false)
    );

    let strategy = Strategy::new(&formula, Target::Geography, &options)?;
    let mut moves = Vec::new();
    while let Some(next) = strategy.advise(&moves)?.next {
        moves.push(next);
    }
    let values = strategy.advise(&moves)?.values;
    assert_ne!(values[0].1, values[1].1);
    println!("The second player wins geography with {values:?}.");
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
