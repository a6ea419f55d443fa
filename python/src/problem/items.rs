//! The items of a draft: their numbers, and whether each is primary or secondary.

use std::collections::HashSet;

use pavane::{ItemId, ItemKind, Multiplicity};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyList, PyMapping, PyString},
};

use super::{
    Coloured,
    draft::{MATRIX_HINT, PRIMARY, ROOM, Terms, push},
    register::Register,
};
use crate::{
    errors::{at, invalid},
    room,
    values::{self, Any, breathe, show},
};

pub struct Items<'py> {
    py: Python<'py>,
    /// `None` if the items are the columns of a matrix.
    register: Option<Register<'py>>,
    /// What has been said of each item.
    kinds: Vec<Option<ItemKind>>,
    /// The kind of the others. `None` if there may be no others.
    inferred: Option<ItemKind>,
    has_lists: bool,
}

impl<'py> Items<'py> {
    /// The items that the terms declare. With `columns`, those are all the items there are.
    pub fn new(py: Python<'py>, terms: Terms<'_, 'py>, columns: Option<usize>) -> PyResult<Self> {
        let mut kinds = Vec::new();
        room::reserve(&mut kinds, columns.unwrap_or(ROOM), "items")?;
        kinds.resize(columns.unwrap_or(0), None);
        let mut items = Self {
            py,
            register: columns.is_none().then(|| Register::new("item")),
            kinds,
            inferred: match (terms.primary, terms.secondary) {
                (None, _) => Some(PRIMARY),
                (Some(_), None) => Some(ItemKind::Secondary),
                (Some(_), Some(_)) => None,
            },
            has_lists: terms.primary.or(terms.secondary).is_some(),
        };
        if let Some(list) = terms.primary {
            items.declare(list, PRIMARY).map_err(|error| at(py, "primary", error))?;
        }
        if let Some(list) = terms.secondary {
            items.declare(list, ItemKind::Secondary).map_err(|error| at(py, "secondary", error))?;
        }
        Ok(items)
    }

    /// The number of an item that an option holds.
    #[inline]
    pub fn used(&mut self, item: &Any<'py>, is_coloured: bool) -> PyResult<ItemId> {
        let number = match self.find(item)? {
            Some(number) => number,
            None => self.infer(item)?,
        };
        if is_coloured && !self.has_lists {
            self.kinds[number] = Some(ItemKind::Secondary);
        }
        Ok(ItemId::new(number))
    }

    /// Makes a known item primary, with these bounds.
    pub fn multiply(&mut self, item: &Any<'py>, times: Multiplicity) -> PyResult<()> {
        let refusal = |cause| invalid(format_args!("item {} {cause}", show(item)));
        let number =
            self.find(item)?.ok_or_else(|| refusal("is in no option, and not declared"))?;
        match self.kinds[number].replace(ItemKind::Primary(times)) {
            Some(ItemKind::Secondary) => Err(refusal("is secondary")),
            _ => Ok(()),
        }
    }

    /// The kind of each item, in order.
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = PyResult<ItemKind>> {
        self.kinds.iter().enumerate().map(|(number, kind)| {
            let stray =
                || invalid(format_args!("column {number} is neither primary nor secondary"));
            kind.or(self.inferred).ok_or_else(stray)
        })
    }

    /// As [`kinds`](Self::kinds), or `None` if one is unknown.
    pub fn settled_kinds(&self) -> Option<impl Iterator<Item = ItemKind>> {
        let inferred =
            self.inferred.or_else(|| (!self.kinds.contains(&None)).then_some(PRIMARY))?;
        Some(self.kinds.iter().map(move |kind| kind.unwrap_or(inferred)))
    }

    /// Whether the caller has said nothing of an item.
    pub fn is_inferred(&self, item: ItemId) -> bool {
        self.kinds[item.index()].is_none()
    }

    pub fn show(&self, item: ItemId) -> String {
        let named = |register: &Register<'_>| show(&register.objects[item.index()]);
        self.register.as_ref().map_or_else(|| item.index().to_string(), named)
    }

    /// Whether every item equals 0 or 1, as if the options were the rows of a matrix.
    pub fn are_bits(&self) -> bool {
        let is_bit = |item: &Any<'_>| item.extract::<f64>().is_ok_and(|it| it == 0.0 || it == 1.0);
        self.register.as_ref().is_some_and(|register| register.objects.iter().all(is_bit))
    }

