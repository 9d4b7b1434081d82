//! Cuts the WASM into the pieces that `app/src/screens.rs` names, and binds the first to JavaScript.

use std::{fs, path::Path};

use anyhow::{Result, anyhow};
use wasm_bindgen_cli_support::Bindgen;
use wasm_encoder::{Module, RawSection};
use wasm_split_cli_support::{Options, transform};
use wasmparser::{Parser, Payload};

pub fn write(whole: &Path, out: &Path, site: &Path) -> Result<()> {
    let (whole, first) = (fs::read(whole)?, out.join("first.wasm"));
    let mut options = Options::new(&whole);
    (options.output_dir, options.main_out_path) = (site, &first);
    (options.link_name, options.main_module) = ("./pieces.js", "./app.js");
    let split = transform(options).map_err(|cause| anyhow!("splitting the WASM: {cause:?}"))?;

    Bindgen::new()
        .input_path(&first)
        .out_name("app")
        .web(true)?
        .omit_default_module_path(false)
        .keep_lld_exports(true)
        .demangle(false)
        .generate(site)?;
    for piece in split.split_modules.into_iter().chain([site.join("app_bg.wasm")]) {
        fs::write(&piece, without_names(&fs::read(&piece)?)?)?;
    }
    Ok(())
}

/// The names of its functions are as large as its code.
fn without_names(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut module = Module::new();
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload?;
        if let Some((id, range)) = payload.as_section().filter(|_| !matches!(payload, Payload::CustomSection(_))) {
            module.section(&RawSection { id, data: &wasm[range.start as usize..range.end as usize] });
        }
    }
    Ok(module.finish())
}
