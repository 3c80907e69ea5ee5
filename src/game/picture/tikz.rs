//! A picture as TikZ, which needs no package but `tikz`.

use std::collections::BTreeSet;
use std::io::{self, Write};

use kurbo::{PathEl, Point, QuadBez};
use unicode_normalization::UnicodeNormalization;

use super::shapes::{Figure, Picture, Shape};
use crate::base::error::printable;

/// TeX's dimensions end at 16383 pt, and a PDF page at 14400.
const LONGEST_SIDE: f64 = 14_000.0;

/// From α to ω, and then the capitals that are not Latin letters too.
const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi o \
                     pi rho varsigma sigma tau upsilon phi chi psi omega";
const SYMBOLS: &str = r"¬\neg ∨\vee ∧\wedge ∃\exists ∀\forall ⊥\bot ⊤\top →\rightarrow ↔\leftrightarrow …\ldots ×\times −- <<
    >> || \\backslash {\{ }\} Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Φ\Phi Ψ\Psi Ω\Omega οo";
const LETTERS: &str = r##"#\# $\$ %\% &\& _\_ ^\^{} ~\~{} "\texttt{\char34} `\`{} -- –-- ß\ss ø\o Ø\O æ\ae Æ\AE œ\oe Œ\OE ł\l Ł\L"##;
const ACCENTS: &str = "\u{300}` \u{301}' \u{302}^ \u{303}~ \u{304}= \u{306}u \u{307}. \u{308}\" \u{30a}r \u{30b}H \u{30c}v \u{327}c";

fn look_up(table: &'static str, letter: char) -> Option<&'static str> {
    table
        .split_whitespace()
        .find_map(|entry| entry.strip_prefix(letter))
}

fn escape_letter(letter: char) -> String {
    let accented = || match letter.nfd().collect::<Vec<_>>()[..] {
        [base, accent] if base.is_ascii_alphabetic() => {
            Some(format!(r"\{}{{{base}}}", look_up(ACCENTS, accent)?))
        }
        _ => None,
    };
    let greek = || {
        GREEK
            .split_whitespace()
            .nth((letter as usize).checked_sub('α' as usize)?)
    };
    (look_up(SYMBOLS, letter).map(|symbol| format!("${{{symbol}}}$")))
        .or_else(|| look_up(LETTERS, letter).map(|command| format!("{{{command}{{}}}}")))
        .or_else(|| letter.is_ascii().then(|| letter.to_string()))
        .or_else(accented)
        .or_else(|| greek().map(|name| format!(r"$\{name}$")))
        .unwrap_or_else(|| format!(r"\otherscript{{{letter}}}{{{:04X}}}", letter as u32))
}

pub(crate) fn escape(text: &str) -> String {
    printable(text).nfc().map(escape_letter).collect()
}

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
                escape(text)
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
    writeln!(
        out,
        r"\providecommand\otherscript[2]{{\ifdefined\Umathchar#1\else{{\tiny[U+#2]}}\fi}}"
    )?;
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
    for shape in picture.shapes() {
        writeln!(out, "{}", page.shape(shape))?;
    }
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
