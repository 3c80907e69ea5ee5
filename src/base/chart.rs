//! Line charts as SVG.

use std::ops::Range;

use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;

/// Okabe and Ito's colours, which suit colour-blind readers.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

const WIDTH: u32 = 900;
const HEIGHT: u32 = 520;
const KEY_ROWS: usize = 20;

/// A name, and its points from left to right.
pub(crate) type Line = (String, Vec<(f64, f64)>);

/// Each solver's times in ascending order, against the number of instances solved.
pub(crate) fn cactus(title: &str, times: Vec<(String, Vec<f64>)>) -> String {
    let line = |(name, mut times): (String, Vec<f64>)| {
        times.sort_by(f64::total_cmp);
        (name, (1..).map(f64::from).zip(times).collect())
    };
    seconds_chart(
        title,
        "instances solved",
        &times.into_iter().map(line).collect::<Vec<_>>(),
    )
}

pub(crate) fn seconds_chart(title: &str, across: &str, lines: &[Line]) -> String {
    logarithmic([title, across, "seconds"], [0.0, 0.001], lines)
}

/// `names` are those of the chart and its two axes. `least` is the lower left corner.
pub(crate) fn logarithmic(names: [&str; 3], least: [f64; 2], lines: &[Line]) -> String {
    let floored = |(name, points): &Line| {
        (
            name.clone(),
            points.iter().map(|&(x, y)| (x, y.max(least[1]))).collect(),
        )
    };
    let lines: Vec<Line> = lines.iter().map(floored).collect();
    let [right, top] = extreme(&lines, [least[0] + 1.0, 10.0 * least[1]], f64::max);
    draw(
        names,
        (
            least[0]..right.floor() + 1.0,
            (least[1]..2.0 * top).log_scale(),
        ),
        &lines,
    )
}

/// Its axes take in every point, and the origin.
pub(crate) fn linear(names: [&str; 3], lines: &[Line]) -> String {
    let ([left, bottom], [right, top]) = (
        extreme(lines, [0.0; 2], f64::min),
        extreme(lines, [0.0; 2], f64::max),
    );
    let margin = 0.05 * (top - bottom).max(1.0);
    draw(names, (left..right, bottom - margin..top + margin), lines)
}

/// Charts from top to bottom, as one SVG.
pub(crate) fn stacked(charts: &[String]) -> String {
    let lowered = |(index, chart): (u32, &String)| {
        format!(
            "<g transform=\"translate(0 {})\">\n{chart}</g>\n",
            index * HEIGHT
        )
    };
    let (charts, height) = (
        (0..).zip(charts).map(lowered).collect::<String>(),
        HEIGHT * charts.len() as u32,
    );
    let size = format!(r#"width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}""#);
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\" {size}>\n{charts}</svg>\n")
}

fn extreme(lines: &[Line], start: [f64; 2], pick: fn(f64, f64) -> f64) -> [f64; 2] {
    lines
        .iter()
        .flat_map(|(_, points)| points)
        .fold(start, |[x, y], point| [pick(x, point.0), pick(y, point.1)])
}

fn draw<Y: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>>(
    names: [&str; 3],
    ranges: (Range<f64>, Y),
    lines: &[Line],
) -> String {
    let mut svg = String::new();
    try_draw(&mut svg, names, ranges, lines).expect("drawing into a string cannot fail");
    svg
}

fn try_draw<Y: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>>(
    svg: &mut String,
    [title, across, up]: [&str; 3],
    ranges: (Range<f64>, Y),
    lines: &[Line],
) -> Result<(), Box<dyn std::error::Error>> {
    let area = SVGBackend::with_string(svg, (WIDTH, HEIGHT)).into_drawing_area();
    area.fill(&WHITE)?;
    let (plot, key) = area.split_horizontally(660);
    let mut chart = ChartBuilder::on(&plot)
        .caption(title, ("sans-serif", 22))
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(76)
        .build_cartesian_2d(ranges.0, ranges.1)?;
    let plain = |number: &f64| ((number * 1e6).round() / 1e6 + 0.0).to_string();
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(("sans-serif", 16))
        .x_label_formatter(&plain)
        .y_label_formatter(&plain)
        .x_desc(across)
        .y_desc(up)
        .draw()?;
    for (index, (name, points)) in lines.iter().enumerate() {
        // Past the last colour, markers are hollow.
        let colour = COLOURS[index % COLOURS.len()];
        let marker = if index < COLOURS.len() {
            colour.filled()
        } else {
            colour.stroke_width(1)
        };
        let points = || points.iter().copied();
        chart.draw_series(LineSeries::new(points(), colour.stroke_width(2)))?;
        chart.draw_series(
            points()
                .step_by(1 + points().len() / 40)
                .map(|point| Circle::new(point, 3, marker)),
        )?;
        let (x, y) = (
            240 * (index / KEY_ROWS) / lines.len().div_ceil(KEY_ROWS),
            60 + 22 * (index % KEY_ROWS),
        );
        let (x, y) = (x as i32, y as i32);
        key.draw(&Circle::new((x + 8, y + 6), 5, marker))?;
        key.draw(&Text::new(name.as_str(), (x + 20, y), ("sans-serif", 16)))?;
    }
    Ok(area.present()?)
}
