//! From the cells of one puzzle, as they are written, to the puzzle.

use super::Parser;
use crate::{
    BadLine, Grid, Puzzle, Shape, Symbols, Variants,
    read::{alphabet, line::Cells, rows::Statement},
};

impl Parser {
    /// The puzzle, or `None` if neither it nor `neighbour` shows what its symbols are.
    pub(super) fn build(
        &self,
        Statement { cells, lines }: &Statement,
        neighbour: Option<Symbols>,
    ) -> Result<Option<(u64, Puzzle)>, BadLine> {
        let fault = |cause: &dyn std::fmt::Display| BadLine::new(lines[0], cause);
        let variants = self.variants.as_ref().map_err(BadLine::clone)?;
        let shape = self.shape(cells, lines.len(), variants).map_err(|cause| fault(&cause))?;
        let (size, written) = (shape.size(), &cells.cells);
        let inferred = || alphabet::infer(written, shape, cells.spaced);
        let Some(symbols) = self.options.symbols.or_else(inferred).or(neighbour) else {
            return Ok(None);
        };
        Grid::check_symbols(shape, &symbols).map_err(|error| fault(&error))?;
        let stray = |at: usize, what: String| {
            let (cell, width) = (alphabet::spelling(written[at]), written.len() / lines.len());
            BadLine::new(lines[at / width], format!("{cell} in cell {} is {what}", at % width + 1))
        };
        let values = alphabet::values(written, size, &symbols).map_err(|at| {
            let names =
                symbols.characters().map_or(format!("1 to {size}"), |_| symbols.to_string());
            stray(at, format!("neither a blank nor one of {names}; --symbols names others"))
        })?;
        let puzzle = if values.len() == shape.cell_count() {
            Grid::new(shape, values).map(Puzzle::new)
        } else {
            let cause = || "out of place for a pencil mark; --size names a larger grid".to_owned();
            Puzzle::from_marks(
                shape,
                alphabet::marks(&values, size).map_err(|at| stray(at, cause()))?,
            )
        };
        let puzzle =
            puzzle.and_then(|p| p.with_symbols(symbols)?.with_rules(variants.rules(shape)?));
        Ok(Some((lines[0], puzzle.map_err(|error| fault(&error))?)))
    }

    fn shape(&self, cells: &Cells, rows: usize, variants: &Variants) -> Result<Shape, String> {
        let count = cells.cells.len();
        let marked = count == 729 && rows == 1 && !cells.spaced;
        let stated = self.known().size;
        let size = stated.unwrap_or(if marked { 9 } else { count.isqrt() });
        if ![size.checked_pow(2), size.checked_pow(3)].contains(&Some(count)) {
            // A line that has lost cells is far likelier from a 9×9 grid than from a smaller one.
            let size = stated.unwrap_or((count + count.isqrt()).isqrt().max(9));
            return Err(format!(
                "there are {count} cells; a {size}×{size} grid has {}",
                size.saturating_mul(size)
            ));
        }
        if let Some(shape) = self.options.shape {
            return Ok(shape);
        }
        let shape = Shape::of_size(size).map_err(|error| error.to_string())?;
        match cells.box_width.filter(|&width| rows > 1 && width != shape.box_columns()) {
            _ if variants.has_regions() => Ok(shape),
            _ if shape.box_rows() == 1 => Err(format!(
                "a {size}×{size} grid has no boxes; give it regions, or --box 1x{size} for none"
            )),
            Some(width) => Err(format!(
                "the boxes are drawn as {}x{width}, but the usual ones are {shape}; say which with --box",
                size / width
            )),
            None => Ok(shape),
        }
    }
}
