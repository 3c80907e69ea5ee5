//! Our time beside a peer's for the same work, with every answer compared.

use itertools::Itertools;

use super::benzene::Benzene;
use super::common::board;
use super::runner::{Run, Runner, row, table};
use super::{RUNG, ladder_file, scrambled, write_large_formula};

/// One position or formula: our seconds, and the peer's.
type Pair = [f64; 2];

/// The ratio is that of the total times. Its range is over the single instances.
fn ratio_row(work: &str, peer: &str, pairs: &[Pair]) -> Vec<String> {
    let [ours, theirs] = [0, 1].map(|who| pairs.iter().map(|pair| pair[who]).sum::<f64>());
    let ratios = pairs.iter().map(|[ours, theirs]| ours / theirs);
    let mut ratio = format!("{:.2}", ours / theirs);
    if let Some((least, most)) = ratios.minmax().into_option().filter(|_| pairs.len() > 1) {
        ratio += &format!(" ({least:.2} to {most:.2})");
    }
    row![
        work,
        peer,
        format!("{ours:.2}"),
        format!("{theirs:.2}"),
        ratio
    ]
}

fn seconds_to_answer(run: &Run, expected: bool) -> f64 {
    assert_eq!(run.answer, Some(expected), "{}", run.out);
    run.seconds
}

/// Stones on distinct cells, the same in every run.
fn scattered(side: usize, stones: usize, draw: usize) -> Vec<String> {
    let cells = (0..).map(|index| scrambled(1000 * draw + index, side * side));
    let name = |cell: usize| {
        format!(
            "{}{}",
            char::from(b'a' + (cell % side) as u8),
            cell / side + 1
        )
    };
    cells.unique().take(stones).map(name).collect()
}

fn beside_benzene(runner: &Runner, benzene: &mut Benzene) -> Vec<Vec<String>> {
    // A position counts if Benzene's time lies in this range, so the choice does not favour us.
    let mut pair = |side, moves: Vec<String>, [least, most]: [f64; 2]| {
        let (answer, theirs) = benzene.solve(side, &moves, most)?;
        let [blue, red] = [0, 1].map(|first| moves.iter().skip(first).step_by(2).join(" "));
        let position = board(side, &blue, &red, ["blue", "red"][moves.len() % 2]);
        std::fs::write(runner.path("board.json"), position).unwrap();
        runner.compile("board.json --to hex --shuffle 1 -o input.json");
        let ours = || runner.gadgetry(600.0, "solve input.json --threads 1");
        (theirs >= least).then(|| [seconds_to_answer(&ours(), answer), theirs])
    };
    let mut openings = |side, cells: &str| {
        let after = |cell: &str| pair(side, vec![cell.to_owned()], [0.0, 600.0]);
        cells.split(' ').filter_map(after).collect_vec()
    };
    let mut rows = vec![
        ratio_row(
            "7×7 after each of eight moves",
            "Benzene",
            &openings(7, "c2 d2 e2 f2 c3 d3 f3 b4"),
        ),
        ratio_row("8×8 after d5", "Benzene", &openings(8, "d5")),
    ];
    for (side, stones) in [(9, 12), (11, 32)] {
        let positions =
            (0..).filter_map(|draw| pair(side, scattered(side, stones, draw), [0.1, 2.0]));
        let work = format!("Six positions of {stones} stones on {side}×{side}");
        rows.push(ratio_row(
            &work,
            "Benzene",
            &positions.take(6).collect_vec(),
        ));
    }
    rows
}

fn ladder(runner: &Runner, target: &str, size: u32) -> [Vec<String>; 2] {
    let times = RUNG.map(|instance| {
        let file = ladder_file(size, instance);
        runner.compile(&format!("{file} --to {target} --shuffle 1 -o input.json"));
        let ours =
            |threads| runner.gadgetry(600.0, &format!("solve input.json --threads {threads}"));
        [ours(1), ours(2), runner.run(600.0, &["depqbf", &file])]
            .map(|run| seconds_to_answer(&run, instance.0))
    });
    let work = format!("The ladder's {size} variables as {target}");
    [
        ratio_row(
            &work,
            "DepQBF on the formula",
            &times.map(|[one, _, peer]| [one, peer]),
        ),
        ratio_row(
            "The same on two threads",
            "One thread",
            &times.map(|[one, two, _]| [two, one]),
        ),
    ]
}

fn proof_of_a_large_formula(runner: &Runner) -> [Vec<String>; 2] {
    write_large_formula(runner, 500_000);
    ["hex", "geography"].map(|target| {
        let runs = [
            runner.gadgetry(
                600.0,
                &format!("compile big --to {target} -o out --proof proof"),
            ),
            runner.gadgetry(600.0, "check out proof --formula big"),
            runner.run(600.0, &["sha256sum", "big", "out", "proof"]),
        ];
        assert!(runs.iter().all(|run| run.succeeded));
        let [compiled, checked, hashed] = runs.map(|run| run.seconds);
        let work = format!("`compile --proof` and `check`, 500,000 clauses as {target}");
        ratio_row(
            &work,
            "`sha256sum` on the three files",
            &[[compiled + checked, hashed]],
        )
    })
}

pub fn ratios(runner: &Runner) -> String {
    let mut rows = Vec::new();
    if let Some(mut benzene) = Benzene::start() {
        rows.extend(beside_benzene(runner, &mut benzene));
    }
    rows.extend(ladder(runner, "geography", 160));
    rows.extend(ladder(runner, "hex", 160));
    rows.extend(proof_of_a_large_formula(runner));
    table("Work | Peer | Ours, s | The peer's, s | Ratio", rows)
}

/// How many formulas of each family each solver decides, at sizes where that begins to get hard.
pub fn families(runner: &Runner) -> String {
    const LIMIT: f64 = 2.0;
    let families = [
        ("`random`, ∀∃", "random", [44, 50, 56]),
        ("`random`, ∃∀∃", "random --prefix eae", [40, 60, 80]),
        ("`planted`", "planted", [50, 54, 58]),
        ("`kbkf`", "kbkf", [12, 15, 18]),
        ("`qparity`", "qparity", [14, 17, 20]),
        ("`equality`", "equality", [14, 17, 20]),
        ("`completion`", "completion", [5, 6, 7]),
    ];
    let rows = families.map(|(name, family, sizes)| {
        let mut decided = [0, 0];
        for (size, answer) in sizes.into_iter().cartesian_product([false, true]) {
            // To give a random formula a chosen answer, our evaluator would have to decide it first.
            let form = match family.starts_with("random") {
                true => format!("--seed {}", 1 + u8::from(answer)),
                false => format!("--answer {answer} --seed 1"),
            };
            let made = runner.gadgetry(
                600.0,
                &format!("generate {family} --size {size} {form} --to qdimacs"),
            );
            assert!(made.succeeded, "{family} {size} {form}");
            std::fs::write(runner.path("input"), made.out).unwrap();
            let ours = runner.gadgetry(LIMIT, "solve input --threads 1").answer;
            let theirs = runner.run(LIMIT, &["depqbf", "input"]).answer;
            assert!(ours.zip(theirs).is_none_or(|(ours, theirs)| ours == theirs));
            decided[0] += u32::from(ours.is_some());
            decided[1] += u32::from(theirs.is_some());
        }
        row![name, sizes.iter().join(", "), decided[0], decided[1]]
    });
    table("Family | Sizes | We decide | DepQBF decides", rows)
}
