//! Asking a Python object what a position must tell, with a clear error for each usual slip.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString, PyTuple, PyType};

/// A generator that never ends must not fill the memory.
const MOST_MOVES: usize = 1_000_000;

pub type Object<'py> = Bound<'py, PyAny>;

fn mistake(wanted: &str, found: &Object) -> PyErr {
    PyTypeError::new_err(format!("{wanted}, not {found:?}"))
}

/// An attribute, a property or a method that a position may lack.
struct Member {
    name: Py<PyString>,
    /// A class that is known not to define it, although its objects may.
    lacked_by: Option<Py<PyType>>,
}

impl Member {
    fn new(name: &Bound<PyString>, start: &Object) -> Self {
        let class = start.get_type();
        let is_lacking = matches!(class.hasattr(name), Ok(false));
        Self {
            name: name.clone().unbind(),
            lacked_by: is_lacking.then(|| class.unbind()),
        }
    }

    fn look_up<'py>(&self, position: &Object<'py>) -> PyResult<Option<Object<'py>>> {
        static GETATTR: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let (py, class) = (position.py(), position.get_type());
        let is_lacking = self.lacked_by.as_ref().is_some_and(|known| class.is(known));
        // A slip inside a property raises the same error as its absence does, and must be seen.
        if !is_lacking && class.hasattr(&self.name)? {
            return position.getattr(&self.name).map(Some);
        }
        // With a default, `getattr` makes no exception, which would take longer than light rules do.
        let getattr = GETATTR.import(py, "builtins", "getattr")?;
        let found = getattr.call1((position, &self.name, py.Ellipsis()))?;
        Ok((!found.is(py.Ellipsis())).then_some(found))
    }

    fn value<'py>(&self, position: &Object<'py>) -> PyResult<Option<Object<'py>>> {
        match self.look_up(position)? {
            Some(method) if method.is_callable() => method.call0().map(Some),
            value => Ok(value),
        }
    }
}

/// The members that the positions of one game need not have.
pub struct Optional {
    winner: Member,
    first_to_move: Member,
}

impl Optional {
    pub fn of(start: &Object) -> Self {
        Self {
            winner: Member::new(intern!(start.py(), "winner"), start),
            first_to_move: Member::new(intern!(start.py(), "first_to_move"), start),
        }
    }

    pub fn winner(&self, position: &Object) -> PyResult<Option<bool>> {
        let Some(value) = self.winner.value(position)? else {
            return Ok(None);
        };
        let wanted = "winner() must return True if the first player has won, False if the second \
                      has, or None";
        value.extract().map_err(|_| mistake(wanted, &value))
    }

    pub fn first_to_move(&self, position: &Object) -> PyResult<Option<bool>> {
        let Some(value) = self.first_to_move.value(position)? else {
            return Ok(None);
        };
        let wanted = "first_to_move must be True or False";
        let is_first = value.extract().map_err(|_| mistake(wanted, &value))?;
        Ok(Some(is_first))
    }
}

pub fn require_position(object: &Object) -> PyResult<()> {
    if object.hasattr(intern!(object.py(), "moves"))? {
        return Ok(());
    }
    Err(mistake(
        "a position is an object with a method moves()",
        object,
    ))
}

pub fn explain_unhashable(py: Python, error: &PyErr) {
    if error.is_instance_of::<PyTypeError>(py) {
        let advice = "A position must be hashable: use @dataclass(frozen=True), with tuples and \
                      frozensets in place of lists, sets and dicts.";
        _ = error.add_note(py, advice);
    }
}

/// A move's name need not be hashable.
pub fn hash_if_any(name: &Object) -> PyResult<isize> {
    match name.hash() {
        Err(error) if error.is_instance_of::<PyTypeError>(name.py()) => Ok(0),
        hash => hash,
    }
}

fn pair<'py>(item: &Object<'py>) -> PyResult<(Object<'py>, Object<'py>)> {
    let is_plain = item.is_exact_instance_of::<PyTuple>() || item.is_instance_of::<PyList>();
    // A named tuple may be a pair, or a position that was given without a name.
    let is_sequence = is_plain
        || (item.is_instance_of::<PyTuple>() && !item.hasattr(intern!(item.py(), "moves"))?);
    if !is_sequence || item.len()? != 2 {
        let wanted = "moves() must give pairs of a move's name and the next position";
        return Err(mistake(wanted, item));
    }
    Ok((item.get_item(0)?, item.get_item(1)?))
}

/// Each move's name, and the position that it leads to.
pub fn moves<'py>(position: &Object<'py>) -> PyResult<Vec<(Object<'py>, Object<'py>)>> {
    let given = position.call_method0(intern!(position.py(), "moves"))?;
    if let Ok(by_name) = given.cast::<PyDict>() {
        return Ok(by_name.iter().collect());
    }
    if given.is_none() {
        return Err(mistake(
            "moves() must return a list, which may be empty",
            &given,
        ));
    }
    let mut pairs = Vec::new();
    for item in given.try_iter()? {
        if pairs.len() == MOST_MOVES {
            return Err(PyValueError::new_err(format!(
                "moves() gives more than {MOST_MOVES} moves"
            )));
        }
        pairs.push(pair(&item?)?);
    }
    Ok(pairs)
}

/// Whether two objects are equal, or are of one class that has no notion of equality to tell them apart.
pub fn may_be_same(one: &Object, other: &Object) -> PyResult<bool> {
    if one.is(other) || one.eq(other)? {
        return Ok(true);
    }
    let (py, class) = (one.py(), one.get_type());
    let equality = intern!(py, "__eq__");
    let by_identity = py.get_type::<PyAny>().getattr(equality)?;
    Ok(class.is(other.get_type()) && class.getattr(equality)?.is(by_identity))
}

/// The class's own `__str__` if it has one, and otherwise the object as Python would print it.
pub fn shown(object: &Object) -> String {
    match object.str() {
        Ok(text) => text.to_string_lossy().into_owned(),
        Err(_) => "<unprintable>".to_owned(),
    }
}
