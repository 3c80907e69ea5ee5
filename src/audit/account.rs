//! A report in words, as the command and the Python package both show it.

use std::fmt::{self, Formatter};

use itertools::Itertools;

use super::{Counterexample, Fault, Report, Source, Verdict};
use crate::api::Game;
use crate::base::error::{counted, printable};
use crate::game::Player;
use crate::games::Kind;

const MOST_EDGES_SHOWN: usize = 80;
const MOST_CHARACTERS_SHOWN: usize = 2000;
const MOST_LINES_SHOWN: usize = 20;

fn write_indented<'a>(lines: impl Iterator<Item = &'a str>, f: &mut Formatter) -> fmt::Result {
    for line in lines {
        writeln!(f, "  {}", printable(line))?;
    }
    Ok(())
}

/// The start of a text of the user's, which may be of any length.
fn write_excerpt(text: &str, f: &mut Formatter) -> fmt::Result {
    let start: String = text.chars().take(MOST_CHARACTERS_SHOWN).collect();
    write_indented(start.lines().take(MOST_LINES_SHOWN), f)?;
    if start.len() < text.len() || start.lines().count() > MOST_LINES_SHOWN {
        writeln!(f, "  …")?;
    }
    Ok(())
}

fn write_game(game: &Game, f: &mut Formatter) -> fmt::Result {
    let kind = game.kind();
    if let Some(board) = game.size().board {
        return writeln!(f, "Game: {kind}, {board}");
    }
    let name = |vertex| game.vertex_name(vertex);
    let place = game
        .describe()
        .map_or(String::new(), |place| format!(", {place}"));
    let vertices = counted(game.num_vertices(), "vertex");
    let num_edges = game.size().edges as usize;
    let edges = counted(num_edges, kind.about().edge_noun());
    writeln!(f, "Game: {kind}, {vertices}, {edges}{}", printable(&place))?;

    let mut lines = Vec::new();
    if num_edges <= MOST_EDGES_SHOWN {
        let arrow = if kind.is_directed() { "->" } else { "--" };
        for (from, edges) in &game.edges().sorted().chunk_by(|&[from, _]| from) {
            let ends = edges.map(|[_, to]| name(to)).join(", ");
            lines.push(format!("{} {arrow} {ends}", name(from)));
        }
        for set in game.sets() {
            lines.push(format!("{{{}}}", set.iter().copied().map(name).join(", ")));
        }
    }
    for player in Player::BOTH {
        let stones = game.stones(player);
        if !stones.is_empty() {
            let names = stones.iter().map(|&at| game.move_name(at)).join(", ");
            lines.push(format!("{} has {names}", kind.player_name(player)));
        }
    }
    write_indented(lines.iter().map(String::as_str), f)
}

impl Counterexample {
    /// The players of a game that is not built in are the first and the second, as in geography.
    fn players(&self) -> Kind {
        self.game.as_ref().map_or(Kind::Geography, Game::kind)
    }

    fn write_line(&self, f: &mut Formatter) -> fmt::Result {
        for (index, turn) in self.turns.iter().enumerate() {
            let remark = self.opening.get(index).map_or("", |_| "  (the choices)");
            let player = self.players().player_name(turn.player);
            writeln!(
                f,
                "{:>4}. {player}: {}{remark}",
                index + 1,
                printable(&turn.name)
            )?;
        }
        if self.ends_stuck {
            let loser = self
                .players()
                .player_in_prose(Player::winner(self.expected));
            writeln!(f, "  Now {loser} has no move.")?;
        }
        Ok(())
    }

    /// Who should win, who does, and how.
    fn write_wrong_winner(&self, f: &mut Formatter) -> fmt::Result {
        let given = match &self.fault {
            Fault::Choice(values) => {
                let shown =
                    |(name, value): &(String, bool)| format!("{} = {value}", printable(name));
                format!("With {},", values.iter().map(shown).join(", "))
            }
            _ => "Here".to_owned(),
        };
        let rightful = Player::winner(self.expected);
        let answer = match &self.source {
            Source::Game(source) => {
                format!(
                    "{} wins the source",
                    source.kind().player_in_prose(rightful)
                )
            }
            Source::Formula(_) => format!("the formula is {}", self.expected),
        };
        let [right, wrong] = [rightful, !rightful].map(|one| self.players().player_in_prose(one));
        writeln!(f, "{given} {answer}, so {right} should win.")?;

        match self.certified_answer {
            Some(answer) if answer != self.expected => {
                let more = self.line.first().map_or("", |_| " One line of play:");
                writeln!(f, "But {wrong} does, by a checked certificate.{more}")?;
                self.write_line(f)
            }
            Some(_) => writeln!(
                f,
                "Your solver says that {wrong} does, but a checked certificate shows that it errs."
            ),
            None => writeln!(f, "But the solver says that {wrong} does."),
        }
    }
}

