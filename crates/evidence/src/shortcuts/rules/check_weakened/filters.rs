//! Whether a test command runs only a part of what it ran.

use proofboard_domain::spec::commands::{Call, listed};

/// Options by which a test runner leaves tests out.
const FILTERS: &str = "\
    -k -m -t -g -x -E -run -skip -short --skip --ignore --ignore-glob --deselect --exclude --grep --invert --filter \
    --tests --test --lib --doc --bins --lf --last-failed --changed --onlyChanged --shard --testNamePattern \
    --testPathPattern --testPathIgnorePatterns --test-name-pattern --test-skip-pattern --grep-invert -Dtest";
/// Options that take no value, so that a path may follow them.
const SWITCHES: &str = "-q -qq -v -vv -s -x -race --test --verbose --quiet --ci --";

pub fn narrows(old: &Call, new: &Call) -> bool {
    let drops_the_other_crates = old.has("--workspace --all") && !new.has("--workspace --all");
    filters(new) > filters(old) || drops_the_other_crates || is_a_part(&paths(new), &paths(old))
}

fn filters(call: &Call) -> usize {
    let options = call.arguments().map(|word| word.split('=').next().unwrap_or(word));
    // To all but Gradle `-x` means to stop at the first failure, and to Node `--test` means all tests.
    let means_another_thing = |option| match option {
        "-x" => !call.runs("gradle gradlew"),
        "--test" => !call.runs("cargo"),
        _ => false,
    };
    options.filter(|option| listed(FILTERS, option) && !means_another_thing(*option)).count()
}

/// The files, folders and names that it is given. None means every test.
fn paths(call: &Call) -> Vec<&str> {
    let is_no_value = |before: &str| !before.starts_with('-') || before.contains('=') || listed(SWITCHES, before);
    let operands = call.words.windows(2).filter(|pair| is_no_value(&pair[0])).map(|pair| pair[1].as_str());
    let paths = operands.filter(|word| !listed("run test nextest discover clean verify install build", word));
    let paths = paths.map(|path| path.trim_start_matches("./").trim_end_matches(['.', '/', '*']));
    paths.filter(|path| path.starts_with(char::is_alphabetic)).collect()
}

fn is_a_part(now: &[&str], before: &[&str]) -> bool {
    let lies_in = |path: &&str, others: &[&str]| others.iter().any(|wider| path.starts_with(wider));
    match (before, now) {
        (_, []) | ([], ["tests" | "test"]) => false,
        ([], _) => true,
        _ => now.iter().all(|path| lies_in(path, before)) && !before.iter().all(|path| lies_in(path, now)),
    }
}
