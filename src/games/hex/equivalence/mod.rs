//! Checks that a game of Hex plays a formula.
//!
//! The idea: read the board one small region at a time. Each stage's region holds all that touches the
//! source. `lemma` shows that it plays like an ideal game: a choice, a test or a forced step. The stage's
//! own cells are then coloured and taken off the board.
//!
//! The invariant: whichever values the variables read so far have, Blue is to move on the same free
//! cells, and the same ones touch the source. A cell touches the target exactly when it is marked in
//! `at_target`, or one of its `conditions` is true.
//!
//! The source: replacing a region by an equal game rests on Selinger's order, which `lemma` cites.
//! Reading a formula off the board in this way is our own argument, and `docs/proofs.md` gives it.

pub(crate) mod lemma;

pub(crate) use lemma::MOST_CELLS;
use lemma::{Ideal, Mask, Region, SOURCE, TARGET};
use rustc_hash::FxHashMap;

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
    /// A cell that has any touches the target exactly when one of these literals is true.
    conditions: Vec<Vec<Lit>>,
    variables_read: usize,
    /// The formula's clauses as sorted lists, and whether each has been read.
    clauses: FxHashMap<Vec<Lit>, bool>,
    meter: &'a mut Meter,
}

/// The cells beyond a stage's own that one of its results leaves next to each terminal.
struct Contacts {
    at_source: Vec<Move>,
    newly_at_target: Vec<Move>,
}

/// The places of `cells` in `region`, if they all lie in it.
fn mask(region: &[Move], cells: &[Move]) -> Option<Mask> {
    let mut mask = 0;
    for cell in cells {
        let place = region.iter().position(|member| member == cell)?;
        mask |= 1 << place;
    }
    Some(mask)
}

/// Blue is to move and must threaten; Red's answer leaves Blue to move again in one of `results`.
fn threat(results: Vec<Ideal>) -> Ideal {
    Ideal::Options(vec![Ideal::BlueWins], results)
}

/// If Red moves first here, Red wins.
fn urgent(options: Vec<Ideal>) -> Ideal {
    Ideal::Options(options, vec![Ideal::RedWins])
}

impl<'a> Reader<'a> {
    fn new(cnf: &'a Cnf, board: Cells, meter: &'a mut Meter) -> Self {
        let flags = |cells: &[Move]| {
            let mut flags = vec![false; board.next.len()];
            for &cell in cells {
                flags[cell as usize] = true;
            }
            flags
        };
        let unread = |clause: &[Lit]| {
            let mut clause = clause.to_vec();
            clause.sort_unstable();
            (clause, false)
        };
        Self {
            cnf,
            is_free: flags(&board.free),
            at_target: flags(&board.at_target),
            conditions: vec![Vec::new(); board.next.len()],
            next: board.next,
            at_source: board.at_source,
            variables_read: 0,
            clauses: cnf.clauses().iter().map(unread).collect(),
            meter,
        }
    }

    fn neighbours(&self, cell: Move) -> impl Iterator<Item = Move> {
        self.next[cell as usize]
            .iter()
            .copied()
            .filter(|&next| self.is_free[next as usize])
    }

