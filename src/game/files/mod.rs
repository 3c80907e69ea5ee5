//! The file formats of graphs and boards. They know no particular game.

pub(crate) mod attributes;
pub(crate) mod dimacs_graph;
pub(crate) mod dot;
pub(crate) mod edge_list;
pub(crate) mod foreign;
pub(crate) mod graph6;
pub(crate) mod graphml;
pub(crate) mod json;
pub(crate) mod matrix_market;
pub(crate) mod pg;
pub(crate) mod points;
pub(crate) mod raw_graph;
pub(crate) mod sgf;
