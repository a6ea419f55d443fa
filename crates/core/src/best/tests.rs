//! The whole search and each of its parts alone, against the naive oracle.

use std::time::Duration;

use rand::RngExt;

use super::{
    board::Board,
    census::Census,
    root::{Pricing, Program},
    tree::{Climber, Tree},
    walk::Walk,
};
use crate::{
    CancelToken, Checkpoint, Cube, Engine, Multiplicity, OptionId, Problem, Search, SearchError,
    Solution, Solver, StopReason,
    checkpoint::{Journal, Question},
    relax::Meter,
    search::job::Job,
    support::{
        oracle,
        problems::{self, Planted},
    },
};

#[derive(Clone, Copy, Debug)]
enum Way {
    Together,
    Threads,
    Named,
    Walk,
    Census,
    Tree,
    /// The tree with no room for waiting nodes.
    Cramped,
}

const WAYS: [Way; 7] =
    [Way::Together, Way::Threads, Way::Named, Way::Walk, Way::Census, Way::Tree, Way::Cramped];

fn cheapest(search: Search, count: usize, way: Way) -> Vec<Solution> {
    let search = match way {
        Way::Together => return search.threads(1).cheapest(count).unwrap(),
        Way::Threads => return search.threads(3).cheapest(count).unwrap(),
        Way::Named => return search.engine(Engine::Cells).cheapest(count).unwrap(),
        Way::Cramped => search.memory(0),
        Way::Walk | Way::Census | Way::Tree => search,
    };
    let job = Job::new(search.settings, u64::MAX).unwrap();
    let board = Board::new(&job, count, &|_, _| {});
    alone(&board, way, usize::MAX);
    board.into_outcome().unwrap()
}

/// Runs one of the searches by itself, for so many very short turns at most, and saves it.
fn alone(board: &Board, way: Way, turns: usize) -> Option<()> {
    let Some(program) = Program::new(board) else {
        board.raise(i128::MAX);
        return None;
    };
    let mut pricing = Pricing::new(&program);
    pricing.turn(board, &mut Meter::new(u64::MAX, &|| false));
    let (prices, optimum) = pricing.finish(board)?;
    let root = program.priced(prices);
    let (walk, tree) = (Walk::new(board, &root, "walk"), Tree::new(board, &root, optimum));
    let (mut climber, mut census) = (Climber::default(), Census::new(board));
    for _ in (0..turns).take_while(|_| !board.is_over()) {
        let meter = &mut Meter::new(300, &|| false);
        match way {
            Way::Walk => assert!(walk.turn(meter)),
            Way::Census => census.turn(board, &root, meter),
            _ => assert!(tree.turn(&mut climber, meter)),
        }
    }
    let page = board.page.as_ref()?;
    board.save([walk.entry(page), tree.entry(page), census.entry(page)].into_iter().flatten());
    Some(())
}

#[track_caller]
fn assert_agrees(problem: &Problem, cube: &Cube, seed: u64) {
    let all = oracle::within(&oracle::solutions(problem), cube);
    let cost = |options: &Vec<usize>| options.iter().map(|&it| problem.cost(it.into())).sum();
    let mut costs: Vec<i64> = all.iter().map(cost).collect();
    costs.sort_unstable();
    for (count, way) in [1, 2 + seed as usize % 20].into_iter().flat_map(|k| WAYS.map(|it| (k, it)))
    {
        let found = cheapest(Solver::new(problem).search().within(cube), count, way);
        let found_costs: Vec<_> = found.iter().map(|solution| solution.cost(problem)).collect();
        assert_eq!(found_costs, costs[..count.min(costs.len())], "seed {seed}, {count} by {way:?}");
        assert!(found.iter().all(|it| all.binary_search(&it.indices()).is_ok()), "seed {seed}");
        assert!(found.windows(2).all(|pair| pair[0] != pair[1]), "seed {seed}");
    }
}

/// The same problem with other costs.
fn priced(problem: &Problem, cost: impl FnMut(OptionId) -> i64) -> Problem {
    problem.clone().with_costs(problem.options().map(cost).collect())
}

