//! What a command can show, judged by its words alone.

use super::{
    Call, Script, listed,
    programs::{BROWSER_RUNNERS, HYGIENE_TASKS, LINTERS, REPORTERS, TASK_RUNNERS, TEST_RUNNERS},
    recognize::task_name,
};

/// Options that choose among tests.
const FILTERS: &str = "-k -m -t -g -run --run --test --grep --filter --tests --testNamePattern --testPathPattern -Dtest -E \
    --lf --last-failed --doc --changed --onlyChanged --tag --exclude-tag";
/// With one of these a test runner runs no test, or succeeds whatever they do.
const DRY_RUNS: &str = "--collect-only --co --no-run --list --listTests --help --version -DskipTests -Dmaven.test.skip \
    -Dmaven.test.failure.ignore";
/// Operands that still mean "all of them".
const EVERYTHING: &str = "run test tests spec . ./... discover unittest nextest clean verify";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    WholeSuite,
    SomeTests,
    /// Lint, types, format or build: it says nothing of behaviour.
    Hygiene,
    /// Compares files with how they were.
    Guard,
    Other,
}

impl Script {
    pub fn shows(&self, purpose: Purpose) -> bool {
        self.any(|call| call.purpose() == purpose)
    }

    pub fn runs_tests(&self) -> bool {
        self.shows(Purpose::WholeSuite) || self.shows(Purpose::SomeTests)
    }

    pub fn is_only_hygiene(&self) -> bool {
        self.shows(Purpose::Hygiene) && !self.any(|call| call.purpose() != Purpose::Hygiene && !call.runs("cd"))
    }

    /// Whether its answer is what it prints, so that exit status 0 would say little.
    pub fn only_reports(&self) -> bool {
        let reports = |call: &Call| call.runs(REPORTERS) || call.searches() || call.is("git", "diff status log show");
        self.calls.last().is_some_and(|call| reports(call) && !call.has("-q --quiet --exit-code --check -e -f --fail"))
    }

    pub fn is_end_to_end(&self) -> bool {
        let named_so = |word: &str| word.contains("e2e") || word.contains("end2end") || word.contains("end-to-end");
        self.any(|call| {
            let runs_something = call.runs(TASK_RUNNERS) || call.runs(TEST_RUNNERS) || call.script().is_some();
            call.runs(BROWSER_RUNNERS) || (runs_something && call.words.iter().any(|word| named_so(word)))
        })
    }

    /// Whether it asks a system outside the repository what is there.
    pub fn reads_back(&self) -> bool {
        self.any(|call| {
            (call.runs("curl wget") && call.operands().any(is_remote) && !call.acts_outside())
                || call.is("npm pnpm yarn cargo pip", "view info show search index")
                || call.is("git docker kubectl helm", "ls-remote manifest pull get rollout")
                || (call.runs("gh") && call.has("view list api"))
        })
    }
}

impl Call {
    pub fn purpose(&self) -> Purpose {
        if let Some(inner) = self.contained().map(|inner| inner.purpose()).filter(|inner| *inner != Purpose::Guard) {
            return inner;
        }
        let task = self.task().unwrap_or_default();
        if self.skips_its_tests() {
            Purpose::Hygiene
        } else if self.is_test_runner() {
            let is_part = self.is_test_task()
                && !listed("test tests nextest verify check test:all test-all test:ci test:run", task);
            if is_part || self.is_filtered() { Purpose::SomeTests } else { Purpose::WholeSuite }
        } else if self.runs(BROWSER_RUNNERS) {
            Purpose::SomeTests
        } else if self.runs(LINTERS)
            || listed(HYGIENE_TASKS, task)
            || listed(HYGIENE_TASKS, task_name(task))
            || task == "check"
            || (self.is("git", "diff") && self.has("--check"))
        {
            Purpose::Hygiene
        } else if (self.is("git", "diff status") && !self.has("--no-index"))
            || self.is("proofboard", "guard")
            || (self.runs("sha256sum shasum md5sum") && self.has("-c --check"))
        {
            Purpose::Guard
        } else {
            Purpose::Other
        }
    }

    pub fn skips_its_tests(&self) -> bool {
        self.is_test_runner() && self.is_dry_run()
    }

    /// Whether it starts something that runs until it is stopped.
    pub fn serves(&self) -> bool {
        let task = self.task().filter(|task| self.words.last().is_some_and(|last| last == task));
        task.is_some_and(|task| listed("start dev serve preview watch", task) || task.ends_with(":watch"))
    }

    /// Whether it publishes, deploys or sends something.
    pub fn acts_outside(&self) -> bool {
        let writes = self.has("-d --data --data-binary -F -T POST PUT PATCH DELETE");
        let acts = self.is("git docker podman gem", "push")
            || self.task().is_some_and(|task| listed("publish deploy release", task))
            || self.is("twine poetry uv", "upload publish")
            || self.is("terraform tofu kubectl helm", "apply destroy delete install upgrade uninstall")
            || self.is("vercel netlify fly flyctl wrangler firebase", "deploy")
            || (self.runs("gh") && self.has("create merge delete close comment upload"))
            || (self.runs("curl") && writes && self.operands().any(|word| word.starts_with("http") && is_remote(word)));
        acts && !self.has("--dry-run")
    }

    /// The script or subcommand that a package manager or build tool is asked for.
    fn task(&self) -> Option<&str> {
        let skipped = if self.runs("cargo go") { "" } else { "run clean" };
        self.operands().find(|word| !listed(skipped, word)).filter(|_| self.runs(TASK_RUNNERS))
    }

    fn is_test_task(&self) -> bool {
        let task = self.task().unwrap_or_default();
        listed("test tests nextest", task_name(task))
            || self.is("mvn mvnw", "verify")
            || (task == "check" && self.runs("make gradle gradlew"))
    }

    fn is_test_runner(&self) -> bool {
        self.runs(TEST_RUNNERS) || self.is_test_task() || (self.runs("node") && self.has("--test"))
    }

    fn is_dry_run(&self) -> bool {
        (self.has(DRY_RUNS) && !self.arguments().any(|word| word.ends_with("=false")))
            || (self.runs("make") && self.has("-n --dry-run -i --ignore-errors"))
            || (self.runs("gradle gradlew") && self.has("-x --exclude-task") && self.has("check") && self.has("test"))
    }

    fn is_filtered(&self) -> bool {
        let means_everything = |word: &str| {
            listed(EVERYTHING, word.trim_end_matches('/')) || Some(word) == self.task() || word.parse::<f64>().is_ok()
        };
        let filters = self.has(FILTERS)
            && !(self.runs("vitest npm pnpm yarn") && self.words.last().is_some_and(|last| last == "--run"));
        filters || !self.operands().all(means_everything)
    }
}

fn is_remote(address: &str) -> bool {
    let is_local = ["localhost", "//127.", "//0.0.0.0", "//[::1]"].iter().any(|host| address.contains(host));
    address.starts_with('$') || (address.starts_with("http") && !is_local)
}
