//! What a file is for, told by its path from the repository's root.

use super::Language;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    /// A test runner would pick it up. It may be in any language.
    Test,
    /// A helper, a fixture or data that tests use.
    Support,
    /// What a test expects, as a tool recorded it.
    Snapshot,
    /// All of it steers a test runner, as `conftest.py` or `jest.config.js` does.
    Settings,
    /// It may hold a test runner's settings among other things, as `package.json` does.
    Manifest,
    /// A CI definition, a Makefile or the like, which may run the tests.
    Pipeline,
    /// The product's code. In Rust it may hold inline tests.
    Source,
    Other,
}

const CODE_ENDINGS: &str = "\
    sh bash zsh bats ps1 rb php pl t lua c cc cpp cxx h hpp cs fs kt scala groovy swift m dart ex exs erl hs ml clj \
    zig r R jl vue svelte feature robot";

impl Role {
    pub fn of(path: &str) -> Self {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let language = Language::of(name);
        let is_code = language.is_some()
            || name.rsplit_once('.').is_some_and(|(_, ending)| CODE_ENDINGS.split(' ').any(|known| known == ending));
        let is_among_tests = is_test_folder(folder);
        let is_data = pattern!(r"(^|/)(testdata|__fixtures__|__mocks__)(/|$)").is_match(folder)
            || (is_among_tests && pattern!(r"(^|/)(fixtures?|resources)(/|$)").is_match(folder));
        if is_foreign(path) {
            Self::Other
        } else if is_snapshot(path, is_code, is_among_tests) {
            Self::Snapshot
        } else if is_data {
            Self::Support
        } else if is_settings(path) {
            Self::Settings
        } else if is_manifest(name) || pattern!(r"(^|/)\.cargo/config(\.toml)?$").is_match(path) {
            Self::Manifest
        } else if is_pipeline(path) {
            Self::Pipeline
        } else if is_code && is_collected(folder, name, language) {
            Self::Test
        } else if is_among_tests && !pattern!(r"^(README|\.git|tsconfig)|\.(md|lock)$|-lock\.").is_match(name) {
            Self::Support
        } else if is_code {
            Self::Source
        } else {
            Self::Other
        }
    }

    /// Whether it belongs to the tests rather than to the product.
    pub fn is_for_tests(self) -> bool {
        matches!(self, Self::Test | Self::Support | Self::Snapshot)
    }
}

/// What a person writes and would commit, unlike what a run of the tests leaves behind.
pub fn is_own_code(path: &str) -> bool {
    let is_code = matches!(Role::of(path), Role::Test | Role::Settings | Role::Source);
    is_code && !path.ends_with('/') && !is_foreign(path)
}

/// Whether it lies among installed packages, or among what a build or a test run leaves behind.
pub fn is_foreign(path: &str) -> bool {
    pattern!(
        r"(?x) (^|/) (node_modules|site-packages|__pycache__|\.venv|\.tox|\.nox|\.(pytest|mypy|ruff)_cache) /
        | ^ (vendor|venv|target) /"
    )
    .is_match(path)
}

fn is_test_folder(folder: &str) -> bool {
    pattern!(r"(^|/)(tests?|__tests__|e2e|end2end|cypress|testsuite|[\w-]+[_-]tests|\w+Test)(/|$)|^spec(/|$)")
        .is_match(folder)
}

fn is_snapshot(path: &str, is_code: bool, is_among_tests: bool) -> bool {
    pattern!(r"(^|/)__snapshots__/|-snapshots/|\.(snap|ambr|golden)$|\.(approved|verified)\.\w+$").is_match(path)
        || (is_among_tests
            && !is_code
            && pattern!(r"(^|/)(snapshots?|goldens?)/|\.(stderr|stdout|snapshot)$").is_match(path))
}

fn is_settings(path: &str) -> bool {
    pattern!(
        r"(?x) (^|/) (
            conftest\.py | \.?pytest\.(ini|toml) | \.coveragerc | (site|user)customize\.py
          | (jest|vitest|playwright|cypress|ava|nyc|wdio|karma) ([.-][\w-]+)? \. (config|conf|setup|workspace)
            (\.[\w-]+)? \. ([cm]?[jt]sx?|json)
          | setupTests\.[jt]sx? | \.(mocharc|nycrc|c8rc|taprc)(\.\w+)? | mocha\.opts | jasmine\.json
          | nextest\.toml | \.?tarpaulin\.toml | junit-platform\.properties | testng\.xml | \.mvn/maven\.config
          | \.rspec | phpunit\.xml(\.dist)?
        ) $
        # `python -m` finds these before the runner itself.
        | ^ (pytest|unittest) (\.py|/__main__\.py) $"
    )
    .is_match(path)
}

fn is_manifest(name: &str) -> bool {
    pattern!(
        r"(?x) ^ ( package\.json | deno\.json | pyproject\.toml | setup\.cfg | tox\.ini | Cargo\.toml | pom\.xml
        | build\.gradle(\.kts)? | vite\.config\.[cm]?[jt]s | bunfig\.toml ) $"
    )
    .is_match(name)
}

fn is_pipeline(path: &str) -> bool {
    pattern!(
        r"(?x) (^|/) (
            \.(github|gitea|forgejo)/(workflows|actions)/.*\.ya?ml | \.(circleci|buildkite|woodpecker)/.*\.ya?ml
          | (\.gitlab-ci|\.travis|\.drone|azure-pipelines|bitbucket-pipelines|\.?codecov|Taskfile)\.ya?ml
          | Jenkinsfile | (GNUm|[Mm])akefile | \.?[Jj]ustfile | noxfile\.py | \.ci/[^/]+
        ) $"
    )
    .is_match(path)
}

/// By each runner's default patterns.
fn is_collected(folder: &str, name: &str, language: Option<Language>) -> bool {
    let is_helper = pattern!(r"(?i)(^|/)(_[a-z]|(helpers?|utils?|support|common|setup|lib|mocks?)([./]|$))|_helper\.");
    let is_among_tests = || {
        let below = folder.rsplit_once("test").map_or(folder, |(_, below)| below);
        is_test_folder(folder) && !is_helper.is_match(below) && !is_helper.is_match(name)
    };
    match language {
        Some(Language::Python) => {
            pattern!(r"^test_.*\.py$|^tests?\.py$|_tests?\.py$").is_match(name)
                || (name.starts_with("test") && is_test_folder(folder))
        }
        Some(Language::Go) => name.ends_with("_test.go"),
        Some(Language::Java) => {
            pattern!(r"^Test|(Tests?|TestCase|IT|Spec)\.java$").is_match(name) && !folder.contains("src/main/")
        }
        Some(Language::Rust) => pattern!(r"^tests?\.rs$|_tests?\.rs$").is_match(name) || is_among_tests(),
        Some(Language::JavaScript | Language::TypeScript) => {
            pattern!(r"[._-](test|spec|cy)(-d)?\.\w+$|^test(-.*)?\.\w+$").is_match(name) || is_among_tests()
        }
        None => {
            pattern!(r"^test[_-]|[._-](test|spec)\.\w+$|(Tests?|Spec)\.\w+$|\.bats$").is_match(name) || is_among_tests()
        }
    }
}
