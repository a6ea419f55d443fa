//! No rule for branching changes an answer, and learning finds a better one where there is one.

use std::time::Duration;

use pavane_core::{
    Branching, BranchingModel, CancelToken, DamagedModel, Engine, LearnError, Learner, Method,
    Problem, Search, Solver, simd::InstructionSet,
};
use rand::RngExt;

use crate::{
    assert_finds, searches,
    support::{
        oracle,
        problems::{self, Planted},
    },
};

const FEATURES: [&str; 9] = [
    "place",
    "options",
    "option_size",
    "rivals",
    "scarcity",
    "neighbours",
    "overlap",
    "need",
    "failures",
];

/// A model as release 0.1.0 wrote it, for tilings by the Y pentomino.
const VERSION_1: &str = include_str!("model-1.json");

/// A model for every family, with weights from those that only break ties to the greatest allowed.
fn random_model(seed: u64) -> BranchingModel {
    let random = &mut problems::random(seed);
    let most = [0.01, 0.5, 3.0, 16.0][random.random_range(0..4)];
    let mut weights = Vec::new();
    for feature in FEATURES {
        if random.random_bool(0.5) {
            weights.push(format!("\"{feature}\": {}", random.random_range(-most..=most)));
        }
    }
    let text = format!("{{\"version\": 1, \"weights\": {{{}}}}}", weights.join(", "));
    BranchingModel::from_json(&text).unwrap()
}

fn walk(problem: &Problem) -> Search {
    Solver::new(problem).search().method(Method::Walk).threads(1)
}

fn nodes(mut search: Search) -> u64 {
    search.count().unwrap();
    search.statistics().nodes
}

#[test]
fn random_models_on_tiny_problems() {
    for seed in 0..600 {
        let problem = problems::tiny(seed);
        let (solver, all) = (Solver::new(&problem), oracle::solutions(&problem));
        let cube = problems::cube(&problem, seed);
        for branching in [random_model(seed).into(), Branching::Fewest] {
            for search in searches(&solver).map(|search| search.branching(branching.clone())) {
                let case = format!("seed {seed}, {branching:?}");
                assert_finds(search.clone(), &all, &case);
                assert_finds(search.within(&cube), &oracle::within(&all, &cube), &case);
            }
        }
    }
}

#[test]
fn random_models_on_larger_problems() {
    let shapes = [
        Planted { primary: 20, counted: 0, secondary: 3, solutions: 30, width: 6 },
        Planted { primary: 20, counted: 4, secondary: 0, solutions: 25, width: 5 },
        Planted { primary: 33, counted: 9, secondary: 2, solutions: 90, width: 8 },
        Planted { primary: 280, counted: 20, secondary: 9, solutions: 5, width: 9 },
    ];
    let classics = [problems::queens(9), problems::dominoes(5, 6), problems::partitions(9)];
    let mut changed = 0;
    for (at, problem) in (0..).zip(shapes.map(|shape| shape.problem(7)).iter().chain(&classics)) {
        let (solver, all) = (Solver::new(problem), oracle::solutions(problem));
        let usual = solver.search().engine(Engine::Bits).threads(1).all();
        for seed in 10 * at..10 * at + 5 {
            let search = solver.search().branching(random_model(seed)).threads(1);
            let case = format!("problem {at}, seed {seed}");
            assert_finds(search.clone().engine(Engine::Cells), &all, &case);
            assert_finds(search.clone().threads(3), &all, &case);
            let search = search.engine(Engine::Bits);
            assert_finds(search.clone(), &all, &case);
            let [baseline, avx2, avx512] =
                InstructionSet::ALL.map(|simd| search.clone().instruction_set(simd).all());
            assert!(baseline == avx2 && avx2 == avx512, "{case}: the order varies");
            changed += usize::from(baseline != usual);
        }
    }
    assert!(changed > 20, "only {changed} models had any effect");
}

#[test]
fn fewest_walks_the_tree_of_dancing_links() {
    // `links` stays with an item until all its options are tried. So do the others, if it still
    // has the fewest, which holds where no option has a second primary item.
    let problem = problems::pigeons(7, 8);
    let plain = nodes(walk(&problem).engine(Engine::Links));
    assert_eq!(nodes(walk(&problem).engine(Engine::Cells).branching(Branching::Fewest)), plain);

    let problem = problems::y_tiling(10, 10);
    let cells = walk(&problem).engine(Engine::Cells);
    assert_ne!(nodes(cells.clone().branching(Branching::Fewest)), nodes(cells));
}

