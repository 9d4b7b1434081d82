//! The functions and types that a change renames in the source. A test that only follows suit has not changed.

use std::collections::{HashMap, HashSet};

use super::file::File;
use crate::{
    code::{Contents, Role, Token},
    diffs::patches::Mark,
};

/// For the hash of each new name, that of the old.
#[derive(Default)]
pub struct Renames(HashMap<u64, u64>);

impl Renames {
    /// A definition counts as renamed if another takes its very place, and its name is defined nowhere else anew.
    pub fn of(files: &[File]) -> Self {
        let sources = files.iter().filter(|file| file.role == Role::Source && !file.is_new() && !file.is_deleted());
        let anew: HashSet<&str> = files.iter().flat_map(File::added).filter_map(|(_, line)| defined(line)).collect();
        let mut renames = HashMap::new();
        for (file, block) in sources.flat_map(|file| file.blocks().map(move |block| (file, block))) {
            let names = |mark| {
                let rows = block.clone().filter(|&row| file.rows[row].mark == mark);
                rows.filter_map(|row| defined(file.line(row))).collect::<Vec<_>>()
            };
            if let ([old], [new]) = (&names(Mark::Removed)[..], &names(Mark::Added)[..])
                && !anew.contains(old)
            {
                renames.insert(Token::hash_of_name(new), Token::hash_of_name(old));
            }
        }
        Self(renames)
    }

    /// To be done on both sides, since a test may have used the new name for something else all along.
    pub fn undo(&self, mut contents: Contents) -> Contents {
        for token in contents.steps.iter_mut().flat_map(|step| &mut step.tokens) {
            token.hash = self.0.get(&token.hash).copied().unwrap_or(token.hash);
        }
        contents
    }
}

fn defined(line: &str) -> Option<&str> {
    let definition = pattern!(
        r"(?x-u) \A\s* (?: (?:pub(?:\(\w+\))?|export|async|public|static|final)\ )*
            (?:def|fn|function|func(?:\ \([\w\ *\[\]]*\))?|class|struct|enum|type)\ (\w+)
        | \A\s* (?:public|protected)\ [\w<>\[\],?\ ]*?\ (\w+)\("
    );
    Some(definition.captures(line)?.iter().skip(1).flatten().next()?.as_str())
}
