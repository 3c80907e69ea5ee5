//! Builds `gadgetry.html`: `cargo run -p gadgetry-web --example page [FILE]`.

#[path = "../../../src/teach/play/shell.rs"]
mod shell;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// So that a handout can be sent by mail.
const LARGEST_PAGE: usize = 4_000_000;

/// Returns the file of the module.
fn compile_engine() -> Result<PathBuf> {
    let built = Command::new(env!("CARGO"))
        .args([
            "build",
            "--locked",
            "--profile=web",
            "--package=gadgetry-engine",
        ])
        .args([
            "--target",
            TARGET,
            "--message-format=json-render-diagnostics",
        ])
        .arg(concat!(
            "--manifest-path=",
            env!("CARGO_MANIFEST_DIR"),
            "/Cargo.toml"
        ))
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(
        built.status.success(),
        "the engine did not compile; if the target is missing, run `rustup target add {TARGET}`"
    );
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    let files = messages
        .flatten()
        .filter_map(|it| Some(it["filenames"][0].as_str()?.to_owned()));
    let mut modules = files.filter(|file| file.ends_with(".wasm"));
    Ok(modules.next().context("cargo named no module")?.into())
}

/// The script that loads the module, and the module itself, packed as text.
fn embedded(module: &Path) -> Result<Value> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).no_modules(true)?;
    bindgen
        .remove_name_section(true)
        .remove_producers_section(true);
    let mut bound = bindgen.generate_output()?;
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(&bound.wasm_mut().emit_wasm())?;
    Ok(json!({"loader": bound.js(), "module": BASE64_STANDARD.encode(packer.finish()?)}))
}

fn main() -> Result<()> {
    let path = PathBuf::from(std::env::args_os().nth(1).unwrap_or("gadgetry.html".into()));
    let data = json!({"engine": embedded(&compile_engine()?)?}).to_string();
    let page = shell::page(include_str!("engine.js"), &data.replace('<', "\\u003c"));
    ensure!(
        page.len() < LARGEST_PAGE,
        "the page has grown to {} bytes",
        page.len()
    );

    let draft = path.with_extension("draft");
    let written = std::fs::write(&draft, &page).and_then(|()| std::fs::rename(&draft, &path));
    written.with_context(|| format!("cannot write {}", path.display()))?;
    println!("Wrote {}, of {} bytes.", path.display(), page.len());
    Ok(())
}
