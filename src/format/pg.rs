//! Hex positions in the `.pg` format of Q-sage and the positional-games encoders. Black is Blue.

use std::io::{self, Write};

use rustc_hash::{FxHashMap, FxHashSet};

use super::LabelledGame;
use super::reader::{Reader, lines};
use super::sketch::Sketch;
use crate::error::Result;
use crate::game::{Connection, Kind, Player, Vertex};

pub(super) fn recognises(text: &str) -> bool {
    lines(text).any(|line| line.eq_ignore_ascii_case("#positions"))
}

const KEYWORDS: &str = "positions neighbours startboarder endboarder edges source target \
                        blackinitials whiteinitials times blackturns blackwins whitewins";

/// Each section's heading, and its lines as lists of names.
type Sections<'a> = FxHashMap<String, (&'a str, Vec<Vec<&'a str>>)>;

fn sections<'a>(reader: &Reader<'a>) -> Result<Sections<'a>> {
    let (mut sections, mut current) = (Sections::default(), String::new());
    for line in
        lines(reader.text).filter_map(|line| line.split('%').next()).map(str::trim).filter(|line| !line.is_empty())
    {
        if let Some(keyword) = line.strip_prefix('#') {
            current = keyword.trim().to_ascii_lowercase().replace("border", "boarder");
            if !KEYWORDS.split(' ').any(|known| known == current) {
                return Err(reader.error(line, format!("`{line}` is not a section of a Hex position")));
            }
            if sections.insert(current.clone(), (line, Vec::new())).is_some() {
                return Err(reader.error(line, format!("the section `{line}` is given twice")));
            }
        } else {
            let section = sections.get_mut(&current).ok_or_else(|| reader.expected(line, "a `#keyword` line"))?;
            section.1.push(line.split_whitespace().collect());
        }
    }
    Ok(sections)
}

pub(super) fn read(reader: &mut Reader) -> Result<Sketch> {
    let sections = sections(reader)?;
    let rows = |keyword: &str| sections.get(keyword).map_or(&[][..], |(_, rows)| rows);
    let names = |keyword: &str| rows(keyword).concat();
    let is_grid = sections.contains_key("neighbours");
    let needed = if is_grid { ["neighbours", "startboarder", "endboarder"] } else { ["edges", "source", "target"] };
    if let Some(missing) = needed.iter().find(|keyword| !sections.contains_key(**keyword)) {
        let hint =
            "a Hex position has #neighbours and two borders, or #edges, #source and #target; winning sets are not read";
        return Err(reader.error(reader.end(), format!("there is no section `#{missing}`; {hint}")));
    }

    let mut sketch = Sketch::default();
    names("positions").into_iter().for_each(|name| _ = sketch.vertex(name));
    let [source, target] =
        [(needed[1], "source"), (needed[2], "target")].map(|(keyword, role)| match names(keyword)[..] {
            _ if is_grid => Ok(format!("{role} side")),
            [only] => Ok(only.to_owned()),
            _ => Err(reader.error(sections[keyword].0, format!("`#{keyword}` takes exactly one name"))),
        });
    let (source, target) = (source?, target?);
    let terminals = [sketch.vertex(&source), sketch.vertex(&target)];
    let vertex = |name: &str| {
        sketch.known(name).ok_or_else(|| reader.error(name, format!("`{name}` is not among the #positions")))
    };
    let mut edges = Vec::new();
    for row in rows(needed[0]) {
        if !is_grid && row.len() != 2 {
            return Err(reader.error(row[0], "an edge is a line with two names"));
        }
        for other in &row[1..] {
            edges.push([vertex(row[0])?, vertex(other)?]);
        }
    }
    for (terminal, border) in terminals.into_iter().zip(&needed[1..]).filter(|_| is_grid) {
        for cell in names(border) {
            edges.push([terminal, vertex(cell)?]);
        }
    }
    let mut seen = FxHashSet::default();
    edges.retain(|&[a, b]| !is_grid || seen.insert([a.min(b), a.max(b)]));
    let mut stones = Vec::new();
    for (keyword, owner) in [("blackinitials", Player::BLUE), ("whiteinitials", Player::RED)] {
        for cell in names(keyword) {
            stones.push((vertex(cell)?, owner));
        }
    }
    // Some writers list the terminals among Black's stones.
    stones.retain(|&(cell, owner)| owner == Player::RED || !terminals.contains(&cell));

    let (times, black_turns) = (names("times"), names("blackturns"));
    let is_black: Vec<bool> = times.iter().map(|time| black_turns.contains(time)).collect();
    if is_black.windows(2).any(|pair| pair[0] == pair[1]) {
        return Err(reader.error(times[0], "the players do not take turns, so this is not Hex"));
    }
    if !times.is_empty() && times.len() + stones.len() + 2 < sketch.count() {
        reader.warn(times[0], format!("the bound of {} moves is ignored, and the whole game is played", times.len()));
    }
    (sketch.edges, sketch.vertex_stones, sketch.to_move) =
        (edges, stones, is_black.first().map(|&black| Player::winner(black)));
    (sketch.own.game, sketch.own.source, sketch.own.target) = (Some(Kind::Hex), Some(source), Some(target));
    Ok(sketch)
}

/// Writes the graph form. Labels serve as names if they all can.
pub(super) fn write(labelled: &LabelledGame, hex: &Connection, out: &mut dyn Write) -> io::Result<()> {
    let vertices = 0..labelled.game.num_vertices() as Vertex;
    let mut names: Vec<String> = vertices.clone().map(|vertex| labelled.vertex_name(vertex)).collect();
    let is_word = |name: &String| {
        name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    if !names.iter().all(is_word) || names.iter().collect::<FxHashSet<_>>().len() < names.len() {
        names = vertices.clone().map(|vertex| format!("v{vertex}")).collect();
    }
    let list = |cells: &[Vertex]| cells.iter().map(|&cell| names[cell as usize].as_str()).collect::<Vec<_>>().join(" ");
    // The terminals are no moves, but one turn at least must say who is to move.
    let turns = (names.len() - 2 - hex.blue.len() - hex.red.len()).max(1);
    let times =
        |first: usize, step| (first..=turns).step_by(step).map(|time| format!("t{time}")).collect::<Vec<_>>().join(" ");
    writeln!(out, "#blackinitials\n{}\n#whiteinitials\n{}", list(&hex.blue), list(&hex.red))?;
    writeln!(out, "#times\n{}\n#blackturns\n{}", times(1, 1), times(1 + usize::from(hex.to_move == Player::RED), 2))?;
    writeln!(out, "#positions\n{}", names.join(" "))?;
    writeln!(out, "#source\n{}\n#target\n{}\n#edges", list(&[hex.source]), list(&[hex.target]))?;
    labelled.game.edges().try_for_each(|ends| writeln!(out, "{}", list(&ends)))
}
