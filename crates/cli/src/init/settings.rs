//! Adds Proofboard to an agent's settings, and leaves the rest of them as it is, in its order.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const HOOK: &str = "proofboard hook stop";

/// As `Value`, but an object keeps its order.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Json {
    Object(IndexMap<String, Json>),
    List(Vec<Json>),
    Plain(Value),
}

/// Each gives the file's new text, or none if it has Proofboard already. The error completes a sentence about the file.
pub type Edit = Result<Option<String>, String>;

pub fn with_hook(text: &str) -> Edit {
    let mut file = parse(text)?;
    let Json::List(hooks) = member(&mut file, "hooks")?.entry("Stop".to_owned()).or_insert(Json::List(Vec::new()))
    else {
        return Err("has a `hooks.Stop` that is no list.".to_owned());
    };
    if crate::terminal::json(hooks).contains(HOOK) {
        return Ok(None);
    }
    hooks.push(Json::Plain(json!({ "hooks": [{ "type": "command", "command": HOOK, "timeout": 600 }] })));
    Ok(Some(crate::terminal::json(&file) + "\n"))
}

pub fn with_server(text: &str, arguments: &[String]) -> Edit {
    let mut file = parse(text)?;
    let servers = member(&mut file, "mcpServers")?;
    if servers.contains_key("proofboard") {
        return Ok(None);
    }
    servers.insert("proofboard".to_owned(), Json::Plain(json!({ "command": "proofboard", "args": arguments })));
    Ok(Some(crate::terminal::json(&file) + "\n"))
}

/// Codex gives a server only the variables that its settings name.
pub fn with_server_in_toml(text: &str, arguments: &[String]) -> Edit {
    let parse = |text: &str| {
        text.parse::<toml::Table>().map_err(|error| {
            let line =
                text.bytes().take(error.span().map_or(0, |span| span.start)).filter(|it| *it == b'\n').count() + 1;
            format!("is not valid TOML: {}, on line {line}.", error.message())
        })
    };
    if parse(text)?.get("mcp_servers").is_some_and(|servers| servers.get("proofboard").is_some()) {
        return Ok(None);
    }
    let table = format!(
        "[mcp_servers.proofboard]\ncommand = \"proofboard\"\nargs = {arguments:?}\n\
         env_vars = [\"PROOFBOARD_URL\", \"PROOFBOARD_TOKEN\"]\ntool_timeout_sec = 1800\n"
    );
    let text = super::appended(text, &table);
    parse(&text)
        .map(|_| Some(text))
        .map_err(|_| "has its `mcp_servers` inline. Add Proofboard there by hand.".to_owned())
}

fn parse(text: &str) -> Result<Json, String> {
    serde_json::from_str(if text.trim().is_empty() { "{}" } else { text })
        .map_err(|error| format!("is not valid JSON: {error}."))
}

fn member<'a>(file: &'a mut Json, name: &str) -> Result<&'a mut IndexMap<String, Json>, String> {
    let Json::Object(fields) = file else { return Err("is no JSON object.".to_owned()) };
    match fields.entry(name.to_owned()).or_insert(Json::Object(IndexMap::new())) {
        Json::Object(fields) => Ok(fields),
        _ => Err(format!("has a `{name}` that is no object.")),
    }
}
