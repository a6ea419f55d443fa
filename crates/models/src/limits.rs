//! The sizes of the largest files and names. The limits on a puzzle itself are with its model.

use crate::ModelError;

/// The most bytes in the text of a Latin square or a jigsaw.
pub const PUZZLE_BYTES: usize = 4 << 20;

/// The most bytes in a tiling's file as it is stored, and in a rota's.
pub const TABLE_BYTES: usize = 16 << 20;

/// The most bytes that a BurrTools file or a workbook unpacks to.
pub const UNPACKED_BYTES: usize = 64 << 20;

/// The most bytes in the text of a graph.
pub const GRAPH_BYTES: usize = 256 << 20;

/// The most characters in a Latin square's symbol, or in the name of a jigsaw's tile or edge. Each
/// cell of a picture is as wide as the longest.
pub const NAME_LENGTH: usize = 100;

/// Refuses a `subject`, such as "a graph's file", that has more than `most` bytes.
pub(crate) fn check_bytes(subject: &str, bytes: usize, most: usize) -> Result<(), ModelError> {
    let refusal = || format!("too large: {subject} has at most {} MiB", most >> 20);
    if bytes <= most { Ok(()) } else { Err(ModelError::TooLarge(refusal())) }
}

pub(crate) fn check_name(name: &str) -> Result<(), String> {
    let refusal = || format!("`{name}` is too long: a name has at most {NAME_LENGTH} characters");
    name.chars().nth(NAME_LENGTH).map_or(Ok(()), |_| Err(refusal()))
}
