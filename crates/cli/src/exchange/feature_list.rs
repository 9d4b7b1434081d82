//! feature_list.json, in the shapes that harnesses write. Its word that a feature passes is no evidence.

use indexmap::IndexMap;
use proofboard_api::{
    imports::{Exporter, NewImport},
    tasks::Task,
};
use proofboard_domain::{
    checks::Verdict, contract::Criterion, ids::TaskId, notes::NoteKind, spec::Spec, stage::Stage, time::Timestamp,
    words,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::files;

// Names are compared in lower case, without `_`, `-` and spaces.
const LISTS: [&str; 7] = ["features", "featurelist", "tasks", "stories", "userstories", "items", "funcionalidades"];
const TITLES: [&str; 7] = ["title", "name", "feature", "summary", "titulo", "título", "nome"];
const DESCRIPTIONS: [&str; 3] = ["description", "descricao", "descrição"];
const STEPS: [&str; 8] =
    ["acceptance", "acceptancecriteria", "criteria", "verification", "steps", "teststeps", "verify", "passos"];
/// What changes as the work goes on, and so is no part of a spec.
const CLAIMS: [&str; 8] = ["passes", "passing", "status", "stage", "done", "completed", "evidence", "notes"];

#[derive(Serialize)]
pub struct Feature {
    id: TaskId,
    title: String,
    description: String,
    steps: Vec<String>,
    stage: Stage,
    pub passes: bool,
    /// The revision on which it passes.
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<String>,
    export: Receipt,
}

/// By this an import knows the task again, and that its entry was edited.
#[derive(Serialize, Deserialize)]
struct Receipt {
    created_at: Timestamp,
    digest: String,
}

impl Feature {
    pub fn of(task: &Task) -> Self {
        let (passes, description) = (is_proven(task), Spec::parse(&task.spec).outcome.unwrap_or(task.title.clone()));
        let steps: Vec<String> = task.contract.criteria.iter().map(step).collect();
        Self {
            export: Receipt { created_at: task.created_at, digest: digest(&task.title, &description, &steps) },
            id: task.id.clone(),
            title: task.title.clone(),
            description,
            steps,
            stage: task.stage,
            passes,
            evidence: task.delivery.as_ref().filter(|_| passes).map(|delivery| delivery.position.head.to_string()),
        }
    }
}

/// With the classes that its author wrote.
fn step(criterion: &Criterion) -> String {
    match criterion.classes.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ") {
        classes if classes.is_empty() || criterion.inferred => criterion.text.clone(),
        classes => format!("{classes}: {}", criterion.text),
    }
}

fn digest(title: &str, description: &str, steps: &[String]) -> String {
    files::name_for(&format!("{title} {description} {}", steps.join(" ")).split_whitespace().collect::<String>())
}

/// Each criterion has a passing check or a signature, and no flag is open. A waiver is no evidence.
fn is_proven(task: &Task) -> bool {
    let passes = |number| task.checks.iter().any(|it| it.criterion == number && it.judgement.verdict == Verdict::Pass);
    let is_signed = |number| task.signatures.iter().any(|signature| signature.criterion == number);
    task.stage >= Stage::Review
        && !task.contract.criteria.is_empty()
        && task.contract.criteria.iter().all(|criterion| passes(criterion.number) || is_signed(criterion.number))
        && task.flags.iter().all(|flag| flag.accepted.is_some())
}

/// One for each feature, with no origin or source yet. The error completes a sentence about the file.
pub fn read(json: &str) -> Result<Vec<NewImport>, String> {
    let file: Value = serde_json::from_str(json).map_err(|error| format!("is not valid JSON: {error}."))?;
    let list = entries(&file);
    let list = list.ok_or("is no feature list: it is neither an array, nor an object with the array `features`.")?;
    if list.is_empty() {
        return Err("lists no feature.".to_owned());
    }
    let unnamed =
        |index: usize| format!("cannot be imported: its feature {} has no title, name or description.", index + 1);
    list.iter().enumerate().map(|(index, entry)| feature(entry).ok_or_else(|| unnamed(index))).collect()
}

/// The features under a value, through any groups or phases, if it holds a list.
fn entries(value: &Value) -> Option<Vec<&Value>> {
    let members = match value {
        Value::Array(items) => return Some(items.iter().flat_map(|item| group(item).unwrap_or(vec![item])).collect()),
        other => other.as_object()?,
    };
    match LISTS.iter().find_map(|list| members.iter().find(|(name, _)| folded(name) == *list)) {
        Some((_, Value::Object(by_name))) if by_name.values().all(Value::is_object) => Some(by_name.values().collect()),
        Some((_, list)) => entries(list),
        None => {
            // With no known name, only one list of objects leaves no doubt.
            let mut lists = members.values().filter_map(entries).filter(|list| list.iter().any(|it| it.is_object()));
            lists.next().filter(|_| lists.next().is_none())
        }
    }
}

