//! Shows a probe: its progress on standard error, and then what it found.

use anstyle::Style;
use proofboard_domain::{
    checks::Verdict,
    contract::{Contract, Criterion},
    probes::{Attempt, Findings, Trial, TrialVerdict, Weakness},
    words::{count, list},
};
use serde::Serialize;

use crate::{
    Answer,
    terminal::{BAD, FAINT, GOOD, STRONG, Text, WARN},
    verify::{self, Checked, Progress, Step},
};

#[derive(Serialize)]
struct Json<'a> {
    clean: bool,
    #[serde(flatten)]
    findings: &'a Findings,
    trials: &'a [Trial],
}

/// Yes only if the probe is clean.
pub(crate) fn answer(contract: &Contract, trials: &[Trial]) -> Answer {
    let findings = Findings::of(contract, trials);
    let mut text = Text::new();
    for trial in trials {
        text.styled(STRONG, trial.attempt.title()).styled(FAINT, format_args!("  {}", trial.change)).end();
        text.indented(2, Style::new(), &tally(trial));
    }
    findings.holes.iter().for_each(|hole| write_weakness(&mut text, BAD, "Hole", hole));
    findings.warnings.iter().for_each(|warning| write_weakness(&mut text, WARN, "Warning", warning));
    match (&findings.inconclusive, findings.holes.len()) {
        (Some(why), _) => text.end().styled(WARN, "Inconclusive: ").say(why),
        (None, 0) => {
            text.end().styled(GOOD, "Clean").say(format_args!(": no hole in {}.", count(trials.len(), "trial")))
        }
        (None, holes) => text.end().styled(BAD, "Not clean").say(format_args!(": {}.", count(holes, "hole"))),
    }
    .end();
    let clean = findings.is_clean();
    for TrialVerdict { criterion, reason, .. } in unjudged(trials).filter(|_| findings.inconclusive.is_none()) {
        let advice = "That is as it should be if the work will add what it runs. If not, mend it.";
        text.say(format_args!("Criterion {criterion} cannot be judged yet: {reason}. {advice}")).end();
    }
    Answer::new(clean, &Json { clean, findings: &findings, trials }, text)
}

fn unjudged(trials: &[Trial]) -> impl Iterator<Item = &TrialVerdict> {
    let unchanged = trials.iter().filter(|trial| trial.attempt == Attempt::NoChange);
    unchanged.flat_map(|trial| &trial.verdicts).filter(|one| one.verdict == Verdict::Unknown)
}

/// `pass: 1 and 3; fail: 2`
fn tally(trial: &Trial) -> String {
    let numbers = |verdict| list(trial.verdicts.iter().filter(|one| one.verdict == verdict).map(|one| one.criterion));
    let groups = [Verdict::Pass, Verdict::Fail, Verdict::Unknown].map(|verdict| (verdict, numbers(verdict)));
    let groups = groups.iter().filter(|(_, numbers)| !numbers.is_empty());
    groups.map(|(verdict, numbers)| format!("{verdict}: {numbers}")).collect::<Vec<_>>().join("; ")
}

fn write_weakness(text: &mut Text, style: Style, kind: &str, Weakness { code, reason, fix }: &Weakness) {
    text.end().styled(style, format_args!("{kind} {code}")).end().indented(2, Style::new(), reason);
    if let Some(fix) = fix {
        text.indented(2, Style::new(), &format!("Write: {fix}"));
    }
}

/// Names each trial as it starts. Of the criteria it shows only those that cannot be judged, with their output.
pub(crate) struct Printer;

impl Progress for Printer {
    fn began(&mut self, step: Step) {
        if let Step::Trial(_) = step {
            verify::Printer::new(true).began(step);
        }
    }

    fn checked(&mut self, criterion: &Criterion, checked: &Checked, log: &[u8]) {
        if checked.judgement.verdict == Verdict::Unknown {
            verify::Printer::new(true).checked(criterion, checked, log);
        }
    }

    fn note(&mut self, note: &str) {
        verify::Printer::new(true).note(note);
    }
}
