//! The file formats that hold only Hex.

pub(crate) mod pg;
