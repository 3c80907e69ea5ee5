//! A game on a square board as a picture. Its cost follows the stones and the side, and not the area.

use kurbo::{BezPath, Point, Rect, Vec2};

use super::overlay::{Overlay, SPARE_ID, player_class, vertex_id};
use super::scene::{verdict, verdict_key};
use super::shapes::colour::{LINE, PAPER, PURPLE};
use super::shapes::{Figure, Group, Key, SMALL_FONT, Sample, Shape, shortened};
use crate::game::board::{Content, Region};
use crate::game::{self, Board, BoardGame, Game, Move, Player, Position};

const LONGEST_TITLE: usize = 24;

/// How one game's board looks.
pub(crate) trait Look {
    /// Where a point lies, or any place between points. Points lie on whole pixels.
    fn centre(&self, place: [f64; 2]) -> Point;

    /// The board with nothing on it but its background.
    fn ground(&self, board: &Board) -> Vec<Shape>;

    /// A stone, or a free point.
    fn piece(&self, at: Point, content: Content) -> Shape;

    /// How far outside the first row and column their names stand, in points.
    fn margin(&self) -> f64;

    /// The colour of what is written on a player's stone.
    fn ink_on(&self, owner: Player) -> u32;

    /// What the board's mark stands for, if it can have one.
    fn mark_in_words(&self) -> &'static str {
        ""
    }
}

/// One path of many straight lines.
pub(crate) fn lines(ends: impl IntoIterator<Item = [Point; 2]>) -> Figure {
    let mut path = BezPath::new();
    for [from, to] in ends {
        path.move_to(from);
        path.line_to(to);
    }
    Figure::Path(path)
}

fn triangle(at: Point, colour: u32) -> Shape {
    let corner = |turn: f64| at + 7.0 * Vec2::from_angle((120.0 * turn - 90.0).to_radians());
    Figure::polygon(&[0.0, 1.0, 2.0].map(corner)).stroked("prey", colour, 1.6)
}

struct Scene<'a> {
    game: &'a Game,
    board: &'a Board,
    rules: &'static dyn BoardGame,
    look: &'static dyn Look,
    overlay: &'a Overlay,
    position: Position<'a>,
}

