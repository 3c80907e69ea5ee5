//! Holds the imports to the table in `docs/design.md`. Agreement means something only while the
//! sides share nothing.

use std::path::Path;

// The command is compiled here once more, outside the library, so it can name only what is public.
pub use gadgetry::*;

#[allow(dead_code)]
#[path = "../src/cli/mod.rs"]
mod cli;

/// Each layer may import from those before it.
const LAYERS: &[&str] = &[
    "base",
    "formula",
    "game",
    "games",
    "finder",
    "reductions",
    "files",
    "api",
    "verify",
    "suite",
    "audit",
    "synthesis",
    "teach",
    "options",
];

/// A source file, without its comments and its tests.
struct Source {
    /// The path of its module, such as `games::hex::solver`.
    module: String,
    code: String,
}

fn is_within(path: &str, module: &str) -> bool {
    let rest = path.strip_prefix(module);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Vec::new();
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
        let Some(name) = name.strip_suffix(".rs") else {
            continue;
        };
        let module = name
            .replace(['/', '\\'], "::")
            .trim_end_matches("::mod")
            .to_owned();
        let is_outside = |other: &&str| is_within(&module, other);
        if module.ends_with("tests")
            || ["lib", "main", "testing", "forgeries", "cli"]
                .iter()
                .any(is_outside)
        {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let code = lines
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        sources.push(Source { module, code });
    }
    assert!(sources.len() > 200);
    sources
}

/// Adds each path of a tree such as `a::{b, c::d}`, and returns the text after the tree.
fn expand<'a>(prefix: &str, tree: &'a str, paths: &mut Vec<String>) -> &'a str {
    let is_in_path = |c: char| c.is_alphanumeric() || "_:*".contains(c);
    let tree = tree.trim_start();
    let (head, rest) = tree.split_at(tree.find(|c| !is_in_path(c)).unwrap_or(tree.len()));
    let path = format!("{prefix}{head}");
    let Some(mut rest) = rest.strip_prefix('{').filter(|_| path.ends_with("::")) else {
        paths.extend((!head.is_empty()).then_some(path));
        return rest;
    };
    loop {
        rest = expand(&path, rest, paths);
        let (item, after) = rest.split_at(rest.find([',', '}']).unwrap() + 1);
        if item.ends_with('}') {
            return after;
        }
        rest = after;
    }
}

impl Source {
    /// Every path that it names through `crate` or `super`, from the root.
    fn imports(&self) -> Vec<String> {
        let mut paths = Vec::new();
        for start in ["crate::", "super::"] {
            for (at, _) in self.code.match_indices(start) {
                if !self.code[..at].ends_with("::") {
                    expand("", &self.code[at..], &mut paths);
                }
            }
        }
        paths.iter().map(|path| self.resolve(path)).collect()
    }

    fn resolve(&self, path: &str) -> String {
        let mut parts: Vec<&str> = self.module.split("::").collect();
        for part in path.split("::") {
            match part {
                "crate" => parts.clear(),
                "super" => _ = parts.pop(),
                "self" => {}
                _ => parts.push(part),
            }
        }
        parts.join("::")
    }
}

fn has_part(path: &str, parts: &[&str]) -> bool {
    path.split("::").any(|part| parts.contains(&part))
}

fn is_solver(path: &str) -> bool {
    has_part(path, &["solver", "search", "minimax", "retrograde"])
}

fn is_checker(path: &str) -> bool {
    has_part(path, &["certificate", "equivalence", "normal_form"])
        || is_within(path, "game::proof::prefix")
        || is_within(path, "game::rules::strategy")
}

/// Fails if a file that `holds_for` names imports a path that `is_barred` names.
fn assert_none_imports(holds_for: fn(&str) -> bool, is_barred: impl Fn(&str, &str) -> bool) {
    let (mut breaches, mut imports) = (Vec::new(), 0);
    for source in sources().iter().filter(|source| holds_for(&source.module)) {
        for path in source.imports() {
            imports += 1;
            if is_barred(&source.module, &path) {
                breaches.push(format!("{} imports {path}", source.module));
            }
        }
    }
    assert!(imports > 20 && breaches.is_empty(), "{breaches:#?}");
}

#[test]
fn imports_are_read_however_they_are_written() {
    let source = Source {
        module: "a::b::c".to_owned(),
        code: "use crate::d::{self, e as f, g::{H,},}; use super::super::i; crate::j::k(1)"
            .to_owned(),
    };
    assert_eq!(source.imports(), ["d", "d::e", "d::g::H", "j::k", "a::i"]);
}

#[test]
fn a_layer_imports_only_from_those_before_it() {
    let rank = |path: &str| LAYERS.iter().position(|layer| is_within(path, layer));
    assert_none_imports(
        |_| true,
        |module, path| rank(path).is_none() || rank(path) > rank(module),
    );
}

#[test]
fn a_game_knows_no_other_game_and_no_evaluator() {
    let is_of_a_game = |module: &str| module.starts_with("games::");
    assert_none_imports(is_of_a_game, |module, path| {
        let is_foreign =
            is_within(path, "games") && path.split("::").nth(1) != module.split("::").nth(1);
        is_foreign || is_within(path, "formula::evaluate")
    });
}

#[test]
fn a_solver_sees_no_formula_no_label_and_no_checker() {
    let is_of_a_game = |module: &str| module.starts_with("game") && is_solver(module);
    assert_none_imports(is_of_a_game, |_, path| {
        // The plain engine fills in the strategy's data, which lives beside its checker.
        let is_data = path.ends_with("::WinningStrategy");
        has_part(path, &["formula", "Labels", "LabelledGame"]) || (is_checker(path) && !is_data)
    });
}

#[test]
fn a_checker_shares_nothing_with_what_it_checks() {
    assert_none_imports(is_checker, |_, path| {
        is_solver(path) || has_part(path, &["tseitin", "Labels", "LabelledGame"])
    });
}

#[test]
fn only_the_command_line_prints_or_exits() {
    for Source { module, code } in sources() {
        for call in [
            "println!",
            "print!",
            "process::exit",
            "io::stdout",
            "io::stderr",
        ] {
            assert!(!code.contains(call), "{module} calls {call}");
        }
    }
}
