//! Jigsaws.

use std::collections::{BTreeSet, HashSet};

use pavane_models::{
    Query,
    jigsaw::{Assembly, Edge, Jigsaw, Tile},
};
use rand::RngExt;

use crate::support::{all, assert_refused, classes, count, distinct, first, orders, random};

/// The edges of each tile as it lies, row by row.
type Picture = Vec<Vec<[String; 4]>>;

fn picture(jigsaw: &Jigsaw, assembly: &Assembly) -> Picture {
    let used: BTreeSet<_> = assembly.rows().flatten().map(|place| place.0).collect();
    assert_eq!(used.len(), jigsaw.tiles().len());
    let lay = |&(tile, turns): &(usize, usize)| turned(&jigsaw.tiles()[tile], turns);
    assembly.rows().map(|row| row.iter().map(lay).collect()).collect()
}

fn turned(tile: &Tile, turns: usize) -> [String; 4] {
    let mut edges = tile.edges.each_ref().map(Edge::to_string);
    edges.rotate_right(turns);
    edges
}

fn obeys(picture: &Picture, border: Option<&str>) -> bool {
    let opposite = |edge: &str| edge.replace('+', "!").replace('-', "+").replace('!', "-");
    let fits = |y: usize, x: usize, side: usize| {
        let (y2, x2) =
            [(y.wrapping_sub(1), x), (y, x + 1), (y + 1, x), (y, x.wrapping_sub(1))][side];
        match picture.get(y2).and_then(|row| row.get(x2)) {
            Some(other) => other[(side + 2) % 4] == opposite(&picture[y][x][side]),
            None => border.is_none_or(|border| picture[y][x][side] == border),
        }
    };
    (0..picture.len()).all(|y| (0..picture[0].len()).all(|x| (0..4).all(|side| fits(y, x, side))))
}

fn quarter_turn(picture: &Picture) -> Picture {
    let tile = |[top, right, bottom, left]: [String; 4]| [left, top, right, bottom];
    let row = |x: usize| picture.iter().rev().map(|row| tile(row[x].clone())).collect();
    (0..picture[0].len()).map(row).collect()
}

#[test]
fn random_jigsaws_agree_with_trying_everything() {
    let mut solvable = 0;
    for seed in 0..48 {
        let mut random = random(seed);
        let (rows, columns) = [(2, 2), (1, 3), (2, 1)][seed as usize % 3];
        let signs: &[&str] =
            if seed % 2 == 0 { &["a", "a", "a", "b"] } else { &["a", "a", "+b", "-b"] };
        let (border, turns) = ((seed % 8 < 2).then_some("a"), seed % 5 > 0);
        let mut tiles: Vec<Tile> = Vec::new();
        while tiles.len() < rows * columns {
            let edges = [(); 4].map(|()| signs[random.random_range(0..4)].into());
            let copy = tiles.last().filter(|_| random.random_bool(0.3)).cloned();
            tiles.push(copy.unwrap_or(Tile { name: "T".to_owned(), edges }));
        }
        let mut expected = HashSet::new();
        for order in orders(tiles.len()) {
            for digits in 0..if turns { 1 << (2 * tiles.len()) } else { 1 } {
                let laid: Vec<_> =
                    order.iter().map(|&it| turned(&tiles[it], digits >> (2 * it) & 3)).collect();
                let picture: Picture = laid.chunks(columns).map(<[_]>::to_vec).collect();
                if obeys(&picture, border) {
                    expected.insert((order.clone(), picture));
                }
            }
        }
        let jigsaw = Jigsaw::new(rows, columns, tiles).unwrap();
        let jigsaw = jigsaw.with_border(border.map(Edge::from)).turning(turns);
        let seen = |it: &Assembly| {
            (it.rows().flatten().map(|place| place.0).collect(), picture(&jigsaw, it))
        };
        assert_eq!(all(&jigsaw).iter().map(seen).collect::<HashSet<_>>(), expected, "seed {seed}");

        let least = |picture: &Picture| {
            let looks = std::iter::successors(Some(picture.clone()), |it| Some(quarter_turn(it)));
            looks.take(if turns { 4 } else { 1 }).min()
        };
        let kinds: HashSet<_> = expected.iter().map(|it| least(&it.1)).collect();
        assert_eq!(classes(&jigsaw).len(), kinds.len(), "seed {seed}");
        let mut walk =
            Query::new(jigsaw).distinct(true).configure(|it| it.method(pavane_core::Method::Walk));
        assert_eq!(walk.count().unwrap(), kinds.len().into());
        solvable += usize::from(!kinds.is_empty());
    }
    assert!(solvable > 24);
}

