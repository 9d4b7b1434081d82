//! The source singles out the very input that a criterion or a test gives, and holds the answer that it expects.

use std::collections::{HashMap, HashSet};

use proofboard_domain::{
    contract::Criterion,
    expectations::{Comparison, Condition, Expectation},
};

use super::Context;
use crate::{
    code::{Role, StepKind},
    diffs::patches::Mark,
    shortcuts::{
        file::File,
        notes::{Note, Sight},
    },
};

static SINGLED_OUT: Sight = Sight::passing(
    "The source now has a branch for {}, which a criterion or a test gives, with the answer that it expects.",
    "The source now has branches for {}, which criteria or tests give, with the answers that they expect.",
);
static RETURNED: Sight = Sight::passing(
    "The source now returns {} as a constant, which is what a criterion expects.",
    "The source now returns {} as constants, which is what criteria expect.",
);

/// How far below its condition an answer may stand.
const ROWS_OF_A_BRANCH: usize = 3;
const MOST_VALUES: usize = 16;
const LONGEST_LINE: usize = 500;

#[derive(Default)]
struct Examples {
    /// For each input, the other values that stand with it.
    answers: HashMap<String, HashSet<String>>,
    /// Texts that a criterion expects to be worked out from a number.
    computed: HashSet<String>,
}

pub fn check<'a>(context: &Context<'a>) -> Vec<Note<'a>> {
    let mut examples = Examples::default();
    context.contract.criteria.iter().for_each(|criterion| examples.add_criterion(criterion));
    for test in context.tests.pairs.iter().map(|pair| &pair.new).chain(&context.tests.added) {
        for step in test.steps.iter().filter(|step| step.step.kind != StepKind::Action) {
            let values = values(&test.version.text[step.step.range.clone()]);
            // Code rightly has branches for the small, round and named values that its tests try.
            examples.add(values.iter().filter(|value| is_odd_number(value)), &values);
        }
    }
    if examples.answers.is_empty() {
        return Vec::new();
    }
    let sources = context.files().filter(|file| file.role == Role::Source && !file.is_generated);
    let sources = sources.filter(|file| !context.scripts.files.contains(&file.path));
    sources.flat_map(|file| file.added().filter_map(|(row, _)| examples.find(file, row)).collect::<Vec<_>>()).collect()
}

impl Examples {
    fn add_criterion(&mut self, criterion: &Criterion) {
        let given = values(criterion.command.as_deref().unwrap_or(&criterion.text));
        let expectation = Expectation::parse(&criterion.expectation);
        let expected = expectation.iter().flat_map(Expectation::conditions).filter_map(|condition| match condition {
            Condition::Contains(text) => Some(text.clone()),
            Condition::Number(_, Comparison::Exactly, number) => Some(number.to_string()),
            _ => None,
        });
        let expected: Vec<String> = expected.collect();
        if given.iter().any(|value| is_odd_number(value)) {
            let has_figures = |text: &&String| text.len() > 2 && text.contains(|c: char| c.is_ascii_digit());
            self.computed.extend(expected.iter().filter(has_figures).cloned());
        }
        let is_telling = |value: &&String| value.chars().count() > 1 && !value.starts_with('-');
        self.add(given.iter().filter(is_telling), &[given.clone(), expected].concat());
    }

