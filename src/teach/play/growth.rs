//! How the work of solving geography grows with the graph.

use serde::Serialize;

use crate::base::budget::{Budget, Stop};
use crate::base::chart::{self, Line};
use crate::base::rng::Rng;
use crate::game::search::{Engine, Request, solve};
use crate::games::Kind;
use crate::suite::families::random_graph;

const GRAPHS: usize = 200;
const DEGREE: usize = 3;

#[derive(Serialize)]
pub(super) struct Growth {
    svg: String,
    pub lines: Vec<Line>,
    graphs: usize,
    conclusion: String,
}

/// `lines` end with those of the plain search, the search with a table, and the matching.
fn conclusion(lines: &[Line]) -> String {
    let growth = |(_, points): &Line| points[points.len() - 1].1 / points[0].1;
    let [.., (_, points), with_table, matching] = lines else {
        unreachable!("there are four lines");
    };
    format!(
        "From {} to {} vertices, the search of directed geography grows {:.0}-fold, and the matching \
         that solves undirected geography only {:.0}-fold. Directed geography is PSPACE-complete, and all known \
         methods for it take exponential time at worst. Without the arrows, it is solved in polynomial time.",
        points[0].0,
        points[points.len() - 1].0,
        growth(with_table),
        growth(matching)
    )
}

pub(super) fn measure(budget: &Budget) -> Result<Growth, Stop> {
    let sizes = || 4..=15;
    let line = |name: &str, kind, engine| {
        let mean = |size: usize| {
            // Both searches of directed graphs meet the same ones.
            let (mut rng, mut meter) = (Rng::new(size as u64), budget.meter());
            for _ in 0..GRAPHS {
                solve(
                    &random_graph(kind, size, DEGREE, &mut rng),
                    &Request {
                        engine,
                        ..Request::default()
                    },
                    &mut meter,
                )?;
            }
            Ok((size as f64, meter.nodes as f64 / GRAPHS as f64))
        };
        Ok((
            name.to_owned(),
            sizes().map(mean).collect::<Result<_, Stop>>()?,
        ))
    };
    let lines = vec![
        (
            "bound n·2^(n−1)".to_owned(),
            sizes()
                .map(|size| (size as f64, (size << (size - 1)) as f64))
                .collect(),
        ),
        line("without the table", Kind::Geography, Engine::NoTable)?,
        line("with the table", Kind::Geography, Engine::Naive)?,
        line(
            "undirected, by matching",
            Kind::UndirectedGeography,
            Engine::Auto,
        )?,
    ];
    let svg = chart::logarithmic(
        [
            "Solving random geography",
            "vertices, n",
            "positions explored",
        ],
        [3.0, 1.0],
        &lines,
    );
    Ok(Growth {
        svg,
        conclusion: conclusion(&lines),
        lines,
        graphs: GRAPHS,
    })
}
