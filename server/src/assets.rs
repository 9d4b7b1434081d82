//! The WASM, script, style sheet and fonts, served from inside the binary.

use std::sync::LazyLock;

use axum::{
    Router,
    extract::Path,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use include_dir::{Dir, include_dir};
use proofboard_app::Assets;

static SITE: Dir = include_dir!("$OUT_DIR/site");

/// The folder is named for a hash of all that is in it, so a browser can keep its files for good.
const FOLDER: &str = concat!("/assets/", env!("SITE_HASH"));

pub static ASSETS: LazyLock<Assets> =
    LazyLock::new(|| Assets { folder: FOLDER, has_wasm: SITE.contains("app_bg.wasm") });

pub fn router() -> Router {
    Router::new()
        .route("/assets/{hash}/{*file}", get(serve))
        .route("/favicon.ico", get(async || Redirect::temporary(&format!("{FOLDER}/icon.svg"))))
}

async fn serve(Path((hash, name)): Path<(String, String)>, request: HeaderMap) -> Response {
    let Some(file) = SITE.get_file(&name).filter(|_| hash == env!("SITE_HASH")) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let media_type = match name.rsplit('.').next() {
        Some("wasm") => "application/wasm",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("woff2") => "font/woff2",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    let headers = [(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, "public, max-age=31536000, immutable")];
    // A release has each file packed as tightly as Brotli can. Whoever does not take that gets gzip, on the way out.
    match SITE.get_file(format!("{name}.br")).filter(|_| takes_brotli(&request)) {
        Some(packed) => {
            let packing = [(header::CONTENT_ENCODING, "br"), (header::VARY, "accept-encoding")];
            (headers, packing, packed.contents()).into_response()
        }
        None => (headers, file.contents()).into_response(),
    }
}

fn takes_brotli(request: &HeaderMap) -> bool {
    let accepted = request.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    accepted.split(',').any(|coding| coding.trim() == "br")
}
