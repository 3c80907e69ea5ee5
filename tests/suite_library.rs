//! `gadgetry::suite`, used as a program would.

use std::path::Path;
use std::sync::atomic::Ordering;

use gadgetry::suite::{self, Answers, Family, Generator, Known, Manifest, Recipe, Settings};
use gadgetry::{Game, InputLimits, Kind, Options, Output, Shard, Target};

const RIGHT: &str = include_str!("../examples/gadgets/geography.gadgets");
const WRONG: &str = include_str!("../examples/gadgets/wrong/geography-sign-ignored.gadgets");

fn recipe() -> Recipe {
    let mut recipe = Recipe::new(Family::Qparity, 2);
    recipe.sizes = [2, 3, 1];
    recipe.answers = Answers::Both;
    recipe.to = Output::Target(Target::Geography);
    recipe
}

fn generator(recipe: Recipe) -> Generator {
    Generator::new(recipe, Settings::default()).unwrap()
}

fn manifest(folder: &Path) -> Manifest {
    suite::read_manifest(folder.join("manifest.json"), &InputLimits::default()).unwrap()
}

#[test]
fn a_resumed_run_a_rebuild_and_merged_shards_equal_the_instances_in_memory() {
    let scratch = tempfile::tempdir().unwrap();
    let [resumed, rebuilt, merged] = ["a", "b", "c"].map(|name| scratch.path().join(name));

    let settings = Settings::default();
    let interrupt = settings.limits.interrupt.clone();
    let mut stopping = Generator::new(recipe(), settings).unwrap();
    let stopped = stopping.write(&resumed, |_| interrupt.store(true, Ordering::Relaxed));
    assert!(stopped.is_err() && resumed.join("manifest.journal").exists());
    let mut seen = Vec::new();
    let resuming = generator(recipe()).write(&resumed, |entry| seen.push(entry.index));
    assert_eq!((resuming, seen), (Ok(()), vec![0, 1, 2, 3]));

    suite::rebuild(&manifest(&resumed), &rebuilt, &Settings::default(), |_| {}).unwrap();

    for part in [1, 2] {
        let mut settings = Settings::default();
        settings.shard = Shard::new(part, 2);
        let mut shard = Generator::new(recipe(), settings).unwrap();
        shard.write(&merged, |_| {}).unwrap();
    }
    let joined = suite::merge(std::slice::from_ref(&merged), &merged);
    assert_eq!(joined, Ok(Some(4)));

    let mut generator = generator(recipe());
    for index in generator.indices() {
        let instance = generator.instance(index).unwrap();
        assert_eq!(instance.entry.known, Known::Construction);
        for folder in [&resumed, &rebuilt, &merged] {
            assert_eq!(manifest(folder).entries[index], instance.entry);
            let text = std::fs::read_to_string(folder.join(&instance.entry.file));
            assert_eq!(text.unwrap(), instance.text);
        }
    }
    assert!(generator.instance(4).is_err());
}

#[test]
fn right_gadgets_give_the_listed_answers_and_wrong_ones_give_nothing() {
    let mut right = generator(recipe().with_gadgets(&RIGHT.parse().unwrap()));
    let mut wrong = generator(recipe().with_gadgets(&WRONG.parse().unwrap()));
    for index in right.indices() {
        let instance = right.instance(index).unwrap();
        let game: Game = instance.text.parse().unwrap();
        let solved = gadgetry::solve(&game, &Options::default());
        assert_eq!(solved.answer, instance.entry.answer);
        let error = wrong.instance(index).unwrap_err();
        assert!(error.cause().contains("give no proof"), "{error}");
    }
}

#[test]
fn recipes_that_make_no_sense_are_refused() {
    let refuses = |change: fn(&mut Recipe), words: &str| {
        let mut changed = recipe();
        change(&mut changed);
        let error = Generator::new(changed, Settings::default()).unwrap_err();
        assert!(error.cause().contains(words), "{error}");
    };
    refuses(|r| r.sizes = [3, 2, 1], "must rise");
    refuses(|r| r.sizes = [2, 3, 0], "must rise");
    refuses(|r| r.sizes = [1, 3, 1], "smallest size");
    refuses(|r| r.count = 0, "count");
    refuses(|r| r.family = None, "a family or files");
    refuses(|r| r.ratio = Some(f64::NAN), "ratio");
    refuses(|r| r.to = Output::Game(Kind::EdgeHex), "cannot be made");
    let mismatch = |r: &mut Recipe| {
        *r = recipe().with_gadgets(&RIGHT.parse().unwrap());
        r.to = Output::Target(Target::Hex);
    };
    refuses(mismatch, "make geography, not hex");
}

#[test]
fn an_edited_manifest_cannot_write_outside_its_folder() {
    let scratch = tempfile::tempdir().unwrap();
    let mut manifest = manifest(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-1"));
    manifest.entries[0].file = "../outside.json".to_owned();
    let folder = scratch.path().join("suite");
    let rebuilt = suite::rebuild(&manifest, folder, &Settings::default(), |_| {});
    assert!(rebuilt.is_err() && !scratch.path().join("outside.json").exists());
}
