//! The file formats, the matrix type and the verifier.

mod dlx;
mod json;
mod matrix;
mod properties;
mod reading;
mod spp;
mod tables;
mod verify;

use pavane_core::{
    OptionId, Problem,
    format::{self, Format, ReadError, Reader, WriteError},
    verify::Verifier,
};

fn read(format: Format, text: &str) -> Result<Problem, ReadError> {
    Reader::new().format(format).read_str(text).map(|document| document.into_problem())
}

/// A problem from DLX text in which `;` stands for a line break.
#[track_caller]
fn dlx(text: &str) -> Problem {
    text.replace(';', "\n").parse().unwrap()
}

/// Every solution of a small problem, as `1 2;3 4`, found by verifying each set of options.
fn solutions(problem: &Problem) -> String {
    let mut verifier = Verifier::new(problem);
    let mut found = Vec::new();
    for set in 0..1_u32 << problem.option_count() {
        let options: Vec<OptionId> =
            problem.options().filter(|option| set >> option.index() & 1 == 1).collect();
        if verifier.check(&options).is_ok() {
            let numbers = options.iter().map(|option| (option.index() + 1).to_string());
            found.push(numbers.collect::<Vec<_>>().join(" "));
        }
    }
    found.sort();
    found.join(";")
}

#[track_caller]
fn assert_refused(format: Format, text: &str, line: usize, cause: &str) {
    let error = read(format, text).expect_err(text);
    assert!(error.line() == Some(line) && error.cause().contains(cause), "{text:?}: {error}");
}

#[track_caller]
fn assert_unfit(problem: &Problem, format: Format, reason: &str) {
    let mut written = Vec::new();
    let error = format::write(problem, format, &mut written).expect_err(reason);
    assert!(
        matches!(error, WriteError::Unfit { .. } | WriteError::EmptyOption(_))
            && written.is_empty()
    );
    assert!(error.to_string().contains(reason), "{error}");
}

/// One option that holds one item.
fn single(name: &str, label: &str) -> Problem {
    let mut builder = Problem::builder();
    builder.primary(name).unwrap();
    builder.option().item(name).label(label).add().unwrap();
    builder.build()
}
