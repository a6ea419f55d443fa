//! A stack of cubes that stores what neighbours share only once. The rest of a deep search has a
//! cube for each level, and whole copies would take memory that is quadratic in the depth.

use serde::{Deserialize, Serialize};

use super::Cube;
use crate::OptionId;

/// Cubes, each with a number that says what it is a piece of. They are stored from the bottom up.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Pile(Vec<Card>);

/// A number, the taken options and the barred ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Card(usize, List, List);

/// So many options from the start of the list above, and then these. The top card borrows none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct List(usize, Vec<OptionId>);

impl Pile {
    pub fn of(number: usize, cube: &Cube) -> Self {
        let mut pile = Self::default();
        pile.push(number, cube);
        pile
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn numbers(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.0.iter().map(|card| card.0)
    }

    pub fn push(&mut self, number: usize, cube: &Cube) {
        let card = match self.0.last_mut() {
            Some(top) => Card(number, top.1.go_under(&cube.taken), top.2.go_under(&cube.barred)),
            None => Card(number, List(0, cube.taken.clone()), List(0, cube.barred.clone())),
        };
        self.0.push(card);
    }

    pub fn pop(&mut self) -> Option<(usize, Cube)> {
        let card = self.0.pop()?;
        self.0.last_mut().into_iter().for_each(|top| top.do_without(&card));
        let Card(number, List(_, taken), List(_, barred)) = card;
        Some((number, Cube { taken, barred }))
    }

    /// Puts another pile on top.
    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Keeps the cubes whose numbers pass a test.
    pub fn retain(&mut self, is_kept: impl Fn(usize) -> bool) {
        let mut dropped = None;
        for mut card in std::mem::take(&mut self.0).into_iter().rev() {
            dropped.take().inspect(|above| card.do_without(above));
            if is_kept(card.0) { self.0.push(card) } else { dropped = Some(card) }
        }
        self.0.reverse();
    }
}

impl Card {
    fn do_without(&mut self, above: &Self) {
        self.1.do_without(&above.1);
        self.2.do_without(&above.2);
    }
}

impl List {
    /// Borrows what it can from a new top list, which it returns. It must be the top one itself.
    fn go_under(&mut self, options: &[OptionId]) -> Self {
        let shared = shared_start(&self.1, options);
        let own = self.1[shared..].to_vec();
        let mut whole = std::mem::replace(self, Self(shared, own)).1;
        whole.truncate(shared);
        whole.extend(&options[shared..]);
        Self(0, whole)
    }

    /// Copies the options that it would lose if the list above were taken away.
    fn do_without(&mut self, above: &Self) {
        let lost = self.0.saturating_sub(above.0);
        self.1.splice(..0, above.1.iter().copied().take(lost));
        self.0 -= lost;
    }
}

/// How many options two lists have in common before they first differ.
fn shared_start(a: &[OptionId], b: &[OptionId]) -> usize {
    const BLOCK: usize = 32;
    // With no early exit within a block, the comparison is done in vectors.
    let is_equal = |(a, b): &(&[OptionId; BLOCK], &[OptionId; BLOCK])| {
        a.iter().zip(*b).fold(0, |bits, (a, b)| bits | (a.0 ^ b.0)) == 0
    };
    let start = BLOCK * a.as_chunks().0.iter().zip(b.as_chunks().0).take_while(is_equal).count();
    start + a[start..].iter().zip(&b[start..]).take_while(|(a, b)| a == b).count()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn a_pile_behaves_like_a_plain_stack() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let (mut pile, mut plain, mut cube) = (Pile::default(), Vec::new(), Cube::default());
        for _ in 0..20_000 {
            for list in [&mut cube.taken, &mut cube.barred] {
                list.truncate(random.random_range(0..400));
                list.extend((0..random.random_range(0..20)).map(|it| OptionId(it % 3)));
            }
            let number = random.random_range(0..5);
            match random.random_range(0..100) {
                0 => {
                    pile.retain(|other| other != number);
                    plain.retain(|(other, _)| *other != number);
                }
                1..45 => assert_eq!(pile.pop(), plain.pop()),
                kind => {
                    if kind < 50 {
                        pile.append(Pile::of(number, &cube))
                    } else {
                        pile.push(number, &cube)
                    }
                    plain.push((number, cube.clone()));
                }
            }
        }
        assert_eq!(pile.len(), plain.len());
    }
}
