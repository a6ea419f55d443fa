//! Dates and times as people and spreadsheets write them.
//!
//! 01/02/2027 is read in the order that the user names, or else that another date of the file
//! shows. It is never guessed.

use chrono::{Datelike, FixedOffset, Month, NaiveDate, NaiveTime, TimeDelta, Weekday};

use super::table::Cell;
use crate::ModelError;

/// No date and time is spelt with more bytes.
const LONGEST: usize = 200;

/// How to read a date such as 01/02/2027.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// The first of February.
    DayFirst,
    /// The second of January.
    MonthFirst,
}

/// What a cell says of a moment.
#[derive(Clone, Copy, Default)]
pub(super) struct Written {
    /// The date for each order in which it is one.
    readings: [Option<NaiveDate>; 2],
    /// The time since midnight.
    pub time: Option<TimeDelta>,
    pub offset: Option<FixedOffset>,
}

impl Written {
    pub fn read(cell: Cell<'_>) -> Result<Self, ModelError> {
        Some(cell.text).filter(|text| text.len() <= LONGEST).and_then(parse).ok_or_else(|| {
            cell.fault(match cell.text {
                "" => "there is no date and time here".to_owned(),
                text => format!("`{text}` is not a date and time such as 2027-03-01 07:30"),
            })
        })
    }

    pub fn has_date(&self) -> bool {
        self.readings != [None; 2]
    }

    /// The date, if the cell has one.
    pub fn date(&self, order: DateOrder) -> Option<NaiveDate> {
        self.readings[order as usize]
    }

    /// Whether this may be the same day as another date. One that can be read in only one way shows
    /// how to read the other.
    pub fn agrees_with(&self, other: &Self, order: DateOrder) -> bool {
        let is_open = |it: &Self| matches!(it.readings, [Some(one), Some(two)] if one != two);
        match is_open(other) && is_open(self) {
            true => self.date(order) == other.date(order),
            false => self.readings.contains(&other.date(order)),
        }
    }
}

