//! The gadgets of a picture, as people name them.

use super::Subject;
use super::subject::Matter;
use crate::base::error::{Error, Result, Setting};
use crate::formula::Var;
use crate::game::picture::{Diagram, Part};

pub(super) struct Gadget {
    pub part: Part,
    pub title: String,
    /// Its own name, and the name of its kind.
    names: [String; 2],
}

/// `bound` gives a variable with its quantifier, such as ∃x.
fn gadget(part: Part, bound: &dyn Fn(usize) -> String) -> Gadget {
    let (title, own, kind) = match part {
        Part::Variable(index) => {
            let bound = bound(index);
            let kind = if bound.starts_with('∀') {
                "forall"
            } else {
                "exists"
            };
            let own = bound.trim_start_matches(['∃', '∀']).to_owned();
            (format!("The gadget of {bound}"), own, kind)
        }
        Part::Clause(index) => {
            let own = format!("C{}", index + 1);
            (format!("The gadget of the clause {own}"), own, "clause")
        }
        Part::Crossing(_) => (
            "A crossing of two wires".to_owned(),
            String::new(),
            "crossing",
        ),
    };
    Gadget {
        part,
        title,
        names: [own, kind.to_owned()],
    }
}

fn gadgets(subject: &Subject, diagram: &Diagram) -> Vec<Gadget> {
    let layout = &diagram.layout;
    let framed = layout
        .frames
        .iter()
        .map(|it| gadget(it.part, &|_| it.title.clone()));
    let mut all = Vec::from_iter(framed);
    if let Matter::Formula(formula, _) = &subject.matter {
        let bound = |index| formula.cnf.show_bound(Var::new(index));
        let parts = layout.regions.iter().filter_map(|region| region.part);
        let is_spare = |part: &Part| matches!(*part, Part::Variable(index) if index >= formula.num_variables());
        all.extend(
            parts
                .filter(|part| !is_spare(part))
                .map(|part| gadget(part, &bound)),
        );
    }
    all
}

pub(super) fn gadget_named(subject: &Subject, diagram: &Diagram, name: &str) -> Result<Gadget> {
    let mut all = gadgets(subject, diagram);
    let wanted = name.trim().trim_start_matches(['∃', '∀']);
    let by_name = |which: usize| {
        all.iter()
            .position(|it| !wanted.is_empty() && it.names[which] == wanted)
    };
    if let Some(found) = by_name(0).or_else(|| by_name(1)) {
        return Ok(all.swap_remove(found));
    }
    let cause = match all.is_empty() {
        true => "this game is not drawn by its gadgets".to_owned(),
        false => format!(
            "there is no gadget `{name}`; name a variable, a clause such as C1, or exists, forall or clause"
        ),
    };
    Err(Error::about("{}: ", [Setting::Only]).followed_by(cause))
}
