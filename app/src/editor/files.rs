//! Reads a file that was opened or dropped.

use proofboard_domain::spec::MAX_BYTES;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{File, FileReader};

use super::draft::as_in_a_textarea;

/// `FileReader` reads UTF-8 and honours a byte-order mark. A spec holds commands, so nothing else is guessed at.
pub fn read(file: &File, then: impl FnOnce(Result<String, String>) + 'static) {
    let name = file.name();
    if file.size() > 2.0 * MAX_BYTES as f64 {
        return then(Err(format!("{name} is larger than the limit of 1 MiB.")));
    }
    let Ok(reader) = FileReader::new() else { return then(Err(format!("This browser cannot read {name}."))) };
    let finished = reader.clone();
    let on_end = Closure::once_into_js(move || {
        then(match finished.result().ok().and_then(|text| text.as_string()) {
            None => Err(format!("{name} cannot be read.")),
            Some(text) if text.contains(['\u{FFFD}', '\0']) => {
                Err(format!("{name} is not UTF-8 text. Save it as UTF-8."))
            }
            Some(text) if text.len() > MAX_BYTES => Err(format!("{name} is larger than the limit of 1 MiB.")),
            Some(text) => Ok(as_in_a_textarea(&text)),
        });
    });
    reader.set_onloadend(Some(on_end.unchecked_ref()));
    drop(reader.read_as_text(file));
}
