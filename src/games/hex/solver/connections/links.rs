//! Virtual connections for one player, by Anshelevich's H-search.
//!
//! A link joins a group to another node, a cell or a group, using only the cells of its carrier. A
//! full link holds even if the opponent moves first; a semi link needs one move, its key. Links in
//! series join if their carriers are disjoint, and semi links with no cell in common make a full one.
//!
//! Links with small carriers are combined first, and only so many are kept between any two nodes. So
//! every link that is found is real, but some are missed. Between two cells there are only `hops`.

use std::ops::Range;

use super::hops::Hops;
use super::position::{Mask, Networks, Position, side};
use crate::game::Player;
use crate::game::search::technique::Technique;
use crate::games::hex::solver::board::Cell;

/// Cells keep their numbers, and groups follow.
pub(super) type Node = u32;
pub(super) type LinkId = u32;
/// A link with its carrier.
pub(super) type Carried<const N: usize> = (Mask<N>, LinkId);

/// How many links of each kind are kept between two nodes.
const MOST_FULLS: usize = 24;
const MOST_SEMIS: usize = 40;
/// Every way to combine this many semi links is tried.
const MOST_IN_PARALLEL: usize = 4;

/// How a link was made, for the certificate.
#[derive(Clone)]
pub(super) enum Reason {
    Adjacent,
    /// Full if the two meet at a group. If they meet at a cell, that is the key.
    Series(LinkId, Node, LinkId),
    /// A link to the key, and a hop from there.
    Hop(LinkId, Cell),
    /// Semi links with no cell common to all, by their places in [`Links::in_parallel`].
    Parallel(Range<u32>),
}

pub(super) struct Link<const N: usize> {
    /// The first is a group.
    pub ends: [Node; 2],
    pub carrier: Mask<N>,
    pub reason: Reason,
}

/// The links that are kept between one pair of nodes.
#[derive(Clone, Default)]
struct Pair<const N: usize> {
    fulls: Vec<Carried<N>>,
    semis: Vec<Carried<N>>,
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
    pub in_parallel: Vec<LinkId>,
    pub hops: Hops<N>,
    /// The number of cells, which is also the node of the first group.
    cells: Node,
    nodes: usize,
    /// The free cells around each group.
    groups: Vec<Mask<N>>,
    /// A row for each group: see `index`.
    pairs: Vec<Pair<N>>,
    /// For each node, the links that have been combined: to groups, then to cells.
    spokes: Vec<[Vec<Spoke<N>>; 2]>,
    /// Links yet to be combined, by the size of their carrier.
    queue: Vec<Vec<LinkId>>,
    smallest_waiting: usize,
}

#[inline]
fn any_within<const N: usize>(links: &[Carried<N>], carrier: Mask<N>) -> bool {
    links.iter().any(|(known, _)| known.is_within(&carrier))
}

impl<const N: usize> Links<N> {
    pub fn terminals(&self) -> [Node; 2] {
        [self.cells, self.cells + 1]
    }

    pub fn is_cell(&self, node: Node) -> bool {
        node < self.cells
    }

    fn index(&self, [a, b]: [Node; 2]) -> usize {
        (a.max(b) - self.cells) as usize * self.nodes + a.min(b) as usize
    }

    /// One of the ends must be a group.
    pub fn are_linked(&self, ends: [Node; 2]) -> bool {
        !self.pairs[self.index(ends)].fulls.is_empty()
    }

    /// The smallest link between the terminals that wins for a player who is, or is not, to move.
    pub fn win(&self, is_to_move: bool) -> Option<Carried<N>> {
        let Pair { fulls, semis } = &self.pairs[self.index(self.terminals())];
        fulls
            .iter()
            .chain(semis.iter().filter(|_| is_to_move))
            .copied()
            .min_by_key(|(carrier, _)| carrier.len())
    }

    /// Semi links between the terminals, each of which narrows where the opponent must play.
    pub fn threats(&self, free: Mask<N>) -> Vec<Carried<N>> {
        let mut threats = self.pairs[self.index(self.terminals())].semis.clone();
        threats.sort_by_key(|(carrier, _)| carrier.len());
        narrowing(free, threats)
    }

    /// Stops early once the player is seen to win.
    pub fn compute(&mut self, networks: &Networks<N>, position: &Position<N>, player: Player) {
        let adjacent = &networks.adjacent[side(player)];
        let groups = &position.groups[side(player)];
        let combines = networks.techniques.has(Technique::Connections);
        self.reset(adjacent.len(), groups);
        self.hops
            .compute(position.key.free, adjacent, &groups[2..], combines);
        for (node, group) in (self.cells..).zip(groups) {
            for cell in group.each() {
                self.add_full([node, cell], Mask::empty(), Reason::Adjacent);
            }
        }
        let goal = self.index(self.terminals());
        let is_to_move = position.key.to_move == player;
        let is_won =
            |goal: &Pair<N>| !goal.fulls.is_empty() || (is_to_move && !goal.semis.is_empty());
        let largest = if combines { self.queue.len() } else { 1 };
        while self.smallest_waiting < largest && !is_won(&self.pairs[goal]) {
            match self.queue[self.smallest_waiting].pop() {
                Some(link) => self.combine_in_series(link),
                None => self.smallest_waiting += 1,
            }
        }
    }

