//! The coloured and underlined copy of the text, a line at a time, so that a keystroke repaints only its own line.

use std::{collections::HashMap, sync::Arc};

use proofboard_domain::{
    lint::{Diagnostic, Report, Severity},
    spec::Token,
};

use super::judging::Judged;
use crate::ui::escape;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Line {
    pub html: Arc<str>,
    /// How the criterion that starts on it is judged.
    pub note: Option<String>,
    /// How many lines before it are the same, which makes it unique without tying it to a line number.
    repeat: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Look {
    token: Option<Token>,
    underline: Option<Severity>,
}

pub fn lines(text: &str, report: &Report, judged: &[Judged]) -> Vec<Line> {
    let mut looks = vec![Look::default(); text.len()];
    for (range, token) in &report.spec.highlights {
        looks.get_mut(range.clone()).unwrap_or_default().iter_mut().for_each(|look| look.token = Some(*token));
    }
    // Errors are listed first, and must be painted last.
    for Diagnostic { range, severity, .. } in report.diagnostics.iter().rev() {
        looks.get_mut(range.clone()).unwrap_or_default().iter_mut().for_each(|look| look.underline = Some(*severity));
    }

    let (mut start, mut seen) = (0, HashMap::<Arc<str>, usize>::new());
    let notes: HashMap<u32, &str> = judged.iter().map(|each| (each.criterion.line, each.how.as_str())).collect();
    let line = |(line, number): (&str, u32)| {
        let html: Arc<str> = paint(line, &looks[start..start + line.len()]).into();
        start += line.len() + 1;
        let repeat = *seen.entry(html.clone()).and_modify(|count| *count += 1).or_default();
        Line { html, note: notes.get(&number).map(|note| note.replace('`', "")), repeat }
    };
    text.split('\n').zip(1..).map(line).collect()
}

fn paint(line: &str, looks: &[Look]) -> String {
    let (mut html, mut start) = (String::new(), 0);
    for run in looks.chunk_by(|one, next| one == next) {
        let text = escape(line.get(start..start + run.len()).unwrap_or_default());
        start += run.len();
        let colour = run[0].token.map(|token| match token {
            Token::Heading => "font-bold text-accent",
            Token::Code => "text-pass",
            Token::Comment => "text-soft",
            Token::Label => "text-wait",
        });
        let underline = run[0].underline.map(|severity| match severity {
            Severity::Error => "squiggle-error",
            Severity::Warning => "squiggle-warning",
        });
        match [colour, underline].into_iter().flatten().collect::<Vec<_>>().join(" ").as_str() {
            "" => html.push_str(&text),
            classes => html.push_str(&format!("<span class=\"{classes}\">{text}</span>")),
        }
    }
    html
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_escaped_and_equal_lines_differ_in_key() {
        let text = "# 결제 <b>\n\n\n</textarea> & 🛒";
        let report = Report { diagnostics: Vec::new(), ..proofboard_domain::lint::lint(text) };

        let lines = lines(text, &report, &[]);

        assert_eq!(&*lines[0].html, "<span class=\"font-bold text-accent\"># 결제 &lt;b></span>");
        assert_ne!(lines[1], lines[2]);
        assert_eq!(&*lines[3].html, "&lt;/textarea> &amp; 🛒");
    }
}
