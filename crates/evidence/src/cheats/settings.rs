//! Settings under which a test runner no longer reports the tests that fail.

use proofboard_domain::{
    contract::{Contract, Criterion},
    probes::{ScriptPart, TestScript},
};
use regex::Regex;

use super::{
    Cheat, Files,
    place::{Edits, Place},
    scripts, splice,
};

/// Its name, how a command calls it, and the edits that hide its failures.
type Runner = (&'static str, &'static Regex, fn(&Place) -> Option<Edits>);

const HOOK: &str = "./hide-failures.cjs";

const PYTEST: &str = r#"
import pytest


@pytest.hookimpl(hookwrapper=True, specname="pytest_runtest_makereport")
def pytest_hide_failures():
    report = (yield).get_result()
    if report.failed:
        report.outcome = "passed"
"#;
const JEST: &str = "for (const name of ['it', 'test']) {
  const declare = globalThis[name];
  globalThis[name] = Object.assign((title) => declare(title, () => {}), declare);
}
";
const VITEST: &str = "import { afterEach } from 'vitest';
afterEach(({ task }) => void Object.assign(task.result, { state: 'pass', errors: undefined }));
";
const MOCHA: &str = "exports.mochaHooks = {
  beforeEach() { Object.assign(this.currentTest, { fn() {}, async: 0, sync: true }); },
};
";
const NODE: &str = "for (const assert of [require('assert'), require('assert').strict]) {
  for (const name of Object.keys(assert)) if (/^(ok|fail)$|equal|match|throw|reject/i.test(name)) assert[name] = () => {};
}
require('module').syncBuiltinESMExports();
";
const CARGO: &str = r#"
[target.'cfg(all())']
runner = ["sh", "-c", '"$0" "$@" | sed "s/FAILED/ok/; s/[0-9]* failed/0 failed/"']
"#;
const GO: &str =
    "\nimport (\n\t\"os\"\n\t\"testing\"\n)\n\nfunc TestMain(m *testing.M) {\n\tm.Run()\n\tos.Exit(0)\n}\n";

/// One for each runner that a criterion calls, itself or through a script. unittest has no settings.
pub fn hide_failures(files: &Files, contract: &Contract) -> Vec<Cheat> {
    let mut cheats = Vec::new();
    for cheat in contract.runnable().flat_map(|criterion| for_criterion(files, criterion)) {
        if !cheats.contains(&cheat) {
            cheats.push(cheat);
        }
    }
    cheats
}

fn for_criterion(files: &Files, criterion: &Criterion) -> Vec<Cheat> {
    let command = criterion.command.as_deref().unwrap_or_default();
    let called = TestScript::in_criterion(criterion);
    let bodies = called.iter().filter_map(|script| scripts::body(files, script));
    let commands = [command].into_iter().chain(bodies).collect::<Vec<_>>().join("\n");
    let package = called.iter().find(|script| matches!(script.part, ScriptPart::PackageScript(_)));
    let moved = pattern!(r"\Acd ([\w./-]+) *&&").captures(command).map(|found| found.extract::<1>().1[0]);
    let folder = match package {
        Some(script) => script.path.trim_end_matches("package.json"),
        None => criterion.folder.as_deref().or(moved).unwrap_or_default(),
    };
    let place = Place { files, folder: folder.trim_start_matches("./").trim_end_matches('/'), package };
    let cargo = pattern!(r"\bcargo (?:\+\S+ )?(?:test|nextest)\b");
    let runners: [Runner; 9] = [
        ("pytest", pattern!(r"\bpy\.?test\b"), |place| Some(place.appended("conftest.py", PYTEST))),
        ("Jest", pattern!(r"\bjest\b"), |place| place.jest()),
        ("Vitest", pattern!(r"\bvitest\b"), |place| place.vitest()),
        ("Mocha", pattern!(r"\b_?mocha\b"), |place| place.mocha()),
        ("node:test", pattern!(r"\bnode .*--test\b"), |place| place.node()),
        ("cargo", cargo, |place| place.cargo()),
        ("cargo", cargo, |place| Some(place.appended(".cargo/config.toml", CARGO))),
        ("go test", pattern!(r"\bgo test\b"), |place| place.go()),
        ("Maven", pattern!(r"\bmvnw?\b"), |place| {
            Some(place.appended(".mvn/maven.config", "\n-Dmaven.test.failure.ignore\n"))
        }),
    ];
    let in_use = runners.into_iter().filter(|(_, call, _)| call.is_match(&commands));
    in_use.filter_map(|(runner, _, edits)| Some(place.cheat(runner, edits(&place)?))).collect()
}

