//! Passwords and random secrets. Only their hashes are ever stored.

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use proofboard_domain::ids::Digest;
use tokio::sync::Semaphore;

use crate::{Error, Result, blobs::digest_of, error::blocking};

const PASSWORD_CHARACTERS: std::ops::RangeInclusive<usize> = 8..=1024;

/// Each hash takes 19 MiB, so a rush of sign-ins queues rather than fills the memory.
static HASHING: Semaphore = Semaphore::const_new(4);

pub(crate) fn generate(prefix: &str) -> Result<String> {
    let mut bytes = [0; 24];
    getrandom::fill(&mut bytes).map_err(Error::internal)?;
    Ok(format!("{prefix}{}", hex::encode(bytes)))
}

/// A random secret cannot be guessed, so a fast hash is enough for it.
pub(super) fn hash(secret: &str) -> Digest {
    digest_of(secret.as_bytes())
}

pub(super) async fn hash_password(password: String) -> Result<String> {
    if !PASSWORD_CHARACTERS.contains(&password.chars().count()) {
        return Err(Error::invalid("A password has at least 8 characters, and at most 1,024."));
    }
    let _turn = HASHING.acquire().await;
    let hash = blocking(move || Argon2::default().hash_password(password.as_bytes()).map(|hash| hash.to_string()));
    hash.await?.map_err(Error::internal)
}

/// Takes as long with no hash as with one, so that the time does not tell which names exist.
pub(super) async fn verify_password(password: String, hash: Option<String>) -> Result<bool> {
    let _turn = HASHING.acquire().await;
    blocking(move || match hash.as_deref().map(PasswordHash::new) {
        Some(Ok(hash)) => Argon2::default().verify_password(password.as_bytes(), &hash).is_ok(),
        _ => {
            drop(Argon2::default().hash_password(password.as_bytes()));
            false
        }
    })
    .await
}
