//! What every game shares. Nothing here knows any particular game.
//!
//! [`Rules`](rules::Rules) is all that a game needs to be solved. A built-in game is played on a graph
//! and implements [`GraphGame`], which gives it those rules, a file form and a picture.

pub(crate) mod board;
mod definition;
pub(crate) mod encode;
pub(crate) mod files;
mod graph;
mod labelled;
mod own_state;
pub(crate) mod picture;
mod player;
mod position;
pub(crate) mod proof;
mod renaming;
pub mod rules;
pub(crate) mod search;
mod size;

pub(crate) use board::{Board, Point};
pub use definition::Complexity;
pub(crate) use definition::{About, BoardGame, Definition, GraphGame, Pieces};
pub(crate) use graph::{Flaw, Game, Graph, Move, Setup, Vertex, graph};
pub(crate) use labelled::{Drawing, LabelledGame, Labels};
pub(crate) use own_state::OwnState;
pub use player::Player;
pub(crate) use position::Position;
pub(crate) use renaming::Renaming;
pub(crate) use rules::position_graph::PositionGraph;
pub use size::{BoardSize, Size};
