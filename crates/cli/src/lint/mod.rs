//! `proofboard lint`: what an agent could get away with under a spec.

mod json;
mod paths;
mod policy;
mod sarif;
mod show;

use std::path::{Path, PathBuf};

use proofboard_domain::lint::{self, Enforcement, RULES, Report, Rule, Settings, Stack};

pub(crate) use self::{
    paths::{files_in, name},
    policy::{contract_of, settings},
};
use crate::{
    Answer, Error, files,
    terminal::{self, Text},
};

#[derive(Debug, clap::Args)]
pub struct Lint {
    /// A spec, a folder of specs, or `-` for standard input
    #[arg(value_name = "FILE", required_unless_present = "explain")]
    files: Vec<PathBuf>,
    /// Apply the safe fixes and save each file as UTF-8. Standard input is printed, mended
    #[arg(long)]
    fix: bool,
    /// Print the findings as SARIF 2.1.0
    #[arg(long)]
    sarif: bool,
    /// Say why a rule matters, with an example
    #[arg(long, value_name = "CODE", value_parser = rule, conflicts_with_all = ["files", "fix", "sarif"])]
    explain: Option<&'static Rule>,
    /// Write fixes for cargo, npm, pytest, go or maven [default: told from the spec's commands]
    #[arg(long, value_parser = stack)]
    stack: Option<Stack>,
    /// Use the severities and inherited criteria of this file, as `project policy export` writes it
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// Make a rule an error
    #[arg(long, value_name = "CODE", value_parser = rule)]
    deny: Vec<&'static Rule>,
    /// Switch a rule off
    #[arg(long, value_name = "CODE", value_parser = adjustable_rule)]
    allow: Vec<&'static Rule>,
}

/// One spec and what was found in it.
struct Linted {
    path: String,
    text: String,
    report: Report,
    /// The codes of the findings that `--fix` mended.
    fixed: Vec<&'static str>,
}

impl Lint {
    pub(crate) fn run(self) -> Result<Answer, Error> {
        if let Some(rule) = self.explain {
            return Ok(Answer::yes(&json::Explanation::of(rule), show::explanation(rule)));
        }
        let settings = self.settings()?;
        let paths = paths::specs(&self.files)?;
        // All are read before any is changed.
        let texts = paths.iter().map(|path| files::read_text(path)).collect::<Result<Vec<_>, _>>()?;
        let specs = paths
            .iter()
            .zip(texts)
            .map(|(path, text)| self.lint(path, text, &settings))
            .collect::<Result<Vec<_>, _>>()?;

        let ready = specs.iter().all(|spec| spec.report.ready);
        if self.sarif {
            let log = sarif::log(&specs);
            return Ok(Answer::new(ready, &log, Text::line(terminal::json(&log))));
        }
        let text = match specs.as_slice() {
            [only] if self.fix && only.path == "-" => Text::line(only.text.trim_end_matches(['\r', '\n'])),
            _ => show::findings(&specs),
        };
        Ok(Answer::new(ready, &json::Files::of(&specs), text))
    }

    fn lint(&self, path: &Path, text: String, settings: &Settings) -> Result<Linted, Error> {
        let (text, fixed) = if self.fix { lint::fix_all(&text, settings) } else { (text, Vec::new()) };
        if !fixed.is_empty() && path != Path::new("-") {
            std::fs::write(path, &text).map_err(|error| files::unwritable(path, &error))?;
        }
        Ok(Linted { path: path.display().to_string(), report: lint::lint_with(&text, settings), text, fixed })
    }

    /// Options win over the policy.
    fn settings(&self) -> Result<Settings, Error> {
        let mut settings = self.policy.as_deref().map(policy::settings).transpose()?.unwrap_or_default();
        let denied = self.deny.iter().map(|rule| (rule.code.to_owned(), Enforcement::Error));
        let allowed = self.allow.iter().map(|rule| (rule.code.to_owned(), Enforcement::Off));
        settings.severities.extend(allowed.chain(denied));
        Ok(Settings { stack: self.stack.or(settings.stack), ..settings })
    }
}

fn rule(code: &str) -> Result<&'static Rule, String> {
    let codes = || RULES.iter().map(|rule| rule.code).collect::<Vec<_>>().join(", ");
    Rule::with_code(code).ok_or_else(|| format!("no rule has this code. The codes are: {}", codes()))
}

fn adjustable_rule(code: &str) -> Result<&'static Rule, String> {
    let fixed = || "this rule is always an error. A spec can exempt a class, with its reason in the file".to_owned();
    Some(rule(code)?).filter(|rule| rule.is_adjustable()).ok_or_else(fixed)
}

fn stack(name: &str) -> Result<Stack, &'static str> {
    name.parse().map_err(|_| "choose cargo, npm, pytest, go or maven")
}