/// Problems with every feature, and enough solutions that the relaxation is fractional.
fn planted(seed: u64) -> Problem {
    let (counted, secondary) = (seed as usize % 3, seed as usize / 3 % 3 * 2);
    Planted { primary: 12, counted, secondary, solutions: 12, width: 3 + seed as usize % 2 }
        .problem(seed)
}

/// A covering problem with a random cost for each option.
fn covering(items: usize, options: usize, width: usize, dearest: i64, seed: u64) -> Problem {
    let (random, mut builder) = (&mut problems::random(seed), Problem::builder());
    let mut declare = |item| builder.primary_with(&format!("p{item}"), Multiplicity::at_least(1));
    let items: Vec<_> = (0..items).map(|item| declare(item).unwrap()).collect();
    for _ in 0..options {
        let held = rand::seq::index::sample(random, items.len(), width).into_iter();
        let cost = random.random_range(1..=dearest);
        builder.option().items(held.map(|at| items[at])).cost(cost).add().unwrap();
    }
    builder.build()
}

#[test]
fn tiny_problems_with_every_oddity() {
    for seed in 0..1500 {
        let problem = problems::tiny(seed);
        let cube = if seed % 3 == 0 { problems::cube(&problem, seed) } else { Cube::default() };
        assert_agrees(&problem, &cube, seed);
    }
}

#[test]
fn planted_and_covering_problems() {
    for seed in 0..90 {
        assert_agrees(&planted(seed), &Cube::default(), seed);
        let problem = covering(12, 12, 4, 1 + seed as i64 % 4, seed);
        assert_agrees(&problem, &problems::cube(&problem, seed), seed);
    }
}

#[test]
fn many_ties_and_negative_costs() {
    for seed in 0..90 {
        let (random, reach) = (&mut problems::random(seed), seed as i64 % 5);
        let problem = priced(&planted(seed), |_| random.random_range(-reach..=reach / 2));
        assert_agrees(&problem, &Cube::default(), seed);
    }
}

#[test]
fn costs_that_differ_in_bits_that_a_float_lacks() {
    const HUGE: i64 = 1 << 53;
    for seed in 0..120 {
        let (random, problem) = (&mut problems::random(seed), planted(seed));
        let problem = priced(&problem, |option| {
            let bulk = match seed % 5 {
                0 => HUGE,
                1 => HUGE * problem.option_items(option).len() as i64,
                2 => HUGE * random.random_range(-1..=1),
                3 => HUGE * i64::from(random.random_bool(0.2)),
                _ => random.random_range(-HUGE..HUGE),
            };
            bulk + random.random_range(-2..=2)
        });
        assert_agrees(&problem, &Cube::default(), seed);
    }
}

#[test]
fn costs_at_the_ends_of_the_range() {
    let problem = problems::dlx("0:|a b c;a b;b c;a c;c;b");
    for costs in
        [[i64::MIN, 0, 0, i64::MAX, 0], [0, i64::MIN, 0, 0, 0], [1 << 62, 1, -1 << 62, -1, 3]]
    {
        assert_agrees(&priced(&problem, |option| costs[option.index()]), &Cube::default(), 9);
    }
}

#[test]
fn the_searches_agree_beyond_the_reach_of_the_oracle() {
    for seed in 0..4 {
        let wide = Planted { primary: 20, counted: 0, secondary: 0, solutions: 250, width: 7 };
        for problem in [wide.problem(seed), covering(50, 70, 7, 3, seed)] {
            let costs = [Way::Together, Way::Threads, Way::Walk, Way::Tree].map(|way| {
                let found = cheapest(Solver::new(&problem).search(), 5, way);
                found.iter().map(|solution| solution.cost(&problem)).collect::<Vec<_>>()
            });
            assert!(costs.iter().all(|it| it.len() == 5 && *it == costs[0]), "{seed}: {costs:?}");
        }
    }
}

/// Problems side by side, which share no item.
fn beside(problems: &[Problem]) -> Problem {
    let mut builder = Problem::builder();
    for (at, problem) in problems.iter().enumerate() {
        let name = |item| format!("{at}.{}", problem.item_name(item));
        problem.items().for_each(|item| _ = builder.item(&name(item), problem.kind(item)).unwrap());
        for option in problem.options() {
            let mut draft = builder.option();
            for entry in problem.entries(option) {
                match entry.colour {
                    Some(colour) => draft.coloured(&*name(entry.item), problem.colour_name(colour)),
                    None => draft.item(&*name(entry.item)),
                };
            }
            draft.cost(problem.cost(option)).add().unwrap();
        }
    }
    builder.build()
}

