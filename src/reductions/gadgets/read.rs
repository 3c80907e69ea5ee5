//! The gadget language; see `grammars/gadgets.ebnf`.

use std::path::Path;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while1};
use nom::character::complete::{one_of, space0, space1};
use nom::combinator::{consumed, eof, opt, value};
use nom::multi::{many0, separated_list1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::sketch::{Sketch, Span};
use super::{Edge, End, Gadget, Gadgets, Slot, has_terminals, is_describable};
use crate::base::error::{Error, Result};
use crate::base::input::reader::{Reader, accept, is_name_character, lines};
use crate::base::input::source::{self, InputLimits};
use crate::reductions::Target;
use crate::reductions::claim::{Claim, FORMULA_LETTERS, read as claim};

const MOST_VERTICES: usize = 1000;
const MOST_EDGES: usize = 10_000;

/// A vertex as a line spells it.
#[derive(Clone)]
struct Mention<'a> {
    place: &'a str,
    owner: Option<&'a str>,
    /// With any negation spelt `¬`.
    name: String,
}

/// A gadget whose names are not yet looked up.
struct Section<'a> {
    heading: &'a str,
    /// The statements below the heading, apart from claims.
    body: Vec<&'a str>,
    is_hole: bool,
    slots: Vec<Slot>,
    vertices: Vec<String>,
    edges: Vec<[Mention<'a>; 2]>,
    /// For true and for false, or the only one.
    lines: [Option<(&'a str, Vec<Mention<'a>>)>; 2],
}

fn word(text: &str) -> IResult<&str, &str> {
    preceded(space0, take_while1(|c| is_name_character(c) || c == '\'')).parse(text)
}

fn comma(text: &str) -> IResult<&str, &str> {
    preceded(space0, tag(",")).parse(text)
}

fn mention(text: &str) -> IResult<&str, Mention<'_>> {
    let parts = (opt(terminated(word, tag("."))), opt(one_of("¬~!")), word);
    preceded(space0, consumed(parts))
        .map(|(place, (owner, negation, name))| Mention {
            place,
            owner,
            name: format!("{}{name}", negation.map_or("", |_| "¬")),
        })
        .parse(text)
}

/// Whether an arrow leads forward, and whether backward. An undirected edge does neither.
fn arrow(text: &str) -> IResult<&str, [bool; 2]> {
    let arrows = alt((
        value([true, true], tag("<->").or(tag("↔"))),
        value([true, false], tag("->").or(tag("→"))),
        value([false, false], alt((tag("--"), tag("–"), tag("—")))),
    ));
    preceded(space0, arrows).parse(text)
}

struct File<'a, 'r> {
    reader: &'r Reader<'a>,
    target: Target,
    claims: Vec<Claim>,
    sections: Vec<Section<'a>>,
}

