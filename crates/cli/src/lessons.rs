//! `proofboard lesson …`.

use anstyle::Style;
use proofboard_api::{
    Page, Paging,
    lessons::{AddLesson, ListUnsorted, NewLesson},
    tasks::ShowTask,
};
use proofboard_domain::{
    ids::{IncidentId, ProjectKey, TaskId},
    lessons::{Cause, Incident, Remedy},
};
use serde_json::json;

use crate::{
    Answer, Client, Error, tasks,
    terminal::{FAINT, STRONG, Text},
};

#[derive(Debug, clap::Subcommand)]
pub enum LessonCommand {
    /// List a task's incidents: runs that were rejected, stalled or cancelled, and questions
    List {
        /// The task, such as SHOP-38
        id: TaskId,
    },
    /// List a project's incidents that nobody has sorted yet
    Unsorted {
        /// The project, such as SHOP
        #[arg(long, value_name = "KEY")]
        project: ProjectKey,
        /// The `next` of the page before
        #[arg(long, value_name = "NEXT")]
        after: Option<i64>,
    },
    /// Sort an incident, and turn its lesson into a change
    Add(Add),
}

#[derive(Debug, clap::Args)]
pub struct Add {
    /// The task, such as SHOP-38
    id: TaskId,
    /// Its number, as `lesson list` gives it
    #[arg(value_name = "N")]
    incident: IncidentId,
    /// The first three are for a run, and the others for a question
    #[arg(long, value_parser = crate::variant_of::<Cause>())]
    cause: Cause,
    /// Add this to the task's spec. A text that is not `COMMAND` → EXPECTATION becomes a manual check
    #[arg(long, value_name = "TEXT", group = "remedy", allow_hyphen_values = true)]
    criterion: Option<String>,
    /// The same for every task of the project that is handed off from now on
    #[arg(long, value_name = "TEXT", group = "remedy", allow_hyphen_values = true)]
    project_criterion: Option<String>,
    /// Add TEXT to the project's template NAME
    #[arg(long, num_args = 2, value_names = ["NAME", "TEXT"], group = "remedy", action = clap::ArgAction::Set)]
    template: Vec<String>,
    /// Make this a standing rule, which every brief of the project lists
    #[arg(long, value_name = "TEXT", group = "remedy", allow_hyphen_values = true)]
    rule: Option<String>,
    /// Add a part with this outcome
    #[arg(long, value_name = "TEXT", group = "remedy", allow_hyphen_values = true)]
    split: Option<String>,
}

impl LessonCommand {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        match self {
            Self::List { id } => {
                let incidents = client.call::<ShowTask>(&id, &())?.incidents;
                let mut text = if incidents.is_empty() { Text::line("No incidents.") } else { Text::new() };
                incidents.iter().for_each(|incident| write(&mut text, incident));
                Ok(Answer::yes(&json!({ "id": id, "incidents": incidents }), text))
            }
            Self::Unsorted { project, after } => {
                let Page { items, next } = client.call::<ListUnsorted>(&project, &Paging::after(after))?;
                let mut text = if items.is_empty() { Text::line("Every incident is sorted.") } else { Text::new() };
                for incident in &items {
                    let name = format!("{}, incident {}: {}", incident.task, incident.id, incident.kind.title());
                    text.styled(STRONG, name).end().indented(2, Style::new(), &incident.text);
                }
                tasks::write_more(&mut text, next);
                Ok(Answer::yes(&json!({ "incidents": items, "next": next }), text))
            }
            Self::Add(add) => {
                let (path, cause) = ((add.id.clone(), add.incident), add.cause);
                let incident = client.call::<AddLesson>(&path, &NewLesson { cause, remedy: add.remedy() })?;
                let mut text = Text::new();
                write(&mut text, &incident);
                tasks::write_stage(&mut text, &client.call::<ShowTask>(&path.0, &())?, client);
                Ok(Answer::yes(&incident, text))
            }
        }
    }
}

impl Add {
    fn remedy(self) -> Option<Remedy> {
        let template = <[String; 2]>::try_from(self.template).ok();
        let remedies = [
            self.criterion.map(|text| Remedy::Criterion { text }),
            self.project_criterion.map(|text| Remedy::ProjectCriterion { text }),
            template.map(|[name, text]| Remedy::Template { name, text }),
            self.rule.map(|text| Remedy::Rule { text }),
            self.split.map(|text| Remedy::Split { text }),
        ];
        remedies.into_iter().flatten().next()
    }
}

fn write(text: &mut Text, incident: &Incident) {
    text.styled(STRONG, format_args!("Incident {}, by {}", incident.id, incident.added.by.name)).end();
    text.indented(2, Style::new(), &incident.to_string());
    if incident.cause().is_none() {
        text.indented(2, FAINT, &format!("Not sorted yet. The facts point to {}.", incident.likely));
    }
}