impl Scene<'_> {
    fn centre(&self, point: game::Point) -> Point {
        self.look.centre([point.x, point.y].map(f64::from))
    }

    fn point_of(&self, made: Move) -> game::Point {
        (self.rules.point_of(self.game, made)).expect("a move has a point")
    }

    /// The letters of the columns along the top, and the numbers of the rows down the left.
    fn coordinates(&self) -> Group {
        let (size, outside) = (self.board.size(), -self.look.margin());
        let name = |point: [u32; 2]| self.rules.point_name(size, point.into());
        let label = |place, text: &str| Shape {
            class: "coordinate",
            ..Shape::label(self.look.centre(place), text, SMALL_FONT - 2.0, LINE)
        };
        let both = |index: u32| {
            let (column, row) = (name([index, 0]), name([0, index]));
            [
                label(
                    [index.into(), outside],
                    column.trim_end_matches(char::is_numeric),
                ),
                label(
                    [outside, index.into()],
                    row.trim_start_matches(char::is_alphabetic),
                ),
            ]
        };
        Vec::from_iter((0..size).flat_map(both)).into()
    }

    /// The points that differ from the background, less any stone that play has taken or replaced.
    fn set_up(&self) -> impl Iterator<Item = Group> {
        let group = |&(point, content): &(game::Point, Content)| {
            let made = self.rules.move_at(self.game, point);
            if made.is_some_and(|made| self.position.owner(made) != content) {
                return None;
            }
            let classes = ["vertex"].into_iter().chain(content.map(player_class));
            Some(Group {
                id: made.map(vertex_id).unwrap_or_default(),
                classes: classes.map(str::to_owned).collect(),
                ..vec![self.look.piece(self.centre(point), content)].into()
            })
        };
        self.board.listed().iter().filter_map(group)
    }

    /// The stones that were played and are still there, each with the number of its move.
    fn played(&self) -> Vec<Group> {
        const MOST_NUMBERED: usize = 999;
        let (mut groups, mut seen) = (Vec::new(), rustc_hash::FxHashSet::default());
        for (index, &made) in self.overlay.moves.iter().enumerate().rev() {
            let Some(owner) = self.position.owner(made).filter(|_| seen.insert(made)) else {
                continue;
            };
            let (at, number) = (self.centre(self.point_of(made)), index + 1);
            let mut shapes = vec![self.look.piece(at, Some(owner))];
            if number <= MOST_NUMBERED {
                let ink = self.look.ink_on(owner);
                shapes.push(Shape::label(at, &number.to_string(), SMALL_FONT, ink));
            }
            groups.push(Group {
                id: vertex_id(made),
                classes: vec!["vertex".to_owned(), player_class(owner).to_owned()],
                ..shapes.into()
            });
        }
        groups
    }

    fn mark(&self) -> Option<Group> {
        let point = self.board.mark?;
        let colour = self.look.ink_on(self.board.at(point)?);
        Some(vec![triangle(self.centre(point), colour)].into())
    }

    /// An outline, and the title on a tab at its highest corner.
    fn region(&self, region: &Region) -> Group {
        let corners = Vec::from_iter(region.corners.iter().map(|&at| self.look.centre(at)));
        let top = corners.iter().min_by(|a, b| a.y.total_cmp(&b.y));
        let at = *top.expect("a region has corners") + (3.0, 0.0);
        let title = Shape {
            class: "region-title",
            fill: Some(PAPER),
            ..Shape::caption(at, &shortened(&region.title, LONGEST_TITLE), SMALL_FONT)
        };
        let tab: Rect = title.figure.bounds().inflate(3.0, 1.0);
        let classes = ["frame".to_owned()].into_iter();
        Group {
            classes: classes
                .chain(region.part.map(|part| part.class()))
                .collect(),
            ..Group::from(vec![
                Figure::polygon(&corners).stroked("region", PURPLE, 2.0),
                Figure::Box(tab.to_rounded_rect(3.0)).filled("region-tab", PURPLE),
                title,
            ])
        }
    }

    /// A page copies such a group to each point that play comes to. It lies at the origin, unseen.
    fn spare(&self, class: &str, shapes: Vec<Shape>) -> Option<Group> {
        self.overlay.is_live.then(|| Group {
            id: SPARE_ID.to_owned(),
            classes: vec![class.to_owned()],
            ..shapes.into()
        })
    }

    /// Everything in the picture, from back to front.
    fn groups(&self, regions: &[Region]) -> Vec<Group> {
        let mut groups = vec![self.look.ground(self.board).into(), self.coordinates()];
        groups.extend(self.set_up());
        groups.extend(self.played());
        groups.extend(self.spare("vertex", vec![self.look.piece(Point::ZERO, None)]));
        groups.extend(self.mark());
        let shown = regions.iter().filter(|it| self.overlay.shows(it.part));
        groups.extend(shown.map(|region| self.region(region)));
        let both_verdicts = [true, false].map(|wins| verdict(Point::ZERO, wins));
        groups.extend(self.spare("hint", both_verdicts.concat()));
        let hint = |&(made, wins): &(Move, bool)| verdict(self.centre(self.point_of(made)), wins);
        groups.extend(self.overlay.verdicts.iter().map(hint).map(Group::from));
        groups
    }

    fn key(&self) -> Key {
        let (look, about) = (self.look, self.game.about());
        let mut key: Vec<(Sample, String)> = Vec::new();
        for player in Player::BOTH {
            let sample = move |at| vec![look.piece(at, Some(player))];
            let is_to_move = player == self.position.to_move() && self.position.winner().is_none();
            let turn = if is_to_move { ", to move" } else { "" };
            key.push((
                Box::new(sample),
                format!("{}{turn}", about.player_name(player)),
            ));
        }
        if let Some(owner) = self.board.mark.and_then(|point| self.board.at(point)) {
            let sample = move |at| {
                vec![
                    look.piece(at, Some(owner)),
                    triangle(at, look.ink_on(owner)),
                ]
            };
            key.push((Box::new(sample), look.mark_in_words().to_owned()));
        }
        key.extend(verdict_key(&self.position, self.overlay));
        key
    }
}

/// `None` if the game is not played on a board.
pub(super) fn drawn(
    game: &Game,
    regions: &[Region],
    overlay: &Overlay,
) -> Option<(Vec<Group>, Key)> {
    let (rules, board) = game.definition().board_game().zip(game.board())?;
    let mut position = Position::new(game);
    overlay.moves.iter().for_each(|&made| position.play(made));
    let scene = Scene {
        game,
        board,
        rules,
        look: rules.look(),
        overlay,
        position,
    };
    Some((scene.groups(regions), scene.key()))
}
