//! Latin squares and their mates.

use std::collections::HashSet;

use pavane_core::Method;
use pavane_models::{
    Answer, Medium, Query,
    latin::{Latin, Mate, Pair, Square, Squares},
};
use rand::RngExt;

use crate::support::{all, assert_refused, classes, count, distinct, first, orders, random};

type Rows = Vec<Vec<usize>>;

/// The rows, after checking that they are Latin.
fn rows(square: &Square) -> Rows {
    let rows: Rows = square.rows().map(<[_]>::to_vec).collect();
    let n = rows.len();
    for (line, symbol) in (0..n * n).map(|at| (at / n, at % n)) {
        assert!(rows[line].contains(&symbol) && rows.iter().any(|row| row[line] == symbol));
    }
    rows
}

fn filled(rows: &Rows) -> Latin {
    let n = rows.len();
    let fill =
        |latin: Latin, at: usize| latin.with_clue(at / n, at % n, rows[at / n][at % n]).unwrap();
    (0..n * n).fold(Latin::new(n).unwrap(), fill)
}

fn table(n: usize, product: impl Fn(usize, usize) -> usize) -> Rows {
    (0..n).map(|a| (0..n).map(|b| product(a, b)).collect()).collect()
}

fn are_orthogonal(a: &Rows, b: &Rows) -> bool {
    a.concat().into_iter().zip(b.concat()).collect::<HashSet<_>>().len() == a.len().pow(2)
}

fn is_reduced(rows: &Rows) -> bool {
    (0..rows.len()).all(|at| rows[0][at] == at && rows[at][0] == at)
}

#[test]
fn small_orders_have_their_known_counts() {
    let known =
        [(1, 1, 1), (2, 1, 1), (12, 1, 1), (576, 4, 2), (161_280, 56, 2), (812_851_200, 9408, 22)];
    for (order, expected) in (1..).zip(known) {
        let latin = Latin::new(order).unwrap();
        let reduced = latin.clone().reduced(true);
        assert_eq!((count(latin.clone()), count(reduced.clone()), distinct(latin)), expected);
        assert!(classes(&reduced).iter().all(|square| is_reduced(&rows(square))));
    }
    assert_eq!(all(&Latin::new(4).unwrap()).iter().map(rows).count(), 576);
    assert!(all(&Latin::new(5).unwrap().reduced(true)).iter().map(rows).all(|it| is_reduced(&it)));
}

#[test]
fn order_seven_has_its_known_count() {
    assert_eq!(count(Latin::new(7).unwrap().reduced(true)), 16_942_080);
}

#[test]
fn each_seed_makes_a_square_of_its_own() {
    let make = |seed| Query::new(Latin::new(40).unwrap()).configure(|it| it.seed(seed)).first();
    let [one, same, other] = [1, 1, 2].map(|seed| rows(&make(seed).unwrap().unwrap()));
    assert!(one == same && one != other);
    assert!(is_reduced(&rows(&first(Latin::new(9).unwrap().reduced(true)))));
}

#[test]
fn completions_are_the_squares_that_have_the_clues() {
    let squares: Vec<Rows> = all(&Latin::new(4).unwrap()).iter().map(rows).collect();
    for seed in 0..40 {
        let mut random = random(seed);
        let cells = (0..16).filter(|_| random.random_bool(0.25)).collect::<Vec<usize>>();
        let clues: Vec<_> =
            cells.iter().map(|at| (at / 4, at % 4, random.random_range(0..4))).collect();
        let add =
            |latin: Latin, &(row, column, symbol)| latin.with_clue(row, column, symbol).unwrap();
        let latin = clues.iter().fold(Latin::new(4).unwrap(), add);
        let fitting =
            squares.iter().filter(|it| clues.iter().all(|&(y, x, symbol)| it[y][x] == symbol));
        let expected: HashSet<_> = fitting.cloned().collect();
        assert_eq!(all(&latin).iter().map(rows).collect::<HashSet<_>>(), expected);
        // The two classes of order 4 are the squares with a mate and those without.
        let kinds = expected.iter().map(|it| squares.iter().any(|other| are_orthogonal(it, other)));
        assert_eq!(classes(&latin).len(), kinds.collect::<HashSet<_>>().len());
    }
}

