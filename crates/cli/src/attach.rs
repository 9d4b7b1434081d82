//! `proofboard attach`.

use std::path::{Path, PathBuf};

use proofboard_api::{
    attachments::{self, NewAttachment},
    loops::{AddAgentLog, NewAgentLog},
};
use proofboard_domain::{facts::Attachment, ids::TaskId, stage::Stage};
use serde_json::json;

use crate::{
    Answer, Client, Error, inspect,
    masking::{self, Secrets},
    terminal::{self, Text, WARN},
};

#[derive(Debug, clap::Args)]
pub struct Attach {
    /// The task, such as SHOP-38
    pub id: TaskId,
    /// Up to 1 GiB each. Secrets in text files are masked. Of an agent's log, only the figures are sent
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The criterion that they are evidence for
    #[arg(long, value_name = "N", conflicts_with = "gate")]
    pub criterion: Option<u32>,
    /// The named gate that they are evidence for
    #[arg(long, value_name = "NAME")]
    pub gate: Option<String>,
    /// They show the base: each is the "before" of a file of the same name
    #[arg(long)]
    pub base: bool,
    /// What to call the file, if there is only one [default: its own name]
    #[arg(long, value_name = "NAME")]
    pub name: Option<String>,
    /// The stage whose tokens an agent's log counts for [default: build if you built the task, else its stage]
    #[arg(long, ignore_case = true, value_parser = crate::one_of::<Stage>(crate::tasks::STAGES))]
    pub stage: Option<Stage>,
}

impl Attach {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        if self.name.is_some() && self.files.len() > 1 {
            return Err(Error::Input("--name names one file. Attach each with a command of its own.".to_owned()));
        }
        // All are tried first, so that a slip in the last name does not leave half of them attached.
        let (logs, files): (Vec<_>, Vec<_>) =
            self.files.iter().partition(|path| path.is_file() && inspect::is_agent_log(path));
        files.iter().try_for_each(|path| crate::files::open_to_attach(path).map(drop))?;
        let secrets = Secrets::here(Some(client.token()));
        let mut attachments = Vec::new();
        let mut text = Text::new();
        let logs = logs.iter().map(|path| self.send_figures(client, path, &mut text)).collect::<Result<Vec<_>, _>>()?;
        for path in files {
            let name = self.name_of(path);
            let uploaded = masking::upload(client, &self.id, &name, &crate::files::open_to_attach(path)?, &secrets)?;
            uploaded.note.iter().for_each(terminal::note);
            let new = NewAttachment {
                on_base: self.base,
                criterion: self.criterion,
                gate: self.gate.clone(),
                ..NewAttachment::new(name, uploaded.digest)
            };
            let attachment = client.patient().post::<attachments::Attach>(&self.id, &new)?;
            attachment.iter().for_each(|attachment| self.describe(&mut text, attachment));
            attachments.extend(attachment);
        }
        client.require_all_sent()?;
        Ok(Answer::yes(&json!({ "id": self.id, "attachments": attachments, "agent_logs": logs }), text))
    }

    /// A session's log holds prompts, code and whatever the agent saw, so it stays on this machine.
    fn send_figures(&self, client: &Client, path: &Path, text: &mut Text) -> Result<NewAgentLog, Error> {
        let (usage, problems) = inspect::read_agent_log(path)?;
        let log = NewAgentLog { name: self.name_of(path), usage, stage: self.stage };
        client.post::<AddAgentLog>(&self.id, &log)?;
        text.say(format_args!("Sent the figures of {} to {}, and nothing else of it.", log.name, self.id)).end();
        inspect::write_usage(text, &log.usage);
        problems.iter().for_each(|problem| _ = text.indented(2, WARN, problem));
        Ok(log)
    }

    fn name_of(&self, path: &Path) -> String {
        self.name.clone().unwrap_or_else(|| path.file_name().unwrap_or_default().to_string_lossy().into_owned())
    }

    fn describe(&self, text: &mut Text, Attachment { name, inspection, .. }: &Attachment) {
        let counts = inspection.tally.map(|tally| format!(": {}", tally.counts(inspection.kind))).unwrap_or_default();
        text.say(format_args!("Attached {name} to {} ({}{counts}).", self.id, inspection.kind)).end();
        for problem in &inspection.problems {
            text.indented(2, WARN, problem);
        }
    }
}