    /// `satisfied` is the one conditional cell that counts as touching the target.
    fn region(&self, cells: &[Move], satisfied: Option<Move>) -> Region {
        let mut region = Region {
            adjacent: Vec::with_capacity(cells.len()),
            border: 0,
        };
        for (place, &cell) in cells.iter().enumerate() {
            let mut around = 0;
            if self.at_source.contains(&cell) {
                around |= SOURCE;
            }
            if self.at_target[cell as usize] || satisfied == Some(cell) {
                around |= TARGET;
            }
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

    /// The cells of `known` and the neighbours of `group`, in order and without those of `own`.
    fn cells_around(&self, own: &[Move], group: Mask, known: &[Move]) -> Vec<Move> {
        let mut around = known.to_vec();
        for (place, &cell) in own.iter().enumerate() {
            if group >> place & 1 == 1 {
                around.extend(self.neighbours(cell));
            }
        }
        around.retain(|cell| !own.contains(cell));
        around.sort_unstable();
        around.dedup();
        around
    }

    /// What touches the terminals once `blue` is blue and the rest of `own` is red.
    fn contacts(&self, region: &Region, own: &[Move], blue: Mask) -> Result<Contacts, Refusal> {
        let with_source = region.group(SOURCE, blue) & blue;
        let with_target = region.group(TARGET, blue) & blue;
        require(
            with_source ^ with_target == blue,
            "a blue group does not touch exactly one terminal",
        )?;
        Ok(Contacts {
            at_source: self.cells_around(own, with_source, &self.at_source),
            newly_at_target: self.cells_around(own, with_target, &[]),
        })
    }

    /// Returns the literals that the stage's two results make true.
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
            let literals = clause.iter().take(8).map(|&lit| self.cnf.show(lit));
            literals.collect::<Vec<_>>().join(" ∨ ")
        };
        let is_known = self.clauses.get_mut(&clause).map(|is_read| *is_read = true);
        require(is_known.is_some(), "the formula has no such clause")
            .map_err(|refusal| refusal.within(format!("it tests ({})", shown())))
    }

    /// Checks that the cells make a small region that holds every neighbour of the source.
    fn check_cells(&mut self, cells: &[Move]) -> Result<(), Refusal> {
        require(
            cells.len() <= MOST_CELLS,
            "its region has more than 14 cells",
        )?;
        let is_free = |&cell: &Move| self.is_free.get(cell as usize) == Some(&true);
        require(
            cells.iter().all(is_free),
            "it names a cell that is not free",
        )?;
        let is_new = |place: usize| !cells[..place].contains(&cells[place]);
        require((0..cells.len()).all(is_new), "it names a cell twice")?;
        let degrees = cells.iter().map(|&cell| self.next[cell as usize].len());
        self.meter.work(20 * degrees.sum::<usize>())?;
        require(
            mask(cells, &self.at_source).is_some(),
            "a neighbour of the source lies outside its region",
        )
    }

    /// The conditional cell that the stage tests, if any. Its region may hold no other.
    fn tested_cell(&self, stage: &HexStage, cells: &[Move]) -> Result<Option<Move>, Refusal> {
        let is_conditional = |cell: &Move| {
            !self.at_target[*cell as usize] && !self.conditions[*cell as usize].is_empty()
        };
        let tested = if stage.kind == Kind::Test {
            stage.own.iter().copied().find(is_conditional)
        } else {
            None
        };
        let is_allowed = |cell: &Move| !is_conditional(cell) || Some(*cell) == tested;
        require(
            cells.iter().all(is_allowed),
            "its region depends on an earlier choice",
        )?;
        Ok(tested)
    }

    /// Checks that Red wins a test whose clause is false, and reads that clause.
    fn read_test(&mut self, cells: &[Move], tested: Option<Move>) -> Result<(), Refusal> {
        require_that(
            lemma::check(self.region(cells, None), Ideal::RedWins, self.meter),
            "Red does not win it when the clause is false",
        )?;
        let clause = tested.map(|cell| std::mem::take(&mut self.conditions[cell as usize]));
        self.read_clause(clause.unwrap_or_default())
    }

    /// The game that the stage must play like, and the literal, if any, that each result makes true.
    fn ideal_game(
        &mut self,
        stage: &HexStage,
        blue: &[Mask],
    ) -> Result<(Ideal, [Option<Lit>; 2]), Refusal> {
        let own: Mask = (1 << stage.own.len()) - 1;
        let result = |&blue: &Mask| Ideal::Position {
            blue,
            red: own ^ blue,
        };
        let results: Vec<Ideal> = blue.iter().map(result).collect();
        match (&stage.kind, results.len()) {
            (Kind::Exists, 2) => {
                let literals = self.read_variable(Quantifier::Exists)?;
                let choices = results.into_iter().map(|result| threat(vec![result]));
                Ok((urgent(choices.collect()), literals))
            }
            (Kind::Forall, 2) => {
                let literals = self.read_variable(Quantifier::Forall)?;
                Ok((urgent(vec![threat(results)]), literals))
            }
            (Kind::Step | Kind::Test, 1) => Ok((urgent(vec![threat(results)]), [None; 2])),
            (Kind::Win, 0) => Ok((urgent(vec![Ideal::BlueWins]), [None; 2])),
            _ => Err("it has the wrong number of results".into()),
        }
    }

