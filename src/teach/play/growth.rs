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
        lines,
        graphs: GRAPHS,
    })
}
