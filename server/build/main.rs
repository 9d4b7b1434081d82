//! Builds what the browser needs into `$OUT_DIR/site`, which the binary embeds.

mod css;
mod pieces;
mod wasm;

use std::{
    env,
    ffi::OsStr,
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

fn main() -> Result<()> {
    let server = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let workspace = server.parent().context("the server has a workspace above it")?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let site = out.join("site");
    let inputs =
        ["app", "frontend", "crates/api/src", "crates/domain/src", "style", "public", "examples", "Cargo.lock"];
    for input in inputs {
        println!("cargo::rerun-if-changed={}", workspace.join(input).display());
    }

    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    fs::create_dir_all(&site)?;
    for file in files_in(&workspace.join("public"))? {
        fs::copy(&file, site.join(file.file_name().context("a file has a name")?))?;
    }
    fs::write(site.join("app.css"), css::build(workspace)?)?;
    wasm::build(workspace, &out, &site)?;

    let (mut hasher, is_release) = (Sha256::new(), env::var("PROFILE")? == "release");
    for file in files_in(&site)? {
        let bytes = fs::read(&file)?;
        hasher.update(&bytes);
        if is_release && file.extension().is_some_and(|kind| ["wasm", "js", "css"].map(OsStr::new).contains(&kind)) {
            let mut packed = File::create(file.with_added_extension("br"))?;
            brotli::BrotliCompress(&mut &bytes[..], &mut packed, &Default::default())?;
        }
    }
    println!("cargo::rustc-env=SITE_HASH={}", hex::encode(&hasher.finalize()[..8]));
    Ok(())
}

/// Every file below a folder, in a fixed order.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("reading {}", folder.display()))? {
        let path = entry?.path();
        if path.is_dir() { files.extend(files_in(&path)?) } else { files.push(path) }
    }
    files.sort();
    Ok(files)
}
