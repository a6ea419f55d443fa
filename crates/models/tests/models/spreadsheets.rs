//! The tables of a rota, as people and spreadsheets write them.

use pavane_models::{
    Answer, Medium, ModelError, Searcher,
    schedule::{DateOrder, Rota, Schedule, Workbook},
};

const SHIFTS: &str = "shift,start,end,needed\nDay,2027-03-13 08:00,2027-03-13 16:30,1\nNight,2027-03-13 22:00,2027-03-14 06:00,1\n";
const PEOPLE: &str = "person,max,Day,Night\nAsh,1,yes,prefer\nElm,,yes,yes\n";

fn read(shifts: &str, people: &str, order: Option<DateOrder>) -> Result<Schedule, ModelError> {
    let shifts = Workbook::from_bytes("shifts.csv", shifts)?;
    Schedule::read(&shifts, &Workbook::from_bytes("people.csv", people)?, order)
}

fn best(schedule: Result<Schedule, ModelError>) -> Rota {
    schedule.unwrap().best(&mut Searcher::default()).unwrap().finished().unwrap().unwrap()
}

/// The terminal's form has the times too.
fn shown(shifts: &str, people: &str) -> String {
    best(read(shifts, people, None)).text(Medium::Terminal)
}

#[test]
fn tables_read_the_same_however_they_are_saved() {
    let forms: [fn(&str) -> String; 7] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| text.replace('\n', "\r").replace(',', "\t"),
        |text| format!("sep=;\nMarch, ward 3;;\n;;\n{};;\n", text.replace(',', ";")),
        |text| text.lines().map(|line| format!("\"{}\"\n\n", line.replace(',', "\",\""))).collect(),
        |text| text.lines().map(|line| format!(",{} ,,\n", line.replace(',', " , "))).collect(),
        |text| text.replace("shift", "SHIFT").replace("yes", "Yes").replace("max,Day", "Max,DAY"),
        |text| text.replace(",1", ",1.0").replace("person", "Name") + "# the end",
    ];
    for form in forms {
        assert_eq!(shown(&form(SHIFTS), &form(PEOPLE)), shown(SHIFTS, PEOPLE), "{}", form(SHIFTS));
    }
    let dated = "date,shift,start,end,needed,notes\n13 Mar 2027,Day,8am,4:30 PM,1,hot\n13 Mar 2027,Night,22.00,6h00,1";
    assert_eq!(shown(dated, PEOPLE), shown(SHIFTS, PEOPLE));
}

#[test]
fn dates_read_the_same_in_every_spelling() {
    for spelling in [
        "2027-03-13T08:00:00",
        "2027/3/13 8:00:00.000",
        "13/03/2027 08:00",
        "3/13/27 8:00 AM",
        "13.03.2027 08:00",
        "13-Mar-27 8 a.m.",
        "\"Saturday, March 13th, 2027 at 8:00\u{202f}AM\"",
    ] {
        assert_eq!(
            shown(&SHIFTS.replace("2027-03-13 08:00", spelling), PEOPLE),
            shown(SHIFTS, PEOPLE),
            "{spelling}"
        );
    }
    let vague = SHIFTS.replace("2027-03-13", "01/02/2027").replace("2027-03-14 ", "");
    for (order, date) in [(DateOrder::DayFirst, " 1 Feb"), (DateOrder::MonthFirst, " 2 Jan")] {
        assert!(best(read(&vague, PEOPLE, Some(order))).text(Medium::Terminal).contains(date));
    }
    assert!(shown(&vague.replace("01/02", "Sat 01/02"), PEOPLE).contains(" 2 Jan"));
}

#[test]
fn a_date_that_is_given_twice_must_agree() {
    let with = |date: &str, start: &str| {
        let shifts = format!("shift,date,start,end,needed\nDay,{date},{start} 8:00,16:00,1E+00");
        read(&shifts, "person,Day\nAsh,yes", None).map(drop).map_err(|error| error.to_string())
    };
    for date in ["", "2027-03-01", "01/03/2027", "3/1/27", "Mon 1 Mar 2027"] {
        assert_eq!(with(date, "2027-03-01"), Ok(()), "{date}");
    }
    for date in ["2027-03-02", "02/03/2027", "8:00"] {
        let message = with(date, "2027-03-01").unwrap_err();
        assert!(message.contains(&format!("cell B2: `{date}` is not the date of the start")));
    }
}

#[test]
fn offsets_count_when_the_clocks_change() {
    let shifts = "shift,start,end,needed\nNight,2027-03-27T22:00+01:00,2027-03-28T06:00+02:00,1";
    assert_eq!(best(read(shifts, "person,Night\nAsh,yes", None)).json()["loads"][0]["hours"], 7.0);
}

