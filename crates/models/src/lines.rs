//! The lines of a puzzle's file.

/// A hint for a line that makes no sense.
pub(crate) const COMMENTS: &str = "a title or a comment starts with //";

/// Each line with its number from 1, and without a comment or blanks at its end. A line that is
/// only a comment, or a Markdown fence, is left out.
pub(crate) fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let end = if text.contains('\n') { '\n' } else { '\r' };
    let lines = (1..).zip(text.split(end)).filter(|(_, line)| !line.starts_with("```"));
    lines.filter_map(|(number, line)| match line.split_once("//") {
        Some((content, _)) => Some((number, content.trim_end())).filter(|it| !it.1.is_empty()),
        None => Some((number, line.trim_end())),
    })
}

/// The first word of a line in lower case, and what follows it and any `:` or `=`.
pub(crate) fn keyword(line: &str) -> (String, &str) {
    const GAP: [char; 6] = [' ', '\t', ':', '=', ',', ';'];
    let line = line.trim_start();
    let (word, rest) = line.split_at(line.find(GAP).unwrap_or(line.len()));
    // In `piece =x`, the sign is a part of the name.
    let name = rest.strip_prefix([' ', '\t']).map(str::trim_start);
    let name = name.filter(|it| it.strip_prefix('=').is_some_and(|it| !it.starts_with(GAP)));
    (word.to_lowercase(), name.unwrap_or_else(|| rest.trim_start_matches(GAP)))
}

pub(crate) fn yes_or_no(word: &str) -> Option<bool> {
    match &*word.to_lowercase() {
        "yes" | "on" | "true" => Some(true),
        "no" | "off" | "false" => Some(false),
        _ => None,
    }
}
