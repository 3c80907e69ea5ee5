//! Virtual connections for one player, by Anshelevich's H-search.
//!
//! A link joins two nodes, each a cell or a group, using only the cells of its carrier. A full link
//! holds even if the opponent moves first; a semi link needs one move, its key. Links in series
//! join if their carriers are disjoint, and semi links with no cell in common make a full one.
//!
//! Links with small carriers are combined first, and only a few are kept between any two nodes. So
//! every link that is found is real, but some are missed.

use super::position::{Mask, Networks, Position, side};
use crate::game::Player;
use crate::game::search::technique::Technique;
use crate::games::hex::solver::board::Cell;

/// Cells keep their numbers, and groups follow.
pub(super) type Node = u32;
pub(super) type LinkId = u32;

/// How many links of each kind are kept between two nodes.
const MOST_FULLS: usize = 6;
const MOST_SEMIS: usize = 10;
const MOST_SEMIS_BETWEEN_TERMINALS: usize = 4 * MOST_SEMIS;
/// Longer links between two empty cells are many, and seldom matter.
const LARGEST_BETWEEN_CELLS: u32 = 2;

/// How a link was made, for the certificate.
#[derive(Clone)]
pub(super) enum Reason {
    Adjacent,
    /// Full if the two meet at a group. If they meet at a cell, that is the key.
    Series(LinkId, Node, LinkId),
    /// Semi links with no cell common to all.
    Parallel(Vec<LinkId>),
}

pub(super) struct Link<const N: usize> {
    pub ends: [Node; 2],
    pub carrier: Mask<N>,
    pub reason: Reason,
}

/// The links that are kept between one pair of nodes, with their carriers.
#[derive(Clone, Default)]
struct Pair<const N: usize> {
    fulls: Vec<(Mask<N>, LinkId)>,
    semis: Vec<(Mask<N>, LinkId)>,
}

/// A full link as seen from one end.
#[derive(Clone, Copy)]
struct Spoke<const N: usize> {
    /// The carrier, and the far end if that is a cell.
    cells: Mask<N>,
    far_end: Node,
    link: LinkId,
}

/// One player's links in one position. Keeps its allocations from one position to the next.
#[derive(Default)]
pub(super) struct Links<const N: usize> {
    pub all: Vec<Link<N>>,
    /// The number of cells, which is also the node of the first group.
    cells: Node,
    nodes: usize,
    /// A square table: see `index`.
    pairs: Vec<Pair<N>>,
    /// The pairs that must be cleared for the next position.
    used_pairs: Vec<usize>,
    /// For each node, the links that have been combined: to groups, then to cells.
    spokes: Vec<[Vec<Spoke<N>>; 2]>,
    /// Links yet to be combined, by the size of their carrier.
    queue: Vec<Vec<LinkId>>,
    smallest_waiting: usize,
}

impl<const N: usize> Links<N> {
    pub fn terminals(&self) -> [Node; 2] {
        [self.cells, self.cells + 1]
    }

    pub fn is_cell(&self, node: Node) -> bool {
        node < self.cells
    }

    fn index(&self, [a, b]: [Node; 2]) -> usize {
        a.min(b) as usize * self.nodes + a.max(b) as usize
    }

    pub fn are_linked(&self, ends: [Node; 2]) -> bool {
        !self.pairs[self.index(ends)].fulls.is_empty()
    }

    /// The smallest link between the terminals that wins for a player who is, or is not, to move.
    pub fn win(&self, is_to_move: bool) -> Option<(Mask<N>, LinkId)> {
        let Pair { fulls, semis } = &self.pairs[self.index(self.terminals())];
        fulls
            .iter()
            .chain(semis.iter().filter(|_| is_to_move))
            .copied()
            .min_by_key(|(carrier, _)| carrier.len())
    }

    /// Semi links between the terminals, each of which narrows where the opponent must play.
    pub fn threats(&self, free: Mask<N>) -> Vec<(Mask<N>, LinkId)> {
        let mut threats = self.pairs[self.index(self.terminals())].semis.clone();
        threats.sort_by_key(|(carrier, _)| carrier.len());
        narrowing(free, threats)
    }

    /// Stops early once the player is seen to win.
    pub fn compute(&mut self, networks: &Networks<N>, position: &Position<N>, player: Player) {
        let adjacent = &networks.adjacent[side(player)];
        let groups = &position.groups[side(player)];
        self.reset(adjacent.len(), groups.len());
        self.link_neighbours(position.key.free, adjacent, groups);
        let goal = self.index(self.terminals());
        let is_to_move = position.key.to_move == player;
        let is_won =
            |goal: &Pair<N>| !goal.fulls.is_empty() || (is_to_move && !goal.semis.is_empty());
        let largest = if networks.techniques.has(Technique::Connections) {
            self.queue.len()
        } else {
            1
        };
        while self.smallest_waiting < largest && !is_won(&self.pairs[goal]) {
            match self.queue[self.smallest_waiting].pop() {
                Some(link) => self.combine_in_series(link),
                None => self.smallest_waiting += 1,
            }
        }
    }

