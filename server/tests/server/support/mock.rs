//! A server on loopback that notes what it is sent, and answers as a test tells it.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    http::{HeaderMap, Method, Uri},
    response::Response,
};
use serde_json::Value;
use tokio::net::TcpListener;

pub struct Mock {
    pub url: String,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    heard: Vec<Heard>,
    once: VecDeque<Once>,
}

struct Once {
    call: &'static str,
    is_done: bool,
    answer: Response,
}

#[derive(Clone)]
pub struct Heard {
    /// Such as `POST /hook`.
    pub call: String,
    pub headers: HeaderMap,
    pub body: String,
}

impl Mock {
    pub async fn start(usual: impl Fn(&Heard) -> Response + Clone + Send + Sync + 'static) -> Self {
        let (listener, state) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::<Mutex<State>>::default());
        let (url, shared) = (format!("http://{}", listener.local_addr().unwrap()), state.clone());
        let answer = async move |method: Method, uri: Uri, headers, body| {
            let (heard, mut state) =
                (Heard { call: format!("{method} {}", uri.path()), headers, body }, shared.lock().unwrap());
            state.heard.push(heard.clone());
            let Some(once) = state.once.pop_front_if(|once| heard.call.contains(once.call)) else {
                return usual(&heard);
            };
            once.is_done.then(|| usual(&heard));
            once.answer
        };
        tokio::spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());
        Self { url, state }
    }

    /// The next call that holds these words is not carried out, and gets this answer.
    pub fn refuse(&self, call: &'static str, answer: Response) {
        self.state.lock().unwrap().once.push_back(Once { call, is_done: false, answer });
    }

    /// The same, but it is carried out.
    pub fn lose_answer(&self, call: &'static str, answer: Response) {
        self.state.lock().unwrap().once.push_back(Once { call, is_done: true, answer });
    }

    pub fn heard(&self) -> Vec<Heard> {
        self.state.lock().unwrap().heard.clone()
    }
}

impl Heard {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }
}
