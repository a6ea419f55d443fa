//! Graph problems against brute force, and the files that graphs come in.

use std::collections::BTreeSet;

use pavane_models::{
    Answer, Medium, Query, Searcher,
    graph::{Colouring, Colours, Domination, Graph, Matching},
};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::support::{all, classes, count, distinct, first};

fn graph(order: usize, edges: &[[usize; 2]]) -> Graph {
    let lines = edges.iter().map(|[a, b]| format!("e {} {}\n", a + 1, b + 1));
    format!("p edge {order} {}\n{}", edges.len(), lines.collect::<String>()).parse().unwrap()
}

fn edges_where(order: usize, mut joins: impl FnMut(usize, usize) -> bool) -> Vec<[usize; 2]> {
    let pairs = (0..order).flat_map(|b| (0..b).map(move |a| [a, b]));
    pairs.filter(|&[a, b]| joins(a, b)).collect()
}

fn random_edges(order: usize, seed: u64) -> Vec<[usize; 2]> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let density = random.random_range(0.15..0.85);
    edges_where(order, |_, _| random.random_bool(density))
}

/// Every list of `length` numbers below `base`.
fn tuples(length: usize, base: usize) -> impl Iterator<Item = Vec<usize>> {
    let digits =
        move |code: usize| (0..length as u32).map(|at| code / base.pow(at) % base).collect();
    (0..base.pow(length as u32)).map(digits)
}

fn is_proper(edges: &[[usize; 2]], colours: &[usize]) -> bool {
    edges.iter().all(|&[a, b]| colours[a] != colours[b])
}

/// How many sets of sets of vertices are left if those that an automorphism relates are the same.
fn orbits(order: usize, edges: &[[usize; 2]], answers: &BTreeSet<Vec<Vec<usize>>>) -> usize {
    let is_edge = |a, b| edges.contains(&[a, b]) || edges.contains(&[b, a]);
    let automorphisms: Vec<_> = tuples(order, order)
        .filter(|map| (0..order).all(|vertex| map.contains(&vertex)))
        .filter(|map| edges.iter().all(|&[a, b]| is_edge(map[a], map[b])))
        .collect();
    let image = |answer: &[Vec<usize>], map: &[usize]| -> BTreeSet<BTreeSet<_>> {
        answer.iter().map(|part| part.iter().map(|&vertex| map[vertex]).collect()).collect()
    };
    let least = answers.iter().map(|it| automorphisms.iter().map(|map| image(it, map)).min());
    least.collect::<BTreeSet<_>>().len()
}

fn fewest(graph: &Graph) -> Colours {
    let found = Colouring::fewest(graph, &mut Searcher::default()).unwrap().finished().unwrap();
    let found = found.expect("there is no loop");
    assert_eq!(found.bound, found.colours.count());
    assert!(is_proper(&Vec::from_iter(graph.edges()), found.colours.of_vertices()));
    found.colours
}

#[test]
fn colourings_are_those_of_brute_force() {
    for seed in 0..60 {
        let (order, colours) = (1 + seed % 6, seed % 5);
        let edges = random_edges(order, seed as u64);
        let model = || Colouring::new(&graph(order, &edges), colours);
        let proper: BTreeSet<_> =
            tuples(order, colours).filter(|it| is_proper(&edges, it)).collect();
        let found = all(&model()).into_iter().map(|it| it.of_vertices().to_vec());
        assert_eq!(found.collect::<BTreeSet<_>>(), proper, "seed {seed}");
        let pattern = |it: &Vec<usize>| edges_where(order, |a, b| it[a] == it[b]);
        let partitions: BTreeSet<_> = proper.iter().map(pattern).collect();
        assert_eq!(classes(&model()).len(), partitions.len(), "seed {seed}");
    }
}

#[test]
fn the_fewest_colours_are_those_of_backtracking() {
    fn extends(edges: &[[usize; 2]], order: usize, most: usize, given: &mut Vec<usize>) -> bool {
        let next = given.len();
        next == order
            || (0..most.min(given.iter().max().map_or(1, |it| it + 2))).any(|colour| {
                given.push(colour);
                let works = edges.iter().all(|&[a, b]| b != next || given[a] != colour)
                    && extends(edges, order, most, given);
                given.pop();
                works
            })
    }
    for seed in 0..150 {
        let order = 8 + seed % 12;
        let edges = random_edges(order, seed as u64);
        let (graph, least) = (graph(order, &edges), fewest(&graph(order, &edges)).count());
        assert!(!extends(&edges, order, least - 1, &mut Vec::new()), "seed {seed}");
        let colours = first(Colouring::new(&graph, least));
        assert!(is_proper(&edges, colours.of_vertices()));
        assert!(colours.of_vertices().iter().all(|&colour| colour < least));
    }
}

