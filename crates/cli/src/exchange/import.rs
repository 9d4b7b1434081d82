//! `proofboard import`.

use std::path::PathBuf;

use proofboard_api::{
    Paging,
    imports::{self, Clash, Imported, ImportsQuery, ListImports, NewImport},
};
use proofboard_domain::{ids::ProjectKey, words};
use serde_json::json;

use super::{all, matching, sources};
use crate::{
    Answer, Client, Error,
    terminal::{FAINT, STRONG, Text, WARN},
};

#[derive(Debug, clap::Args)]
pub struct Import {
    /// A long-run folder, a spec, a feature_list.json, or a folder of long-run folders or of specs
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The project, such as SHOP
    #[arg(long, value_name = "KEY")]
    project: ProjectKey,
}

impl Import {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        // All are read first, so that a fault in the last leaves nothing half done.
        let mut sources = Vec::new();
        for path in &self.paths {
            sources.extend(sources::find(path)?);
        }
        let (mut text, mut tasks) = (Text::new(), Vec::new());
        for mut source in sources {
            let query = |after| ImportsQuery { source: source.name.clone(), after, limit: Some(Paging::MOST) };
            let earlier = all(|after| client.call::<ListImports>(&self.project, &query(after)))?;
            matching::name_tasks(&mut source, &earlier);
            for new in &source.entries {
                let imported = client.patient().call::<imports::Import>(&self.project, new);
                let imported = imported.map_err(|error| about(error, new, tasks.len()))?;
                write(&mut text, &imported);
                tasks.push(imported);
            }
        }
        let added = tasks.iter().filter(|task| task.added).count();
        text.say(format_args!("Added {}; {} had come before.", words::count(added, "task"), tasks.len() - added)).end();
        Ok(Answer::yes(&json!({ "added": added, "tasks": tasks }), text))
    }
}

fn about(error: Error, new: &NewImport, done: usize) -> Error {
    let Error::Refused(mut problem) = error else { return error };
    let before = if done > 0 {
        format!(" The {done} before it are imported, and a second import doubles none.")
    } else {
        String::new()
    };
    problem.detail = format!("{}: {}{before}", new.origin, problem.detail);
    problem.into()
}

fn write(text: &mut Text, Imported { task, added, gained, clashes }: &Imported) {
    let news = match (added, &gained[..]) {
        (true, _) => "added".to_owned(),
        (false, []) => "nothing new".to_owned(),
        (false, gained) => format!("new: {}", words::list(gained)),
    };
    text.styled(STRONG, &task.id).say(format_args!("  {}  ", task.title)).styled(FAINT, format_args!("({news})")).end();
    for Clash { own_id, task, origin } in clashes {
        text.indented(
            2,
            WARN,
            &format!("The id “{own_id}” clashes with that of {task}, from {origin}. Both are kept."),
        );
    }
}
