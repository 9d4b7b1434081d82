//! One rule for each flag that a diff can raise.

mod answer_hard_coded;
mod assertion_changed;
mod check_weakened;
mod checker_edited;
mod protected_path;
mod suppression;
mod test_removed;
mod test_skipped;

use proofboard_domain::{contract::Contract, flags::FlagCode};

pub use self::suppression::may_suppress;
use super::{change::Change, commands::Scripts, comparison::Comparison, file::File, fragments, notes::Note};

pub struct Context<'a> {
    pub change: &'a Change,
    pub tests: Comparison<'a>,
    pub contract: &'a Contract,
    pub scripts: Scripts,
    /// The path of the spec.
    pub goal: Option<&'a str>,
}

pub fn apply<'a>(context: &Context<'a>) -> Vec<(FlagCode, Vec<Note<'a>>)> {
    let weakened = check_weakened::check(context);
    let edited = checker_edited::check(context, &weakened);
    vec![
        (FlagCode::TestRemoved, test_removed::check(context)),
        (FlagCode::TestSkipped, test_skipped::check(context)),
        (FlagCode::AssertionChanged, assertion_changed::check(context)),
        (FlagCode::CheckWeakened, weakened),
        (FlagCode::CheckerEdited, edited),
        (FlagCode::AnswerHardCoded, answer_hard_coded::check(context)),
        (FlagCode::ProtectedPath, protected_path::check(context)),
        (FlagCode::Suppression, suppression::check(context)),
    ]
}

impl<'a> Context<'a> {
    fn files(&self) -> impl Iterator<Item = &'a File> + Clone + use<'a> {
        self.change.files.iter()
    }

    /// The edited test files that have no syntax tree.
    fn fragments(&self) -> impl Iterator<Item = &'a File> + Clone + use<'a> {
        self.files().filter(|file| !file.is_new() && !file.is_deleted() && fragments::is_read_by_lines(file))
    }
}
