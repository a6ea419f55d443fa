//! BurrTools' `.xmpuzzle` files: XML, usually gzipped. Only the cubic grid is read.

use std::{fmt::Display, io::Read, str::FromStr};

use flate2::read::MultiGzDecoder;
use pavane_core::Multiplicity;
use roxmltree::{Document, Node};

use crate::{
    ModelError,
    limits::{UNPACKED_BYTES, check_bytes},
    tile::{
        Board, Grid, Piece, Role, Tiling,
        board::{MOST_CELLS, Site, too_many_cells},
        piece::gather,
    },
};

const GZIP: [u8; 2] = [0x1f, 0x8b];

/// The most tags and attributes, each of which takes many times its length in memory.
const MOST_MARKUP: usize = 2_000_000;

/// The most attributes of a tag, and the most namespaces of a file. The parser compares each with
/// all the others.
const MOST_ATTRIBUTES: usize = 1_000;

/// The grids, by their numbers in a file.
const GRIDS: [&str; 5] =
    ["cubes", "triangular prisms", "spheres", "rhombic tetrahedra", "tetrahedra and octahedra"];

pub(super) fn recognises(bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    bytes.starts_with(&GZIP) || text.trim_ascii_start().starts_with(b"<")
}

pub(super) fn read(bytes: Vec<u8>, index: usize) -> Result<Tiling, ModelError> {
    let bytes = if bytes.starts_with(&GZIP) { unzip(&bytes)? } else { bytes };
    // BurrTools writes names and comments in any encoding. They only label what is numbered anyway.
    let text = String::from_utf8_lossy(&bytes);
    check_markup(&text)?;
    let document = Document::parse(&text).map_err(|error| {
        ModelError::on_line(error.pos().row as usize, format_args!("the XML is broken: {error}"))
    })?;
    let root = document.root_element();
    if !root.has_tag_name("puzzle") {
        return Err(fault(root, "this is no BurrTools file, which starts with <puzzle>"));
    }
    if let Some(node) = children(root, "gridType").next()
        && let kind @ 1.. = number::<usize>(node, "type")?
    {
        let name = GRIDS.get(kind).map_or(format!("type {kind}"), |&name| name.to_owned());
        return Err(fault(
            node,
            format_args!("the grid of {name} is unsupported; only cubes are read"),
        ));
    }
    let shapes: Vec<_> = listed(root, "shapes", "voxel").collect();
    let shape = |user: Node<'_, '_>| {
        let id: usize = number(user, "id")?;
        shapes
            .get(id)
            .map(|&it| (id, it))
            .ok_or_else(|| fault(user, "there is no shape with this id"))
    };
    let problems: Vec<_> = listed(root, "problems", "problem").collect();
    let &problem = problems.get(index).ok_or_else(|| {
        let cause = format!("there is no problem {}: the file has {}", index + 1, problems.len());
        ModelError::invalid(cause)
    })?;

    let result = children(problem, "result").next();
    let (_, result) = shape(result.ok_or_else(|| fault(problem, "the problem has no result"))?)?;
    let pieces = listed(problem, "shapes", "shape").map(|used| {
        let (id, shape) = shape(used)?;
        Ok(piece(id, shape)?.with_copies(copies(used)?))
    });
    let pieces = gather(pieces)?;
    let mut tiling = Tiling::new(Board::of(Grid::Cubic, sites(result)?)?, pieces)?;
    for pair in listed(problem, "bitmap", "pair") {
        let colour = |side| number::<u8>(pair, side).map(|colour| u16::from(colour) + 1);
        tiling.colour_pairs.insert((colour("piece")?, colour("result")?));
    }
    let (least, most) = tiling.volume();
    if problem.has_attribute("maxHoles") && most != Some(least) {
        tiling.most_gaps = Some(number(problem, "maxHoles")?);
    }
    Ok(tiling)
}

fn unzip(bytes: &[u8]) -> Result<Vec<u8>, ModelError> {
    let mut text = Vec::new();
    let read = MultiGzDecoder::new(bytes).take(UNPACKED_BYTES as u64 + 1).read_to_end(&mut text);
    read.map_err(|error| ModelError::invalid(format_args!("cannot unzip the file: {error}")))?;
    check_bytes("once it is unzipped, a BurrTools file", text.len(), UNPACKED_BYTES)?;
    Ok(text)
}

