//! Line charts as SVG, with a logarithmic vertical axis.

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

/// A name, and its points from left to right.
pub(crate) type Line = (String, Vec<(f64, f64)>);

/// Each solver's times in ascending order, against the number of instances solved.
pub(crate) fn cactus(title: &str, times: Vec<(String, Vec<f64>)>) -> String {
    let line = |(name, mut times): (String, Vec<f64>)| {
        times.sort_by(f64::total_cmp);
        (name, (1..).map(f64::from).zip(times).collect())
    };
    seconds_chart(title, "instances solved", &times.into_iter().map(line).collect::<Vec<_>>())
}

pub(crate) fn seconds_chart(title: &str, across: &str, lines: &[Line]) -> String {
    let mut svg = String::new();
    draw(&mut svg, title, across, lines).expect("drawing into a string cannot fail");
    svg
}

fn draw(svg: &mut String, title: &str, across: &str, lines: &[Line]) -> Result<(), Box<dyn std::error::Error>> {
    const SHORTEST: f64 = 0.001;
    let points = || lines.iter().flat_map(|(_, points)| points);
    let (right, top) =
        points().fold((1.0, 10.0 * SHORTEST), |(right, top), point| (point.0.max(right), point.1.max(top)));
    let area = SVGBackend::with_string(svg, (900, 520)).into_drawing_area();
    area.fill(&WHITE)?;
    let (plot, key) = area.split_horizontally(660);
    let mut chart = ChartBuilder::on(&plot)
        .caption(title, ("sans-serif", 22))
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(64)
        .build_cartesian_2d(0..right as u64 + 1, (SHORTEST..2.0 * top).log_scale())?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(("sans-serif", 16))
        .x_desc(across)
        .y_desc("seconds")
        .draw()?;
    for (index, (name, points)) in lines.iter().enumerate() {
        // Past the last colour, markers are hollow.
        let colour = COLOURS[index % COLOURS.len()];
        let marker = if index < COLOURS.len() { colour.filled() } else { colour.stroke_width(1) };
        let points = || points.iter().map(|&(x, y)| (x as u64, y.max(SHORTEST)));
        chart.draw_series(LineSeries::new(points(), colour.stroke_width(2)))?;
        chart.draw_series(points().step_by(1 + points().len() / 100).map(|point| Circle::new(point, 3, marker)))?;
        let y = 60 + 22 * index as i32;
        key.draw(&Circle::new((8, y + 6), 5, marker))?;
        key.draw(&Text::new(name.as_str(), (20, y), ("sans-serif", 16)))?;
    }
    Ok(area.present()?)
}