impl<'a> File<'a, '_> {
    fn refuse<T>(&self, place: &str, cause: impl Into<Error>) -> Result<T> {
        Err(self.reader.error(place, cause))
    }

    fn slot(&self, rest: &mut &'a str, allowed: &[Slot]) -> Result<Slot> {
        let (place, name) = (*rest, accept(rest, word).unwrap_or_default());
        let names: Vec<_> = allowed.iter().map(|slot| slot.name()).collect();
        let found = allowed
            .iter()
            .copied()
            .find(|slot| slot.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            self.reader
                .expected(place, &format!("one of {}", names.join(", ")))
        })
    }

    /// The names after a colon, up to the end of the line.
    fn list(&self, mut rest: &'a str) -> Result<Vec<Mention<'a>>> {
        self.reader
            .expect(&mut rest, preceded(space0, tag(":")), "`:`")?;
        let names = accept(&mut rest, many0(terminated(mention, opt(comma)))).unwrap_or_default();
        self.reader.expect(
            &mut rest,
            eof,
            "the name of a vertex; edges go on lines of their own",
        )?;
        Ok(names)
    }

    /// `is_hole` says that the next statement is a question mark, which may also end the heading itself.
    fn heading(&mut self, line: &'a str, is_hole: bool) -> Result<()> {
        use Slot::*;
        let mut rest = line;
        let is_pad = accept(&mut rest, (tag_no_case("pad"), space1)).is_some();
        let mut slots = Vec::new();
        while slots.is_empty() || accept(&mut rest, comma).is_some() {
            let place = rest;
            let slot = match slots.first() {
                _ if is_pad => Slot::pad(
                    self.slot(&mut rest, &[Start, Exists, Forall])?,
                    self.slot(&mut rest, &[Exists, Forall, Matrix])?,
                ),
                None => self.slot(
                    &mut rest,
                    &[Exists, Forall, Matrix, Clause, Wire, End, Pad(0)],
                )?,
                Some(Exists | Forall) => self.slot(&mut rest, &[Exists, Forall])?,
                Some(_) => return self.refuse(place, "only exists and forall can share a gadget"),
            };
            if !is_pad && slot == Pad(0) {
                return self.refuse(
                    place,
                    "a pad says where it goes, as in `pad exists exists, start forall:`",
                );
            } else if slots.contains(&slot) || self.section(slot).is_some() {
                return self.refuse(place.trim_start(), "this place has a gadget already");
            }
            slots.push(slot);
        }
        let is_hole = is_hole || rest.ends_with('?');
        let listed = self.list(rest.strip_suffix('?').unwrap_or(rest).trim_end())?;
        let mut vertices = Vec::new();
        if let Some(first) = listed.first().filter(|_| is_hole) {
            return self.refuse(first.place, "a hole lists no vertices");
        } else if is_hole && slots[0].is_variable() {
            let entry = if has_terminals(self.target) {
                "gate"
            } else {
                "top"
            };
            vertices.extend([entry, "x", "¬x"].map(str::to_owned));
        }
        for Mention { place, owner, name } in listed {
            let is_terminal = has_terminals(self.target) && ["s", "t"].contains(&name.as_str());
            if owner.is_some()
                || is_terminal
                || ["next", "literal", "¬literal"].contains(&name.as_str())
            {
                return self.refuse(
                    place,
                    format!("`{place}` has a meaning already, and cannot name a new vertex"),
                );
            } else if vertices.contains(&name) {
                return self.refuse(place, format!("`{name}` is listed twice"));
            } else if vertices.len() == MOST_VERTICES {
                return self.refuse(
                    place,
                    format!("a gadget has at most {MOST_VERTICES} vertices"),
                );
            }
            vertices.push(name);
        }
        if vertices.is_empty() && slots[0] != Wire && !is_hole {
            return self.refuse(
                line,
                "list the gadget's vertices after the colon, beginning with its entry",
            );
        }
        self.sections.push(Section {
            heading: line,
            body: Vec::new(),
            is_hole,
            slots,
            vertices,
            edges: Vec::new(),
            lines: [None, None],
        });
        Ok(())
    }

    fn current(&mut self, line: &str) -> Result<&mut Section<'a>> {
        let orphan = || {
            self.reader.error(
                line,
                "this belongs under a heading such as `exists: top x ¬x bottom`",
            )
        };
        self.sections.last_mut().ok_or_else(orphan)
    }

    fn line_of_play(&mut self, line: &'a str, value: Option<bool>, rest: &'a str) -> Result<()> {
        let names = self.list(rest)?;
        let section = self.current(line)?;
        let cause = if section.slots[0].is_variable() != value.is_some() {
            "a variable's gadget has `true:` and `false:`, and any other may have `line:`"
        } else if section.lines[usize::from(value == Some(false))]
            .replace((line, names))
            .is_some()
        {
            "the gadget has this line already"
        } else {
            return Ok(());
        };
        self.refuse(line, cause)
    }

    fn path(&mut self, line: &'a str) -> Result<()> {
        let (reader, kind, mut rest) = (self.reader, self.target.kind(), line);
        let group = |rest: &mut &'a str| {
            reader.expect(
                rest,
                separated_list1(comma, mention),
                "the name of a vertex",
            )
        };
        let wanted = if kind.is_directed() {
            "`->` or `<->`"
        } else {
            "`--`"
        };
        let mut before = group(&mut rest)?;
        loop {
            let place = rest;
            let Some([_, is_two_way]) =
                accept(&mut rest, arrow).filter(|[is_arc, _]| *is_arc == kind.is_directed())
            else {
                return Err(reader.expected(place, &format!("{wanted} in {kind}")));
            };
            let (after, edges) = (group(&mut rest)?, &mut self.current(line)?.edges);
            for (from, to) in before
                .iter()
                .flat_map(|from| after.iter().map(move |to| (from, to)))
            {
                edges.push([from.clone(), to.clone()]);
                edges.extend(is_two_way.then(|| [to.clone(), from.clone()]));
                if edges.len() > MOST_EDGES {
                    return Err(
                        reader.error(line, format!("a gadget has at most {MOST_EDGES} edges"))
                    );
                }
            }
            before = after;
            if rest.is_empty() {
                return Ok(());
            }
        }
    }

    /// Notes that the line belongs to the latest gadget.
    fn add_to_body(&mut self, line: &'a str) -> Result<()> {
        let section = self.current(line)?;
        section.body.push(line);
        match (section.is_hole, line == "?" && section.body.len() == 1) {
            (true, false) => self.refuse(line, "a hole has no edges and no lines"),
            (false, _) if line == "?" => {
                self.refuse(line, "a hole is written like `clause: ?`, with no edges")
            }
            _ => Ok(()),
        }
    }

    /// Gives each hole the vertices that other gadgets name in it.
    fn name_vertices_of_holes(&mut self) {
        let mentions = self
            .sections
            .iter()
            .flat_map(|section| section.edges.iter().flatten());
        for Mention { owner, name, .. } in Vec::from_iter(mentions.cloned()) {
            let is_meant = |section: &&mut Section| match section.slots[0] {
                Slot::Exists | Slot::Forall => owner == Some("variable"),
                slot => owner == Some(slot.name()) && matches!(slot, Slot::Matrix | Slot::Clause),
            };
            for section in self.sections.iter_mut().filter(is_meant) {
                if section.is_hole && !section.vertices.contains(&name) {
                    section.vertices.push(name.clone());
                }
            }
        }
    }

    fn statement(&mut self, line: &'a str, following: Option<&str>) -> Result<()> {
        let mut rest = line;
        let value = alt((
            value(Some(true), tag_no_case("true")),
            value(Some(false), tag_no_case("false")),
            value(None, tag_no_case("line")),
        ));
        if line.contains(':') {
            return match accept(&mut rest, value) {
                Some(value) => self
                    .add_to_body(line)
                    .and_then(|()| self.line_of_play(line, value, rest)),
                None => self.heading(line, following == Some("?")),
            };
        } else if line == "?" {
            return self.add_to_body(line);
        } else if accept(&mut rest, (tag_no_case("claim"), space1)).is_none() || arrow(rest).is_ok()
        {
            return self.path(line).and_then(|()| self.add_to_body(line));
        }
        let claim = claim::read(self.reader, rest)?;
        if let Some(letter) = claim.foreign_letter(FORMULA_LETTERS) {
            return self.refuse(
                rest,
                format!("{letter} says nothing of a formula; its letters are n, e, a, m and L"),
            );
        }
        self.claims.push(claim);
        Ok(())
    }

    fn section(&self, slot: Slot) -> Option<&Section<'a>> {
        self.sections
            .iter()
            .find(|section| section.slots.contains(&slot))
    }

    fn vertex(&self, slot: Slot, name: &str, place: &str) -> Result<usize> {
        let found = self
            .section(slot)
            .and_then(|section| section.vertices.iter().position(|known| known == name));
        found.ok_or_else(|| {
            self.reader.error(
                place,
                format!("the {} gadget lists no vertex `{name}`", slot.name()),
            )
        })
    }

    fn end(&self, slot: Slot, Mention { place, owner, name }: &Mention) -> Result<End> {
        let in_variables = |names: [&str; 2]| -> Result<End> {
            let pair = |slot| -> Result<_> {
                Ok([
                    self.vertex(slot, names[0], place)?,
                    self.vertex(slot, names[1], place)?,
                ])
            };
            Ok(End::Variable([pair(Slot::Exists)?, pair(Slot::Forall)?]))
        };
        match (slot, *owner, name.as_str()) {
            (_, None, "s") if has_terminals(self.target) => Ok(End::Source),
            (_, None, "t") if has_terminals(self.target) => Ok(End::Target),
            (Slot::Wire | Slot::End, None, "next") => self.refuse(place, "nothing comes next after a wire or the end"),
            (_, None, "next") => Ok(End::Next),
            (Slot::Wire, None, "literal") => in_variables(["x", "¬x"]),
            (Slot::Wire, None, "¬literal") => in_variables(["¬x", "x"]),
            (Slot::Wire, Some("variable"), name) => in_variables([name, name]),
            (Slot::Wire, Some("clause"), name) => self.vertex(Slot::Clause, name, place).map(End::Clause),
            (Slot::Clause, Some("matrix"), name) => self.vertex(Slot::Matrix, name, place).map(End::Matrix),
            (_, None, name) => self.vertex(slot, name, place).map(End::Own),
            _ => self.refuse(
                place,
                "a clause may name `matrix.v`, and a wire `clause.v` and `variable.v`; nothing else has a dot",
            ),
        }
    }

    fn edge(&self, slot: Slot, [from, to]: &[Mention; 2]) -> Result<Edge> {
        let ends = [self.end(slot, from)?, self.end(slot, to)?];
        let has = |wanted: fn(&End) -> bool| ends.iter().any(wanted);
        let is_bare_wire =
            has(|end| matches!(end, End::Clause(_))) && has(|end| matches!(end, End::Variable(_)));
        if !has(|end| matches!(end, End::Own(_))) && !is_bare_wire {
            return self.refuse(
                from.place,
                "an edge has an end in its own gadget, or joins a clause to a variable",
            );
        }
        let arrow = if self.target.kind().is_directed() {
            "->"
        } else {
            "--"
        };
        Ok(Edge {
            ends,
            text: format!("{} {arrow} {}", from.place, to.place),
        })
    }

    fn gadget(&self, section: &Section) -> Result<Gadget> {
        let slot = section.slots[0];
        let edges = section
            .edges
            .iter()
            .map(|edge| self.edge(slot, edge))
            .collect::<Result<Vec<_>>>()?;
        let mut gadget = Gadget {
            slots: section.slots.clone(),
            vertices: section.vertices.clone(),
            edges,
            lines: [vec![0], vec![0]],
        };
        for (index, given) in section.lines.iter().enumerate() {
            let Some((place, names)) = given else {
                if slot.is_variable() && !section.is_hole {
                    let word = ["true", "false"][index];
                    return self.refuse(
                        section.heading,
                        format!("the gadget needs a line `{word}:`, with the vertices that make its variable {word}"),
                    );
                }
                continue;
            };
            let line = names
                .iter()
                .map(|one| self.vertex(slot, &one.name, one.place))
                .collect::<Result<Vec<_>>>()?;
            let stops: Vec<End> = line
                .iter()
                .map(|&vertex| End::Own(vertex))
                .chain([End::Next])
                .collect();
            let is_walk = line.first() == Some(&0)
                && stops
                    .windows(2)
                    .all(|pair| gadget.leads(pair[0], pair[1], self.target.kind()));
            if !has_terminals(self.target) && !is_walk {
                return self.refuse(
                    place,
                    "in geography this lists a walk from the gadget's first vertex to one that leads to `next`",
                );
            } else if has_terminals(self.target)
                && (1..line.len()).any(|end| line[..end].contains(&line[end]))
            {
                return self.refuse(place, "a vertex is listed twice");
            }
            gadget.lines[index] = line;
        }
        Ok(gadget)
    }
}

