//! Findings for a person, in the manner of rustc.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::Style;
use proofboard_domain::{
    lint::{Diagnostic, Fix, Rule, Severity},
    spec::Positions,
    words,
};

use super::Linted;
use crate::terminal::{BAD, FAINT, GOOD, STRONG, Text, WARN};

const WIDTH: usize = 100;

pub fn findings(specs: &[Linted]) -> Text {
    let mut text = Text::new();
    for spec in specs {
        let positions = Positions::new(&spec.text);
        for diagnostic in &spec.report.diagnostics {
            paint(&mut text, diagnostic.severity, &render(spec, &positions, diagnostic));
        }
    }
    for spec in specs {
        summary(&mut text, spec);
    }
    let all = || specs.iter().flat_map(|spec| &spec.report.diagnostics);
    let fixable = all().filter_map(Diagnostic::safe_fix).count();
    if fixable > 0 {
        text.styled(FAINT, format!("`--fix` mends {}. ", words::count(fixable, "finding")));
    }
    if let Some(first) = all().next() {
        text.styled(FAINT, format!("`proofboard lint --explain {}` says why a rule matters.", first.code)).end();
    }
    text
}

pub fn explanation(rule: &Rule) -> Text {
    let mut text = Text::new();
    text.styled(STRONG, format!("{}: {}", rule.code, rule.title)).say(format!(" ({})", rule.severity)).end().end();
    text.say(textwrap::fill(rule.explanation, WIDTH)).end().end();
    text.styled(BAD, "Instead of").end().indented(4, Style::new(), rule.bad).end();
    text.styled(GOOD, "write").end().indented(4, Style::new(), rule.good);
    text
}

fn render(spec: &Linted, positions: &Positions, diagnostic: &Diagnostic) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let start = positions.line_start(diagnostic.range.start).min(diagnostic.range.start);
    let rest_of_line = spec.text[diagnostic.range.end..].split(['\r', '\n']).next().unwrap_or_default();
    let mut lines = spec.text[start..diagnostic.range.end + rest_of_line.len()].to_owned();
    // The output may end up in a public log.
    for secret in spec
        .report
        .secrets()
        .filter(|secret| start <= secret.start && secret.start < diagnostic.range.end + rest_of_line.len())
    {
        let within = secret.start - start..lines.len().min(secret.end - start);
        lines.replace_range(within.clone(), &"*".repeat(within.len()));
    }
    let underline = AnnotationKind::Primary.span(diagnostic.range.start - start..diagnostic.range.end - start);
    let snippet = Snippet::source(lines).path(&spec.path).line_start(diagnostic.line as usize).annotation(underline);
    let title = level.primary_title(&diagnostic.title).id(diagnostic.code);
    let note = Level::NOTE.message(textwrap::fill(&diagnostic.message, WIDTH - 12));
    let help = diagnostic.fixes.first().map(|fix| Level::HELP.message(help(fix)));
    Renderer::plain().term_width(WIDTH + 20).render(&[title.element(snippet).element(note).elements(help)])
}

fn help(fix: &Fix) -> String {
    let (action, text) = (fix.label.to_lowercase(), fix.text.trim().replace("\r\n", "\n"));
    match (text.is_empty(), text.contains('\n')) {
        (true, _) => action,
        (_, true) => format!("{action}:\n{text}"),
        _ => format!("{action}: {text}"),
    }
}

/// The renderer's own colours could not be told from escape codes in the spec, so they are put on afterwards.
fn paint(text: &mut Text, severity: Severity, rendered: &str) {
    let style = if severity == Severity::Error { BAD } else { WARN };
    for (index, line) in rendered.lines().enumerate() {
        let underline = line.split_once('|').filter(|(margin, marks)| margin.trim().is_empty() && marks.contains('^'));
        match underline {
            _ if index == 0 => text.styled(style, line),
            Some((margin, marks)) => text.say(margin).say('|').styled(style, marks),
            None => text.say(line),
        }
        .end();
    }
    text.end();
}

fn summary(text: &mut Text, Linted { path, report, fixed, .. }: &Linted) {
    let (style, verdict) = if report.ready { (GOOD, "ready") } else { (BAD, "not ready") };
    let classes = report.classes;
    text.styled(STRONG, path).say(": ").styled(style, verdict).say(format!(
        ", level {} (functionality {}, regression {}, limit {})",
        report.level, classes.functionality, classes.regression, classes.limit
    ));
    text.end();
    for exemption in &report.spec.contract.exemptions {
        text.indented(2, WARN, &format!("exempt from {}: {}", exemption.code, exemption.reason));
    }
    if !fixed.is_empty() {
        text.indented(2, GOOD, &format!("fixed {}", words::list(fixed)));
    }
}
