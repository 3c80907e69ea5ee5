//! A document as one page that loads nothing else.

use serde_json::json;

use super::{Block, Document, Replay, Rows};
use crate::base::output::{filled, script_json, xml_text};
use crate::formula::files::readable;
use crate::game::picture::{SCRIPT, STYLE_SHEET};

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", xml_text(text))
}

fn table(rows: &Rows) -> String {
    let row = |cells: &Vec<String>, tag| {
        format!(
            "<tr>{}</tr>\n",
            cells
                .iter()
                .map(|cell| element(tag, cell))
                .collect::<String>()
        )
    };
    let body: String = rows[1..].iter().map(|cells| row(cells, "td")).collect();
    format!(
        "<div class=\"scroll\"><table><thead>{}</thead><tbody>\n{body}</tbody></table></div>",
        row(&rows[0], "th")
    )
}

fn block(block: &Block) -> String {
    match block {
        Block::Heading(heading) => element("h2", heading),
        Block::Subheading(heading) => element("h3", heading),
        Block::Paragraph(text) => element("p", text),
        Block::List(items) => format!(
            "<ul>{}</ul>",
            items
                .iter()
                .map(|item| element("li", item))
                .collect::<String>()
        ),
        Block::Verbatim(text) => {
            format!(
                "<pre>{}</pre>",
                text.lines()
                    .map(|line| xml_text(&line.replace('\t', " ")))
                    .collect::<Vec<_>>()
                    .join("\n")
            )
        }
        Block::Formula(cnf) => element("pre", &readable::show(cnf)),
        Block::Table(rows) => table(rows),
        Block::Figure(picture) => {
            format!("<figure class=\"stage picture\">{}</figure>", picture.svg())
        }
        Block::Replay(Replay {
            rows,
            ends,
            steps,
            svg,
        }) => {
            let data = script_json(&json!({"steps": steps, "ends": ends}));
            filled(
                include_str!("assets/replay.html"),
                &[("svg", svg), ("table", &table(rows)), ("data", &data)],
            )
        }
    }
}

impl Document {
    /// One page, with pictures and a replay, that loads nothing else.
    pub fn html(&self) -> String {
        let body = self.blocks.iter().map(block).collect::<Vec<_>>().join("\n");
        let style = [STYLE_SHEET, include_str!("assets/document.css")].concat();
        let script = [SCRIPT, include_str!("assets/document.js")].concat();
        filled(
            include_str!("assets/document.html"),
            &[
                ("title", &xml_text(&self.title)),
                ("style", &style),
                ("body", &body),
                ("script", &script),
            ],
        )
    }
}