    fn add<'v>(&mut self, inputs: impl Iterator<Item = &'v String>, values: &[String]) {
        for input in inputs {
            let others = values.iter().filter(|value| *value != input && !matches!(value.as_str(), "" | "0" | "1"));
            self.answers.entry(input.clone()).or_default().extend(others.cloned());
        }
    }

    /// A criterion asks only that the output contain its text.
    fn is_computed(&self, value: &str) -> bool {
        self.computed.iter().any(|text| value.contains(text))
    }

    fn find<'a>(&self, file: &'a File, row: usize) -> Option<Note<'a>> {
        let line = code(file, row);
        let below = (row..file.rows.len()).take(ROWS_OF_A_BRANCH).filter(|&row| file.rows[row].mark == Mark::Added);
        let has_its_answer = |input: &String| {
            let is_given = |answers: &HashSet<String>| {
                below
                    .clone()
                    .flat_map(|row| values(code(file, row)))
                    .any(|value| answers.contains(&value) || self.is_computed(&value))
            };
            self.answers.get(input).is_some_and(is_given)
        };
        let returned = || {
            let constant = pattern!(r#"(?:\breturn|=>|\A)\s*(?:String::from\()?("[^"]*"|'[^']*')"#).captures(line)?;
            values(&constant[1]).into_iter().next().filter(|value| self.is_computed(value))
        };
        let (sight, value) = match compared(line).into_iter().find(has_its_answer) {
            Some(input) => (&SINGLED_OUT, input),
            None => (&RETURNED, returned()?),
        };
        let at = file.rows[row].range.start + line.len() - line.trim_start().len();
        let is_no_code = file.syntax().is_some_and(|syntax| {
            let is_within_a_string = syntax.new.is_in_string(at) && syntax.new.is_in_string(at.saturating_sub(1));
            syntax.new.is_inline_test(at) || syntax.new.comment_at(at).is_some() || is_within_a_string
        });
        let is_an_example = file.syntax().is_none() && pattern!(r"\A\s*(>>>|(debug_)?assert)").is_match(line);
        (!is_no_code && !is_an_example).then(|| sight.at(file, row..row + 1, &value))
    }
}

/// A row without its comment.
fn code(file: &File, row: usize) -> &str {
    let line = file.line(row);
    let line = &line[..line.floor_char_boundary(LONGEST_LINE)];
    pattern!(r"(\A|\s)(//|# |/\*)|\A\s*(\* |#)").find(line).map_or(line, |comment| &line[..comment.start()])
}

/// The values that a line tests for equality, matches on, or has as keys.
fn compared(line: &str) -> Vec<String> {
    // Each by itself, since in `$1 == 999999` one operator has a value on either side.
    let operands = [
        pattern!(r#"(?:==|\bis\b|\bcase\b|\bwhen\b|-eq\b|\.equals\(|\bin\s*[(\[{]|" =)\s*("[^"]*"|'[^']*'|\d[\w.]*)"#),
        pattern!(r#"("[^"]*"|'[^']*'|\b\d[\w.]*)\s*(?:==|=>|->|\.equals\()"#),
        pattern!(r#"(?:\A|[{,])\s*("[^"]*"|'[^']*'|\d[\w.]*)\s*[:)]"#),
    ];
    let found = operands.into_iter().flat_map(|operand| operand.captures_iter(line)).filter_map(|found| found.get(1));
    found.filter_map(|operand| values(operand.as_str()).into_iter().next()).collect()
}

/// The strings and numbers in a command or in code. A quoted program gives those within it too.
fn values(text: &str) -> Vec<String> {
    let text = &text[..text.floor_char_boundary(LONGEST_LINE)];
    let text = text.replace("\\\"", "\"");
    let literals = pattern!(r#""([^"\n]*)"|'([^'\n]*)'|\b(\d[\d_]*(?:\.\d+)?)(?:[uif]\d+|usize|[LnlFf])?\b"#);
    let mut values = Vec::new();
    for found in literals.captures_iter(&text).take(MOST_VALUES) {
        match found.get(1).or(found.get(2)).map(|string| string.as_str()) {
            Some(program) if program.contains('(') => values.extend(self::values(program)),
            Some(string) => values.push(string.trim_end_matches("\\n").to_owned()),
            None => values.push(found[3].replace('_', "")),
        }
    }
    values
}

/// One that no rule would single out: not small, not round, and not at a power of two.
fn is_odd_number(value: &str) -> bool {
    value.parse::<u64>().is_ok_and(|number| {
        let is_at_a_power_of_two = [number, number.saturating_add(1)].iter().any(|near| near.is_power_of_two());
        number >= 10_000 && !number.is_multiple_of(100) && !is_at_a_power_of_two
    })
}
