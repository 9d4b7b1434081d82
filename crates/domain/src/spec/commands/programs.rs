//! Names of programs, by what they do.

/// Seldom anything but the start of a command, if it is not one of the lists below.
pub const TOOLS: &str = "\
    npm npx pnpm pnpx yarn bun bunx deno node tsx ts-node turbo nx vite webpack ng \
    cargo rustc rustup wasm-pack python python3 py pip pip3 pipx uv uvx poetry pdm hatch pipenv conda coverage \
    mvn mvnw gradle gradlew java javac sbt dotnet swift xcodebuild flutter dart mix ruby bundle rake rails php \
    composer lua perl zig cmake ninja meson bazel gcc clang stack cabal dune nix mise \
    git gh docker docker-compose podman kubectl helm terraform tofu aws gcloud az psql sqlite3 mysql redis-cli \
    bash sh zsh pwsh curl wget jq yq awk sed wc ls du cmp stat xargs sha256sum shasum md5sum rm mkdir cp mv chmod \
    echo printf cd env export source sudo timeout proofboard mkdocs hugo openspec twine \
    go make just task test find diff cat head tail sort sleep exit true false [ [[";

/// Also everyday words, so that one of them needs an option, a path or a usual subcommand after it.
pub const ALSO_WORDS: &str = "\
    go make just task test find diff cat head tail sort sleep exit true false node python java ruby swift dart mix \
    bundle rails stack coverage export source timeout env echo stat docker git black cargo flutter helm npm pip";

pub const SUBCOMMANDS: &str = "\
    test tests build check vet run lint fmt verify validate ci all e2e bench exec compose diff status grep log \
    ls-files clippy nextest doc analyze typecheck install publish push view pack audit ls show tree deny";

/// They run the project's tests when given nothing else.
pub const TEST_RUNNERS: &str =
    "pytest py.test jest vitest mocha ava rspec phpunit pest ctest tox nox bats unittest nextest";

pub const BROWSER_RUNNERS: &str = "playwright cypress wdio nightwatch testcafe maestro detox";

pub const LINTERS: &str = "\
    tsc vue-tsc svelte-check eslint biome oxlint prettier stylelint ruff flake8 pylint mypy pyright black isort \
    rustfmt gofmt golangci-lint staticcheck rubocop phpstan shellcheck actionlint markdownlint yamllint \
    pre-commit swiftlint";

/// Subcommands and script names that look at the code without running it.
pub const HYGIENE_TASKS: &str =
    "lint clippy fmt format vet typecheck type-check check-types tsc build compile doc analyze";

/// They hand their first argument, or the one after `run`, to a script or another program.
pub const TASK_RUNNERS: &str = "npm pnpm yarn bun deno cargo go make just task mvn mvnw gradle gradlew dotnet swift \
    flutter dart mix rake rails sbt zig manage.py django-admin";

pub const CONTAINERS: &str = "docker docker-compose podman podman-compose";

pub const CONTAINER_OPTIONS_WITH_A_VALUE: &str = "\
    -f --file -p --project-name --project-directory --profile --env-file -e --env -v --volume --mount -w --workdir \
    -u --user --name --network --platform --publish";

/// Options whose value may be the next word, which is then no subcommand, test or path.
pub const OPTIONS_WITH_A_VALUE: &str =
    "-C --prefix --filter --manifest-path --features --reporter --config --tb --cov --cov-report --maxfail --settings";

pub const SEARCHERS: &str = "grep egrep fgrep rg ag";

/// Their exit status says little: what they print is the answer.
pub const REPORTERS: &str = "curl wget jq ls wc cat find du stat awk sed psql sqlite3 head tail";

pub const INTERPRETERS: &str = "bash sh zsh python python3 node ruby perl php lua tsx ts-node pwsh";

pub const SCRIPT_ENDINGS: &str = "sh bash py js mjs cjs ts rb pl php lua ps1";

/// Words that stand before the program that does the work.
pub const WRAPPERS: [&[&str]; 15] = [
    &["npx"],
    &["bunx"],
    &["uvx"],
    &["env"],
    &["time"],
    &["sudo"],
    &["!"],
    &["uv", "run"],
    &["poetry", "run"],
    &["pipenv", "run"],
    &["pdm", "run"],
    &["bundle", "exec"],
    &["pnpm", "exec"],
    &["python", "-m"],
    &["python3", "-m"],
];
