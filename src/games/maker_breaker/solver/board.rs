//! What is left of a game: the vertices that Maker still lacks of each unbroken set.

use itertools::Itertools;

use crate::base::budget::{Meter, Stop};
use crate::game::search::lists::Lists;
use crate::game::{Player, Position, Vertex};

/// A vertex's number on one board. A board numbers only the vertices that are in its sets.
pub(super) type Cell = u32;

#[derive(Clone)]
pub(super) struct Board {
    /// The vertex of each cell, ascending.
    pub vertices: Vec<Vertex>,
    /// The cells of each set, ascending.
    pub sets: Lists<Cell>,
    /// The sets that hold each cell, ascending.
    pub holders: Lists<u32>,
}

/// Both lists are ascending.
pub(super) fn is_within(small: &[u32], large: &[u32]) -> bool {
    small.len() <= large.len() && small.iter().all(|item| large.binary_search(item).is_ok())
}

impl Board {
    /// The sets hold numbers below `limit`, and `vertex_of` keeps their order.
    fn new(mut sets: Lists<u32>, limit: usize, vertex_of: impl Fn(u32) -> Vertex) -> Self {
        const UNUSED: Cell = Cell::MAX;
        let (mut cells, mut vertices) = (vec![UNUSED; limit], Vec::with_capacity(limit));
        for &mut member in sets.items_mut() {
            cells[member as usize] = 0;
        }
        for (member, cell) in (0..).zip(&mut cells).filter(|(_, cell)| **cell != UNUSED) {
            *cell = vertices.len() as Cell;
            vertices.push(vertex_of(member));
        }
        for member in sets.items_mut() {
            *member = cells[*member as usize];
        }
        Self {
            holders: sets.transposed(vertices.len()),
            vertices,
            sets,
        }
    }

    /// No set is listed twice.
    pub fn of(position: &Position) -> Self {
        let is_broken = |&vertex: &Vertex| position.owner(vertex) == Some(Player::Second);
        let lacking = |set: &Vec<Vertex>| {
            let free = set
                .iter()
                .copied()
                .filter(|&vertex| position.is_free(vertex));
            free.sorted_unstable().dedup().collect_vec()
        };
        let all = position.game().sets().iter();
        let open = all.filter(|set| !set.iter().any(is_broken)).map(lacking);
        let mut sets = Lists::new();
        open.sorted_unstable()
            .dedup()
            .for_each(|set| sets.push(set));
        Self::new(sets, position.game().num_vertices(), |vertex| vertex)
    }

    pub fn cells(&self) -> std::ops::Range<Cell> {
        0..self.vertices.len() as Cell
    }

    pub fn vertex(&self, cell: Cell) -> Vertex {
        self.vertices[cell as usize]
    }

    pub fn each_set(&self) -> impl Iterator<Item = &[Cell]> {
        (0..self.sets.len() as u32).map(|set| &self.sets[set])
    }

    pub fn size(&self) -> usize {
        1 + self.sets.len() + self.sets.total()
    }

    /// Without the sets that are marked, and with one cell given to Maker.
    fn rebuilt(&self, is_dropped: &[bool], made: Option<Cell>) -> Self {
        let mut sets = Lists::with_capacity(self.sets.len(), self.sets.total());
        for (set, _) in self.each_set().zip(is_dropped).filter(|set| !set.1) {
            sets.push(set.iter().copied().filter(|&cell| Some(cell) != made));
        }
        Self::new(sets, self.vertices.len(), |cell| self.vertex(cell))
    }

    /// Marks the other sets that hold all of one of these, leaving `made` aside.
    fn supersets(
        &self,
        subsets: impl Iterator<Item = u32>,
        made: Option<Cell>,
        meter: &mut Meter,
    ) -> Result<Vec<bool>, Stop> {
        let (mut is_superset, mut rest) = (vec![false; self.sets.len()], Vec::new());
        for subset in subsets {
            rest.clear();
            rest.extend(self.sets[subset].iter().filter(|&&cell| Some(cell) != made));
            let holders = rest.iter().map(|&cell| &self.holders[cell]);
            let rivals = holders.min_by_key(|sets| sets.len()).unwrap_or_default();
            meter.work(rest.len() + rivals.len())?;
            for &rival in rivals.iter().filter(|&&rival| rival != subset) {
                is_superset[rival as usize] |= is_within(&rest, &self.sets[rival]);
            }
        }
        Ok(is_superset)
    }

    /// Without the sets that hold another. No set may be listed twice.
    pub fn minimal(&self, meter: &mut Meter) -> Result<Self, Stop> {
        let supersets = self.supersets(0..self.sets.len() as u32, None, meter)?;
        Ok(self.rebuilt(&supersets, None))
    }

    /// After Maker's move. `stays_minimal` is only for a board that is minimal now.
    pub fn made(&self, cell: Cell, stays_minimal: bool, meter: &mut Meter) -> Result<Self, Stop> {
        let shrunk = self.holders[cell].iter().copied().filter(|_| stays_minimal);
        Ok(self.rebuilt(&self.supersets(shrunk, Some(cell), meter)?, Some(cell)))
    }

    /// After Breaker has taken these cells.
    pub fn broken(&self, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut is_broken = vec![false; self.sets.len()];
        for &set in cells.into_iter().flat_map(|cell| &self.holders[cell]) {
            is_broken[set as usize] = true;
        }
        self.rebuilt(&is_broken, None)
    }

    /// The connected parts, smallest first, if there are several. No set may be empty.
    pub fn parts(&self) -> Option<Vec<Self>> {
        let mut joined = petgraph::unionfind::UnionFind::new(self.vertices.len());
        let links = self.each_set().flat_map(|set| set.windows(2));
        let merges = links.filter(|link| joined.union(link[0], link[1])).count();
        if merges + 1 >= self.vertices.len() {
            return None;
        }
        let roots = joined.into_labeling();
        let mut members = vec![Vec::new(); roots.len()];
        let mut places = Vec::new();
        for (&root, &vertex) in roots.iter().zip(&self.vertices) {
            places.push(members[root as usize].len() as Cell);
            members[root as usize].push(vertex);
        }
        let mut sets = vec![Lists::new(); roots.len()];
        for set in self.each_set() {
            let home = roots[set[0] as usize] as usize;
            sets[home].push(set.iter().map(|&cell| places[cell as usize]));
        }
        let parts = sets
            .into_iter()
            .zip(members)
            .filter(|part| !part.1.is_empty());
        let boards = parts.map(|(sets, own)| Self::new(sets, own.len(), |cell| own[cell as usize]));
        Some(boards.sorted_by_key(Self::size).collect())
    }

    /// Equal for two boards exactly when they have the same sets of vertices.
    pub fn key(&self) -> Vec<u32> {
        let mut key = Vec::with_capacity(self.size());
        for set in self.each_set().sorted_unstable() {
            key.push(set.len() as u32);
            key.extend(set.iter().map(|&cell| self.vertex(cell)));
        }
        key
    }
}