#[test]
fn independent_parts() {
    let is_small = |problem: &Problem| (1..9).contains(&oracle::solutions(problem).len());
    let mut small = (0..).map(problems::tiny).filter(is_small);
    for seed in 0..60 {
        let problem = beside(&small.by_ref().take(3).collect::<Vec<_>>());
        let cube = if seed % 3 == 0 { problems::cube(&problem, seed) } else { Cube::default() };
        assert_agrees(&problem, &cube, seed);
    }
    let random = &mut problems::random(0);
    let boards = [(); 30].map(|()| priced(&problems::queens(8), |_| random.random_range(0..100)));
    let least = |it: &Problem| Solver::new(it).search().best().unwrap().unwrap().cost(it);
    assert_eq!(least(&beside(&boards)), boards.iter().map(least).sum::<i64>());
}

#[test]
fn each_search_goes_on_from_its_saved_state() {
    let folder = tempfile::tempdir().unwrap();
    let mut resumed = [0; 3];
    for seed in 0..40 {
        let random = &mut problems::random(seed);
        let problem = match seed % 2 {
            0 => priced(&planted(seed), |_| random.random_range(-20..100)),
            _ => covering(10, 16, 3, 50, seed),
        };
        let (search, count) = (Solver::new(&problem).search(), 1 + seed as usize % 12);
        let costs = |all: Vec<Solution>| Vec::from_iter(all.iter().map(|it| it.cost(&problem)));
        let expected = costs(cheapest(search.clone(), count, Way::Named));
        for (at, way) in [Way::Walk, Way::Census, Way::Tree].into_iter().enumerate() {
            let checkpoint = Checkpoint::open(folder.path().join(format!("{seed}-{at}"))).unwrap();
            let search = search.clone().checkpoint(checkpoint);
            let settings = Journal::begin(&search.settings, Question::Cheapest(count)).unwrap();
            let found = (1..10_000).find_map(|turns| {
                let job = Job::new(settings.clone(), u64::MAX).unwrap();
                let board = Board::new(&job, count, &|_, _| {});
                alone(&board, way, turns);
                resumed[at] += usize::from(!board.is_over());
                board.is_over().then(|| board.into_outcome().unwrap())
            });
            assert_eq!(costs(found.unwrap()), expected, "seed {seed} by {way:?}");
        }
    }
    assert!(resumed.iter().all(|&times| times > 40), "{resumed:?}");
}

#[test]
fn the_relaxation_refutes_pigeons() {
    let rows = (0..30 * 29).map(|at| [at / 29, 30 + at % 29]);
    let problem = Problem::from_rows(30, 29, rows).unwrap();
    assert_eq!(Solver::new(&problem).search().best(), Ok(None));
}

#[test]
fn a_stopped_search_gives_its_solutions_and_a_bound() {
    assert_can_be_stopped(&covering(400, 600, 12, 1, 0));
    assert_can_be_stopped(&beside(&[0, 1, 2].map(|seed| covering(300, 400, 12, 1, seed))));
}

fn assert_can_be_stopped(problem: &Problem) {
    let token = CancelToken::new();
    let search = Solver::new(problem).search().threads(2).cancel_token(token.clone());
    let mut search = search.on_progress(move |progress| {
        let costs = progress.costs.unwrap();
        if costs.best.is_some_and(|best| costs.bound > 0 && costs.bound < best) {
            token.cancel();
        }
    });
    let Err(SearchError::Stopped { reason, solutions, bound, .. }) = search.best() else {
        panic!()
    };
    assert_eq!(reason, StopReason::Cancelled);
    assert!((1..solutions[0].cost(problem)).contains(&bound.unwrap()));

    let late = Solver::new(problem).search().timeout(Duration::ZERO).best();
    assert!(matches!(late, Err(SearchError::Stopped { reason: StopReason::TimeLimit, .. })));
}
