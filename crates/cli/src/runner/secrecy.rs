//! Keeps a runner's token from the commands that it runs, which could otherwise report any result that they liked.

use std::{
    env,
    io::{self, Write},
    os::unix::process::CommandExt,
    process::Command,
};

use proofboard_api::accounts::ShowMe;
use proofboard_domain::accounts::Action;

use crate::{
    Client, Error,
    client::login::{ON_STANDARD_INPUT, TOKEN},
    terminal::{Text, WARN},
};

/// A process's first environment stays readable in /proc, whatever it passes on to its children. So if the token is
/// there, this program starts again without it, and reads it from a pipe.
pub fn hide_token(client: &Client) -> Result<(), Error> {
    let caller = client.call::<ShowMe>(&(), &())?.caller;
    let denied = |denied| Error::refused(proofboard_api::ProblemCode::Forbidden, format!("{denied}"));
    caller.may(Action::Run).map_err(denied)?;

    let holders: Vec<_> =
        env::vars_os().filter(|(_, value)| value.to_string_lossy().contains(client.token())).collect();
    if !holders.is_empty() {
        let start_again = || -> io::Result<()> {
            let (reader, mut writer) = io::pipe()?;
            writeln!(writer, "{}", client.token())?;
            drop(writer);
            let mut program = Command::new(env::current_exe()?);
            holders.iter().for_each(|(name, _)| _ = program.env_remove(name));
            Err(program.args(env::args_os().skip(1)).env(TOKEN, ON_STANDARD_INPUT).stdin(reader).exec())
        };
        return start_again().map_err(|error| Error::Input(format!("The token cannot be put out of reach: {error}.")));
    }
    if env::var_os(TOKEN).is_none() {
        let warning =
            format!("criteria can read the file in which `proofboard login` saved this token. Set {TOKEN} instead.");
        Text::new().styled(WARN, "warning: ").say(warning).end().eprint();
    }
    // Other processes of the same user can then no longer read this one's memory.
    #[cfg(target_os = "linux")]
    nix::sys::prctl::set_dumpable(false)
        .map_err(|error| Error::Input(format!("The token cannot be put out of reach: {error}.")))?;
    Ok(())
}
