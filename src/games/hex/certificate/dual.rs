//! The dual of a Hex position on a plane graph.
//!
//! Delete Red's stones, join the terminals by an extra edge, and draw the result on the sphere. A
//! chain of faces and red cells from one side of that edge to the other closes a curve that
//! separates the terminals and meets the rest of the graph only in red cells, so Red has won.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::budget::Meter;
use crate::base::refusal::{Refusal, require};
use crate::game::{Game, Player, Position, Vertex};
use crate::games::hex::{Cells, Connection, HEX};

/// Checks by Euler's formula that `rotation` is a drawing on the sphere. Cells that share a face are neighbours.
pub(crate) fn cells(
    game: &Game,
    hex: &Connection,
    rotation: &[Vec<Vertex>],
    meter: &mut Meter,
) -> Result<Cells, Refusal> {
    require(game.is(&HEX), "only hex has a dual")?;
    let position = Position::new(game);
    let is_present = |ends: &[Vertex; 2]| {
        ends[0] != ends[1]
            && ends
                .iter()
                .all(|&end| position.owner(end) != Some(Player::RED))
    };
    let edges = game
        .edges()
        .chain([[hex.source, hex.target]])
        .filter(is_present);
    let arcs: BTreeSet<[Vertex; 2]> = edges.flat_map(|[a, b]| [[a, b], [b, a]]).collect();

    // Arriving at a vertex, a face leaves by the next edge in turning order.
    let mut turns = BTreeMap::new();
    for (centre, around) in (0..).zip(rotation) {
        for (&from, &to) in around.iter().zip(around.iter().cycle().skip(1)) {
            require(
                turns.insert([from, centre], [centre, to]).is_none(),
                "the rotation lists an edge twice",
            )?;
        }
    }
    require(
        turns.keys().eq(&arcs),
        "the rotation does not list exactly the edges of the graph",
    )?;

    require(
        position.winner() != Some(Player::BLUE),
        "Blue has won already",
    )?;

    let (mut component, mut stack) = (BTreeSet::from([hex.source]), vec![hex.source]);
    while let Some(vertex) = stack.pop() {
        stack.extend(
            rotation[vertex as usize]
                .iter()
                .filter(|&&next| component.insert(next)),
        );
    }
    let arcs: Vec<[Vertex; 2]> = arcs
        .into_iter()
        .filter(|[from, _]| component.contains(from))
        .collect();
    let mut faces: Vec<Vec<Vertex>> = Vec::new();
    for (index, &first) in [[hex.source, hex.target], [hex.target, hex.source]]
        .iter()
        .chain(&arcs)
        .enumerate()
    {
        let face: Vec<_> = std::iter::successors(turns.remove(&first), |arc| turns.remove(arc))
            .map(|[from, _]| from)
            .collect();
        require(
            index >= 2 || !face.is_empty(),
            "the terminals are cut apart already, which needs no dual",
        )?;
        faces.extend((!face.is_empty()).then_some(face));
    }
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
