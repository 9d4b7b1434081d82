//! A plan is Markdown. Its steps are what the gate to Build counts.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// Counts the outermost list items that say something. A plan with no list has a step for each paragraph.
pub fn steps(plan: &str) -> u32 {
    let (mut items, mut paragraphs) = (0, 0);
    let (mut depth, mut has_text) = (0, false);
    // Text pasted from a chat or a web page has no-break spaces after its list markers.
    for event in Parser::new_ext(&plan.replace('\u{a0}', " "), Options::ENABLE_TASKLISTS) {
        match event {
            Event::Start(Tag::Item) => {
                has_text &= depth > 0;
                depth += 1;
            }
            Event::End(TagEnd::Item) => {
                depth -= 1;
                items += u32::from(depth == 0 && has_text);
            }
            Event::Start(Tag::Paragraph) if depth == 0 => has_text = false,
            Event::End(TagEnd::Paragraph) if depth == 0 => paragraphs += u32::from(has_text),
            Event::Text(text) | Event::Code(text) => has_text |= text.chars().any(char::is_alphanumeric),
            _ => {}
        }
    }
    if items > 0 { items } else { paragraphs }
}

#[cfg(test)]
mod tests {
    use super::steps;

    #[test]
    fn steps_are_the_outermost_items() {
        assert_eq!(steps("# Plan\n\nFirst a word.\n\n1. Read\n   - the cart\n2. Write\n- [ ] Test\n"), 3);
    }

    #[test]
    fn no_break_spaces_are_spaces() {
        assert_eq!(steps("1.\u{a0}Read\n2.\u{a0}Write\n"), 2);
    }

    #[test]
    fn a_plan_in_prose_has_a_step_for_each_paragraph() {
        assert_eq!(steps("Round once, at the end.\r\n\r\nAdd a test.\r\n"), 2);
    }

    #[test]
    fn headings_and_empty_items_are_no_steps() {
        assert_eq!(steps("# Plan\n\n## Steps\n1.\n- [ ] ...\n\n<!-- later -->\n"), 0);
    }
}
