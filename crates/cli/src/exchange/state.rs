//! state.md: the state, its next safe action, and which task it was exported from.

use proofboard_api::imports::Exporter;
use proofboard_domain::{notes::State, time::Timestamp};

const OWN_HEADING: &str = "## Next safe action";
const NEXT: [&str; 5] = ["next safe action", "next action", "como retomar", "cómo retomar", "próxima ação"];
const MARK: &str = "<!-- proofboard: exported from ";

pub fn write(Exporter { id, created_at }: &Exporter, state: &State) -> String {
    let text = format!("{}\n\n{OWN_HEADING}\n\n{}", state.text.trim(), state.next.trim());
    format!("{}\n\n{MARK}{id} of {created_at} -->\n", text.trim())
}

pub fn read(file: &str) -> (Option<State>, Option<Exporter>) {
    let marked = file.rsplit_once(MARK).and_then(|(before, rest)| Some((before, rest.split_once("-->")?)));
    let exporter = marked.and_then(|(_, (mark, _))| {
        let (id, time) = mark.trim().split_once(" of ")?;
        Some(Exporter { id: id.parse().ok()?, created_at: Timestamp::from(humantime::parse_rfc3339(time).ok()?) })
    });
    let file = marked.map_or(file.to_owned(), |(before, (_, after))| format!("{before}{}", after.trim_start()));
    let (text, next) = match file.rsplit_once(OWN_HEADING).filter(|_| marked.is_some()) {
        Some((text, next)) => (text.to_owned(), next.to_owned()),
        None => split(&file),
    };
    let state = State { text: text.trim().to_owned(), next: next.trim().to_owned(), head: None };
    (Some(state).filter(|state| *state != State::default()), exporter)
}

/// The next action is its heading's whole section, or what follows its label up to a blank line or the next label.
fn split(file: &str) -> (String, String) {
    let lines: Vec<&str> = file.lines().collect();
    let mut is_code = false;
    let mut is_prose = |line: &str| {
        let is_a_fence = ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
        is_code ^= is_a_fence;
        !is_code && !is_a_fence
    };
    let prose: Vec<(usize, &str)> = lines.iter().copied().enumerate().filter(|(_, line)| is_prose(line)).collect();
    let name = |line: &str| line.replace('\u{a0}', " ").trim_start_matches(['#', '*', '-', '_', ' ']).to_lowercase();
    let Some(&(start, _)) = prose.iter().rfind(|(_, line)| NEXT.iter().any(|next| name(line).starts_with(next))) else {
        return (file.to_owned(), String::new());
    };
    let level = |line: &str| line.chars().take_while(|c| *c == '#').count();
    let ends_it = |line: &str| match level(lines[start]) {
        0 => line.trim().is_empty() || level(line) > 0 || line.trim_start_matches(['-', ' ']).starts_with("**"),
        own => (1..=own).contains(&level(line)),
    };
    let end =
        prose.iter().find(|(index, line)| *index > start && ends_it(line)).map_or(lines.len(), |(index, _)| *index);
    let beside = lines[start].split_once(':').map_or("", |(_, rest)| rest.trim_start_matches(['*', '_']));
    ([&lines[..start], &lines[end..]].concat().join("\n"), [&[beside], &lines[start + 1..end]].concat().join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_action_is_found_under_a_heading_or_after_a_label() {
        for file in [
            "## Funciona\na\n## Como retomar\nrode x\n## Falta\nb",
            "## Funciona\na\n- **Como retomar:** rode x\n## Falta\nb",
        ] {
            let state = read(file).0.unwrap();

            assert_eq!((state.text.as_str(), state.next.as_str()), ("## Funciona\na\n## Falta\nb", "rode x"));
        }
    }

    #[test]
    fn the_next_action_keeps_its_code_and_subheadings() {
        let next = "```sh\n# suba\n./init.sh\n```\n### Depois\nteste";

        assert_eq!(read(&format!("## Como retomar\n{next}\n## Falta\nb")).0.unwrap().next, next);
    }

    #[test]
    fn a_state_comes_back_as_it_was_written() {
        let id = Exporter { id: "SHOP-3".parse().unwrap(), created_at: Timestamp(1_700_000_000_123) };
        let text = "Next action: none\n# Works".to_owned();
        let state = State { text, next: "# run it\n\nthen look".to_owned(), head: None };

        assert_eq!(read(&write(&id, &state)), (Some(state), Some(id.clone())));
        assert_eq!(read(&write(&id, &State::default())), (None, Some(id)));
    }
}
