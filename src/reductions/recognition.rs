//! Draws a compiled game that was read from a file by its gadgets, which its labels name.
//!
//! The labels suggest a formula. If some built-in reduction makes the very same graph of that formula,
//! the game gets that reduction's layout. Otherwise the vertices are boxed by what their labels say.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Reduction, Target};
use crate::formula::{Cnf, Lit, Quantifier, Var};
use crate::game::picture::layout::blocks;
use crate::game::picture::{Diagram, Part, Style};
use crate::game::{Game, LabelledGame, Size, Vertex};

/// A label of the form `name(subject)rest`.
#[derive(Clone, Copy, Default)]
struct Label<'a> {
    name: &'a str,
    subject: &'a str,
    rest: &'a str,
}

impl<'a> Label<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let (name, inside) = text.split_once('(')?;
        let (subject, rest) = inside.split_once(')')?;
        Some(Self {
            name,
            subject,
            rest,
        })
    }

    fn clause(self) -> Option<usize> {
        self.subject.parse::<usize>().ok()?.checked_sub(1)
    }

    fn variable(self) -> Option<&'a str> {
        let is_name = !self.subject.is_empty() && self.subject.parse::<usize>().is_err();
        is_name.then(|| self.subject.trim_start_matches('¬'))
    }
}

struct Reader<'a> {
    game: &'a Game,
    labels: Vec<Label<'a>>,
    /// In the order of their first vertices.
    variables: Vec<&'a str>,
    numbers: FxHashMap<&'a str, usize>,
}

impl<'a> Reader<'a> {
    /// Nothing unless some vertex is labelled as a clause or a literal.
    fn new(game: &'a Game, names: &'a [String]) -> Option<Self> {
        let labels: Vec<Label> = names
            .iter()
            .map(|name| Label::of(name).unwrap_or_default())
            .collect();
        labels
            .iter()
            .find(|label| ["clause", "literal"].contains(&label.name))?;
        let variables: Vec<&str> = labels
            .iter()
            .filter_map(|label| label.variable())
            .unique()
            .collect();
        let numbers = variables.iter().copied().zip(0..).collect();
        Some(Self {
            game,
            labels,
            variables,
            numbers,
        })
    }

    fn part(&self, label: Label) -> Option<Part> {
        let variable = label
            .variable()
            .map(|name| Part::Variable(self.numbers[name]));
        variable.or(label.clause().map(Part::Clause))
    }

    fn literal(&self, text: &str) -> Option<Lit> {
        let number = self.numbers.get(text.trim_start_matches('¬'))?;
        Some(Var::new(*number).is(!text.starts_with('¬')))
    }

    /// Each clause's literals: those that its labels name, or else those that its edges lead to.
    fn clauses(&self) -> Option<Vec<Vec<Lit>>> {
        let of_clauses = self.labels.iter().filter(|label| label.name == "clause");
        let mut clauses = vec![
            Vec::new();
            of_clauses
                .clone()
                .filter(|label| label.rest.is_empty())
                .count()
        ];
        let mut wires: Vec<(usize, Lit)> = of_clauses
            .filter_map(|label| {
                Some((
                    label.clause()?,
                    self.literal(label.rest.strip_prefix(':')?)?,
                ))
            })
            .collect();
        if wires.is_empty() {
            wires = self.wires_by_edges();
        }
        for (clause, literal) in wires {
            clauses.get_mut(clause)?.push(literal);
        }
        Some(clauses)
    }

    /// A wire may pass through the vertices that stand for one arc, whose edges come together.
    fn wires_by_edges(&self) -> Vec<(usize, Lit)> {
        let (mut wires, mut clause) = (Vec::new(), None);
        for [from, to] in self
            .game
            .edges()
            .map(|ends| ends.map(|end| self.labels[end as usize]))
        {
            if from.name != "arc" {
                clause = from.clause().filter(|_| from.name == "clause");
            }
            if to.name == "literal" {
                wires.extend(clause.zip(self.literal(to.subject)));
            }
        }
        wires
    }

    fn prefix(&self, reduction: &dyn Reduction) -> Option<Vec<Quantifier>> {
        let named = self
            .labels
            .iter()
            .filter_map(|label| Some((label.variable()?, label.name)));
        let (named, mut prefix): (FxHashSet<_>, Vec<_>) = (named.collect(), Vec::new());
        for &variable in &self.variables {
            let has = |name: &str| named.contains(&(variable, name));
            prefix.push(reduction.quantifier(prefix.last().copied(), &has)?);
        }
        Some(prefix)
    }

    fn as_built_by(&self, target: Target) -> Option<Diagram> {
        let reduction = target.reduction();
        let cnf = Cnf::new(self.prefix(reduction)?, self.clauses()?);
        let cnf = cnf.named(self.variables.iter().map(|&name| name.to_owned()).collect());
        let instance =
            (reduction.size(&cnf) == Size::of(self.game)).then(|| reduction.build(&cnf))?;
        let is_same = instance.game().edges().eq(self.game.edges())
            && instance.game().setup().marks == self.game.setup().marks;
        is_same.then(|| instance.diagram(&cnf, Style::Wide))
    }
}

/// The diagram of any game, by its gadgets if its labels name them.
pub(crate) fn diagram_by_labels(labelled: LabelledGame) -> Diagram {
    let (game, vertices) = (
        labelled.game.clone(),
        0..labelled.game.num_vertices() as Vertex,
    );
    let names: Vec<String> = labelled
        .labels
        .iter()
        .flat_map(|labels| vertices.clone().map(|vertex| labels.of(vertex)))
        .collect();
    let Some(reader) = Reader::new(&game, &names).filter(|_| game.board().is_none()) else {
        return Diagram::of_game(labelled);
    };
    let mut targets = Target::ALL
        .iter()
        .filter(|target| target.kind() == game.kind());
    if let Some(diagram) = targets.find_map(|&target| reader.as_built_by(target)) {
        return Diagram {
            labelled,
            ..diagram
        };
    }
    if labelled.drawing.is_some() {
        return Diagram::of_game(labelled);
    }
    let parts: Vec<_> = reader
        .labels
        .iter()
        .map(|&label| reader.part(label))
        .collect();
    let titles: Vec<_> = reader
        .variables
        .iter()
        .map(|&name| name.to_owned())
        .collect();
    let layout = blocks::layout(&labelled, &titles, &parts);
    Diagram {
        labelled,
        title: game.about().name.to_owned(),
        layout,
    }
}