    /// Takes a stage's own cells off the board, and notes what each result joins to the terminals.
    fn remove_cells(
        &mut self,
        region: &Region,
        own: &[Move],
        blue: &[Mask],
        literals: [Option<Lit>; 2],
    ) -> Result<(), Refusal> {
        let mut results = Vec::new();
        for &blue in blue {
            results.push(self.contacts(region, own, blue)?);
        }
        let is_like_first = |result: &Contacts| result.at_source == results[0].at_source;
        require(
            results.iter().all(is_like_first),
            "its results leave the source with different neighbours",
        )?;
        for (result, lit) in results.into_iter().zip(literals) {
            self.at_source = result.at_source;
            for cell in result.newly_at_target {
                match lit {
                    Some(lit) => self.conditions[cell as usize].push(lit),
                    None => self.at_target[cell as usize] = true,
                }
            }
        }
        for &cell in own {
            self.is_free[cell as usize] = false;
        }
        Ok(())
    }

    /// Returns whether the stage ends the game.
    fn check_stage(&mut self, stage: &HexStage) -> Result<bool, Refusal> {
        let cells = [&stage.own[..], &stage.ahead[..]].concat();
        self.check_cells(&cells)?;
        let tested = self.tested_cell(stage, &cells)?;
        let mut blue = Vec::new();
        for result in &stage.blue {
            blue.push(mask(&stage.own, result).ok_or("a blue cell is not its own")?);
        }

        if stage.kind == Kind::Test {
            self.read_test(&cells, tested)?;
            if tested.is_none() {
                // With an empty clause the matrix is false, whatever the others are.
                self.clauses.clear();
                return Ok(true);
            }
        }
        let (ideal, literals) = self.ideal_game(stage, &blue)?;
        let region = self.region(&cells, tested);
        require_that(
            lemma::check(region.clone(), ideal, self.meter),
            "its region does not play as its kind says",
        )?;
        self.remove_cells(&region, &stage.own, &blue, literals)?;
        Ok(stage.kind == Kind::Win)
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

/// The lemmas are about undirected boards, so a directed one must amount to that.
fn check_arcs_run_both_ways(board: &Cells, meter: &mut Meter) -> Result<(), Refusal> {
    for &cell in &board.free {
        let onward = &board.next[cell as usize];
        meter.work(20 * onward.len())?;
        let leads_back = |&to: &Move| board.next[to as usize].binary_search(&cell).is_ok();
        require(
            onward.iter().all(leads_back),
            "some cell leads to another that does not lead back",
        )?;
    }
    Ok(())
}

pub(crate) fn check(
    cnf: &Cnf,
    game: &Game,
    hex: &Connection,
    stages: &[HexStage],
    meter: &mut Meter,
) -> Result<(), Refusal> {
    let board = Cells::of(game, hex, meter)?;
    if game.is_directed() {
        check_arcs_run_both_ways(&board, meter)?;
    }
    require(!board.is_joined, "Blue has won before any move")?;
    require(hex.to_move == Player::BLUE, "Blue is not to move")?;
    let mut reader = Reader::new(cnf, board, meter);
    let mut has_ended = false;
    for (index, stage) in stages.iter().enumerate() {
        let here = |refusal: Refusal| refusal.at(index);
        require(!has_ended, "it follows the end of the game").map_err(here)?;
        has_ended = reader.check_stage(stage).map_err(here)?;
    }
    require(has_ended, "the proof stops before the game ends")
        .map_err(|refusal| refusal.at(stages.len()))?;
    reader
        .finish()
        .map_err(|refusal| refusal.at(stages.len().saturating_sub(1)))
}
