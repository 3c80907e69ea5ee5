//! The formula's strategy in any of the compiled Hex games.
//!
//! Each side reacts to the opponent's moves on a board that it imagines. When it has a move to
//! spare it takes any cell and forgets that it did, since an extra stone never hurts.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Role;
use super::Role::*;
use crate::base::budget::{Meter, Stop};
use crate::formula::{Cnf, Quantifier, Var};
use crate::game::search::MoveChooser;
use crate::game::{Move, Player, Position, Vertex};
use crate::reductions::{Compiled, Oracle};

fn gate(cnf: &Cnf, index: usize) -> Role {
    if index < cnf.num_variables() {
        Gate(Var::new(index))
    } else {
        LastGate
    }
}

fn on_path(cnf: &Cnf, index: usize) -> Role {
    if index < cnf.clauses().len() {
        Check(index as u32)
    } else {
        Goal
    }
}

/// Blue makes only threats. If Red ignores one, Blue carries it out.
#[derive(Default)]
struct Attack {
    values: Vec<bool>,
    /// Each move, and the cell that it threatens.
    script: VecDeque<(Role, Role)>,
    /// A move that becomes a threat once the next gate is blue.
    postponed: Option<(Role, Role)>,
    last: Option<(Role, Role)>,
    is_finishing: bool,
}

impl Attack {
    fn plan_gate(&mut self, cnf: &Cnf) {
        let var = Var::new(self.values.len());
        self.script.push_back(match cnf.prefix().get(var.index()) {
            Some(Quantifier::Exists) => (Gate(var), Tooth(var)),
            Some(Quantifier::Forall) => (Gate(var), Yes(var)),
            None => (LastGate, LastTooth),
        });
    }

    /// Plans the rest of the gadget whose gate Red has just answered.
    fn plan_gadget(
        &mut self,
        var: Var,
        answer: Role,
        oracle: &mut Oracle,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (positive, negative) = (Literal(var.is(true)), Literal(var.is(false)));
        let value = match oracle.cnf.prefix()[var.index()] {
            Quantifier::Exists => oracle.next_value(&self.values, meter)?,
            Quantifier::Forall => answer != Yes(var),
        };
        match (oracle.cnf.prefix()[var.index()], value) {
            (Quantifier::Exists, true) => self.script.extend([
                (positive, No(var)),
                (Key(var), Lock(var)),
                (Yes(var), negative),
            ]),
            (Quantifier::Exists, false) => {
                self.script.push_back((No(var), positive));
                self.postponed = Some((negative, Yes(var)));
            }
            (Quantifier::Forall, true) => {
                let threat = if answer == negative {
                    Tooth(var)
                } else {
                    negative
                };
                let threats = [(Yes(var), threat), (positive, No(var))];
                self.script.extend(threats);
            }
            (Quantifier::Forall, false) => {
                let threats = [(No(var), positive), (negative, Spare(var))];
                self.script.extend(threats);
            }
        }
        self.values.push(value);
        self.plan_gate(oracle.cnf);
        Ok(())
    }

    fn respond(
        &mut self,
        answer: Option<Role>,
        oracle: &mut Oracle,
        meter: &mut Meter,
    ) -> Result<Option<Role>, Stop> {
        let cnf = oracle.cnf;
        let Some((played, threat)) = self.last else {
            if !self.is_finishing {
                self.plan_gate(cnf);
            }
            return Ok(self.next());
        };
        let fork = match played {
            Gate(var) if threat == Yes(var) => vec![Tooth(var), Literal(var.is(false))],
            _ => Vec::new(),
        };
        if self.is_finishing {
            self.last = None;
            return Ok(fork.into_iter().find(|&prong| Some(prong) != answer));
        }
        let Some(answer) = answer.filter(|answer| *answer == threat || fork.contains(answer))
        else {
            // A false clause makes no threat, and then there is nothing better than to go on.
            let is_false = |clause: u32| {
                let literals = &cnf.clauses()[clause as usize];
                !literals.iter().any(|lit| lit.holds(&self.values))
            };
            if matches!(played, Check(clause) if is_false(clause)) {
                return Ok(self.next());
            }
            self.is_finishing = true;
            self.script.clear();
            return Ok(Some(threat));
        };
        if matches!(played, Gate(_) | LastGate) {
            self.script.extend(self.postponed.take());
        }
        match played {
            Gate(var) => self.plan_gadget(var, answer, oracle, meter)?,
            LastGate => {
                for index in 0..=cnf.clauses().len() {
                    let threat = (on_path(cnf, index), Clause(index as u32));
                    self.script.push_back(threat);
                }
            }
            _ => {}
        }
        Ok(self.next())
    }

