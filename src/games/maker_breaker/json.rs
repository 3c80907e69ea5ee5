//! Maker–Breaker as JSON.

use std::io::{self, Write};

use super::MakerBreaker;
use crate::base::error::Result;
use crate::base::input::json::Object;
use crate::base::input::reader::Reader;
use crate::game::files::json::{OwnFields, num_vertices, with_stones, write_list, write_stones};
use crate::game::files::raw_graph::GameDetails;
use crate::game::{Game, Setup};

impl OwnFields for MakerBreaker {
    fn names(&self) -> &'static [&'static str] {
        &["num_vertices", "sets", "blue", "red", "to_move"]
    }

    fn read(&self, reader: &mut Reader, object: &Object, _: &GameDetails) -> Result<Game> {
        let vertices = num_vertices(reader, object)?;
        let setup = with_stones(Setup::marking(&[]), object)?;
        Game::with_sets(&Self, vertices, object.required("sets")?, setup)
            .map_err(|flaw| flaw.within(object))
    }

    fn write(&self, game: &Game, out: &mut dyn Write) -> io::Result<()> {
        write!(out, ", \"num_vertices\": {}", game.num_vertices())?;
        write_stones(game.setup(), out)?;
        write_list(out, "sets", game.sets().iter(), |out, set| {
            Ok(serde_json::to_writer(out, set)?)
        })
    }
}
