//! The page, whole in one file: with an editor for the server, or with a solved game for export.

use serde::Serialize;

use super::recording::{MOST_STATES, Recording, record};
use super::source::{Source, presets};
use super::{Board, GraphTable, Table};
use crate::base::budget::{Meter, Stop};
use crate::base::error::{Error, Result};
use crate::base::output::{filled, script_json};
use crate::game::picture::{SCRIPT, STYLE_SHEET};

fn page(editor: &str, data: &impl Serialize, script: &str) -> String {
    let style = [STYLE_SHEET, include_str!("assets/page.css")].concat();
    let script = [SCRIPT, include_str!("assets/game.js"), script].concat();
    let parts = [
        ("style", style.as_str()),
        ("editor", editor),
        ("data", &script_json(data)),
        ("script", &script),
    ];
    filled(include_str!("assets/page.html"), &parts)
}

pub(super) fn served(given: Option<Source>) -> String {
    let script = [
        include_str!("assets/growth.js"),
        include_str!("assets/served.js"),
    ]
    .concat();
    page(include_str!("assets/editor.html"), &presets(given), &script)
}

#[derive(Serialize)]
struct Handout {
    board: Board,
    recording: Recording,
}

pub(crate) fn export(table: &GraphTable, meter: &mut Meter) -> Result<String> {
    let cause = match record(&table.diagram.labelled, meter) {
        Ok(Some(recording)) => {
            return Ok(page(
                "",
                &Handout {
                    board: table.board(),
                    recording,
                },
                include_str!("assets/exported.js"),
            ));
        }
        Ok(None) => format!("a player can reach more than {MOST_STATES} positions"),
        Err(Stop::Interrupted) => return Err(Error::new("the export was interrupted")),
        Err(stop) => format!("solving every position ran {stop}"),
    };
    let instead = if table.is_cheaper_as_geography() {
        ", or export it with --to geography"
    } else {
        ""
    };
    Err(Error::new(format!(
        "cannot export this game: {cause}; play it without --export{instead}"
    )))
}
