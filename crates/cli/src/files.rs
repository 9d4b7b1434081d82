//! The files that users name, such as specs and plans, and our own.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;
use proofboard_api::checks::MAX_BLOB_BYTES;
use proofboard_domain::ids;
use sha2::{Digest, Sha256};

use crate::Error;

const MAX_BYTES: usize = 1 << 20;

/// The text of a file, or of standard input for `-`.
pub fn read_text(path: &Path) -> Result<String, Error> {
    // A spec holds commands, so its encoding is never guessed at.
    match encoding_rs::UTF_8.decode(&read_bytes(path, MAX_BYTES)?) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(Error::Input(format!("{} is not UTF-8 text. Save it as UTF-8.", path.display()))),
    }
}

pub(crate) fn read_bytes(path: &Path, most: usize) -> Result<Vec<u8>, Error> {
    let refuse = |why: String| Error::Input(format!("{} {why}", path.display()));
    let bytes = read_start(path, most).map_err(|error| refuse(format!("cannot be read: {error}.")))?;
    if bytes.len() > most {
        let most = most >> 20;
        return Err(refuse(format!(
            "is larger than the limit of {most} MiB. Move long material to a file of its own."
        )));
    }
    Ok(bytes)
}

fn read_start(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The real path, if there is one and no `..` or link leads it out of the folder.
pub(crate) fn inside(folder: &Path, path: &Path) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok()?;
    path.canonicalize().ok().filter(|path| path.starts_with(folder))
}

/// Opens a file that can be uploaded, or says why it cannot.
pub(crate) fn open_to_attach(path: &Path) -> Result<File, Error> {
    let refuse = |why: String| Error::Input(format!("{} cannot be attached: {why}.", path.display()));
    match path.metadata().map_err(|error| refuse(error.to_string()))? {
        found if !found.is_file() => Err(refuse("it is not a file".to_owned())),
        found if found.len() > MAX_BLOB_BYTES => Err(refuse("it is larger than the limit of 1 GiB".to_owned())),
        _ => File::open(path).map_err(|error| refuse(error.to_string())),
    }
}

/// Where this machine keeps what must outlast a command.
pub(crate) fn own_folder() -> Result<PathBuf, Error> {
    let folders =
        etcetera::choose_base_strategy().map_err(|_| Error::Input("There is no home folder. Set HOME.".into()))?;
    Ok(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("proofboard"))
}

/// Writes a file that only its owner can read. Even after a crash, it is whole or as it was.
pub(crate) fn replace(path: &Path, mut content: impl Read) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    io::copy(&mut content, &mut file)?;
    file.as_file().sync_all()?;
    Ok(file.persist(path).map(drop)?)
}

/// Holds a file for as long as the answer lives, or this process does. None if another holds it.
pub(crate) fn try_lock(path: &Path) -> Result<Option<File>, Error> {
    let file = fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| File::create(path));
    let file = file.map_err(|error| unwritable(path, &error))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(unwritable(path, &error)),
    }
}

/// The same, once whoever holds it has let go.
pub(crate) fn lock(path: &Path) -> Result<File, Error> {
    File::create(path).and_then(|file| file.lock().map(|()| file)).map_err(|error| unwritable(path, &error))
}

pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::Input(format!("{} cannot be written: {error}.", path.display()))
}

/// A file's name that stands for a text, and gives nothing of it away.
pub(crate) fn name_for(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..12])
}

/// With the number of bytes.
pub(crate) fn digest(mut content: impl Read) -> io::Result<(ids::Digest, u64)> {
    let mut hasher = Hashing(Sha256::new());
    let size = io::copy(&mut content, &mut hasher)?;
    Ok((<[u8; 32]>::from(hasher.0.finalize()).into(), size))
}

struct Hashing(Sha256);

impl Write for Hashing {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn random_name() -> Result<String, Error> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| Error::Input(format!("The system gives no random numbers: {error}.")))?;
    Ok(hex::encode(bytes))
}

/// A text as a part of a folder's or a branch's name.
pub(crate) fn slug(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(48).collect();
    slug.trim_end_matches('-').to_owned()
}

pub(crate) fn scratch() -> Result<tempfile::TempDir, Error> {
    tempfile::TempDir::with_prefix("proofboard-")
        .map_err(|error| Error::Input(format!("A temporary folder cannot be made: {error}. Check TMPDIR.")))
}

pub(crate) fn no_temporary_file(error: io::Error) -> Error {
    Error::Input(format!("A temporary file cannot be written: {error}. Check TMPDIR."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<String, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        read_text(file.path()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_byte_order_mark_is_honoured() {
        assert_eq!(read(b"\xef\xbb\xbf# A").unwrap(), "# A");
        assert_eq!(read(b"\xff\xfe#\0 \0A\0").unwrap(), "# A");
    }

    #[test]
    fn other_encodings_and_oversized_files_are_refused() {
        assert!(read(b"caf\xe9").unwrap_err().contains("is not UTF-8"));
        assert!(read(b"#\0 \0A\0").unwrap_err().contains("is not UTF-8"));
        assert!(read(&vec![b'a'; MAX_BYTES]).is_ok());
        assert!(read(&vec![b'a'; MAX_BYTES + 1]).unwrap_err().contains("1 MiB"));
    }
}
