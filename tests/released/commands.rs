//! The bytes and exit codes of every command, on a fixed set of inputs.
//!
//! `expected.txt` is a promise, so it is not regenerated. To pin a new command, add it to the end of
//! `commands.txt`, and append what the failing test shows.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use crate::common::Desk;

const SETTINGS: &str = "\
    TARGETS='hex directed-hex directed-edge-hex geography edge-geography undirected-edge-geography planar-geography'
    GAMES='hex directed-hex directed-edge-hex edge-hex geography edge-geography undirected-edge-geography undirected-geography'";

/// Longer output is pinned by its digest.
const MOST_BYTES_SHOWN: usize = 2500;

fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..10]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// Times vary from run to run, and the version from release to release.
fn steady(text: &str) -> String {
    let is_numeric = |letter: char| letter.is_ascii_digit() || ".e-".contains(letter);
    let mut steady = text.replace(
        &format!("gadgetry {}", env!("CARGO_PKG_VERSION")),
        "gadgetry VERSION",
    );
    for field in [r#""seconds":"#, r#""par2":"#] {
        let (first, later) = steady
            .split_once(field)
            .map_or((steady.as_str(), None), |(a, b)| (a, Some(b)));
        let later = later.into_iter().flat_map(|later| later.split(field));
        steady = later.fold(first.to_owned(), |all, piece| {
            all + field + piece.trim_start_matches(is_numeric)
        });
    }
    let without_time = |line: &str| match line.strip_suffix(" s)\n").or(line.strip_suffix(" s.\n"))
    {
        Some(timed) => format!("{}TIME\n", timed.trim_end_matches(is_numeric)),
        None => line.to_owned(),
    };
    steady.split_inclusive('\n').map(without_time).collect()
}

fn files(desk: &Desk) -> BTreeMap<String, String> {
    let entries = walkdir::WalkDir::new(desk.path(""))
        .into_iter()
        .map(Result::unwrap);
    let described = |entry: walkdir::DirEntry| {
        let name = entry
            .path()
            .strip_prefix(desk.path(""))
            .unwrap()
            .display()
            .to_string();
        let contents = std::fs::read_to_string(entry.path()).unwrap_or_default();
        (
            name,
            digest(
                contents
                    .replace(concat!('"', env!("CARGO_PKG_VERSION"), '"'), "VERSION")
                    .as_bytes(),
            ),
        )
    };
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(described)
        .collect()
}

fn transcript(desk: &Desk, scratch: &Desk, command: &str) -> String {
    let before = files(desk);
    let with_codes = r#"gadgetry() { command gadgetry "$@"; echo "exit $?" >&2; }"#;
    let run = desk.sh(&format!(
        "{SETTINGS}\nSCRATCH='{}'\n{with_codes}\n{command}",
        scratch.path("").display()
    ));
    let mut out = steady(&run.out);
    if out.len() > MOST_BYTES_SHOWN {
        out = format!(
            "{} bytes with the digest {}\n",
            out.len(),
            digest(out.as_bytes())
        );
    }
    let written = files(desk)
        .into_iter()
        .filter(|(name, digest)| before.get(name) != Some(digest));
    let written: String = written
        .map(|(name, digest)| match name.ends_with(".html") {
            // A page holds its scripts and styles, which are no interface. Browser tests pin what it does.
            true => format!("wrote {name}\n"),
            false => format!("wrote {name} {digest}\n"),
        })
        .collect();
    format!("$ {command}\n{out}{}{written}\n", run.err)
}

#[test]
#[cfg(all(feature = "play", feature = "tangled"))]
fn every_command_prints_and_writes_what_it_did() {
    let (desk, scratch) = (Desk::new(), Desk::new());
    desk.sh(r#"cp -R "$ROOT/examples" "$ROOT/tests/released/inputs" ."#)
        .exits(0);
    let commands = include_str!("commands.txt")
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let found: Vec<String> = commands
        .map(|command| transcript(&desk, &scratch, command))
        .collect();
    let whole = format!("{}/released.txt", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&whole, found.concat()).unwrap();
    let expected = include_str!("expected.txt");
    let changed: String = found
        .iter()
        .filter(|one| !expected.contains(*one))
        .cloned()
        .collect();
    assert!(
        found.concat() == expected,
        "these differ from expected.txt; all is in {whole}:\n{changed}"
    );
}
