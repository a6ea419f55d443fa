//! Seeded problems, and a few well-known ones.

use pavane_core::{Cube, ItemId, Multiplicity, OptionId, Problem, format::Reader};
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

pub fn random(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// A problem in DLX text, with `;` for line ends.
pub fn dlx(text: &str) -> Problem {
    Reader::new().read(text.replace(';', "\n").as_bytes()).unwrap().into_problem()
}

/// At most 14 options with every feature and oddity: zero and missing bounds, colours, costs, and
/// options that are equal, empty or without a primary item.
pub fn tiny(seed: u64) -> Problem {
    let random = &mut random(seed);
    let mut builder = Problem::builder();
    let is_plain = random.random_bool(0.3);
    let (primary, secondary) = (random.random_range(0..6), random.random_range(0..4));
    for item in 0..primary {
        let lo = random.random_range(0..3);
        let times = match random.random_range(0..if is_plain { 1 } else { 5 }) {
            0 | 1 => Multiplicity::ONCE,
            2 => Multiplicity::at_least(lo),
            _ => Multiplicity::between(lo, lo + random.random_range(0..3)),
        };
        builder.primary_with(&format!("p{item}"), times).unwrap();
    }
    for item in 0..secondary {
        builder.secondary(&format!("s{item}")).unwrap();
    }
    let density = random.random_range(0.2..0.5);
    for _ in 0..random.random_range(0..15) {
        let mut option = builder.option();
        for item in 0..primary + secondary {
            match (random.random_bool(density), random.random_range(0..3)) {
                (false, _) => continue,
                (true, 1) if item >= primary => option.coloured(ItemId::new(item), "red"),
                (true, 2) if item >= primary => option.coloured(ItemId::new(item), "blue"),
                (true, _) => option.item(ItemId::new(item)),
            };
        }
        option.cost(random.random_range(-3..10)).add().unwrap();
    }
    builder.build()
}

/// The shape of a problem whose options come from solutions planted in it.
#[derive(Clone, Copy, Debug)]
pub struct Planted {
    pub primary: usize,
    /// How many of the primary items have a multiplicity.
    pub counted: usize,
    /// Secondary items, which take colours.
    pub secondary: usize,
    pub solutions: usize,
    /// The most primary items in an option.
    pub width: usize,
}

impl Planted {
    /// Each planted solution cuts a shuffle of the primary items into options.
    pub fn problem(self, seed: u64) -> Problem {
        let random = &mut random(seed);
        let mut builder = Problem::builder();
        let mut counted = Vec::new();
        for item in 0..self.primary {
            let is_counted = item + self.counted >= self.primary;
            let lo = random.random_range(0..3);
            let times = match random.random_range(0..3) {
                _ if !is_counted => Multiplicity::ONCE,
                0 => Multiplicity::at_least(lo),
                1 => Multiplicity::exactly(lo + 1),
                _ => Multiplicity::between(lo, lo + 2),
            };
            let item = builder.primary_with(&format!("p{item}"), times).unwrap();
            counted.extend(is_counted.then_some((item, times.lo.max(1))));
        }
        let secondary: Vec<_> = (0..self.secondary)
            .map(|item| builder.secondary(&format!("s{item}")).unwrap())
            .collect();
        let mut once: Vec<_> = (0..self.primary - self.counted).map(ItemId::new).collect();
        for _ in 0..self.solutions {
            once.shuffle(random);
            let (mut options, mut rest) = (Vec::new(), &once[..]);
            while !rest.is_empty() {
                let size = random.random_range(self.width.div_ceil(2)..=self.width);
                options.push(rest.split_off(..size.min(rest.len())).unwrap().to_vec());
            }
            for &(item, times) in &counted {
                options.shuffle(random);
                options.iter_mut().take(times as usize).for_each(|option| option.push(item));
            }
            let colours: Vec<_> = secondary
                .iter()
                .map(|_| ["red", "blue", "green"][random.random_range(0..3)])
                .collect();
            for items in options {
                let mut option = builder.option();
                for (&item, colour) in secondary.iter().zip(&colours) {
                    if random.random_bool(0.5 / self.secondary as f64) {
                        option.coloured(item, colour);
                    }
                }
                option.items(items).cost(random.random_range(0..100)).add().unwrap();
            }
        }
        builder.build()
    }
}

/// A few options of the problem to take and to bar, which may clash or repeat.
pub fn cube(problem: &Problem, seed: u64) -> Cube {
    let (random, options) = (&mut random(seed), problem.option_count());
    let mut some = |most: usize| -> Vec<_> {
        let count = random.random_range(0..=most.min(options));
        (0..count).map(|_| OptionId::new(random.random_range(0..options))).collect()
    };
    let mut cube = Cube::default();
    (cube.taken, cube.barred) = (some(2), some(3));
    cube
}

pub fn queens(n: usize) -> Problem {
    let square = |at: usize| (at / n, at % n);
    let rows = (0..n * n).map(square).map(|(y, x)| [y, n + x, 2 * n + y + x, 5 * n - 2 + y - x]);
    Problem::from_rows(2 * n, 4 * n - 2, rows).unwrap()
}

pub fn dominoes(height: usize, width: usize) -> Problem {
    let cells = height * width;
    let across = (0..cells).filter(|cell| cell % width + 1 < width).map(|cell| [cell, cell + 1]);
    let down = (0..cells - width).map(|cell| [cell, cell + width]);
    Problem::from_rows(cells, 0, across.chain(down)).unwrap()
}

/// The partitions of a set of `n` things.
pub fn partitions(n: usize) -> Problem {
    let subset = |bits: usize| (0..n).filter(move |thing| bits >> thing & 1 == 1);
    Problem::from_rows(n, 0, (1..1 << n).map(subset)).unwrap()
}

/// Each pigeon needs a hole of its own.
pub fn pigeons(count: usize, holes: usize) -> Problem {
    let rows = (0..count * holes).map(|at| [at / holes, count + at % holes]);
    Problem::from_rows(count, holes, rows).unwrap()
}

/// Tilings of a board by the Y pentomino, most of whose tree is dead ends.
pub fn y_tiling(height: usize, width: usize) -> Problem {
    let mut rows = Vec::new();
    for (bar, stub) in [(0, 1), (0, 2), (1, 1), (1, 2)] {
        let flat = [(bar, 0), (bar, 1), (bar, 2), (bar, 3), (1 - bar, stub)];
        for shape in [flat, flat.map(|(y, x)| (x, y))] {
            for corner in 0..height * width {
                let cells = shape.map(|(y, x)| (corner / width + y, corner % width + x));
                if cells.iter().all(|&(y, x)| y < height && x < width) {
                    rows.push(cells.map(|(y, x)| y * width + x));
                }
            }
        }
    }
    Problem::from_rows(height * width, 0, rows).unwrap()
}
