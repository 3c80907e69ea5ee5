//! The page's referee, as a function that a worker can call.

use std::sync::LazyLock;

use gadgetry::SearchLimits;
use gadgetry::teach::Referee;
use wasm_bindgen::prelude::wasm_bindgen;

/// A phone may refuse a page much more, and the module's memory never shrinks.
const SEARCH_MEMORY: usize = 384 << 20;

static REFEREE: LazyLock<Referee> = LazyLock::new(|| {
    let mut limits = SearchLimits::default();
    limits.memory = SEARCH_MEMORY;
    Referee::new(limits)
});

/// See [`Referee::ask`].
#[wasm_bindgen]
pub fn ask(question: &str) -> String {
    REFEREE.ask(question)
}
