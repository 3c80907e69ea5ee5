//! A picture as SVG. Colours are attributes, which any program reads and a page's style sheet overrides.

use std::io::{self, Write};

use kurbo::{PathEl, Point};

use super::shapes::{Figure, Group, Picture, Shape};
use crate::base::output::xml_text;

fn rounded(number: f64) -> f64 {
    (number * 10.0).round() / 10.0 + 0.0
}

fn step(element: PathEl) -> String {
    let pair = |point: Point| format!("{} {}", rounded(point.x), rounded(point.y));
    match element {
        PathEl::MoveTo(to) => format!("M{}", pair(to)),
        PathEl::LineTo(to) => format!("L{}", pair(to)),
        PathEl::QuadTo(by, to) => format!("Q{} {}", pair(by), pair(to)),
        PathEl::CurveTo(first, second, to) => {
            format!("C{} {} {}", pair(first), pair(second), pair(to))
        }
        PathEl::ClosePath => "Z".to_owned(),
    }
}

fn write_shape(shape: &Shape, out: &mut dyn Write) -> io::Result<()> {
    let mut paint = format!(r#"class="{}""#, shape.class);
    if let Some(fill) = shape.fill {
        paint += &format!(r##" fill="#{fill:06x}""##);
    }
    if let Some((colour, width)) = shape.stroke {
        paint += &format!(r##" stroke="#{colour:06x}" stroke-width="{width}""##);
    }
    if let Some([dash, gap]) = shape.dash {
        paint += &format!(r#" stroke-dasharray="{dash} {gap}""#);
    }
    match &shape.figure {
        Figure::Path(path) => write!(
            out,
            r#"<path {paint} d="{}"/>"#,
            path.iter().map(step).collect::<String>()
        ),
        Figure::Box(rect) => {
            let [x, y] = [rect.origin().x, rect.origin().y].map(rounded);
            let [width, height] = [rect.width(), rect.height()].map(rounded);
            let radius = rounded(rect.radii().top_left);
            write!(
                out,
                r#"<rect {paint} x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"/>"#
            )
        }
        Figure::Text {
            at,
            text,
            size,
            is_centred,
        } => {
            let [x, y] = [at.x, at.y + 0.34 * size].map(rounded);
            let text = xml_text(text);
            let anchor = if *is_centred {
                r#" text-anchor="middle""#
            } else {
                ""
            };
            write!(
                out,
                r#"<text {paint} x="{x}" y="{y}" font-size="{size}"{anchor}>{text}</text>"#
            )
        }
    }
}

pub(super) fn write(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let bounds = picture.bounds();
    let [x, y, width, height] = [bounds.x0, bounds.y0, bounds.width(), bounds.height()];
    let size = format!(r#"width="{width}" height="{height}""#);
    write!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{x} {y} {width} {height}" fill="none" "#
    )?;
    write!(
        out,
        r#"font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round" "#
    )?;
    writeln!(out, r#"aria-label="{}">"#, xml_text(&picture.title))?;
    writeln!(
        out,
        r##"<rect class="paper" x="{x}" y="{y}" {size} fill="#ffffff"/>"##
    )?;
    if let Some((window, groups)) = &picture.cutting {
        // An inner picture hides what lies outside it.
        let [x, y, width, height] = [window.x0, window.y0, window.width(), window.height()];
        writeln!(
            out,
            r#"<svg x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}">"#
        )?;
        write_groups(groups, out)?;
        writeln!(out, "</svg>")?;
    }
    write_groups(&picture.groups, out)?;
    writeln!(out, "</svg>")
}

fn write_groups(groups: &[Group], out: &mut dyn Write) -> io::Result<()> {
    for group in groups {
        write!(out, "<g")?;
        for (name, value) in [("data-id", &group.id), ("class", &group.classes.join(" "))] {
            if !value.is_empty() {
                write!(out, r#" {name}="{value}""#)?;
            }
        }
        write!(out, ">")?;
        if !group.tooltip.is_empty() {
            write!(out, "<title>{}</title>", xml_text(&group.tooltip))?;
        }
        for shape in &group.shapes {
            write_shape(shape, out)?;
        }
        writeln!(out, "</g>")?;
    }
    Ok(())
}