    /// Nodes that touch have a full link with an empty carrier.
    fn link_neighbours(&mut self, free: Mask<N>, adjacent: &[Mask<N>], groups: &[Mask<N>]) {
        for cell in free.each() {
            let neighbours = adjacent[cell as usize] & free;
            for other in neighbours.each().filter(|&other| other > cell) {
                self.add_full([cell, other], Mask::empty(), || Reason::Adjacent);
            }
        }
        for (node, group) in (self.cells..).zip(groups) {
            for cell in group.each() {
                self.add_full([node, cell], Mask::empty(), || Reason::Adjacent);
            }
        }
    }

    fn reset(&mut self, cells: usize, groups: usize) {
        for index in self.used_pairs.drain(..) {
            self.pairs[index].fulls.clear();
            self.pairs[index].semis.clear();
        }
        self.cells = cells as Node;
        self.nodes = cells + groups;
        self.smallest_waiting = 0;
        self.all.clear();
        let pairs = self.pairs.len().max(self.nodes * self.nodes);
        self.pairs.resize(pairs, Pair::default());
        self.spokes.resize(self.nodes, Default::default());
        self.spokes.iter_mut().flatten().for_each(Vec::clear);
        self.queue.resize(cells + 1, Vec::new());
        self.queue.iter_mut().for_each(Vec::clear);
    }

    fn new_link(&mut self, ends: [Node; 2], carrier: Mask<N>, reason: Reason) -> LinkId {
        self.used_pairs.push(self.index(ends));
        self.all.push(Link {
            ends,
            carrier,
            reason,
        });
        self.all.len() as LinkId - 1
    }

    /// Keeps and queues a full link, unless a known one needs no more cells or there is no room.
    fn add_full(&mut self, ends: [Node; 2], carrier: Mask<N>, reason: impl FnOnce() -> Reason) {
        let index = self.index(ends);
        let link = self.all.len() as LinkId;
        let pair = &mut self.pairs[index];
        let is_as_good = |(known, _): &(Mask<N>, LinkId)| known.is_within(&carrier);
        if pair.fulls.iter().any(is_as_good) {
            return;
        }
        pair.fulls.retain(|(known, _)| !carrier.is_within(known));
        if pair.fulls.len() < MOST_FULLS {
            pair.fulls.push((carrier, link));
            pair.semis.retain(|(known, _)| !carrier.is_within(known));
            self.new_link(ends, carrier, reason());
            let size = carrier.len() as usize;
            self.queue[size].push(link);
            self.smallest_waiting = self.smallest_waiting.min(size);
        }
    }

    /// Keeps a semi link that adds something, and the full links that it makes with the others.
    fn add_semi(&mut self, ends: [Node; 2], carrier: Mask<N>, reason: Reason) {
        let index = self.index(ends);
        let link = self.all.len() as LinkId;
        let is_goal = index == self.index(self.terminals());
        let pair = &mut self.pairs[index];
        let is_as_good = |(known, _): &(Mask<N>, LinkId)| known.is_within(&carrier);
        if pair.fulls.iter().chain(&pair.semis).any(is_as_good) {
            return;
        }
        pair.semis.retain(|(known, _)| !carrier.is_within(known));
        let common = common_cells(Mask::full(), &pair.semis);
        let most = if is_goal {
            MOST_SEMIS_BETWEEN_TERMINALS
        } else {
            MOST_SEMIS
        };
        // Past the limit, a link is kept only if it narrows what all have in common.
        if pair.semis.len() >= most && common.is_within(&carrier) {
            return;
        }
        let mut semis = std::mem::take(&mut pair.semis);
        self.new_link(ends, carrier, reason);
        if !common.meets(&carrier) {
            self.combine_in_parallel(ends, &semis, carrier, link);
        }
        semis.push((carrier, link));
        self.pairs[index].semis = semis;
    }

