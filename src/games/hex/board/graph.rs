//! Reads the graph off a board: its free cells, Blue's groups, and the two sides that Blue must join.
//!
//! **Idea.** Cut each row into pieces: single free cells, and runs of blue stones. Red's stones leave
//! gaps. One sweep along two neighbouring rows finds the pieces that touch, and runs that touch are one
//! group. Rows that hold nothing but a background of stones are all alike, so one stands for a whole
//! stretch of them. The cost is that of the listed points and the free cells, and never of the area.
//!
//! **Invariant.** Two free cells are joined in the graph, directly or through one blue vertex, exactly
//! when they touch each other or the same group. Blue's sides count as blue rows beyond the board.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use crate::game::board::Content;
use crate::game::{Board, Graph, Player, Point, Setup, Vertex, graph};

/// The free cells are numbered first, and then the runs. The first two runs are Blue's sides.
type Node = u32;

/// The cells of one row from `start` up to `end`, which is not among them.
#[derive(Clone, Copy)]
struct Piece {
    start: u32,
    end: u32,
    node: Node,
}

/// Goes down the board, and notes the pieces that touch.
struct Sweep {
    next_cell: Node,
    next_run: Node,
    above: Vec<Piece>,
    row: Vec<Piece>,
    /// Whether the last piece of `row` is a run.
    ends_in_run: bool,
    contacts: Vec<[Node; 2]>,
}

impl Sweep {
    /// Adds cells to the right of those that the row has.
    fn add(&mut self, start: u32, end: u32, content: Content) {
        match content {
            _ if start == end => {}
            None => {
                for x in start..end {
                    self.add_piece(x, x + 1, self.next_cell);
                    self.next_cell += 1;
                }
                self.ends_in_run = false;
            }
            Some(Player::BLUE) => match self.row.last_mut() {
                Some(run) if self.ends_in_run && run.end == start => run.end = end,
                _ => {
                    self.add_piece(start, end, self.next_run);
                    self.next_run += 1;
                    self.ends_in_run = true;
                }
            },
            Some(Player::RED) => {}
        }
    }

    fn add_piece(&mut self, start: u32, end: u32, node: Node) {
        if let Some(left) = self.row.last().filter(|left| left.end == start) {
            self.contacts.push([left.node, node]);
        }
        self.row.push(Piece { start, end, node });
    }

    /// A cell touches the one straight above it, and the one to the right of that.
    fn finish_row(&mut self) {
        let mut above = &self.above[..];
        for lower in &self.row {
            while above.first().is_some_and(|upper| upper.end <= lower.start) {
                above = &above[1..];
            }
            let touching = above.iter().take_while(|upper| upper.start <= lower.end);
            (self.contacts).extend(touching.map(|upper| [upper.node, lower.node]));
        }
        std::mem::swap(&mut self.above, &mut self.row);
        self.row.clear();
    }

    fn add_side(&mut self, size: u32, node: Node) {
        self.add_piece(0, size, node);
        self.finish_row();
    }

    /// `listed` are the points of this row that differ from the background.
    fn add_row(&mut self, board: &Board, listed: &[(Point, Content)]) {
        let mut start = 0;
        for &(Point { x, .. }, content) in listed {
            self.add(start, x, board.background());
            self.add(x, x + 1, content);
            start = x + 1;
        }
        self.add(start, board.size(), board.background());
        self.finish_row();
    }

    fn add_plain_rows(&mut self, board: &Board, count: u32) {
        let distinct = board.background().map_or(count, |_| count.min(1));
        for _ in 0..distinct {
            self.add_row(board, &[]);
        }
    }
}

/// The pairs of nodes that touch, and the number of nodes.
fn contacts(board: &Board, [source, target]: [Node; 2]) -> (Vec<[Node; 2]>, Node) {
    let mut sweep = Sweep {
        next_cell: 0,
        next_run: target + 1,
        above: Vec::new(),
        row: Vec::new(),
        ends_in_run: false,
        contacts: Vec::new(),
    };
    sweep.add_side(board.size(), source);
    let mut rows_done = 0;
    for listed in board.listed().chunk_by(|(a, _), (b, _)| a.y == b.y) {
        let y = listed[0].0.y;
        sweep.add_plain_rows(board, y - rows_done);
        sweep.add_row(board, listed);
        rows_done = y + 1;
    }
    sweep.add_plain_rows(board, board.size() - rows_done);
    sweep.add_side(board.size(), target);
    (sweep.contacts, sweep.next_run)
}

/// A group that touches a side is part of that terminal, and one that touches no free cell is left out.
/// The others are numbered by their first stones, and the edges are sorted. So the graph depends on the
/// position alone, and not on which of its points the board lists.
pub(super) fn read(board: &Board, to_move: Player) -> (Graph, Setup) {
    let cells = board.count(None) as Node;
    let [source, target] = [cells, cells + 1];
    let (mut contacts, nodes) = contacts(board, [source, target]);
    let run = |node: Node| node.checked_sub(cells);

    let mut groups = UnionFind::<u32>::new((nodes - cells) as usize);
    contacts.retain(|&[a, b]| {
        let runs = run(a).zip(run(b));
        runs.inspect(|&(a, b)| _ = groups.union(a, b)).is_none()
    });
    let groups = groups.into_labeling();
    let group = |node: Node| run(node).map(|run| groups[run as usize] as usize);
    let mut has_cell = vec![false; groups.len()];
    for touched in contacts.iter().flatten().filter_map(|&node| group(node)) {
        has_cell[touched] = true;
    }

    let mut vertex_of_group = vec![Vertex::MAX; groups.len()];
    vertex_of_group[groups[1] as usize] = target;
    vertex_of_group[groups[0] as usize] = source;
    let mut vertices = target + 1;
    for group in groups.iter().map(|&group| group as usize) {
        if has_cell[group] && vertex_of_group[group] == Vertex::MAX {
            vertex_of_group[group] = vertices;
            vertices += 1;
        }
    }

    for ends in &mut contacts {
        *ends = ends.map(|node| group(node).map_or(node, |group| vertex_of_group[group]));
        ends.sort_unstable();
    }
    contacts.extend((groups[0] == groups[1]).then_some([source, target]));
    contacts.sort_unstable();
    let setup = Setup {
        marks: vec![source, target],
        stones: [(target + 1..vertices).collect(), Vec::new()],
        to_move,
    };
    (
        graph(vertices as usize, contacts.into_iter().dedup()),
        setup,
    )
}
