//! A temporary file that fits in one upload. It has no name, so not even a crash leaves it behind.

use std::{fs::File, io, os::unix::fs::FileExt, sync::Arc};

use proofboard_api::checks::MAX_BLOB_BYTES;

/// Its clones are the same file.
#[derive(Debug, Clone)]
pub struct Spool(Arc<File>);

impl Spool {
    pub fn new() -> io::Result<Self> {
        tempfile::tempfile().map(|file| Self(Arc::new(file)))
    }

    /// Adds as much as there is room for, and says whether that was all.
    pub fn append(&self, bytes: &[u8]) -> io::Result<bool> {
        let length = self.0.metadata()?.len();
        let fitting = &bytes[..bytes.len().min(MAX_BLOB_BYTES.saturating_sub(length) as usize)];
        self.0.write_all_at(fitting, length)?;
        Ok(fitting.len() == bytes.len())
    }

    /// What follows `from`, or only the last `most` bytes of that, with the place where they begin. It disturbs no
    /// other reader.
    pub fn tail(&self, from: u64, most: u64) -> io::Result<(u64, Vec<u8>)> {
        let length = self.0.metadata()?.len();
        let start = from.max(length.saturating_sub(most));
        let mut bytes = vec![0; length.saturating_sub(start) as usize];
        self.0.read_exact_at(&mut bytes, start)?;
        Ok((start, bytes))
    }

    /// The first `most` bytes of what follows `from`.
    pub fn read(&self, from: u64, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.0.metadata()?.len().saturating_sub(from).min(most) as usize];
        self.0.read_exact_at(&mut bytes, from).map(|()| bytes)
    }

    pub fn file(&self) -> &File {
        &self.0
    }
}
