//! The made-up texts of one task. They follow from its seed, so every run has the same project.

use anyhow::Result;
use fastrand::Rng;
use proofboard_domain::{facts::Position, ids::Revision};

const VERBS: [&str; 8] = ["Add", "Fix", "Speed up", "Export", "Validate", "Translate", "Cache", "Simplify"];
const THINGS: [&str; 12] = [
    "discounts",
    "refunds",
    "invoices",
    "shipping",
    "receipts",
    "taxes",
    "stock",
    "accounts",
    "coupons",
    "orders",
    "baskets",
    "payments",
];
const PLACES: [&str; 6] = ["checkout", "the admin pages", "the mobile app", "the nightly job", "the API", "reports"];
const MODULES: u32 = 2000;

pub struct Work {
    pub seed: u32,
    pub title: String,
    pub thing: &'static str,
    module: String,
}

impl Work {
    pub fn new(seed: u32) -> Self {
        let mut rng = Rng::with_seed(seed.into());
        let mut pick = |words: &[&'static str]| words[rng.usize(..words.len())];
        let (verb, thing, place) = (pick(&VERBS), pick(&THINGS), pick(&PLACES));
        let module = format!("{thing}_{}", rng.u32(..MODULES));
        Self { seed, title: format!("{verb} {thing} in {place}"), thing, module }
    }

    pub fn outcome(&self) -> String {
        let Self { thing, module, seed, .. } = self;
        format!(
            "Customers see the right {thing} whatever their currency, and support no longer mends them by hand. \
             The change is in `src/{module}.js`, and ticket R{seed} has the examples."
        )
    }

    pub fn criteria(&self) -> [String; 3] {
        [
            format!("functionality `npm test -- {}` → 0 failures", self.module),
            "regression `npm test` → 0 failures".to_owned(),
            "limit `git diff --stat --diff-filter=MD -- tests/` → empty".to_owned(),
        ]
    }

    pub fn spec(&self) -> String {
        let (title, outcome, [one, two, three]) = (&self.title, self.outcome(), self.criteria());
        format!(
            "# {title}\n\n## Outcome\n{outcome}\n\n## Acceptance criteria\n1. {one}\n2. {two}\n3. {three}\n\n\
             ## Out of scope\n- The old checkout.\n\n## Budget\n10 cycles\n"
        )
    }

    pub fn plan(&self) -> String {
        format!("1. Read `src/{}.js`.\n2. Write the failing test.\n3. Change the code until it passes.\n", self.module)
    }

    pub fn position(&self) -> Result<Position> {
        let revision =
            |number: u64| format!("{:016x}{number:024x}", Rng::with_seed(number).u64(..)).parse::<Revision>();
        let base = revision(u64::from(self.seed / 50))?;
        Ok(Position { head: revision(u64::from(self.seed) << 32)?, merge_base: base.clone(), tip: base.clone(), base })
    }

    pub fn diff(&self) -> String {
        let (path, lines) = (format!("src/{}.js", self.module), 3 + self.seed % 40);
        let added: String =
            (0..lines).map(|line| format!("+  total = adjust(total, rates[{}]);\n", self.seed + line)).collect();
        format!(
            "diff --git a/{path} b/{path}\n--- a/{path}\n+++ b/{path}\n@@ -1,2 +1,{} @@\n {{\n{added} }}\n",
            lines + 2
        )
    }

    /// What a criterion prints. Logs with the same `variant` are the same bytes.
    pub fn log(criterion: u32, passes: bool, variant: u32) -> String {
        if criterion == 3 {
            return String::new();
        }
        let tests: String = (1..40).map(|test| format!("ok {test} - case {test} of suite {variant}\n")).collect();
        format!("TAP version 13\n{tests}{} 40 - the new case\n1..40\n", if passes { "ok" } else { "not ok" })
    }
}
