//! The hardness proof, told on one formula.

mod deviations;
mod gadgets;
mod line;
mod normal_form;

use std::time::Duration;

use super::Subject;
use super::document::{Block, Document, Replay, paragraph};
use super::subject::Matter;
use crate::api::Reduction;
use crate::base::budget::{SearchLimits, Stop};
use crate::base::error::{Error, Result, capitalised, counted};
use crate::formula::Cnf;
use crate::formula::evaluate::{Evaluator, evaluate};
use crate::formula::files::readable;
use crate::game::picture::{Diagram, Overlay};
use crate::game::search::{Request, solve};
use crate::game::{Player, Position, Size};
use crate::reductions::{Census, Explanation, Instance, Oracle};

/// Vertices and edges together.
const MOST: u64 = 20_000;
const SEARCH_TIME: Duration = Duration::from_secs(10);

/// The hardness proof, told on one formula.
pub struct Lesson(Document);

impl Lesson {
    /// One page, with pictures and a replay, that loads nothing else.
    pub fn html(&self) -> String {
        self.0.html()
    }

    /// For a terminal, without the pictures.
    pub fn text(&self) -> String {
        self.0.text()
    }
}

/// All that the sections of a lesson speak of.
struct Topic<'a> {
    cnf: &'a Cnf,
    reduction: &'a Reduction,
    instance: &'a dyn Instance,
    explanation: Explanation,
    /// Whether the reduction is known to be right for every formula.
    is_proved: bool,
    diagram: &'a Diagram,
    limits: &'a SearchLimits,
}

impl Topic<'_> {
    fn player(&self, player: Player) -> String {
        self.reduction.target().kind().player_in_prose(player)
    }

    /// What the game is played on.
    fn ground(&self) -> &'static str {
        match self.instance.game().board() {
            Some(_) => "board",
            None => "graph",
        }
    }

    /// Whether a proof that fails would be a fault, and not just a proof that was not found.
    fn is_trusted(&self) -> bool {
        self.is_proved || self.reduction.gadgets().is_none()
    }

    fn claim(&self, truth: Result<bool, Stop>) -> Result<Vec<Block>> {
        let at_fault = |what: &str| match self.reduction.gadgets() {
            Some(_) => Error::new(format!(
                "the gadgets are wrong, since {what}; `audit` finds a smallest example"
            )),
            None => Error::internal(format!(
                "gadgetry is at fault, since {what}; please report it with this formula"
            )),
        };
        let (game, budget) = (self.instance.game(), self.limits.start());
        let checked = self
            .instance
            .hints(self.cnf, &budget)
            .and_then(|hints| hints.check(self.cnf, game, &budget));
        let graph = self.ground();
        let proof = match &checked {
            Ok(()) => format!("A proof that this {graph} plays this formula has been checked."),
            Err(refusal) if refusal.stopped().is_some() => {
                format!("The check that this {graph} plays this formula did not finish.")
            }
            Err(refusal) if self.is_trusted() && refusal.step().is_some() => {
                return Err(at_fault("the equivalence proof fails"));
            }
            Err(_) => format!("There is no proof that this {graph} plays this formula."),
        };
        let searched = solve(
            &game.shuffled(1).0,
            &Request::default(),
            &mut self.limits.start().meter(),
        )
        .map(|solved| solved.answer);
        let outcome = match truth {
            Ok(truth) if searched == Ok(!truth) => {
                return Err(at_fault("the formula and its game disagree"));
            }
            Ok(truth) if !self.is_proved && checked.is_err() => format!("This formula is {truth}."),
            Ok(truth) => format!(
                "This formula is {truth}, so {} wins.",
                self.player(Player::winner(truth))
            ),
            Err(stop) => format!("This formula’s truth is undecided: the search ran {stop}."),
        };
        let search = match searched {
            Ok(answer) => format!(
                "A search that sees only the bare {graph} finds that {} wins.",
                self.player(Player::winner(answer))
            ),
            Err(_) => format!("A search of the bare {graph} did not finish."),
        };
        let (wins, so) = match self.is_proved {
            true => (
                "wins",
                "That works for every formula, so the game is PSPACE-hard.",
            ),
            false if self.is_trusted() => (
                "is meant to win",
                "If that works for every formula, the game is PSPACE-hard. gadgetry proves it for one formula at a time.",
            ),
            false => (
                "is meant to win",
                "These gadgets have not been proved right for every formula.",
            ),
        };
        Ok(vec![
            Block::Heading("The claim"),
            paragraph(format!(
                "The game is {}. {}",
                self.reduction.target(),
                game.definition().rules_in_words()
            )),
            paragraph(format!(
                "Deciding a quantified Boolean formula is PSPACE-complete. Below, the formula becomes a {graph} of polynomial size on which {}, moving first, {wins} exactly when the formula is true. {so}",
                self.player(Player::First)
            )),
            paragraph(format!("{outcome} {search} {proof}")),
        ])
    }

    fn size(&self) -> Vec<Block> {
        let Census {
            existentials,
            universals,
            clauses,
            occurrences,
            ..
        } = Census::of(self.cnf);
        let size = Size::of(self.instance.game());
        let count = |number: u64, noun| counted(number as usize, noun);
        let formula = format!(
            "The formula has e = {existentials} existential and a = {universals} universal variables, n = e + a in all, and m = {} with L = {} in all.",
            count(clauses, "clause"),
            count(occurrences, "literal")
        );
        let about = self.instance.game().about();
        let edges = count(
            size.edges,
            if about.is_directed {
                "arc"
            } else {
                about.edge_noun()
            },
        );
        let parts = match size.board {
            Some(board) => format!("The board is {board}"),
            None => format!(
                "The game has {} and {edges}",
                count(size.vertices, "vertex")
            ),
        };
        let game = format!("{parts}. {}", self.explanation.size);
        vec![
            Block::Heading("The size"),
            paragraph(format!(
                "{formula} {game} It is built in polynomial time, without solving the formula."
            )),
        ]
    }

    fn membership(&self) -> Vec<Block> {
        let game = self.instance.game();
        let heading = Block::Heading("Why the game is in PSPACE");
        if let Some(reason) = game.definition().membership_in_words() {
            return vec![heading, paragraph(reason)];
        }
        let start = Position::new(game);
        let thing = if game.moves_are_edges() {
            "an edge"
        } else if game.board().is_some() {
            "a free cell"
        } else {
            "a vertex"
        };
        let longest = (0..game.move_limit() as u32)
            .filter(|&made| start.is_free(made))
            .count();
        vec![
            heading,
            paragraph(format!(
                "Every move uses up {thing}, so a play of this game has at most {}. To find the winner, try each move in turn, depth first, and take it back afterwards: the mover wins if some move leaves the opponent lost. That may take exponential time, but it stores only the current line of play, which is no longer than the {} is large.",
                counted(longest, "move"),
                self.ground()
            )),
            paragraph(match (self.is_proved, self.reduction.target()) {
                (true, target) => {
                    format!("So {target} is both in PSPACE and PSPACE-hard: it is PSPACE-complete.")
                }
                (false, target) => format!("So {target} is in PSPACE."),
            }),
        ]
    }
}

