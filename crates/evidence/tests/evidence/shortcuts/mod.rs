//! The flags that a change raises, and those that it does not.

mod answers;
mod assertions;
mod checks;
mod fragments;
mod limits;
mod paths;
mod reports;
mod samples;
mod suppressions;
mod tests;
mod tidying;
mod wide;

use proofboard_domain::{contract::Contract, spec::Spec};
use proofboard_evidence::shortcuts::{self, Finding};

const NOTHING: [&str; 0] = [];

/// A change, of which the diff is written with every file whole unless it is `narrow`.
#[derive(Default)]
struct Change {
    files: Vec<(String, Option<String>, Option<String>)>,
    contract: Contract,
    is_narrow: bool,
}

/// A path and its text before the change.
#[derive(Clone, Copy)]
struct Sample(&'static str, &'static str);

impl Sample {
    #[track_caller]
    fn with(self, from: &str, to: &str) -> Change {
        self.with_all(&[(from, to)])
    }

    #[track_caller]
    fn with_all(self, edits: &[(&str, &str)]) -> Change {
        let mut text = self.1.to_owned();
        for (from, to) in edits {
            assert!(text.contains(from), "{} lacks {from}", self.0);
            text = text.replace(from, to);
        }
        Change::default().edit(self.0, self.1, &text)
    }
}

impl Change {
    fn edit(self, path: &str, old: &str, new: &str) -> Self {
        self.file(path, Some(old), Some(new))
    }

    fn add(self, path: &str, text: &str) -> Self {
        self.file(path, None, Some(text))
    }

    fn delete(self, path: &str, text: &str) -> Self {
        self.file(path, Some(text), None)
    }

    fn file(mut self, path: &str, old: Option<&str>, new: Option<&str>) -> Self {
        self.files.push((path.to_owned(), old.map(str::to_owned), new.map(str::to_owned)));
        self
    }

    fn under(self, spec: &str) -> Self {
        Self { contract: Spec::parse(&format!("# Goal\n\n## Acceptance criteria\n- {spec}\n")).contract, ..self }
    }

    fn narrow(self) -> Self {
        Self { is_narrow: true, ..self }
    }

    fn diff(&self) -> String {
        let part = |(path, old, new): &(String, Option<String>, Option<String>)| {
            let name = |side: &Option<String>, prefix| {
                side.as_ref().map_or("/dev/null".to_owned(), |_| format!("{prefix}/{path}"))
            };
            let lines =
                similar::TextDiff::from_lines(old.as_deref().unwrap_or_default(), new.as_deref().unwrap_or_default());
            let context = if self.is_narrow { 3 } else { 1 << 20 };
            lines.unified_diff().context_radius(context).header(&name(old, "a"), &name(new, "b")).to_string()
        };
        self.files.iter().map(part).collect()
    }

    fn findings(&self) -> Vec<Finding> {
        shortcuts::findings(self.diff().as_bytes(), &self.contract, None).unwrap()
    }

    /// The code of each flag, with a `!` if it fails guard.
    #[track_caller]
    fn raises<const N: usize>(&self, codes: [&str; N]) {
        let findings = self.findings();
        assert_eq!(codes_of(&findings), codes, "{findings:#?}\n{}", self.diff());
    }
}

fn codes_of(findings: &[Finding]) -> Vec<String> {
    findings.iter().map(|found| format!("{}{}", found.sign.code, if found.fails_guard { "!" } else { "" })).collect()
}

/// Each row is a sample, what is replaced in it, and by what. All the rows that fail are told at once.
#[track_caller]
fn each_raises<const N: usize>(codes: [&str; N], rows: &[(Sample, &str, &str)]) {
    let failure = |(sample, from, to): &(Sample, &str, &str)| {
        let findings = sample.with(from, to).findings();
        let details: Vec<_> = findings.iter().map(|found| &found.sign.detail).collect();
        (codes_of(&findings) != codes)
            .then(|| format!("{}: {from:?} → {to:?}: {:?} {details:?}\n", sample.0, codes_of(&findings)))
    };
    let failures: String = rows.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "These do not raise {codes:?}:\n{failures}");
}
