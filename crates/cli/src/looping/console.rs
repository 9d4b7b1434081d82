//! What a loop and its agent say: to standard error here, and to the task's page.

use std::{
    fmt::Display,
    mem,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use anstyle::Style;
use proofboard_domain::{checks::Verdict, contract::Criterion};
use proofboard_evidence::logs;

use crate::{
    terminal::{FAINT, STRONG, Text, WARN},
    verify::{Checked, Progress},
};

/// Of what has not been sent yet, only the end is of use to someone who is watching.
const MOST_UNSENT: usize = 64 << 10;

#[derive(Clone, Default)]
pub struct Console {
    /// Set in a worker, whose loops share a terminal. Their agents' output is then only on the tasks' pages.
    label: Option<String>,
    /// It prints nothing here.
    is_quiet: bool,
    unsent: Arc<Mutex<String>>,
}

impl Console {
    pub fn labelled(label: impl Display) -> Self {
        Self { label: Some(format!("{label}: ")), ..Self::default() }
    }

    pub fn quiet() -> Self {
        Self { is_quiet: true, ..Self::default() }
    }

    pub fn heading(&self, text: impl Display) {
        self.say(STRONG, text);
    }

    pub fn say(&self, style: Style, text: impl Display) {
        if !self.is_quiet {
            Text::new().say(self.label.as_deref().unwrap_or_default()).styled(style, &text).end().eprint();
        }
        self.keep(&format!("{style}{text}{style:#}"));
    }

    /// A single loop prints them as its answer.
    pub fn last_words(&self, text: impl Display) {
        if self.label.is_some() { self.heading(text) } else { self.keep(&format!("{STRONG}{text}{STRONG:#}")) }
    }

    pub fn agent(&self, printed: &str) {
        if self.label.is_none() && !self.is_quiet {
            let mut text = Text::new();
            logs::lines(printed.as_bytes()).for_each(|line| _ = text.styled(FAINT, "│ ").say(line.text()).end());
            text.eprint();
        }
        self.keep(printed);
    }

    pub fn take_unsent(&self) -> String {
        cut(&mut self.unsent(), MOST_UNSENT);
        mem::take(&mut self.unsent())
    }

    /// What could not be sent goes before what has come since.
    pub fn put_back(&self, text: &str) {
        self.unsent().insert_str(0, text);
    }

    fn keep(&self, lines: &str) {
        let mut unsent = self.unsent();
        unsent.extend([lines, "\n"]);
        if unsent.len() > 4 * MOST_UNSENT {
            cut(&mut unsent, MOST_UNSENT);
        }
    }

    fn unsent(&self) -> MutexGuard<'_, String> {
        self.unsent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn cut(text: &mut String, most: usize) {
    if let Some(over) = text.len().checked_sub(most).filter(|over| *over > 0) {
        let over = text.ceil_char_boundary(over);
        text.drain(..text[over..].find('\n').map(|end| over + end + 1).filter(|end| *end < text.len()).unwrap_or(over));
    }
}

impl Progress for Console {
    fn checked(&mut self, criterion: &Criterion, checked: &Checked, _: &[u8]) {
        let (number, reason) = (criterion.number, &checked.judgement.reason);
        match checked.judgement.verdict {
            Verdict::Manual => {}
            Verdict::Pass => self.say(Style::new(), format_args!("  ✓ criterion {number}: {reason}")),
            Verdict::Fail => self.say(Style::new(), format_args!("  ✗ criterion {number}: {reason}")),
            Verdict::Unknown => self.say(Style::new(), format_args!("  ? criterion {number}: {reason}")),
        }
    }

    fn note(&mut self, note: &str) {
        self.say(WARN, note);
    }
}
