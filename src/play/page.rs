//! The page, whole in one file: with an editor for the server, or with a solved game for export.

use serde_json::json;

use super::recording::{MOST_STATES, record};
use super::source::{Source, presets};
use super::{GraphTable, Table};
use crate::budget::Meter;
use crate::draw::{SCRIPT, STYLE_SHEET};
use crate::error::{Error, Result};
use crate::output::{filled, script_json};

fn page(editor: &str, data: &serde_json::Value, script: &str) -> String {
    let style = [STYLE_SHEET, include_str!("assets/page.css")].concat();
    let script = [SCRIPT, include_str!("assets/game.js"), script].concat();
    let parts = [("style", style.as_str()), ("editor", editor), ("data", &script_json(data)), ("script", &script)];
    filled(include_str!("assets/page.html"), &parts)
}

pub(super) fn served(given: Option<Source>) -> String {
    let script = [include_str!("assets/growth.js"), include_str!("assets/served.js")].concat();
    page(include_str!("assets/editor.html"), &json!(presets(given)), &script)
}

pub(crate) fn export(table: &GraphTable, meter: &mut Meter) -> Result<String> {
    let too_large = |cause: String| {
        Error::new(format!(
            "cannot export this game: {cause}; try a smaller one or --to geography, or play it without --export"
        ))
    };
    let recording = record(&table.diagram.labelled, meter)
        .map_err(|stop| too_large(format!("solving every position ran {stop}")))?;
    let recording =
        recording.ok_or_else(|| too_large(format!("a player can reach more than {MOST_STATES} positions")))?;
    Ok(page("", &json!({"board": table.board(), "recording": recording}), include_str!("assets/exported.js")))
}
