//! The stack of the search, with a frame for each move of Blue's on the present line of play.
//!
//! A frame has several sets with a bit for every cell, and a line can be as long as the board is
//! large. So on a large board only the newest frames are whole. The older ones are *packed*: each
//! set is kept as the few words in which it differs from its like in the next frame.

use std::sync::Arc;

use super::fact::Fact;
use super::position::Position;
use crate::game::search::bits::{Set, Words};
use crate::game::search::proof_table::Visit;
use crate::games::hex::solver::board::Cell;

/// One player's turn.
#[derive(Clone)]
pub(super) struct Turn<W> {
    pub position: Position<W>,
    /// The moves that no refutation so far has ruled out.
    pub untried: Set<W>,
    pub refutations: Vec<Arc<Fact<W>>>,
    /// The move being tried, or `None` for a pass.
    pub current: Option<Cell>,
}

impl<W: Words> Turn<W> {
    pub fn begin(&mut self) {
        self.untried.copy_from(&self.position.free);
        self.refutations.clear();
    }

    /// A move outside the refutation's cells loses in the same way.
    pub fn refute(&mut self, refutation: Arc<Fact<W>>) {
        self.untried &= &refutation.cells;
        self.refutations.push(refutation);
    }
}

/// A move of Blue's, and Red's replies to it.
#[derive(Clone)]
pub(super) struct Frame<W> {
    pub blue: Turn<W>,
    pub red: Turn<W>,
    /// How the table was asked about Blue's position here.
    pub visit: Visit,
    /// The key in the table of the frame before.
    pub parent_key: u64,
}

/// The words in which a set differs from a base set or, if those are fewer, from the empty set.
struct PackedSet {
    is_from_base: bool,
    words: Box<[(usize, u64)]>,
}

impl PackedSet {
    fn new<W: Words>(set: &Set<W>, base: &Set<W>) -> Self {
        // Whole blocks of words are compared first, which is far quicker.
        const BLOCK: usize = 32;
        let blocks = || set.words().chunks(BLOCK).zip(base.words().chunks(BLOCK));
        let empty = |block: &[u64]| &[0; BLOCK][..block.len()];
        let like_base = blocks().filter(|(own, base)| own == base).count();
        let is_from_base = blocks()
            .filter(|(own, _)| *own != empty(own))
            .nth(blocks().len() - like_base)
            .is_some();
        let mut words = Vec::new();
        for (start, (own, base)) in (0..).step_by(BLOCK).zip(blocks()) {
            let from = if is_from_base { base } else { empty(own) };
            if own != from {
                let changes = own.iter().zip(from).map(|(own, from)| own ^ from);
                words.extend((start..).zip(changes).filter(|&(_, word)| word != 0));
            }
        }
        Self {
            is_from_base,
            words: words.into(),
        }
    }

    fn unpack<W: Words>(&self, base: &Set<W>, set: &mut Set<W>) {
        if self.is_from_base {
            set.copy_from(base);
        } else {
            set.clear();
        }
        for &(place, word) in &self.words {
            set.words_mut()[place] ^= word;
        }
    }
}

struct PackedTurn<W> {
    position: [PackedSet; 6],
    untried: PackedSet,
    /// Each fact with its sets taken out, and those sets.
    refutations: Vec<(Fact<W>, [PackedSet; 5])>,
    current: Option<Cell>,
}

impl<W: Words> PackedTurn<W> {
    fn new(turn: &Turn<W>, base: &Position<W>) -> Self {
        let pack = |set| PackedSet::new(set, &base.free);
        let pack_fact = |fact: &Arc<Fact<W>>| {
            let shell = Fact {
                step: fact.step,
                ..Fact::blank(fact.winner, 0)
            };
            (
                shell,
                fact.sets().map(|set| PackedSet::new(set, &base.free)),
            )
        };
        let (sets, bases) = (turn.position.sets(), base.sets());
        Self {
            position: std::array::from_fn(|set| PackedSet::new(sets[set], bases[set])),
            untried: pack(&turn.untried),
            refutations: turn.refutations.iter().map(pack_fact).collect(),
            current: turn.current,
        }
    }

    fn unpack(self, base: &Position<W>, turn: &mut Turn<W>) {
        let sets = turn.position.sets_mut().into_iter().zip(base.sets());
        for (packed, (set, base)) in self.position.iter().zip(sets) {
            packed.unpack(base, set);
        }
        self.untried.unpack(&base.free, &mut turn.untried);
        turn.refutations.clear();
        for (shell, sets) in self.refutations {
            let mut fact = Fact::blank(shell.winner, 8 * base.free.bytes());
            fact.step = shell.step;
            for (packed, set) in sets.iter().zip(fact.sets_mut()) {
                packed.unpack(&base.free, set);
            }
            turn.refutations.push(Arc::new(fact));
        }
        turn.current = self.current;
    }
}

struct PackedFrame<W> {
    turns: [PackedTurn<W>; 2],
    visit: Visit,
    parent_key: u64,
}

pub(super) struct Line<W> {
    packed: Vec<PackedFrame<W>>,
    /// Only the first `open` of these are on the line. The rest are kept to save allocations.
    whole: Vec<Frame<W>>,
    open: usize,
    most_whole: usize,
}

impl<W: Words> Line<W> {
    /// `root` is not yet on the line. The whole frames take about `most_bytes`.
    pub fn new(root: Frame<W>, most_bytes: usize) -> Self {
        const SETS_IN_A_FRAME: usize = 20;
        Self {
            most_whole: (most_bytes / (SETS_IN_A_FRAME * root.blue.untried.bytes().max(8))).max(3),
            packed: Vec::new(),
            whole: vec![root],
            open: 0,
        }
    }

    /// The newest frame, if there is one, and room for the next.
    pub fn newest_and_spare(&mut self) -> (Option<&Frame<W>>, &mut Frame<W>) {
        if self.open == self.most_whole {
            self.pack_oldest();
        } else if self.open == self.whole.len() {
            self.whole.push(self.whole[0].clone());
        }
        let (line, spare) = self.whole.split_at_mut(self.open);
        (line.last(), &mut spare[0])
    }

    /// Puts the spare frame on the line.
    pub fn push(&mut self) {
        self.open += 1;
    }

    pub fn newest(&mut self) -> Option<&mut Frame<W>> {
        self.whole[..self.open].last_mut()
    }

    pub fn pop(&mut self) {
        self.open -= 1;
        if self.open == 0
            && let Some(packed) = self.packed.pop()
        {
            self.whole.swap(0, 1);
            let (frame, later) = self.whole.split_at_mut(1);
            let (frame, base) = (&mut frame[0], &later[0].blue.position);
            let [blue, red] = packed.turns;
            blue.unpack(base, &mut frame.blue);
            red.unpack(base, &mut frame.red);
            (frame.visit, frame.parent_key) = (packed.visit, packed.parent_key);
            self.open = 1;
        }
    }

    /// Blue's position in a frame never changes, so the frame before can be rebuilt from it.
    #[cold]
    fn pack_oldest(&mut self) {
        let (frame, base) = (&self.whole[0], &self.whole[1].blue.position);
        self.packed.push(PackedFrame {
            turns: [&frame.blue, &frame.red].map(|turn| PackedTurn::new(turn, base)),
            visit: frame.visit,
            parent_key: frame.parent_key,
        });
        self.whole.rotate_left(1);
        self.open -= 1;
    }
}