#[test]
fn macmahon_s_squares_fill_a_white_border() {
    let jigsaw = Jigsaw::macmahon();
    assert_eq!(jigsaw.tiles().len(), 24);
    assert!(obeys(&picture(&jigsaw, &first(jigsaw.clone())), Some("white")));
}

#[test]
fn equal_tiles_are_not_tried_one_by_one() {
    let plain: Jigsaw = "aaaa\n".repeat(25).parse().unwrap();
    assert_eq!((count(plain.clone()), distinct(plain)), ((1..=25).product(), 1));
}

#[test]
fn plain_impossibilities_are_reported_at_once() {
    for (text, reason) in [
        ("board 2x2\nabcd", "a 2×2 board takes 4 tiles, not 1"),
        ("border a\naaab", "the border takes 4 edges `a`, and there are 3"),
        ("board 1x2\nborder a\na a a +b\na a a +b", "an edge `+b` is left with no `-b` to meet"),
    ] {
        let jigsaw: Jigsaw = text.parse().unwrap();
        assert!(all(&jigsaw).is_empty());
        assert_eq!(Query::new(jigsaw).obstacle().unwrap(), reason);
    }
}

#[test]
fn a_file_can_be_typed_in_many_ways() {
    let clean: Jigsaw = "board 1x2\nborder w\nw +1 w w\nw w w -1".parse().unwrap();
    for text in [
        "// Two tiles\r\nBoard: 1 x 2\r\nBORDER = W\r\nturn yes\r\n\r\nw,1,w,w\r\nw,w,w,-1\r\n,,,\r\n",
        "# Two tiles\n1: w;1+;w;w\n2: \"w\"\tw\tw\t1-\nborder;w;;\nboard;1x2;;",
    ] {
        assert_eq!(text.parse(), Ok(clean.clone()), "{text:?}");
    }
    for (text, part) in [
        ("abcd\nabc", "line 2: expected board, border, turn, or a tile's four edges"),
        ("abcd\nabcd", "2 tiles make no square"),
        ("a b c A", "line 1: `a` and `A` differ only in case"),
        ("abcd\nborder e", "line 2: no tile has an edge `e`"),
        ("board 1x1\nboard 1x1", "line 2: `board` is set a second time"),
        ("board 99999x99999\nabcd", "too large"),
        ("", "a jigsaw needs"),
    ] {
        assert_refused::<Jigsaw>(text, part);
    }
}

#[test]
fn a_header_names_the_order_of_the_sides() {
    let clean: Jigsaw = "board 1x2\nA: p +q r s\nB: t u v -q".parse().unwrap();
    for text in [
        "board 1x2\nTop,Right,Bottom,Left\nA: p,+q,r,s\nB: t,u,v,–q",
        "board 1x2\nname;north;south;east;west\nA;p;r;+q;s\nB;t;v;u;-q",
    ] {
        assert_eq!(text.parse(), Ok(clean.clone()), "{text:?}");
    }
    assert_refused::<Jigsaw>("turn\na a a a", "line 1: expected yes or no");
}

#[test]
fn a_table_may_have_its_columns_in_any_order() {
    let plain: Jigsaw = "A: n e s w".parse().unwrap();
    for text in [
        "left,bottom,right,top,name\nw,s,e,n,A",
        "sep=;\nTile;Top;Right;Bottom;Left;Notes\nA;n;e;s;w;a bit worn",
        ",top,right,,bottom,left,notes\nA,n,e,,s,w,",
    ] {
        assert_eq!(text.parse::<Jigsaw>().unwrap(), plain, "{text}");
    }
    assert_refused::<Jigsaw>("name,top,right,bottom,left\nA,n,e,s,", "line 2: expected");
}
