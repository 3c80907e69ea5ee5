//! Reads a formula off a Hex board, one small region at a time.
//!
//! Each stage's region holds all that touches the source. A lemma shows that it plays like an ideal
//! game: a choice, a test or a forced step. Its own cells are then coloured and taken off the board.

pub(crate) mod lemma;

pub(crate) use lemma::MOST_CELLS;
use lemma::{Ideal, Mask, Region, SOURCE, TARGET};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cells, Connection};
use crate::base::budget::Meter;
use crate::base::refusal::{Refusal, require, require_that};
use crate::formula::{Cnf, Lit, Quantifier, Var};
use crate::game::{Game, Move, Player};
use crate::games::hex::proof_data::{HexStage, HexStageKind as Kind};

struct Reader<'a> {
    cnf: &'a Cnf,
    next: Vec<Vec<Move>>,
    is_free: Vec<bool>,
    at_source: Vec<Move>,
    at_target: Vec<bool>,
    /// Cells that touch the target exactly when one of these literals is true.
    conditions: FxHashMap<Move, Vec<Lit>>,
    variables_read: usize,
    /// The formula's clauses as sorted lists, and whether each has been read.
    clauses: FxHashMap<Vec<Lit>, bool>,
    meter: &'a mut Meter,
}

fn mask(region: &[Move], cells: &[Move]) -> Option<Mask> {
    cells
        .iter()
        .map(|cell| region.iter().position(|member| member == cell))
        .try_fold(0, |mask, place| Some(mask | 1 << place?))
}

/// Blue is to move and must threaten; Red's answer leaves Blue to move again in one of `results`.
fn threat(results: Vec<Ideal>) -> Ideal {
    Ideal::Options(vec![Ideal::BlueWins], results)
}

/// If Red moves first here, Red wins.
fn urgent(options: Vec<Ideal>) -> Ideal {
    Ideal::Options(options, vec![Ideal::RedWins])
}

impl Reader<'_> {
    fn neighbours(&self, cell: Move) -> impl Iterator<Item = Move> {
        self.next[cell as usize]
            .iter()
            .copied()
            .filter(|&next| self.is_free[next as usize])
    }

    /// `satisfied` is the one conditional cell that counts as touching the target.
    fn region(&self, cells: &[Move], satisfied: Option<Move>) -> Region {
        let mut region = Region {
            adjacent: Vec::new(),
            border: 0,
        };
        for (place, &cell) in cells.iter().enumerate() {
            let mut around = if self.at_source.contains(&cell) {
                SOURCE
            } else {
                0
            };
            around |= if self.at_target[cell as usize] || satisfied == Some(cell) {
                TARGET
            } else {
                0
            };
            for next in self.neighbours(cell) {
                match mask(cells, &[next]) {
                    Some(inside) => around |= inside,
                    None => region.border |= 1 << place,
                }
            }
            region.adjacent.push(around);
        }
        region
    }

    /// The cells beyond `own` that touch the source, and that newly touch the target, once `blue` is blue.
    fn consequences(
        &self,
        region: &Region,
        own: &[Move],
        blue: Mask,
    ) -> Result<[Vec<Move>; 2], Refusal> {
        let [near, far] = [SOURCE, TARGET].map(|terminal| region.group(terminal, blue) & blue);
        require(
            near ^ far == blue,
            "a blue group does not touch exactly one terminal",
        )?;
        let around = |group: Mask, already: &[Move]| {
            let members = own
                .iter()
                .enumerate()
                .filter(|(place, _)| group >> place & 1 == 1);
            let around = members
                .flat_map(|(_, &cell)| self.neighbours(cell))
                .chain(already.iter().copied());
            let mut around: Vec<Move> = around.filter(|cell| !own.contains(cell)).collect();
            around.sort_unstable();
            around.dedup();
            around
        };
        Ok([around(near, &self.at_source), around(far, &[])])
    }

    fn read_variable(&mut self, quantifier: Quantifier) -> Result<[Option<Lit>; 2], Refusal> {
        let expected = self.cnf.prefix().get(self.variables_read);
        require(
            expected == Some(&quantifier),
            "the formula's next quantifier is not this one",
        )?;
        self.variables_read += 1;
        Ok([true, false].map(|value| Some(Var::new(self.variables_read - 1).is(value))))
    }

    fn read_clause(&mut self, mut clause: Vec<Lit>) -> Result<(), Refusal> {
        clause.sort_unstable();
        let shown = || {
            clause
                .iter()
                .take(8)
                .map(|&lit| self.cnf.show(lit))
                .collect::<Vec<_>>()
                .join(" ∨ ")
        };
        require(
            self.clauses.contains_key(&clause),
            "the formula has no such clause",
        )
        .map_err(|refusal| refusal.within(format!("it tests ({})", shown())))?;
        self.clauses.insert(clause, true);
        Ok(())
    }

    /// Returns whether the stage ends the game.
    fn stage(&mut self, stage: &HexStage) -> Result<bool, Refusal> {
        let HexStage {
            kind,
            own,
            ahead,
            blue,
        } = stage;
        let cells = [&own[..], ahead].concat();
        require(
            cells.len() <= MOST_CELLS,
            "its region has more than 14 cells",
        )?;
        require(
            cells
                .iter()
                .all(|&cell| self.is_free.get(cell as usize) == Some(&true)),
            "it names a cell that is not free",
        )?;
        require(
            cells.iter().collect::<FxHashSet<_>>().len() == cells.len(),
            "it names a cell twice",
        )?;
        self.meter.work(
            cells
                .iter()
                .map(|&cell| 20 * self.next[cell as usize].len())
                .sum(),
        )?;
        require(
            mask(&cells, &self.at_source).is_some(),
            "a neighbour of the source lies outside its region",
        )?;
        let is_conditional =
            |cell: &Move| !self.at_target[*cell as usize] && self.conditions.contains_key(cell);
        let tested = own
            .iter()
            .copied()
            .find(is_conditional)
            .filter(|_| *kind == Kind::Test);
        require(
            cells
                .iter()
                .all(|cell| !is_conditional(cell) || Some(*cell) == tested),
            "its region depends on an earlier choice",
        )?;
        let blue: Vec<Mask> = blue
            .iter()
            .map(|blue| mask(own, blue))
            .collect::<Option<_>>()
            .ok_or("a blue cell is not its own")?;
        let results: Vec<_> = blue
            .iter()
            .map(|&blue| Ideal::Position {
                blue,
                red: ((1 << own.len()) - 1) ^ blue,
            })
            .collect();

        if *kind == Kind::Test {
            require_that(
                lemma::check(self.region(&cells, None), Ideal::RedWins, self.meter),
                "Red does not win it when the clause is false",
            )?;
            let clause = tested
                .and_then(|cell| self.conditions.remove(&cell))
                .unwrap_or_default();
            self.read_clause(clause)?;
            if tested.is_none() {
                // With an empty clause the matrix is false, whatever the others are.
                self.clauses.clear();
                return Ok(true);
            }
        }
        let (ideal, literals) = match (kind, results.len()) {
            (Kind::Exists, 2) => {
                let choices = results.into_iter().map(|result| threat(vec![result]));
                (
                    urgent(choices.collect()),
                    self.read_variable(Quantifier::Exists)?,
                )
            }
            (Kind::Forall, 2) => (
                urgent(vec![threat(results)]),
                self.read_variable(Quantifier::Forall)?,
            ),
            (Kind::Step | Kind::Test, 1) => (urgent(vec![threat(results)]), [None; 2]),
            (Kind::Win, 0) => (urgent(vec![Ideal::BlueWins]), [None; 2]),
            _ => return Err("it has the wrong number of results".into()),
        };
        let region = self.region(&cells, tested);
        require_that(
            lemma::check(region.clone(), ideal, self.meter),
            "its region does not play as its kind says",
        )?;

        let outcomes = blue
            .iter()
            .map(|&blue| self.consequences(&region, own, blue))
            .collect::<Result<Vec<_>, _>>()?;
        require(
            outcomes.iter().all(|[near, _]| *near == outcomes[0][0]),
            "its results leave the source with different neighbours",
        )?;
        for ([near, far], lit) in outcomes.into_iter().zip(literals) {
            self.at_source = near;
            far.into_iter().for_each(|cell| match lit {
                Some(lit) => self.conditions.entry(cell).or_default().push(lit),
                None => self.at_target[cell as usize] = true,
            });
        }
        own.iter()
            .for_each(|&cell| self.is_free[cell as usize] = false);
        Ok(*kind == Kind::Win)
    }

    fn finish(&self) -> Result<(), Refusal> {
        require(
            self.variables_read == self.cnf.num_variables(),
            "the game ends before the formula's last variable",
        )?;
        require(
            self.clauses.values().all(|&is_read| is_read),
            "the game ends without testing a clause of the formula",
        )
    }
}

