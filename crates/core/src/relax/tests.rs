//! Refutations by the relaxation alone.

use super::*;
use crate::support::problems::{dlx, pigeons};

fn refute(problem: &Problem) -> Refutation {
    Refuter::new(problem, &Cube::default()).run(u64::MAX, &|| false)
}

#[test]
fn it_refutes_too_many_pigeons() {
    let problem = pigeons(30, 29);
    assert_eq!(refute(&problem), Refutation::Proved(problem.items().collect()));
    assert_eq!(refute(&pigeons(30, 30)), Refutation::Impossible);
}

#[test]
fn a_row_that_needs_many_columns_gets_them_in_few_passes() {
    let problem = dlx(&format!("20000|a{}", ";a".repeat(40_000)));
    let outcome = Refuter::new(&problem, &Cube::default()).run(50_000_000, &|| false);
    assert_eq!(outcome, Refutation::Impossible);
}

#[test]
fn it_refutes_a_board_without_two_corners() {
    let across = (1..62).filter(|cell| cell % 8 < 7).map(|cell| [cell - 1, cell]);
    let down = (1..55).map(|cell| [cell - 1, cell + 7]);
    let problem = Problem::from_rows(62, 0, across.chain(down)).unwrap();
    assert!(matches!(refute(&problem), Refutation::Proved(_)));
}

#[test]
fn it_knows_colours_and_multiplicities() {
    for text in ["p q | x;p x:A;q x:B", "p q r | x;p x:A;q x:A;r x", "3|a 0:2|b;a b;a b;a b"] {
        assert!(matches!(refute(&dlx(text)), Refutation::Proved(_)), "{text}");
    }
    for text in ["p q r | x;p x:A;q x:A;r x:B;r", "2|p | x;p x:A;p x:A;p x:B", "a b c;a b;b c;a c"]
    {
        assert_eq!(refute(&dlx(text)), Refutation::Impossible, "{text}");
    }
}

#[test]
fn it_can_be_paused_and_stopped() {
    let mut refuter = Refuter::new(&pigeons(30, 29), &Cube::default());
    assert_eq!(refuter.run(u64::MAX, &|| true), Refutation::Undecided);
    let mut turns = std::iter::repeat_with(|| refuter.run(1, &|| false)).take(10_000);
    assert_eq!(turns.next(), Some(Refutation::Undecided));
    assert!(matches!(turns.find(|it| *it != Refutation::Undecided), Some(Refutation::Proved(_))));
}

#[test]
fn a_wrong_ray_proves_nothing() {
    let model = Model::new(&pigeons(3, 3), |_| 0);
    for ray in [[1.0, 1.0, 1.0, -1.0, -1.0, -1.0 + 1e-9], [f64::NAN; 6], [f64::INFINITY; 6]] {
        assert_eq!(Prices::refutation(&model, &[Fixing::Free; 9], &ray), None);
    }
}
