//! Gathering the lines of JSON documents.

use super::Parser;
use crate::read::{json::Document, line};

impl Parser {
    /// Reads a line if it is JSON, or is within some.
    pub(super) fn take_json(&mut self, text: &str) -> bool {
        let is_new = self.document.is_none();
        let started = || Document::starting_with(self.line, text);
        let Some(mut document) = self.document.take().or_else(started) else { return false };
        // The rest of a document that is too long cannot be told from puzzles, so nothing is read.
        if !document.is_too_long() && document.push(text) {
            self.read_document(&document, is_new);
            self.document = Some(document).filter(Document::is_too_long);
            return true;
        }
        // Among puzzles on lines, which other threads may be reading, an open bracket is a slip.
        let is_slip = self.begun && !self.has_long_documents && self.rows.after_line.is_some();
        if !is_slip {
            (self.document, self.has_long_documents) = (Some(document), true);
        }
        !is_slip
    }

    pub(super) fn read_document(&mut self, document: &Document, is_one_line: bool) {
        let lines = document.plain_lines().unwrap_or_else(|fault| {
            document.as_written(is_one_line).unwrap_or_else(|| vec![(fault.line, Err(fault))])
        });
        for (number, line) in lines {
            match line {
                Ok(text) => self.take_text(number, &line::tidy(text.as_bytes())),
                Err(fault) => self.give_fault(fault),
            }
        }
    }
}
