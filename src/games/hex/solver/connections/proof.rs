//! Writes the certificate for a finished search. Only the positions that the proof needs are
//! analysed again, so the search itself keeps no log.

use rustc_hash::FxHashMap;

use super::analysis::{Analysis, Choices};
use super::links::{Link, LinkId, Node, Reason};
use super::position::{Key, Mask, Position, side};
use super::search::Search;
use crate::base::budget::Stop;
use crate::game::Player;
use crate::game::search::log::{Log, StepId};
use crate::games::hex::proof_data::HexRule;
use crate::games::hex::solver::board::Cell;
use crate::games::hex::solver::steps::record;

/// A connection that the winner can make, in the winner's own game.
#[derive(Clone, Copy)]
pub(super) struct Fact<const N: usize> {
    cells: Mask<N>,
    stones: Mask<N>,
    /// The cells that touch each end.
    ends: [Mask<N>; 2],
    pub step: StepId,
}

/// The links of one position that have been proved, each with the end that it was read from.
type LinkFacts<const N: usize> = FxHashMap<(LinkId, Node), Fact<N>>;

pub(super) struct Prover<'a, const N: usize> {
    search: Search<'a, N>,
    winner: Player,
    pub log: Log,
    proved: FxHashMap<Key<N>, Fact<N>>,
}

impl<'a, const N: usize> Prover<'a, N> {
    pub fn new(search: Search<'a, N>, winner: Player) -> Self {
        Self {
            search,
            winner,
            log: Log::new(true, 0, 1),
            proved: FxHashMap::default(),
        }
    }

    /// Writes the step that derives `fact` to the log, and returns the fact with its id.
    fn derive(
        &mut self,
        fact: Fact<N>,
        rule: HexRule,
        on: &[Cell],
        premises: &[Fact<N>],
    ) -> Fact<N> {
        let sets = |fact: &Fact<N>| [fact.cells, fact.stones, fact.ends[0], fact.ends[1]];
        let base = premises.first().map_or([Mask::empty(); 4], sets);
        let changes = || std::array::from_fn(|set| sets(&fact)[set] ^ base[set]);
        let steps = premises.iter().map(|premise| premise.step);
        let step = record(&mut self.log, rule, on, steps, changes);
        Fact { step, ..fact }
    }

    /// The winner takes `cell`, after which `premise` holds.
    fn first_move(&mut self, premise: Fact<N>, cell: Cell) -> Fact<N> {
        let fact = Fact {
            cells: premise.cells.with(cell),
            stones: premise.stones.without(cell),
            ..premise
        };
        self.derive(fact, HexRule::Move, &[cell], &[premise])
    }

    /// What a link between `nodes` claims, before it is derived. An end that is a cell counts as a stone.
    fn claim(&self, position: &Position<N>, nodes: [Node; 2], carrier: Mask<N>) -> Fact<N> {
        let own = side(self.winner);
        let analyser = &self.search.analyser;
        let [first_group, _] = analyser.links[own].terminals();
        let mut stones = position.key.stones[own];
        let ends = nodes.map(|node| match node.checked_sub(first_group) {
            Some(terminal @ 0..2) => analyser.networks.start.groups[own][terminal as usize],
            Some(group) => position.groups[own][group as usize],
            None => {
                stones.insert(node);
                Mask::empty().with(node)
            }
        });
        Fact {
            cells: carrier,
            stones,
            ends,
            step: StepId::default(),
        }
    }

    /// Derives `fact` by taking the key, which leaves a path if there are no premises, and otherwise joins the two.
    fn through_key(&mut self, fact: Fact<N>, key: Cell, premises: &[Fact<N>]) -> Fact<N> {
        let after_key = Fact {
            cells: fact.cells.without(key),
            stones: fact.stones.with(key),
            ..fact
        };
        let rule = match premises {
            [] => HexRule::Path,
            _ => HexRule::Join,
        };
        let joined = self.derive(after_key, rule, &[], premises);
        self.first_move(joined, key)
    }

    /// Derives the hop between two cells, which touch unless there is a bridge.
    fn hop(&mut self, position: &Position<N>, ends: [Cell; 2], bridge: Mask<N>) -> Fact<N> {
        let fact = self.claim(position, ends, bridge);
        if bridge.is_empty() {
            return self.derive(fact, HexRule::Path, &[], &[]);
        }
        let halves = bridge.each().map(|key| {
            let cells = Mask::empty().with(key);
            self.through_key(Fact { cells, ..fact }, key, &[])
        });
        let halves: Vec<_> = halves.collect();
        self.derive(fact, HexRule::Split, &[], &halves)
    }