    fn reset(&mut self, cells: usize, groups: &[Mask<N>]) {
        self.cells = cells as Node;
        self.nodes = cells + groups.len();
        self.groups.clear();
        self.groups.extend(groups);
        self.smallest_waiting = 0;
        self.all.clear();
        self.in_parallel.clear();
        let pairs = groups.len() * self.nodes;
        self.pairs
            .resize(self.pairs.len().max(pairs), Pair::default());
        for pair in &mut self.pairs[..pairs] {
            pair.fulls.clear();
            pair.semis.clear();
        }
        self.spokes
            .resize(self.spokes.len().max(self.nodes), Default::default());
        self.spokes.iter_mut().flatten().for_each(Vec::clear);
        self.queue.resize(cells + 1, Vec::new());
        self.queue.iter_mut().for_each(Vec::clear);
    }

    /// Keeps and queues a full link, unless a known one needs no more cells or there is no room.
    #[inline]
    fn add_full(&mut self, ends: [Node; 2], carrier: Mask<N>, reason: Reason) -> bool {
        let index = self.index(ends);
        let pair = &mut self.pairs[index];
        if any_within(&pair.fulls, carrier) {
            return false;
        }
        pair.fulls.retain(|(known, _)| !carrier.is_within(known));
        if pair.fulls.len() >= MOST_FULLS {
            return false;
        }
        let link = self.all.len() as LinkId;
        pair.fulls.push((carrier, link));
        pair.semis.retain(|(known, _)| !carrier.is_within(known));
        self.all.push(Link {
            ends,
            carrier,
            reason,
        });
        let size = carrier.len() as usize;
        self.queue[size].push(link);
        self.smallest_waiting = self.smallest_waiting.min(size);
        true
    }

    /// Keeps a semi link that adds something, and the full links that it makes with the others.
    #[inline]
    fn add_semi(&mut self, ends: [Node; 2], carrier: Mask<N>, reason: Reason) {
        let index = self.index(ends);
        let pair = &mut self.pairs[index];
        if any_within(&pair.fulls, carrier) {
            return;
        }
        let (mut common, mut replaces) = (Mask::full(), false);
        for (known, _) in &pair.semis {
            if known.is_within(&carrier) {
                return;
            }
            replaces |= carrier.is_within(known);
            common &= known;
        }
        if replaces {
            pair.semis.retain(|(known, _)| !carrier.is_within(known));
        } else if pair.semis.len() >= MOST_SEMIS && common.is_within(&carrier) {
            // Past the limit, a link is kept only if it narrows what all have in common.
            return;
        }
        let new = (carrier, self.all.len() as LinkId);
        self.all.push(Link {
            ends,
            carrier,
            reason,
        });
        if !common.meets(&carrier) && !self.combine_in_parallel(ends, new) {
            return;
        }
        self.pairs[index].semis.push(new);
    }

    /// Makes full links of a new semi link and the older ones: small combinations if those give any,
    /// and otherwise one of as many as it takes. Says whether the new link is still of use.
    fn combine_in_parallel(&mut self, ends: [Node; 2], new: Carried<N>) -> bool {
        let (index, before) = (self.index(ends), self.all.len());
        let mut semis = std::mem::take(&mut self.pairs[index].semis);
        let mut chosen = [new.1; MOST_IN_PARALLEL];
        self.add_parallels(ends, &semis, &mut chosen, 1, [new.0; 2]);
        if self.all.len() == before {
            let (mut common, mut union) = (new.0, new.0);
            let start = self.in_parallel.len();
            self.in_parallel.push(new.1);
            for &(carrier, link) in &semis {
                if !common.is_within(&carrier) {
                    (common, union) = (common & carrier, union | carrier);
                    self.in_parallel.push(link);
                }
            }
            self.add_parallel(ends, union, start);
        }
        let made = &self.all[before..];
        let is_of_use =
            |carrier: &Mask<N>| !made.iter().any(|full| full.carrier.is_within(carrier));
        semis.retain(|(carrier, _)| is_of_use(carrier));
        let is_new_of_use = is_of_use(&new.0);
        self.pairs[index].semis = semis;
        is_new_of_use
    }

    /// Offers the full link of the semi links in `in_parallel` from `start` on.
    fn add_parallel(&mut self, ends: [Node; 2], carrier: Mask<N>, start: usize) {
        let places = start as u32..self.in_parallel.len() as u32;
        if !self.add_full(ends, carrier, Reason::Parallel(places)) {
            self.in_parallel.truncate(start);
        }
    }

