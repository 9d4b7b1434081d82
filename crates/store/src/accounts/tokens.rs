//! Bearer tokens: hashed, revocable, and without authority unless made with it.

use proofboard_api::{
    Page, Paging, Problem, ProblemCode,
    accounts::{IssuedToken, NewToken, Token},
    history::Event,
};
use proofboard_domain::{
    accounts::{Caller, Role},
    ids::{AccountId, TokenId},
};

use super::{named, secrets};
use crate::{
    Error, Result, Store, Write, access,
    sql::{Row, sql},
    text,
};

/// A token's last use is written no more often than this.
const USE_MS: i64 = 60_000;

impl Store {
    /// The error says why a token that exists does not work.
    pub async fn token_caller(&self, secret: &str) -> Result<Caller> {
        let found =
            sql("SELECT tokens.*, account_name, account_role, own.active, COALESCE(owners.active, 1) AS owner_active
                         FROM tokens JOIN actors USING (account) JOIN accounts own ON own.id = account
                         LEFT JOIN accounts owners ON owners.id = own.owner
                         WHERE secret_hash = $1")
            .bind(&secrets::hash(secret))
            .optional(&mut *self.reader().await?, |row| {
                Ok((read(row)?, (row.get("active")?, row.get("owner_active")?)))
            })
            .await?;
        let now = crate::now();
        let fault = match found {
            None | Some((Token { revoked_at: Some(_), .. }, _)) => {
                "This token is wrong, or has been revoked".to_owned()
            }
            Some((Token { expires_at: Some(end), .. }, _)) if end <= now => format!("This token expired at {end}"),
            Some((token, (false, _))) => {
                let detail = format!("The account {} is deactivated. An admin can activate it.", token.account.name);
                return Err(Problem::new(ProblemCode::Unauthenticated, detail).into());
            }
            Some((token, (true, false))) => {
                let detail =
                    format!("The owner of {} is deactivated. An admin can give it another.", token.account.name);
                return Err(Problem::new(ProblemCode::Unauthenticated, detail).into());
            }
            Some((Token { id, account, can_approve, project, expires_at, last_used_at, .. }, (true, true))) => {
                if last_used_at.is_none_or(|last| now.0 - last.0 > USE_MS) {
                    let note = async {
                        let mut tx = self.begin(None).await?;
                        sql("UPDATE tokens SET used_at = $1 WHERE id = $2").bind(&now).bind(&id).run(&mut tx).await?;
                        tx.commit(()).await
                    };
                    // Reading goes on while the disk is full.
                    note.await.unwrap_or_else(|error| tracing::warn!("a token's use was not noted: {error}"));
                }
                return Ok(Caller { account, authority: can_approve, scope: project, expires_at });
            }
        };
        let detail = format!("{fault}. Make a new one on the Members page, or with `admin token add`.");
        Err(Problem::new(ProblemCode::Unauthenticated, detail).into())
    }

    /// With no caller, all of them.
    pub async fn tokens(&self, caller: Option<&Caller>, paging: Paging) -> Result<Page<Token>> {
        sql("SELECT *
             FROM tokens JOIN actors USING (account)
             WHERE ($1 = 1 OR account = $2 OR account_owner = $2) AND id < $3
             ORDER BY id DESC
             LIMIT $4")
        .bind(&caller.is_none_or(|caller| caller.account.role == Role::Admin))
        .bind_optional(caller.map(|caller| &caller.account.id))
        .bind(&paging.after.unwrap_or(i64::MAX))
        .page(&mut *self.reader().await?, paging, "id", read)
        .await
    }

    pub async fn add_token(&self, write: Option<&Write>, new: NewToken) -> Result<IssuedToken> {
        let (label, can_approve) = (text::name("label", &new.label)?, new.can_approve);
        let mut tx = self.begin(write).await?;
        let holder = named(&mut tx, &new.account).await?;
        let account = holder.actor;
        if can_approve && !account.role.is_person() {
            let (name, role) = (&account.name, account.role);
            return Err(Error::refused(format!("{name} has the role {role}, and only a person's token can approve.")));
        }
        if let Some(Write { caller, .. }) = write {
            may_manage(caller, account.id, holder.owner.map(|owner| owner.id))?;
            if account.role.is_person() && account.id != caller.account.id {
                return Err(Error::forbidden(format!("Only {} can make a token in their own name.", account.name)));
            }
            if let Some(end) = caller.expires_at.filter(|end| new.expires_at.is_none_or(|new| new > *end)) {
                return Err(Error::forbidden(format!(
                    "This token ends at {end}, and cannot make one that outlasts it."
                )));
            }
        }

        let NewToken { project, expires_at, .. } = new;
        if let Some(project) = &project {
            access::member(&mut tx, project, &account.name).await?;
        }
        if expires_at.is_some_and(|end| end <= tx.now) {
            return Err(Error::invalid("That expiry is in the past, so the token would never work."));
        }

        let (id, secret) = (TokenId(tx.next_number("tokens").await?), secrets::generate("pb_")?);
        sql("INSERT INTO tokens (id, account, secret_hash, label, can_approve, project, expires_at, created_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8)")
        .bind(&id)
        .bind(&account.id)
        .bind(&secrets::hash(&secret))
        .bind(&label)
        .bind(&can_approve)
        .bind_optional(project.as_ref())
        .bind_optional(expires_at.as_ref())
        .bind(&tx.now)
        .run(&mut tx)
        .await?;
        tx.record(
            None,
            None,
            Event::TokenAdded { token: id, account: account.id, name: account.name.clone(), can_approve },
        );

        let token = Token {
            id,
            account,
            label,
            can_approve,
            created_at: tx.now,
            project,
            expires_at,
            last_used_at: None,
            revoked_at: None,
        };
        let kept = tx.commit(IssuedToken { token, secret: None }).await?;
        Ok(IssuedToken { secret: Some(secret), ..kept })
    }

    pub async fn revoke_token(&self, write: Option<&Write>, id: TokenId) -> Result<Token> {
        let mut tx = self.begin(write).await?;
        let (mut token, owner) = sql("SELECT * FROM tokens JOIN actors USING (account) WHERE id = $1")
            .bind(&id)
            .optional(&mut tx, |row| Ok((read(row)?, row.optional("account_owner")?)))
            .await?
            .ok_or_else(|| Error::not_found(format!("There is no token {id}.")))?;
        if let Some(Write { caller, .. }) = write {
            may_manage(caller, token.account.id, owner)?;
        }
        if token.revoked_at.is_none() {
            token.revoked_at = Some(tx.now);
            sql("UPDATE tokens SET revoked_at = $1 WHERE id = $2").bind(&tx.now).bind(&id).run(&mut tx).await?;
            tx.record(None, None, Event::TokenRevoked { token: id });
        }
        tx.commit(token).await
    }
}

fn may_manage(caller: &Caller, account: AccountId, owner: Option<AccountId>) -> Result<()> {
    let me = &caller.account;
    if me.role == Role::Admin || me.id == account || Some(me.id) == owner {
        Ok(())
    } else {
        Err(Error::forbidden("You manage your own tokens and those of your agents. For others, ask an admin."))
    }
}

fn read(row: &Row) -> Result<Token> {
    Ok(Token {
        id: row.get("id")?,
        account: row.actor()?,
        label: row.get("label")?,
        can_approve: row.get("can_approve")?,
        created_at: row.get("created_at")?,
        project: row.optional("project")?,
        expires_at: row.optional("expires_at")?,
        last_used_at: row.optional("used_at")?,
        revoked_at: row.optional("revoked_at")?,
    })
}