/// The order that suits every date of a file.
pub(super) fn settle(
    dates: &[(Cell<'_>, Written)],
    named: Option<DateOrder>,
) -> Result<DateOrder, ModelError> {
    use DateOrder::{DayFirst, MonthFirst};
    let against = |order| {
        let fails = |it: &&(_, Written)| it.1.has_date() && it.1.date(order).is_none();
        dates.iter().find(fails).map(|it| it.0)
    };
    if let Some(order) = named {
        let first = if order == DayFirst { "day" } else { "month" };
        let cause = |cell: Cell| format!("`{}` is not a date with the {first} first", cell.text);
        return against(order).map_or(Ok(order), |cell| Err(cell.fault(cause(cell))));
    }
    match (against(DayFirst), against(MonthFirst)) {
        (None, Some(_)) => Ok(DayFirst),
        (Some(_), None) => Ok(MonthFirst),
        (Some(one), Some(other)) => Err(one.fault(format_args!(
            "`{}` has the month first, but `{}` in {} has the day first",
            one.text,
            other.text,
            other.address()
        ))),
        (None, None) => dates.iter().try_fold(DayFirst, |order, (cell, it)| match it.readings {
            [Some(one), Some(other)] if one != other => Err(cell.fault(format_args!(
                "`{}` is ambiguous: {} or {}? Write {one} or {other}, or name the order with \
                 --dates dmy or --dates mdy",
                cell.text,
                one.format("%-d %B"),
                other.format("%-d %B")
            ))),
            _ => Ok(order),
        }),
    }
}

/// A date, a time, or a date and then a time.
fn parse(text: &str) -> Option<Written> {
    let mut text = text.to_lowercase().replace("a.m.", "am").replace("p.m.", "pm");
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    if let Some(at) = text.find('t').filter(|&at| at > 0 && is_digit(at - 1) && is_digit(at + 1)) {
        text.replace_range(at..=at, " ");
    }
    let words: Vec<_> = text.split([' ', ',']).filter(|it| !matches!(*it, "" | "at")).collect();
    (0..=words.len()).filter(|_| !words.is_empty()).find_map(|cut| {
        let (day, hour) = words.split_at(cut);
        let mut written = if hour.is_empty() { Written::default() } else { time(&hour.concat())? };
        if !day.is_empty() {
            written.readings = date(&day.join(" ")).filter(|it| *it != [None; 2])?;
        }
        Some(written)
    })
}

fn time(text: &str) -> Option<Written> {
    let utc = ["z", "utc", "gmt"].iter().find_map(|it| text.strip_suffix(it));
    let (text, offset) = match (utc, text.find(['+', '-'])) {
        (Some(text), _) => (text, FixedOffset::east_opt(0)),
        (_, Some(sign)) => (&text[..sign], Some(text[sign..].parse().ok()?)),
        _ => (text, None),
    };
    // chrono wants minutes, and has no 24:00.
    let text = match text.split_at_checked(text.len().saturating_sub(2)) {
        Some((hour, half @ ("am" | "pm"))) if hour.len() <= 2 => format!("{hour}:00{half}"),
        _ => text.to_owned(),
    };
    // 7.3 may be a spreadsheet's 7.30, and 7.5 half past seven. chrono would take them for minutes.
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    if text.split_once('.').is_some_and(|(hour, rest)| !hour.contains(':') && digits(rest) != 2) {
        return None;
    }
    let spellings = ["%H:%M", "%H:%M:%S%.f", "%I:%M%p", "%I:%M:%S%p", "%H.%M", "%I.%M%p", "%Hh%M"];
    let time = match spellings.iter().find_map(|it| NaiveTime::parse_from_str(&text, it).ok()) {
        Some(time) => time - NaiveTime::MIN,
        None if matches!(&*text, "24:00" | "24:00:00") => TimeDelta::days(1),
        None => return None,
    };
    Some(Written { readings: [None; 2], time: Some(time), offset })
}

/// The readings with the day first and with the month first.
fn date(text: &str) -> Option<[Option<NaiveDate>; 2]> {
    let (mut weekday, mut month, mut numbers) = (None, None, Vec::new());
    for word in text.split([' ', '/', '-', '.']).filter(|word| !matches!(*word, "" | "of")) {
        let digits = ["st", "nd", "rd", "th"].iter().find_map(|it| word.strip_suffix(it));
        let digits = digits.unwrap_or(word);
        if let Ok(number) = digits.parse::<u16>() {
            numbers.push((u32::from(number), digits.len()));
        } else if let (Ok(day), None) = (word.parse::<Weekday>(), weekday) {
            weekday = Some(day);
        } else {
            let name = if word == "sept" { "sep" } else { word };
            month.is_none().then_some(())?;
            month = Some(name.parse::<Month>().ok()?.number_from_month());
        }
    }
    let on = |(year, digits): (u32, usize), month, day| {
        let year = if digits == 2 { 2000 + year } else { (digits == 4).then_some(year)? };
        NaiveDate::from_ymd_opt(year as i32, month, day)
            .filter(|date| weekday.is_none_or(|weekday| weekday == date.weekday()))
    };
    Some(match (month, &numbers[..]) {
        (Some(month), &[year @ (_, 4), (day, _)] | &[(day, _), year]) => [on(year, month, day); 2],
        (None, &[year @ (_, 4), (month, _), (day, _)]) => [on(year, month, day); 2],
        // 27-03-01 may as well start with the year.
        (None, &[_, _, (_, 2)]) if text.contains('-') => return None,
        // Wherever dates have dots, the day comes first.
        (None, &[(day, _), (month, _), year]) if text.contains('.') => [on(year, month, day); 2],
        (None, &[(a, _), (b, _), year]) => [on(year, b, a), on(year, a, b)],
        _ => return None,
    })
}