/// Counts each `<` as a tag and each `=` as an attribute, which errs on the safe side.
fn check_markup(text: &str) -> Result<(), ModelError> {
    let is_crowded = |tag: &str| {
        tag.matches('=').count().min(tag.matches(['"', '\'']).count() / 2) > MOST_ATTRIBUTES
    };
    if text.bytes().filter(|byte| b"<=".contains(byte)).count() > MOST_MARKUP
        || text.matches("xmlns").count() > MOST_ATTRIBUTES
        || text.split('<').any(|tag| tag.len() > MOST_ATTRIBUTES && is_crowded(tag))
    {
        return Err(ModelError::TooLarge(format!(
            "too large: a BurrTools file has at most {MOST_MARKUP} tags and attributes, \
             {MOST_ATTRIBUTES} attributes in a tag, and as many namespaces"
        )));
    }
    Ok(())
}

/// Shapes without a name are called S1, S2 and so on, as in BurrTools.
fn piece(id: usize, shape: Node<'_, '_>) -> Result<Piece, ModelError> {
    let sites = sites(shape)?;
    if sites.iter().any(|site| site.role == Role::Optional) {
        return Err(fault(shape, "a piece has optional cells, which only a result may have"));
    }
    let name = shape.attribute("name").filter(|name| !name.is_empty());
    let name = name.map_or(format!("S{}", id + 1), str::to_owned);
    Ok(Piece::coloured(&name, sites.iter().map(|site| (site.cell, site.colour)).collect()))
}

fn copies(used: Node<'_, '_>) -> Result<Multiplicity, ModelError> {
    if used.has_attribute("count") {
        return Ok(Multiplicity::exactly(number(used, "count")?));
    }
    match (number(used, "min")?, number(used, "max")?) {
        (min, max) if min <= max => Ok(Multiplicity::between(min, max)),
        _ => Err(fault(used, "`min` exceeds `max`")),
    }
}

/// A character for each cell of a box, each followed by the digits of its colour, if it has one.
/// The file's y runs upwards on the page, so the rows are reversed to keep each shape's handedness.
fn sites(shape: Node<'_, '_>) -> Result<Vec<Site>, ModelError> {
    let side = |name| number::<u16>(shape, name).map(usize::from);
    let (columns, rows, layers) = (side("x")?, side("y")?, side("z")?);
    if columns * rows * layers > MOST_CELLS as usize {
        return Err(too_many_cells("a shape must fit in a box of"));
    }
    let mut cells: Vec<(char, u16)> = Vec::new();
    for sign in shape.text().unwrap_or("").chars().filter(|sign| !sign.is_whitespace()) {
        if cells.len() > MOST_CELLS as usize {
            return Err(too_many_cells("a shape has at most"));
        }
        match (sign, sign.to_digit(10), cells.last_mut()) {
            ('_' | '#' | '+', ..) => cells.push((sign, 0)),
            (_, Some(digit), Some((_, colour @ ..256))) => *colour = 10 * *colour + digit as u16,
            _ => return Err(fault(shape, format_args!("`{sign}` is no cell and no colour"))),
        }
    }
    if !cells.is_empty() && cells.len() != columns * rows * layers {
        let cause = format!("a shape of {columns}×{rows}×{layers} has {} cells", cells.len());
        return Err(fault(shape, cause));
    }
    let site = |(at, (sign, colour)): (usize, (char, u16))| {
        let cell = [at % columns, rows - 1 - at / columns % rows, at / columns / rows];
        let role = if sign == '+' { Role::Optional } else { Role::Open };
        (sign != '_').then_some(Site { cell: cell.map(|it| it as i32), role, colour })
    };
    Ok(cells.into_iter().enumerate().filter_map(site).collect())
}

fn children<'a, 'i>(node: Node<'a, 'i>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn listed<'a, 'i>(
    node: Node<'a, 'i>,
    list: &'static str,
    tag: &'static str,
) -> impl Iterator<Item = Node<'a, 'i>> {
    children(node, list).flat_map(move |list| children(list, tag))
}

fn number<T: FromStr>(node: Node<'_, '_>, name: &str) -> Result<T, ModelError> {
    node.attribute(name).and_then(|value| value.trim().parse().ok()).ok_or_else(|| {
        fault(node, format_args!("<{}> needs a fitting number as `{name}`", node.tag_name().name()))
    })
}

fn fault(node: Node<'_, '_>, cause: impl Display) -> ModelError {
    ModelError::on_line(node.document().text_pos_at(node.range().start).row as usize, cause)
}
