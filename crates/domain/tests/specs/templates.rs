//! The templates that the editor offers.

use proofboard_domain::{lint::lint, templates::TEMPLATES};

use crate::codes;

#[test]
fn an_unfilled_template_is_not_ready() {
    for template in TEMPLATES {
        let found = codes(template.text);

        assert!(found.starts_with(&["missing-outcome", "missing-functionality"]), "{}: {found:?}", template.name);
        assert_eq!(
            found.iter().filter(|code| **code == "placeholder").count(),
            blanks(template.text),
            "{}",
            template.name
        );
    }
}

#[test]
fn a_filled_template_has_no_finding() {
    for template in TEMPLATES {
        let mut text = template.text.replace("<address of the published version>", "https://example.com/v2");
        while let Some((before, (_, after))) =
            text.split_once('<').and_then(|(before, rest)| Some((before, rest.split_once('>')?)))
        {
            text = format!("{before}make case-{}{after}", before.len());
        }

        assert_eq!(codes(&text), [""; 0], "{}", template.name);
        assert!(lint(&text).ready);
    }
}

fn blanks(text: &str) -> usize {
    text.lines().filter(|line| line.contains('<')).count()
}
