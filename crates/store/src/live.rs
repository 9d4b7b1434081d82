//! What the event streams need to know of one moment. It is read once, however many of them there are.

use proofboard_api::history::Notice;
use proofboard_domain::ids::{AccountId, EntryId};
use sqlx::AnyConnection;

use crate::{BoardView, OwnQueue, Result, SharedBoard, Store, Viewer, journal, lists::audiences::Audiences, sql::sql};

const MOST_NOTICES: i64 = 500;

pub struct Moment {
    /// It has the entries after this one, up to `head`.
    pub after: EntryId,
    pub head: EntryId,
    pub notices: Vec<Notice>,
    /// Those whose inbox has grown by these entries.
    pub recipients: Vec<AccountId>,
    pub board: Option<SharedBoard>,
    audiences: Audiences,
}

impl Moment {
    pub fn queue_of(&self, viewer: &Viewer) -> OwnQueue {
        self.audiences.naming(viewer)
    }
}

impl Store {
    /// `last` is the head of the moment before. Of a long run of entries since, it has only the newest.
    pub async fn moment(&self, last: Option<EntryId>, view: Option<&BoardView>) -> Result<Moment> {
        let db = &mut *self.database.snapshot().await?;
        let (head, _) = journal::head(db).await?;
        let after = last.map_or(head, |last| last.max(EntryId(head.0 - MOST_NOTICES)));
        let recipients = sql("SELECT recipient FROM inbox WHERE id > $1 AND id <= $2").bind(&after).bind(&head);
        let recipients = recipients.all(db, |row| row.get("recipient")).await?;
        let audiences = Audiences::now(db).await?;
        let board = match view {
            Some(view) => Some(view.read(db, &audiences).await?),
            None => None,
        };
        Ok(Moment { after, head, notices: notices(db, after).await?, recipients, board, audiences })
    }

    /// The next entries of all projects, for a stream that is behind.
    pub async fn notices(&self, after: EntryId) -> Result<Vec<Notice>> {
        notices(&mut *self.reader().await?, after).await
    }
}

async fn notices(db: &mut AnyConnection, after: EntryId) -> Result<Vec<Notice>> {
    sql("SELECT id, kind, project, task FROM journal WHERE id > $1 ORDER BY id LIMIT $2")
        .bind(&after)
        .bind(&MOST_NOTICES)
        .all(db, |row| {
            let (project, task) = (row.optional("project")?, row.optional("task")?);
            Ok(Notice { id: row.get("id")?, kind: row.get("kind")?, project, task })
        })
        .await
}
