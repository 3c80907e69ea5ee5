//! The depth-first search, on a stack of its own.

use rustc_hash::FxHashMap;

use super::super::proof_data::{Citation, Step};
use super::super::{BREAKER, MAKER};
use super::board::{Board, Cell};
use super::notes::{COMPLETE, Notes, POTENTIAL, Win};
use super::{pairing, twins};
use crate::base::budget::{Meter, Stop};
use crate::game::search::{Technique, Techniques};
use crate::game::{Player, Vertex};

/// How many answers to Maker's move are tried for a pairing before any is searched.
const MOST_QUICK_ANSWERS: usize = 8;
/// About what the table needs for an entry, besides its key and its zone.
const BYTES_OF_AN_ENTRY: usize = 120;

enum Task {
    MakerMoves(Board),
    /// With the vertices that may answer Maker's last move, best first.
    BreakerMoves(Board, Vec<Vertex>),
    Report(Win),
}

/// What waits for the outcome of a position. Moves and parts are taken from the end of their lists.
enum Frame {
    Remember(Vec<u32>),
    /// The sets of these twins were left out.
    Twins(Vec<[Vertex; 2]>),
    /// Maker has made this threat, which has only this answer.
    FreeThreat([Vertex; 2]),
    Parts {
        waiting: Vec<Board>,
        current: Vec<Vertex>,
        defended: Vec<(Vec<Vertex>, Citation)>,
    },
    Maker {
        board: Board,
        moves: Vec<Cell>,
        replies: Vec<(Vertex, Vertex, Citation)>,
    },
    Breaker {
        board: Board,
        moves: Vec<Cell>,
        threats: Vec<Win>,
    },
}

pub(super) struct Search<'m> {
    techniques: Techniques,
    pub notes: Notes,
    /// The outcomes with Maker to move.
    table: FxHashMap<Vec<u32>, Win>,
    table_bytes: usize,
    stack: Vec<Frame>,
    meter: &'m mut Meter,
}

/// Maker's win by taking the last vertex of a set.
fn completion(board: &Board, cell: Cell) -> Win {
    Win::new(MAKER, COMPLETE).opened_by(board.vertex(cell))
}

fn vertex_pairs(board: &Board, pairs: &[[Cell; 2]]) -> Vec<[Vertex; 2]> {
    let vertices = |pair: &[Cell; 2]| pair.map(|cell| board.vertex(cell));
    pairs.iter().map(vertices).collect()
}

/// The outcome, if the game is over.
fn ending(board: &Board) -> Option<Win> {
    if board.each_set().any(<[Cell]>::is_empty) {
        return Some(Win::new(MAKER, COMPLETE));
    }
    (board.sets.len() == 0).then(|| Win::new(BREAKER, POTENTIAL))
}

impl<'m> Search<'m> {
    pub fn new(techniques: Techniques, notes: Notes, meter: &'m mut Meter) -> Self {
        Self {
            techniques,
            notes,
            table: FxHashMap::default(),
            table_bytes: 0,
            stack: Vec::new(),
            meter,
        }
    }

    fn uses(&self, technique: Technique) -> bool {
        self.techniques.has(technique)
    }

    pub fn run(&mut self, mut board: Board, to_move: Player) -> Result<Win, Stop> {
        if self.uses(Technique::Supersets) {
            board = board.minimal(self.meter)?;
        }
        let mut task = match to_move {
            MAKER => Task::MakerMoves(board),
            BREAKER => Task::BreakerMoves(board, Vec::new()),
        };
        loop {
            task = match task {
                Task::MakerMoves(board) => self.maker_moves(board)?,
                Task::BreakerMoves(board, answers) => self.breaker_moves(board, &answers)?,
                Task::Report(win) => match self.stack.pop() {
                    Some(frame) => self.resume(frame, win)?,
                    None => return Ok(win),
                },
            };
        }
    }

