//! `proofboard attach`.

use std::path::PathBuf;

use proofboard_api::{
    checks::{self, NewAttachment},
    tasks::ShowTask,
};
use proofboard_domain::ids::TaskId;
use serde_json::json;

use crate::{Answer, Client, Error, client, terminal::Text};

#[derive(Debug, clap::Args)]
pub struct Attach {
    id: TaskId,
    /// Up to 1 GiB each
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Attach {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        // All are tried first, so that a slip in the last name does not leave half of them attached.
        self.files.iter().try_for_each(|path| client::open(path).map(drop))?;
        let revision = client.call::<ShowTask>(&self.id, &())?.delivery.map(|delivery| delivery.position.head);
        let mut attachments = Vec::new();
        let mut text = Text::new();
        for path in &self.files {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let digest = client.upload_file(&self.id, path)?.digest;
            text.say(format_args!("Attached {name} to {}.", self.id)).end();
            let attachment = NewAttachment { name, digest, revision: revision.clone(), glob: None };
            attachments.push(client.call::<checks::Attach>(&self.id, &attachment)?);
        }
        Ok(Answer::yes(&json!({ "id": self.id, "attachments": attachments }), text))
    }
}
