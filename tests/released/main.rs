//! What has been released keeps working.

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod program;
