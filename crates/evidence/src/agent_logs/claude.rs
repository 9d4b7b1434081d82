//! Claude Code: a session's log, and what `claude -p` prints as JSON.

use std::{
    collections::{BTreeMap, HashMap},
    mem,
};

use proofboard_domain::usage::Usage;

use super::{Fields, Tokens, add};

/// The lines of one call lie close together, so only the latest calls are remembered, and memory stays flat.
const REMEMBERED_CALLS: usize = 50_000;

#[derive(Default)]
pub struct Tally {
    figures: Option<Usage>,
    /// By `message.id`, in two generations.
    calls: [HashMap<String, Tokens>; 2],
    of_calls: Option<Tokens>,
    /// The totals that `claude -p` gives at its end, which also cover what its subagents used.
    of_result: Option<Tokens>,
}

impl Tally {
    pub fn take(&mut self, record: &Fields) {
        match (record.kind(), record.object("message")) {
            ("result", _) => self.result(record),
            ("system", _) if record.get("subtype") == Some("compact_boundary") => {
                add(&mut self.figures(record).compactions, 1)
            }
            ("user", Some(message)) => self.prompt(record, &message),
            (_, Some(message)) => self.call(record, &message),
            _ => {}
        }
    }

    pub fn usage(&self) -> Option<Usage> {
        let tokens = self.of_calls.into_iter().chain(self.of_result).reduce(|one, other| one.with(other, u64::max));
        let Usage { input_tokens, cached_tokens, output_tokens, .. } = Tokens::usage(tokens);
        Some(Usage { input_tokens, cached_tokens, output_tokens, ..self.figures.clone()? })
    }

    fn figures(&mut self, record: &Fields) -> &mut Usage {
        let figures = self.figures.get_or_insert_default();
        if figures.session.is_none() {
            // A subagent has a log of its own, under its parent's session.
            let subagent = record.text("agentId").filter(|_| record.is_set("isSidechain"));
            let session = record.text("sessionId").or_else(|| record.text("session_id"));
            figures.session = session.map(|session| session + &subagent.map(|id| format!("/{id}")).unwrap_or_default());
        }
        figures
    }

    /// What the user types and what tools print both come as the user's messages.
    fn prompt(&mut self, record: &Fields, message: &Fields) {
        let blocks: Vec<Fields> = message.get("content").unwrap_or_default();
        let outputs: Vec<u64> =
            blocks.iter().filter(|it| it.kind() == "tool_result").map(|it| it.length("content")).collect();
        let figures = self.figures(record);
        add(&mut figures.compactions, 0);
        add(&mut figures.tool_output_bytes, outputs.iter().sum());
        if outputs.is_empty() && !record.is_set("isMeta") && !record.is_set("isCompactSummary") {
            add(&mut figures.turns, 1);
        }
    }

    /// One call is written once for each block of its answer, with a count that grows.
    fn call(&mut self, record: &Fields, message: &Fields) {
        let Some(usage) = message.object("usage").filter(|_| message.get("model") != Some("<synthetic>")) else {
            return;
        };
        let (id, tokens) = (message.text("id"), counted(&usage));
        let known = id.as_ref().and_then(|id| self.calls.iter().find_map(|calls| calls.get(id)).copied());
        let figures = self.figures(record);
        add(&mut figures.calls, u64::from(known.is_none()));
        add(&mut figures.compactions, 0);

        let known = known.unwrap_or_default();
        tokens.with(known, u64::saturating_sub).add_to(&mut self.of_calls);
        self.calls[0].extend(id.map(|id| (id, tokens.with(known, u64::max))));
        if self.calls[0].len() >= REMEMBERED_CALLS {
            self.calls[1] = mem::take(&mut self.calls[0]);
        }
    }

    fn result(&mut self, record: &Fields) {
        let models: BTreeMap<String, Fields> = record.get("modelUsage").unwrap_or_default();
        let names = ["inputTokens", "cacheCreationInputTokens", "cacheReadInputTokens", "outputTokens"];
        let of_models = models.values().map(|model| tokens(model, names)).reduce(|a, b| a.with(b, u64::saturating_add));
        let Some(tokens) = of_models.or_else(|| Some(counted(&record.object("usage")?))) else { return };
        self.of_result = Some(tokens.with(self.of_result.unwrap_or_default(), u64::max));
        let figures = self.figures(record);
        figures.calls = figures.calls.max(record.get("num_turns"));
        figures.duration_seconds = record.get::<u64>("duration_ms").map(|milliseconds| milliseconds / 1000);
    }
}

fn counted(usage: &Fields) -> Tokens {
    tokens(usage, ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens"])
}

/// Claude's own count of the input leaves the cache out.
fn tokens(usage: &Fields, names: [&str; 4]) -> Tokens {
    let [fresh, written, cached, output] = names.map(|name| usage.number(name));
    Tokens { input: fresh.saturating_add(written).saturating_add(cached), cached, output }
}
