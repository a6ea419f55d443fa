//! The files of the ready-made problems. Small puzzles are solved and drawn too.

use std::{collections::HashSet, str::FromStr, time::Duration};

use pavane_core::format;
use pavane_models::{
    Answer, Medium, Model, Query,
    graph::{Colouring, Graph},
    jigsaw::Jigsaw,
    latin::Latin,
    schedule::{DateOrder, Schedule, Workbook},
    tile::Reader,
};

use crate::assert_well_formed;

/// The most cells or vertices of a puzzle that is solved.
const SMALL: usize = 64;

const PATIENCE: Duration = Duration::from_millis(2);

/// Pictures of boards and pieces.
pub fn tile(bytes: &[u8]) {
    let Ok(tiling) = Reader::new().read(bytes.to_vec()) else { return };
    if tiling.board().cells().len() <= SMALL
        && let Some(packing) = solve(tiling)
    {
        assert!(differ(packing.placements().flat_map(|(_, cells)| cells)));
    }
}

/// BurrTools files. The first tag is given, so that no input is taken for a picture.
pub fn burrtools(bytes: &[u8]) {
    tile(&[b"<puzzle", bytes].concat());
}

/// Edge-matching puzzles.
pub fn jigsaw(bytes: &[u8]) {
    let small = parse::<Jigsaw>(bytes).filter(|jigsaw| jigsaw.tiles().len() <= 9);
    if let Some(assembly) = small.and_then(solve) {
        assert!(differ(assembly.rows().flatten().map(|&(tile, _)| tile)));
    }
}

/// Latin squares.
pub fn latin(bytes: &[u8]) {
    if let Some(square) = parse::<Latin>(bytes).and_then(solve) {
        assert!(differ(square.symbols()) && square.symbols().len() == square.rows().len());
        assert!(square.rows().all(differ));
    }
}

/// DIMACS files and edge lists.
pub fn graph(bytes: &[u8]) {
    let Some(graph) = parse::<Graph>(bytes).filter(|it| it.names().len() <= SMALL) else { return };
    assert!(differ(graph.names()));
    let _ = graph.lookalikes();
    if let Some(colours) = solve(Colouring::new(&graph, 3)) {
        let colours = colours.of_vertices();
        assert!(graph.edges().all(|[a, b]| colours[a] != colours[b]));
    }
}

/// A table of shifts, a form feed and a table of people; or one file that holds both.
pub fn rota(bytes: &[u8]) {
    let cut = bytes.iter().position(|&byte| byte == b'\x0c').filter(|_| !bytes.starts_with(b"PK"));
    let (shifts, people) = cut.map_or((bytes, bytes), |cut| bytes.split_at(cut));
    if let (Ok(shifts), Ok(people)) =
        (Workbook::from_bytes("shifts", shifts), Workbook::from_bytes("people", people))
    {
        schedule(&shifts, &people, None);
    }
}

/// A line each for a shift's start, its end and its date.
pub fn dates(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let row = ["day", "1"].into_iter().chain(text.lines().take(3)).collect();
    let shifts = [vec!["shift", "needed", "start", "end", "date"], row];
    let people = Workbook::from_rows("people", [["person", "day"], ["A", "yes"]]);
    let order = [None, Some(DateOrder::DayFirst), Some(DateOrder::MonthFirst)][bytes.len() % 3];
    schedule(&Workbook::from_rows("shifts", shifts), &people, order);
}

fn schedule(shifts: &Workbook, people: &Workbook, order: Option<DateOrder>) {
    let Ok(schedule) = Schedule::read(shifts, people, order) else { return };
    if let Some(rota) = solve(schedule.with_rest(11.0).unwrap().with_max_days(2).unwrap()) {
        assert!(rota.gaps().is_empty() && differ(rota.places()));
        assert!(!rota.text(Medium::Plain).lines().any(|line| line.starts_with(['=', '+', '@'])));
        let _ = rota.load_table();
    }
}

fn parse<T: FromStr>(bytes: &[u8]) -> Option<T> {
    format::decode(bytes.to_vec()).ok()?.parse().ok()
}

/// An answer, if one is soon found, after showing it in every way.
fn solve<M: Model>(model: M) -> Option<M::Answer> {
    let mut query = Query::new(model).configure(|search| search.threads(1).timeout(PATIENCE));
    let answer = query.first().ok()??;
    assert_well_formed(&answer.figure().svg());
    assert!(answer.json().is_object() && answer.text(Medium::Terminal).ends_with('\n'));
    assert!(answer.text(Medium::Plain).ends_with('\n'));
    Some(answer)
}

fn differ<T: Eq + std::hash::Hash>(values: impl IntoIterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    values.into_iter().all(|value| seen.insert(value))
}