pub(crate) fn check(
    cnf: &Cnf,
    game: &Game,
    hex: &Connection,
    stages: &[HexStage],
    meter: &mut Meter,
) -> Result<(), Refusal> {
    let Cells {
        free,
        next,
        at_source,
        at_target,
        is_joined,
    } = Cells::of(game, hex, meter)?;
    if game.is_directed() {
        for &cell in &free {
            let onward = &next[cell as usize];
            meter.work(20 * onward.len())?;
            let runs_back = onward
                .iter()
                .all(|&to| next[to as usize].binary_search(&cell).is_ok());
            require(
                runs_back,
                "some cell leads to another that does not lead back",
            )?;
        }
    }
    require(!is_joined, "Blue has won before any move")?;
    require(hex.to_move == Player::BLUE, "Blue is not to move")?;
    let flags = |cells: Vec<Move>| {
        let mut flags = vec![false; next.len()];
        cells
            .into_iter()
            .for_each(|cell| flags[cell as usize] = true);
        flags
    };
    let unread = |clause: &[Lit]| {
        let mut clause = clause.to_vec();
        clause.sort_unstable();
        (clause, false)
    };
    let (is_free, at_target, clauses) = (
        flags(free),
        flags(at_target),
        cnf.clauses().iter().map(unread).collect(),
    );
    let mut reader = Reader {
        cnf,
        next,
        is_free,
        at_source,
        at_target,
        conditions: FxHashMap::default(),
        variables_read: 0,
        clauses,
        meter,
    };
    let mut has_ended = false;
    for (index, stage) in stages.iter().enumerate() {
        let here = |refusal: Refusal| refusal.at(index);
        require(!has_ended, "it follows the end of the game").map_err(here)?;
        has_ended = reader.stage(stage).map_err(here)?;
    }
    require(has_ended, "the proof stops before the game ends")
        .map_err(|refusal| refusal.at(stages.len()))?;
    reader
        .finish()
        .map_err(|refusal| refusal.at(stages.len().saturating_sub(1)))
}
