//! Finds gadgets by search.
//!
//! A [`Sketch`] is a gadget file in which some gadgets are *holes*, written like `clause: ?`.
//! [`synthesize`] fills them with as few vertices as it can, and proves the result right for every formula.
//!
//! ```
//! use gadgetry::synthesis::{Settings, Sketch, synthesize};
//!
//! let sketch: Sketch = "game geography\nexists: ?\nforall: ?\nmatrix: ?\nclause: ?\nwire: ?".parse()?;
//! let found = synthesize(&sketch, &Settings::default(), &|_| {})?;
//! assert!(found.gadgets.unwrap().text().contains("true:"));
//! # Ok::<(), gadgetry::Error>(())
//! ```

mod bookmarks;
mod geography;
mod hex;
mod plan;
mod report;
mod search;
mod small_board;
mod trials;

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use bookmarks::Bookmarks;
use itertools::Itertools;
pub use report::{Progress, Search, Synthesis};
use search::Searcher;
use trials::Trials;

use crate::api;
use crate::audit::{Assumption, Unproved};
use crate::base::budget::SearchLimits;
use crate::base::error::{Error, Result};
use crate::base::host::Stopwatch;
use crate::base::input::source::{InputLimits, read_file};
use crate::base::shard::Shard;
use crate::reductions::Target;
use crate::reductions::gadgets::{self, Slot, prove, read};

/// A gadget file that may have holes.
#[derive(Clone, Debug)]
pub struct Sketch(gadgets::Sketch);

impl Sketch {
    /// Reads a gadget file.
    pub fn read(path: impl AsRef<Path>, limits: &InputLimits) -> Result<Self> {
        let path = path.as_ref();
        let sketch: Result<Self> = read_file(path, limits)?.parse();
        sketch.map_err(|error| error.in_file(path.display()))
    }
}

impl FromStr for Sketch {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        read::parse_sketch(text).map(Self)
    }
}

/// What to search for, and for how long.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Whether to try, once the holes are filled, to replace each gadget by one with fewer vertices.
    pub shrink: bool,
    /// The claims need hold only for the formulas that satisfy all of these.
    pub assumptions: Vec<Assumption>,
    /// How long to search. The default is an hour.
    pub budget: Duration,
    /// The part of the candidates to try, if not all.
    pub shard: Option<Shard>,
    /// A file that notes how far the search has come. A later search goes on from there, and removes it at the end.
    pub bookmarks: Option<PathBuf>,
    /// The threads and the memory. A limit on time or steps is for the whole search.
    pub limits: SearchLimits,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            shrink: false,
            assumptions: Vec::new(),
            budget: Duration::from_secs(3600),
            shard: None,
            bookmarks: None,
            limits: SearchLimits::default(),
        }
    }
}

/// The sketch in which one gadget is a hole. In geography, a variable's pads depend on it, and are holes too.
fn opened(sketch: &gadgets::Sketch, number: usize) -> Result<gadgets::Sketch> {
    let all = sketch.gadgets.all();
    let mut replacements = vec![(number, format!("{}: ?", all[number].place()))];
    if all[number].slots[0].is_variable() && sketch.gadgets.target != Target::Hex {
        let gaps = ["start", "exists", "forall"]
            .iter()
            .cartesian_product(["exists", "forall", "matrix"]);
        let hole = format!(
            "pad {}: ?",
            gaps.map(|(a, b)| format!("{a} {b}")).join(", ")
        );
        let pads = all.iter().positions(|gadget| gadget.slots[0].is_pad());
        replacements.extend(pads.map(|pad| (pad, String::new())));
        match replacements.get_mut(1) {
            Some((_, first_pad)) => *first_pad = hole,
            None => replacements[0].1 += &format!("\n\n{hole}"),
        }
    }
    read::parse_sketch(&sketch.replaced(&replacements))
}

