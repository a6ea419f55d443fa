//! A question in words. Checkpoints and the results of parts hold these, so they must never change.

use super::{Fault, Fingerprint, file::Contents};
use crate::{
    Method, OptionId,
    search::job::Settings,
    spread::{Goal, Part},
};

#[derive(Clone, Copy)]
pub(crate) enum Question {
    /// [`Goal::List`] is here a list whose solutions come through a ledger.
    Goal(Goal),
    Part(Goal, Part),
    Stream,
    StreamDistinct,
    Cheapest(usize),
}

impl Question {
    /// All that the answer depends on, apart from the problem.
    pub fn describe(self, settings: &Settings) -> String {
        let mut words = match self {
            Self::Goal(Goal::Count) => "count".to_owned(),
            Self::Goal(Goal::CountDistinct) => "count distinct".to_owned(),
            Self::Goal(Goal::List) => "list in tasks".to_owned(),
            Self::Stream => "list".to_owned(),
            Self::StreamDistinct => "list distinct".to_owned(),
            Self::Cheapest(count) => format!("best {count}"),
            Self::Part(goal, part) => {
                return format!("{}, part {part}", Self::Goal(goal).describe(settings));
            }
        };
        if settings.limit < u64::MAX && !matches!(self, Self::Cheapest(_)) {
            words += &format!(", limit {}", settings.limit);
        }
        for (name, options) in [("given", &settings.cube.taken), ("bar", &settings.cube.barred)] {
            if !options.is_empty() {
                words += &format!(", {name} #{}", digest([ascending(options)]));
            }
        }
        if let (Self::Goal(Goal::CountDistinct) | Self::StreamDistinct, Some(group)) =
            (self, &settings.group)
        {
            words += &format!(", group #{}", digest(group.option_maps()));
        }
        words
    }

    pub fn is_stream(self) -> bool {
        matches!(self, Self::Stream | Self::StreamDistinct)
    }
}

/// Refuses a saved run that is not this question's. An engine's name rules out shortcuts only for
/// a run that begins with it.
pub(super) fn agree(
    saved: &Contents,
    fresh: &Contents,
    settings: &mut Settings,
) -> Result<(), Fault> {
    if saved.problem != fresh.problem {
        return Err(Fault::OtherProblem);
    }
    let is_other_method = saved.plain != fresh.plain && settings.method != Method::Auto;
    if saved.question != fresh.question || is_other_method {
        let [saved, asked] = [saved, fresh].map(|it| match (is_other_method, it.plain) {
            (false, _) => it.question.clone(),
            (true, true) => format!("{}, by a plain walk", it.question),
            (true, false) => format!("{}, with shortcuts", it.question),
        });
        return Err(Fault::OtherQuestion { saved, asked });
    }
    settings.method = if saved.plain { Method::Walk } else { settings.method };
    settings.keeps_shortcuts = !saved.plain;
    Ok(())
}

fn ascending(options: &[OptionId]) -> Vec<u32> {
    let mut numbers: Vec<u32> = options.iter().map(|option| option.0).collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

fn digest(lists: impl IntoIterator<Item = Vec<u32>>) -> String {
    let mut print = Fingerprint::default();
    lists.into_iter().for_each(|list| print.list(list));
    print.finish()[..16].to_owned()
}
