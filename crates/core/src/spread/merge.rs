//! Adding up the results of all parts of a count.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::{PartResult, result::Record};

/// Results that are not all the parts of one count, each once.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// There is no result at all.
    #[error("there is no result to merge")]
    Empty,
    /// Two results do not belong together.
    #[error("{name} does not go with {other}: {cause}")]
    Mismatched {
        /// The one that differs from most.
        name: String,
        /// One of those.
        other: String,
        /// How they differ.
        cause: String,
    },
    /// A part has two results.
    #[error("part {part} of {parts} is repeated: it is in {} and in {}", names[0], names[1])]
    Repeated {
        /// Its number, from 1.
        part: usize,
        /// How many parts there are.
        parts: usize,
        /// The names of the two.
        names: [String; 2],
    },
    /// Some parts have no result.
    #[error("{}", missing(numbers, *parts))]
    Missing {
        /// Their numbers, from 1.
        numbers: Vec<usize>,
        /// How many parts there are.
        parts: usize,
    },
}

/// The count that the results of all its parts add up to. Each comes with a name for errors to use,
/// such as that of its file.
pub fn merge(results: &[(String, PartResult)]) -> Result<BigUint, MergeError> {
    let records = || results.iter().map(|(name, result)| (name, &result.0));
    let (other, usual) = commonest(records()).ok_or(MergeError::Empty)?;
    let (mut names, parts) = (BTreeMap::new(), usual.parts);
    for (name, record) in records() {
        if let Some(cause) = difference(record, usual) {
            return Err(MergeError::Mismatched { name: name.clone(), other: other.clone(), cause });
        }
        if let Some(first) = names.insert(record.part, name) {
            let names = [first.clone(), name.clone()];
            return Err(MergeError::Repeated { part: record.part, parts, names });
        }
    }
    if names.len() < parts {
        let numbers = (1..=parts).filter(|part| !names.contains_key(part)).collect();
        return Err(MergeError::Missing { numbers, parts });
    }
    let tally = |at: usize| {
        let total: BigUint = records().map(|(_, record)| &record.tallies[at].total).sum();
        total / &usual.tallies[at].divisor
    };
    Ok(usual.formula.value(&(0..usual.tallies.len()).map(tally).collect::<Vec<_>>()))
}

/// One that goes with more than half of the others, if there is any: Boyer and Moore's vote.
fn commonest<'a>(
    records: impl Iterator<Item = (&'a String, &'a Record)>,
) -> Option<(&'a String, &'a Record)> {
    let (mut leader, mut lead) = (None, 0);
    for entry in records {
        let (_, leading) = *if lead == 0 { leader.insert(entry) } else { leader.as_mut()? };
        lead += if difference(entry.1, leading).is_none() { 1 } else { -1 };
    }
    leader
}

fn difference(record: &Record, usual: &Record) -> Option<String> {
    Some(if record.problem != usual.problem {
        "it belongs to another problem".to_owned()
    } else if record.question != usual.question {
        format!("its question is `{}`, not `{}`", record.question, usual.question)
    } else if record.parts != usual.parts {
        format!("it is one of {} parts, not of {}", record.parts, usual.parts)
    } else if (&record.plan, &record.formula) != (&usual.plan, &usual.formula) {
        "the work was split in another way, by another method or another release".to_owned()
    } else {
        return None;
    })
}

/// The numbers are in the form that SLURM's `--array` takes.
fn missing(numbers: &[usize], parts: usize) -> String {
    let run = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let runs: Vec<_> = numbers.chunk_by(|a, b| a + 1 == *b).map(run).collect();
    let (noun, verb) = if numbers.len() == 1 { ("part", "is") } else { ("parts", "are") };
    format!("{noun} {} of {parts} {verb} missing", runs.join(","))
}