    /// Derives the link, read from its end `from`, out of the links that it was made of.
    fn link(
        &mut self,
        position: &Position<N>,
        id: LinkId,
        from: Node,
        known: &mut LinkFacts<N>,
    ) -> Fact<N> {
        if let Some(&fact) = known.get(&(id, from)) {
            return fact;
        }
        let links = &self.search.analyser.links[side(self.winner)];
        let Link {
            ends,
            carrier,
            ref reason,
        } = links.all[id as usize];
        let to = if ends[0] == from { ends[1] } else { ends[0] };
        let fact = self.claim(position, [from, to], carrier);
        let fact = match reason.clone() {
            Reason::Adjacent => self.derive(fact, HexRule::Path, &[], &[]),
            Reason::Parallel(semis) => {
                let semis = links.in_parallel[semis.start as usize..semis.end as usize].to_vec();
                let premises: Vec<_> = semis
                    .into_iter()
                    .map(|semi| self.link(position, semi, from, known))
                    .collect();
                self.derive(fact, HexRule::Split, &[], &premises)
            }
            Reason::Hop(first, key) => {
                let bridge = (carrier - links.all[first as usize].carrier).without(key);
                let premises = if ends[0] == from {
                    let first = self.link(position, first, from, known);
                    [first, self.hop(position, [key, to], bridge)]
                } else {
                    let last = self.link(position, first, key, known);
                    [self.hop(position, [from, key], bridge), last]
                };
                self.through_key(fact, key, &premises)
            }
            Reason::Series(first, middle, second) => {
                let has_key = links.is_cell(middle);
                let (first, second) = if ends[0] == from {
                    (first, second)
                } else {
                    (second, first)
                };
                let premises = [
                    self.link(position, first, from, known),
                    self.link(position, second, middle, known),
                ];
                if has_key {
                    self.through_key(fact, middle, &premises)
                } else {
                    self.derive(fact, HexRule::Join, &[], &premises)
                }
            }
        };
        known.insert((id, from), fact);
        fact
    }

    fn between_terminals(
        &mut self,
        position: &Position<N>,
        links: impl IntoIterator<Item = LinkId>,
    ) -> Vec<Fact<N>> {
        let [source, _] = self.search.analyser.links[side(self.winner)].terminals();
        let mut known = LinkFacts::default();
        links
            .into_iter()
            .map(|link| self.link(position, link, source, &mut known))
            .collect()
    }

    /// A fact for the position as it was before its captured cells were filled in.
    pub fn prove(&mut self, position: &Position<N>) -> Result<Fact<N>, Stop> {
        let mut fact = match self.proved.get(&position.key) {
            Some(&fact) => fact,
            None => self.prove_filled(position)?,
        };
        self.proved.insert(position.key, fact);
        for &(owner, pair) in position.captures.iter().rev() {
            if owner == self.winner {
                let cells = Mask::from_iter(pair);
                let before = Fact {
                    cells: fact.cells | cells,
                    stones: fact.stones - cells,
                    ..fact
                };
                fact = self.derive(before, HexRule::Capture, &pair, &[fact]);
            }
        }
        Ok(fact)
    }

    fn prove_filled(&mut self, position: &Position<N>) -> Result<Fact<N>, Stop> {
        let cost = self.search.analyser.networks.cost_of_analysis();
        self.search.meter.work(cost)?;
        match self.search.analyser.analyse(position) {
            Analysis::Won { link, .. } => Ok(self.between_terminals(position, [link])[0]),
            Analysis::Open(choices) if position.key.to_move != self.winner => {
                self.refute_all(position, &choices)
            }
            Analysis::Open(_) => {
                let verdict = self.search.settle(position)?;
                let cell = verdict.winning_move.expect("the winner has a winning move");
                let after = self.search.analyser.networks.play(position, cell);
                let premise = self.prove(&after)?;
                Ok(self.first_move(premise, cell))
            }
        }
    }

    /// The loser is to move. Splits over the winner's threats and the refutations of the moves left.
    fn refute_all(
        &mut self,
        position: &Position<N>,
        choices: &Choices<N>,
    ) -> Result<Fact<N>, Stop> {
        let mut premises =
            self.between_terminals(position, choices.threats.iter().map(|&(_, link)| link));
        let mut untried = premises
            .iter()
            .fold(position.key.free, |common, premise| common & premise.cells);
        let networks = self.search.analyser.networks;
        let mut children: Vec<_> = choices
            .moves
            .iter()
            .map(|&cell| (cell, networks.play(position, cell)))
            .collect();
        // The moves that the search refuted have ruled out the others.
        children.sort_by_cached_key(|(_, after)| self.search.table.verdict(&after.key).is_none());
        for (cell, after) in &children {
            if untried.has(*cell) {
                let premise = self.prove(after)?;
                untried &= premise.cells;
                premises.push(premise);
            }
        }
        let dominated: Vec<Cell> = choices
            .dominated
            .iter()
            .filter(|[cell, _]| untried.has(*cell))
            .flatten()
            .copied()
            .collect();
        let mut cells = Mask::from_iter(dominated.iter().copied());
        for premise in &premises {
            cells |= premise.cells;
        }
        let fact = Fact {
            cells,
            ..premises[0]
        };
        Ok(self.derive(fact, HexRule::Split, &dominated, &premises))
    }
}
