//! Cuts a Hex board into stages, from the source onward.
//!
//! A stage owns the cells before a small *cut*, through which every path from the source must go. Cuts
//! are tried nearest first. For each, the possible results are the ways to colour its cells that join the
//! source to the cut. They differ only in which *ports*, the cells that touch the rest of the board, are
//! blue. The checker's own lemma then says which kind of stage it is, if any, and how far it must look ahead.

mod board;

use board::{Board, mask, members};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Reading, matched, named_moves};
use crate::base::budget::{Meter, Stop};
use crate::base::error::counted;
use crate::base::refusal::Refusal;
use crate::formula::{Cnf, Quantifier, Var};
use crate::game::proof::Hints;
use crate::game::{Game, LabelledGame, Move, Player};
use crate::games::hex::equivalence::lemma::{
    self, Ideal, MOST_CELLS, Mask, Region, SOURCE, TARGET,
};
use crate::games::hex::proof_data::{HexHints, HexStage, HexStageKind as Kind};

/// How many sets of cells beyond a cut are listed, and how many of those are tried.
const MOST_VIEWS_LISTED: usize = 64;
const MOST_VIEWS_TRIED: usize = 24;
const MOST_CELLS_AHEAD: usize = 6;
/// Every pair of results is tried only if there are no more than this.
const MOST_RESULTS: usize = 16;

/// The game that a stage must play like, as `docs/proofs.md` lists them.
fn ideal_game(kind: Kind, own_cells: usize, results: &[Mask]) -> Ideal {
    let own: Mask = (1 << own_cells) - 1;
    let results = results.iter().map(|&blue| Ideal::Position {
        blue,
        red: own ^ blue,
    });
    let threat = |results| Ideal::Options(vec![Ideal::BlueWins], results);
    let options = match kind {
        Kind::Exists => results.map(|result| threat(vec![result])).collect(),
        Kind::Win => vec![Ideal::BlueWins],
        _ => vec![threat(results.collect())],
    };
    Ideal::Options(options, vec![Ideal::RedWins])
}

/// For each set of ports that can be blue, the fewest blue cells that also join the source to the whole cut.
///
/// The region has the stage's own cells and then the cut.
fn results(region: &Region, own_cells: usize) -> Vec<Mask> {
    let own: Mask = (1 << own_cells) - 1;
    let ports = region.border & own;
    let mut found: Vec<Mask> = Vec::new();
    for blue in (0..=own).sorted_by_key(|blue| blue.count_ones()) {
        if found.iter().any(|other| other & ports == blue & ports) {
            continue;
        }
        let [near, far] = [SOURCE, TARGET].map(|terminal| region.group(terminal, blue) & blue);
        let hands_over = |around: &Mask| around & (near | SOURCE) != 0 && around & far == 0;
        if near ^ far == blue
            && near & ports == 0
            && region.adjacent[own_cells..].iter().all(hands_over)
        {
            found.push(blue);
        }
    }
    found
}

/// What a stage with these results might be, the likeliest first.
///
/// A port that is always blue, or never, is still read as a choice with a result that its owner would not
/// pick. That is how a variable looks that has only one sign in the formula.
fn kinds(results: &[Mask], ports: Mask, is_test: bool) -> Vec<(Kind, Vec<Mask>)> {
    if is_test || results.len() < 2 {
        let kind = if is_test { Kind::Test } else { Kind::Step };
        return Vec::from_iter(results.first().map(|&blue| (kind, vec![blue])));
    }
    let pairs = results.iter().take(MOST_RESULTS).array_combinations();
    let widest = pairs.max_set_by_key(|[a, b]| ((*a ^ *b) & ports).count_ones());
    let choices = widest
        .into_iter()
        .cartesian_product([Kind::Forall, Kind::Exists]);
    choices.map(|([a, b], kind)| (kind, vec![*a, *b])).collect()
}

struct Cutter<'a> {
    board: Board,
    lemmas: FxHashMap<(Region, Ideal), bool>,
    meter: &'a mut Meter,
}

