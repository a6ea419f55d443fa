//! The result of one part, and its JSON form.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use serde_json::{Deserializer, Value};

use super::{Goal, Part, Unreadable};
use crate::{
    checkpoint::{Fingerprint, Question, stored::digits},
    count::{Formula, Sum},
    search::job::Settings,
};

const FORMAT: &str = "pavane part";
const VERSION: u32 = 1;

/// What one [`Part`] has counted. It means nothing until it is [merged](super::merge()) with the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartResult(pub(super) Record);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Record {
    format: String,
    version: u32,
    pub part: usize,
    pub parts: usize,
    pub question: String,
    /// The fingerprints of the problem, and of the way in which its work was shared out.
    pub problem: String,
    pub plan: String,
    pub formula: Formula,
    pub tallies: Vec<Fraction>,
    checksum: String,
}

/// This part's share of a tally. Only the sum of all shares is a whole number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fraction {
    #[serde(with = "digits")]
    pub total: BigUint,
    #[serde(with = "digits")]
    pub divisor: BigUint,
}

impl PartResult {
    pub(super) fn new(
        settings: &Settings,
        goal: Goal,
        part: Part,
        plan: String,
        formula: Formula,
        shares: &[Sum],
    ) -> Self {
        let fraction = |sum: &Sum| Fraction { total: sum.total(), divisor: sum.divisor.clone() };
        Self::signed(Record {
            format: FORMAT.to_owned(),
            version: VERSION,
            part: part.number(),
            parts: part.parts(),
            question: Question::Goal(goal).describe(settings),
            problem: Fingerprint::of_problem(settings.solver.problem()),
            plan,
            formula,
            tallies: shares.iter().map(fraction).collect(),
            checksum: String::new(),
        })
    }

    /// Which part this is the result of.
    pub fn part(&self) -> Part {
        Part::new(self.0.part, self.0.parts).expect("a result is checked when it is read")
    }

    /// Makes the total `times` ÷ `divisor` of the count: for a puzzle whose solutions each stand for
    /// several answers.
    pub fn scaled(self, times: BigUint, divisor: BigUint) -> Self {
        Self::signed(Record { formula: self.0.formula.times(times).over(divisor), ..self.0 })
    }

    /// One line of JSON, with no line end.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.0).expect("a record has only text as keys")
    }

    /// The results in a text, which may have several, one after another.
    pub fn read_all(text: &str) -> Result<Vec<Self>, Unreadable> {
        // Files that were joined may each bring a byte-order mark.
        let text = text.replace('\u{feff}', "");
        let read = |value: serde_json::Result<Value>| match value {
            Ok(value) => Self::read(value),
            Err(error) if error.is_eof() => Err("the result of a part is cut short".to_owned()),
            Err(error) => Err(format!("this is not the result of a part: {error}")),
        };
        let results = Deserializer::from_str(&text).into_iter().map(read);
        match results.collect::<Result<Vec<_>, _>>().map_err(Unreadable)? {
            none if none.is_empty() => Err(Unreadable("it is empty: did its part finish?".into())),
            results => Ok(results),
        }
    }

    fn read(value: Value) -> Result<Self, String> {
        if value["format"] != FORMAT {
            return Err("this is not the result of a part".to_owned());
        }
        if let Some(later) = value["version"].as_u64().filter(|&it| it > VERSION.into()) {
            return Err(format!(
                "the result has format version {later}, which needs a later release of Pavane"
            ));
        }
        let is_whole = |record: &Record| {
            Self::signed(record.clone()).0 == *record
                && Part::new(record.part, record.parts).is_some()
        };
        let record = serde_json::from_value(value).ok().filter(is_whole);
        record.map(Self).ok_or_else(|| "the result is damaged".to_owned())
    }

    /// The checksum is that of the compact form with an empty one, so the layout does not matter.
    fn signed(record: Record) -> Self {
        let mut result = Self(Record { checksum: String::new(), ..record });
        result.0.checksum = Fingerprint::of_bytes(result.to_json().as_bytes());
        result
    }
}
