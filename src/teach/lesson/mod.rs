//! The hardness proof, told on one formula.

mod deviations;
mod gadgets;
mod html;
mod line;
mod text;

use itertools::Itertools;

use crate::base::budget::{SearchLimits, Stop};
use crate::base::error::{Error, Result, capitalised, counted};
use crate::formula::files::readable;
use crate::formula::{Cnf, Formula, Source, Var};
use crate::game::picture::{Diagram, Overlay, Picture, Step, Style};
use crate::game::search::{Request, solve};
use crate::game::{Player, Position, picture as draw};
use crate::reductions as reduce;
use crate::reductions::strategy::{Transferred, Truths, play_out};
use crate::reductions::{Census, Compiled, Size, Target};

/// Vertices and edges together.
const MOST: u64 = 20_000;
const MOST_LINES_QUOTED: usize = 30;

/// The first row is the heading.
type Rows = Vec<Vec<String>>;

/// Best play, with the number of steps made by the end of each row.
struct Replay {
    rows: Rows,
    ends: Vec<usize>,
    steps: Vec<Step>,
    svg: String,
}

enum Block {
    Heading(&'static str),
    Paragraph(String),
    List(Vec<String>),
    Verbatim(String),
    Table(Rows),
    Figure(Picture),
    Replay(Replay),
}

pub(crate) struct Lesson {
    title: String,
    blocks: Vec<Block>,
}

struct Subject<'a> {
    cnf: &'a Cnf,
    target: Target,
    compiled: &'a Compiled,
    diagram: &'a Diagram,
    limits: &'a SearchLimits,
}

fn paragraph(text: impl Into<String>) -> Block {
    Block::Paragraph(text.into())
}

fn normalisation(written: &str, formula: &Formula) -> Vec<Block> {
    let (cnf, own) = (&formula.cnf, formula.num_user_variables());
    let mut quoted: Vec<&str> = written.trim().lines().take(MOST_LINES_QUOTED + 1).collect();
    quoted
        .get_mut(MOST_LINES_QUOTED)
        .into_iter()
        .for_each(|last| *last = "…");
    let mut blocks = vec![
        Block::Heading("Normalisation"),
        paragraph("The formula was written as:"),
        Block::Verbatim(quoted.join("\n")),
        paragraph(
            "The reduction needs prenex CNF: every quantifier in front, and then an AND of clauses, each an OR of literals. A free variable becomes an outermost ∃. That gives:",
        ),
        Block::Verbatim(readable::show(cnf)),
    ];
    let names = |vars: &mut dyn Iterator<Item = usize>| {
        vars.map(|var| cnf.show(Var::new(var).is(true))).join(", ")
    };
    let before = blocks.len();
    if let Some(Source {
        circuit,
        origins,
        first_definition,
        ..
    }) = &formula.source
    {
        let is_added = |&var: &usize| {
            circuit.name(origins[var]).is_none()
                || origins[..var]
                    .iter()
                    .any(|&other| circuit.name(other) == circuit.name(origins[var]))
        };
        let added = names(&mut (0..own).filter(is_added));
        blocks.extend((!added.is_empty()).then(|| paragraph(format!(
            "Bringing the quantifiers to the front took new variables: {added}. A name that is bound twice is numbered apart. A quantifier under ↔ or xor counts both ways, so it gets an ∃ copy and a ∀ copy, and a gate variable states the value of its part and picks the copy that must bear it out."
        ))));
        blocks.extend((own < cnf.num_variables()).then(|| paragraph(format!(
            "Multiplying out could take exponential space, so parts of the formula got names instead: {}. Each is an innermost ∃, and the clauses from C{} on make it equal to its part. Its owner has no real choice, so the truth is unchanged.",
            names(&mut (own..cnf.num_variables())),
            first_definition + 1
        ))));
    }
    blocks.extend((blocks.len() == before).then(|| paragraph("No new variable was needed.")));
    blocks.push(paragraph("A prenex formula is itself a game. Its variables get values from left to right: ∃ chooses its own and wants every clause true, and ∀ chooses the others. The formula is true exactly when ∃ can force a win."));
    blocks
}