#[test]
fn faults_name_their_cells() {
    for (from, to, message) in [
        (
            "max,Day,Night",
            "max,Day,Nihgt",
            "people.csv: row 1, cell D1: there is no shift `Nihgt`; did you mean `Night`?",
        ),
        ("max,Day,Night", "max,Day,Day", "cell D1: `Day` is a second such column"),
        ("max,Day,Night", "max,Day,notes", "row 1: the shift `Night` has no column"),
        ("Elm", "\n\nASH", "cell A5: the person `ASH` is already in A2"),
        ("Elm", "Total", "cell A3: this row of totals"),
        ("Elm", "", "cell A3: this person has no name"),
        ("prefer", "maybe", "cell D2: unknown answer `maybe`"),
        ("prefer", "yes,yes", "cell E2: `yes` is in a column with no heading"),
        ("prefer", "\"prefer", "people.csv: row 2: a quotation mark is not closed"),
        ("16:30,1", "16.3,1", "16.3` is not a date and time"),
        ("needed", "needed,required role", "unknown column `required role`; head it `role`"),
        ("needed", "needed,End date", "unknown column `End date`; write the date before"),
        ("Ash,1", "Ash,1.5", "cell B2: `1.5` is not a whole number"),
        ("needed", "neded", "cell D1: unknown column `neded`; did you mean `needed`?"),
        ("\nNight", "\nday", "shifts.csv: row 3, cell A3: the shift `day` is already in A2"),
        ("16:30,1", "16:30,", "cell D2: how many"),
        ("16:30", "07:30", "cell C2: the end `2027-03-13 07:30` is not after the start"),
        ("2027-03-13 08", "2027-02-30 08", "cell B2: `2027-02-30 08:00` is not a date"),
        ("2027-03-13 08", "01/02/2027 08", "cell B2: `01/02/2027 08:00` is ambiguous"),
        ("2027-03-13 08", "27-03-13 08", "cell B2: `27-03-13 08:00` is not a date"),
        ("2027-03-13 08", "08", "cell B2: `08:00` has no date"),
        (
            "2027-03-13 08:00,2027-03-13",
            "3/13/27 8:00,13/3/27",
            "`13/3/27 16:30` in C2 has the day first",
        ),
        ("16:30", "16:30Z", "cell B2: `2027-03-13 08:00` has no time zone"),
    ] {
        let error = read(&SHIFTS.replace(from, to), &PEOPLE.replace(from, to), None).unwrap_err();
        assert!(error.to_string().contains(message), "{to}: {error}");
    }
    let error = read(SHIFTS, PEOPLE, None).unwrap().apart(&["Ash", "Elk"]).unwrap_err();
    assert_eq!(error.to_string(), "there is no person `Elk`; did you mean `Elm`?");
}

#[test]
fn roles_are_lists_and_a_slip_in_one_is_noted() {
    let shifts = "shift,start,end,needed,role\nDay,2027-03-13 08:00,16:00,3,Nurse";
    let people =
        "person,roles,Day\nA,\"cook, nurse\",yes\nB,NURSE/cook,yes\nC,nurse,yes\nD,nurce,prefer";
    let schedule = read(shifts, people, None).unwrap();
    assert_eq!(
        schedule.notes(),
        ["people.csv: row 5, cell B5: no shift needs `nurce`; did you mean `nurse`?"]
    );
    assert_eq!(best(Ok(schedule)).text(Medium::Plain), "shift,person\nDay,A\nDay,B\nDay,C\n");
}

#[test]
fn names_stay_text() {
    let rota =
        best(read(SHIFTS, &PEOPLE.replace("Ash", "=1+1").replace("Elm", "\"<b>, &\""), None));
    assert_eq!(rota.text(Medium::Plain), "shift,person\nDay,\"<b>, &\"\nNight,'=1+1\n");
    assert!(rota.figure().svg().contains("&lt;b&gt;, &amp;"));
}

#[test]
fn a_workbook_with_both_sheets_reads_as_the_two_files_do() {
    let open = |name: &str| {
        Workbook::open(format!("{}/../../examples/models/{name}", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    let shown = |a, b| best(Schedule::read(&open(a), &open(b), None)).text(Medium::Terminal);
    assert_eq!(shown("ward.xlsx", "ward.xlsx"), shown("shifts.csv", "people.csv"));
    assert!(Workbook::from_bytes("cut.xlsx", b"PK\x03\x04".as_slice()).is_err());
}
