//! The WASM entry point: it takes over the page that the server rendered.

#![cfg(target_arch = "wasm32")]

use leptos::prelude::location_pathname;

/// Not wasm-bindgen's `start`, which runs before the later pieces of the WASM could be joined to this one.
#[wasm_bindgen::prelude::wasm_bindgen]
pub async fn hydrate() {
    console_error_panic_hook::set_once();
    // Without its code the page stays as it was rendered, and its links still work.
    if proofboard_app::fetch_code_for(&location_pathname().unwrap_or_default()).await.is_ok() {
        leptos::mount::hydrate_body(proofboard_app::App);
    }
}