    /// Refuses undeclared items that may be meant as `"name:colour"`, once all `entries` are read.
    pub fn check_spelt_colours(&self, entries: &[ItemId], has_colours: bool) -> PyResult<()> {
        let are_secondary = self.inferred == Some(ItemKind::Secondary);
        let Some(register) = self.register.as_ref().filter(|_| are_secondary || has_colours) else {
            return Ok(());
        };
        let mut names = Vec::new();
        for (item, kind) in register.objects.iter().zip(&self.kinds) {
            names.push(if kind.is_none() { self.name_before_colour(item)? } else { None });
        }
        let mut seen = HashSet::new();
        let mut spelt = entries.iter().filter_map(|&item| Some((item, names[item.index()]?)));
        if are_secondary && let Some((item, _)) = spelt.find(|&(_, name)| !seen.insert(name)) {
            return Err(invalid(format_args!(
                "item {} is not declared; for a colour, use pavane.Coloured, and for an item \
                with this name, list it in secondary=",
                self.show(item)
            )));
        }
        Ok(())
    }

    /// The items, unless they are columns.
    pub fn into_objects(self) -> Option<Bound<'py, PyList>> {
        PyList::new(self.py, self.register?.objects).ok()
    }

    fn declare(&mut self, list: &Any<'py>, kind: ItemKind) -> PyResult<()> {
        let wanted = match self.register {
            Some(_) if list.cast::<PyMapping>().is_ok() => "a list (bounds go in multiplicities=)",
            Some(_) => "a list of items",
            None => "a list or range of columns",
        };
        for (step, item) in values::members(wanted, list)?.enumerate() {
            breathe(self.py, step)?;
            let item = item?;
            let number = self.find(&item)?.map_or_else(|| self.add(&item), Ok)?;
            if let Some(earlier) = self.kinds[number].replace(kind) {
                let fault = if earlier == kind { "is listed twice" } else { "is also primary" };
                return Err(invalid(format_args!("item {} {fault}", show(&item))));
            }
        }
        Ok(())
    }

    #[inline]
    fn find(&self, item: &Any<'py>) -> PyResult<Option<usize>> {
        let Some(register) = &self.register else {
            let columns = self.kinds.len();
            let column = usize::try_from(values::whole(item, i64::MIN..=i64::MAX)?).ok();
            return column.filter(|&column| column < columns).map(Some).ok_or_else(|| {
                invalid(format_args!("there is no column {item}: there are {columns}, from 0"))
            });
        };
        if values::is_bool(item) {
            let cause = format!("{item} cannot be an item, since it equals a number{MATRIX_HINT}");
            return Err(PyTypeError::new_err(cause));
        }
        register.find(item)
    }

    fn add(&mut self, item: &Any<'py>) -> PyResult<usize> {
        if item.is_exact_instance_of::<Coloured>() {
            return Err(values::wrong_type("an item (only an option gives it a colour)", item));
        }
        push(&mut self.kinds, None, "items")?;
        self.register.as_mut().expect("a column is always found").add(item)
    }

    /// The name in an undeclared `"name:colour"`, which is refused if that is a secondary item.
    /// Other solvers write a colour so, and taking it for a new item would change the answer.
    fn name_before_colour<'a>(&self, item: &'a Any<'py>) -> PyResult<Option<&'a str>> {
        let text = item.cast::<PyString>().ok().and_then(|text| text.to_str().ok());
        let Some((name, colour)) = text.and_then(|it| it.split_once(':')) else { return Ok(None) };
        if let Some(number) = self.find(&PyString::new(self.py, name))?
            && self.kinds[number].or(self.inferred) == Some(ItemKind::Secondary)
        {
            return Err(invalid(format_args!(
                "item {} is not declared; for a colour, write pavane.Coloured({name:?}, {colour:?})",
                show(item)
            )));
        }
        Ok(Some(name))
    }

    /// Takes in an item that was not declared.
    fn infer(&mut self, item: &Any<'py>) -> PyResult<usize> {
        if self.has_lists {
            self.name_before_colour(item)?;
        }
        if self.inferred.is_none() {
            return Err(invalid(format_args!(
                "item {} is neither primary nor secondary",
                show(item)
            )));
        }
        self.add(item)
    }
}
