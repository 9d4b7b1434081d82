//! The time to lint grows with the text's length, and no faster.

use std::time::{Duration, Instant};

use proofboard_domain::{
    lint::lint,
    spec::{MAX_BYTES, Spec, drift, highlight},
};

use crate::FULL;

/// Repeated, each of these would make some careless loop quadratic. What stands before `¦` is written once.
#[rustfmt::skip]
const HARD: &[&str] = &[
    "¦`", "¦``a` ", "¦<!--", "¦<!-- a -->", "¦(", "¦**", "¦\"a' ", "¦a\n", "¦→ ", "¦#\n", "¦```\n",
    "¦Done when:\n", "¦- `npm test` → 0 failures\n", "¦- `true` → passes\n", "¦- it feels good\n",
    "¦ - Given a\n - Then b\n", "¦not ", "¦<!-- proofboard: allow a: b -->\n", "- ¦`npm test` and ", "- ¦`a` ",
    "- ¦`npm test` → passes; ", "- ¦never `npm test` ", "- `npm test` ¦(a) ", "- `npm test` ¦(", "- npm ¦a ",
    "- npm test ¦A=1 ", "- ¦<a ", "|a|\n|-|\n¦|`a b`", "```sh\n¦cd a\n", "```sh\n¦a \\\n", "```sh\n¦npm test\n",
    "- a:\n¦  - `npm test`\n", "¦- `./check.sh`\n- `git diff a` → empty\n", "## Setup\n¦- `a`\n",
    "## Constraints\n¦- Do not touch it\n", "¦TOKEN=a1b2c3d4e5f6 ",
];

fn least_time(text: &str, runs: usize, work: impl Fn(&str)) -> Duration {
    let time = |_| {
        let start = Instant::now();
        work(text);
        start.elapsed()
    };
    (0..runs).map(time).min().unwrap_or_default()
}

fn keystroke(text: &str) {
    std::hint::black_box((lint(text), highlight(text)));
}

/// Sixteen times the text takes 256 times as long if the cost is quadratic. A busy machine gets three tries.
fn is_linear(once: &str, repeated: &str, work: fn(&str)) -> bool {
    let long = if cfg!(debug_assertions) { 12_000 } else { MAX_BYTES };
    let time = |bytes: usize| {
        least_time(&format!("## Acceptance\n{once}{}", repeated.repeat(bytes / repeated.len())), 1, work)
    };
    (0..3).any(|_| time(long) < time(long / 16) * 48)
}

#[test]
fn linting_is_linear() {
    for (once, repeated) in HARD.iter().filter_map(|hard| hard.split_once('¦')) {
        assert!(is_linear(once, repeated, keystroke), "{once:?} and many {repeated:?}");
    }
}

#[test]
fn comparing_versions_is_linear() {
    let compare = |text: &str| drop(drift(&Spec::parse(text), &Spec::parse(&text.replace("old", "new"))));

    assert!(is_linear(&"- the old one\n".repeat(100), "- the old one\n", compare));
}

#[test]
#[ignore = "a benchmark: run it with --release"]
fn a_keystroke_in_10_kb_takes_less_than_a_frame() {
    let text = FULL.repeat(10_000_usize.div_ceil(FULL.len()));

    let time = least_time(&text, 50, keystroke);

    println!("{} bytes, {} criteria: {time:?}", text.len(), Spec::parse(&text).contract.criteria.len());
    assert!(time < Duration::from_millis(16));
}