/// Tries the smallest gadgets first, since their searches end soonest. A gain may allow another, so it then starts again.
fn shrink(mut text: String, searcher: &mut Searcher) -> Result<String> {
    'smaller: loop {
        let sketch = read::parse_sketch(&text)?;
        let by_size = sketch
            .gadgets
            .all()
            .iter()
            .enumerate()
            .sorted_by_key(|(_, gadget)| gadget.vertices.len());
        for (number, gadget) in by_size {
            // In geography, the number of moves in the other gadgets decides where the pads go.
            let is_fixed = gadget.slots[0].is_pad()
                && gadget.vertices.len() == 1
                && sketch.gadgets.target != Target::Hex;
            let Some(most) = gadget.vertices.len().checked_sub(1).filter(|_| !is_fixed) else {
                continue;
            };
            if let Some(smaller) = searcher.fill(&opened(&sketch, number)?, Some(most))? {
                text = smaller;
                continue 'smaller;
            } else if searcher.stopped.is_some() {
                break;
            }
        }
        return Ok(text);
    }
}

fn admit(sketch: &gadgets::Sketch, settings: &Settings) -> Result<()> {
    let gadgets = &sketch.gadgets;
    if !gadgets::PROVABLE.contains(&gadgets.target) {
        return Err(Error::bad_settings(
            Unproved::Target(gadgets.target).to_string(),
        ));
    }
    let is_wire_open = gadgets
        .all()
        .iter()
        .zip(&sketch.spans)
        .any(|(gadget, span)| gadget.slots[0] == Slot::Wire && span.is_hole);
    if is_wire_open && gadgets.literals().is_none() {
        return Err(Error::bad_settings(
            "a wire is found only if each variable's gadget has the vertices `x` and `¬x`",
        ));
    }
    let mut checked = crate::audit::Settings::default();
    (checked.to, checked.assumptions) = (
        Some(api::Output::Target(gadgets.target)),
        settings.assumptions.clone(),
    );
    crate::audit::Audit::new(crate::audit::Subject::built_in(), checked).map(drop)
}

/// Fills the holes of a sketch with the smallest gadgets that it can find, and proves them.
///
/// `report` is told now and then how far the search has come, perhaps on another thread. That nothing was
/// found is no error. This fails if the target has no lemmas, or the bookmarks cannot be read or written.
pub fn synthesize(
    sketch: &Sketch,
    settings: &Settings,
    report: &(dyn Fn(&Progress) + Sync),
) -> Result<Synthesis> {
    let (begun, sketch) = (Stopwatch::start(), &sketch.0);
    admit(sketch, settings)?;
    let trials = Trials::new(&sketch.gadgets, &settings.assumptions);
    let bookmarks = Bookmarks::open(settings.bookmarks.as_deref())?;
    let mut searcher = Searcher::new(&trials, settings, bookmarks, report);
    let mut obstacle = trials.obstacle(sketch, &settings.assumptions);
    let mut text = None;
    if obstacle.is_none() && sketch.spans.iter().any(|span| span.is_hole) {
        text = searcher.fill(sketch, None)?;
    } else if obstacle.is_none() {
        let unproved = prove(&sketch.gadgets, &settings.limits.start()).err();
        obstacle = unproved
            .map(|unproved| Unproved::of(unproved).to_string())
            .or_else(|| trials.breach(&sketch.gadgets));
        text = obstacle.is_none().then(|| sketch.gadgets.text.to_string());
    }
    if settings.shrink {
        text = text.map(|text| shrink(text, &mut searcher)).transpose()?;
    }
    // What is returned is proved as it is written, even if the search has been cut short.
    let gadgets = text.map(|text| text.parse::<api::Gadgets>()).transpose()?;
    if let Some(Err(unproved)) = gadgets
        .as_ref()
        .map(|found| prove(&found.0, &SearchLimits::default().start()))
    {
        return Err(Error::internal(format!(
            "the gadgets that were found fail as text: {}",
            Unproved::of(unproved)
        )));
    }
    searcher.close()?;
    Ok(Synthesis {
        is_unchanged: gadgets
            .as_ref()
            .is_some_and(|found| found.text() == &*sketch.gadgets.text),
        samples: trials.samples.len(),
        gadgets,
        obstacle,
        stopped: searcher.stopped,
        searches: searcher.searches,
        shapes: plan::assumed_shapes(sketch.gadgets.target),
        candidates: searcher.candidates,
        seconds: begun.seconds(),
        shard: settings.shard,
    })
}

#[cfg(test)]
mod tests;