    fn next(&mut self) -> Option<Role> {
        self.last = self.script.pop_front();
        self.is_finishing |= self.last.is_none_or(|(played, _)| played == Goal);
        self.last.map(|(played, _)| played)
    }
}

/// Red guards each gadget that Blue has entered with pairs of cells, and cuts the ladder when it can.
#[derive(Default)]
struct Defence {
    /// For the gadgets that Blue has entered. An existential's is open until a literal has a colour.
    values: Vec<Option<bool>>,
    partners: FxHashMap<Role, Role>,
    /// Existential gadgets whose positive literal is still free.
    undecided: FxHashSet<Var>,
    /// Whether the ladder is cut, or Blue has reached its end.
    is_closed: bool,
}

impl Defence {
    fn pair(&mut self, a: Role, b: Role) {
        self.partners.extend([(a, b), (b, a)]);
    }

    /// The answer within a gadget that Blue has entered, if the move lies in one.
    fn guard(&mut self, played: Role) -> Option<Option<Role>> {
        let var = match played {
            Tooth(var) | Yes(var) | No(var) | Key(var) | Lock(var) | Spare(var) => var,
            Literal(lit) => lit.var(),
            _ => return None,
        };
        let (positive, negative) = (Literal(var.is(true)), Literal(var.is(false)));
        let value = self.values.get_mut(var.index())?;
        if played == negative || played == Yes(var) {
            value.get_or_insert(played != negative);
        } else if self.undecided.remove(&var) {
            value.get_or_insert(played == positive);
            if played != positive {
                return Some(Some(positive));
            }
            self.pair(Key(var), Lock(var));
            return Some(Some(No(var)));
        }
        Some(self.partner(played))
    }

    fn partner(&mut self, played: Role) -> Option<Role> {
        let partner = self.partners.remove(&played)?;
        self.partners.remove(&partner);
        Some(partner)
    }

    fn enter_gadget(
        &mut self,
        values: &[bool],
        oracle: &mut Oracle,
        meter: &mut Meter,
    ) -> Result<Role, Stop> {
        let (cnf, var) = (oracle.cnf, Var::new(values.len()));
        let (positive, negative) = (Literal(var.is(true)), Literal(var.is(false)));
        Ok(match cnf.prefix().get(var.index()) {
            Some(Quantifier::Exists) => {
                self.values.push(None);
                self.undecided.insert(var);
                self.pair(Yes(var), negative);
                Tooth(var)
            }
            Some(Quantifier::Forall) => {
                let value = oracle.next_value(values, meter)?;
                self.values.push(Some(value));
                self.pair(No(var), positive);
                if value {
                    self.pair(Yes(var), Tooth(var));
                    negative
                } else {
                    self.pair(Spare(var), negative);
                    Yes(var)
                }
            }
            None => {
                self.is_closed = true;
                let false_clause = cnf.first_false_clause(values);
                for index in 0..false_clause.unwrap_or(cnf.clauses().len()) as u32 {
                    self.pair(Check(index), Clause(index));
                }
                if let Some(index) = false_clause {
                    self.pair(on_path(cnf, index), on_path(cnf, index + 1));
                }
                LastTooth
            }
        })
    }

    fn respond(
        &mut self,
        played: Option<Role>,
        oracle: &mut Oracle,
        meter: &mut Meter,
    ) -> Result<Option<Role>, Stop> {
        let next_gate = gate(oracle.cnf, self.values.len());
        let Some(played) = played else {
            return Ok(None);
        };
        if let Some(answer) = self.guard(played) {
            return Ok(answer);
        }
        if self.is_closed {
            return Ok(self.partner(played));
        }
        if played != next_gate {
            self.is_closed = true;
            return Ok(Some(next_gate));
        }
        if let Some(values) = self.values.iter().copied().collect::<Option<Vec<bool>>>() {
            return self.enter_gadget(&values, oracle, meter).map(Some);
        }
        // Blue has gone on without choosing, which is what the key and the lock punish.
        let var = Var::new(self.values.len() - 1);
        self.is_closed = true;
        self.values.pop();
        self.partner(Yes(var));
        self.pair(Key(var), Yes(var));
        self.pair(Lock(var), Literal(var.is(true)));
        Ok(Some(No(var)))
    }
}

