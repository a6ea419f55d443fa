//! Ready-made problems: puzzles in their own terms, solved as exact cover.
//!
//! A [`Model`] describes a puzzle, a [`Query`] asks for its solutions or their number, and each
//! [`Answer`] can be written as text, SVG or JSON.
//!
//! ```
//! use pavane_models::{Answer, Medium, Query, queens::Queens};
//!
//! let mut query = Query::new(Queens::new(4)?);
//! assert_eq!(query.count()?, 2u32.into());
//! assert_eq!(query.distinct(true).count()?, 1u32.into());
//!
//! let board = Query::new(Queens::new(4)?.with_queen(0, 1)?).first()?.expect("there is one");
//! assert_eq!(board.columns(), [1, 3, 0, 2]);
//! assert_eq!(board.text(Medium::Plain), ". Q . .\n. . . Q\nQ . . .\n. . Q .\n");
//! # Ok::<(), pavane_models::ModelError>(())
//! ```

mod arrange;
mod encoding;
mod error;
mod lines;
mod model;
mod query;
mod so_far;

pub mod design;
pub mod draw;
pub mod graph;
pub mod jigsaw;
pub mod latin;
pub mod limits;
pub mod queens;
pub mod schedule;
pub mod tile;

pub use encoding::Encoding;
pub use error::ModelError;
pub use model::{Aim, Answer, AnyAnswer, Medium, Model};
pub use query::{Answers, Query, Searcher};
pub use so_far::SoFar;
