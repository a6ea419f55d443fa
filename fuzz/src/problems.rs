//! Problem files, lists of solutions and branching models.

use pavane_core::{
    BranchingModel, Method, Problem, Solver,
    format::{self, Export, Format, Reader},
    verify::{Verifier, read_solutions},
};

/// A header alone can claim many items, which would only slow the checks down.
const MOST_ITEMS: usize = 500;

/// The work of a search, roughly in nanoseconds.
const BUDGET: u64 = 5_000;

/// DLX text, and the choice between that and a matrix.
pub fn dlx(bytes: &[u8]) {
    read(Reader::new(), bytes);
}

/// Matrices, with and without a secondary column.
pub fn matrix(bytes: &[u8]) {
    read(Reader::new().format(Format::Matrix).secondary(bytes.len() % 2), bytes);
}

/// JSON problems.
pub fn json(bytes: &[u8]) {
    read(Reader::new().format(Format::Json), bytes);
}

/// OR-Library files.
pub fn spp(bytes: &[u8]) {
    read(Reader::new().format(Format::Spp), bytes);
}

/// Lists of solutions. The verifier must accept just the lines that the search finds.
pub fn solutions(bytes: &[u8]) {
    let Ok(text) = format::decode(bytes.to_vec()) else { return };
    let problem: Problem = "a 0:2|b | x\na x:1\nb x:1\nb x:2\na b\nx\nb".parse().unwrap();
    let mut verifier = Verifier::new(&problem);
    for mut listed in read_solutions(&text).flatten() {
        let verdict = verifier.check(&listed.options).map_err(|fault| fault.to_string());
        listed.options.sort_unstable();
        let numbers: Vec<_> = listed.options.iter().map(|option| option.index() + 1).collect();
        let is_solution =
            matches!(numbers[..], [1 | 4] | [1, 2 | 6] | [1, 2, 6] | [2 | 3, 4] | [4, 6]);
        assert_eq!(verdict.is_ok(), is_solution, "{numbers:?}: {verdict:?}");
    }
}

/// Branching models, none of which may change a count.
pub fn branching(bytes: &[u8]) {
    let Ok(model) = BranchingModel::from_json(&String::from_utf8_lossy(bytes)) else { return };
    BranchingModel::from_json(&model.to_json()).unwrap();
    let pairs = (0..6).flat_map(|b| (0..b).map(move |a| [a, b]));
    let search = Solver::new(&Problem::from_rows(6, 0, pairs).unwrap()).search();
    let count = search.threads(1).method(Method::Walk).branching(model).count();
    assert_eq!(count.unwrap(), 15u32.into());
}

fn read(reader: Reader, bytes: &[u8]) {
    let Ok(document) = reader.read_bytes(bytes) else { return };
    let problem = document.problem();
    assert!(problem.options().all(|option| !document.option_text(option).contains('\n')));
    if problem.item_count() > MOST_ITEMS {
        return;
    }
    for &format in Format::ALL {
        let Ok(text) = format::to_string(problem, format) else { continue };
        let again = Reader::new().format(format).read_str(&text).expect(&text).into_problem();
        // Other formats may reorder the items.
        if [Format::Json, document.format()].contains(&format) {
            assert_eq!(again, *problem, "{text}");
        }
        assert_eq!(again.entry_count(), problem.entry_count(), "{text}");
        assert_eq!(format::to_string(&again, format).unwrap().len(), text.len(), "{text}");
    }
    for &export in Export::ALL {
        let _ = format::export(problem, export, std::io::sink());
    }
    let mut verifier = Verifier::new(problem);
    for solution in Solver::new(problem).search().advance(BUDGET).unwrap().solutions.iter() {
        verifier.check(solution).unwrap();
    }
}