#[test]
fn known_chromatic_numbers() {
    for (n, colours) in [(5, 5), (6, 7), (7, 7)] {
        let attacks = |a: usize, b: usize| {
            let (rows, columns) = (b / n - a / n, (a % n).abs_diff(b % n));
            rows == 0 || columns == 0 || rows == columns
        };
        assert_eq!(fewest(&graph(n * n, &edges_where(n * n, attacks))).count(), colours);
    }
    // Mycielski's graphs have no triangles, and each needs one more colour.
    let (mut order, mut edges) = (2, vec![[0, 1]]);
    for colours in 3..=5 {
        let shadows = edges.iter().flat_map(|&[a, b]| [[a, order + b], [b, order + a]]);
        let added: Vec<_> = shadows.chain((0..order).map(|it| [order + it, 2 * order])).collect();
        edges.extend(added);
        order = 2 * order + 1;
        assert_eq!(fewest(&graph(order, &edges)).count(), colours);
    }
}

#[test]
fn matchings_and_dominating_sets_are_those_of_brute_force() {
    for seed in 0..80 {
        let order = [4, 6, 5, 6][seed % 4];
        let edges = random_edges(order, seed as u64);
        let graph = graph(order, &edges);
        let subsets = |size: usize| {
            tuples(size, 2).map(move |it| Vec::from_iter((0..size).filter(|&at| it[at] == 1)))
        };
        let once = |parts: &[Vec<usize>]| {
            (0..order).all(|v| parts.iter().filter(|it| it.contains(&v)).count() == 1)
        };

        let mut sorted = edges.clone();
        sorted.sort_unstable();
        let chosen =
            subsets(edges.len()).map(|it| Vec::from_iter(it.iter().map(|&at| sorted[at].to_vec())));
        let matchings: BTreeSet<_> = chosen.filter(|it| once(it)).collect();
        let found = all(&Matching::new(&graph))
            .into_iter()
            .map(|it| it.edges().iter().map(Vec::from).collect());
        assert_eq!(found.collect::<BTreeSet<Vec<_>>>(), matchings, "seed {seed}");
        assert_eq!(classes(&Matching::new(&graph)).len(), orbits(order, &edges, &matchings));

        let reach = |&v: &usize| {
            edges.iter().filter(|it| it.contains(&v)).flatten().copied().chain([v]).collect()
        };
        let codes = subsets(order).filter(|set| once(&Vec::from_iter(set.iter().map(reach))));
        let codes: BTreeSet<_> = codes.map(|set| vec![set]).collect();
        let found =
            all(&Domination::new(&graph)).into_iter().map(|it| vec![it.vertices().to_vec()]);
        assert_eq!(found.collect::<BTreeSet<_>>(), codes, "seed {seed}");
        assert_eq!(classes(&Domination::new(&graph)).len(), orbits(order, &edges, &codes));
    }
}

#[test]
fn the_hamming_code_is_the_one_perfect_code_of_its_cube() {
    let cube = graph(128, &edges_where(128, |a, b| (a ^ b).is_power_of_two()));
    assert_eq!((count(Domination::new(&cube)), distinct(Domination::new(&cube))), (240, 1));
}

#[test]
fn plain_causes_are_named() {
    let reason = |mut query: Query<_>| {
        assert!(query.first().unwrap().is_none());
        query.obstacle().unwrap()
    };
    let read = |text: &str| text.parse::<Graph>().unwrap();
    let (triangle, star) = (read("a b\nb c\nc a"), read("a b\na c\na d"));
    assert!(reason(Query::erased(Colouring::new(&triangle, 2))).contains("a, b, c are all joined"));
    assert!(
        reason(Query::erased(Colouring::new(&read("a b\nb b"), 9)))
            .contains("b is joined to itself")
    );
    assert!(reason(Query::erased(Matching::new(&triangle))).contains("odd number"));
    assert!(reason(Query::erased(Matching::new(&star))).contains("1 and 3"));
    assert!(reason(Query::erased(Domination::new(&read("1 2\n2 3\n3 4\n4 1")))).contains("divide"));
}

