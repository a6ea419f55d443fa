//! The cells of a board or a piece that is drawn in characters.

use super::sections::Section;
use crate::{
    ModelError,
    lines::COMMENTS,
    tile::{
        board::{MOST_CELLS, too_many_cells},
        grid::{Cell, Grid, bounds, is_even, minus},
    },
};

/// A character that is not a blank.
struct Mark {
    at: Cell,
    sign: char,
    line: usize,
}

/// The cells, each with what its sign means. `#` means `plain`, and so do `^` and `v` for triangles.
pub(super) fn read<T: Copy>(
    section: &Section<'_>,
    grid: Grid,
    legend: &str,
    meaning: impl Fn(char) -> Option<T>,
    plain: T,
) -> Result<Vec<(Cell, T)>, ModelError> {
    let mut marks = marks(section, grid)?;
    let (corner, _) = bounds(marks.iter().map(|mark| mark.at));
    marks.iter_mut().for_each(|mark| mark.at = minus(mark.at, corner));
    if grid.allows([1, 0, 0]) && marks.iter().all(|mark| mark.at[0] % 2 == 0) {
        // The cells are set apart by blanks.
        marks.iter_mut().for_each(|mark| mark.at[0] /= 2);
    }
    marks.retain(|mark| !matches!(mark.sign, '.' | '_' | '-' | '·'));
    if marks.is_empty() {
        return Err(section.fault(format_args!("there are no cells; {legend}")));
    }
    let meaning = |mark: &Mark| match mark.sign {
        '#' => Ok(plain),
        '^' | 'v' if grid == Grid::Triangular => Ok(plain),
        sign => meaning(sign).ok_or_else(|| {
            let hint = if sign == '^' { "triangles need `grid triangular`" } else { COMMENTS };
            ModelError::on_line(mark.line, format_args!("`{sign}` is no cell: {legend}; {hint}"))
        }),
    };
    let meanings = marks.iter().map(meaning).collect::<Result<Vec<_>, _>>()?;
    let shift = if grid.allows([1, 0, 0]) { 0 } else { alignment(section, &marks, grid)? };
    Ok(marks.iter().map(|mark| minus(mark.at, [-shift, 0, 0])).zip(meanings).collect())
}

/// Layers stand side by side with `|` between them, or one below the other with an empty line.
fn marks(section: &Section<'_>, grid: Grid) -> Result<Vec<Mark>, ModelError> {
    let (mut marks, mut y, mut first_layer, mut layers) = (Vec::new(), 0, 0, 0);
    let indented = |by: char| section.rows.iter().find(|(_, row)| row.starts_with(by));
    if let (Some((tabbed, _)), Some(&(line, _))) = (indented('\t'), indented(' ')) {
        let cause = format!("this row is indented with spaces, but line {tabbed} with a tab");
        return Err(ModelError::on_line(line, cause));
    }
    let signs = section.rows.iter().flat_map(|(_, row)| row.chars());
    if signs.filter(|&sign| !sign.is_whitespace() && sign != '|').count() > MOST_CELLS as usize {
        return Err(too_many_cells("a picture has at most"));
    }
    for &(line, row) in &section.rows {
        if grid != Grid::Cubic && (row.is_empty() || row.contains('|')) {
            let sign = if row.is_empty() { "an empty line within a picture" } else { "`|`" };
            let cause = format!("{sign} starts a new layer, which needs `grid cubic`");
            return Err(ModelError::on_line(line, cause));
        }
        if row.is_empty() {
            (y, first_layer) = (0, layers);
            continue;
        }
        for (z, part) in (first_layer..).zip(row.split('|')) {
            // Between tabs, as from a spreadsheet, an empty field is a blank cell.
            let fields = part.split('\t').map(|field| if field.is_empty() { " " } else { field });
            let signs = (0..).zip(fields.flat_map(str::chars)).filter(|it| !it.1.is_whitespace());
            marks.extend(
                signs.map(|(x, sign)| (z > first_layer, Mark { at: [x, y, z], sign, line })),
            );
            layers = layers.max(z + 1);
        }
        y += 1;
    }
    // The margin after a bar need not be that of the line.
    let margin = |after_bar| marks.iter().filter(|it| it.0 == after_bar).map(|it| it.1.at[0]).min();
    let margins = [false, true].map(|after_bar| margin(after_bar).unwrap_or(0));
    let align = |(after_bar, mark): (bool, Mark)| Mark {
        at: minus(mark.at, [margins[usize::from(after_bar)], 0, 0]),
        ..mark
    };
    Ok(marks.into_iter().map(align).collect())
}

/// The columns to add so that hexagons, or triangles that point up, are on even cells.
fn alignment(section: &Section<'_>, marks: &[Mark], grid: Grid) -> Result<i32, ModelError> {
    let shift = |mark: &Mark| match (grid, mark.sign) {
        (Grid::Hexagonal, _) | (_, '^') => Some((mark.line, i32::from(!is_even(mark.at)))),
        (_, 'v') => Some((mark.line, i32::from(is_even(mark.at)))),
        _ => None,
    };
    let rule = match grid {
        Grid::Hexagonal => {
            "hexagons are two columns apart, and each row is indented by one more or less"
        }
        _ => "triangles are drawn as ^ and v, which alternate along rows and along columns",
    };
    let mut shifts = marks.iter().filter_map(shift);
    let (_, first) = shifts.next().ok_or_else(|| section.fault(rule))?;
    shifts
        .find(|it| it.1 != first)
        .map_or(Ok(first), |(line, _)| Err(ModelError::on_line(line, rule)))
}
