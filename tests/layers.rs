//! Holds the imports to the table in `docs/design.md`. Agreement means something only while the sides share nothing.

use std::path::Path;

const BASE: &str = "error refusal budget rng output process chart";

/// What each module may import besides the base.
const ALLOWED: &[(&str, &str)] = &[
    ("error", ""),
    ("refusal", ""),
    ("budget", ""),
    ("rng", ""),
    ("output", ""),
    ("process", ""),
    ("chart", ""),
    ("formula", ""),
    ("game", ""),
    ("evaluate", "formula"),
    ("certificate", "game"),
    ("solve", "game certificate::data"),
    ("equivalence", "formula game"),
    ("reduce", "formula game equivalence::hints"),
    ("encode", "formula game"),
    ("claim", "formula game reduce"),
    ("gadgets", "formula game reduce equivalence claim"),
    (
        "format",
        "formula game reduce claim gadgets certificate::data equivalence::hints",
    ),
    (
        "strategy",
        "formula game evaluate solve reduce certificate::data",
    ),
    ("options", "formula evaluate format gadgets reduce solve"),
    (
        "verify",
        "formula evaluate solve reduce certificate equivalence claim gadgets options",
    ),
    ("generate", "formula game evaluate"),
    (
        "suite",
        "formula game reduce encode format generate options api",
    ),
    ("bench", "suite"),
    (
        "draw",
        "formula game reduce gadgets format certificate::data",
    ),
    (
        "explain",
        "formula game evaluate solve reduce equivalence format strategy draw",
    ),
    ("tangled", "game format draw"),
    (
        "play",
        "formula game solve reduce format strategy generate draw tangled",
    ),
    (
        "audit",
        "formula game evaluate solve reduce certificate claim gadgets format strategy generate draw options suite",
    ),
    (
        "api",
        "formula game evaluate solve reduce certificate equivalence gadgets format strategy options verify claim",
    ),
];

/// Each source file's top module, its path, and its text up to its tests.
fn sources() -> Vec<(String, String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = walkdir::WalkDir::new(&root)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let source = |path: std::path::PathBuf| {
        let name = path
            .strip_prefix(&root)
            .unwrap()
            .to_str()?
            .strip_suffix(".rs")?
            .to_owned();
        let text = std::fs::read_to_string(&path)
            .unwrap()
            .split("#[cfg(test)]\nmod ")
            .next()?
            .to_owned();
        let module = name.split(['/', '\\']).next()?.to_owned();
        (!name.ends_with("tests")
            && !["lib", "main", "testing", "forgeries", "cli"].contains(&module.as_str()))
        .then_some((module, name, text))
    };
    files.filter_map(source).collect()
}

#[test]
fn each_module_imports_only_what_it_may() {
    for (module, name, text) in sources() {
        let (_, allowed) = ALLOWED
            .iter()
            .find(|(listed, _)| *listed == module)
            .unwrap_or_else(|| panic!("{module} is not in the table"));
        let allowed: Vec<&str> = BASE
            .split(' ')
            .chain(allowed.split_whitespace())
            .chain([module.as_str()])
            .collect();
        let code: String = text
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        // One `super` from a top-level file, or a chain of them, would get round the table.
        let is_top = !name.contains('/') || name == format!("{module}/mod");
        assert!(
            !code.contains(if is_top { "super::" } else { "super::super" }),
            "{name} climbs out of its module"
        );
        for path in code.split("crate::").skip(1) {
            let paths = path.strip_prefix('{').map_or(vec![path], |group| {
                group.split('}').next().unwrap().split(", ").collect()
            });
            for path in paths {
                let is_under = |prefix: &&str| {
                    path.strip_prefix(*prefix)
                        .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
                };
                assert!(
                    allowed.iter().any(is_under),
                    "{name} imports crate::{}",
                    path.split(';').next().unwrap()
                );
            }
        }
    }
}

#[test]
fn only_the_command_line_prints_or_exits() {
    for (_, name, text) in sources() {
        assert!(
            ![
                "println!",
                "print!",
                "process::exit",
                "io::stdout",
                "io::stderr"
            ]
            .iter()
            .any(|call| text.contains(call)),
            "{name}"
        );
    }
}
