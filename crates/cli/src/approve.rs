//! `proofboard approve`.

use proofboard_api::{
    ProblemCode,
    reviews::{self, NewApproval},
    tasks::ShowTask,
};
use proofboard_domain::ids::TaskId;

use crate::{Answer, Client, Error, tasks, terminal::Text};

#[derive(Debug, clap::Args)]
pub struct Approve {
    id: TaskId,
    /// The revision that you read: its hash, or the first 7 or more digits of it
    #[arg(long, value_name = "SHA", value_parser = hash_prefix)]
    revision: String,
    /// Kept with the approval
    #[arg(long, value_name = "TEXT")]
    comment: Option<String>,
}

impl Approve {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        let Self { id, revision, comment } = self;
        let task = client.call::<ShowTask>(&id, &())?;
        let (Some(delivery), Some(seen)) = (task.delivery, task.seen) else {
            let detail =
                format!("{id} is in {}, with no delivery to approve. Run `proofboard verify {id}` first.", task.stage);
            return Err(Error::refused(ProblemCode::Refused, detail));
        };
        let head = delivery.position.head;
        if !head.as_str().starts_with(&revision) {
            let detail = format!(
                "The delivered revision of {id} is {head}, not {revision}. Read it first: {}",
                client.link(&id)
            );
            return Err(Error::refused(ProblemCode::Conflict, detail));
        }
        let summary =
            client.call::<reviews::Approve>(&id, &NewApproval { seen, comment: comment.unwrap_or_default() })?;
        let mut text = Text::line(format_args!("Approved {}.", head.short()));
        tasks::write_standing(&mut text, &client.call::<ShowTask>(&id, &())?, client);
        Ok(Answer::yes(&summary, text))
    }
}

fn hash_prefix(text: &str) -> Result<String, &'static str> {
    let fits = text.len() >= 7 && text.chars().all(|c| c.is_ascii_hexdigit());
    fits.then(|| text.to_ascii_lowercase()).ok_or("write at least 7 digits of the commit's hash")
}
