//! A problem on its way from Python: options as numbers, and items whose kinds are settled last.

use pavane::{Glance, ItemId, ItemKind, Multiplicity, ProblemBuilder, ProblemError};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyInt, PyList, PyMapping, PyRange, PyTuple},
};

use super::{
    ask::SMALL,
    items::Items,
    names::{Labels, Names, Vocabulary},
};
use crate::{
    errors::{at, invalid},
    room,
    values::{self, Any, breathe, show, whole, wrong_type},
};

/// Lists start with room for this many, since growing them would be most of a small problem's time.
pub const ROOM: usize = 14;

/// What the caller says of a problem, beside its options.
#[derive(Clone, Copy)]
pub struct Terms<'a, 'py> {
    pub primary: Option<&'a Any<'py>>,
    pub secondary: Option<&'a Any<'py>>,
    pub multiplicities: Option<&'a Any<'py>>,
    pub costs: Option<&'a Any<'py>>,
}

pub struct Draft<'py> {
    pub items: Items<'py>,
    /// The items of all options, end to end.
    pub entries: Vec<ItemId>,
    /// Where each option ends.
    pub ends: Vec<usize>,
    /// The place of each entry that has a colour, with the number of that colour.
    pub painted: Vec<(usize, usize)>,
    pub colours: Vec<Any<'py>>,
    pub labels: Option<Bound<'py, PyList>>,
}

impl<'py> Draft<'py> {
    pub fn new(items: Items<'py>) -> Self {
        let (entries, ends) = (Vec::with_capacity(4 * ROOM), Vec::with_capacity(ROOM));
        Self { items, entries, ends, painted: Vec::new(), colours: Vec::new(), labels: None }
    }

    /// Adds an item to the option that is being read.
    #[inline]
    pub fn push_entry(&mut self, item: ItemId) -> PyResult<()> {
        push(&mut self.entries, item, "entries")
    }

    #[inline]
    pub fn end_option(&mut self) -> PyResult<()> {
        push(&mut self.ends, self.entries.len(), "options")
    }

    /// How a message refers to an option.
    pub fn place(&self, option: usize) -> String {
        let label = self.labels.as_ref().and_then(|labels| labels.get_item(option).ok());
        format!("option {}", label.map_or_else(|| option.to_string(), |label| show(&label)))
    }

    /// All solutions, if they are found in less time than it would take to [`finish`](Self::finish).
    pub fn glance(&self) -> Option<Glance> {
        let Self { items, entries, ends, painted, .. } = self;
        if !painted.is_empty() || items.kinds().len() + entries.len() > SMALL {
            return None;
        }
        let start = |option: usize| option.checked_sub(1).map_or(0, |before| ends[before]);
        let options = (0..ends.len()).map(|option| &entries[start(option)..ends[option]]);
        Glance::at(items.settled_kinds()?, options)
    }

    /// The problem, whose items are named `c1`, `c2` and so on, and its colours by their numbers.
    pub fn finish(
        mut self,
        py: Python<'py>,
        terms: Terms<'_, 'py>,
    ) -> PyResult<(pavane::Problem, Names)> {
        if let Some(multiplicities) = terms.multiplicities {
            self.multiply(multiplicities).map_err(|error| at(py, "multiplicities", error))?;
        }
        let costs = terms.costs.map(|it| self.costs(it).map_err(|error| at(py, "costs", error)));
        let costs = costs.transpose()?;
        let (items, options) = (self.items.kinds().len(), self.ends.len());
        room::for_problem(items, options, self.entries.len())?;
        let mut kinds = Vec::with_capacity(items);
        for (index, kind) in self.items.kinds().enumerate() {
            breathe(py, index)?;
            kinds.push(kind?);
        }
        let mut builder =
            ProblemBuilder::of_columns(kinds, options, self.entries.len()).map_err(invalid)?;
        let colour_names: Vec<_> = (0..self.colours.len()).map(|it| it.to_string()).collect();
        let (mut start, mut painted) = (0, self.painted.iter().peekable());
        for (index, &end) in self.ends.iter().enumerate() {
            breathe(py, index)?;
            let mut option = builder.option();
            for place in start..end {
                match painted.next_if(|(at, _)| *at == place) {
                    Some(&(_, colour)) => {
                        option.coloured(self.entries[place], &colour_names[colour])
                    }
                    None => option.item(self.entries[place]),
                };
            }
            if let Some(costs) = &costs {
                option.cost(costs[index]);
            }
            let added = option.add();
            drop(option);
            added.map_err(|error| at(py, self.place(index), self.refusal(&builder, error)))?;
            start = end;
        }
        let vocabulary = match self.items.into_objects() {
            Some(items) => Vocabulary::objects(items, PyList::new(py, self.colours)?),
            None => Vocabulary::Columns,
        };
        Ok((builder.build(), Names { vocabulary, labels: self.labels.map(Labels::new) }))
    }

