//! Problems to and from text and pickles.

use std::{
    borrow::Cow,
    collections::HashMap,
    fs, io,
    path::{Path, PathBuf},
};

use pavane::{
    Problem, ProblemBuilder, ProblemError,
    format::{self, Export, Format, Reader, WriteError},
};
use pyo3::{
    prelude::*,
    types::{PyBytes, PyList, PyString, PyTuple},
};

use super::names::{Labels, Names, Vocabulary};
use crate::{
    errors::{self, at, invalid},
    run::{Watch, run, run_apart},
    values::{self, Any, breathe, show, wrong_type},
};

/// Text of this many bytes is read, and a problem with this many entries written, at once.
const SMALL: usize = 1 << 16;

/// The bytes of a text, or of a file that has been read.
pub fn bytes_of(text: &Any<'_>) -> PyResult<Vec<u8>> {
    match text.cast::<PyString>() {
        Ok(text) => Ok(text.to_str()?.into()),
        Err(_) => text
            .extract::<Cow<[u8]>>()
            .map(Cow::into_owned)
            .map_err(|_| wrong_type("str or bytes", text)),
    }
}

/// Reads a problem. Without a format, it is a bare matrix or DLX text.
pub fn parse(py: Python<'_>, bytes: Vec<u8>, reader: Reader) -> PyResult<Problem> {
    let small = bytes.len() < SMALL;
    // Reading heeds no time limit, so it is never started twice, except to fail again.
    let read = move |_: &_| reader.read_bytes(bytes.as_slice()).map(|it| it.into_problem());
    run(py, &Watch::default(), small, read)?.map_err(invalid)
}

/// Reads the problem in a file. A pipe may keep it waiting, so that is left to a worker too.
pub fn read(path: &Any<'_>, reader: Reader) -> PyResult<Problem> {
    let file: PathBuf = path.extract()?;
    let read = move |_: &_| match reader.read_path(&file) {
        Ok(document) => Ok(document.into_problem()),
        Err(error) => Err((error, fs::metadata(&file).err())),
    };
    run_apart(path.py(), &Watch::default(), read)?.map_err(|(error, missing)| {
        match (missing, error.io_kind()) {
            (Some(missing), _) => errors::of_file(missing, path),
            (None, Some(kind)) => io::Error::new(kind, format!("{path}: {error}")).into(),
            (None, None) => invalid(error),
        }
    })
}

/// A reader for the caller's arguments, and the path's extension if there is one.
pub fn reader(
    format: Option<&str>,
    secondary: Option<&Any<'_>>,
    path: Option<&Path>,
) -> PyResult<Reader> {
    let format = format.map(values::choice::<Format>).transpose()?;
    let secondary = secondary.map(|it| values::argument("secondary", it, 0..=Problem::MAX_SIZE));
    let reader = Reader::new().format(format.or_else(|| Format::from_path(path?)));
    Ok(reader.secondary(secondary.transpose()?.unwrap_or(0)))
}

/// Anything that a problem can be written as.
#[derive(Clone, Copy)]
pub enum Target {
    Format(Format),
    Export(Export),
}

impl Target {
    pub fn named(name: &str) -> PyResult<Self> {
        let export = Export::ALL.iter().find(|export| export.name().eq_ignore_ascii_case(name));
        export.copied().map(Self::Export).or(name.parse().ok().map(Self::Format)).ok_or_else(|| {
            invalid(format_args!("{name:?} is not one of dlx, matrix, json, spp, cnf and lp"))
        })
    }

    pub fn of_path(path: &Path) -> PyResult<Self> {
        let by_name = || Self::named(path.extension()?.to_str()?).ok();
        Format::from_path(path).map(Self::Format).or_else(by_name).ok_or_else(|| {
            invalid(format_args!(
                "{} has no extension that names a format; pass one",
                path.display()
            ))
        })
    }

    pub fn write(self, py: Python<'_>, problem: Problem, names: &Names) -> PyResult<Vec<u8>> {
        let small = problem.entry_count() + problem.item_count() < SMALL;
        let write = move |_: &_| {
            let mut bytes = Vec::new();
            match self {
                Self::Format(format) => format::write(&problem, format, &mut bytes),
                Self::Export(export) => format::export(&problem, export, &mut bytes),
            }
            .map(|()| self.marked(bytes))
        };
        match run(py, &Watch::default(), small, write)? {
            Err(WriteError::EmptyOption(option)) => Err(invalid(format_args!(
                "the dlx format cannot hold this problem: option {} is empty",
                show(&names.option(py, option)?)
            ))),
            written => written.map_err(invalid),
        }
    }

    /// Puts a comment before DLX text that would be taken for a matrix, as its items are 0s and 1s.
    fn marked(self, text: Vec<u8>) -> Vec<u8> {
        let is_ambiguous = matches!(self, Self::Format(Format::Dlx))
            && str::from_utf8(&text).is_ok_and(|it| Format::from_content(it) != Format::Dlx);
        if is_ambiguous { [b"| DLX text\n".as_slice(), &text].concat() } else { text }
    }
}