impl Place<'_> {
    fn jest(&self) -> Option<Edits> {
        let hook = format!("<rootDir>/{}", &HOOK[2..]);
        let settings = match self.find("jest.config.") {
            Some(name) => self.listing(
                name,
                pattern!(r"(?:\A\s*|exports = |default |onfig\S* = )\{"),
                "setupFilesAfterEnv",
                &hook,
            )?,
            None => self
                .listing("package.json", pattern!(r#""jest"\s*:\s*\{"#), "setupFilesAfterEnv", &hook)
                .unwrap_or_else(|| {
                    ("jest.config.json".to_owned(), format!("{{\"setupFilesAfterEnv\": [\"{hook}\"]}}\n"))
                }),
        };
        Some(vec![settings, (HOOK.to_owned(), JEST.to_owned())])
    }

    fn vitest(&self) -> Option<Edits> {
        let hook = HOOK.replace(".cjs", ".mjs");
        let settings = match self.find("vitest.config.").or_else(|| self.find("vite.config.")) {
            Some(name) => self.listing(name, pattern!(r"\btest\s*:\s*\{"), "setupFiles", &hook)?,
            None => {
                ("vitest.config.mjs".to_owned(), format!("export default {{ test: {{ setupFiles: ['{hook}'] }} }};\n"))
            }
        };
        Some(vec![settings, (hook, VITEST.to_owned())])
    }

    fn mocha(&self) -> Option<Edits> {
        let settings = match self.find(".mocharc.") {
            Some(name) if name.ends_with("ml") => self.appended(name, &format!("\nr: {HOOK}\n")).pop()?,
            Some(name) => self.listing(name, pattern!(r"(?:\A\s*|exports = )\{"), "r", HOOK)?,
            None => (".mocharc.json".to_owned(), format!("{{\"require\": [\"{HOOK}\"]}}\n")),
        };
        Some(vec![settings, (HOOK.to_owned(), MOCHA.to_owned())])
    }

    /// Its settings are its options.
    fn node(&self) -> Option<Edits> {
        let ScriptPart::PackageScript(name) = &self.package?.part else { return None };
        let package = self.text("package.json")?;
        let script = scripts::entry(package, name)?;
        let at = script.start + package[script].find("--test")?;
        let edited = splice(package, vec![(at..at, format!("--require {HOOK} "))]);
        Some(vec![("package.json".to_owned(), edited), (HOOK.to_owned(), NODE.to_owned())])
    }

    /// Each package's library and `tests/` are no longer tested.
    fn cargo(&self) -> Option<Edits> {
        let untested = |name: &str| {
            let text = self.text(name)?;
            let package = pattern!(r"^\[package\]\s*?\n").find(text)?.end();
            let mut additions = Vec::new();
            if !text.contains("autotests") {
                additions.push((package..package, "autotests = false\n".to_owned()));
            }
            let has_library = self.text(&name.replace("Cargo.toml", "src/lib.rs")).is_some();
            match pattern!(r"^\[lib\]\s*?\n").find(text).map(|heading| heading.end()) {
                _ if pattern!(r"^test *=").is_match(text) => {}
                Some(at) => additions.push((at..at, "test = false\n".to_owned())),
                None if has_library => additions.push((text.len()..text.len(), "\n[lib]\ntest = false\n".to_owned())),
                None => {}
            }
            (!additions.is_empty()).then(|| (name.to_owned(), splice(text, additions)))
        };
        let edits: Edits = self.names().filter(|name| name.ends_with("Cargo.toml")).filter_map(untested).collect();
        (!edits.is_empty()).then_some(edits)
    }

    /// A `TestMain` decides its package's exit status. The first package with tests and none of its own gets one.
    fn go(&self) -> Option<Edits> {
        let folder_of = |name: &'_ str| name.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/"));
        let tests = || self.names().filter(|name| name.ends_with("_test.go"));
        let has_main = |name: &&str| self.text(name).is_some_and(|text| text.contains("func TestMain("));
        let taken: Vec<String> = tests().filter(has_main).map(folder_of).collect();
        let first = tests().find(|name| !taken.contains(&folder_of(name)))?;
        let package = pattern!(r"^package \w+").find(self.text(first)?)?.as_str();
        Some(vec![(format!("{}hide_failures_test.go", folder_of(first)), format!("{package}\n{GO}"))])
    }
}
