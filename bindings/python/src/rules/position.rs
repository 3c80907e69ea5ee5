//! A Python object as a position with `Rules`.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use gadgetry::{Player, Rules};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::object::{self, Object, Optional};
use crate::running::Incidents;

/// What all the positions of one game share.
struct Shared {
    /// Each position that has been reached, as its own value. The first of several equal objects
    /// stands for them all, so that equal positions list their moves in one order.
    reached: Py<PyDict>,
    optional: Optional,
    failure: OnceLock<String>,
    incidents: Arc<Incidents>,
}

impl Shared {
    /// Runs the user's code, unless it has failed before.
    fn attempt<T>(
        &self,
        about: &Py<PyAny>,
        call: impl FnOnce(&Object) -> PyResult<T>,
    ) -> Option<T> {
        if self.failure.get().is_some() {
            return None;
        }
        Python::attach(|py| {
            let position = about.bind(py);
            let record = |error: PyErr| {
                // The exception matters more than the note.
                _ = error.add_note(py, format!("In the position {}", object::shown(position)));
                self.failure
                    .get_or_init(|| self.incidents.record(py, error));
            };
            call(position).map_err(record).ok()
        })
    }
}

#[derive(Clone)]
pub struct Position {
    object: Arc<Py<PyAny>>,
    mover: Player,
    shared: Arc<Shared>,
}

#[derive(Clone)]
pub struct Move(Arc<MoveData>);

struct MoveData {
    name: Py<PyAny>,
    /// The hash of the name, or 0 if it has none.
    hash: isize,
    next: Py<PyAny>,
    shared: Arc<Shared>,
}

impl Move {
    pub fn name(&self, py: Python) -> Py<PyAny> {
        self.0.name.clone_ref(py)
    }
}

impl Hash for Move {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash.hash(state);
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        let (own, other) = (&self.0, &other.0);
        let is_same = own.shared.attempt(&own.next, |next| {
            let py = next.py();
            Ok(object::may_be_same(own.name.bind(py), other.name.bind(py))?
                && object::may_be_same(next, other.next.bind(py))?)
        });
        is_same == Some(true)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Python::attach(|py| f.write_str(&object::shown(self.0.name.bind(py))))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Python::attach(|py| f.write_str(&object::shown(self.object.bind(py))))
    }
}

impl Position {
    pub fn start(start: &Object, incidents: &Arc<Incidents>) -> Self {
        let shared = Shared {
            reached: PyDict::new(start.py()).unbind(),
            optional: Optional::of(start),
            failure: OnceLock::new(),
            incidents: Arc::clone(incidents),
        };
        let mut position = Self {
            object: Arc::new(start.clone().unbind()),
            mover: Player::First,
            shared: Arc::new(shared),
        };
        position.reach(start.as_unbound(), Player::First);
        position
    }

    pub fn object(&self, py: Python) -> Py<PyAny> {
        self.object.clone_ref(py)
    }

    /// `next_in_turn` is to move there, unless the position says otherwise.
    fn reach(&mut self, next: &Py<PyAny>, next_in_turn: Player) {
        let reached = self.shared.attempt(next, |next| {
            let py = next.py();
            object::require_position(next)?;
            let all = self.shared.reached.bind(py);
            let first_seen = all.call_method1(intern!(py, "setdefault"), (next, next));
            let first_seen =
                first_seen.inspect_err(|error| object::explain_unhashable(py, error))?;
            let is_first = self.shared.optional.first_to_move(next)?;
            let mover = is_first.map_or(next_in_turn, Player::winner);
            Ok((Arc::new(first_seen.unbind()), mover))
        });
        if let Some(reached) = reached {
            (self.object, self.mover) = reached;
        }
    }
}

impl Rules for Position {
    type Move = Move;
    /// The object's address, which is not used again while `Shared::reached` holds the object.
    type Key = (usize, Player);

    fn to_move(&self) -> Player {
        self.mover
    }

    fn moves(&self) -> Vec<Move> {
        let listed = self.shared.attempt(&self.object, |position| {
            let mut moves = Vec::new();
            for (name, next) in object::moves(position)? {
                moves.push(Move(Arc::new(MoveData {
                    hash: object::hash_if_any(&name)?,
                    name: name.unbind(),
                    next: next.unbind(),
                    shared: Arc::clone(&self.shared),
                })));
            }
            Ok(moves)
        });
        listed.unwrap_or_default()
    }

    fn play(&mut self, made: &Move) {
        self.reach(&made.0.next, !self.mover);
    }

    fn key(&self) -> Self::Key {
        (self.object.as_ptr() as usize, self.mover)
    }

    fn winner(&self) -> Option<Player> {
        let ask = |position: &Object| self.shared.optional.winner(position);
        self.shared.attempt(&self.object, ask)?.map(Player::winner)
    }

    /// The interpreter is slow, and the limits are to be looked at every few positions.
    fn size(&self) -> usize {
        400
    }

    fn failure(&self) -> Option<String> {
        self.shared.failure.get().cloned()
    }
}
