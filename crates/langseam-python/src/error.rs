//! Failures and advice, as Python's exceptions and warnings.

use std::any::Any;
use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind};

use langseam::{ErrorKind, JobError, Message};
use pyo3::create_exception;
use pyo3::exceptions::{PyOSError, PyTypeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

create_exception!(langseam, Error, PyValueError, "A file, a text or a model cannot be used.");
create_exception!(langseam, Advice, PyUserWarning, "Something to know about a result, with its remedy.");

/// An option's keyword. `builtin=False` is the option `no_builtin`.
pub(crate) fn keyword(option: &str) -> &str {
    match option {
        "from" => "format",
        "no_builtin" => "builtin",
        same => same,
    }
}

/// A message with its options as keywords.
pub(crate) fn with_keywords(message: &Message) -> String {
    let worded = message.worded(|setting, value| match value {
        Some(value) => format!("`{}={value:?}`", keyword(&setting.name())),
        None => format!("`{}`", keyword(&setting.name())),
    });
    langseam::formats::visible(&worded).into_owned()
}

/// `OSError` for what the system refused, `ValueError` for bad options, and otherwise [`Error`].
pub(crate) fn raised(error: JobError) -> PyErr {
    let message = with_keywords(error.message());
    if let Some(number) = error.raw_os_error() {
        // Python picks the subclass by the number, and shows that itself.
        let message = message.trim_end_matches(&format!(" (os error {number})")).to_owned();
        return if cfg!(windows) {
            PyOSError::new_err((0, message, None::<String>, number))
        } else {
            PyOSError::new_err((number, message))
        };
    }
    if error.kind() == ErrorKind::Usage { PyValueError::new_err(message) } else { Error::new_err(message) }
}

pub(crate) fn wrong_type(found: &Bound<'_, PyAny>, expected: &str) -> PyErr {
    match found.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{expected}, not {name}")),
        Err(error) => error,
    }
}

pub(crate) fn advise(py: Python<'_>, message: &Message) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<Advice>(), &CString::new(with_keywords(message))?, 1)
}

/// Turns a panic into [`Error`], since PyO3's own exception would pass by `except Exception`.
pub(crate) fn guarded<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(bug(&*panic)))
}

fn bug(panic: &(dyn Any + Send)) -> PyErr {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    Error::new_err(format!("a fault in langseam; please report it: {}", text.unwrap_or("no cause is known")))
}