    /// Makes full links of a new semi link and the older `semis`: small combinations if those give
    /// any, and otherwise one of as many as it takes.
    #[inline]
    fn combine_in_parallel(
        &mut self,
        ends: [Node; 2],
        semis: &[(Mask<N>, LinkId)],
        carrier: Mask<N>,
        link: LinkId,
    ) {
        let before = self.all.len();
        self.add_parallels(ends, semis, &mut [link; 4], 1, carrier, carrier);
        if self.all.len() == before {
            let mut chosen = narrowing(carrier, semis.to_vec());
            chosen.push((carrier, link));
            self.add_full(ends, all_cells(&chosen), || {
                Reason::Parallel(chosen.iter().map(|&(_, link)| link).collect())
            });
        }
    }

    /// Extends the first `count` of `chosen` by more semi links until they have no cell in common.
    /// `common` and `union` are those of the carriers chosen so far.
    fn add_parallels(
        &mut self,
        ends: [Node; 2],
        semis: &[(Mask<N>, LinkId)],
        chosen: &mut [LinkId; 4],
        count: usize,
        common: Mask<N>,
        union: Mask<N>,
    ) {
        for (place, &(carrier, link)) in semis.iter().enumerate() {
            chosen[count] = link;
            if !common.meets(&carrier) {
                self.add_full(ends, union | carrier, || {
                    Reason::Parallel(chosen[..=count].to_vec())
                });
            } else if count + 2 < chosen.len() && !common.is_within(&carrier) {
                self.add_parallels(
                    ends,
                    &semis[place + 1..],
                    chosen,
                    count + 1,
                    common & carrier,
                    union | carrier,
                );
            }
        }
    }

    /// Joins a full link in series with those that came before it.
    fn combine_in_series(&mut self, link: LinkId) {
        let Link {
            ends: [a, b],
            carrier,
            ..
        } = self.all[link as usize];
        let fulls = &self.pairs[self.index([a, b])].fulls;
        if !fulls.iter().any(|&(_, kept)| kept == link) {
            // A better link has replaced it while it waited.
            return;
        }
        for (middle, end) in [(a, b), (b, a)] {
            if self.terminals().contains(&middle) {
                continue;
            }
            let own = Spoke {
                cells: if self.is_cell(end) {
                    carrier.with(end)
                } else {
                    carrier
                },
                far_end: end,
                link,
            };
            let is_too_long = self.is_cell(end) && carrier.len() > LARGEST_BETWEEN_CELLS;
            let mut spokes = std::mem::take(&mut self.spokes[middle as usize]);
            // A long link from a cell is joined only with links to groups.
            let kinds = if is_too_long { 1 } else { 2 };
            for spoke in spokes[..kinds].iter().flatten() {
                if !spoke.cells.meets(&own.cells) && spoke.far_end != end {
                    self.add_series(own, middle, *spoke);
                }
            }
            if !is_too_long || !self.is_cell(middle) {
                spokes[usize::from(self.is_cell(end))].push(own);
            }
            self.spokes[middle as usize] = spokes;
        }
    }

    fn add_series(&mut self, first: Spoke<N>, middle: Node, second: Spoke<N>) {
        let ends = [first.far_end, second.far_end];
        let mut carrier = first.cells | second.cells;
        let mut cell_ends = 0;
        for end in ends {
            if self.is_cell(end) {
                carrier.remove(end);
                cell_ends += 1;
            }
        }
        let has_key = self.is_cell(middle);
        if has_key {
            carrier.insert(middle as Cell);
        }
        if cell_ends == 2 && carrier.len() > LARGEST_BETWEEN_CELLS {
            return;
        }
        let reason = Reason::Series(first.link, middle, second.link);
        if has_key {
            self.add_semi(ends, carrier, reason);
        } else {
            self.add_full(ends, carrier, || reason);
        }
    }
}

/// The cells of `among` that lie in every carrier.
#[inline]
pub(super) fn common_cells<const N: usize>(among: Mask<N>, links: &[(Mask<N>, LinkId)]) -> Mask<N> {
    links
        .iter()
        .fold(among, |common, &(carrier, _)| common & carrier)
}

/// The cells that lie in any carrier.
#[inline]
pub(super) fn all_cells<const N: usize>(links: &[(Mask<N>, LinkId)]) -> Mask<N> {
    links
        .iter()
        .fold(Mask::empty(), |union, &(carrier, _)| union | carrier)
}

/// Keeps, in order, each carrier that shrinks what `common` shares with those kept before it.
fn narrowing<const N: usize>(
    mut common: Mask<N>,
    mut carriers: Vec<(Mask<N>, LinkId)>,
) -> Vec<(Mask<N>, LinkId)> {
    let mut is_first = true;
    carriers.retain(|&(carrier, _)| {
        let narrows = std::mem::take(&mut is_first) || !common.is_within(&carrier);
        common &= carrier;
        narrows
    });
    carriers
}
