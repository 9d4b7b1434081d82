//! Turns what a running agent prints as JSON into what a person wants to watch: its words, and the tools that it calls.

use proofboard_domain::words::shorten;

use super::Fields;

/// Any other line stays as it is. An event that says nothing of interest gives none.
pub fn narrate(line: &str) -> Option<String> {
    let Some(event) = Fields::of(line) else { return Some(line.to_owned()) };
    let told = match event.kind() {
        "assistant" => {
            let blocks: Vec<Fields> = event.object("message")?.get("content")?;
            blocks.iter().filter_map(block).collect::<Vec<_>>().join("\n")
        }
        "result" => event.text("result").or_else(|| event.text("subtype"))?,
        "system" if event.get("subtype") == Some("compact_boundary") => "(The context was compacted.)".to_owned(),
        "item.started" => called("shell", &event.object("item")?.text("command")?),
        "item.completed" => event.object("item").filter(|item| item.kind() == "agent_message")?.text("text")?,
        "turn.failed" => event.object("error")?.text("message")?,
        "error" => event.text("message").unwrap_or_else(|| line.to_owned()),
        "user" | "system" | "stream_event" | "rate_limit_event" | "item.updated" => return None,
        "thread.started" | "turn.started" | "turn.completed" => return None,
        _ => line.to_owned(),
    };
    Some(told).filter(|told| !told.is_empty())
}

fn block(block: &Fields) -> Option<String> {
    match block.kind() {
        "text" => block.text("text"),
        "tool_use" => {
            let input = block.object("input").unwrap_or_default();
            let subject =
                ["command", "file_path", "pattern", "url", "description"].iter().find_map(|name| input.text(name));
            Some(called(&block.text("name")?, &subject.unwrap_or_default()))
        }
        _ => None,
    }
}

fn called(tool: &str, subject: &str) -> String {
    format!("→ {tool} {}", shorten(&subject.replace('\n', " "), 200)).trim_end().to_owned()
}

/// Whether the line is what an agent prints when its provider turns it away.
pub fn is_a_refusal(line: &str) -> bool {
    pattern!(
        r"(?ix) ^\W* (error:\s*)? (
            (claude\s(ai\s)?usage | [\w-]+)\slimit\sreached | you.ve\s(hit|reached)\syour\s.{0,30}limit
            | you.re\sout\sof\s.{0,20}(usage|credits) | credit\sbalance\sis\stoo\slow | api\serror:\s429
        )"
    )
    .is_match(line)
}

/// The same in any words, which is enough if the agent has failed.
pub fn names_a_limit(line: &str) -> bool {
    is_a_refusal(line)
        || pattern!(r"(?i)(usage|rate)[ _]limit|limit reached|quota|credit balance|out of credits|too many requests")
            .is_match(line)
}
