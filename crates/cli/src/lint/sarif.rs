//! Findings as SARIF 2.1.0, which code hosts and editors show beside the line.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use proofboard_domain::{
    lint::{Diagnostic, RULES, Rule},
    spec::Positions,
};
use serde_json::{Value, json};

use super::Linted;

const ESCAPED_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn log(specs: &[Linted]) -> Value {
    let rules: Vec<Value> = RULES.iter().copied().map(rule).collect();
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "proofboard", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "columnKind": "unicodeCodePoints",
            "results": specs.iter().flat_map(results).collect::<Vec<_>>(),
        }],
    })
}

fn rule(rule: &Rule) -> Value {
    json!({
        "id": rule.code,
        "shortDescription": { "text": rule.title },
        "fullDescription": { "text": rule.explanation },
        "defaultConfiguration": { "level": rule.severity },
    })
}

fn results(spec: &Linted) -> Vec<Value> {
    let uri = utf8_percent_encode(spec.path.trim_start_matches("./"), ESCAPED_IN_A_PATH).to_string();
    let positions = Positions::new(&spec.text);
    let result = |found: &Diagnostic| {
        let region = json!({
            "startLine": found.line,
            "startColumn": found.column,
            "endLine": positions.line(found.range.end),
            "endColumn": positions.column(found.range.end),
        });
        json!({
            "ruleId": found.code,
            "level": found.severity,
            "message": { "text": format!("{}. {}", found.title, found.message) },
            "locations": [{ "physicalLocation": { "artifactLocation": { "uri": uri }, "region": region } }],
        })
    };
    spec.report.diagnostics.iter().map(result).collect()
}