enum Plan {
    Attack(Attack),
    Defence(Defence),
}

/// One side's plan, kept in step with the game.
pub(crate) struct Follower<'a> {
    compiled: &'a Compiled<Role>,
    vertices: FxHashMap<Role, Vertex>,
    side: Player,
    plan: Plan,
    /// The moves that the plan has seen, and its answer to the last if that was the opponent's.
    seen: Vec<Move>,
    answer: Option<Option<Move>>,
}

impl<'a> Follower<'a> {
    pub fn new(compiled: &'a Compiled<Role>, side: Player) -> Self {
        Self {
            compiled,
            vertices: compiled.vertices(),
            side,
            plan: Self::new_plan(side),
            seen: Vec::new(),
            answer: None,
        }
    }

    fn new_plan(side: Player) -> Plan {
        if side == Player::BLUE {
            Plan::Attack(Attack::default())
        } else {
            Plan::Defence(Defence::default())
        }
    }

    /// `played` is the opponent's move, or `None` at the start.
    fn respond(
        &mut self,
        played: Option<Move>,
        oracle: &mut Oracle,
        meter: &mut Meter,
    ) -> Result<Option<Move>, Stop> {
        let role = match played.map(|made| self.compiled.claimed_by(made)) {
            Some(Err(parallel)) if self.side == Player::BLUE => return Ok(Some(parallel)),
            Some(Ok(vertex)) => Some(self.compiled.roles[vertex as usize]),
            Some(Err(_)) | None => None,
        };
        let answer = match &mut self.plan {
            Plan::Attack(attack) => attack.respond(role, oracle, meter)?,
            Plan::Defence(defence) => defence.respond(role, oracle, meter)?,
        };
        Ok(answer.map(|role| self.compiled.claiming(self.vertices[&role])))
    }

    /// Once Red only guards what lies behind: its pairs, and the cells whose answer is not yet a pair.
    #[cfg(test)]
    pub fn guards(&self) -> Option<(Vec<[Move; 2]>, Vec<Move>)> {
        let Plan::Defence(Defence {
            is_closed: true,
            partners,
            undecided,
            values,
        }) = &self.plan
        else {
            return None;
        };
        let open = undecided.iter().filter(|var| var.index() < values.len());
        let open = open
            .flat_map(|&var| [No(var), Key(var), Lock(var), Literal(var.is(true))])
            .map(|role| self.vertices[&role]);
        Some((
            partners
                .iter()
                .map(|(a, b)| [self.vertices[a], self.vertices[b]])
                .collect(),
            open.collect(),
        ))
    }

    pub fn choose(
        &mut self,
        position: &Position,
        oracle: &mut Oracle,
        meter: &mut Meter,
    ) -> Result<Option<Move>, Stop> {
        let start = position.history().take(self.seen.len());
        let is_in_step = self.answer.is_some() && start.eq(self.seen.iter().copied());
        // If the evaluator runs out of time part-way, `answer` stays empty and the plan starts afresh.
        let mut answer = match self.answer.take().filter(|_| is_in_step) {
            Some(answer) => answer,
            None => {
                (self.plan, self.seen) = (Self::new_plan(self.side), Vec::new());
                self.respond(None, oracle, meter)?
            }
        };
        for made in position.history().skip(self.seen.len()) {
            self.seen.push(made);
            if position.owner(made) != Some(self.side) {
                answer = self.respond(Some(made), oracle, meter)?;
            }
        }
        self.answer = Some(answer);
        let spare =
            || (0..position.game().move_limit() as Move).find(|&made| position.is_free(made));
        Ok(answer.filter(|&made| position.is_free(made)).or_else(spare))
    }
}

/// Blue's plan and Red's.
pub(crate) struct Players<'a> {
    pub followers: [Follower<'a>; 2],
    oracle: Oracle<'a>,
}

impl<'a> Players<'a> {
    pub fn new(compiled: &'a Compiled<Role>, oracle: Oracle<'a>) -> Self {
        Self {
            followers: Player::BOTH.map(|side| Follower::new(compiled, side)),
            oracle,
        }
    }
}

impl MoveChooser for Players<'_> {
    fn choose(&mut self, position: &Position, meter: &mut Meter) -> Result<Option<Move>, Stop> {
        self.followers[position.to_move().index()].choose(position, &mut self.oracle, meter)
    }
}
