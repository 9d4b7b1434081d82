//! `admin backup`, `restore`, `check` and `sweep`.

use std::{
    fs::File,
    io::{BufReader, BufWriter},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Result, anyhow, bail, ensure};
use proofboard_cli::{
    Answer,
    terminal::{BAD, Text},
};
use proofboard_domain::{ids::Digest, words};
use proofboard_store::{Audit, Backup, Store, Swept};

use super::{Storage, closing, interruption};
use crate::settings::life_of_evidence;

#[derive(clap::Subcommand)]
pub enum Upkeep {
    /// Write the database and the blobs to one file, as of one moment. The server can go on serving
    Backup {
        /// The backup, a zip
        file: PathBuf,
    },
    /// Load a backup into an empty SQLite or PostgreSQL, whichever it was made from
    Restore {
        /// The backup, a zip
        file: PathBuf,
    },
    /// Verify the journal's chain, and every card, approval, bundle and blob
    Check {
        /// Write anew the cards and counts that differ from the facts
        #[arg(long)]
        mend: bool,
        /// A hash that an earlier check printed. The journal must still pass through it
        #[arg(long, value_name = "HASH")]
        through: Option<Digest>,
    },
    /// Drop the blobs that nothing names, as a running server does daily
    Sweep {
        /// Also drop the evidence that no bundle holds, this long after a Done or cancelled task last changed
        #[arg(long, value_name = "TIME", env = "PROOFBOARD_KEEP_EVIDENCE", value_parser = life_of_evidence)]
        keep_evidence: Option<Duration>,
    },
}

impl Upkeep {
    pub async fn run(self, storage: &Storage) -> Result<Answer> {
        match self {
            Self::Backup { file } => in_use(storage, async |store| back_up(store, &file).await).await,
            Self::Check { mend, through } => in_use(storage, async |store| check(store, mend, through).await).await,
            Self::Sweep { keep_evidence } => {
                in_use(storage, async |store| Ok(swept(&store.sweep(keep_evidence).await?))).await
            }
            Self::Restore { file } => {
                let opened = File::open(&file).map_err(|cause| anyhow!("cannot read {}: {cause}", file.display()))?;
                let location = storage.location()?;
                let backup = Store::restore(&location, BufReader::new(opened)).await?;
                let (all, place) = (contents(&backup), location.place_of_blobs());
                Ok(told(&backup, format!("Restored {all}, as of {}. The blobs are in {place}.", backup.made_at)))
            }
        }
    }
}

/// An empty store must not give a backup of nothing, or a clean check.
async fn in_use(storage: &Storage, work: impl AsyncFnOnce(&Store) -> Result<Answer>) -> Result<Answer> {
    let checked = async |store: &Store| {
        let is_used = store.journal_head().await?.0 > 0;
        ensure!(is_used, "there is no account yet, and so nothing to work on ({})", storage.describe()?);
        store.require_own_blobs().await?;
        work(store).await
    };
    closing(storage.existing().await?, checked).await
}

/// Only its owner can read the file. It replaces nothing but an older backup, and that only if it lacks nothing.
async fn back_up(store: &Store, path: &Path) -> Result<Answer> {
    let unwritable = |cause: std::io::Error| anyhow!("cannot write {}: {}", path.display(), cause.kind());
    let is_backup = || path.is_file() && File::open(path).is_ok_and(|file| Backup::is_in(BufReader::new(file)));
    let is_free = path.metadata().map_or(path != "-", |file| file.is_file() && file.len() == 0);
    ensure!(is_free || is_backup(), "{} is neither a new file nor an older backup. Name another", path.display());

    let (folder, stop) = (path.parent().filter(|folder| *folder != "").unwrap_or(Path::new(".")), interruption()?);
    let file = tempfile::Builder::new().prefix(".proofboard-backup-").tempfile_in(folder).map_err(unwritable)?;
    let backup = tokio::select! {
        backup = store.back_up(BufWriter::new(file.as_file())) => backup?,
        () = stop => bail!("interrupted, so no backup was written"),
    };
    let path = if is_free || backup.problems.is_empty() { path } else { &path.with_added_extension("incomplete") };
    file.as_file().sync_all().map_err(unwritable)?;
    file.persist(path).map_err(|failure| unwritable(failure.error))?;
    File::open(folder).and_then(|folder| folder.sync_all()).map_err(unwritable)?;
    Ok(told(&backup, format!("Wrote {} to {}. It holds secrets, so keep it safe.", contents(&backup), path.display())))
}

async fn check(store: &Store, mend: bool, through: Option<Digest>) -> Result<Answer> {
    let mut audit = store.audit(mend).await?;
    if let Some(hash) = through
        && !store.has_entry_with(&hash).await?
    {
        audit.problems.push(format!("No entry has the hash {hash}, so the journal was rewritten or is another one."));
        audit.intact = false;
    }
    Ok(checked(&audit))
}

fn contents(backup: &Backup) -> String {
    let (tasks, blobs) = (words::count(backup.tasks() as usize, "task"), words::count(backup.blobs, "blob"));
    format!("{tasks}, {blobs} and the journal up to entry {}", backup.entries)
}

fn told(backup: &Backup, news: String) -> Answer {
    Answer::new(backup.problems.is_empty(), backup, with_problems(&backup.problems, news))
}

fn checked(audit @ Audit { intact, entries, journal_hash, tasks, blobs, problems, mended }: &Audit) -> Answer {
    let verdict = if *intact { "Intact".to_owned() } else { words::count(problems.len(), "problem") };
    let (tasks, blobs) = (words::count(*tasks, "task"), words::count(*blobs, "blob"));
    let news = format!(
        "{verdict}: checked {tasks}, {blobs} and the journal up to entry {entries}, whose hash is {journal_hash}."
    );
    let mut text = with_problems(problems, news);
    for what in mended {
        text.say(format!("Mended {what}.")).end();
    }
    Answer::new(*intact, audit, text)
}

fn swept(swept @ Swept { files, bytes, other_owners }: &Swept) -> Answer {
    let done = || format!("Swept {} ({}).", words::count(*files as usize, "file"), words::size(*bytes));
    Answer::new(other_owners.is_empty(), swept, Text::line(swept.obstacle().unwrap_or_else(done)))
}

fn with_problems(problems: &[String], news: String) -> Text {
    let mut text = Text::new();
    for problem in problems {
        text.styled(BAD, "✗ ").say(problem).end();
    }
    text.say(news).end();
    text
}