#[test]
fn a_model_carries_over_to_a_larger_problem() {
    let family = [10, 14].map(|length| problems::y_tiling(10, length));
    let learned = Learner::new(family.clone()).threads(1).learn().unwrap();
    assert_eq!((&learned.held_back[..], learned.is_cut_short), (&[1][..], false));
    assert!(learned.shuffled_gain > 1.1 && !learned.needs_larger_problems, "{learned}");
    let again = Learner::new(family).threads(3).learn().unwrap();
    assert_eq!((&again.model, again.gain), (&learned.model, learned.gain));
    assert_eq!(BranchingModel::from_json(&learned.model.to_json()).as_ref(), Ok(&learned.model));

    let larger = walk(&problems::y_tiling(10, 16));
    assert!(3 * nodes(larger.clone().branching(learned.model)) < 2 * nodes(larger));
}

#[test]
fn without_a_gain_the_model_changes_nothing() {
    let family = [5, 6, 7].map(|count| problems::pigeons(count, count));
    let learned = Learner::new(family).learn().unwrap();
    assert!(learned.model.is_neutral() && learned.to_string().contains("changes nothing"));
    assert!(learned.to_string().contains("too quick"), "{learned}");
    let mut search = walk(&problems::queens(8));
    assert_eq!(search.clone().branching(learned.model).all(), search.all());

    for seed in 0..40 {
        Learner::new((seed..seed + seed % 3 + 1).map(problems::tiny)).threads(1).learn().unwrap();
    }
}

#[test]
fn learning_stops_when_it_is_told_to() {
    assert_eq!(Learner::new([]).learn().unwrap_err(), LearnError::NoProblems);
    let (learner, token) = (Learner::new([problems::y_tiling(15, 15)]), CancelToken::new());
    let hurried = learner.clone().timeout(Duration::from_millis(1)).learn().unwrap();
    assert!(hurried.is_cut_short && hurried.model.is_neutral());
    token.cancel();
    assert_eq!(learner.cancel_token(token).learn().unwrap_err(), LearnError::Cancelled);
}

#[test]
fn a_model_is_kept_from_problems_that_it_would_slow() {
    let model = BranchingModel::from_json(VERSION_1).unwrap();
    assert!(!walk(&problems::y_tiling(10, 15)).branching(model.clone()).rejects_model());
    for unlike in [problems::queens(9), problems::dominoes(6, 6), problems::partitions(8)] {
        let search = walk(&unlike).branching(model.clone());
        assert!(search.rejects_model());
        assert_eq!(nodes(search), nodes(walk(&unlike)));
    }
    // Preferring the edges of a board is far worse than no model, as only an audit can show.
    for audit in [false, true] {
        let text = format!(r#"{{"version": 1, "weights": {{"options": 1}}, "audit": {audit}}}"#);
        let model = BranchingModel::from_json(&text).unwrap();
        assert_eq!(walk(&problems::y_tiling(10, 20)).branching(model).rejects_model(), audit);
    }
}

#[test]
fn damaged_models_are_refused() {
    assert_eq!(BranchingModel::from_json(VERSION_1).unwrap().to_json(), VERSION_1);
    for end in 0..VERSION_1.trim_end().len() {
        assert!(BranchingModel::from_json(&VERSION_1[..end]).is_err(), "cut at {end}");
    }
    let later = BranchingModel::from_json(r#"{"version": 2, "layers": []}"#);
    assert_eq!(later, Err(DamagedModel::UnknownVersion(2)));
    for (text, cause) in [
        (r#"{"weights": {}}"#, "version"),
        (r#"{"version": 1}"#, "weights"),
        (r#"{"version": 1, "items": [], "options": []}"#, "items"),
        (r#"{"version": 1, "weights": {"colour": 1}}"#, "colour"),
        (r#"{"version": 1, "weights": {"place": "1"}}"#, "line 1"),
        (r#"{"version": 1, "weights": {"place": 17}}"#, "17"),
        (r#"{"version": 1, "weights": {"place": 1e39}}"#, "between"),
        (r#"{"version": 1, "weights": {}, "family": {"overlap": [1, 0]}}"#, "range"),
    ] {
        let message = BranchingModel::from_json(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}
