//! A suite that is chosen from other suites, and its public copy.

mod choice;
mod filter;
mod public;

use std::path::{Path, PathBuf};

pub use filter::Filter;
use rustc_hash::{FxHashMap, FxHashSet};

use super::instance::Builder;
use super::manifest::SuiteRecord;
use super::{Entry, Manifest, Origin, Recipe, read_manifest, store};
use crate::base::error::{Error, Result};
use crate::base::input::source::InputLimits;
use crate::base::output::admit_folder;
use crate::base::rng::Rng;

/// What [`select`] keeps, and whether it publishes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Selection {
    /// The folders of the suites to choose from.
    pub suites: Vec<PathBuf>,
    /// Keep only the instances that a benchmark's results pick out.
    pub filter: Option<Filter>,
    /// Keep this many, chosen at random, of which half are true and half are false.
    pub count: Option<usize>,
    /// Also write the instances alone to this folder. The suite then has neutral names, a secret
    /// order, and no two forms of one draw.
    pub public: Option<PathBuf>,
    /// The limits on the files that are read, and on the size of an instance.
    pub input_limits: InputLimits,
}

/// What [`select`] wrote, and how many instances it left out for each reason.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Selected {
    /// The manifest of the new suite.
    pub manifest: Manifest,
    /// Those that the filter did not pick out.
    pub filtered: usize,
    /// Those that repeat another, perhaps under a renaming.
    pub duplicates: usize,
    /// Those that are another form of a draw, in a suite that is published.
    pub twins: usize,
    /// Those that were beyond the count.
    pub surplus: usize,
    /// Whether a published instance has a seed below 2³², with which anyone could soon make it again
    /// and so learn its answer.
    pub has_guessable_seed: bool,
}

/// An instance of one of the given suites.
struct Candidate<'a> {
    /// With its origin among the new suite's parts.
    entry: Entry,
    origin: Origin,
    folder: &'a Path,
}

/// Writes a suite of instances from other suites, each at most once, and perhaps a public copy of it.
///
/// The files are copied, and nothing is solved. The new manifest holds the recipes of the suites, so
/// [`rebuild`](super::rebuild) needs no more than it would for them.
///
/// ```no_run
/// use gadgetry::suite::{self, Selection};
///
/// let mut selection = Selection::default();
/// selection.suites = vec!["formulas".into(), "games".into()];
/// selection.count = Some(60);
/// selection.public = Some("public".into());
/// let selected = suite::select(&selection, "private")?;
/// println!("{} were twins", selected.twins);
/// # Ok::<(), gadgetry::Error>(())
/// ```
pub fn select(selection: &Selection, folder: impl AsRef<Path>) -> Result<Selected> {
    let (folder, limits) = (folder.as_ref(), &selection.input_limits);
    if selection
        .count
        .is_some_and(|count| count == 0 || count % 2 == 1)
    {
        let cause = "the count must be even and at least 2, since half of the instances are true";
        return Err(Error::bad_settings(cause));
    }
    admit_folder(folder)?;
    if let Some(public) = &selection.public {
        admit_folder(public)?;
    }
    let read = |suite: &PathBuf| read_manifest(store::whole_manifest(suite), limits);
    let manifests: Vec<Manifest> = selection.suites.iter().map(read).collect::<Result<_>>()?;
    let (parts, mut candidates) = gather(&selection.suites, &manifests)?;
    refuse_contradictions(&candidates)?;

    let given = candidates.len();
    if let Some(filter) = &selection.filter {
        let picked = filter.pick(&selection.suites, &manifests)?;
        candidates.retain(|candidate| picked.contains(&candidate.entry.sha256));
    }
    let passed = candidates.len();
    let candidates = without_duplicates(candidates, &parts, limits)?;
    let distinct = candidates.len();

    let is_public = selection.public.is_some();
    let seed = if is_public {
        public::secret(folder, limits)
    } else {
        0
    };
    let groups = match is_public {
        true => public::draws(candidates, &parts)?,
        false => candidates.into_iter().map(|one| vec![one]).collect(),
    };
    let available = groups.len();
    let rng = &mut Rng::new(seed);
    let mut chosen = choice::one_of_each(groups, |one| one.entry.answer, selection.count, rng)?;
    if chosen.is_empty() {
        let cause = format!("none of the {given} instances is picked out, so no suite is written");
        return Err(Error::bad_settings(cause));
    }
    if is_public {
        rng.shuffle(&mut chosen);
    }

    let is_guessable = |one: &Candidate| public::is_guessable(&parts[one.origin.part]);
    let has_guessable_seed = is_public && chosen.iter().any(is_guessable);
    let mut record = SuiteRecord::new(Recipe::of_parts(parts, seed), None, chosen.len());
    record.entries = renamed(&chosen, &record.recipe, is_public);
    if let Some(public) = &selection.public {
        public::admit(public, folder, &record.entries)?;
    }
    let originals = Vec::from_iter(chosen.iter().map(|one| (one.folder, &one.entry)));
    store::write_selection(&record, &originals, folder)?;
    if let Some(public) = &selection.public {
        store::copy_instances(&record.entries, folder, public)?;
    }
    Ok(Selected {
        filtered: given - passed,
        duplicates: passed - distinct,
        twins: distinct - available,
        surplus: available - chosen.len(),
        has_guessable_seed,
        manifest: Manifest::of_record(record),
    })
}

