//! A picture as TikZ, which needs no package but `tikz`.

use std::collections::BTreeSet;
use std::io::{self, Write};

use kurbo::{PathEl, Point, QuadBez};

use super::shapes::{Figure, Group, Picture, Shape};
use crate::base::output::{OTHER_SCRIPT, latex_text};

/// TeX's dimensions end at 16383 pt, and a PDF page at 14400.
const LONGEST_SIDE: f64 = 14_000.0;

struct Page {
    origin: Point,
    /// Points to a pixel.
    scale: f64,
}

impl Page {
    fn new(picture: &Picture) -> Self {
        let bounds = picture.bounds();
        Self {
            origin: bounds.origin(),
            scale: (LONGEST_SIDE / bounds.size().max_side()).min(0.75),
        }
    }

    fn point(&self, point: Point) -> String {
        let offset = (point - self.origin) * self.scale;
        format!("({:.2},{:.2})", offset.x, offset.y)
    }

    fn path(&self, elements: &[PathEl]) -> String {
        let curve = |by: [Point; 3]| {
            let [first, second, to] = by.map(|point| self.point(point));
            format!(" .. controls {first} and {second} .. {to}")
        };
        let step = |(index, element): (usize, &PathEl)| match *element {
            PathEl::MoveTo(to) => format!(" {}", self.point(to)),
            PathEl::LineTo(to) => format!(" -- {}", self.point(to)),
            PathEl::QuadTo(by, to) => {
                let cubic =
                    QuadBez::new(elements[index - 1].end_point().unwrap_or(by), by, to).raise();
                curve([cubic.p1, cubic.p2, to])
            }
            PathEl::CurveTo(first, second, to) => curve([first, second, to]),
            PathEl::ClosePath => " -- cycle".to_owned(),
        };
        elements.iter().enumerate().map(step).collect()
    }

    fn shape(&self, shape: &Shape) -> String {
        let length = |pixels: f64| format!("{:.2}pt", pixels * self.scale);
        let mut options = Vec::new();
        if let Some(fill) = shape.fill {
            options.push(format!("fill=c{fill:06x}"));
        }
        if let Some((colour, width)) = shape.stroke {
            options.push(format!("draw=c{colour:06x}, line width={}", length(width)));
        }
        if let Some(pattern) = shape.dash {
            let [dash, gap] = pattern.map(length);
            options.push(format!("dash pattern=on {dash} off {gap}"));
        }
        let options = options.join(", ");
        match &shape.figure {
            Figure::Path(path) => format!(r"\path[{options}]{};", self.path(path.elements())),
            Figure::Box(rounded) => {
                let (rect, radius) = (rounded.rect(), length(rounded.radii().top_left));
                let [from, to] =
                    [rect.origin(), Point::new(rect.x1, rect.y1)].map(|corner| self.point(corner));
                format!(r"\path[{options}, rounded corners={radius}] {from} rectangle {to};")
            }
            Figure::Text {
                at,
                text,
                size,
                is_centred,
            } => format!(
                r"\node[text=c{:06x}, anchor={}, scale={:.3}] at {} {{{}}};",
                shape.fill.unwrap_or_default(),
                if *is_centred { "base" } else { "base west" },
                size * self.scale / 10.0,
                self.point(*at + (0.0, 0.32 * size)),
                latex_text(text)
            ),
        }
    }
}

/// One `tikzpicture`, for `\input`.
pub(crate) fn write(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let (page, bounds) = (Page::new(picture), picture.bounds());
    let font = r"font=\sffamily\fontsize{10}{12}\selectfont";
    writeln!(
        out,
        r"\begin{{tikzpicture}}[x=1pt, y=-1pt, line join=round, inner sep=0pt, {font}]"
    )?;
    writeln!(
        out,
        "% pdflatex has no font for other scripts, and prints the number of each such letter."
    )?;
    writeln!(out, "{OTHER_SCRIPT}")?;
    let colours = picture
        .shapes()
        .flat_map(|shape| [shape.fill, shape.stroke.map(|(colour, _)| colour)])
        .flatten();
    for colour in colours.collect::<BTreeSet<_>>() {
        writeln!(
            out,
            r"\definecolor{{c{colour:06x}}}{{HTML}}{{{colour:06X}}}"
        )?;
    }
    writeln!(
        out,
        r"\useasboundingbox (0,0) rectangle {};",
        page.point(Point::new(bounds.x1, bounds.y1))
    )?;
    let write_groups = |groups: &[Group], out: &mut dyn Write| {
        let mut shapes = groups.iter().flat_map(|group| &group.shapes);
        shapes.try_for_each(|shape| writeln!(out, "{}", page.shape(shape)))
    };
    if let Some((window, groups)) = &picture.cutting {
        let corners = [window.origin(), Point::new(window.x1, window.y1)];
        let [from, to] = corners.map(|corner| page.point(corner));
        writeln!(out, r"\begin{{scope}}\clip {from} rectangle {to};")?;
        write_groups(groups, out)?;
        writeln!(out, r"\end{{scope}}")?;
    }
    write_groups(&picture.groups, out)?;
    writeln!(out, r"\end{{tikzpicture}}%")
}

/// A document of one page that is just as large as the picture.
pub(crate) fn write_document(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let size = picture.bounds().size() * Page::new(picture).scale;
    writeln!(out, "\\documentclass{{article}}\n\\usepackage{{tikz}}")?;
    let (width, height) = (size.width + 1.0, size.height + 1.0);
    writeln!(
        out,
        r"\usepackage[papersize={{{width:.0}pt,{height:.0}pt}}, margin=0pt]{{geometry}}"
    )?;
    writeln!(out, "\\pagestyle{{empty}}\n\\begin{{document}}\n\\noindent")?;
    write(picture, out)?;
    writeln!(out, r"\end{{document}}")
}