    /// The builder's error, in the caller's names.
    fn refusal(&self, builder: &ProblemBuilder, error: ProblemError) -> PyErr {
        let item = |name| builder.find_item(name).map(|it| self.items.show(it)).unwrap_or_default();
        invalid(match &error {
            ProblemError::RepeatedItem(name) => {
                let hint = if self.items.are_bits() { MATRIX_HINT } else { "" };
                format!("item {} appears twice{hint}", item(name))
            }
            ProblemError::ColouredPrimary(name) => {
                format!("item {} is primary, and only secondary items take a colour", item(name))
            }
            _ => error.to_string(),
        })
    }

    fn multiply(&mut self, multiplicities: &Any<'py>) -> PyResult<()> {
        for pair in pairs("a dict from items to multiplicities", multiplicities)? {
            let (item, times) = pair.extract::<(Any<'_>, Any<'_>)>()?;
            let place = |error| at(item.py(), format_args!("item {}", show(&item)), error);
            self.items.multiply(&item, multiplicity(&times).map_err(place)?)?;
        }
        Ok(())
    }

    /// A cost for each option, from a list of them all or a dict of some.
    fn costs(&self, costs: &Any<'py>) -> PyResult<Vec<i64>> {
        let (py, options) = (costs.py(), self.ends.len());
        let read =
            |option, value: &Any<'_>| cost(value).map_err(|it| at(py, self.place(option), it));
        if costs.cast::<PyMapping>().is_ok() {
            let (mut all, labels) = (vec![0; options], self.labels.clone().map(Labels::new));
            for pair in pairs("a dict", costs)? {
                let (option, value) = pair.extract::<(Any<'_>, Any<'_>)>()?;
                let option = Labels::find(labels.as_ref(), options, &option)?.index();
                all[option] = read(option, &value)?;
            }
            return Ok(all);
        }
        // Reading a pandas Series by position would ignore the labels that it has.
        if self.labels.is_some() && costs.hasattr("keys")? {
            return Err(PyTypeError::new_err("pass a dict, to go by label, or a list"));
        }
        let all = values::sequence("a list or a dict of costs", costs)?.take(options + 1);
        let all = all.enumerate().map(|(option, value)| read(option, &value?));
        let all: Vec<_> = all.collect::<PyResult<_>>()?;
        if all.len() != options {
            let found = if all.len() < options { all.len().to_string() } else { "more".into() };
            return Err(invalid(format_args!("there are {options} options, but {found} costs")));
        }
        Ok(all)
    }
}

/// Adds to a list of these `nouns`, which a generator or a broadcast array can make endless.
#[inline]
pub fn push<T>(list: &mut Vec<T>, element: T, nouns: &'static str) -> PyResult<()> {
    if list.len() == pavane::Problem::MAX_SIZE {
        return Err(invalid(ProblemError::TooLarge(nouns)));
    }
    room::reserve(list, 1, nouns).map(|()| list.push(element))
}

/// Follows a complaint about options that look like the rows of a matrix.
pub const MATRIX_HINT: &str =
    "; an option lists its items, so pass rows of 0s and 1s to Problem.from_matrix or as an array";

fn pairs<'py>(wanted: &str, mapping: &Any<'py>) -> PyResult<Bound<'py, PyList>> {
    mapping.cast::<PyMapping>().map_err(|_| wrong_type(wanted, mapping))?.items()
}

/// An integer, or a float that is exactly one.
fn cost(value: &Any<'_>) -> PyResult<i64> {
    let is_integer = pyo3::intern!(value.py(), "is_integer");
    if value.is_instance_of::<PyInt>() || !values::has(value, is_integer)? {
        return whole(value, i64::MIN..=i64::MAX);
    }
    if !value.call_method0(is_integer)?.is_truthy()? {
        return Err(invalid(format_args!("{value} is not a whole number; scale the costs")));
    }
    whole(&value.call_method0("__int__")?, i64::MIN..=i64::MAX)
}

/// A number of times, a pair `(lo, hi)` in which `hi` may be `None`, or a range.
pub fn multiplicity(value: &Any<'_>) -> PyResult<Multiplicity> {
    let times = |value: &Any<'_>| whole(value, 0..=u32::MAX);
    let (lo, hi) = if let Ok(range) = value.cast::<PyRange>() {
        if !range.is_truthy()? || range.getattr("step")?.ne(1)? {
            return Err(invalid(format_args!("{range} is empty or has gaps")));
        }
        (times(&range.get_item(0)?)?, Some(times(&range.get_item(-1)?)?))
    } else if value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>() {
        let [lo, hi] =
            value.extract::<[Any<'_>; 2]>().map_err(|_| wrong_type("(lo, hi)", value))?;
        (times(&lo)?, if hi.is_none() { None } else { Some(times(&hi)?) })
    } else {
        return times(value).map(Multiplicity::exactly);
    };
    match hi {
        Some(hi) if lo > hi => {
            Err(invalid(format_args!("the lower bound {lo} exceeds the upper bound {hi}")))
        }
        _ => Ok(Multiplicity { lo, hi }),
    }
}

/// The kind of an item that is to be covered once.
pub const PRIMARY: ItemKind = ItemKind::Primary(Multiplicity::ONCE);