    /// The outcome with Maker to move, if it can be seen at a glance.
    fn glance(&mut self, board: &Board) -> Option<Win> {
        if let Some(win) = ending(board) {
            return Some(win);
        }
        if self.uses(Technique::Threats) {
            if let Some(cell) = board.threats().next() {
                return Some(completion(board, cell));
            } else if let Some((cell, threats)) = board.fork() {
                let threats = threats.map(|threat| completion(board, threat));
                return Some(
                    self.notes
                        .attack(threats.into())
                        .opened_by(board.vertex(cell)),
                );
            }
        }
        (self.uses(Technique::Potential) && board.is_light()).then(|| Win::new(BREAKER, POTENTIAL))
    }

    /// A smaller position that has the same winner as this one, in which Maker is to move.
    fn simplified(&mut self, board: &Board) -> Result<Option<Task>, Stop> {
        if self.uses(Technique::Twins) {
            let twins = twins::find(board);
            if !twins.is_empty() {
                self.stack.push(Frame::Twins(vertex_pairs(board, &twins)));
                let rest = board.broken(twins.iter().map(|pair| pair[0]));
                return Ok(Some(Task::MakerMoves(rest)));
            }
        }
        let Some(pair) = board
            .free_threat()
            .filter(|_| self.uses(Technique::Forcing))
        else {
            return Ok(None);
        };
        self.stack
            .push(Frame::FreeThreat(pair.map(|cell| board.vertex(cell))));
        let after = board.made(pair[0], self.uses(Technique::Supersets), self.meter)?;
        Ok(Some(Task::BreakerMoves(after, Vec::new())))
    }

    /// Breaker's win by pairs alone, after he has placed the stone.
    fn paired(&mut self, board: &Board, stone: Option<Cell>) -> Option<Win> {
        if !self.uses(Technique::Pair) {
            return None;
        }
        let pairs = vertex_pairs(board, &pairing::find(board, stone)?);
        Some(self.notes.defence(Step::Pairs(pairs, POTENTIAL)))
    }

    fn ordered_cells(&self, board: &Board) -> Vec<Cell> {
        match self.uses(Technique::Weights) {
            true => board.ranked_cells(),
            false => board.cells().collect(),
        }
    }

    fn maker_moves(&mut self, board: Board) -> Result<Task, Stop> {
        self.meter.node(20 * board.size())?;
        if let Some(win) = self.glance(&board) {
            return Ok(Task::Report(win));
        } else if let Some(task) = self.simplified(&board)? {
            return Ok(task);
        }
        if self.uses(Technique::Table) {
            let key = board.key();
            if let Some(win) = self.table.get(&key) {
                return Ok(Task::Report(win.clone()));
            }
            self.stack.push(Frame::Remember(key));
        }
        if let Some(win) = self.paired(&board, None) {
            return Ok(Task::Report(win));
        }
        if let Some(mut parts) = self.uses(Technique::Parts).then(|| board.parts()).flatten() {
            parts.reverse();
            return Ok(self.next_part(parts, Vec::new()));
        }
        let mut moves = self.ordered_cells(&board);
        if self.uses(Technique::Dominated) {
            moves = board.undominated(moves, self.meter)?;
        }
        if self.uses(Technique::Forcing) {
            moves.sort_by_cached_key(|&cell| !board.would_threaten(cell));
        }
        moves.reverse();
        self.next_attack(board, moves, Vec::new())
    }

    fn breaker_moves(&mut self, board: Board, answers: &[Vertex]) -> Result<Task, Stop> {
        self.meter.node(10 * board.size())?;
        if let Some(win) = ending(&board) {
            return Ok(Task::Report(win));
        }
        let urgent = board
            .threats()
            .take(2)
            .filter(|_| self.uses(Technique::Threats));
        let urgent: Vec<Cell> = urgent.collect();
        if let Some(&first) = urgent.first() {
            let threats = urgent
                .iter()
                .map(|&cell| completion(&board, cell))
                .collect();
            let moves = if urgent.len() == 1 {
                vec![first]
            } else {
                Vec::new()
            };
            return Ok(self.next_defence(board, moves, threats));
        }
        for &answer in answers {
            let Ok(cell) = board.vertices.binary_search(&answer) else {
                continue;
            };
            self.meter.work(10 * board.size())?;
            if let Some(win) = self.paired(&board, Some(cell as Cell)) {
                return Ok(Task::Report(win.opened_by(answer)));
            }
        }
        let mut moves = self.ordered_cells(&board);
        moves.reverse();
        Ok(self.next_defence(board, moves, Vec::new()))
    }

