//! The Smart Game Format, as far as it is the same for every game on a board.
//!
//! A record is replayed to the position that is wanted. Each game has a [`Dialect`] for the rest.

mod syntax;

use std::io::{self, Write};

use itertools::{Itertools, iproduct};
use rustc_hash::{FxHashMap, FxHashSet};
pub(crate) use syntax::recognises;
use syntax::{Node, Property};

use super::raw_graph::{GameDetails, refuse_foreign_flags};
use crate::base::error::{Error, Result, Setting, counted, quote_word};
use crate::base::input::reader::Reader;
use crate::game::board::Content;
use crate::game::{Board, Definition, Game, Player, Point};

/// The letters of the first player and of the second.
const COLOURS: [&str; 2] = ["B", "W"];
const SET_UP: [(&str, Content); 3] = [
    ("AB", Some(Player::First)),
    ("AW", Some(Player::Second)),
    ("AE", None),
];

/// The numbers by which SGF knows a game.
pub(crate) struct Numbers {
    /// The value of `GM`.
    pub game: u32,
    /// The side of a board that has no `SZ`.
    pub usual_size: u32,
    /// The longest side on which every point has a name.
    pub largest_size: u32,
}

/// A move as the record has it.
pub(crate) struct Turn<'a> {
    pub mover: Player,
    pub value: &'a str,
    /// Who makes the next move of the main line, if anyone does.
    pub next_mover: Option<Player>,
}

/// What is particular to one game's records.
pub(crate) trait Dialect {
    fn numbers(&self) -> Numbers;

    /// The point that a value names, which may be off the board.
    fn point(&self, value: &str) -> Option<Point>;

    fn value(&self, point: Point) -> String;

    /// Makes a move. The turn has already passed to the other player.
    fn play<'a>(&self, replay: &mut Replay<'a>, turn: &Turn<'a>) -> Result<(), String>;

    /// The game in the position that was reached.
    fn game(&self, reader: &mut Reader, replay: &Replay, given: &GameDetails) -> Result<Game>;
}

/// The position so far.
pub(crate) struct Replay<'a> {
    dialect: &'static dyn Dialect,
    pub size: u32,
    /// Each stone's owner, and the value in the text that put it there.
    pub stones: FxHashMap<Point, (Player, &'a str)>,
    /// `None` until the record has said or shown whose turn it is.
    pub to_move: Option<Player>,
    /// A point on which the next move may not be made.
    pub barred: Option<Point>,
    /// The points that have a triangle, each with its value in the text.
    pub marked: Vec<(Point, &'a str)>,
    /// The program that wrote the record.
    pub application: &'a str,
    /// The last value that was played or set up.
    pub place: &'a str,
}

fn find<'a>(node: &Node<'a>, name: &str) -> Option<&'a str> {
    let found = node.iter().find(|property| property.is(name));
    found.map(|property| property.value)
}

fn mover(property: &Property) -> Option<Player> {
    let is_named = |player: &Player| property.is(COLOURS[player.index()]);
    Player::BOTH.into_iter().find(is_named)
}

impl<'a> Replay<'a> {
    pub fn owner(&self, point: Point) -> Content {
        self.stones.get(&point).map(|&(owner, _)| owner)
    }

    pub fn board(&self) -> Board {
        let stone = |(&point, &(owner, _)): (&Point, &(Player, _))| (point, Some(owner));
        let stones = self.stones.iter().map(stone).collect_vec();
        Board::new(self.size, None, &stones).expect("each stone has a point of its own")
    }

    fn point(&self, value: &str) -> Result<Point, String> {
        let (size, shown) = (self.size, quote_word(value));
        match self.dialect.point(value) {
            Some(point) if point.x < size && point.y < size => Ok(point),
            Some(_) => Err(format!("{shown} is off the {size} × {size} board")),
            None if value.is_empty() => Err("expected a point between the brackets".to_owned()),
            None => {
                let corner = self.dialect.value([0, 0].into());
                Err(format!(
                    "expected a point such as `{corner}`, found {shown}"
                ))
            }
        }
    }

    /// One point, or all those of a rectangle between two corners. An empty value has none.
    fn points(&self, value: &str) -> Result<Vec<Point>, String> {
        if value.is_empty() {
            return Ok(Vec::new());
        }
        let (one, other) = value.split_once(':').unwrap_or((value, value));
        let (one, other) = (self.point(one)?, self.point(other)?);
        let between = |a: u32, b: u32| a.min(b)..=a.max(b);
        let points = iproduct!(between(one.y, other.y), between(one.x, other.x));
        Ok(points.map(|(y, x)| Point { x, y }).collect())
    }

