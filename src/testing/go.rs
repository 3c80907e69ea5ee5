//! Go by the plainest means, and seeded ladders.

use super::gnugo::{GnuGo, Reading};
use crate::base::rng::Rng;
use crate::game::{Board, Game, Player, Point};
use crate::games::go::{BLACK, WHITE, ladder};

/// Every point of a small board, numbered row by row as moves are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlainBoard {
    pub size: usize,
    pub points: Vec<Option<Player>>,
}

impl PlainBoard {
    pub fn empty(size: usize) -> Self {
        let points = vec![None; size * size];
        Self { size, points }
    }

    pub fn of(board: &Board) -> Self {
        let mut plain = Self::empty(board.size() as usize);
        for &(Point { x, y }, stone) in board.listed() {
            plain.points[(y * board.size() + x) as usize] = stone;
        }
        plain
    }

    fn neighbours(&self, at: usize) -> impl Iterator<Item = usize> + use<> {
        let (size, x, y) = (self.size, at % self.size, at / self.size);
        let left = (x > 0).then(|| at - 1);
        let above = (y > 0).then(|| at - size);
        let right = (x + 1 < size).then_some(at + 1);
        let below = (y + 1 < size).then_some(at + size);
        [left, above, right, below].into_iter().flatten()
    }

    /// The stones of a chain, and how many liberties it has.
    pub fn chain(&self, stone: usize) -> (Vec<usize>, usize) {
        let (mut stones, mut liberties, mut next) = (vec![stone], Vec::new(), 0);
        while next < stones.len() {
            for at in self.neighbours(stones[next]) {
                if self.points[at].is_none() && !liberties.contains(&at) {
                    liberties.push(at);
                } else if self.points[at] == self.points[stone] && !stones.contains(&at) {
                    stones.push(at);
                }
            }
            next += 1;
        }
        (stones, liberties.len())
    }

    /// The board after a move, unless the point is taken or the move is suicide. Ko is not looked at.
    pub fn after(&self, player: Player, at: usize) -> Option<Self> {
        let mut next = self.points[at].is_none().then(|| self.clone())?;
        next.points[at] = Some(player);
        for neighbour in self.neighbours(at) {
            if next.points[neighbour] == Some(!player)
                && let (captives, 0) = next.chain(neighbour)
            {
                captives.iter().for_each(|&at| next.points[at] = None);
            }
        }
        (next.chain(at).1 > 0).then_some(next)
    }

    /// The ladder whose prey has a stone at this point, if that makes one.
    pub fn ladder(&self, prey: usize) -> Option<Game> {
        let point = |at: usize| Point::from([at % self.size, at / self.size].map(|it| it as u32));
        let points: Vec<_> = (0..self.points.len())
            .map(|at| (point(at), self.points[at]))
            .collect();
        let mut board = Board::new(self.size as u32, None, &points).unwrap();
        board.mark = Some(point(prey));
        ladder(board, !self.points[prey]?).ok()
    }
}

/// A ladder from rows of `.`, `X` for Black and `O` for White. The prey's letter is in lower case.
pub(crate) fn drawn_ladder(rows: &str) -> Game {
    let signs: Vec<char> = rows.chars().filter(|sign| !sign.is_whitespace()).collect();
    let stone = |sign: &char| match sign.to_ascii_uppercase() {
        'X' => Some(BLACK),
        'O' => Some(WHITE),
        _ => None,
    };
    let (size, points) = (signs.len().isqrt(), signs.iter().map(stone).collect());
    assert_eq!(size * size, signs.len(), "the board is square");
    let prey = signs.iter().position(char::is_ascii_lowercase).unwrap();
    PlainBoard { size, points }.ladder(prey).unwrap()
}

/// Makes random moves, and then picks a chain of either colour that has two liberties.
pub(crate) fn random_ladder(size: usize, most_moves: usize, rng: &mut Rng) -> Game {
    loop {
        let mut board = PlainBoard::empty(size);
        for _ in 0..=rng.below(most_moves) {
            let (player, at) = (Player::winner(rng.coin()), rng.below(size * size));
            board = board.after(player, at).unwrap_or(board);
        }
        let mut points = rng.permutation(size * size).into_iter();
        let is_prey = |at: usize| board.points[at].is_some() && board.chain(at).1 == 2;
        if let Some(prey) = points.find(|&at| is_prey(at as usize)) {
            return board.ladder(prey as usize).unwrap();
        }
    }
}

/// What GNU Go makes of a ladder on a board of side 19 at most.
pub(crate) fn read_by_gnugo(gnugo: &mut GnuGo, game: &Game) -> Reading {
    let board = game.board().unwrap();
    let [black, white] = [BLACK, WHITE].map(|player| {
        let own = board.listed().iter().filter(|it| it.1 == Some(player));
        own.map(|&(point, _)| point.into()).collect::<Vec<_>>()
    });
    gnugo.set_up(board.size(), &black, &white);
    gnugo.ladder_attack(board.mark.unwrap().into())
}
