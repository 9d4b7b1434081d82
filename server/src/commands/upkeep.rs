//! `admin backup`, `restore`, `check` and `sweep`.

use std::{
    fs::File,
    io::{BufReader, BufWriter},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Result, anyhow, bail};
use proofboard_cli::{
    Answer,
    terminal::{BAD, Text},
};
use proofboard_domain::words;
use proofboard_store::{Audit, Backup, Location, Store, Swept};

#[derive(clap::Subcommand)]
pub enum Upkeep {
    /// Write the database and the blobs to one file, as of one moment. The server can go on serving
    Backup { file: PathBuf },
    /// Load a backup into an empty SQLite or PostgreSQL, whichever it was made from
    Restore { file: PathBuf },
    /// Verify the journal's chain, and every card, approval, bundle and blob
    Check {
        /// Write anew the cards and counts that differ from the facts
        #[arg(long)]
        mend: bool,
    },
    /// Drop the blobs that nothing names, as a running server does daily
    Sweep {
        /// Also drop the evidence that no bundle holds, this long after a Done or cancelled task last changed
        #[arg(long, value_name = "TIME", env = "PROOFBOARD_KEEP_EVIDENCE", value_parser = humantime::parse_duration)]
        keep_evidence: Option<Duration>,
    },
}

impl Upkeep {
    pub async fn run(self, location: &Location) -> Result<Answer> {
        match self {
            Self::Backup { file } => in_use(location, async |store| back_up(store, &file).await).await,
            Self::Check { mend } => in_use(location, async |store| Ok(checked(&store.audit(mend).await?))).await,
            Self::Sweep { keep_evidence } => {
                in_use(location, async |store| Ok(swept(&store.sweep(keep_evidence).await?))).await
            }
            Self::Restore { file } => {
                let opened = File::open(&file).map_err(|cause| anyhow!("cannot read {}: {cause}", file.display()))?;
                let backup = Store::restore(location, BufReader::new(opened)).await?;
                Ok(told(&backup, format!("Restored {}, as of {}.", contents(&backup), backup.made_at)))
            }
        }
    }
}

/// A mistyped folder must not give a backup of nothing, or a clean check.
async fn in_use(location: &Location, work: impl AsyncFnOnce(&Store) -> Result<Answer>) -> Result<Answer> {
    let nothing = "there is no Proofboard data here. Name the server's with --data or --database-url";
    if location.database_url.is_none() && !location.data.exists() {
        bail!(nothing);
    }
    let store = Store::open(location).await?;
    let answer = if store.journal_head().await?.0 == 0 { Err(anyhow!(nothing)) } else { work(&store).await };
    store.close().await;
    answer
}

/// Only its owner can read the file, and an older one is replaced only by a whole one.
async fn back_up(store: &Store, path: &Path) -> Result<Answer> {
    let unwritable = |cause: std::io::Error| anyhow!("cannot write {}: {}", path.display(), cause.kind());
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let file = tempfile::Builder::new().prefix(".proofboard-backup-").tempfile_in(folder).map_err(unwritable)?;
    let backup = store.back_up(BufWriter::new(file.as_file())).await?;
    file.as_file().sync_all().map_err(unwritable)?;
    file.persist(path).map_err(|failure| unwritable(failure.error))?;
    File::open(folder).and_then(|folder| folder.sync_all()).map_err(unwritable)?;
    Ok(told(&backup, format!("Wrote {} to {}. It holds secrets, so keep it safe.", contents(&backup), path.display())))
}

fn contents(backup: &Backup) -> String {
    let (tasks, blobs) = (words::count(backup.tasks() as usize, "task"), words::count(backup.blobs, "blob"));
    format!("{tasks}, {blobs} and the journal up to entry {}", backup.entries)
}

fn told(backup: &Backup, news: String) -> Answer {
    Answer::new(backup.problems.is_empty(), backup, with_problems(&backup.problems, news))
}

fn checked(audit @ Audit { intact, entries, journal_hash, tasks, blobs, problems }: &Audit) -> Answer {
    let verdict = if *intact { "Intact".to_owned() } else { words::count(problems.len(), "problem") };
    let (tasks, blobs) = (words::count(*tasks, "task"), words::count(*blobs, "blob"));
    let news = format!(
        "{verdict}: checked {tasks}, {blobs} and the journal up to entry {entries}, whose hash is {journal_hash}."
    );
    Answer::new(*intact, audit, with_problems(problems, news))
}

fn swept(swept @ Swept { files, bytes, shared }: &Swept) -> Answer {
    let news = match shared {
        true => "Nothing was swept, since more than one database has used this blob store. \
                 If only this one does now, empty its owners/ folder."
            .to_owned(),
        false => format!("Swept {} ({}).", words::count(*files as usize, "file"), words::size(*bytes)),
    };
    Answer::new(!shared, swept, Text::line(news))
}

fn with_problems(problems: &[String], news: String) -> Text {
    let mut text = Text::new();
    for problem in problems {
        text.styled(BAD, "✗ ").say(problem).end();
    }
    text.say(news).end();
    text
}
