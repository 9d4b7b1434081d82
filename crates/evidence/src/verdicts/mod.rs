//! Judges a run by its criterion. Where a run could mean two things the verdict is unknown, never a pass.

mod against_base;
mod conditions;
mod counts;
mod measures;
mod output;
mod status;

use proofboard_domain::{
    checks::{Exit, Judgement, Measure, Verdict},
    contract::Criterion,
    expectations::Expectation,
};

use self::output::Output;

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

/// `base` is the run of the same command on the base, for an expectation that needs one.
pub fn judge(criterion: &Criterion, head: &Run, base: Option<&Run>) -> Judgement {
    let Some(command) = &criterion.command else {
        return Finding::new(Verdict::Manual, "manual", "a person must check it").into();
    };
    let expectation = match Expectation::parse(&criterion.expectation) {
        Ok(expectation) => expectation,
        Err(why) => return Finding::new(Verdict::Unknown, "not judged", why.to_string()).into(),
    };
    let head = match Output::read(command, head) {
        Ok(output) => output,
        Err(finding) => return finding.into(),
    };
    let base = base.map(|run| Output::read(command, run));
    let mut findings: Vec<Finding> =
        expectation.conditions().iter().map(|condition| conditions::judge(condition, &head, base.as_ref())).collect();
    if !expectation.names_status() && !head.status.succeeded() {
        let code = head.status.code;
        findings.push(Finding::new(Verdict::Fail, format!("exit {code}"), format!("the command exited with {code}")));
    }
    combine(findings)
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
        shown_on_base: findings.iter().find_map(|finding| finding.shown_on_base.clone()),
        reason: reasons.join("; "),
    }
}
