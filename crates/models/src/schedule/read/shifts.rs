//! The table of shifts: a row for each, with its times, its head count and its role.

use chrono::{NaiveTime, TimeDelta};

use super::{
    Column, DateOrder, Heading, Workbook, check_names, claim,
    dates::{self, Written},
    fold, meaning, missing, suggestion,
    table::{Cell, Table},
};
use crate::{ModelError, schedule::Shift};

const HEADINGS: [Heading; 6] = [
    &["shift", "shifts", "shift name"],
    &["start", "starts", "start time"],
    &["end", "ends", "end time"],
    &["needed", "need", "required"],
    &["role", "roles"],
    &["date"],
];

/// So many of the headings must be there.
const REQUIRED: usize = 4;

pub(super) fn read(book: &Workbook, order: Option<DateOrder>) -> Result<Vec<Shift>, ModelError> {
    let expected = "the columns shift, start, end and needed";
    let table = Table::find(book, expected, |name| meaning(&HEADINGS, name).is_some())?;
    let [name, start, end, needed, role, date] = columns(&table)?;
    let rows = table.rows()?;
    if rows.is_empty() {
        return Err(table.fault("there are no shifts below this header"));
    }
    check_names("shift", rows.iter().map(|row| table.cell(row, name)))?;

    let mut moments = Vec::new();
    for row in &rows {
        let [date, start, end] = [date, start, end].map(|column| table.cell(row, column));
        let (from, to) = (Written::read(start)?, Written::read(end)?);
        let day = if from.has_date() || date.text.is_empty() { start } else { date };
        moments.extend([(day, Written::read(day)?), (start, from), (end, to)]);
    }
    let order = dates::settle(&moments, order)?;
    for (row, moments) in rows.iter().zip(moments.chunks(3)) {
        check_date(table.cell(row, date), moments[1], order)?;
    }
    let mut timed = moments.iter().filter(|it| it.1.time.is_some());
    if timed.clone().any(|it| it.1.offset.is_some())
        && let Some((cell, _)) = timed.find(|it| it.1.offset.is_none())
    {
        return Err(cell.fault(format_args!("`{}` has no time zone, but others do", cell.text)));
    }

    let shift = |(row, moments): (&&_, &[(Cell, Written)])| {
        let (needed, role) = (table.cell(row, needed), table.cell(row, role).text);
        Ok(Shift {
            name: table.cell(row, name).text.to_owned(),
            needed: needed.number()?.ok_or_else(|| needed.fault("how many people are needed?"))?,
            role: (!role.is_empty()).then(|| role.to_owned()),
            ..timed_shift(moments[0].1, moments[1], moments[2], order)?
        })
    };
    rows.iter().zip(moments.chunks(3)).map(shift).collect()
}

/// A row that gives its date twice must give the same one.
fn check_date(
    date: Cell<'_>,
    (start, from): (Cell<'_>, Written),
    order: DateOrder,
) -> Result<(), ModelError> {
    if date.text.is_empty() || !from.has_date() || Written::read(date)?.agrees_with(&from, order) {
        return Ok(());
    }
    let (day, moment, address) = (date.text, start.text, start.address());
    Err(date.fault(format_args!("`{day}` is not the date of the start `{moment}` in {address}")))
}

/// Other columns are the user's own, unless they look like a slip for one that is missing.
fn columns(table: &Table<'_>) -> Result<[Column; 6], ModelError> {
    let (mut columns, mut others) = ([None; 6], Vec::new());
    for heading in table.headings() {
        match meaning(&HEADINGS, &fold(heading.text)) {
            Some(known) => claim(&mut columns[known], heading)?,
            None => others.push(heading),
        }
    }
    // `date` is left out, since it is too like `rate`.
    let absent = || (0..=REQUIRED).filter(|&at| columns[at].is_none());
    for other in others {
        let heading = fold(other.text);
        if heading == "end date" {
            let cause = "write the date before the time in the column `end`";
            return Err(other.fault(format_args!("unknown column `{}`; {cause}", other.text)));
        }
        let is_role = ["role", "skill", "qualification"].iter().any(|it| heading.contains(it));
        if is_role && columns[REQUIRED].is_none() {
            let cause = "head it `role` if it is a rule, or else `notes`";
            return Err(other.fault(format_args!("unknown column `{}`; {cause}", other.text)));
        }
        if let Some(question) = suggestion(other.text, absent().map(|at| HEADINGS[at][0])) {
            return Err(other.fault(format_args!("unknown column `{}`{question}", other.text)));
        }
    }
    absent().find(|&at| at < REQUIRED).map_or(Ok(columns), |at| Err(missing(table, HEADINGS[at])))
}

/// A date alone means the midnight that starts it. An end that is only a time is the next such.
fn timed_shift(
    day: Written,
    (start_cell, from): (Cell<'_>, Written),
    (end_cell, to): (Cell<'_>, Written),
    order: DateOrder,
) -> Result<Shift, ModelError> {
    let Some(date) = day.date(order) else {
        return Err(start_cell.fault(format_args!(
            "`{}` has no date; write it as in 2027-03-01 07:30, or add a column `date`",
            start_cell.text
        )));
    };
    let start = date.and_time(NaiveTime::MIN) + from.time.unwrap_or_default();
    let mut end = to.date(order).unwrap_or(date).and_time(NaiveTime::MIN);
    end += to.time.unwrap_or_default();
    if !to.has_date() && end <= start {
        end += TimeDelta::days(1);
    }
    let span = [(start, from), (end, to)].map(|(local, written)| {
        let offset = written.offset.or(from.offset).or(to.offset);
        local.and_utc().timestamp() - i64::from(offset.map_or(0, |it| it.local_minus_utc()))
    });
    if span[1] <= span[0] {
        let (end, start) = (end_cell.text, start_cell.text);
        return Err(
            end_cell.fault(format_args!("the end `{end}` is not after the start `{start}`"))
        );
    }
    Ok(Shift { name: String::new(), start, end, span, needed: 0, role: None })
}