    /// Extends the first `count` of `chosen` by more semi links until they have no cell in common.
    /// `common` and `union` are those of the carriers chosen so far.
    fn add_parallels(
        &mut self,
        ends: [Node; 2],
        semis: &[Carried<N>],
        chosen: &mut [LinkId; MOST_IN_PARALLEL],
        count: usize,
        [common, union]: [Mask<N>; 2],
    ) {
        let index = self.index(ends);
        let mut left_after = common;
        for (place, &(carrier, link)) in semis.iter().enumerate().rev() {
            // What stays in common if this link and all later ones are chosen.
            left_after &= carrier;
            let is_last = !common.meets(&carrier);
            let can_go_on = count + 1 < MOST_IN_PARALLEL
                && left_after.is_empty()
                && !common.is_within(&carrier);
            if !(is_last || can_go_on) || any_within(&self.pairs[index].fulls, union | carrier) {
                continue;
            }
            chosen[count] = link;
            if is_last {
                let start = self.in_parallel.len();
                self.in_parallel.extend(&chosen[..=count]);
                self.add_parallel(ends, union | carrier, start);
            } else {
                let so_far = [common & carrier, union | carrier];
                self.add_parallels(ends, &semis[place + 1..], chosen, count + 1, so_far);
            }
        }
    }

    /// Joins a full link in series with those that came before it.
    fn combine_in_series(&mut self, link: LinkId) {
        let Link { ends, carrier, .. } = self.all[link as usize];
        let fulls = &self.pairs[self.index(ends)].fulls;
        if !fulls.iter().any(|&(_, kept)| kept == link) {
            // A better link has replaced it while it waited.
            return;
        }
        let [group, other] = ends;
        let spoke = |far_end, cells| Spoke {
            cells,
            far_end,
            link,
        };
        if self.is_cell(other) {
            self.hop_on(spoke(group, carrier), other);
            self.meet(spoke(group, carrier), other);
            self.meet(spoke(other, carrier.with(other)), group);
        } else {
            self.meet(spoke(group, carrier), other);
            self.meet(spoke(other, carrier), group);
        }
    }

    /// Extends a link from a group by each hop from its key.
    fn hop_on(&mut self, spoke: Spoke<N>, key: Cell) {
        let group = spoke.far_end;
        let carrier = spoke.cells.with(key);
        let needless = carrier | self.groups[(group - self.cells) as usize];
        let reason = || Reason::Hop(spoke.link, key);
        for end in (self.hops.touching[key as usize] - needless).each() {
            self.add_semi([group, end], carrier, reason());
        }
        for place in self.hops.bridges_from(key) {
            let (end, bridge) = self.hops.bridges[place];
            if !needless.has(end) && !bridge.meets(&carrier) {
                self.add_semi([group, end], carrier | bridge, reason());
            }
        }
    }

    /// Joins a link with the others that end at `middle`, unless that would join two cells.
    fn meet(&mut self, own: Spoke<N>, middle: Node) {
        if self.terminals().contains(&middle) {
            return;
        }
        let kind = usize::from(self.is_cell(own.far_end));
        let mut spokes = std::mem::take(&mut self.spokes[middle as usize]);
        for &spoke in spokes[..2 - kind].iter().flatten() {
            if spoke.cells.meets(&own.cells) || spoke.far_end == own.far_end {
                continue;
            }
            let [first, second] = if kind == 0 {
                [own, spoke]
            } else {
                [spoke, own]
            };
            let ends = [first.far_end, second.far_end];
            let carrier = first.cells | second.cells;
            let reason = Reason::Series(first.link, middle, second.link);
            if self.is_cell(middle) {
                self.add_semi(ends, carrier.with(middle), reason);
            } else if self.is_cell(second.far_end) {
                self.add_full(ends, carrier.without(second.far_end), reason);
            } else {
                self.add_full(ends, carrier, reason);
            }
        }
        spokes[kind].push(own);
        self.spokes[middle as usize] = spokes;
    }
}

/// The cells of `among` that lie in every carrier.
#[inline]
pub(super) fn common_cells<const N: usize>(among: Mask<N>, links: &[Carried<N>]) -> Mask<N> {
    links
        .iter()
        .fold(among, |common, &(carrier, _)| common & carrier)
}

/// The cells that lie in any carrier.
#[inline]
pub(super) fn all_cells<const N: usize>(links: &[Carried<N>]) -> Mask<N> {
    links
        .iter()
        .fold(Mask::empty(), |union, &(carrier, _)| union | carrier)
}

/// Keeps, in order, each carrier that shrinks what `common` shares with those kept before it.
fn narrowing<const N: usize>(
    mut common: Mask<N>,
    mut carriers: Vec<Carried<N>>,
) -> Vec<Carried<N>> {
    let mut is_first = true;
    carriers.retain(|&(carrier, _)| {
        let narrows = std::mem::take(&mut is_first) || !common.is_within(&carrier);
        common &= carrier;
        narrows
    });
    carriers
}
