//! `proofboard erase`.

use std::path::Path;

use proofboard_api::erasures::{self, ErasureTarget, NewErasure};
use proofboard_domain::ids::{AttachmentId, CheckId, TaskId};

use super::NamedRevision;
use crate::{
    Answer, Client, Error, files,
    terminal::{Text, WARN},
};

#[derive(Debug, clap::Args)]
pub struct Erase {
    /// The task, such as SHOP-38
    id: TaskId,
    #[command(flatten)]
    leak: Leak,
    /// It stays on show, so do not repeat the secret in it
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

#[derive(Debug, clap::Args)]
#[group(required = true, multiple = false)]
struct Leak {
    /// The logs of the check with this id
    #[arg(long, value_name = "N")]
    check: Option<CheckId>,
    /// The attached file with this number
    #[arg(long, value_name = "N")]
    file: Option<AttachmentId>,
    /// The diff of this delivered revision: its hash, or the first 7 or more digits of it
    #[arg(long, value_name = "SHA")]
    diff: Option<NamedRevision>,
    /// The text on standard input, wherever the task has it. An argument would be kept in the shell's history
    #[arg(long)]
    text_stdin: bool,
}

impl Erase {
    pub fn run(self, client: &Client) -> Result<Answer, Error> {
        let target = match (self.leak.check, self.leak.file, self.leak.diff) {
            (Some(check), ..) => ErasureTarget::Check(check),
            (_, Some(file), _) => ErasureTarget::Attachment(file),
            (.., Some(named)) => ErasureTarget::Diff(named.once_delivered(&self.id, client)?),
            (None, None, None) => ErasureTarget::Text(files::read_text(Path::new("-"))?.trim().to_owned()),
        };
        let erased = client.call::<erasures::Erase>(&self.id, &NewErasure { target, reason: self.reason })?;
        let mut text = Text::line(format_args!("Erased {}.", erased.what));
        for remainder in &erased.remains {
            text.styled(WARN, "warning: ").say(remainder).end();
        }
        text.say("Backups and bundles that were exported still hold it, so revoke the secret too.").end();
        Ok(Answer::yes(&erased, text))
    }
}
