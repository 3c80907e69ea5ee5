//! A user's words as text for LaTeX.

use unicode_normalization::UnicodeNormalization;

use crate::base::error::printable;

/// pdflatex has no font for other scripts, so this prints the number of each such letter.
pub(crate) const OTHER_SCRIPT: &str =
    r"\providecommand\otherscript[2]{\ifdefined\Umathchar#1\else{\tiny[U+#2]}\fi}";

/// From α to ω, and then the capitals that are not Latin letters too.
const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi o \
                     pi rho varsigma sigma tau upsilon phi chi psi omega";
const SYMBOLS: &str = r"¬\neg ∨\vee ∧\wedge ∃\exists ∀\forall ⊥\bot ⊤\top →\rightarrow ↔\leftrightarrow …\ldots ×\times −- <<
    >> || \\backslash {\{ }\} Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Φ\Phi Ψ\Psi Ω\Omega οo";
const LETTERS: &str = r##"#\# $\$ %\% &\& _\_ ^\^{} ~\~{} "\texttt{\char34} `\`{} -- –-- ’' “`` ”'' ß\ss ø\o Ø\O æ\ae Æ\AE œ\oe Œ\OE ł\l Ł\L"##;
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

/// The text may need [`OTHER_SCRIPT`].
pub(crate) fn latex_text(text: &str) -> String {
    printable(text).nfc().map(escape_letter).collect()
}
