//! Line charts as SVG.

use std::array::IntoIter;
use std::ops::Range;

use plotters::coord::ranged1d::{AsRangedCoord, ValueFormatter};
use plotters::prelude::*;
use unicode_width::UnicodeWidthStr;

/// Okabe and Ito's colours, which suit colour-blind readers.
pub(crate) const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

pub(crate) const GREY: RGBColor = RGBColor(110, 110, 110);
pub(crate) const FONT: (&str, u32) = ("sans-serif", 16);

/// Shorter times are drawn as this.
pub(crate) const LEAST_SECONDS: f64 = 0.001;
/// The time of a point that is drawn as a cross on the time limit.
pub(crate) const TIMED_OUT: f64 = f64::INFINITY;

/// With room for fewer than ten ticks, a logarithmic axis has them only at powers of ten.
pub(crate) const MOST_LOG_TICKS: usize = 9;

const WIDTH: u32 = 900;
const PLOT_WIDTH: u32 = 660;
const HEIGHT: u32 = 520;
const KEY_ROWS: usize = 20;

/// A name, and its points from left to right.
pub(crate) type Line = (String, Vec<(f64, f64)>);

pub(crate) type Drawn = Result<(), Box<dyn std::error::Error>>;

/// What a chart of times has beside its lines.
#[derive(Default)]
pub(crate) struct Timing {
    pub limit: Option<f64>,
    /// A broad, pale line under the others.
    pub best: Option<Line>,
}

/// The times in ascending order, against the number of instances solved.
pub(crate) fn ranked(mut times: Vec<f64>) -> Vec<(f64, f64)> {
    times.sort_by(f64::total_cmp);
    (1..).map(f64::from).zip(times).collect()
}

/// Seconds against a count, whose ticks are whole numbers.
pub(crate) fn seconds_chart([title, across]: [&str; 2], lines: &[Line], timing: &Timing) -> String {
    let lines = Vec::from_iter(lines.iter().map(|line| floored(line, LEAST_SECONDS)));
    let timing = Timing {
        limit: timing.limit.map(|limit| limit.max(LEAST_SECONDS)),
        best: timing
            .best
            .as_ref()
            .map(|line| floored(line, LEAST_SECONDS)),
    };
    let all = [&lines, timing.best.as_slice()].concat();
    let least_top = timing.limit.unwrap_or(0.0).max(10.0 * LEAST_SECONDS);
    let [right, top] = extreme(&all, [1.0, least_top], f64::max);
    let ranges = (
        0.0..right + 1.0,
        (0.9 * LEAST_SECONDS..2.0 * top).log_scale(),
    );
    draw([title, across, "seconds"], ranges, &lines, Some(&timing))
}

fn floored((name, points): &Line, least: f64) -> Line {
    let points = points.iter().map(|&(x, y)| (x, y.max(least)));
    (name.clone(), points.collect())
}

/// `names` are those of the chart and its two axes, which take in every point and the origin.
pub(crate) fn linear(names: [&str; 3], lines: &[Line]) -> String {
    let ([left, bottom], [right, top]) = (
        extreme(lines, [0.0; 2], f64::min),
        extreme(lines, [0.0; 2], f64::max),
    );
    let margin = 0.05 * (top - bottom).max(1.0);
    draw(
        names,
        (left..right, bottom - margin..top + margin),
        lines,
        None,
    )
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
        .map(|&(x, y)| (x, if y == TIMED_OUT { start[1] } else { y }))
        .fold(start, |[x, y], point| [pick(x, point.0), pick(y, point.1)])
}

/// A number with no exponent and no noise in its last digits.
pub(crate) fn plain(number: &f64) -> String {
    ((number * 1e6).round() / 1e6 + 0.0).to_string()
}

/// A generous guess at the width of a name in the key.
fn pixels(name: &str) -> usize {
    8 * name.width() + 5 * name.matches(char::is_uppercase).count()
}

/// The line that marks a limit.
pub(crate) fn dashes(ends: [(f64, f64); 2]) -> DashedLineSeries<IntoIter<(f64, f64), 2>, u32> {
    DashedLineSeries::new(ends, 6, 4, GREY.into())
}

