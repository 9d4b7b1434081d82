//! Slows the guessing of passwords. Tries are counted by name, in the database, so every replica knows of them.

use super::secrets;
use crate::{Result, Store, sql::sql, transaction::Tx};
use proofboard_domain::time::DAY_MS;

const FREE_TRIES: i64 = 5;
const FIRST_WAIT_MS: i64 = 30_000;
const LONGEST_WAIT_MS: i64 = 15 * 60_000;
const MEMORY_MS: i64 = DAY_MS;

impl Store {
    /// A try counts before its password is looked at, so that many at once are no quicker than one after another.
    pub(super) async fn take_try(&self, name: &str) -> Result<bool> {
        let (mut tx, name_hash) = (self.begin(None).await?, secrets::hash(name));
        let counted = sql("INSERT INTO password_tries (name_hash, tries, next_at)
                           VALUES ($1, 1, 0)
                           ON CONFLICT (name_hash) DO UPDATE SET tries = password_tries.tries + 1
                           WHERE password_tries.tries < $3 OR password_tries.next_at <= $2
                           RETURNING tries");
        let tries =
            counted.bind(&name_hash).bind(&tx.now).bind(&FREE_TRIES).optional(&mut tx, |row| row.get("tries")).await?;
        let Some(tries) = tries else { return Ok(false) };
        let wait = sql("UPDATE password_tries SET next_at = $1 WHERE name_hash = $2");
        wait.bind(&(tx.now.0 + wait_after(tries))).bind(&name_hash).run(&mut tx).await?;
        tx.commit(true).await
    }
}

fn wait_after(tries: i64) -> i64 {
    (FIRST_WAIT_MS << (tries - FREE_TRIES).clamp(0, 10)).min(LONGEST_WAIT_MS)
}

pub(super) async fn forgive(tx: &mut Tx, name: &str) -> Result<()> {
    sql("DELETE FROM password_tries WHERE name_hash = $1").bind(&secrets::hash(name)).run(tx).await.map(drop)
}

pub(crate) async fn drop_old_tries(tx: &mut Tx) -> Result<()> {
    sql("DELETE FROM password_tries WHERE next_at < $1").bind(&(tx.now.0 - MEMORY_MS)).run(tx).await.map(drop)
}

#[cfg(test)]
mod tests {
    use super::wait_after;

    #[test]
    fn the_wait_doubles_up_to_a_quarter_of_an_hour() {
        assert_eq!([5, 6, 9, 10, 1_000_000].map(|tries| wait_after(tries) / 1000), [30, 60, 480, 900, 900]);
    }
}