fn target(reader: &Reader, mut line: &str) -> Result<Target> {
    let keyword = delimited(
        tag_no_case("game"),
        opt(tag::<_, _, crate::base::input::reader::Mismatch>(":")),
        space1,
    );
    accept(&mut line, keyword)
        .ok_or_else(|| reader.expected(line, "a first line such as `game hex`"))?;
    let is_buildable = |target: &Target| is_describable(*target);
    let names: Vec<_> = Target::ALL
        .iter()
        .copied()
        .filter(is_buildable)
        .map(Target::name)
        .collect();
    Target::named(line)
        .filter(is_buildable)
        .ok_or_else(|| reader.expected(line, &format!("one of {}", names.join(", "))))
}

pub(crate) fn parse_sketch(text: &str) -> Result<Sketch> {
    let reader = Reader {
        text,
        limits: InputLimits::default(),
        warnings: Vec::new(),
    };
    let mut statements = lines(text)
        .filter_map(|line| line.split('#').next())
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .peekable();
    let target = target(&reader, statements.next().unwrap_or(reader.end()))?;
    let mut file = File {
        reader: &reader,
        target,
        claims: Vec::new(),
        sections: Vec::new(),
    };
    while let Some(line) = statements.next() {
        file.statement(line, statements.peek().copied())?;
    }
    file.name_vertices_of_holes();
    let required = [
        Slot::Exists,
        Slot::Forall,
        Slot::Matrix,
        Slot::Clause,
        Slot::Wire,
    ];
    if let Some(missing) = required
        .into_iter()
        .find(|&slot| file.section(slot).is_none())
    {
        return file.refuse(
            reader.end(),
            format!("the file has no `{}:` gadget", missing.name()),
        );
    }
    let all = file
        .sections
        .iter()
        .map(|section| file.gadget(section))
        .collect::<Result<_>>()?;
    let range = |part: &str| {
        let start = part.as_ptr() as usize - text.as_ptr() as usize;
        start..start + part.len()
    };
    let span = |section: &Section| Span {
        is_hole: section.is_hole,
        heading: range(section.heading),
        body: section.body.iter().copied().map(range).collect(),
    };
    Ok(Sketch {
        spans: file.sections.iter().map(span).collect(),
        gadgets: Gadgets::new(target, all, file.claims, text),
    })
}

pub(crate) fn parse(text: &str) -> Result<Gadgets> {
    let Sketch { gadgets, spans } = parse_sketch(text)?;
    match spans.into_iter().find(|span| span.is_hole) {
        Some(hole) => Err(Error::at(
            text,
            &text[hole.heading],
            "this gadget is a hole, which only synthesis can fill",
        )),
        None => Ok(gadgets),
    }
}

pub(crate) fn read(path: &Path, limits: &InputLimits) -> Result<Gadgets> {
    parse(&source::read_file(path, limits)?).map_err(|error| error.in_file(path.display()))
}
