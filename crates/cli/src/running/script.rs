//! The bash script that runs a criterion's command and notes how each stage of its last pipeline ended.

use proofboard_evidence::shell::{self, Pipeline, Stage};

/// All on the command's own first line, so that bash's line numbers are the author's.
const BEFORE: &str = r#"__notes=$1; set --; __fed() { local status=$?; return $((status == 141 ? 0 : status)); }; "#;
/// Where the temporary folder allows no programs, the real git would run instead and find no changes.
const SHIM: &str =
    r#"[ -x "$__notes/git" ] || { echo "$__notes/git: Permission denied" >&2; exit 126; }; PATH=$__notes:$PATH; "#;
const AFTER: &str = r#"

{ __ended=("$?" "${PIPESTATUS[@]}"); set +x; } 2>/dev/null
echo "${__ended[@]:1}" >|"$__notes/statuses"
exit "${__ended[0]}""#;

pub fn around(command: &str) -> String {
    let pipelines = shell::pipelines(command);
    let stages = || pipelines.iter().flat_map(|pipeline| &pipeline.stages);
    let mut insertions: Vec<_> = stages().flat_map(quote_pathspecs).collect();
    insertions.extend(pipelines.iter().flat_map(forgive_closed_pipes));
    insertions.extend(pipelines.last().and_then(mark_last_stage));
    insertions.sort_by_key(|&(at, _)| at);

    let mut command = command.to_owned();
    for (at, text) in insertions.into_iter().rev() {
        command.insert_str(at, text);
    }
    let shim = if calls_git_diff(&command) { SHIM } else { "" };
    format!("{BEFORE}{shim}{command}{AFTER}")
}

/// Options may stand between the two words, and the call may be inside a quotation.
pub fn calls_git_diff(command: &str) -> bool {
    let mut words = command.split(|c: char| !c.is_alphanumeric() && c != '-');
    words.any(|word| word == "git") && words.any(|word| word == "diff")
}

/// Text to put in at a place in the command.
type Insertion = (usize, &'static str);

/// bash would expand `tests/*.py` to the files that are still there, and a deleted one would go unseen.
fn quote_pathspecs(stage: &Stage) -> Vec<Insertion> {
    let is_git_diff = stage.call().first() == Some(&"git");
    let arguments = stage.words.iter().skip_while(|word| word.text != "diff").filter(|_| is_git_diff);
    let globs =
        arguments.filter(|word| word.text.contains(['*', '?']) && !word.text.contains(|c| "'\"`\\${(<>".contains(c)));
    globs.flat_map(|word| [(word.start, "'"), (word.span().end, "'")]).collect()
}

/// Under `pipefail`, `a | grep -q x && b` would skip `b` whenever `a` had more to write.
fn forgive_closed_pipes(pipeline: &Pipeline) -> Vec<Insertion> {
    let may_leave_early = |stage: &Stage| stage.is_search() || matches!(stage.call()[..], ["head" | "sed" | "awk", ..]);
    let writers = &pipeline.stages[..pipeline.stages.iter().rposition(may_leave_early).unwrap_or(0)];
    let spans = writers.iter().filter(|stage| !stage.is_compound()).filter_map(Stage::span);
    spans.flat_map(|span| [(span.start, "{ "), (span.end, "; __fed; }")]).collect()
}

/// Tells `a && grep x` in which `a` failed from the same in which `grep` found nothing. A redirection does it
/// without touching `$?`.
fn mark_last_stage(pipeline: &Pipeline) -> Option<Insertion> {
    let stage = pipeline.stages.last().filter(|stage| !stage.is_compound())?;
    Some((stage.span()?.end, r#" 9>|"$__notes/last-stage-ran""#))
}