impl Cutter<'_> {
    fn holds(&mut self, region: Region, ideal: Ideal) -> Result<bool, Stop> {
        self.meter.work(200)?;
        let claim = (region, ideal);
        if let Some(&known) = self.lemmas.get(&claim) {
            return Ok(known);
        }
        let checked = lemma::check(claim.0.clone(), claim.1.clone(), self.meter);
        if let Some(stop) = checked.as_ref().err().and_then(Refusal::stopped) {
            return Err(stop);
        }
        self.lemmas.insert(claim, checked.is_ok());
        Ok(checked.is_ok())
    }

    /// The connected sets of cells that begin with the cut, but for the cut alone.
    ///
    /// What lies ahead matters through the threats that it makes, so sets whose every branch reaches the target come first.
    fn views(&self, own: &[Move], cut: &[Move]) -> Vec<Vec<Move>> {
        let board = &self.board;
        let room = (MOST_CELLS - own.len()).min(MOST_CELLS_AHEAD);
        let mut views = vec![cut.iter().copied().sorted().collect_vec()];
        let mut done = 0;
        while let Some(view) = views.get(done).filter(|view| view.len() < room).cloned() {
            done += 1;
            let inner = view.iter().filter(|&&cell| board.leads_on(cell));
            let around = inner.flat_map(|&cell| board.neighbours(cell).take(MOST_VIEWS_LISTED));
            for next in around.filter(|&next| !own.contains(&next) && !board.is_conditional(next)) {
                let larger = view.iter().copied().merge([next]).dedup().collect_vec();
                if views.len() < MOST_VIEWS_LISTED && !views.contains(&larger) {
                    views.push(larger);
                }
            }
        }
        let loose_ends = |view: &Vec<Move>| {
            let degree = |cell| {
                view.iter()
                    .filter(|&&other| board.are_adjacent(cell, other))
                    .count()
            };
            let is_loose =
                |&&cell: &&Move| board.leads_on(cell) && !cut.contains(&cell) && degree(cell) < 2;
            view.iter().filter(is_loose).count()
        };
        views.remove(0);
        views.sort_by_cached_key(loose_ends);
        views.truncate(MOST_VIEWS_TRIED);
        views
    }

    /// The first of `kinds` whose lemma holds with these cells ahead.
    fn first_to_hold(
        &mut self,
        own: &[Move],
        ahead: &[Move],
        kinds: &[(Kind, Vec<Mask>)],
    ) -> Result<Option<HexStage>, Stop> {
        let mut cells = [own, ahead].concat();
        self.board.sort_by_shape(&mut cells, own.len());
        let region = self.board.region(&cells, true);
        for (kind, results) in kinds {
            if self.holds(region.clone(), ideal_game(*kind, own.len(), results))?
                && (*kind != Kind::Test
                    || self.holds(self.board.region(&cells, false), Ideal::RedWins)?)
            {
                return Ok(Some(HexStage {
                    kind: *kind,
                    own: own.to_vec(),
                    ahead: cells[own.len()..].to_vec(),
                    blue: results.iter().map(|&blue| members(own, blue)).collect(),
                }));
            }
        }
        Ok(None)
    }

    /// An empty cut stands for the end of the board.
    fn stage_before(&mut self, own: &[Move], cut: &[Move]) -> Result<Option<HexStage>, Stop> {
        let conditionals = own
            .iter()
            .filter(|&&cell| self.board.is_conditional(cell))
            .count();
        if conditionals > 1 {
            return Ok(None);
        }
        let own = self.board.with_dead_ends(own, cut, MOST_CELLS - cut.len());
        let mut cells = [&own, cut].concat();
        self.board.sort_by_shape(&mut cells, 0);
        cells.sort_by_key(|cell| cut.contains(cell));
        let (own, cut) = cells.split_at(own.len());
        let region = self.board.region(&cells, true);
        self.meter.work(10 << own.len())?;
        let kinds = match cut {
            [] if conditionals == 0 => vec![(Kind::Win, Vec::new())],
            _ => kinds(
                &results(&region, own.len()),
                region.border,
                conditionals == 1,
            ),
        };
        if let Some(stage) = self.first_to_hold(own, cut, &kinds)? {
            return Ok(Some(stage));
        } else if conditionals == 0 && self.holds(region, Ideal::RedWins)? {
            // The test of an empty clause.
            let (own, ahead, blue) = (own.to_vec(), cut.to_vec(), Vec::new());
            let kind = Kind::Test;
            return Ok(Some(HexStage {
                kind,
                own,
                ahead,
                blue,
            }));
        }
        for ahead in self
            .views(own, cut)
            .iter()
            .take_while(|_| !kinds.is_empty())
        {
            if let Some(stage) = self.first_to_hold(own, ahead, &kinds)? {
                return Ok(Some(stage));
            }
        }
        Ok(None)
    }

    /// A small board can be cut in several ways, so the end is looked for first once no clause is missing.
    fn next_stage(&mut self, lacks_clauses: bool) -> Result<Option<HexStage>, Stop> {
        let mut near = self.board.nearest(&[], 2 * MOST_CELLS);
        near.retain(|&cell| !self.board.is_conditional(cell));
        for width in if lacks_clauses { [1, 0, 2] } else { [0, 1, 2] } {
            let mut cuts = Vec::new();
            for cut in near.iter().copied().combinations(width) {
                self.meter.work(200)?;
                let own = self.board.nearest(&cut, MOST_CELLS);
                // A cell that touches the target can hand over only if it is all that is left.
                let is_real = |&cell: &Move| {
                    self.board.leads_on(cell)
                        || self.board.neighbours(cell).all(|next| own.contains(&next))
                };
                if own.len() + width <= MOST_CELLS
                    && (width == 0 || !own.is_empty())
                    && (width < 2 || cut.iter().all(is_real))
                {
                    cuts.push((own, cut));
                }
            }
            cuts.sort_by_key(|(own, _)| own.len());
            // Where one cell cuts the board, a wider cut would only repeat that trial at more cost.
            let has_narrower = |cut: &[Move]| {
                cut.iter()
                    .any(|&cell| self.board.nearest(&[cell], MOST_CELLS).len() < MOST_CELLS)
            };
            cuts.retain(|(_, cut)| width < 2 || !has_narrower(cut));
            for (own, cut) in cuts {
                if let Some(stage) = self.stage_before(&own, &cut)? {
                    return Ok(Some(stage));
                }
            }
        }
        Ok(None)
    }
}