#[test]
fn mates_are_the_squares_that_are_orthogonal() {
    let reduced: Vec<Rows> = all(&Latin::new(5).unwrap().reduced(true)).iter().map(rows).collect();
    // Every square whose first row is in order.
    let mut normal = Vec::new();
    for (square, order) in
        reduced.iter().flat_map(|it| orders(4).into_iter().map(move |order| (it, order)))
    {
        normal.push(Rows::from_iter(
            [0].into_iter().chain(order.iter().map(|it| it + 1)).map(|it| square[it].clone()),
        ));
    }
    for square in &reduced {
        let expected: HashSet<_> =
            normal.iter().filter(|it| are_orthogonal(square, it)).cloned().collect();
        let mate = Mate::of(filled(square)).unwrap();
        assert_eq!(
            all(&mate.clone().reduced(true)).iter().map(rows).collect::<HashSet<_>>(),
            expected
        );
        assert_eq!(count(mate), 120 * expected.len() as u128);
    }
    let klein = table(4, |a, b| a ^ b);
    let mates = all(&Mate::of(filled(&klein)).unwrap());
    assert!(mates.len() == 48 && mates.iter().all(|mate| are_orthogonal(&klein, &rows(mate))));
}

#[test]
fn mates_are_distinct_up_to_the_square_s_own_symmetries() {
    // The mates of a + b modulo 5 are a + 2b, a + 3b and a + 4b, and no reordering exchanges them.
    for (square, expected) in [(table(4, |a, b| a ^ b), 1), (table(5, |a, b| (a + b) % 5), 3)] {
        let mate = Mate::of(filled(&square)).unwrap();
        assert_eq!(classes(&mate).len(), expected);
        let mut walk =
            Query::new(mate).distinct(true).configure(|search| search.method(Method::Walk));
        assert_eq!(walk.count().unwrap(), expected.into());
    }
}

#[test]
fn no_square_of_order_six_has_a_mate() {
    for square in classes(&Latin::new(6).unwrap()) {
        assert!(all(&Mate::of(filled(&rows(&square))).unwrap()).is_empty());
    }
}

#[test]
fn large_tables_of_groups_are_settled() {
    for square in [table(21, |a, b| (a + b) % 21), table(16, |a, b| a ^ b ^ 5)] {
        assert!(are_orthogonal(&square, &rows(&first(Mate::of(filled(&square)).unwrap()))));
    }
    let mut even = Query::new(Mate::of(filled(&table(40, |a, b| (a + b) % 40))).unwrap());
    assert!(even.obstacle().unwrap().contains("no transversal") && even.first().unwrap().is_none());
}

/// Both squares, after checking that they are Latin and orthogonal.
fn both(squares: &Squares) -> [Rows; 2] {
    let [square, mate] = squares.both().each_ref().map(rows);
    assert!(are_orthogonal(&square, &mate));
    [square, mate]
}

#[test]
fn every_order_but_two_and_six_has_a_pair() {
    for order in (1..=42).chain([64]) {
        let mut query = Query::new(Pair::new(order).unwrap().reduced(true));
        let found = query.first().unwrap().as_ref().map(both);
        assert_eq!(found.is_none(), order == 2 || order == 6);
        assert!(found.is_none_or(|[square, mate]| is_reduced(&square) && mate[0] == square[0]));
    }
}

#[test]
fn pairs_are_the_squares_with_their_mates() {
    for order in [1, 3, 4] {
        let squares: Vec<Rows> = all(&Latin::new(order).unwrap()).iter().map(rows).collect();
        let mates = |square: &Rows| count(Mate::of(filled(square)).unwrap());
        let pairs: Vec<_> = all(&Pair::new(order).unwrap()).iter().map(both).collect();
        assert_eq!(pairs.len() as u128, squares.iter().map(mates).sum::<u128>());
    }
    let five = Pair::new(5).unwrap();
    assert_eq!(count(five.clone()), 6_220_800);
    assert_eq!(all(&five.clone().reduced(true)).iter().map(both).count(), 18);
    assert_eq!(classes(&five).iter().map(both).count(), 3);
}

