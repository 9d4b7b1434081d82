//! Budgets as people write them.

use proofboard_domain::{
    lint::{Inheritance, Settings, lint_with},
    spec::{Spec, read_budget},
};

fn of(text: &str) -> String {
    Spec::parse(&format!("# Goal\n\n{text}\n")).contract.budget.to_string()
}

#[test]
fn a_budget_reads_in_each_language_and_wording() {
    for (text, budget) in [
        ("## Stop\n- Budget: 6 cycles, 20 min per cycle, 2M tokens.", "6 cycles, 20 min per cycle, 2M tokens"),
        ("- **Tetos:** 10 ciclos × 30 min", "10 cycles, 30 min per cycle"),
        ("## Budget\n- 1h30m\n- 1,500,000 tokens\n- 300 model calls", "1 h 30 min, 1.5M tokens, 300 model calls"),
        ("## Stop\nStop after at most 4 iterations of 45s each.", "4 cycles, 45 s per cycle"),
        ("Presupuesto: 5 intentos, 2 horas, 200.000 tokens", "5 cycles, 2 h, 200k tokens"),
        ("## 预算\n最多 5 轮，每轮 20 分钟，50 万 token", "5 cycles, 20 min per cycle, 500k tokens"),
        ("Budget: 20m/cycle;\u{a0}500k\u{a0}tokens", "20 min per cycle, 500k tokens"),
        ("Max iterations: 10", "10 cycles"),
    ] {
        assert_eq!(of(text), budget, "{text}");
    }
}

#[test]
fn what_is_about_a_stall_or_the_product_is_no_budget() {
    for text in [
        "## Stop\n- Stop after 3 attempts with no progress.",
        "## Budget\n- The page loads in 2 s\n- 200 ms, 50 KB",
        "## Outcome\nA session lasts 30 minutes, and has 2 tokens.",
    ] {
        assert_eq!(of(text), "", "{text}");
    }
}

#[test]
fn a_budget_reads_back_as_it_is_shown() {
    let shown = "12 cycles, 1 min 30 s per cycle, 2 h 5 min, 2.5M tokens, 1 model call";

    assert_eq!(read_budget(shown).to_string(), shown);
}

#[test]
fn the_projects_budget_fills_what_the_spec_leaves_open() {
    let inherited = Inheritance { budget: "9 cycles, 1M tokens".to_owned(), ..Inheritance::default() };
    let settings = Settings { inherited, ..Settings::default() };

    assert_eq!(lint_with("Budget: 2 cycles", &settings).contract.budget.to_string(), "2 cycles, 1M tokens");
    assert!(lint_with("# Goal", &settings).diagnostics.iter().all(|found| found.code != "missing-budget"));
    assert!(
        Inheritance { budget: "plenty".to_owned(), ..Inheritance::default() }.fault().unwrap().contains("is no budget")
    );
}
