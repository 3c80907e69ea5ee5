//! The page's markup, styles and scripts, put together.
//!
//! It names nothing else in the library, so that `bindings/web` can include it without compiling the rest.

const STYLES: &[&str] = &[
    include_str!("../../game/picture/theme.css"),
    include_str!("assets/page.css"),
];

const SCRIPTS: &[&str] = &[
    include_str!("../../game/picture/board.js"),
    include_str!("assets/types.js"),
    include_str!("assets/address.js"),
    include_str!("assets/session.js"),
    include_str!("assets/reading.js"),
    include_str!("assets/table.js"),
    include_str!("assets/editor.js"),
    include_str!("assets/growth.js"),
    include_str!("assets/page.js"),
];

/// `referee` is the script that answers the page's questions and starts it. `data` is JSON with no `<` in it.
pub(super) fn page(referee: &str, data: &str) -> String {
    format!(
        include_str!("assets/page.html"),
        style = STYLES.concat(),
        script = SCRIPTS.concat() + referee,
        data = data,
    )
}
