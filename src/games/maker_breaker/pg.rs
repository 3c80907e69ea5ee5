//! Maker–Breaker in the `.pg` format, as "Positional Game Description 1.0" defines it. Black is Maker.

use std::io::{self, Write};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{BREAKER, MAKER, MakerBreaker};
use crate::base::error::{Error, Result};
use crate::base::input::reader::Reader;
use crate::game::files::pg::{INITIALS, Sections, cell_names, keywords, write_turns};
use crate::game::files::raw_graph::RawGraph;
use crate::game::{Game, LabelledGame, Player, Vertex};

const KEYWORDS: &str = "version positions times blackturns blackinitials whiteinitials \
                        blackwins whitewins firstmoves";

/// Whether a file gives its game by winning sets alone. One that also has a graph is about that graph.
pub(crate) fn has_only_sets(text: &str) -> bool {
    let of_graphs = [
        "neighbours",
        "startboarder",
        "endboarder",
        "edges",
        "source",
        "target",
    ];
    keywords(text).any(|keyword| keyword == "blackwins")
        && !keywords(text).any(|keyword| of_graphs.contains(&keyword.as_str()))
}

fn cells(names: &[&str], raw: &RawGraph, reader: &Reader) -> Result<Vec<Vertex>> {
    let unknown = |name| reader.error(name, format!("`{name}` is not among the #positions"));
    let cell = |&name| raw.known(name).ok_or_else(|| unknown(name));
    names.iter().map(cell).collect()
}

/// A set of White's changes nothing if she can never complete it, or if by then all of Black's are broken.
fn refuse_white_sets(
    sections: &Sections,
    black_sets: &[Vec<Vertex>],
    raw: &RawGraph,
    reader: &Reader,
) -> Result<()> {
    let mut owners = vec![None; raw.count()];
    for &(cell, owner) in &raw.vertex_stones {
        owners[cell as usize] = Some(owner);
    }
    let has_stone = |set: &[Vertex], of| set.iter().any(|&cell| owners[cell as usize] == Some(of));
    let open = black_sets.iter().filter(|set| !has_stone(set, BREAKER));
    let open = open.collect_vec();
    for row in sections.rows("whitewins") {
        let white_set = cells(row, raw, reader)?;
        let members: FxHashSet<_> = white_set.iter().collect();
        let is_met = |set: &&Vec<Vertex>| set.iter().any(|cell| members.contains(cell));
        if !has_stone(&white_set, MAKER) && !open.iter().all(is_met) {
            let cause = "White can win with this set while a set of Black's is unbroken, so this is not \
                         Maker–Breaker; remove #whitewins to let White only block";
            return Err(reader.error(row[0], cause));
        }
    }
    Ok(())
}

fn check_headings(sections: &Sections, reader: &Reader) -> Result<()> {
    let times = FxHashSet::from_iter(sections.names("times"));
    let mut black_turns = sections.names("blackturns").into_iter();
    if let Some(other) = sections
        .names("version")
        .iter()
        .find(|&&name| name != "1.0")
    {
        let cause = format!("unknown version `{other}`; this release reads version 1.0");
        Err(reader.error(other, cause))
    } else if let Some(turn) = black_turns.find(|turn| !times.contains(turn)) {
        Err(reader.error(turn, format!("`{turn}` is not among the #times")))
    } else if sections.rows("blackwins").is_empty() {
        let cause = "#blackwins lists no set, and the file has no Hex board either";
        Err(reader.error(sections.heading("blackwins"), cause))
    } else {
        Ok(())
    }
}

/// For a file that [`has_only_sets`].
pub(crate) fn read(reader: &mut Reader) -> Result<RawGraph> {
    let sections = Sections::read(reader, KEYWORDS, "a game with winning sets")?;
    check_headings(&sections, reader)?;
    let mut raw = RawGraph::default();
    for name in sections.names("positions") {
        raw.vertex(name);
    }
    for (keyword, owner) in INITIALS.into_iter().zip(Player::BOTH) {
        let stones = cells(&sections.names(keyword), &raw, reader)?.into_iter();
        raw.vertex_stones.extend(stones.map(|cell| (cell, owner)));
    }
    let rows = sections.rows("blackwins").iter();
    let sets: Vec<_> = rows.map(|row| cells(row, &raw, reader)).try_collect()?;
    refuse_white_sets(&sections, &sets, &raw, reader)?;
    raw.to_move = sections.to_move(reader, "Maker–Breaker")?;

    let free_cells = raw.count().saturating_sub(raw.vertex_stones.len());
    sections.warn_of_bound(reader, free_cells);
    if !cells(&sections.names("firstmoves"), &raw, reader)?.is_empty() {
        let cause = "#firstmoves is ignored, and any first move is allowed";
        reader.warn(sections.heading("firstmoves"), cause);
    }
    raw.sets = Some(sets);
    raw.own.game = Some(&MakerBreaker);
    Ok(raw)
}

/// A set is a line of names, and an empty line is passed over.
pub(crate) fn admit(game: &Game) -> Result<()> {
    if game.sets().is_empty() || game.sets().iter().any(Vec::is_empty) {
        return Err(Error::bad_settings(
            "a .pg file cannot hold an empty set, or a game with no sets; write it as JSON",
        ));
    }
    Ok(())
}

pub(crate) fn write(labelled: &LabelledGame, out: &mut dyn Write) -> io::Result<()> {
    let (game, names) = (&labelled.game, cell_names(labelled));
    let line = |cells: &[Vertex]| cells.iter().map(|&cell| &names[cell as usize]).join(" ");
    let free_cells = names.len() - game.setup().each_stone().count();
    write_turns(free_cells, game.to_move(), out)?;
    writeln!(out, "#positions\n{}", names.join(" "))?;
    for (keyword, stones) in INITIALS.into_iter().zip(&game.setup().stones) {
        if !stones.is_empty() {
            writeln!(out, "#{keyword}\n{}", line(stones))?;
        }
    }
    writeln!(out, "#blackwins")?;
    game.sets()
        .iter()
        .try_for_each(|set| writeln!(out, "{}", line(set)))
}
