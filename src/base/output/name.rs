//! What the name of an output says about its contents, which must be true.

use std::path::Path;

use super::extension;
use super::ledger::refuse_input;
use crate::base::error::{Error, Result};

/// Extensions that make a reader expect one format. Any other, such as `.txt` or `.out`, claims nothing.
const CLAIMS: &str = "json jsonl ndjson xml yaml yml toml csv tsv xls xlsx ods parquet \
    dot gv graphml gml gexf pg g6 s6 d6 col clq mtx edges edgelist el words sgf \
    qdimacs dimacs cnf qcir qbf smt2 aig aag lp mps gadgets \
    svg svgz tikz pgf tex pdf ps eps png jpg jpeg gif webp bmp tif tiff \
    html htm xhtml doc docx odt rtf pptx epub \
    gz xz zip tar tgz bz2 zst lz4 lzma 7z";

fn claims_a_format(extension: &str) -> bool {
    CLAIMS.split(' ').any(|claim| claim == extension)
}

/// The extensions that suit a format, by the format's name on the command line.
fn extensions(format: &str) -> &'static [&'static str] {
    match format {
        "json" | "pred" => &["json"],
        "json lines" => &["json", "jsonl", "ndjson"],
        "csv" => &["csv"],
        "dot" => &["dot", "gv"],
        "graphml" => &["graphml", "xml"],
        "pg" => &["pg"],
        "sgf" => &["sgf"],
        "qdimacs" => &["qdimacs", "dimacs", "cnf", "qbf"],
        "qcir" => &["qcir", "qbf"],
        "formula" => &["qbf"],
        "gadgets" => &["gadgets"],
        "latex" => &["tex"],
        "png" => &["png"],
        "pdf" => &["pdf"],
        "lp" => &["lp"],
        // An svg element is also a page that a browser shows.
        "svg" => &["svg", "xml", "html", "htm"],
        "tikz" => &["tikz", "pgf", "tex"],
        "tex" => &["tex", "tikz", "pgf"],
        "html" => &["html", "htm"],
        _ => &["txt"],
    }
}

/// Fails if the name of an output claims another format than `format`, or is that of an input.
///
/// A format goes by its usual name, such as `json`, `dot` or `svg`, and any unknown one is taken for
/// plain text. `None` and `-` stand for standard output, which suits every format.
pub fn admit_file(path: Option<&Path>, format: &str) -> Result<()> {
    let Some(path) = path.filter(|&path| path != Path::new("-")) else {
        return Ok(());
    };
    refuse_input(path)?;
    let is_packed = matches!(extension(path).as_str(), "gz" | "xz");
    let claim = if is_packed {
        extension(&path.with_extension(""))
    } else {
        extension(path)
    };
    let suitable = extensions(format);
    if claims_a_format(&claim) && !suitable.contains(&claim.as_str()) {
        let cause = format!(
            "this output is {format}, not .{claim}; end its name with .{}",
            suitable[0]
        );
        return Err(Error::bad_settings(cause).in_file(path.display()));
    }
    Ok(())
}

/// Fails if a new folder would be named like a file, unless a final slash says that this is meant.
pub fn admit_folder(path: &Path) -> Result<()> {
    let is_meant = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    match extension(path) {
        claim if claims_a_format(&claim) && !is_meant => {
            let cause = format!(
                "this output is a folder, not a .{claim} file; drop the extension, or end the name with /"
            );
            Err(Error::bad_settings(cause).in_file(path.display()))
        }
        _ => Ok(()),
    }
}
