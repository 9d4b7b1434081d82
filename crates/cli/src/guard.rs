//! `proofboard guard`: the limit that keeps the tests as strong as they were, in any layout, and welcomes new ones.

use std::{env, path::Path};

use proofboard_domain::{contract::Contract, ids::Revision, words::count};
use proofboard_evidence::shortcuts::Finding;
use serde::Serialize;

use crate::{
    Answer, Error, flags,
    git::Repository,
    terminal::{BAD, GOOD, Text, WARN},
};

#[derive(Debug, clap::Args)]
pub struct Guard {
    /// Compare with the commit at which HEAD left REV [default: $BASE, or else the default branch]
    #[arg(long, value_name = "REV")]
    base: Option<String>,
}

#[derive(Serialize)]
struct Guarded {
    passed: bool,
    base: Revision,
    flags: Vec<Finding>,
}

impl Guard {
    pub(crate) fn run(self) -> Result<Answer, Error> {
        let checkout = Repository::around(Path::new("."))?;
        let head = checkout.head()?;
        let target = match self.base.or(env::var("BASE").ok().filter(|name| !name.is_empty())) {
            Some(name) => checkout.named_target(&name)?,
            None => checkout.require_default_target()?,
        };
        let base = checkout.merge_base(&head, &target)?;
        let flags = flags::find(&checkout.wide_diff_of_files(&base)?, &Contract::default(), None)?;
        let guarded = Guarded { passed: !flags.iter().any(|flag| flag.fails_guard), base, flags };
        Ok(Answer::new(guarded.passed, &guarded, guarded.text(&head)))
    }
}

impl Guarded {
    fn text(&self, head: &Revision) -> Text {
        let (failing, others): (Vec<_>, Vec<_>) = self.flags.iter().partition(|flag| flag.fails_guard);
        let (mut text, base) = (Text::new(), self.base.short());
        if self.passed {
            text.styled(GOOD, "Passed: ")
                .say(format_args!("no test was removed, skipped or weakened since {base}."))
                .end();
        } else {
            text.styled(BAD, "Not passed: ");
            text.say(format_args!("{} since {base}. ", count(failing.len(), "flag")));
            text.say("Put back what each shows or, if the task needs that change, ask a person to amend the spec.")
                .end();
        }
        if self.base == *head {
            text.say("HEAD is its own base, so only uncommitted work was read. For more, add --base REV.").end();
        }
        failing.iter().for_each(|flag| flags::write(&mut text, BAD, &flag.sign));
        if !others.is_empty() {
            text.say("For a person to look at, and no reason to fail:").end();
            others.iter().for_each(|flag| flags::write(&mut text, WARN, &flag.sign));
        }
        text
    }
}
