//! The native module of the Python package. Its types are in `python/langseam/_native.pyi`.

mod arrow;
mod chunk;
mod codes;
mod document;
mod error;
mod html;
mod identify;
mod input;
mod job;
mod labelling;
mod labels;
mod model;
mod options;
mod strings;
mod taggers;
mod text;
mod view;

use pyo3::prelude::*;

/// The command's allocator. Only on Linux has it been tried beside the copies in pyarrow and in Python itself.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use langseam::{BuiltinLanguage, Job};
    use pyo3::prelude::*;
    use pyo3::types::{PyDict, PyList};

    #[pymodule_export]
    use crate::arrow::Column;
    #[pymodule_export]
    use crate::document::Document;
    use crate::error::guarded;
    #[pymodule_export]
    use crate::error::{Advice, Error};
    use crate::input::Input;
    use crate::job::{self, from_json};
    #[pymodule_export]
    use crate::model::Model;
    use crate::options::{Options, Scope};
    #[pymodule_export]
    use crate::text::Text;
    #[pymodule_export]
    use crate::view::View;

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// Learn the languages from `texts`, then label each of their words.
    ///
    /// A str or a Text gives a Document. Any iterable of them, an Arrow column or a pathlib.Path gives a list,
    /// in which a missing value stays None. `languages` is how many there are, or which there may be, as
    /// in ["bg", "de"]. The other options are those of `train`.
    #[pyfunction]
    #[pyo3(signature = (texts, languages=None, **options))]
    fn segment<'py>(
        texts: &Bound<'py, PyAny>,
        languages: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        guarded(|| {
            let options = Options::new(languages, options, Scope::Learning)?;
            job::segment(texts.py(), Input::new(texts)?, options, None)
        })
    }

    /// Label `texts` as `segment` does, and return each one's language, confidence, shares, mixed and alternatives
    /// as a dict.
    #[pyfunction]
    #[pyo3(signature = (texts, languages=None, **options))]
    fn identify<'py>(
        texts: &Bound<'py, PyAny>,
        languages: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        crate::identify::as_dicts(segment(texts, languages, options)?)
    }

    /// Label `texts` as `segment` does, and return those that pass keep, drop, min_share, mixed or unmixed.
    ///
    /// A str comes back as it is, and anything else as a Document.
    #[pyfunction]
    #[pyo3(signature = (texts, languages=None, **options))]
    fn filter<'py>(
        texts: &Bound<'py, PyAny>,
        languages: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyList>> {
        guarded(|| {
            crate::identify::filter(texts, Options::filtering(languages, options, Scope::Learning)?, None)
        })
    }

    /// Learn the languages from `texts`, and return a Model. An iterable of any size is read once, in bounded
    /// memory.
    ///
    /// The options are the command's flags: exclude, no_learning, merge, method, order, iterations, gamma,
    /// gamma_factor, words, sample, labels, corrections, builtin, seed and threads; and for files format,
    /// document, text_column, date_order, tier, default_language, keep_quoted and encoding.
    #[pyfunction]
    #[pyo3(signature = (texts, languages=None, **options))]
    fn train<'py>(
        texts: &Bound<'py, PyAny>,
        languages: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Model> {
        guarded(|| {
            let options = Options::new(languages, options, Scope::Learning)?;
            Ok(Model::new(job::train(texts.py(), Input::corpus(texts)?, options)?))
        })
    }

    /// Segment `gold` with its labels hidden, and return the scores against them as a dict.
    ///
    /// `gold` is a path, several, or Texts whose tokens have a "label". It takes `model`, or the options of
    /// `train`.
    #[pyfunction]
    #[pyo3(signature = (gold, languages=None, **options))]
    fn evaluate<'py>(
        gold: &Bound<'py, PyAny>,
        languages: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        guarded(|| {
            let options = Options::new(languages, options, Scope::Scoring)?;
            from_json(gold.py(), &job::call(gold.py(), Input::gold(gold)?, options, Job::evaluate)?)
        })
    }

    /// Label `texts`, and return the measures of how their languages are mixed as a dict.
    ///
    /// It takes `model` or the options of `train`, and by, given_labels, count_names, show_identities,
    /// topic_column, topics, topic_language and resamples.
    #[pyfunction]
    #[pyo3(signature = (texts, languages=None, **options))]
    fn stats<'py>(
        texts: &Bound<'py, PyAny>,
        languages: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        guarded(|| {
            let options = Options::new(languages, options, Scope::Counting)?;
            from_json(texts.py(), &job::call(texts.py(), Input::corpus(texts)?, options, Job::stats)?)
        })
    }

    /// Label `texts`, and return an HTML page on how their languages are mixed, or write it to `output`.
    ///
    /// It takes the options of `stats`. With text=False the page has figures only.
    #[pyfunction]
    #[pyo3(signature = (texts, languages=None, **options))]
    fn report<'py>(
        texts: &Bound<'py, PyAny>,
        languages: Option<&Bound<'py, PyAny>>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Option<String>> {
        guarded(|| {
            let options = Options::new(languages, options, Scope::Reporting)?;
            job::report(texts.py(), Input::corpus(texts)?, options)
        })
    }

    /// The languages that have a built-in profile, as a dict from code to name.
    #[pyfunction]
    fn languages() -> std::collections::BTreeMap<&'static str, &'static str> {
        BuiltinLanguage::all().map(|language| (language.code, language.name)).collect()
    }

    /// Run the command with these arguments, and return its exit status.
    #[pyfunction]
    fn run(py: Python<'_>, arguments: Vec<OsString>) -> PyResult<u8> {
        let line = std::iter::once("langseam".into()).chain(arguments);
        let status = guarded(|| Ok(py.detach(|| langseam_cli::run(line))));
        // No Rust `main` is there to do it. The command has reported its own failures to write.
        let _ = std::io::stdout().flush();
        status
    }
}