impl Subject<'_> {
    fn player(&self, player: Player) -> String {
        self.target.kind().player_in_prose(player)
    }

    fn claim(&self, truth: Result<bool, Stop>) -> Result<Vec<Block>> {
        let at_fault = |what: &str| {
            Error::new(format!(
                "gadgetry is at fault, since {what}; please report it with this formula"
            ))
        };
        let game = &self.compiled.game;
        let hints = reduce::hints(self.cnf, self.compiled);
        let proof =
            match crate::game::equivalence::check(self.cnf, game, &hints, &self.limits.start()) {
                Ok(()) => "A proof that this graph plays this formula has been checked.",
                Err(refusal) if refusal.stopped().is_some() => {
                    "The check that this graph plays this formula did not finish."
                }
                Err(_) => return Err(at_fault("the equivalence proof fails")),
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
            Ok(truth) => format!(
                "This formula is {truth}, so {} wins.",
                self.player(Player::winner(truth))
            ),
            Err(stop) => format!("This formula’s truth is undecided: the search ran {stop}."),
        };
        let search = match searched {
            Ok(answer) => format!(
                "A search that sees only the bare graph finds that {} wins.",
                self.player(Player::winner(answer))
            ),
            Err(_) => "A search of the bare graph did not finish.".to_owned(),
        };
        Ok(vec![
            Block::Heading("The claim"),
            paragraph(format!(
                "The game is {}. {}",
                self.target,
                game.kind().rules()
            )),
            paragraph(format!(
                "Deciding a quantified Boolean formula is PSPACE-complete. Below, the formula becomes a graph of polynomial size on which {}, moving first, wins exactly when the formula is true. That works for every formula, so the game is PSPACE-hard.",
                self.player(Player::First)
            )),
            paragraph(format!("{outcome} {search} {proof}")),
        ])
    }

    fn size(&self) -> Vec<Block> {
        let (
            Census {
                existentials,
                universals,
                clauses,
                occurrences,
                ..
            },
            size,
        ) = (Census::of(self.cnf), Size::of(&self.compiled.game));
        let count = |number: u64, noun| counted(number as usize, noun);
        let formula = format!(
            "The formula has e = {existentials} existential and a = {universals} universal variables, n = e + a in all, and m = {} with L = {} in all.",
            count(clauses, "clause"),
            count(occurrences, "literal")
        );
        let edges = count(
            size.edges,
            if self.target.kind().is_directed() {
                "arc"
            } else {
                "edge"
            },
        );
        let game = format!(
            "The game has {} and {edges}. {}",
            count(size.vertices, "vertex"),
            gadgets::size(self.target)
        );
        vec![
            Block::Heading("The size"),
            paragraph(format!(
                "{formula} {game} It is built in polynomial time, without solving the formula."
            )),
        ]
    }

    fn membership(&self) -> Vec<Block> {
        let game = &self.compiled.game;
        let (moves, thing) = (
            Position::new(game),
            if game.kind().moves_are_edges() {
                "an edge"
            } else {
                "a vertex"
            },
        );
        let longest = (0..game.move_limit() as u32)
            .filter(|&made| moves.is_free(made))
            .count();
        vec![
            Block::Heading("Why the game is in PSPACE"),
            paragraph(format!(
                "Every move uses up {thing}, so a play of this game has at most {}. To find the winner, try each move in turn, depth first, and take it back afterwards: the mover wins if some move leaves the opponent lost. That may take exponential time, but it stores only the current line of play, which is no longer than the graph is large.",
                counted(longest, "move")
            )),
            paragraph(format!(
                "So {} is both in PSPACE and PSPACE-hard: it is PSPACE-complete.",
                self.target
            )),
        ]
    }
}

impl Lesson {
    /// `written` is the text that the formula was read from.
    pub fn new(
        written: &str,
        formula: &Formula,
        target: Target,
        style: Style,
        limits: &SearchLimits,
    ) -> Result<Self> {
        let cnf = &formula.cnf;
        draw::admit(target.size(cnf), MOST, "explain it")?;
        let (compiled, truths) = (target.reduce(cnf), Truths::default());
        let diagram = Diagram::of_compiled(cnf, &compiled, style);
        let subject = Subject {
            cnf,
            target,
            compiled: &compiled,
            diagram: &diagram,
            limits,
        };
        let (mut meter, mut position) = (limits.start().meter(), Position::new(&compiled.game));
        let truth = truths.after(cnf, &[], &mut meter);
        let winner = truth.and_then(|_| {
            play_out(
                &mut position,
                &mut Transferred::repeatable(cnf, &compiled, &truths),
                &mut meter,
            )
        });

        let mut blocks = subject.claim(truth)?;
        blocks.extend(normalisation(written, formula));
        blocks.extend([
            Block::Heading("The gadgets"),
            Block::Figure(diagram.picture(&Overlay::default())),
        ]);
        blocks.extend(
            gadgets::describe(&subject)
                .into_iter()
                .chain(subject.size()),
        );
        blocks.push(Block::Heading("Best play"));
        match winner {
            Ok(winner) => blocks.extend(line::describe(&subject, &position, winner)),
            Err(stop) => blocks.push(paragraph(format!(
                "The formula’s strategy is unknown, because its search ran {stop}."
            ))),
        }
        blocks.extend([
            Block::Heading("Why leaving the line loses"),
            Block::List(deviations::reasons(target)),
        ]);
        blocks.extend(
            winner
                .iter()
                .flat_map(|&winner| deviations::search(&subject, &position, winner)),
        );
        blocks.extend(subject.membership());
        Ok(Self {
            title: format!("{} plays a formula", capitalised(target.name())),
            blocks,
        })
    }
}
