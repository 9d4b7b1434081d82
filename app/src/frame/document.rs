//! The HTML document that the server wraps the app in.

use leptos::{nonce::use_nonce, prelude::*};
use leptos_meta::MetaTags;

use crate::App;

pub const MISSING_WASM: &str = "This Proofboard was built without a WASM toolchain, so its pages can be read but not \
                                used. The CLI and the API work. `./dev run` installs the toolchain and builds again.";

/// Where the embedded files are served.
#[derive(Debug, Clone, Copy)]
pub struct Assets {
    pub folder: &'static str,
    pub has_wasm: bool,
}

pub fn shell(Assets { folder, has_wasm }: Assets) -> impl IntoView {
    let start = has_wasm.then(|| {
        view! {
            <link rel="modulepreload" href=format!("{folder}/app.js") nonce=use_nonce() />
            <script
                type="module"
                nonce=use_nonce()
                inner_html=format!("import start, {{ hydrate }} from '{folder}/app.js'; start().then(hydrate);")
            ></script>
        }
    });
    // Nothing hydrates in that case, so the body may differ from what the app renders.
    let body = match has_wasm {
        true => App().into_any(),
        false => view! {
            <p role="alert" class="bg-wait-tint px-5 py-2 text-wait">
                {MISSING_WASM}
            </p>
            <App />
        }
        .into_any(),
    };

    view! {
        <!DOCTYPE html>
        <html lang="en">
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1" />
                <link rel="icon" href=format!("{folder}/icon.svg") />
                <link rel="stylesheet" href=format!("{folder}/app.css") />
                <link rel="preload" href=format!("{folder}/inter-latin.woff2") r#as="font" crossorigin="anonymous" />
                {start}
                <MetaTags />
            </head>
            <body>{body}</body>
        </html>
    }
}
