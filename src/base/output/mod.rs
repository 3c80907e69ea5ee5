//! Files and text on their way out.

mod file;
mod ledger;
mod leftovers;
mod name;
mod text;

pub(crate) use file::{Draft, cannot_write, extension, write_file};
pub(crate) use ledger::{claim_standard_output, note_input, note_standard_input, protect_files};
pub(crate) use leftovers::{discard_leftovers, scratch_folder, sweep};
pub(crate) use name::{admit_file, admit_folder};
pub(crate) use text::{filled, script_json, table, written, xml_text};