    fn next_part(
        &mut self,
        mut waiting: Vec<Board>,
        defended: Vec<(Vec<Vertex>, Citation)>,
    ) -> Task {
        let Some(part) = waiting.pop() else {
            return Task::Report(self.notes.defence(Step::Parts(defended)));
        };
        self.stack.push(Frame::Parts {
            waiting,
            current: part.vertices.clone(),
            defended,
        });
        Task::MakerMoves(part)
    }

    fn next_attack(
        &mut self,
        board: Board,
        moves: Vec<Cell>,
        replies: Vec<(Vertex, Vertex, Citation)>,
    ) -> Result<Task, Stop> {
        let Some(&cell) = moves.last() else {
            return Ok(Task::Report(self.notes.defence(Step::Replies(replies))));
        };
        let after = board.made(cell, self.uses(Technique::Supersets), self.meter)?;
        let answers = board.answers_to(cell).take(MOST_QUICK_ANSWERS);
        let answers = answers.map(|answer| board.vertex(answer)).collect();
        self.stack.push(Frame::Maker {
            board,
            moves,
            replies,
        });
        Ok(Task::BreakerMoves(after, answers))
    }

    fn next_defence(&mut self, board: Board, moves: Vec<Cell>, threats: Vec<Win>) -> Task {
        let Some(&cell) = moves.last() else {
            return Task::Report(self.notes.attack(threats));
        };
        let after = board.broken([cell]);
        self.stack.push(Frame::Breaker {
            board,
            moves,
            threats,
        });
        Task::MakerMoves(after)
    }

    fn remember(&mut self, key: Vec<u32>, win: &Win) {
        let bytes = BYTES_OF_AN_ENTRY + size_of_val(&key[..]) + size_of_val(&win.zone[..]);
        if self.table_bytes + bytes > self.meter.budget().table_bytes() {
            self.table.clear();
            self.table_bytes = 0;
        }
        self.table_bytes += bytes;
        self.table.insert(key, win.clone());
    }

    fn resume(&mut self, frame: Frame, win: Win) -> Result<Task, Stop> {
        let outcome = match (frame, win.winner) {
            (Frame::Remember(key), _) => {
                self.remember(key, &win);
                win
            }
            (Frame::Twins(_) | Frame::Parts { .. }, MAKER) => win,
            (Frame::Twins(pairs), BREAKER) => self.notes.defence(Step::Pairs(pairs, win.step)),
            (Frame::FreeThreat([made, _]), MAKER) => win.opened_by(made),
            (Frame::FreeThreat(pair), BREAKER) => {
                self.notes.defence(Step::Pairs(vec![pair], win.step))
            }
            (
                Frame::Parts {
                    waiting,
                    current,
                    mut defended,
                },
                BREAKER,
            ) => {
                defended.push((current, win.step));
                return Ok(self.next_part(waiting, defended));
            }
            (
                Frame::Maker {
                    board,
                    mut moves,
                    mut replies,
                },
                winner,
            ) => {
                let made = board.vertex(moves.pop().expect("a move was being tried"));
                if winner == BREAKER {
                    replies.push((made, win.first.unwrap_or(made), win.step));
                    return self.next_attack(board, moves, replies);
                }
                win.opened_by(made)
            }
            (
                Frame::Breaker {
                    board,
                    mut moves,
                    mut threats,
                },
                winner,
            ) => {
                let made = board.vertex(moves.pop().expect("a move was being tried"));
                if winner == MAKER {
                    if self.uses(Technique::Zones) {
                        moves.retain(|&cell| win.needs(board.vertex(cell)));
                    }
                    threats.push(win);
                    return Ok(self.next_defence(board, moves, threats));
                }
                win.opened_by(made)
            }
        };
        Ok(Task::Report(outcome))
    }
}