#[test]
fn a_file_can_be_typed_in_many_ways() {
    let clean: Latin = "1 . 3\n. . .\n3 . .".parse().unwrap();
    for text in [
        "```\n1.3\n...\n3..\n```\n",
        "103\r\n000\r\n300\r\n\r\n",
        "My square\n\n1 _ 3\n_ _ _\n3 _ _ // the last row",
        "3\n1 0 3\n0 0 0\n3 0 0",
        "1,,3\n,,\n3,,\n,,\n",
        "Square;;\n\"1\";;\"3\"\n;;\n\"3\";;\n",
        "1\t\t3\n\t\t\n3\t\t\n",
        "1,,3,\n,,,\n3,,,\n",
        "1.0,,3.0\n,,\n3.0,,\n",
        "1 x 3\nx x X\n3 x x",
        "1 – 3\n· — ·\n3 – –",
        "|1| |3|\n| | | |\n|3| | |",
        "1| |3\n | |\n3| |",
        "|1.3|\n|...|\n|3..|",
        "| 1 | . | 3 |\n|---|:-:|---|\n| . | . | . |\n| 3 | . | . |",
        "# ruled\n+---+---+\n| 1 - | 3 |\n| - - | - |\n+---+---+\n| 3 - | - |\n",
    ] {
        assert_eq!(text.parse(), Ok(clean.clone()), "{text:?}");
    }
    for (text, part) in [
        ("1 2 3\n2 3\n3 1 2", "line 2: this row has 2 cells, and others have 3"),
        ("1 2 3\n2 3 1", "2 rows of 3 cells are no square"),
        ("a b\nc .", "line 2: `c` is one symbol too many for order 2"),
        ("\n", "there is no square"),
    ] {
        assert_refused::<Latin>(text, part);
    }
}

#[test]
fn answers_keep_the_puzzle_s_symbols() {
    for (puzzle, answer) in [
        ("0 .\n. .", "0 1\n1 0\n"),
        ("x y\ny .", "x y\ny x\n"),
        ("01\n10", "0 1\n1 0\n"),
        ("b .\n. B", "B A\nA B\n"),
        ("red,tan\n,", "red tan\ntan red\n"),
    ] {
        assert_eq!(first(puzzle.parse::<Latin>().unwrap()).text(Medium::Plain), answer);
    }
    let clash = Query::new("a a\n. .".parse::<Latin>().unwrap());
    assert_eq!(clash.obstacle().unwrap(), "row 1 would have a twice");
    assert!(Mate::of("a .\n. .".parse().unwrap()).is_err());
    assert!(
        Mate::of("a b\na b".parse().unwrap())
            .unwrap_err()
            .to_string()
            .contains("column 1 has a twice")
    );
}

#[test]
fn numbers_read_the_same_however_programs_save_them() {
    let plain: Latin = "1 . 3\n. . 1\n3 . .".parse().unwrap();
    for text in
        ["1E+00,,3\n,,1\n3,,", "1,0;;3,0\n;;1,0\n3,0;;", "1.0e+00 nan 3.0\nNaN nan 1\n3 x x"]
    {
        assert_eq!(text.parse::<Latin>().unwrap(), plain, "{text}");
    }
    for slip in ["n/a", "about 1", "１"] {
        assert_refused::<Latin>(
            &format!("1,,3\n,,{slip}\n3,,"),
            &format!("line 2: `{slip}` is not"),
        );
    }
}

#[test]
fn rows_that_make_no_square_are_not_taken_for_titles() {
    assert_refused::<Latin>("#N/A,,\n2,,\n,1,", "line 1: `#N/A` is not a number");
    assert_refused::<Latin>("1\n2\n3", "3 rows of 1 cells");
    assert_refused::<Latin>("1,,\n,2,\n,,3\n2,3,1", "4 rows of 3 cells");
    assert!("a|2\t]\n||\n|||\n\t|2\t]\n||".parse::<Latin>().is_err());
}
