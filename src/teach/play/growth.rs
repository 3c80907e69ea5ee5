//! How the work of solving geography grows with the graph.

use kurbo::Point;
use serde::Serialize;

use crate::base::budget::{Budget, Stop};
use crate::base::chart::{COLOURS, Line};
use crate::base::rng::Rng;
use crate::game::picture::Picture;
use crate::game::picture::shapes::colour::{FAINT, INK};
use crate::game::picture::shapes::{FONT, Figure, Shape};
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

/// The count is on a logarithmic scale. The plotting library measures its text in a page's document,
/// which a worker lacks, so this chart is made of plain shapes.
fn chart(lines: &[Line]) -> Picture {
    let place =
        |&(size, count): &(f64, f64)| Point::new(52.0 * size, -60.0 * count.max(1.0).log10());
    let (_, highest) = &lines[0];
    let ([left, right], top) = (
        [highest[0].0, highest[highest.len() - 1].0],
        highest[highest.len() - 1].1,
    );
    let label = |at, text: &str| Shape::label(at, text, FONT, INK);
    let mut shapes = Vec::new();
    for count in (0..=top.log10() as i32).map(|power| 10f64.powi(power)) {
        let ends = [left, right].map(|size| place(&(size, count)));
        shapes.push(Figure::line(&ends).stroked("grid", FAINT, 0.6));
        shapes.push(label(ends[0] - (36.0, 0.0), &count.to_string()));
    }
    for &(size, _) in highest {
        shapes.push(label(place(&(size, 1.0)) + (0.0, 18.0), &size.to_string()));
    }
    shapes.push(label(
        place(&(left.midpoint(right), 1.0)) + (0.0, 42.0),
        "vertices, n",
    ));
    shapes.push(label(
        place(&(left, top)) - (0.0, 6.0),
        "positions explored",
    ));
    for ((name, points), (colour, row)) in lines.iter().zip(COLOURS.into_iter().zip(0..)) {
        let colour = u32::from_be_bytes([0, colour.0, colour.1, colour.2]);
        let points = Vec::from_iter(points.iter().map(place));
        let key = place(&(right, top)) + (30.0, 24.0 * f64::from(row));
        shapes.push(Figure::line(&points).stroked("curve", colour, 2.2));
        shapes.push(Figure::disc(key, 5.0).filled("curve", colour));
        shapes.push(Shape::caption(key + (12.0, 0.0), name, FONT));
    }
    Picture::new("Solving random geography", vec![shapes.into()])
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
    Ok(Growth {
        svg: chart(&lines).svg(),
        conclusion: conclusion(&lines),
        lines,
        graphs: GRAPHS,
    })
}
