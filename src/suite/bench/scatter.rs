//! The scatter plot of two solvers: a point for each instance, with one's time across and the other's up.

use itertools::Itertools;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::charts::{ANSWERS, label};
use super::{Outcome, Report, Run};
use crate::base::chart::{
    COLOURS, Drawn, FONT, GREY, LEAST_SECONDS, MOST_LOG_TICKS, dashes, plain,
};

/// The width and height of the part with the axes.
const SIDE: u32 = 640;
const KEY_WIDTH: u32 = 200;

/// Where runs lie on either axis.
struct Scale {
    least: f64,
    /// Timeouts lie here.
    limit: f64,
    /// The factor from `limit` to the line for all other runs that solved nothing.
    gap: f64,
}

impl Scale {
    fn new(report: &Report) -> Self {
        let limit = report.timeout.max(2.0 * LEAST_SECONDS);
        let times = report.runs.iter().filter_map(Run::solved_in);
        let fastest = times.fold(limit / 10.0, f64::min).max(LEAST_SECONDS);
        let least = 10f64.powf(fastest.log10().floor());
        Self {
            least,
            limit,
            gap: (limit / least).powf(0.06),
        }
    }

    fn failed(&self) -> f64 {
        self.limit * self.gap
    }

    fn place(&self, run: &Run) -> f64 {
        match run.solved_in() {
            Some(seconds) => seconds.clamp(self.least, self.limit),
            None if run.status == Outcome::Timeout => self.limit,
            None => self.failed(),
        }
    }
}

/// `pair` has the places of the two solvers among all.
pub(super) fn draw(report: &Report, pair: [usize; 2]) -> String {
    let mut svg = String::new();
    try_draw(&mut svg, report, pair).expect("drawing into a string cannot fail");
    svg
}

fn try_draw(svg: &mut String, report: &Report, pair: [usize; 2]) -> Drawn {
    let area = SVGBackend::with_string(svg, (SIDE + KEY_WIDTH, SIDE)).into_drawing_area();
    area.fill(&WHITE)?;
    let scale = Scale::new(report);
    let (least, most) = (scale.least / scale.gap.sqrt(), scale.failed() * scale.gap);
    let mut chart = ChartBuilder::on(&area.split_horizontally(SIDE).0)
        .caption("Time on each instance", ("sans-serif", 22))
        .margin(16)
        .x_label_area_size(48)
        .y_label_area_size(76)
        .build_cartesian_2d((least..most).log_scale(), (least..most).log_scale())?;
    let axis = |solver: usize| format!("{}, seconds", label(&report.scores[solver].solver));
    // Past the limit, a place no longer stands for a time.
    let tick = |time: &f64| match *time > scale.limit * 1.001 {
        true => String::new(),
        false => plain(time),
    };
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(FONT)
        .x_labels(MOST_LOG_TICKS)
        .y_labels(MOST_LOG_TICKS)
        .x_label_formatter(&tick)
        .y_label_formatter(&tick)
        .x_desc(axis(pair[0]))
        .y_desc(axis(pair[1]))
        .draw()?;
    let diagonal = [(least, least), (scale.failed(), scale.failed())];
    chart.draw_series(LineSeries::new(diagonal, GREY))?;
    let timeout = format!("timeout, {} s", plain(&report.timeout));
    for (at, words) in [(scale.limit, &*timeout), (scale.failed(), "other failure")] {
        chart.draw_series(dashes([(least, at), (at, at)]))?;
        chart.draw_series(dashes([(at, least), (at, at)]))?;
        let (x, y) = chart.backend_coord(&(least, at));
        let above = TextStyle::from(("sans-serif", 15)).pos(Pos::new(HPos::Left, VPos::Bottom));
        area.draw_text(words, &above, (x + 6, y - 7))?;
    }

    let by_answer = report
        .instances()
        .into_group_map_by(|runs| runs[0].expected);
    let mut row = (SIDE as i32 + 8, 66);
    for (kind, (answer, word)) in ANSWERS.into_iter().enumerate() {
        let Some(instances) = by_answer.get(&answer) else {
            continue;
        };
        for runs in instances {
            if let [Some(across), Some(up)] = pair.map(|solver| runs.get(solver)) {
                let point = (scale.place(across), scale.place(up));
                mark(&area, kind, chart.backend_coord(&point))?;
            }
        }
        mark(&area, kind, row)?;
        let words = format!("{word} ({})", instances.len());
        area.draw(&Text::new(words, (row.0 + 12, row.1 - 6), FONT))?;
        row.1 += 22;
    }
    Ok(area.present()?)
}

/// Each answer has its own shape as well as its own colour, for a page in black and white.
fn mark(area: &DrawingArea<SVGBackend, Shift>, kind: usize, (x, y): (i32, i32)) -> Drawn {
    let style = COLOURS[kind].mix(0.7).filled();
    Ok(match kind {
        0 => area.draw(&Circle::new((x, y), 4, style)),
        1 => area.draw(&TriangleMarker::new((x, y), 6, style)),
        _ => area.draw(&Rectangle::new([(x - 4, y - 4), (x + 4, y + 4)], style)),
    }?)
}
