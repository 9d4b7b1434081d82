//! `proofboard bundle …`.

use std::{
    fs::{File, Permissions},
    io::{self, BufReader, Seek},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use proofboard_api::{
    ProblemCode,
    bundles::{BundleQuery, DownloadBundle, ShowSigningKey},
};
use proofboard_domain::{
    ids::{BundleNumber, TaskId},
    words,
};
use proofboard_evidence::bundles::{self, Checked, PublicKey};
use serde_json::json;

use crate::{
    Answer, Client, Error, files,
    running::interrupts,
    terminal::{BAD, FAINT, GOOD, Text},
};

#[derive(Debug, clap::Subcommand)]
pub enum BundleCommand {
    /// Save all that a Done task rests on as a signed zip
    Export {
        /// The task, such as SHOP-38
        id: TaskId,
        /// Where to save it
        #[arg(long, value_name = "FILE")]
        output: PathBuf,
        /// Which one, of a task that was Done more than once [default: the latest]
        #[arg(long, value_name = "N")]
        number: Option<BundleNumber>,
    },
    /// Check that a bundle is as it was signed. It needs no server
    Check {
        /// The zip, as `bundle export` saved it
        file: PathBuf,
        /// The public key that must have signed it, as `bundle key` prints it
        #[arg(long, value_name = "PEMFILE")]
        key: Option<PathBuf>,
    },
    /// Print the public key with which the server signs bundles
    Key,
}

impl BundleCommand {
    pub(crate) fn run(self) -> Result<Answer, Error> {
        match self {
            Self::Export { id, output, number } => export(&Client::configured()?, &id, number, &output),
            Self::Check { file, key } => {
                let checked = check(&file, key.as_deref().map(read_key).transpose()?.as_ref())?;
                Ok(Answer::new(checked.intact, &checked, report(&checked)))
            }
            Self::Key => {
                let key = Client::configured()?.call::<ShowSigningKey>(&(), &())?;
                Ok(Answer::yes(&key, Text::line(key.pem.trim_end())))
            }
        }
    }
}

fn export(client: &Client, id: &TaskId, number: Option<BundleNumber>, output: &Path) -> Result<Answer, Error> {
    let unwritable = |error: io::Error| crate::files::unwritable(output, &error);
    if output.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(unwritable(io::Error::other("it is not a file")));
    }
    let folder = output.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    // It has no name, so nothing is left however the download ends.
    let mut download = tempfile::tempfile_in(folder).map_err(unwritable)?;
    let size = client.download::<DownloadBundle>(id, &BundleQuery { number }, &download)?.map_err(unwritable)?;

    // Behind some proxies a body that was cut off ends just as a whole one does.
    let checked = bundles::check(BufReader::new(&download), None)
        .map_err(|error| Error::Input(format!("The download cannot be checked: {error}.")))?;
    let (true, Some(number)) = (checked.intact, checked.number) else {
        let detail = format!("The download is no whole bundle, and was not kept. {}", checked.problems.join(" "));
        return Err(Error::refused(ProblemCode::Unreachable, detail));
    };
    // What is left is brief, and is finished rather than left half done.
    interrupts::catch()?;
    save(&mut download, folder, output).map_err(unwritable)?;

    let path = output.display().to_string();
    let mut text = Text::line(format_args!("Saved bundle {number} of {id} as {path} ({}).", words::size(size)));
    text.styled(FAINT, "Unpack it, and open index.html.").end();
    let Checked { revision, key_id, .. } = checked;
    let json =
        json!({ "id": id, "number": number, "revision": revision, "key_id": key_id, "path": path, "size": size });
    Ok(Answer::yes(&json, text))
}

/// An older file of that name stays until the new one is whole.
fn save(download: &mut File, folder: &Path, output: &Path) -> io::Result<()> {
    let mut builder = tempfile::Builder::new();
    // The mode of any new file, which the umask then narrows.
    builder.prefix(".proofboard-").suffix(".part").permissions(Permissions::from_mode(0o666));
    let mut partial = builder.tempfile_in(folder)?;
    download.rewind()?;
    io::copy(download, partial.as_file_mut())?;
    partial.as_file().sync_all()?;
    partial.persist(output).map(drop).map_err(|failure| failure.error)
}

fn check(path: &Path, pinned: Option<&PublicKey>) -> Result<Checked, Error> {
    let file = File::open(path).map_err(bundles::Error::from);
    file.and_then(|file| bundles::check(BufReader::new(file), pinned))
        .map_err(|error| Error::Input(format!("{}: {error}.", path.display())))
}

fn read_key(path: &Path) -> Result<PublicKey, Error> {
    PublicKey::from_pem(&files::read_text(path)?)
        .map_err(|error| Error::Input(format!("{}: {error}. `proofboard bundle key` prints one.", path.display())))
}

fn report(checked: &Checked) -> Text {
    let mut text = Text::new();
    let (style, verdict) = if checked.intact { (GOOD, "✓ Intact.") } else { (BAD, "✗ Not intact.") };
    text.styled(style, verdict);
    if let Checked { task: Some(task), number: Some(number), revision: Some(revision), .. } = checked {
        let members = words::count(checked.members, "member");
        text.say(format_args!(" Its statement covers {members} of bundle {number} of {task}, at {revision}."));
    }
    text.end();
    for problem in &checked.problems {
        text.styled(BAD, "  ✗ ").say(problem).end();
    }
    if let Some(trust) = &checked.trust {
        text.say(trust).end();
        if !checked.pinned {
            text.styled(FAINT, "Pin the signer with --key. `proofboard bundle key` prints the server's.").end();
        }
    }
    text
}
