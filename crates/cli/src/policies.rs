//! `proofboard project policy …`.

use std::path::PathBuf;

use proofboard_api::projects::{ExportPolicy, ImportPolicy, PolicyText};
use proofboard_domain::ids::ProjectKey;

use crate::{Answer, Client, Error, files, terminal::Text};

#[derive(Debug, clap::Subcommand)]
pub enum PolicyCommand {
    /// Print a project's target branch, gates and settings for specs as TOML
    Export {
        /// The project, such as SHOP
        key: ProjectKey,
        /// Save it to this file instead
        #[arg(long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// As an admin, replace all of those by a file's. What it leaves out is its preset's
    Import {
        /// The project, such as SHOP
        key: ProjectKey,
        /// TOML as `export` writes it, or - for standard input
        file: PathBuf,
    },
}

impl PolicyCommand {
    pub(crate) fn run(self, client: &Client) -> Result<Answer, Error> {
        match self {
            Self::Export { key, output } => {
                let policy = client.call::<ExportPolicy>(&key, &())?;
                let Some(output) = output else { return Ok(Answer::yes(&policy, Text::line(policy.toml.trim_end()))) };
                let path = output.display();
                std::fs::write(&output, &policy.toml).map_err(|error| files::unwritable(&output, &error))?;
                Ok(Answer::yes(&policy, Text::line(format_args!("Saved the policy of {key} as {path}."))))
            }
            Self::Import { key, file } => {
                let project = client.call::<ImportPolicy>(&key, &PolicyText { toml: files::read_text(&file)? })?;
                Ok(Answer::yes(&project, Text::line(format_args!("Replaced the policy of {key}."))))
            }
        }
    }
}
