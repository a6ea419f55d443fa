//! Diagonals, windows, irregular regions and killer cages.

use pavane_core::Engine;
use pavane_sudoku::{Cage, Grid, Puzzle, PuzzleError, Reader, Rules, Shape, Solver};

use crate::{PUZZLE, SMALL, SOLUTION, options, puzzle, read, read_with, solving::assert_solves};

const REGIONS: &str = "regions:\nAAAB\nCABB\nCCDB\nCDDD\n";
const CAGES: &str = "cages:\na a b b\nc . . b\nc d d .\n. . . .\na=3 b=8\nc=7, d=3\n";
const EMPTY: &str = "................\n";

/// Every 4×4 Latin square.
fn latin_squares() -> Vec<Vec<u8>> {
    (0..16).fold(vec![Vec::new()], |starts, cell| {
        let grown =
            starts.iter().flat_map(|start| (1..=4).map(|value| [start, &[value][..]].concat()));
        let in_line = |other: usize| other / 4 == cell / 4 || other % 4 == cell % 4;
        grown.filter(|v| (0..cell).all(|other| !in_line(other) || v[other] != v[cell])).collect()
    })
}

#[test]
fn counts_agree_with_checking_every_grid() {
    let squares = latin_squares();
    assert_eq!(squares.len(), 576);
    let mut counts = Vec::new();
    for headings in [
        "",
        "rules: diagonal\n",
        "rules: windoku\n",
        REGIONS,
        CAGES,
        "cages: aa..............\na=5\n",
    ] {
        let puzzle = puzzle(&format!("{headings}{EMPTY}"));
        let filled = squares.iter().map(|values| Grid::new(puzzle.shape(), &values[..]).unwrap());
        let ruled =
            filled.map(|grid| Puzzle::new(grid).with_rules(puzzle.rules().clone()).unwrap());
        let count = ruled.filter(|grid| grid.check().is_ok()).count();
        for &engine in Engine::ON_CPU {
            let solver = Solver::new().engine(engine);
            assert_eq!(solver.count(&puzzle, None), Ok(count.into()), "{headings}");
            assert_solves(&puzzle, solver.solve(&puzzle).grid().expect(headings));
        }
        counts.push(count);
    }
    assert_eq!([counts[0], counts[1], counts[5]], [288, 48, 96]);
}

/// Cages of up to six cells are filled at one stroke, and those of eight or nine cell by cell.
#[test]
fn cages_of_every_length_keep_the_solutions_that_have_their_sums() {
    let shape = Shape::CLASSIC;
    let solution = puzzle(SOLUTION).givens().values().to_vec();
    let givens = puzzle(&format!("{:.>81}", &SOLUTION[27..])).givens().clone();
    let problem = Puzzle::new(givens.clone()).problem();
    let all = pavane_core::Solver::new(&problem).search().all().unwrap();
    let grids = all.iter().map(|options| {
        // Each blank has nine options, and the blanks come first.
        let mut values = solution.clone();
        for option in options.iter().map(|option| option.index()).filter(|&at| at < 27 * 9) {
            values[option / 9] = (option % 9 + 1) as u8;
        }
        Puzzle::new(Grid::new(shape, values).unwrap())
    });
    let grids: Vec<_> = grids.collect();
    for length in 1..=9 {
        let cage = |cells: &[usize]| Cage {
            sum: cells.iter().map(|&cell| u32::from(solution[cell])).sum(),
            cells: cells.to_vec(),
        };
        let cages = vec![cage(&[2, 3, 4, 5, 14, 13, 12, 11, 1][..length]), cage(&[26, 35])];
        let rules = Rules::classic(shape).with_cages(cages).unwrap();
        let ruled = |puzzle: &Puzzle| puzzle.clone().with_rules(rules.clone()).unwrap();
        let count = grids.iter().filter(|grid| ruled(grid).check().is_ok()).count();
        let killer = ruled(&givens.clone().into());
        assert_eq!(Solver::new().count(&killer, None), Ok(count.into()), "{length}");
        assert!(count < grids.len());
        assert_solves(&killer, killer.solve().grid().unwrap());
    }
}

#[test]
fn windoku_has_four_windows() {
    let houses = Rules::classic(Shape::CLASSIC).with_windows().unwrap().houses();
    let windows: Vec<_> =
        houses[27..].iter().map(|house| (house.cells[0], house.cells[8])).collect();
    assert_eq!(windows, [(10, 30), (14, 34), (46, 66), (50, 70)]);
}

