//! A gadget file that may have holes, and how a gadget is written into its text.

use std::ops::Range;

use itertools::Itertools;

use super::{End, Gadget, Gadgets, Slot, Unproved, has_terminals, premises};

/// Where a gadget stands in the text of its file.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub is_hole: bool,
    pub heading: Range<usize>,
    pub body: Vec<Range<usize>>,
}

/// A hole has no edges. Its vertices are those that other gadgets name, and a variable's entry and literals.
#[derive(Clone, Debug)]
pub(crate) struct Sketch {
    pub gadgets: Gadgets,
    /// One for each gadget.
    pub spans: Vec<Span>,
}

impl Slot {
    /// As a heading spells it, but for the word `pad`.
    fn spelling(self) -> String {
        let Self::Pad(gap) = self else {
            return self.name().to_owned();
        };
        let before = [Self::Exists, Self::Forall, Self::Start][gap as usize / 3];
        let after = [Self::Exists, Self::Forall, Self::Matrix][gap as usize % 3];
        format!("{} {}", before.name(), after.name())
    }
}

impl Gadget {
    /// Its heading, up to the colon.
    pub fn place(&self) -> String {
        let pad = if matches!(self.slots[0], Slot::Pad(_)) {
            "pad "
        } else {
            ""
        };
        format!(
            "{pad}{}",
            self.slots.iter().map(|slot| slot.spelling()).join(", ")
        )
    }
}

impl Gadgets {
    /// What a gadget calls one end of an edge.
    pub fn end_name(&self, gadget: &Gadget, end: End) -> String {
        let vertex = |slot, vertex: usize| {
            self.in_slot(slot)
                .map_or("", |other| &other.vertices[vertex])
        };
        match end {
            End::Own(own) => gadget.vertices[own].clone(),
            End::Source => "s".to_owned(),
            End::Target => "t".to_owned(),
            End::Next => "next".to_owned(),
            End::Matrix(index) => format!("matrix.{}", vertex(Slot::Matrix, index)),
            End::Clause(index) => format!("clause.{}", vertex(Slot::Clause, index)),
            End::Variable([[positive, negative], _]) => match vertex(Slot::Exists, positive) {
                name if positive == negative => format!("variable.{name}"),
                "x" => "literal".to_owned(),
                _ => "¬literal".to_owned(),
            },
        }
    }

    /// The gadget in the gadget language, with no line break at the end.
    pub fn written(&self, gadget: &Gadget) -> String {
        let heading = format!("{}: {}", gadget.place(), gadget.vertices.join(" "));
        let mut lines = vec![heading.trim_end().to_owned()];
        let arrow = if self.target.kind().is_directed() {
            "->"
        } else {
            "--"
        };
        let arcs = || gadget.edges.iter().map(|edge| edge.ends);
        let is_own = |end: &End| matches!(end, End::Own(_));
        let names = |ends: &[End]| {
            ends.iter()
                .map(|&end| self.end_name(gadget, end))
                .join(", ")
        };
        let heads = |from: End| {
            let heads = arcs().filter(|ends| ends[0] == from).map(|[_, to]| to);
            heads.sorted_by_key(|to| !is_own(to)).collect_vec()
        };
        let tails = arcs()
            .map(|[from, _]| from)
            .unique()
            .sorted_by_key(is_own)
            .collect_vec();
        for shared in tails.iter().map(|&from| heads(from)).unique() {
            let from = tails.iter().copied().filter(|&from| heads(from) == shared);
            lines.push(format!(
                "  {} {arrow} {}",
                names(&from.collect_vec()),
                names(&shared)
            ));
        }
        let line = |index: usize| {
            gadget.lines[index]
                .iter()
                .map(|&vertex| &gadget.vertices[vertex])
                .join(" ")
        };
        if gadget.slots[0].is_variable() {
            lines.extend([
                format!("  true: {}", line(0)),
                format!("  false: {}", line(1)),
            ]);
        } else if gadget.lines[0] != [0]
            && (has_terminals(self.target) || matches!(gadget.slots[0], Slot::Pad(_)))
        {
            lines.push(format!("  line: {}", line(0)));
        }
        lines.join("\n")
    }
}

impl Sketch {
    /// Checks the premises of the proof on the gadgets that are no holes.
    pub fn check_given_premises(&self) -> Result<(), Unproved> {
        premises::check(&self.gadgets, |number| self.spans[number].is_hole)
    }

    /// The text with some gadgets, each given by its number, replaced. All else stays, comments too.
    pub fn replaced(&self, replacements: &[(usize, String)]) -> String {
        let mut text = self.gadgets.text.to_string();
        let line_break = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let whole_line = |text: &str, part: &Range<usize>| {
            let before = text[..part.start].trim_end_matches([' ', '\t']);
            let before = before.strip_suffix('\n').unwrap_or(before);
            let start = before.strip_suffix('\r').unwrap_or(before).len();
            start
                ..text[part.end..]
                    .find(['\n', '\r'])
                    .map_or(text.len(), |more| part.end + more)
        };
        for (number, new) in replacements
            .iter()
            .sorted_by_key(|(number, _)| *number)
            .rev()
        {
            let Span { heading, body, .. } = &self.spans[*number];
            for part in body.iter().rev().chain(new.is_empty().then_some(heading)) {
                text.replace_range(whole_line(&text, part), "");
            }
            let mut lines = new.split('\n');
            if let Some(first) = lines.next().filter(|first| !first.is_empty()) {
                let body: String = lines.flat_map(|line| [line_break, line]).collect();
                text.insert_str(whole_line(&text, heading).end, &body);
                text.replace_range(heading.clone(), first);
            }
        }
        text
    }
}
