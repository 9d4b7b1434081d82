//! The command that isolates the criteria: what it is told, and whether it works at all.

use std::{env, fs, path::Path, process::Command};

use proofboard_domain::words::shorten;

use super::{Confinement, program};
use crate::{Error, files};

/// The folders that it must let a command reach, beside the checkout.
pub(super) fn tell(wrapper: &mut Command, notes: &Path, git: &Path) {
    wrapper.env("PROOFBOARD_NOTES", notes).env("PROOFBOARD_GIT", git);
    wrapper.envs(program::path().map(|program| ("PROOFBOARD_PROGRAM", program)));
}

/// One that fails by itself would fail every criterion, or meet the expectation `fails`.
pub fn try_wrapper(confinement: &Confinement) -> Result<(), Error> {
    let Some(wrapper) = &confinement.wrapper else { return Ok(()) };
    let scratch = files::scratch()?;
    let [root, notes, git] = ["root", "notes", "git"].map(|name| scratch.path().join(name));
    [&root, &notes, &git].into_iter().try_for_each(fs::create_dir).map_err(files::no_temporary_file)?;
    let path = program::first_on(&env::var_os("PATH").unwrap_or_default(), &notes).map_err(files::no_temporary_file)?;

    let mut bash = confinement.bash();
    let script = r#"git --version >git-ran && : >"$1/ran" && proofboard --version >proofboard-ran"#;
    bash.args(["-c", script, "bash"]).arg(&notes).current_dir(&root).env("PROOFBOARD_ROOT", &root).env("PATH", path);
    tell(&mut bash, &notes, &git);
    let said = bash.output().map_or_else(|error| error.to_string(), |it| String::from_utf8_lossy(&it.stderr).into());
    let has_output = |name| root.join(name).metadata().is_ok_and(|file| file.len() > 0);
    let fault = if !has_output("git-ran") || !notes.join("ran").exists() {
        "did not run bash and git with leave to write to $PROOFBOARD_ROOT and $PROOFBOARD_NOTES"
    } else if !has_output("proofboard-ran") && program::path().is_some() {
        "did not let a command run $PROOFBOARD_PROGRAM"
    } else {
        return Ok(());
    };
    Err(Error::Input(format!("The wrapper `{}` {fault}.\n{}", shorten(wrapper, 80), said.trim())))
}
