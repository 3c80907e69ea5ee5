//! A document as LaTeX, which needs no package but `tikz` and `geometry`.

use itertools::Itertools;

use super::{Block, Document, Replay, Rows};
use crate::base::output::{OTHER_SCRIPT, latex_text, written};
use crate::formula::files::latex;
use crate::game::picture::{Picture, tikz};

const PREAMBLE: &str = r"\documentclass[11pt]{article}
\usepackage{tikz}
\usepackage[margin=2cm]{geometry}
\setlength\parindent{0pt}
\setlength\parskip{1ex}";

fn table(rows: &Rows) -> String {
    let row = |cells: &Vec<String>| cells.iter().map(|cell| latex_text(cell)).join(" & ");
    format!(
        "\\begin{{tabular}}{{{}}}\n{} \\\\ \\hline\n{}\n\\end{{tabular}}",
        "l".repeat(rows[0].len()),
        row(&rows[0]),
        rows[1..].iter().map(row).join(" \\\\\n")
    )
}

/// As wide as the text, unless it would then be too high for a page.
fn figure(picture: &Picture) -> String {
    let size = picture.bounds().size();
    let fitted = match size.height > 0.9 * size.width {
        true => r"{!}{0.9\linewidth}",
        false => r"{\linewidth}{!}",
    };
    let drawing = written(|out| tikz::write(picture, out));
    format!("\\begin{{center}}\\resizebox{fitted}{{%\n{drawing}}}\\end{{center}}")
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(heading) => format!(r"\section{{{}}}", latex_text(heading)),
        Block::Subheading(heading) => format!(r"\subsection{{{}}}", latex_text(heading)),
        Block::Paragraph(text) => latex_text(text),
        Block::List(items) => {
            let item = |text: &String| format!("\\item{{}} {}\n", latex_text(text));
            let items: String = items.iter().map(item).collect();
            format!("\\begin{{itemize}}\n{items}\\end{{itemize}}")
        }
        Block::Verbatim(text) => {
            let lines = text.lines().map(latex_text).join("\\par\n");
            format!(r"{{\ttfamily {lines}\par}}")
        }
        Block::Formula(cnf) => format!("\\begin{{center}}\n{}\n\\end{{center}}", latex::show(cnf)),
        Block::Table(rows) | Block::Replay(Replay { rows, .. }) => table(rows),
        Block::Figure(picture) => figure(picture),
    }
}

impl Document {
    pub fn latex(&self) -> String {
        format!(
            "{PREAMBLE}\n{OTHER_SCRIPT}\n\\begin{{document}}\n{{\\Large\\bfseries {}\\par}}\n\n{}\n\\end{{document}}\n",
            latex_text(&self.title),
            self.blocks.iter().map(block).join("\n\n")
        )
    }
}
