//! The table of people: a row for each, with their limits, their roles and an answer for each shift.

use hashbrown::{HashMap, HashSet};

use super::{
    Column, Heading, Workbook, check_names, claim, fold, meaning, missing, suggestion,
    table::{Cell, Table},
    workbook::MAX_CELLS,
};
use crate::{
    ModelError,
    schedule::{Person, Shift, Wish},
};

const HEADINGS: [Heading; 4] =
    [&["person", "people", "name"], &["min", "minimum"], &["max", "maximum"], &["roles", "role"]];

/// Columns that are not read. Any other could be a misspelt shift.
const IGNORED: &[&str] = &[
    "note",
    "notes",
    "comment",
    "comments",
    "remark",
    "remarks",
    "email",
    "e-mail",
    "email address",
    "phone",
    "mobile",
    "timestamp",
    "id",
    "team",
    "department",
];

pub(super) fn read(
    book: &Workbook,
    shifts: &[Shift],
    notes: &mut Vec<String>,
) -> Result<Vec<Person>, ModelError> {
    let numbers: HashMap<_, _> = shifts.iter().map(|shift| fold(&shift.name)).zip(0..).collect();
    let known = |name: &str| numbers.contains_key(name) || meaning(&HEADINGS, name).is_some();
    let table = Table::find(book, "the column person and a column for each shift", known)?;
    let ([name, min, max, roles], answers) = columns(&table, shifts, &numbers)?;
    let rows = table.rows()?;
    let last = rows.last().map(|row| table.cell(row, name));
    if let Some(cell) = last.filter(|cell| matches!(&*fold(cell.text), "total" | "totals")) {
        return Err(cell.fault("this row of totals would be read as a person; delete it"));
    }
    if rows.is_empty() {
        return Err(table.fault("there are no people below this header"));
    }
    if rows.len().saturating_mul(shifts.len()) > MAX_CELLS {
        let most = MAX_CELLS / 1_000_000;
        return Err(
            table.fault(format_args!("too large: people times shifts exceed {most} million"))
        );
    }
    check_names("person", rows.iter().map(|row| table.cell(row, name)))?;

    let needs: Vec<_> = shifts.iter().map(|shift| shift.role.as_deref().map(fold)).collect();
    let wanted: HashSet<_> = needs.iter().flatten().map(String::as_str).collect();
    let mut person = |row| {
        let (least, most) = (table.cell(row, min), table.cell(row, max));
        let (min, max) = (least.number()?.unwrap_or(0), most.number()?);
        if let Some(max) = max.filter(|&max| max < min) {
            return Err(most.fault(format_args!("the maximum {max} is below the minimum {min}")));
        }
        let roles = read_roles(table.cell(row, roles), &wanted, notes);
        let has = |role: &Option<String>| role.as_ref().is_none_or(|role| roles.contains(role));
        let wishes = answers.iter().map(|&column| wish(table.cell(row, column)));
        Ok(Person {
            name: table.cell(row, name).text.to_owned(),
            min,
            max,
            wishes: wishes.collect::<Result<_, _>>()?,
            is_qualified: needs.iter().map(has).collect(),
        })
    };
    rows.into_iter().map(&mut person).collect()
}

/// The columns of the headings, and that of each shift.
fn columns(
    table: &Table<'_>,
    shifts: &[Shift],
    numbers: &HashMap<String, usize>,
) -> Result<([Column; 4], Vec<Column>), ModelError> {
    let (mut columns, mut answers, mut stray) = ([None; 4], vec![None; shifts.len()], None);
    for heading in table.headings() {
        let name = fold(heading.text);
        match (numbers.get(&name), meaning(&HEADINGS, &name)) {
            (Some(&shift), _) => claim(&mut answers[shift], heading)?,
            (_, Some(known)) => claim(&mut columns[known], heading)?,
            _ if IGNORED.contains(&&*name) || name.starts_with('#') => {}
            _ => stray = stray.or(Some(heading)),
        }
    }
    let unanswered = shifts.iter().zip(&answers).filter(|it| it.1.is_none());
    let mut unanswered = unanswered.map(|(shift, _)| shift.name.as_str());
    if let Some(stray) = stray {
        let absent = HEADINGS.iter().zip(columns).filter(|it| it.1.is_none()).map(|it| it.0[0]);
        let question = suggestion(stray.text, unanswered.chain(absent));
        let question =
            question.unwrap_or_else(|| "; put # before a heading to skip its column".into());
        return Err(stray.fault(format_args!("there is no shift `{}`{question}", stray.text)));
    }
    match (columns[0], unanswered.next()) {
        (None, _) => Err(missing(table, HEADINGS[0])),
        (_, Some(shift)) => Err(table.fault(format_args!("the shift `{shift}` has no column"))),
        _ => Ok((columns, answers)),
    }
}

/// The folded roles in a cell. One that no shift asks for does no harm, unless it is a slip.
fn read_roles(cell: Cell<'_>, wanted: &HashSet<&str>, notes: &mut Vec<String>) -> Vec<String> {
    let mut roles = vec![fold(cell.text)];
    for separators in [&[',', ';', '|'][..], &['/', '+', '&'], &[' ']] {
        let split = |role: String| {
            let parts: Vec<_> = role.split(separators).map(fold).collect();
            // A head nurse is not known to be a nurse.
            let is_phrase = separators == [' '] && !parts.iter().all(|it| wanted.contains(&**it));
            if is_phrase || wanted.contains(&*role) { vec![role] } else { parts }
        };
        roles = roles.into_iter().flat_map(split).collect();
    }
    let mut sorted: Vec<_> = wanted.iter().copied().collect();
    sorted.sort_unstable();
    for role in roles.iter().filter(|role| !role.is_empty() && !wanted.contains(&***role)) {
        let within = || role.split(' ').find(|word| wanted.contains(word));
        let question = suggestion(role, sorted.iter().copied())
            .or_else(|| within().map(|word| format!("; to count it as `{word}`, add a comma")));
        notes.extend(question.map(|it| cell.remark(format_args!("no shift needs `{role}`{it}"))));
    }
    roles
}

/// `x` is refused: it means yes to some people, and no to others.
fn wish(cell: Cell<'_>) -> Result<Wish, ModelError> {
    Ok(match &*cell.text.to_lowercase() {
        "" | "no" | "n" | "false" | "0" => Wish::No,
        "yes" | "y" | "true" | "1" => Wish::Yes,
        "prefer" | "preferred" => Wish::Prefer,
        "pin" | "pinned" => Wish::Pin,
        _ => {
            let text = cell.text;
            let cause = format!("unknown answer `{text}`; write yes, no, prefer, pin or nothing");
            return Err(cell.fault(cause));
        }
    })
}