/// An entry that has features, and no steps or verdict of its own.
fn group(entry: &Value) -> Option<Vec<&Value>> {
    let has =
        |names: &[&str]| entry.as_object().is_some_and(|it| it.keys().any(|name| names.contains(&&*folded(name))));
    entries(entry)
        .filter(|list| has(&LISTS) && !has(&STEPS) && !has(&["passes"]) && list.iter().any(|it| it.is_object()))
}

fn folded(name: &str) -> String {
    name.to_lowercase().replace(['_', '-', ' '], "")
}

fn feature(entry: &Value) -> Option<NewImport> {
    let mut fields: IndexMap<&str, &Value> = match entry {
        Value::Object(fields) => fields.iter().map(|(name, value)| (name.as_str(), value)).collect(),
        text => [("description", text)].into_iter().filter(|_| text.is_string()).collect(),
    };
    fields.retain(|_, value| !one_line(value).is_empty());
    let mut take = |names: &[&str]| {
        let index = names.iter().find_map(|name| fields.keys().position(|key| folded(key) == *name))?;
        fields.shift_remove_index(index).map(|(_, value)| value)
    };
    let receipt = entry.get("export").and_then(|it| Receipt::deserialize(it).ok()).inspect(|_| _ = take(&["export"]));
    let (own_id, title, description) =
        (take(&["id"]).map(one_line), take(&TITLES).map(one_line), take(&DESCRIPTIONS).map(one_line));
    let (title, outcome) = (title.clone().or(description.clone())?, description.or(title)?);
    let steps = std::iter::from_fn(|| take(&STEPS));
    let steps: Vec<String> = steps
        .flat_map(|steps| steps.as_array().map_or(vec![one_line(steps)], |all| all.iter().map(one_line).collect()))
        .collect();

    let named = |(name, value): (&&str, &&Value)| format!("{name}: {}", one_line(value));
    let is_claim = |(name, _): &(&&str, &&Value)| CLAIMS.contains(&&*folded(name)) || name.ends_with("_at");
    let claims: Vec<String> =
        fields.iter().filter(is_claim).filter(|(_, value)| value.as_bool() != Some(false)).map(named).collect();
    let rest: Vec<String> = fields.iter().filter(|field| !is_claim(field)).map(named).collect();
    let section = |heading: &str, items: &[String]| match items {
        [] => String::new(),
        _ => format!("\n## {heading}\n{}", items.iter().map(|item| format!("- {item}\n")).collect::<String>()),
    };
    let claimed =
        (!claims.is_empty()).then(|| format!("The imported list says, with no check behind it: {}", claims.join("; ")));
    Some(NewImport {
        spec: format!(
            "# {}\n\n## Outcome\n{outcome}\n{}{}",
            words::shorten(&title, 200),
            section("Acceptance criteria", &steps),
            section("Notes", &rest)
        ),
        derived: true,
        edited: receipt.as_ref().is_some_and(|receipt| receipt.digest != digest(&title, &outcome, &steps)),
        exported_from: receipt
            .and_then(|it| Some(Exporter { id: own_id.as_ref()?.parse().ok()?, created_at: it.created_at })),
        notes: claimed.into_iter().map(|text| NoteKind::Progress.says(text)).collect(),
        own_id,
        ..NewImport::default()
    })
}

fn one_line(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().lines().map(str::trim).collect::<Vec<_>>().join(" "),
        Value::Array(items) => items.iter().map(one_line).collect::<Vec<_>>().join(", "),
        Value::Object(fields) => {
            fields.iter().map(|(name, value)| format!("{name}: {}", one_line(value))).collect::<Vec<_>>().join("; ")
        }
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn features_are_found_in_groups_and_under_other_names() {
        for list in [
            r#"[{"name": "Auth", "features": [{"name": "A"}, {"name": "B"}]}]"#,
            r#"{"tests": ["npm test"], "feature_list": [{"Title": "A"}, {"descricao": "B"}]}"#,
            r#"{"master": {"tasks": [{"title": "A"}, {"title": "B"}]}}"#,
            r#"{"features": {"a": {"name": "A"}, "b": {"name": "B"}}}"#,
            r#"{"phases": [{"features": [{"name": "A"}]}, {"features": [{"name": "B"}]}]}"#,
        ] {
            let titles: Vec<_> = read(list).unwrap().iter().filter_map(|new| Spec::parse(&new.spec).title).collect();

            assert_eq!(titles, ["A", "B"], "{list}");
        }
    }
}
