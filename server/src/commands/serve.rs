//! `serve` and `demo`.

use std::{
    io::ErrorKind,
    net::{Ipv4Addr, SocketAddr},
    process::ExitCode,
    time::Duration,
};

use anyhow::{Result, anyhow, bail};
use proofboard_app::MISSING_WASM;
use proofboard_cli::{
    Answer,
    terminal::{STRONG, Text, WARN},
};
use proofboard_store::Store;
use serde::Serialize;
use tokio::net::TcpListener;

use super::{Storage, interruption, log::Log};
use crate::{Server, Settings, assets::ASSETS, sample};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    storage: Storage,
    /// The address to listen on. Port 0 picks a free one
    #[arg(long, value_name = "ADDR", env = "PROOFBOARD_LISTEN", default_value = "127.0.0.1:8420")]
    listen: String,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    pub log: Log,
}

#[derive(Serialize)]
struct Links {
    url: String,
    /// Where it listens, which differs behind a proxy.
    local_url: String,
    /// Set for as long as there is no admin.
    setup_url: Option<String>,
}

pub async fn serve(options: Options, json: bool) -> Result<ExitCode> {
    let listener = listen(&options.listen).await?;
    run(open(&options.storage).await?, listener, &options, json).await
}

pub async fn demo(mut options: Options, json: bool) -> Result<ExitCode> {
    let listener = listen(&options.listen).await?;
    let Storage { data, database_url, blob_url } = &options.storage;
    if database_url.is_some() && data.is_none() && blob_url.is_none() {
        bail!("that database would outlast the demo's blobs. Name a folder for them with --data, or name no database");
    }
    let throwaway = tempfile::Builder::new().prefix("proofboard-demo-").tempdir()?;
    options.storage.data.get_or_insert_with(|| throwaway.path().to_owned());
    let store = open(&options.storage).await?;
    if !sample::exists(&store).await {
        Text::line("Running the sample project's tasks…").eprint();
        sample::add(&store).await?;
    }
    run(store, listener, &options, json).await
}

async fn open(storage: &Storage) -> Result<Store> {
    let store = storage.open().await?;
    store.require_own_blobs().await?;
    Ok(store)
}

async fn listen(address: &str) -> Result<TcpListener> {
    TcpListener::bind(address).await.map_err(|cause| match cause.kind() {
        ErrorKind::AddrInUse => {
            anyhow!("{address} is already in use. Stop what is there, or name another with --listen.")
        }
        _ => {
            anyhow!("cannot listen on {address}: {cause}. --listen takes an address and port, such as 127.0.0.1:8420.")
        }
    })
}

async fn run(store: Store, listener: TcpListener, options: &Options, json: bool) -> Result<ExitCode> {
    let stop = interruption()?;
    let local_url = url_of(listener.local_addr()?);
    let url = options.settings.public_url.as_ref().map_or(local_url.clone(), ToString::to_string);
    let setup_url = store.issue_setup_secret().await?.map(|secret| format!("{url}/setup?secret={secret}"));

    let mut text = Text::new();
    text.say("Proofboard is at ").styled(STRONG, &url).say(format!(" ({})", options.storage.describe()?)).end();
    if url != local_url {
        text.say(format!("It listens on {local_url}")).end();
    }
    if let Some(link) = &setup_url {
        text.say("Make the first account with this link, which works once:").end().indented(2, STRONG, link);
    }
    if !ASSETS.has_wasm {
        Text::new().styled(WARN, "warning: ").say(MISSING_WASM).end().eprint();
    }
    Answer::yes(&Links { url, local_url, setup_url }, text).print(json);

    Server::new(store.clone(), options.settings.clone()).serve(listener, stop).await;
    // What is committed is durable already, so a request that was given up on is not waited for.
    drop(tokio::time::timeout(Duration::from_secs(2), store.close()).await);
    Ok(ExitCode::SUCCESS)
}

fn url_of(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    format!("http://{address}")
}
