//! Builds `frontend` for the browser with a nested cargo, so that plain `cargo build` gives the whole product.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

const TARGET: &str = "wasm32-unknown-unknown";

/// With no toolchain for WASM it builds nothing, and the server then says what is missing.
pub fn build(workspace: &Path, out: &Path, site: &Path) -> Result<()> {
    let Some(mut cargo) = cargo_for_wasm()? else {
        println!("cargo::warning=no {TARGET} toolchain, so the pages will be read-only; `./dev run` installs one");
        return Ok(());
    };
    let profile = if env::var("PROFILE")? == "release" { "wasm-release" } else { "wasm-dev" };
    // The outer cargo holds the lock on its own target folder.
    let target_dir = out.ancestors().nth(4).context("OUT_DIR lies in a target folder")?.join("wasm");

    cargo.current_dir(workspace).args(["rustc", "--locked", "--package", "proofboard-frontend", "--target", TARGET]);
    cargo.args(["--profile", profile, "--target-dir"]).arg(&target_dir);
    cargo.args(["--", "-Clink-arg=--emit-relocs"]);
    for native_only in ["CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "CARGO_BUILD_BUILD_DIR"] {
        cargo.env_remove(native_only);
    }
    ensure!(cargo.status()?.success(), "the WASM build failed");

    crate::pieces::write(&target_dir.join(TARGET).join(profile).join("proofboard_frontend.wasm"), out, site)
}

/// The cargo that is running, if it has the target, or else the one that `./dev` installed.
fn cargo_for_wasm() -> Result<Option<Command>> {
    let own = Command::new(env::var("RUSTC")?).args(["--print", "target-libdir", "--target", TARGET]).output()?;
    let own = PathBuf::from(String::from_utf8(own.stdout)?.trim());
    if own.is_dir() {
        return Ok(Some(Command::new(env::var("CARGO")?)));
    }

    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
    let bin = cache.unwrap_or_default().join("proofboard/rust-1.96.0/bin");
    if !bin.join("cargo").is_file() {
        // A path that is not there makes cargo run this script again, until a toolchain is.
        println!("cargo::rerun-if-changed={}", bin.display());
        return Ok(None);
    }
    let mut cargo = Command::new(bin.join("cargo"));
    let path = env::var_os("PATH").unwrap_or_default();
    cargo.env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&path)))?);
    for other_toolchain in ["CARGO", "RUSTC", "RUSTDOC", "RUSTUP_TOOLCHAIN", "LD_LIBRARY_PATH"] {
        cargo.env_remove(other_toolchain);
    }
    Ok(Some(cargo))
}
