//! `proofboard export`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use proofboard_api::{
    Paging,
    boards::{CardQuery, ListTasks},
    notes::{ListNotes, NotesQuery},
    tasks::ShowTask,
};
use proofboard_domain::{
    ids::{ProjectKey, TaskId},
    words,
};
use serde_json::json;

use super::{all, feature_list::Feature, longrun, state};
use crate::{
    Answer, Client, Error, files,
    terminal::{self, Text},
};

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true))]
pub struct Export {
    /// Write this task as a folder DATE-SLUG of its goal, plan, state, progress, failures, decisions and notes
    #[arg(group = "what")]
    id: Option<TaskId>,
    /// Write this project's tasks as a feature list, in which `passes` is true only on evidence
    #[arg(long, value_name = "KEY", group = "what")]
    project: Option<ProjectKey>,
    /// Where to put the folder, or the list [default: longrun, or feature_list.json]
    #[arg(long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Write over files that hold what the server does not
    #[arg(long)]
    force: bool,
}

impl Export {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        match (&self.id, &self.project) {
            (Some(id), _) => self.folder(client, id),
            (None, Some(project)) => self.list(client, project),
            (None, None) => Err(Error::Input("Name a task, or a project with --project KEY.".to_owned())),
        }
    }

    fn folder(&self, client: &Client, id: &TaskId) -> Result<Answer, Error> {
        let task = client.call::<ShowTask>(id, &())?;
        let notes = all(|after| {
            client.call::<ListNotes>(id, &NotesQuery { notebook: None, after, limit: Some(Paging::MOST) })
        })?;
        let slug = Some(files::slug(&task.title))
            .filter(|slug| !slug.is_empty())
            .unwrap_or_else(|| files::slug(&id.to_string()));
        let name = format!("{}-{slug}", &task.created_at.to_string()[..10]);
        let parent = self.output.as_deref().unwrap_or(Path::new("longrun"));
        // Two tasks of one day may have one title.
        let is_anothers = exporter(&parent.join(&name)).is_some_and(|other| other != *id);
        let folder = parent.join(if is_anothers { format!("{name}-{}", files::slug(&id.to_string())) } else { name });

        let written = longrun::write(&task, &notes).into_iter().map(|(name, text)| (folder.join(name), text));
        self.write(&written.collect::<Vec<_>>())?;
        Ok(Answer::yes(
            &json!({ "id": id, "path": folder }),
            Text::line(format_args!("Wrote {id} to {}.", folder.display())),
        ))
    }

    fn list(&self, client: &Client, project: &ProjectKey) -> Result<Answer, Error> {
        let query = |after| CardQuery { after, limit: Some(Paging::MOST), ..CardQuery::default() };
        let cards = all(|after| client.call::<ListTasks>(project, &query(after)))?;
        let features = cards.iter().map(|card| client.call::<ShowTask>(&card.id, &()).map(|task| Feature::of(&task)));
        let features: Vec<Feature> = features.collect::<Result<_, _>>()?;
        let (path, passing) =
            (self.output.clone().unwrap_or("feature_list.json".into()), features.iter().filter(|it| it.passes).count());

        self.write(&[(path.clone(), terminal::json(&features) + "\n")])?;
        let news = format!(
            "Wrote {} to {}, of which {passing} pass.",
            words::count(features.len(), "feature"),
            path.display()
        );
        Ok(Answer::yes(&json!({ "path": path, "features": features.len(), "passing": passing }), Text::line(news)))
    }

    /// A file is replaced only if it is as this machine last wrote it, so no edit of it is lost.
    fn write(&self, all: &[(PathBuf, String)]) -> Result<(), Error> {
        let receipts = files::own_folder()?.join("exports");
        let receipt = |text: &str| receipts.join(files::name_for(text));
        let is_edited = |(path, new): &&(PathBuf, String)| {
            let old = fs::read(path).map(|old| String::from_utf8_lossy(&old).into_owned());
            old.is_ok_and(|old| old != *new && !old.trim().is_empty() && !receipt(&old).exists())
        };
        if let Some((path, _)) = all.iter().find(is_edited).filter(|_| !self.force) {
            return Err(Error::Input(format!(
                "{} is not as an export left it, so nothing was written. Import it first, and then add --force.",
                path.display()
            )));
        }
        for (path, text) in all.iter().flat_map(|(path, text)| [(receipt(text), ""), (path.clone(), text)]) {
            let written = fs::create_dir_all(path.parent().unwrap_or(&path)).and_then(|()| fs::write(&path, text));
            written.map_err(|error| files::unwritable(&path, &error))?;
        }
        Ok(())
    }
}

fn exporter(folder: &Path) -> Option<TaskId> {
    state::read(&files::read_text(&folder.join(longrun::STATE)).ok()?).1.map(|exporter| exporter.id)
}
