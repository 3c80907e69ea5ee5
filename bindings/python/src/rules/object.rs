//! Asking a Python object what a position must tell, with a clear error for each usual slip.

use pyo3::exceptions::{PyAttributeError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

/// A generator that never ends must not fill the memory.
const MOST_MOVES: usize = 1_000_000;

pub type Object<'py> = Bound<'py, PyAny>;

fn mistake(wanted: &str, found: &Object) -> PyErr {
    PyTypeError::new_err(format!("{wanted}, not {found:?}"))
}

/// The value of an attribute, a property or a method, if the position has one of this name.
fn member<'py>(
    position: &Object<'py>,
    name: &Bound<'py, PyString>,
) -> PyResult<Option<Object<'py>>> {
    match position.getattr(name) {
        Ok(method) if method.is_callable() => method.call0().map(Some),
        Ok(value) => Ok(Some(value)),
        // A slip inside a property raises the same error as its absence does.
        Err(error)
            if error.is_instance_of::<PyAttributeError>(position.py())
                && !position.get_type().hasattr(name)? =>
        {
            Ok(None)
        }
        Err(error) => Err(error),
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

pub fn winner(position: &Object) -> PyResult<Option<bool>> {
    let Some(value) = member(position, intern!(position.py(), "winner"))? else {
        return Ok(None);
    };
    let wanted =
        "winner() must return True if the first player has won, False if the second has, or None";
    value.extract().map_err(|_| mistake(wanted, &value))
}

pub fn first_to_move(position: &Object) -> PyResult<Option<bool>> {
    let Some(value) = member(position, intern!(position.py(), "first_to_move"))? else {
        return Ok(None);
    };
    let wanted = "first_to_move must be True or False";
    value
        .extract()
        .map(Some)
        .map_err(|_| mistake(wanted, &value))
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
