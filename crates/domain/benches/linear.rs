//! Shows that the time to lint grows with the text's length, and no faster: `cargo bench -p proofboard-domain`.

use std::{hint::black_box, time::Instant};

use proofboard_domain::{
    lint::lint,
    spec::{MAX_BYTES, Spec, drift},
};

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

/// Sixteen times the text takes about 16 times as long if the cost is linear, and 256 times if it is quadratic.
fn main() {
    let keystroke: fn(&str) = |text| drop(black_box(lint(text)));
    let compare: fn(&str) =
        |text| drop(black_box(drift(&Spec::parse(text), &Spec::parse(&text.replace("old", "new")))));
    let old = "- the old one\n".repeat(100);
    let linted =
        HARD.iter().filter_map(|hard| hard.split_once('¦')).map(|(once, repeated)| (once, repeated, keystroke));

    let (mut slowest, mut steepest) = (0.0_f64, 0.0_f64);
    for (once, repeated, work) in linted.chain([(old.as_str(), "- the old one\n", compare)]) {
        let text = |bytes: usize| format!("## Acceptance\n{once}{}", repeated.repeat(bytes / repeated.len()));
        let [short, long] = [MAX_BYTES / 16, MAX_BYTES].map(|bytes| least_milliseconds(&text(bytes), work));
        println!("{long:8.1} ms {:5.1} times  {repeated:?}", long / short);
        (slowest, steepest) = (slowest.max(long), steepest.max(long / short));
    }
    println!("1 MiB takes at most {slowest:.0} ms, and at most {steepest:.0} times as long as 64 KiB.");
}

fn least_milliseconds(text: &str, work: fn(&str)) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work(text);
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..3).map(time).fold(f64::INFINITY, f64::min)
}
