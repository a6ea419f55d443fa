//! Names that look like markup stay text in every output.

use pavane_models::{
    Answer, Medium,
    graph::{Colouring, Domination, Graph, Matching},
    jigsaw::Jigsaw,
    latin::Latin,
    schedule::{Schedule, Workbook},
    tile::Tiling,
};

use crate::support::first;

const NAME: &str = "=<b>&amp'\\]]>";

#[track_caller]
fn assert_shows(answer: &impl Answer, name: &str) {
    let svg = answer.figure().svg();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(svg.descendants().filter_map(|node| node.text()).any(|text| text.contains(name)));
    assert!(answer.json().to_string().contains(&serde_json::json!(name).to_string()));
    assert!(answer.text(Medium::Terminal).contains(NAME));
}

#[test]
fn names_stay_text_in_every_model() {
    let quoted = format!("{NAME}\"");
    let graph = Graph::new([], [[&*quoted, "b"]]).unwrap();
    assert_shows(&first(Colouring::new(&graph, 2)), &quoted);
    assert_shows(&first(Matching::new(&graph)), &quoted);
    assert_shows(&first(Domination::new(&Graph::new([&*quoted], []).unwrap())), &quoted);
    assert_shows(&first(format!("{quoted}: a b c d").parse::<Jigsaw>().unwrap()), &quoted);
    assert_shows(&first(format!("{quoted} b\nb .").parse::<Latin>().unwrap()), &quoted);
    assert_shows(&first(format!("#\npiece {quoted}\n#").parse::<Tiling>().unwrap()), &quoted);

    let shift = [&*quoted, "2027-03-01 8:00", "16:00", "1"];
    let shifts = Workbook::from_rows("shifts", [["shift", "start", "end", "needed"], shift]);
    let people = Workbook::from_rows("people", [["person", &quoted], ["@Ash", "yes"]]);
    let rota = first(Schedule::read(&shifts, &people, None).unwrap());
    assert_shows(&rota, &quoted);
    assert_eq!(rota.text(Medium::Plain), format!("shift,person\n\"'{NAME}\"\"\",'@Ash\n"));
}
