//! Values that outlive a visit to another page, and a reload, for as long as the tab is open.

use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use super::Session;

/// It starts as the default, as on the server, and takes its kept value once the page is live.
pub fn kept<T>(name: String) -> RwSignal<T>
where
    T: Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static,
{
    let (value, session) = (RwSignal::new(T::default()), Session::get());
    Effect::new(move |ran: Option<Option<()>>| {
        let storage = window().session_storage().ok()??;
        let key = format!("{}:{name}", session.account()?.id);
        if ran.is_none()
            && let Some(json) = storage.get_item(&key).ok()?
        {
            value.set(serde_json::from_str(&json).unwrap_or_default());
        }
        let value = value.read();
        if *value == T::default() {
            storage.remove_item(&key).ok()
        } else {
            storage.set_item(&key, &serde_json::to_string(&*value).ok()?).ok()
        }
    });
    value
}