    /// Puts the stone of a move on its point, which must be free.
    pub fn place_stone(&mut self, turn: &Turn<'a>) -> Result<Point, String> {
        let point = self.point(turn.value)?;
        match self.stones.insert(point, (turn.mover, turn.value)) {
            Some(_) => Err(format!("there is a stone on `{}` already", turn.value)),
            None => Ok(point),
        }
    }

    /// A later node may change a point, but one node may not give it two contents.
    fn set_up(&mut self, reader: &Reader, node: &Node<'a>) -> Result<()> {
        let mut changed = FxHashSet::default();
        for (&(name, content), property) in iproduct!(&SET_UP, node) {
            let Property { value, .. } = *property;
            if !property.is(name) {
                continue;
            }
            let points = self.points(value);
            for point in points.map_err(|cause| reader.error(value, cause))? {
                if !changed.insert(point) && self.owner(point) != content {
                    let point = self.dialect.value(point);
                    let cause = format!("this node has already put something else on `{point}`");
                    return Err(reader.error(value, cause));
                }
                match content {
                    Some(owner) => self.stones.insert(point, (owner, value)),
                    None => self.stones.remove(&point),
                };
                (self.barred, self.place) = (None, value);
                self.marked.clear();
            }
        }
        Ok(())
    }

    fn play(&mut self, reader: &Reader, turn: &Turn<'a>) -> Result<()> {
        (self.to_move, self.barred, self.place) = (Some(!turn.mover), None, turn.value);
        self.marked.clear();
        let played = self.dialect.play(self, turn);
        played.map_err(|cause| reader.error(turn.value, cause))
    }

    /// Takes note of whose turn a node says it is, and of its triangles.
    fn annotate(&mut self, reader: &Reader, node: &Node<'a>) -> Result<()> {
        if let Some(value) = find(node, "PL") {
            self.to_move = Some(match value.to_ascii_uppercase().as_str() {
                "B" | "1" => Player::First,
                "W" | "2" => Player::Second,
                _ => return Err(reader.expected(value, "`B` or `W`")),
            });
        }
        for Property { value, .. } in node.iter().filter(|property| property.is("TR")) {
            // A faulty mark does not change the position, so it is passed over.
            let points = self.points(value).unwrap_or_default();
            self.marked
                .extend(points.into_iter().map(|at| (at, *value)));
            self.marked.sort_unstable();
            self.marked.dedup_by_key(|&mut (point, _)| point);
        }
        Ok(())
    }

    /// Goes as far as the move after `last_move`, or else to the end.
    fn follow(
        &mut self,
        reader: &Reader,
        nodes: &[Node<'a>],
        last_move: Option<usize>,
    ) -> Result<()> {
        let movers = nodes.iter().flatten().filter_map(mover).collect_vec();
        if let Some(wanted) = last_move.filter(|&wanted| wanted > movers.len()) {
            let moves = counted(movers.len(), "move");
            return Err(Error::about("{} ", [Setting::AfterMove])
                .followed_by(format!("is {wanted}, but the main line has {moves}")));
        }
        let mut made = 0;
        for node in nodes {
            self.set_up(reader, node)?;
            for (mover, value) in node.iter().filter_map(|it| Some((mover(it)?, it.value))) {
                if last_move == Some(made) {
                    self.to_move = Some(mover);
                    return Ok(());
                }
                made += 1;
                let next_mover = movers.get(made).copied();
                let turn = Turn {
                    mover,
                    value,
                    next_mover,
                };
                self.play(reader, &turn)?;
            }
            self.annotate(reader, node)?;
        }
        Ok(())
    }
}

fn dialect_of(game: Definition) -> Option<&'static dyn Dialect> {
    game.board_game().map(|rules| rules.dialect())
}

