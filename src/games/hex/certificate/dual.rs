//! Checks a drawing of a Hex position, and builds the board on which Red is the one to connect.
//!
//! The idea: delete Red's stones, join the terminals by an extra edge, and draw the result on the sphere.
//! A chain of faces and red cells from one side of that edge to the other closes a curve that separates
//! the terminals and meets the rest of the graph only in red cells, so Red has won.
//!
//! The invariant: tracing a face uses up its arcs, so each arc is counted in exactly one face.
//!
//! The source: Euler's formula confirms the drawing, and the Jordan curve theorem gives the separation.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::budget::Meter;
use crate::base::refusal::{Refusal, require};
use crate::game::{Game, Player, Position, Vertex};
use crate::games::hex::{Cells, Connection, is_plain_hex};

/// An edge, taken from its first end to its second.
type DirectedEdge = [Vertex; 2];
/// For each arc, the next one round its face.
type Turns = BTreeMap<DirectedEdge, DirectedEdge>;

/// Both directions of the extra edge and of every other, except for loops and edges at Red's stones.
fn drawn_arcs(game: &Game, hex: &Connection, position: &Position) -> BTreeSet<DirectedEdge> {
    let is_red = |vertex: Vertex| position.owner(vertex) == Some(Player::RED);
    let is_drawn = |&[a, b]: &DirectedEdge| a != b && !is_red(a) && !is_red(b);
    let edges = game.edges().chain([[hex.source, hex.target]]);
    edges
        .filter(is_drawn)
        .flat_map(|[a, b]| [[a, b], [b, a]])
        .collect()
}

/// Arriving at a vertex, a face leaves by the next edge in turning order.
fn turns_of(rotation: &[Vec<Vertex>]) -> Result<Turns, Refusal> {
    let mut turns = Turns::new();
    for (centre, around) in (0..).zip(rotation) {
        for (&from, &to) in around.iter().zip(around.iter().cycle().skip(1)) {
            let earlier = turns.insert([from, centre], [centre, to]);
            require(earlier.is_none(), "the rotation lists an edge twice")?;
        }
    }
    Ok(turns)
}

fn component_of(root: Vertex, rotation: &[Vec<Vertex>]) -> BTreeSet<Vertex> {
    let mut component = BTreeSet::from([root]);
    let mut stack = vec![root];
    while let Some(vertex) = stack.pop() {
        for &next in &rotation[vertex as usize] {
            if component.insert(next) {
                stack.push(next);
            }
        }
    }
    component
}

/// The vertices round each face. The first two faces are those on either side of the extra edge.
fn trace_faces(
    hex: &Connection,
    arcs: &BTreeSet<DirectedEdge>,
    mut turns: Turns,
) -> Result<Vec<Vec<Vertex>>, Refusal> {
    let extra_edge = [[hex.source, hex.target], [hex.target, hex.source]];
    let mut faces = Vec::new();
    for (index, &first) in extra_edge.iter().chain(arcs).enumerate() {
        // The face stays empty if it has been traced from another of its arcs.
        let mut face = Vec::new();
        let mut arc = first;
        while let Some(next) = turns.remove(&arc) {
            face.push(next[0]);
            arc = next;
        }
        require(
            index >= 2 || !face.is_empty(),
            "the terminals are cut apart already, which needs no dual",
        )?;
        if !face.is_empty() {
            faces.push(face);
        }
    }
    Ok(faces)
}

/// Checks by Euler's formula that `rotation` is a drawing on the sphere. Cells that share a face are neighbours.
pub(crate) fn cells(
    game: &Game,
    hex: &Connection,
    rotation: &[Vec<Vertex>],
    meter: &mut Meter,
) -> Result<Cells, Refusal> {
    require(is_plain_hex(game), "only hex has a dual")?;
    let position = Position::new(game);
    let mut arcs = drawn_arcs(game, hex, &position);
    let turns = turns_of(rotation)?;
    require(
        turns.keys().eq(&arcs),
        "the rotation does not list exactly the edges of the graph",
    )?;

    require(
        position.winner() != Some(Player::BLUE),
        "Blue has won already",
    )?;

    let component = component_of(hex.source, rotation);
    arcs.retain(|[from, _]| component.contains(from));
    let mut faces = trace_faces(hex, &arcs, turns)?;
    require(
        component.len() + faces.len() == arcs.len() / 2 + 2,
        "the rotation is not a drawing in the plane",
    )?;

    let mut next = vec![Vec::new(); game.num_vertices()];
    for face in &mut faces {
        face.retain(|&vertex| position.is_free(vertex));
        for &cell in face.iter() {
            meter.work(4 * face.len())?;
            next[cell as usize].extend(face.iter().filter(|&&other| other != cell));
        }
    }
    Ok(Cells {
        free: position.moves(),
        next,
        at_source: faces[0].clone(),
        at_target: faces[1].clone(),
        is_joined: false,
    })
}
