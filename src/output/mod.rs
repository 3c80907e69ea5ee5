//! Files and text on their way out.

mod file;
mod text;

pub(crate) use file::{DRAFT_PREFIX, Draft, cannot_write, discard_drafts, extension, write_file};
pub(crate) use text::{filled, script_json, table, written, xml_text};