/// Tells the hardness proof on a formula. Without a time limit, each of its searches gets 10 s.
///
/// Fails for a subject that is a game, or whose game has more than 20,000 vertices and edges together.
pub fn explain(subject: &Subject, limits: &SearchLimits) -> Result<Lesson> {
    let Matter::Formula(formula, reduction) = &subject.matter else {
        return Err(Error::new("this is a game, but a formula is needed here"));
    };
    subject.admit(MOST, "explain it")?;
    let limits = &SearchLimits {
        time: limits.time.or(Some(SEARCH_TIME)),
        ..limits.clone()
    };
    let (cnf, instance) = (&formula.cnf, reduction.definition().build(&formula.cnf));
    let diagram = &instance.clone().diagram(cnf, subject.style);
    let explanation = reduction.definition().explanation();
    let is_proved = reduction.definition().is_proved(&limits.start());
    let topic = Topic {
        cnf,
        reduction,
        instance: &*instance,
        explanation,
        is_proved,
        diagram,
        limits,
    };

    let mut meter = limits.start().meter();
    let truth = evaluate(cnf, Evaluator::Auto, &mut meter).map(|outcome| outcome.truth);
    let mut line = Position::new(instance.game());
    // The same player as in `best_play`, so that both show one line.
    let mut player = instance.best_player(Oracle::new(cnf, None));
    let winner = truth.and_then(|_| player.finish(&mut line, &mut meter));

    let mut blocks = topic.claim(truth)?;
    let written = subject.text.clone().unwrap_or_else(|| readable::show(cnf));
    blocks.extend(normal_form::describe(&written, formula));
    blocks.push(Block::Heading("The gadgets"));
    blocks.push(Block::Figure(diagram.picture(&Overlay::default())));
    blocks.extend(gadgets::describe(&topic));
    blocks.extend(topic.size());
    blocks.push(Block::Heading("Best play"));
    match winner {
        Ok(winner) => blocks.extend(line::describe(&topic, &line, winner)),
        Err(stop) => blocks.push(paragraph(format!(
            "The formula’s strategy is unknown, because its search ran {stop}."
        ))),
    }
    blocks.push(Block::Heading("Why leaving the line loses"));
    let reasons: Vec<String> = topic
        .explanation
        .deviations
        .iter()
        .map(|&reason| reason.to_owned())
        .collect();
    blocks.extend((!reasons.is_empty()).then_some(Block::List(reasons)));
    if let Ok(winner) = winner {
        blocks.extend(deviations::search(&topic, &line, winner));
    }
    blocks.extend(topic.membership());
    Ok(Lesson(Document {
        title: format!("{} plays a formula", capitalised(reduction.target().name())),
        blocks,
    }))
}
