//! `proofboard init`: makes a repository ready for agents, and keeps what it has.

mod settings;

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use proofboard_api::specs::ShowSpecSettings;
use proofboard_domain::ids::ProjectKey;
use serde::Serialize;
use serde_json::json;

use self::settings::Edit;
use crate::{
    Answer, Client, Error, files,
    git::Repository,
    terminal::{FAINT, Text},
};

const SCRIPT: &str = "init.sh";
const BEGINS: &str = "<!-- proofboard: begin -->";
const ENDS: &str = "<!-- proofboard: end -->";
/// The first of a stack's files that is there says how its dependencies are installed.
const INSTALLS: [&[(&str, &str)]; 5] = [
    &[
        ("pnpm-lock.yaml", "pnpm install --frozen-lockfile"),
        ("yarn.lock", "yarn install"),
        ("package-lock.json", "npm ci"),
        ("package.json", "npm install --no-package-lock"),
    ],
    &[
        ("uv.lock", "uv sync"),
        ("poetry.lock", "poetry install"),
        ("requirements.txt", "python3 -m venv .venv && .venv/bin/pip install -r requirements.txt"),
        ("pyproject.toml", "python3 -m venv .venv && .venv/bin/pip install -e ."),
    ],
    &[("Cargo.toml", "cargo fetch")],
    &[("go.mod", "go mod download")],
    &[("pom.xml", "mvn --quiet dependency:resolve")],
];

#[derive(Debug, clap::Args)]
pub struct Init {
    /// The project whose tasks the MCP server offers, and whose set-up commands go into init.sh
    #[arg(long, value_name = "KEY")]
    project: Option<ProjectKey>,
}

#[derive(Serialize)]
struct Change {
    path: &'static str,
    /// `created`, `extended` or `kept`.
    change: &'static str,
    #[serde(skip)]
    text: Option<String>,
}

type Editor<'a> = &'a dyn Fn(&str) -> Edit;

impl Init {
    pub(crate) fn run(self) -> Result<Answer, Error> {
        let root: PathBuf = Repository::around(Path::new("."))?.root().to_owned();
        let project = self.project.iter().flat_map(|key| ["--project".to_owned(), key.to_string()]);
        let (arguments, script): (Vec<String>, _) =
            (["mcp".to_owned()].into_iter().chain(project).collect(), self.script(&root)?);
        let edits: [(&'static str, Editor); 6] = [
            (SCRIPT, &|old| Ok(old.is_empty().then(|| script.clone()))),
            ("AGENTS.md", &with_section),
            (".claude/settings.json", &settings::with_hook),
            (".mcp.json", &|old| settings::with_server(old, &arguments)),
            (".codex/hooks.json", &settings::with_hook),
            (".codex/config.toml", &|old| settings::with_server_in_toml(old, &arguments)),
        ];
        // All are worked out first, so that a file that cannot be read leaves every other as it was.
        let changes = edits.iter().map(|(path, edit)| plan(&root, path, edit)).collect::<Result<Vec<_>, _>>()?;

        let mut text = Text::new();
        for Change { path, change, text: new } in &changes {
            new.iter().try_for_each(|new| {
                write(&root.join(path), new).map_err(|error| files::unwritable(&root.join(path), &error))
            })?;
            text.say(format_args!("{change:9} {path}")).end();
        }
        let says = |file: &str, word: &str| files::read_text(&root.join(file)).is_ok_and(|text| text.contains(word));
        if !says("CLAUDE.md", "@AGENTS.md") {
            text.say("Claude Code reads the section once CLAUDE.md has the line `@AGENTS.md`.").end();
        }
        if let Some(key) = self.project.as_ref().filter(|key| !says(".mcp.json", &format!("\"{key}\""))) {
            text.say(format_args!("The MCP settings were there already. Add `--project {key}` to them by hand.")).end();
        }
        text.styled(FAINT, "Commit these before any task begins. Codex will ask you to trust the hook.").end();
        Ok(Answer::yes(&json!({ "files": changes }), text))
    }

    fn script(&self, root: &Path) -> Result<String, Error> {
        let of_project = self.project.as_ref().map(|key| Client::configured()?.call::<ShowSpecSettings>(key, &()));
        let mut steps = of_project.transpose()?.map(|settings| settings.lint.inherited.setup).unwrap_or_default();
        if steps.is_empty() {
            let found = INSTALLS.iter().filter_map(|stack| stack.iter().find(|(file, _)| root.join(file).exists()));
            steps = found.map(|(_, install)| (*install).to_owned()).collect();
        }
        Ok(format!(
            "#!/usr/bin/env bash\n# Makes a fresh checkout ready to work in. It is safe to run again.\nset -eo pipefail\n\
             cd \"$(dirname \"$0\")\"\n\n{}git status --short --branch\n",
            steps.iter().map(|step| format!("{step}\n")).collect::<String>()
        ))
    }
}

fn plan(root: &Path, path: &'static str, edit: &dyn Fn(&str) -> Edit) -> Result<Change, Error> {
    let old = root.join(path).exists().then(|| files::read_text(&root.join(path))).transpose()?;
    let before = old.as_deref().unwrap_or_default();
    let text = edit(&before.replace("\r\n", "\n"))
        .map_err(|fault| Error::Input(format!("{path} {fault} Nothing was changed.")))?;
    let text = text.map(|text| if before.contains("\r\n") { text.replace('\n', "\r\n") } else { text });
    let change = match (&text, old) {
        (None, _) => "kept",
        (Some(_), None) => "created",
        (Some(_), Some(_)) => "extended",
    };
    Ok(Change { path, change, text })
}

fn write(path: &Path, text: &str) -> std::io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, text)?;
    if path.ends_with(SCRIPT) { fs::set_permissions(path, fs::Permissions::from_mode(0o755)) } else { Ok(()) }
}

/// A section that is there may have been edited, so it stays.
fn with_section(old: &str) -> Edit {
    Ok((!old.contains(BEGINS)).then(|| appended(old, &format!("{BEGINS}\n{}{ENDS}\n", include_str!("section.md")))))
}

fn appended(old: &str, more: &str) -> String {
    if old.trim().is_empty() { more.to_owned() } else { format!("{}\n\n{more}", old.trim_end_matches('\n')) }
}
