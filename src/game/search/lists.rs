//! A list for each vertex, in one allocation.

use std::ops::Index;

/// Lists laid end to end, and numbered from 0 as they are pushed. `lists[n]` is a slice.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    items: Vec<T>,
    /// List `n` is `items[starts[n]..starts[n + 1]]`.
    starts: Vec<usize>,
}

impl<T> Lists<T> {
    pub fn new() -> Self {
        Self {
            items: Vec::new(),
            starts: vec![0],
        }
    }

    pub fn with_capacity(lists: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self {
            items: Vec::with_capacity(items),
            starts,
        }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len());
    }

    /// The number of lists.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of items in all lists together.
    pub fn total(&self) -> usize {
        self.items.len()
    }

    /// The length of the longest list.
    pub fn longest(&self) -> usize {
        self.starts
            .windows(2)
            .map(|span| span[1] - span[0])
            .max()
            .unwrap_or(0)
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    /// Where a list begins in [`Self::items_mut`].
    pub fn start(&self, list: u32) -> usize {
        self.starts[list as usize]
    }
}

impl Lists<u32> {
    /// The same graph with every arc turned round.
    pub fn reversed(&self) -> Self {
        self.transposed(self.len())
    }

    /// For each number below `limit`, the lists that hold it, in order.
    pub fn transposed(&self, limit: usize) -> Self {
        // A counting sort. While list `n` is filled, `starts[n + 1]` is its next free place, and so
        // it ends up at the start of the next list.
        let mut starts = vec![0; limit + 2];
        for &to in &self.items {
            starts[to as usize + 2] += 1;
        }
        for list in 2..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut items = vec![0; self.items.len()];
        for from in 0..self.len() as u32 {
            for &to in &self[from] {
                items[starts[to as usize + 1]] = from;
                starts[to as usize + 1] += 1;
            }
        }
        starts.pop();
        Self { items, starts }
    }
}

impl<T> Index<u32> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: u32) -> &[T] {
        &self.items[self.starts[list as usize]..self.starts[list as usize + 1]]
    }
}
