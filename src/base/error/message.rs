//! A message that knows which settings it names, so that each program can call them by its own names.

use itertools::Itertools;

use super::Setting;

/// Words with a `{}` for each setting. They never hold a user's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Phrase {
    template: String,
    settings: Vec<Setting>,
}

impl Phrase {
    pub fn new(template: &str, settings: &[Setting]) -> Self {
        debug_assert_eq!(template.matches("{}").count(), settings.len());
        Self {
            template: template.to_owned(),
            settings: settings.to_vec(),
        }
    }

    fn worded(&self, name: &dyn Fn(Setting) -> String) -> String {
        let words = self.template.split("{}").map(str::to_owned);
        let names = self.settings.iter().map(|&setting| name(setting));
        words.interleave(names).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Text(String),
    /// Says what is wrong, so it is never left out.
    Statement(Phrase),
    /// Advice in brackets.
    Aside(Phrase),
    /// Advice after a semicolon, or after ", or" if it follows other such advice.
    Remedy(Phrase),
}

impl Part {
    /// The settings that this part advises.
    pub fn advice(&self) -> &[Setting] {
        match self {
            Self::Aside(phrase) | Self::Remedy(phrase) => &phrase.settings,
            Self::Text(_) | Self::Statement(_) => &[],
        }
    }
}

pub(super) fn worded(parts: &[Part], name: &dyn Fn(Setting) -> String) -> String {
    let mut message = String::new();
    let mut follows_remedy = false;
    for part in parts {
        message += &match part {
            Part::Text(text) => text.clone(),
            Part::Statement(phrase) => phrase.worded(name),
            Part::Aside(phrase) => format!(" ({})", phrase.worded(name)),
            Part::Remedy(phrase) if follows_remedy => format!(", or {}", phrase.worded(name)),
            Part::Remedy(phrase) => format!("; {}", phrase.worded(name)),
        };
        follows_remedy = matches!(part, Part::Remedy(_));
    }
    message
}
