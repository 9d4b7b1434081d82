//! Starting points for a spec. What stands in angle brackets is for the author to fill in; the linter points at each.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Template {
    pub name: &'static str,
    pub text: &'static str,
}

pub const TEMPLATES: &[Template] = &[
    Template { name: "Feature", text: include_str!("feature.md") },
    Template { name: "Bug fix", text: include_str!("bug-fix.md") },
    Template { name: "Refactor", text: include_str!("refactor.md") },
    Template { name: "Migration", text: include_str!("migration.md") },
    Template { name: "Publish", text: include_str!("publish.md") },
];
