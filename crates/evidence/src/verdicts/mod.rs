//! Judges a run by its criterion. Where a run could mean two things the verdict is unknown, never a pass.

mod against_base;
mod conditions;
mod counts;
mod ends;
mod masks;
mod measures;
mod new_failures;
mod output;
mod readings;
mod status;
mod without_change;

use proofboard_domain::{
    checks::{Exit, Judgement, Measure, Verdict},
    contract::Criterion,
    expectations::Expectation,
};

use self::{conditions::Base, output::Output};
pub use self::{ends::Ends, readings::reading};

/// What one run of a command left behind.
#[derive(Debug, Clone, Copy)]
pub struct Run<'a> {
    pub exit: &'a Exit,
    pub stdout: &'a [u8],
    /// Standard output and standard error, as they arrived.
    pub log: &'a [u8],
    /// How many bytes were left out of the middle.
    pub omitted: u64,
}

/// `base` is the run of the same command on the base. Unless the expectation names the base, it is only shown.
pub fn judge(criterion: &Criterion, head: &Run, base: Option<&Run>) -> Judgement {
    let Some(command) = &criterion.command else {
        return Finding::new(Verdict::Manual, "manual", "a person must check it").into();
    };
    let expectation = match Expectation::parse(&criterion.expectation) {
        Ok(expectation) => expectation,
        Err(why) => return Finding::new(Verdict::Unknown, "not judged", why.to_string()).into(),
    };
    let base = base.map(|run| Output::read(command, run));
    let readable_base = base.as_ref().and_then(|base| base.as_ref().ok());
    match Output::read(command, head) {
        Ok(head) => combine(findings(&expectation, &head, base.as_ref())),
        Err(finding) => {
            let on_base =
                readable_base.and_then(|before| combine(findings(&expectation, before, base.as_ref())).shown_on_base);
            Finding { shown_on_base: on_base, ..finding }.into()
        }
    }
}

/// Whether a run got as far as what it checks, so that its result says something of the code and not of the machine.
pub fn got_going(command: &str, run: &Run) -> bool {
    Output::read(command, run).is_ok_and(|output| !output.was_killed() && without_change::hindrance(&output).is_none())
}

/// The line that says so, if a run failed with no test passed because a program or a module is not installed.
pub fn missing_dependency(command: &str, run: &Run) -> Option<String> {
    let none_passed = |output: &Output| output.summary.as_ref().is_none_or(|tests| tests.passed == 0);
    let output = Output::read(command, run).ok().filter(|output| !output.status.succeeded() && none_passed(output))?;
    without_change::missing_dependency(&output)
}

fn findings(expectation: &Expectation, head: &Output, base: Base) -> Vec<Finding> {
    let before = base.and_then(|base| base.as_ref().ok());
    let mut findings = Vec::new();
    for condition in expectation.conditions() {
        let mut finding = conditions::judge(condition, head, base);
        if finding.shown_on_base.is_none() {
            finding.shown_on_base = before.map(|before| against_base::shown(expectation, condition, before));
        }
        findings.push(finding);
    }
    if !expectation.names_status() && !head.status.succeeded() {
        let code = head.status.code;
        findings.push(Finding {
            shown_on_base: before.map(|before| format!("exit {}", before.status.code)),
            ..Finding::new(Verdict::Fail, format!("exit {code}"), format!("the command exited with {code}"))
        });
    }
    findings
}

/// What a run shows about one condition.
#[derive(Debug, Clone)]
struct Finding {
    verdict: Verdict,
    shown: String,
    reason: String,
    measured: Option<f64>,
    shown_on_base: Option<String>,
}

impl Finding {
    fn new(verdict: Verdict, shown: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { verdict, shown: shown.into(), reason: reason.into(), measured: None, shown_on_base: None }
    }

    fn decided(holds: bool, shown: impl Into<String>, reason: impl Into<String>) -> Self {
        Self::new(if holds { Verdict::Pass } else { Verdict::Fail }, shown, reason)
    }

    fn measuring(self, value: f64) -> Self {
        Self { measured: Some(value), ..self }
    }
}

impl From<Finding> for Judgement {
    fn from(Finding { verdict, shown, reason, measured, shown_on_base }: Finding) -> Self {
        Self { verdict, measured: measured.map(Measure), shown, shown_on_base, reason }
    }
}

/// The worst verdict stands, with the reasons for it.
fn combine(findings: Vec<Finding>) -> Judgement {
    let is_found = |verdict: &Verdict| findings.iter().any(|finding| finding.verdict == *verdict);
    let verdict =
        [Verdict::Fail, Verdict::Unknown, Verdict::Pass].into_iter().find(is_found).unwrap_or(Verdict::Unknown);
    let deciding = || findings.iter().filter(|finding| finding.verdict == verdict);
    let telling = deciding().rfind(|finding| finding.measured.is_some()).or_else(|| deciding().next());
    let mut reasons: Vec<&str> = deciding().map(|finding| finding.reason.as_str()).collect();
    reasons.dedup();
    let measured = telling.into_iter().chain(&findings).find_map(|finding| finding.measured);
    Judgement {
        verdict,
        measured: measured.map(Measure),
        shown: telling.map(|finding| finding.shown.clone()).unwrap_or_default(),
        shown_on_base: telling.and_then(|finding| finding.shown_on_base.clone()),
        reason: reasons.join("; "),
    }
}
