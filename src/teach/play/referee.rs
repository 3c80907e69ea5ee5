//! Answers the page's questions, for the server and in the browser alike.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::page::{self, EXPORT_TIME, Handout};
use super::presets::presets;
use super::source::GADGETS_FIELD;
use super::{Hint, Source, Table, gadget_audit, growth};
use crate::base::budget::SearchLimits;
use crate::base::error::{Error, Result, Setting};
use crate::game::Move;

const SEARCH_TIME: Duration = Duration::from_secs(3);
const TABLES_KEPT: usize = 8;

/// What a question is about.
#[derive(Clone, Deserialize)]
pub(super) struct Matter {
    source: Source,
    #[serde(default)]
    moves: Vec<Move>,
    #[serde(default)]
    side: usize,
    #[serde(default)]
    title: String,
}

#[derive(Clone, Deserialize)]
#[serde(tag = "topic", rename_all = "lowercase")]
pub(super) enum Question {
    Presets,
    Growth,
    Board(Matter),
    View(Matter),
    Reply(Matter),
    Hints(Matter),
    Audit(Matter),
    Proof(Matter),
    Handout(Matter),
}

pub(super) struct Answer {
    pub body: Value,
    /// Whether more time could not improve it.
    pub is_final: bool,
}

impl Answer {
    fn of(body: impl Serialize) -> Self {
        Self {
            body: json!(body),
            is_final: true,
        }
    }
}

/// The control that stands for a setting in the page, if there is one.
fn control(setting: Setting) -> Option<&'static str> {
    match setting {
        Setting::Game | Setting::To => Some("the menu “Game”"),
        Setting::Style => Some("the menu “Layout”"),
        Setting::Prey => Some("the field “Prey”"),
        Setting::Source => Some("`source` in the text"),
        Setting::Target => Some("`target` in the text"),
        Setting::Start => Some("`start` in the text"),
        _ => None,
    }
}

/// The rules and the searches behind the page on which the games are played.
///
/// It lets the page run without our server, as it does when this library is compiled to WebAssembly.
/// The questions and answers are JSON that only the page's own scripts of the same release understand.
pub struct Referee {
    limits: SearchLimits,
    pub(super) given: Option<Source>,
    pub(super) setting_name: fn(Setting) -> String,
    /// The latest first.
    tables: Mutex<VecDeque<(Source, Arc<dyn Table>)>>,
}

impl Referee {
    /// Without a time limit, each search gets 3 s.
    pub fn new(limits: SearchLimits) -> Self {
        Self {
            limits,
            given: None,
            setting_name: |setting| {
                control(setting).map_or_else(|| setting.quoted(), str::to_owned)
            },
            tables: Mutex::default(),
        }
    }

    /// The answer to one of the page's questions, or the reason why it has none.
    pub fn ask(&self, question: &str) -> String {
        let question =
            serde_json::from_str(question).map_err(|cause| Error::new(cause.to_string()));
        match question.and_then(|question| self.answer(&question, None, None)) {
            Ok(answer) => json!({"answer": answer.body}),
            Err(error) => json!({"refusal": self.refusal(&error)}),
        }
        .to_string()
    }

    /// The error in the page's own terms, with no advice that the page gives no way to follow.
    pub(super) fn refusal(&self, error: &Error) -> Value {
        let followable = error.advising_only(|setting| control(setting).is_some());
        let field = error.file().filter(|&file| file == GADGETS_FIELD);
        json!({
            "error": followable.worded(self.setting_name).cause(),
            "line": error.line(),
            "column": error.column(),
            "field": field.unwrap_or("text"),
        })
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.limits.interrupted()
    }

    fn table(&self, source: &Source) -> Result<Arc<dyn Table>> {
        let tables = || self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, table)) = tables().iter().find(|(known, _)| known == source) {
            return Ok(Arc::clone(table));
        }
        let table = source.table()?;
        let mut tables = tables();
        tables.push_front((source.clone(), Arc::clone(&table)));
        tables.truncate(TABLES_KEPT);
        Ok(table)
    }

    fn handout(&self, matter: &Matter, limits: &SearchLimits) -> Result<Answer> {
        let handout = Handout {
            title: matter.title.clone(),
            moves: matter.moves.clone(),
            side: matter.side,
        };
        let page = page::recorded(
            &*self.table(&matter.source)?,
            &handout,
            &limits.start_or(EXPORT_TIME),
        );
        let advice = "the page gadgetry.html, which the README says how to build, saves handouts of any size";
        Ok(Answer::of(page.map_err(|error| error.advise(advice, []))?))
    }

    /// With `glance`, it has only that long, and one thread. It stops once `cancel` is set.
    pub(super) fn answer(
        &self,
        question: &Question,
        glance: Option<Duration>,
        cancel: Option<Arc<AtomicBool>>,
    ) -> Result<Answer> {
        let mut limits = self.limits.clone();
        limits.interrupt = cancel.unwrap_or(limits.interrupt);
        if let Some(glance) = glance {
            limits.time = Some(limits.time.map_or(glance, |time| time.min(glance)));
            limits.threads = 1;
        }
        let budget = &limits.start_or(SEARCH_TIME);
        let audit = |matter: &Matter, prove| {
            gadget_audit::run(matter.source.gadgets()?, prove, limits.clone())
        };
        Ok(match question {
            Question::Presets => Answer::of(presets(self.given.clone())),
            Question::Growth => Answer::of(growth::measure(budget)?),
            Question::Board(it) => Answer::of(self.table(&it.source)?.board()),
            Question::View(it) => Answer::of(self.table(&it.source)?.view(&it.moves, budget)?),
            Question::Reply(it) => {
                let reply = self.table(&it.source)?.reply(&it.moves, budget)?;
                Answer {
                    is_final: !reply.guess,
                    ..Answer::of(reply)
                }
            }
            Question::Hints(it) => {
                let hints = self.table(&it.source)?.hints(&it.moves, budget)?;
                Answer {
                    is_final: hints.iter().all(|&(_, hint)| hint != Hint::Unknown),
                    ..Answer::of(hints)
                }
            }
            Question::Audit(it) => Answer::of(audit(it, false)?),
            Question::Proof(it) => Answer::of(audit(it, true)?),
            Question::Handout(it) => self.handout(it, &limits)?,
        })
    }
}
