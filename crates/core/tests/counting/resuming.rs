//! Questions that are stopped again and again, and go on from a checkpoint.

use std::{fs, ops::ControlFlow, path::Path, sync::Mutex, time::Duration};

use pavane_core::{Batch, Checkpoint, Engine, Fault, Method, Problem, Search, SearchError};

use crate::{
    search,
    support::{oracle, problems, symmetric},
};

/// Asks with other engines and threads each time, and with a little more time, until it is
/// answered. The first run has none, since even the shortest limit lets a slice of work through.
#[track_caller]
fn resumed<T>(search: &Search, ask: impl Fn(&mut Search) -> Result<T, SearchError>) -> T {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut time) = (folder.path().join("saved"), Duration::ZERO);
    for run in 0.. {
        let checkpoint = Checkpoint::open(&path).unwrap().every(Duration::from_micros(500));
        let engine = [Engine::Auto, Engine::Cells, Engine::Bits, Engine::Links][run % 4];
        let search = search.clone().checkpoint(checkpoint).engine(engine).threads(1 + run % 3);
        match ask(&mut search.timeout(time)) {
            Err(SearchError::Stopped { .. }) => time += time / 2 + Duration::from_micros(200),
            answer if run > 0 => return answer.unwrap(),
            _ => break,
        }
    }
    panic!("the question was never stopped")
}

fn hard_enough() -> [Problem; 4] {
    let pair = symmetric::side_by_side(&[problems::queens(10), problems::queens(11)]);
    [problems::queens(11), problems::y_tiling(10, 10), symmetric::triple_systems(7, 3), pair]
}

#[test]
fn counts_are_exact() {
    for problem in hard_enough() {
        let all = search(&problem).count().unwrap();
        assert_eq!(resumed(&search(&problem), Search::count), all);
        let mut cut = search(&problem).bar([problem.option_count() / 2]);
        assert_eq!(resumed(&cut, Search::count), cut.count().unwrap());
    }
    let queens = search(&problems::queens(11));
    assert_eq!(resumed(&queens.clone().method(Method::Walk), Search::count), 2680u32.into());
    assert_eq!(resumed(&queens.clone().limit(2500), Search::count), 2500u32.into());
    let swept = search(&problems::dominoes(10, 10)).method(Method::Sweep);
    assert_eq!(resumed(&swept, Search::count), 258_584_046_368u64.into());
}

#[test]
fn counts_of_classes_are_exact() {
    let queens = search(&problems::queens(11));
    let searches = [
        search(&symmetric::latin_squares(5)).method(Method::Walk).given([0, 6, 12, 18, 24]),
        search(&symmetric::side_by_side(&[problems::queens(10), problems::queens(10)])),
        queens.clone().method(Method::Walk),
        queens.clone().bar([3]),
        queens.clone().limit(300),
        queens,
    ];
    for mut search in searches {
        assert_eq!(resumed(&search, Search::count_distinct), search.count_distinct().unwrap());
    }
}

#[test]
fn a_stopped_list_repeats_nothing_and_misses_nothing() {
    // With few solutions, the strategies find some ahead of the walk.
    for problem in [problems::queens(11), problems::y_tiling(10, 10), problems::y_tiling(5, 40)] {
        for is_distinct in [false, true] {
            let found = Mutex::new(Vec::new());
            let keep = |batch: &Batch| {
                found.lock().unwrap().extend(batch.iter().map(Vec::from));
                ControlFlow::Continue(())
            };
            let mut search = search(&problem);
            resumed(
                &search,
                |it| if is_distinct { it.stream_distinct(keep) } else { it.stream(keep) },
            );
            let found = oracle::sorted(found.lock().unwrap().iter().map(Vec::as_slice));
            if is_distinct {
                assert_eq!(search.count_distinct().unwrap(), found.len().into());
            } else {
                assert!(found == oracle::sorted(search.all().unwrap().iter().map(|it| &**it)));
            }
        }
    }
}

fn fault(answer: Result<impl std::fmt::Debug, SearchError>) -> Fault {
    match answer {
        Err(SearchError::Checkpoint(error)) => error.fault,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_checkpoint_serves_one_question() {
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = Checkpoint::open(folder.path().join("saved")).unwrap();
    let queens = |n| search(&problems::queens(n)).checkpoint(checkpoint.clone());
    assert_eq!(queens(6).count(), Ok(4u32.into()));
    let saved = fs::read(checkpoint.path()).unwrap();

    assert_eq!(fault(queens(7).count()), Fault::OtherProblem);
    for mut other in [queens(6).limit(3), queens(6).given([1]), queens(6).method(Method::Walk)] {
        assert!(matches!(fault(other.count()), Fault::OtherQuestion { .. }));
    }
    assert!(matches!(fault(queens(6).count_distinct()), Fault::OtherQuestion { .. }));
    assert!(matches!(fault(queens(6).best()), Fault::OtherQuestion { .. }));
    assert_eq!(queens(6).all(), Err(SearchError::NOT_RESUMABLE));
    assert_eq!(queens(6).all_distinct(), Err(SearchError::NOT_RESUMABLE));
    assert_eq!(queens(6).sample(1), Err(SearchError::NOT_RESUMABLE));
    assert_eq!(Checkpoint::open(checkpoint.path()).unwrap_err().fault, Fault::InUse);

    assert_eq!(queens(6).count(), Ok(4u32.into()));
    assert_eq!(fs::read(checkpoint.path()).unwrap(), saved);
}

#[test]
fn any_damage_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let open = |path: &Path| Checkpoint::open(path).map(drop).map_err(|error| error.fault);
    let checkpoint = Checkpoint::open(&path).unwrap();
    search(&problems::queens(6)).method(Method::Walk).checkpoint(checkpoint).count().unwrap();
    let saved = fs::read(&path).unwrap();
    for at in 0..saved.len() - 1 {
        let mut changed = saved.clone();
        changed[at] ^= 2;
        for damaged in [&changed, &saved[..at]] {
            fs::write(&path, damaged).unwrap();
            assert!(open(&path).is_err(), "byte {at}");
        }
    }
    fs::write(&path, String::from_utf8(saved).unwrap().replacen(" 1 ", " 2 ", 1)).unwrap();
    assert_eq!(open(&path), Err(Fault::Version("2".to_owned())));
}
