//! The admin commands. They open the store directly, before the first `serve` or beside a running one.

use std::{
    io::{self, IsTerminal},
    process::ExitCode,
};

use anyhow::{Context, Result};
use clap::{
    Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
};
use proofboard_api::{
    Page, ProblemCode,
    accounts::{NewAccount, NewToken},
};
use proofboard_cli::{
    Answer,
    terminal::{BAD, Text},
};
use proofboard_domain::{
    accounts::{Actor, Role},
    ids::{AccountName, ProjectKey, TokenId},
    time::{DAY_MS, Timestamp},
};
use proofboard_store::{Error, Store, now};
use serde_json::json;

use super::{Storage, closing, upkeep::Upkeep};

/// A hundred years.
const LONGEST_LIFE_MS: u128 = 36_500 * DAY_MS as u128;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    storage: Storage,
    #[command(subcommand)]
    noun: Noun,
}

#[derive(Subcommand)]
enum Noun {
    /// People, agents and runners
    #[command(subcommand)]
    User(UserCommand),
    /// Tokens for the CLI and the API
    #[command(subcommand)]
    Token(TokenCommand),
    #[command(flatten)]
    Upkeep(Upkeep),
}

#[derive(Subcommand)]
enum UserCommand {
    /// Add an account, with this role in every project that is not private
    Add {
        /// The account's name
        name: AccountName,
        /// What it may do
        #[arg(long, ignore_case = true, value_parser = role_parser())]
        role: Role,
        /// The person who answers for an agent
        #[arg(long, value_name = "NAME")]
        owner: Option<AccountName>,
        /// Read a person's password from the first line of standard input
        #[arg(long)]
        password_stdin: bool,
    },
    /// Set a person's password, and sign them out everywhere
    Password {
        /// The account's name
        name: AccountName,
        /// Read it from the first line of standard input
        #[arg(long)]
        password_stdin: bool,
    },
    /// List the accounts
    List,
}

#[derive(Subcommand)]
enum TokenCommand {
    /// Make a token for an account, and print only the token
    Add {
        /// The account's name
        name: AccountName,
        /// Let the token hand off and approve in its person's name. Keep it away from agents
        #[arg(long)]
        can_approve: bool,
        /// A note on where the token is used
        #[arg(long, default_value = "", hide_default_value = true)]
        label: String,
        /// Limit it to one project
        #[arg(long, value_name = "KEY")]
        project: Option<ProjectKey>,
        /// How long it works, such as 12h or 90days
        #[arg(long, value_name = "TIME")]
        expires: Option<humantime::Duration>,
    },
    /// List the tokens, without their secrets
    List,
    /// Revoke a token by the id that `list` shows
    Revoke {
        /// Its id
        id: TokenId,
    },
}

fn role_parser() -> impl TypedValueParser<Value = Role> {
    PossibleValuesParser::new(Role::ALL.iter().map(<&str>::from)).try_map(|role| role.parse::<Role>())
}

pub async fn run(options: Options, json: bool) -> Result<ExitCode> {
    let Options { storage, noun } = options;
    let outcome = match noun {
        Noun::User(command @ UserCommand::Add { .. }) => {
            closing(storage.open().await?, async |store| user(store, command).await).await
        }
        Noun::User(command) => closing(storage.existing().await?, async |store| user(store, command).await).await,
        Noun::Token(command) => closing(storage.existing().await?, async |store| token(store, command).await).await,
        Noun::Upkeep(command) => command.run(&storage).await,
    };
    match outcome.map_err(anyhow::Error::downcast) {
        Ok(answer) => Ok(answer.print(json)),
        Err(Ok(Error::Problem(problem))) if problem.code != ProblemCode::Invalid => {
            Text::new().styled(BAD, "error: ").say(&problem).end().eprint();
            Ok(Answer::new(false, &problem, Text::new()).print(json))
        }
        Err(Ok(error)) => Err(error.into()),
        Err(Err(error)) => Err(error),
    }
}

async fn user(store: &Store, command: UserCommand) -> Result<Answer> {
    match command {
        UserCommand::Add { name, role, owner, password_stdin } => {
            let password = password(role, password_stdin)?;
            let note = if role.is_person() && password.is_none() {
                " They have no password, so only tokens work."
            } else {
                ""
            };
            let account = store.add_account(None, NewAccount { name, role, owner, password }).await?;
            Ok(Answer::yes(&account, Text::line(format!("Added {} as {role}.{note}", account.actor.name))))
        }
        UserCommand::Password { name, password_stdin } => {
            let password =
                password(Role::Member, password_stdin)?.context("give the password, with --password-stdin")?;
            let person = store.set_password(&name, password).await?;
            Ok(Answer::yes(&person, Text::line(format!("Set the password of {}.", person.name))))
        }
        UserCommand::List => {
            let accounts = Page::every(|paging| store.accounts(None, paging)).await?;
            let mut text = Text::new();
            for account in &accounts {
                let owner = account.owner.as_ref().map(|owner| format!(", owned by {}", owner.name));
                let (Actor { name, role, .. }, state) =
                    (&account.actor, if account.active { "" } else { ", deactivated" });
                text.say(format!("{name:24} {role}{}{state}", owner.unwrap_or_default())).end();
            }
            Ok(Answer::yes(&json!({ "accounts": accounts }), text))
        }
    }
}

async fn token(store: &Store, command: TokenCommand) -> Result<Answer> {
    match command {
        TokenCommand::Add { name, can_approve, label, project, expires } => {
            let expires_at = expires.map(|life| Timestamp(now().0 + life.as_millis().min(LONGEST_LIFE_MS) as i64));
            let issued =
                store.add_token(None, NewToken { account: name, label, can_approve, project, expires_at }).await?;
            Ok(Answer::yes(&issued, Text::line(issued.secret.as_deref().unwrap_or_default())))
        }
        TokenCommand::List => {
            let tokens = Page::every(|paging| store.tokens(None, paging)).await?;
            let mut text = Text::new();
            for token in &tokens {
                let kind = match (token.revoked_at, token.can_approve) {
                    (Some(_), _) => "revoked",
                    _ if token.expires_at.is_some_and(|end| end <= now()) => "expired",
                    (None, true) => "can approve",
                    (None, false) => "plain",
                };
                text.say(format!("{:<5} {:24} {kind:12} {}", token.id, token.account.name, token.label).trim_end())
                    .end();
            }
            Ok(Answer::yes(&json!({ "tokens": tokens }), text))
        }
        TokenCommand::Revoke { id } => {
            let token = store.revoke_token(None, id).await?;
            Ok(Answer::yes(&token, Text::line(format!("Revoked token {id} of {}.", token.account.name))))
        }
    }
}

fn password(role: Role, from_stdin: bool) -> Result<Option<String>> {
    if from_stdin {
        let line = io::stdin().lines().next().transpose().context("the password on standard input is not UTF-8")?;
        Ok(Some(line.unwrap_or_default()))
    } else if role.is_person() && io::stdin().is_terminal() {
        Ok(Some(rpassword::prompt_password("Password (empty for none): ")?).filter(|typed| !typed.is_empty()))
    } else {
        Ok(None)
    }
}