/// The recipes behind the suites, each once, and all their instances. A selection gives its own parts.
fn gather<'a>(
    suites: &'a [PathBuf],
    manifests: &[Manifest],
) -> Result<(Vec<Recipe>, Vec<Candidate<'a>>)> {
    let (mut parts, mut candidates) = (Vec::<Recipe>::new(), Vec::new());
    for (folder, manifest) in suites.iter().zip(manifests) {
        for entry in &manifest.entries {
            let maker = manifest.recipe.maker_of(entry);
            let recipe = maker.map_err(|error| error.in_file(folder.display()))?;
            let part = parts.iter().position(|part| part == recipe);
            let part = part.unwrap_or_else(|| {
                parts.push(recipe.clone());
                parts.len() - 1
            });
            let index = entry.as_made().index;
            let origin = Origin { part, index };
            let mut entry = entry.clone();
            entry.origin = Some(origin);
            candidates.push(Candidate {
                entry,
                origin,
                folder,
            });
        }
    }
    Ok((parts, candidates))
}

fn refuse_contradictions(candidates: &[Candidate]) -> Result<()> {
    let mut answered = FxHashMap::default();
    for one in candidates.iter().filter(|one| one.entry.answer.is_some()) {
        let first: &Candidate = answered.entry(&one.entry.sha256).or_insert(one);
        if first.entry.answer != one.entry.answer {
            let [first, second] = [first, one].map(|one| one.folder.join(&one.entry.file));
            let (first, second) = (first.display(), second.display());
            let cause = format!("{first} and {second} are the same, but their answers differ");
            return Err(Error::new(cause));
        }
    }
    Ok(())
}

/// Of the instances that have the same bytes, or are renamings of one draw, keeps the first whose
/// answer is known.
fn without_duplicates<'a>(
    mut candidates: Vec<Candidate<'a>>,
    parts: &[Recipe],
    limits: &InputLimits,
) -> Result<Vec<Candidate<'a>>> {
    let builder = |part: &Recipe| Builder::within(part, limits);
    let builders: Vec<Builder> = parts.iter().map(builder).collect::<Result<_>>()?;
    candidates.sort_by_key(|one| one.entry.answer.is_none());
    let (mut files, mut sources) = (FxHashSet::default(), FxHashSet::default());
    let mut distinct = Vec::new();
    for one in candidates {
        let builder = &builders[one.origin.part];
        let source = builder.source_digest(&one.entry.as_made())?;
        if files.insert(one.entry.sha256.clone()) && sources.insert((source, builder.form())) {
            distinct.push(one);
        }
    }
    Ok(distinct)
}

fn renamed(chosen: &[Candidate], recipe: &Recipe, is_public: bool) -> Vec<Entry> {
    // Names sort in the manifest's order, however many there are.
    let width = chosen.len().to_string().len().max(4);
    let rename = |(index, one): (usize, &Candidate)| {
        let part = &recipe.parts()[one.origin.part];
        let stem = match part.family {
            _ if is_public => "instance".to_owned(),
            Some(family) => format!("{}-n{:04}", family.name(), one.entry.size),
            None => "given".to_owned(),
        };
        Entry {
            index,
            file: format!("{stem}-{:0width$}.{}", index + 1, part.extension()),
            ..one.entry.clone()
        }
    };
    chosen.iter().enumerate().map(rename).collect()
}