#[test]
fn a_graph_reads_the_same_in_every_form() {
    for text in [
        "c a path\np edge 4 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2",
        "A path\r\n\r\nP COL 4 4\r\nn 1 7\r\ne\t1 2\r\ne 2 3 \r\n",
        "2 3\n1\t2\n4",
        "% weights\r1 2 0.5 # light\r2 3 {'weight': 2, 'a': 1}\r4\r",
        "A path;;\nSource;Target;Type\n1;2;Undirected\n;;\n\"2\"; \"3\";Undirected\n4;;",
        "id,to,from\nx,2,1\ny,3,2\nz,,4",
        "\u{feff}1, 2\n3,2\n4,",
    ] {
        let graph: Graph = text.parse().unwrap();
        assert_eq!(graph.names(), ["1", "2", "3", "4"], "{text}");
        assert_eq!(Vec::from_iter(graph.edges()), [[0, 1], [1, 2]], "{text}");
    }
    for pairs in ["a b\nc d", "7 8\n1 2", "Ash Elm 2.5\nOak Yew 1", "from,to\nAsh,Elm\nOak,Yew"] {
        assert_eq!(pairs.parse::<Graph>().unwrap().edges().count(), 2, "{pairs}");
    }
    assert!("Ash,Elm\nＡｓｈ,Elm".parse::<Graph>().unwrap().lookalikes().is_some());
    let rooms: Graph = "Room #1,x://room\nROOM #1,x://room".parse().unwrap();
    assert_eq!(
        (&*rooms.names()[1], rooms.lookalikes()),
        ("x://room", Some(["Room #1", "ROOM #1"]))
    );
    let named: Graph = "New York,<b>\n\"Paris, Texas\",<b>".parse().unwrap();
    let colours = first(Colouring::new(&named, 2));
    assert_eq!(colours.text(Medium::Plain), "\"New York\" 1\n<b> 2\n\"Paris, Texas\" 1\n");
}

#[test]
fn faults_name_their_lines() {
    for (text, message) in [
        ("p edge 2 1\ne 1 3", "line 2: `3` is not a vertex from 1 to 2"),
        ("p edge 2 1\ne 1", "line 2: an edge needs two"),
        ("p edge 3 3\ne 1 2", "line 1: this announces 3 edges"),
        ("p edge 99999999999 0", "at most 5000000 vertices"),
        ("p cnf 2 1\n1 2 0", "line 1: expected `p edge"),
        ("e 1 2\ne 2 3\ne 3 1", "line 1: a DIMACS file needs"),
        ("a b\n\na c d", "line 3: expected two vertices"),
        ("My graph\n1 2\n2 3", "line 1: all other vertices are numbers"),
        ("A-B\nB-C", "line 1: no line has two vertices"),
        ("a b;\nb c;", "line 1: no line has two vertices"),
        ("graph G {\na -- b\n}", "line 3: expected two vertices, with no brackets"),
        ("(1, 2)\n(2, 3)", "line 1: expected two vertices, with no brackets"),
        ("1: 2 3\n2: 1 3", "line 1: expected two vertices, with no brackets or colon"),
        ("0 1 1\n1 0 1\n1 1 0", "line 1: this looks like an adjacency matrix"),
        ("4 3\n1 2\n1 3\n1 4", "line 1: this may be an edge, or the numbers"),
        ("%%MatrixMarket matrix coordinate\n3 3 1\n2 1", "a MatrixMarket file"),
        ("Country,Neighbour\nSpain,France", "line 1: no other line has `Country` or `Neighbour`"),
        ("Borders\nSpain,France\nFrance,Italy", "line 1: no other line has `Borders`"),
        ("u v\na b\nb c", "line 1: no other line has `u` or `v`"),
        ("0,1\nAsh,Elm\nElm,Oak", "line 1: no other line has `0` or `1`"),
        ("p edge 0 0", "there are no vertices"),
        ("# nothing", "there are no vertices"),
    ] {
        let error = text.parse::<Graph>().unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}
