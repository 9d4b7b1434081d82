//! `proofboard login`, and where the other commands get their server and token.

use std::{
    fs,
    io::{self, IsTerminal},
    path::PathBuf,
};

use etcetera::BaseStrategy;
use proofboard_api::accounts::ShowMe;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Client;
use crate::{
    Answer, Error, files,
    running::orphans,
    terminal::{self, Text},
};

pub const URL: &str = "PROOFBOARD_URL";
pub const TOKEN: &str = "PROOFBOARD_TOKEN";
/// As the value of that variable.
pub const ON_STANDARD_INPUT: &str = "-";

#[derive(Debug, clap::Args)]
pub struct Login {
    /// Where the server is, such as https://proofboard.example.com
    url: String,
    /// Else PROOFBOARD_TOKEN, else standard input, which keeps it out of the shell's history
    #[arg(long)]
    token: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    url: String,
    token: String,
}

impl Login {
    pub(crate) fn run(self) -> Result<Answer, Error> {
        let url = checked_url(&self.url)?;
        let token = self
            .token
            .or_else(|| variable(TOKEN))
            .filter(|token| token != ON_STANDARD_INPUT)
            .map_or_else(ask_for_token, Ok)?;
        let account = Client::new(&url, &token).call::<ShowMe>(&(), &())?.caller.account;
        let path = saved_path()?;
        files::replace(&path, terminal::json(&Saved { url: url.clone(), token: token.clone() }).as_bytes())
            .map_err(|error| files::unwritable(&path, &error))?;

        let mut text = Text::line(format_args!("Signed in to {url} as {} ({}).", account.name, account.role));
        text.say(format_args!("The token is saved in {}.", path.display())).end();
        if variable(TOKEN).is_some_and(|set| set != token)
            || variable(URL).is_some_and(|set| checked_url(&set).ok().as_ref() != Some(&url))
        {
            text.say(format_args!("{URL} or {TOKEN} is set in this shell, and wins over it.")).end();
        }
        Ok(Answer::yes(&json!({ "url": url, "account": account }), text))
    }
}

impl Client {
    /// The client that is set, once it has sent what was kept. If the server is still away, the command itself will find that.
    pub(crate) fn configured() -> Result<Self, Error> {
        Self::as_set().inspect(|client| _ = client.send_kept())
    }

    /// The server and token of the environment, else those of the last login.
    pub(crate) fn as_set() -> Result<Self, Error> {
        let (url, token) = (variable(URL).as_deref().map(checked_url).transpose()?, variable(TOKEN));
        let token = if token.as_deref() == Some(ON_STANDARD_INPUT) { Some(ask_for_token()?) } else { token };
        if let (Some(url), Some(token)) = (&url, &token) {
            return Ok(Self::new(url, token));
        }
        // A loop hands its agent the token, unless that could approve.
        let is_in_a_loop = url.is_some() && variable(orphans::MARK).is_some();
        match (url, if is_in_a_loop { None } else { load()? }) {
            (None, Some(saved)) => Ok(Self::new(&saved.url, &token.unwrap_or(saved.token))),
            (Some(url), Some(saved)) if saved.url == url => Ok(Self::new(&url, &saved.token)),
            (Some(url), _) => {
                Err(Error::Input(format!("There is no token for {url}. Set {TOKEN}, or run `proofboard login {url}`.")))
            }
            (None, None) => {
                Err(Error::Input(format!("No server is set. Run `proofboard login URL`, or set {URL} and {TOKEN}.")))
            }
        }
    }
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

fn checked_url(given: &str) -> Result<String, Error> {
    let url = given.trim().trim_end_matches('/');
    match url.parse::<ureq::http::Uri>().as_ref().map(|parsed| (parsed.scheme_str(), parsed.query())) {
        Ok((Some("http" | "https"), None)) => Ok(url.to_owned()),
        _ => {
            Err(Error::Input(format!("“{given}” is not a server's URL. Write it as https://HOST or http://HOST:PORT.")))
        }
    }
}

fn ask_for_token() -> Result<String, Error> {
    let token =
        if io::stdin().is_terminal() { rpassword::prompt_password("Token: ") } else { io::read_to_string(io::stdin()) };
    match token.as_deref().map(str::trim) {
        Ok("") => Err(Error::Input("No token was given. Send it on standard input, or use --token.".to_owned())),
        Ok(token) => Ok(token.to_owned()),
        Err(error) => Err(Error::Input(format!("The token cannot be read: {error}."))),
    }
}

fn saved_path() -> Result<PathBuf, Error> {
    let folders = etcetera::choose_base_strategy()
        .map_err(|_| Error::Input(format!("There is no home folder to keep a login in. Set {URL} and {TOKEN}.")))?;
    Ok(folders.config_dir().join("proofboard/login.json"))
}

fn load() -> Result<Option<Saved>, Error> {
    let path = saved_path()?;
    match fs::read(&path).and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map_err(|error| {
            Error::Input(format!("{} cannot be read: {error}. Run `proofboard login URL`.", path.display()))
        }),
    }
}
