//! A list for each vertex, in one allocation.

use std::ops::Index;

#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    items: Vec<T>,
    starts: Vec<usize>,
}

impl<T> Lists<T> {
    pub fn new() -> Self {
        Self {
            items: Vec::new(),
            starts: vec![0],
        }
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len());
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The items of all lists together.
    pub fn total(&self) -> usize {
        self.items.len()
    }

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
        let mut starts = vec![0; self.starts.len() + 1];
        self.items
            .iter()
            .for_each(|&to| starts[to as usize + 2] += 1);
        (2..starts.len()).for_each(|list| starts[list] += starts[list - 1]);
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
