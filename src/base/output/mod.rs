//! Files that appear whole or not at all, and text in which a user's words stay words.
//!
//! ```
//! use gadgetry::output::{counted, table};
//!
//! let rows = [["size", "found"], ["12", &counted(2, "vertex")]];
//! let rows = rows.map(|row| row.map(String::from).to_vec());
//! assert_eq!(table(&rows), "  size  found\n    12  2 vertices\n");
//! ```

mod file;
mod latex;
mod ledger;
mod leftovers;
mod name;
mod text;

pub use file::{Draft, write_file};
pub(crate) use file::{cannot_write, extension};
pub(crate) use latex::{OTHER_SCRIPT, latex_text};
pub(crate) use ledger::note_input;
pub use ledger::{claim_standard_output, note_standard_input, protect_files};
pub use leftovers::discard_leftovers;
pub(crate) use leftovers::{fill_folder, scratch_folder, sweep};
pub use name::{admit_file, admit_folder};
pub use text::table;
pub(crate) use text::{filled, script_json, spreadsheet_text, written, xml_text};

pub use super::error::{counted, printable};
