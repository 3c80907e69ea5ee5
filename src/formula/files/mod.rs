//! One reader and one writer for each format of formulas.

pub(crate) mod latex;
pub(crate) mod qcir;
pub(crate) mod qdimacs;
pub(crate) mod readable;
