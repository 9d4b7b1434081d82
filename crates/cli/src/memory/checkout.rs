//! The last part of a brief: how the checkout differs from what was recorded.

use std::fmt::Write;

use proofboard_domain::{briefs::Brief, words};

use crate::{Error, git::Repository};

const MOST_PATHS: usize = 40;

/// The brief in full.
pub fn with_checkout(brief: &Brief, checkout: Option<&Repository>) -> Result<String, Error> {
    let lines =
        checkout.map_or(Ok(vec!["This is not run in a git repository.".to_owned()]), |it| differences(brief, it))?;
    Ok(lines.iter().fold(format!("{brief}\n## Checkout\n\n"), |mut text, line| {
        _ = writeln!(text, "- {line}");
        text
    }))
}

fn differences(brief: &Brief, checkout: &Repository) -> Result<Vec<String>, Error> {
    let head = checkout.head()?;
    let branch = checkout.branch()?.map_or("on no branch".to_owned(), |branch| format!("on the branch {branch}"));
    let mut lines = vec![format!("HEAD is {}, {branch}.", head.short())];
    lines.extend(
        checkout.unfinished()?.map(|what| format!("It is in the middle of {what}. Finish or abort that first.")),
    );
    match &brief.recorded {
        None => lines.push("No revision has been recorded yet.".to_owned()),
        Some(recorded) if *recorded == head => lines.push("That is what was last recorded.".to_owned()),
        Some(recorded) if checkout.resolve(recorded.as_str())?.is_none() => {
            lines.push(format!(
                "The last recorded revision, {recorded}, is not in this repository. \
                 Fetch it, or its work is missing here."
            ));
        }
        Some(recorded) => {
            let (newer, missing) =
                (checkout.commits_between(recorded, &head)?, checkout.commits_between(&head, recorded)?);
            lines.push(format!("The last recorded revision is {}.", recorded.short()));
            lines.extend(newer.iter().map(|commit| format!("Committed since: {commit}")));
            lines.extend(missing.iter().map(|commit| format!("Recorded, but missing here: {commit}")));
        }
    }
    let changes = checkout.changes()?;
    for (what, paths) in [("Not committed", changes.uncommitted), ("Untracked", changes.untracked)] {
        let shown = words::first(paths.iter().map(|path| path.replace('\n', " ")), MOST_PATHS);
        lines.extend((!paths.is_empty()).then(|| format!("{what}: {}.", words::list(shown))));
    }
    Ok(lines)
}