/// Notes what a stage says of the formula, and takes it off the board.
fn read(stage: &HexStage, board: &mut Board, reading: &mut Reading) {
    let mut literals = None;
    match stage.kind {
        Kind::Exists | Kind::Forall => {
            literals = Some([true, false].map(|value| Var::new(reading.prefix.len()).is(value)));
            reading
                .prefix
                .push(Quantifier::wanting(stage.kind == Kind::Exists));
        }
        Kind::Test => {
            let tested = stage.own.iter().find(|&&cell| board.is_conditional(cell));
            let clause = tested.map(|&cell| board.conditions[cell as usize].clone());
            reading.clauses.push(clause.unwrap_or_default());
        }
        Kind::Step | Kind::Win => {}
    }
    board.remove(stage, literals);
}

pub(super) fn find(
    cnf: &Cnf,
    labelled: &LabelledGame,
    meter: &mut Meter,
) -> Result<Box<dyn Hints>, Refusal> {
    let mut cutter = Cutter {
        board: Board::new(&labelled.game, meter)?,
        lemmas: FxHashMap::default(),
        meter,
    };
    let (mut stages, mut reading) = (Vec::<HexStage>::new(), Reading::default());
    while stages.last().is_none_or(|last| !last.blue.is_empty()) {
        let stage = cutter
            .next_stage(reading.clauses.len() < cnf.clauses().len())
            .map_err(Refusal::from)
            .and_then(|stage| {
                stage.ok_or_else(|| {
                    Refusal::new("no small region there plays as a choice, a test, a step or a win")
                })
            });
        let stage = stage.map_err(|refusal| {
            let choices = counted(reading.prefix.len(), "choice");
            let tests = counted(reading.clauses.len(), "clause");
            let front = named_moves(labelled, &cutter.board.at_source);
            refusal.within(format!(
                "after {choices} and {tests}, with the source joined to {front}"
            ))
        })?;
        read(&stage, &mut cutter.board, &mut reading);
        stages.push(stage);
    }
    matched(&reading, cnf, meter, |is_exchanged| {
        let choices = stages.iter_mut().filter(|stage| stage.blue.len() == 2);
        for (stage, _) in choices
            .zip(is_exchanged)
            .filter(|(_, is_exchanged)| **is_exchanged)
        {
            stage.blue.reverse();
        }
        HexHints(stages)
    })
}

/// A line of play in which one player does better than a stage's lemma allows.
pub(crate) struct Breach {
    pub gainer: Player,
    pub line: Vec<(Player, Move)>,
}

/// How the last stage fails its lemma, if it does. The checker must have accepted the others, and the cells of the last.
pub(crate) fn breach(
    game: &Game,
    stages: &[HexStage],
    meter: &mut Meter,
) -> Result<Option<Breach>, Stop> {
    let (mut board, mut reading) = (Board::new(game, meter)?, Reading::default());
    let Some((last, earlier)) = stages.split_last() else {
        return Ok(None);
    };
    for stage in earlier {
        read(stage, &mut board, &mut reading);
    }
    let cells = [&last.own[..], &last.ahead].concat();
    let results = last
        .blue
        .iter()
        .map(|blue| mask(&last.own, blue))
        .collect_vec();
    let unsatisfied = (last.kind == Kind::Test).then_some((false, Ideal::RedWins));
    let satisfied = (true, ideal_game(last.kind, last.own.len(), &results));
    for (is_satisfied, ideal) in unsatisfied.into_iter().chain([satisfied]) {
        if let Some(found) =
            lemma::breach::find(&board.region(&cells, is_satisfied), &ideal, meter)?
        {
            let line = found
                .line
                .iter()
                .map(|&(player, place)| (player, cells[place]));
            return Ok(Some(Breach {
                gainer: found.gainer,
                line: line.collect(),
            }));
        }
    }
    Ok(None)
}