fn draw<Y: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>>(
    names: [&str; 3],
    ranges: (Range<f64>, Y),
    lines: &[Line],
    timing: Option<&Timing>,
) -> String {
    let mut svg = String::new();
    try_draw(&mut svg, names, ranges, lines, timing).expect("drawing into a string cannot fail");
    svg
}

fn try_draw<Y: AsRangedCoord<Value = f64, CoordDescType: ValueFormatter<f64>>>(
    svg: &mut String,
    [title, across, up]: [&str; 3],
    ranges: (Range<f64>, Y),
    lines: &[Line],
    timing: Option<&Timing>,
) -> Drawn {
    let best = timing.and_then(|timing| timing.best.as_ref());
    let limit = timing.and_then(|timing| timing.limit);
    let columns = (lines.len() + best.iter().len()).div_ceil(KEY_ROWS).max(1);
    let mut key_width = (WIDTH - PLOT_WIDTH) as usize;
    if timing.is_some() {
        // These names are the user's, and may be long.
        let longest = lines.iter().map(|(name, _)| pixels(name)).max();
        key_width = key_width.max(columns * (30 + longest.unwrap_or(0)));
    }
    let size = (PLOT_WIDTH + key_width as u32, HEIGHT);
    let area = SVGBackend::with_string(svg, size).into_drawing_area();
    area.fill(&WHITE)?;
    let (plot, key) = area.split_horizontally(PLOT_WIDTH);
    let name_in_key = |index: usize, name: &str, marker: ShapeStyle| -> Drawn {
        let x = (key_width * (index / KEY_ROWS) / columns) as i32;
        let y = (60 + 22 * (index % KEY_ROWS)) as i32;
        key.draw(&Circle::new((x + 8, y + 6), 5, marker))?;
        Ok(key.draw(&Text::new(name, (x + 20, y), FONT))?)
    };

    let Range { start, end } = ranges.0;
    let mut chart = ChartBuilder::on(&plot)
        .caption(title, ("sans-serif", 22))
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(76)
        .build_cartesian_2d(ranges.0, ranges.1)?;
    let mut mesh = chart.configure_mesh();
    if timing.is_some() {
        // With no more ticks than there are whole numbers, none falls between two.
        mesh.x_labels(((end - start) as usize + 1).min(11));
        mesh.y_labels(MOST_LOG_TICKS);
    }
    mesh.light_line_style(TRANSPARENT)
        .label_style(FONT)
        .x_label_formatter(&plain)
        .y_label_formatter(&plain)
        .x_desc(across)
        .y_desc(up)
        .draw()?;
    if let Some(limit) = limit {
        chart.draw_series(dashes([(start, limit), (end, limit)]))?;
        let (x, y) = chart.backend_coord(&(start, limit));
        let words = format!("timeout, {} s", plain(&limit));
        area.draw(&Text::new(words, (x + 6, y - 19), ("sans-serif", 15)))?;
    }
    if let Some((name, points)) = best {
        let pale = RGBColor(200, 200, 200);
        let band = LineSeries::new(points.iter().copied(), pale.filled().stroke_width(8));
        chart.draw_series(band.point_size(4))?;
        name_in_key(lines.len(), name, pale.filled())?;
    }
    for (index, (name, points)) in lines.iter().enumerate() {
        // Past the last colour, markers are hollow.
        let colour = COLOURS[index % COLOURS.len()];
        let marker = if index < COLOURS.len() {
            colour.filled()
        } else {
            colour.stroke_width(1)
        };
        let (timed_out, points): (Vec<_>, Vec<_>) = points
            .iter()
            .copied()
            .partition(|point| point.1 == TIMED_OUT);
        let marked = points.iter().step_by(1 + points.len() / 40);
        chart.draw_series(LineSeries::new(points.clone(), colour.stroke_width(2)))?;
        chart.draw_series(marked.map(|&point| Circle::new(point, 3, marker)))?;
        let cross = |&(x, _): &(f64, f64)| Some(Cross::new((x, limit?), 5, colour.stroke_width(2)));
        chart.draw_series(timed_out.iter().filter_map(cross))?;
        name_in_key(index, name, marker)?;
    }
    Ok(area.present()?)
}