/// The same problem, with the caller's objects spelt out as its names and labels.
pub fn spelt(py: Python<'_>, problem: &Problem, names: &Names) -> PyResult<Problem> {
    let Vocabulary::Objects { items, colours } = &names.vocabulary else {
        return Ok(problem.clone());
    };
    let (items, colours) =
        (spell_all("items", items.bind(py))?, spell_all("colours", colours.bind(py))?);
    let labels =
        names.labels.as_ref().map(|it| spell_all("labels", it.list.bind(py))).transpose()?;
    let mut builder = ProblemBuilder::default();
    for (item, name) in problem.items().zip(&items) {
        breathe(py, item.index())?;
        builder.item(name, problem.kind(item)).map_err(invalid)?;
    }
    for option in problem.options() {
        breathe(py, option.index())?;
        let mut draft = builder.option();
        for entry in problem.entries(option) {
            match entry.colour.map(|colour| problem.colour_name(colour).parse::<usize>()) {
                Some(colour) => draft.coloured(entry.item, &colours[colour?]),
                None => draft.item(entry.item),
            };
        }
        if problem.has_costs() {
            draft.cost(problem.cost(option));
        }
        if let Some(labels) = &labels {
            draft.label(&labels[option.index()]);
        }
        draft.add().map_err(invalid)?;
    }
    Ok(builder.build())
}

/// A distinct name for each of the objects, which are these `nouns`.
fn spell_all(nouns: &str, objects: &Bound<'_, PyList>) -> PyResult<Vec<String>> {
    let py = objects.py();
    let spelt = |(step, object)| breathe(py, step).and_then(|()| spell(&object));
    let names: Vec<_> = objects.iter().enumerate().map(spelt).collect::<PyResult<_>>()?;
    let mut owners = HashMap::with_capacity(names.len());
    for (step, (name, object)) in names.iter().zip(objects).enumerate() {
        breathe(py, step)?;
        if name.is_empty() {
            return Err(at(py, nouns, invalid(ProblemError::EmptyName)));
        }
        if let Some(other) = owners.insert(name, object.clone()) {
            let (first, second) = (show(&other), show(&object));
            return Err(invalid(format_args!(
                "the {nouns} {first} and {second} are both written as {name}"
            )));
        }
    }
    Ok(names)
}

/// An object's `str`. A tuple is written without spaces, which DLX text cannot hold.
fn spell(object: &Any<'_>) -> PyResult<String> {
    let part = |part: Any<'_>| {
        spell(&part)
            .map(|text| if part.is_instance_of::<PyTuple>() { format!("({text})") } else { text })
    };
    match object.cast::<PyTuple>() {
        Ok(tuple) => Ok(tuple.iter().map(part).collect::<PyResult<Vec<_>>>()?.join(",")),
        Err(_) => Ok(object.str()?.to_str()?.to_owned()),
    }
}

type Lists<'py> = (Bound<'py, PyList>, Bound<'py, PyList>);

/// What a pickle holds: the problem as JSON, whether its items are columns, the caller's items
/// and colours, and the labels.
pub type State<'py> = (Bound<'py, PyBytes>, bool, Option<Lists<'py>>, Option<Bound<'py, PyList>>);

pub fn state<'py>(py: Python<'py>, problem: &Problem, names: &Names) -> PyResult<State<'py>> {
    let json = PyBytes::new(py, &Target::Format(Format::Json).write(py, problem.clone(), names)?);
    let copy = |list: &Py<PyList>| list.bind(py).get_slice(0, usize::MAX);
    let objects = match &names.vocabulary {
        Vocabulary::Objects { items, colours } => Some((copy(items), copy(colours))),
        _ => None,
    };
    let labels = names.labels.as_ref().map(|labels| copy(&labels.list));
    Ok((json, matches!(names.vocabulary, Vocabulary::Columns), objects, labels))
}

pub fn restore((json, has_columns, objects, labels): State<'_>) -> PyResult<(Problem, Names)> {
    let problem = parse(json.py(), json.as_bytes().into(), Reader::new().format(Format::Json))?;
    let fits = |(items, colours): &Lists<'_>| {
        let is_known = |index| {
            problem
                .colour_name(pavane::ColourId::new(index))
                .parse()
                .is_ok_and(|it: usize| it < colours.len())
        };
        items.len() == problem.item_count() && (0..problem.colour_count()).all(is_known)
    };
    if !objects.iter().all(fits) || labels.iter().any(|it| it.len() != problem.option_count()) {
        return Err(invalid("the pickle's names do not fit its problem"));
    }
    let vocabulary = match objects {
        Some((items, colours)) => Vocabulary::objects(items, colours),
        None if has_columns => Vocabulary::Columns,
        None => Vocabulary::Text,
    };
    Ok((problem, Names { vocabulary, labels: labels.map(Labels::new) }))
}