/// The source, the game, who should win, and a line of play. Each line ends with a line break.
impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let noun = match self.source {
            Source::Formula(_) => "Formula",
            Source::Game(_) => "Source",
        };
        writeln!(f, "{noun}: {}", printable(&self.describe_source()))?;
        if self.is_minimal {
            writeln!(f, "  It is minimal: no part of it can be left out.")?;
        }
        let printed = self.stdout.as_deref().unwrap_or_default();
        if let Some(game) = &self.game {
            write_game(game, f)?;
        } else if let Some(game) = &self.own_game {
            writeln!(f, "Game:")?;
            write_excerpt(&format!("{game:?}"), f)?;
        } else if !printed.is_empty() {
            writeln!(f, "The program prints:")?;
            write_excerpt(&String::from_utf8_lossy(printed), f)?;
        }
        if matches!(self.fault, Fault::Broken(_)) && !self.stderr.trim().is_empty() {
            writeln!(f, "Its standard error ends with:")?;
            write_indented(self.stderr.lines(), f)?;
        }
        if self.fault.is_wrong_winner() {
            self.write_wrong_winner(f)?;
        }
        Ok(())
    }
}

impl Report {
    fn coverage_in_words(&self) -> Option<String> {
        let [thing, wide, long] = match self.settings.from {
            Some(kind) if kind.has_sets() => ["hypergraph", "vertex", "set"],
            Some(_) => ["graph", "vertex", "edge"],
            None => ["formula", "variable", "clause"],
        };
        let mut levels = self.covered.clone();
        let is_proper = |level: &[usize; 2]| !level.contains(&0);
        if levels.iter().any(is_proper) {
            levels.retain(is_proper);
        }
        if levels.is_empty() || self.counterexample.is_some() {
            return None;
        }
        let size = |[n, m]: [usize; 2]| format!("{} and {}", counted(n, wide), counted(m, long));
        let sizes = levels.into_iter().map(size).join(", or ");
        let part = self.settings.shard.map_or("", |_| "this shard's part of ");
        let admitted = self
            .settings
            .assumptions
            .first()
            .map_or("", |_| "admitted ");
        Some(format!(
            "Covered in full, up to symmetry: {part}every {admitted}{thing} with at most {sizes}."
        ))
    }

    /// What was proved and tried, a sentence to a line.
    pub fn work_in_words(&self) -> String {
        let mut lines = Vec::new();
        lines.extend(self.proof.as_ref().map(|proof| match proof {
            Ok(formulas) => format!(
                "Every lemma holds, on {formulas} small formulas that show each way in which the gadgets meet."
            ),
            Err(unproved) => format!("Not proved: {}.", printable(&unproved.to_string())),
        }));
        lines.extend(self.coverage_in_words());
        lines.push(format!(
            "Cases: {} true, {} false, {} undecided; {} of them random; {:.1} s.",
            self.true_cases, self.false_cases, self.undecided, self.random_cases, self.seconds
        ));
        lines.extend(self.plays.as_ref().map(ToString::to_string));
        let decided = self.true_cases + self.false_cases;
        if self.settings.solver.is_some() && decided == 0 && self.undecided > 0 {
            let advice = "It must exit with 10 if the first player wins, and else with 20.";
            lines.push(format!("The solver never answered. {advice}"));
        }
        if !self.claims.is_empty() && self.counterexample.is_none() {
            let claims = self.claims.iter().join("; ");
            lines.push(format!("Claims tested on each: {}.", printable(&claims)));
        }
        lines.join("\n")
    }

    /// The verdict and what it means, after anything that was not established.
    pub fn verdict_in_words(&self) -> String {
        if let Some(found) = &self.counterexample {
            let cause = found.fault.to_string();
            return format!("Verdict: fail, because {}.", printable(&cause));
        }
        let meaning = match self.verdict {
            Verdict::Proved => "The game has the formula's answer, for every formula.",
            Verdict::Pass => "No counterexample was found. This is a test, not a proof.",
            _ if self.settings.strict && !self.unsettled.is_empty() => {
                "No counterexample was found."
            }
            _ => "No counterexample was found, but true and false cases were not both decided.",
        };
        let verdict = format!("Verdict: {}. {meaning}", self.verdict);
        if self.unsettled.is_empty() {
            return verdict;
        }
        format!(
            "Not established: {}.\n{verdict}",
            self.unsettled.iter().join(", ")
        )
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{}", self.work_in_words())?;
        if let Some(found) = &self.counterexample {
            write!(f, "\n{found}")?;
        }
        f.write_str(&self.verdict_in_words())
    }
}