/// The game that `GM` names, or else the one that the user names, or else Go, which has the number 1.
fn game_of(
    reader: &Reader,
    root: &Node,
    given: &GameDetails,
    games: &[Definition],
) -> Result<Definition> {
    let number = |game: Definition| dialect_of(game).map(|dialect| dialect.numbers().game);
    let numbered = |wanted| {
        games
            .iter()
            .copied()
            .find(|&game| number(game) == Some(wanted))
    };
    let own = match find(root, "GM") {
        None => given
            .game
            .filter(|&game| number(game).is_some())
            .or(numbered(1)),
        Some(value) => value.parse().ok().and_then(numbered),
    };
    let place = find(root, "GM").unwrap_or(reader.text);
    let Some(own) = own else {
        let entry = |&game: &Definition| Some(format!("{} for {game:?}", number(game)?));
        let known = games.iter().filter_map(entry).join(" or ");
        return Err(reader.expected(place, &format!("the number of a game, {known}")));
    };
    match given
        .game
        .filter(|game| game.about().name != own.about().name)
    {
        Some(other) => Err(reader.error(
            place,
            format!("a game of {own:?} cannot be read as {other:?}"),
        )),
        None => Ok(own),
    }
}

fn too_large(game: Definition, size: u32, largest: u32) -> Option<Error> {
    (size > largest).then(|| {
        Error::past_limit(format!(
            "SGF holds a board of {game:?} up to {largest} × {largest}, and this one is \
             {size} × {size}; JSON holds a board of any size"
        ))
    })
}

fn size_of(reader: &Reader, root: &Node, game: Definition, numbers: &Numbers) -> Result<u32> {
    let Some(value) = find(root, "SZ") else {
        return Ok(numbers.usual_size);
    };
    let (columns, rows) = value.split_once(':').unwrap_or((value, value));
    match [columns, rows].map(|side| side.trim().parse::<u32>()) {
        [Ok(size @ 1..), Ok(rows)] if size == rows => {
            let refusal = too_large(game, size, numbers.largest_size);
            refusal.map_or(Ok(size), |cause| Err(reader.error(value, cause)))
        }
        [Ok(columns @ 1..), Ok(rows)] => {
            let cause = format!("the board is {columns} × {rows}, but it must be square");
            Err(reader.error(value, cause))
        }
        _ => Err(reader.expected(value, "the side of the board")),
    }
}

pub(crate) fn read(reader: &mut Reader, given: &GameDetails, games: &[Definition]) -> Result<Game> {
    let nodes = syntax::main_line(reader)?;
    let game = game_of(reader, &nodes[0], given, games)?;
    refuse_foreign_flags(game.about(), given)?;
    let dialect = dialect_of(game).expect("the game has a number");
    let mut replay = Replay {
        dialect,
        size: size_of(reader, &nodes[0], game, &dialect.numbers())?,
        stones: FxHashMap::default(),
        to_move: None,
        barred: None,
        marked: Vec::new(),
        application: find(&nodes[0], "AP").unwrap_or_default(),
        place: reader.text,
    };
    replay.follow(reader, &nodes, given.after_move)?;
    dialect.game(reader, &replay, given)
}

/// Fails if SGF cannot hold this game.
pub(crate) fn admit(game: &Game) -> Result<()> {
    let definition = game.definition();
    let Some((dialect, board)) = dialect_of(definition).zip(game.board()) else {
        return Err(Error::bad_settings(format!(
            "SGF holds a board, and {definition:?} is not played on one; write it as JSON"
        )));
    };
    too_large(definition, board.size(), dialect.numbers().largest_size).map_or(Ok(()), Err)
}

/// The game must have been admitted.
pub(crate) fn write(game: &Game, out: &mut dyn Write) -> io::Result<()> {
    const POINTS_IN_A_LINE: usize = 14;
    let (dialect, board) =
        (dialect_of(game.definition()).zip(game.board())).expect("it is a board");
    let (number, size) = (dialect.numbers().game, board.size());
    writeln!(out, "(;FF[4]GM[{number}]SZ[{size}]")?;
    // HexGui and Benzene expect the stones after the root. GNU Go takes them in either place.
    write!(out, ";PL[{}]", COLOURS[game.to_move().index()])?;
    for &(name, content) in &SET_UP[..2] {
        let points = iproduct!(0..size, 0..size).map(|(y, x)| Point { x, y });
        for (index, point) in points.filter(|&at| board.at(at) == content).enumerate() {
            match index {
                0 => write!(out, "\n{name}")?,
                _ if index % POINTS_IN_A_LINE == 0 => writeln!(out)?,
                _ => {}
            }
            write!(out, "[{}]", dialect.value(point))?;
        }
    }
    if let Some(mark) = board.mark {
        write!(out, "\nTR[{}]", dialect.value(mark))?;
    }
    writeln!(out, ")")
}