#[test]
fn headings_hold_until_the_next_group() {
    let text = format!(
        "{SMALL}\nRules: Diagonal\n{REGIONS}\n{SMALL}\n{SMALL}\nrules: classic\n{PUZZLE}\n"
    );
    let rules: Vec<_> =
        Reader::new(text.as_bytes()).map(|read| read.unwrap().rules().clone()).collect();
    let seen: Vec<_> =
        rules.iter().map(|rules| (rules.has_regions(), rules.houses().len())).collect();
    assert_eq!(seen, [(false, 12), (true, 14), (true, 14), (false, 27)]);
}

#[test]
fn cages_need_no_givens() {
    assert_eq!(
        read(format!("{CAGES}\n{CAGES}{SMALL}\n{CAGES}")),
        [EMPTY.trim(), SMALL, EMPTY.trim()]
    );
}

#[test]
fn regions_allow_a_prime_size() {
    let text = "regions:\n11122\n11222\n33344\n33444\n55555\n1....\n.....\n.....\n.....\n.....\n";
    assert_eq!(puzzle(text).shape().size(), 5);
    let told = options(|o| o.variants = text[..39].parse().unwrap());
    assert_eq!(read_with(told, text[39..].replace('\n', "")), [puzzle(text).to_string()]);
}

#[test]
fn spoilt_headings_spoil_their_puzzles_and_no_others() {
    for (headings, cause) in [
        ("rules: knight\n".to_owned(), "line 1: `knight` is not"),
        (REGIONS.replace("CDDD", "DDDD"), "line 1: the region of r2c1 has 3 cells"),
        (REGIONS.replace("CABB", "CAB"), "line 3: 3 labels"),
        (CAGES.replace("a=3", ""), "line 1: cage `a` has no sum"),
        (CAGES.replace("a=3", "a=3 z=1"), "line 6: no cage above has the label `z`"),
        (CAGES.replace("a=3", "a=3 a=4"), "line 6: cage `a` has two sums"),
        (CAGES.replace("a=3", "a=three"), "line 6: `a=three` is not a sum"),
    ] {
        let read = read(format!("{headings}{SMALL}\n{SMALL}\nrules: classic\n{PUZZLE}\n"));
        assert!(
            read.len() == 3 && read[..2].iter().all(|error| error.starts_with(cause)),
            "{read:?}"
        );
        assert_eq!(read[2], PUZZLE);
    }
    assert!(read(format!("{SMALL}\n{REGIONS}"))[1].contains("headings go above"));
    assert!(read(format!("{REGIONS}{PUZZLE}"))[0].contains("4×4"));
}

#[test]
fn cages_are_checked() {
    let clash =
        |givens: &str| puzzle(&format!("{CAGES}{givens:.<16}")).check().unwrap_err().to_string();
    assert_eq!(clash("13"), "the cage at r1c1 adds up to 4, not 3");
    assert_eq!(clash("3"), "the cage at r1c1 adds up to 3 before it is full");
    let apart = puzzle("cages: a.........a.....\na=2\n1.........1.....");
    assert_eq!(apart.check().unwrap_err().to_string(), "1 is twice in a cage: r1c1 and r3c3");
    assert_eq!(apart.solve().status(), "none");
}

#[test]
fn cages_that_make_no_sense_are_refused() {
    let with = |sum, cells: Vec<usize>| {
        Rules::classic(Shape::of_size(36).unwrap()).with_cages(vec![Cage { sum, cells }]).err()
    };
    assert_eq!(with(3, vec![]), Some(PuzzleError::EmptyCage));
    assert!(matches!(with(3, vec![1, 1]), Some(PuzzleError::CagedTwice(_))));
    assert!(matches!(with(3, vec![usize::MAX]), Some(PuzzleError::CageOutside(_))));
    assert_eq!(with(333, (0..18).collect()), Some(PuzzleError::CagesTooLarge));
    assert_eq!(with(u32::MAX, (0..40).collect()), None);
}

#[test]
fn a_file_of_rules_may_have_any_line_ends_but_needs_a_rule() {
    let rules = |text: &str| text.parse::<pavane_sudoku::Variants>();
    assert_eq!(rules("# X\rrules: diagonal\r"), rules("rules: diagonal"));
    assert!(rules("# nothing\n").is_err());
}
