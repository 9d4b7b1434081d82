//! One control's writes: whether one is under way, and why the last was refused.

use std::str::FromStr;

use leptos::{prelude::*, task::spawn_local};
use proofboard_api::{BASED_ON, Endpoint, IDEMPOTENCY_KEY, Problem, ProblemCode, Request};
use proofboard_domain::ids::{InvalidId, TaskVersion};
use serde::{Serialize, de::DeserializeOwned};

use super::{Session, api::Call};

#[derive(Clone, Copy)]
pub struct Submission {
    pub busy: RwSignal<bool>,
    pub problem: RwSignal<Option<Problem>>,
    session: Session,
    based_on: Option<TaskVersion>,
    /// A write that got no answer. Sending it again reuses its idempotency key, so it cannot happen twice.
    unanswered: StoredValue<Option<Call>>,
}

impl Submission {
    pub fn new() -> Self {
        Self {
            busy: RwSignal::new(false),
            problem: RwSignal::new(None),
            session: Session::get(),
            based_on: None,
            unanswered: StoredValue::new(None),
        }
    }

    /// The write is refused if the task has changed since this version.
    pub fn based_on(self, version: TaskVersion) -> Self {
        Self { based_on: Some(version), ..self }
    }

    /// `then` runs on success, unless the control has gone by that time.
    pub fn send<E>(self, _: E, path: E::Path, input: E::Input, then: impl FnOnce(E::Output) + 'static)
    where
        E: Endpoint<Input: Serialize, Output: DeserializeOwned>,
    {
        let Some(call) = self.begin(Request::new::<E>(&path, &input)) else { return };
        let sending = self.session.api().send(call);
        spawn_local(async move {
            let outcome = sending.await;
            if self.end(outcome.as_ref().err())
                && let Ok(answer) = outcome
            {
                then(answer);
            }
        });
    }

    /// Reads a name that was typed, or shows why it is not one.
    pub fn parse<T: FromStr<Err = InvalidId>>(self, typed: &str) -> Option<T> {
        typed.parse().map_err(|cause| self.refuse(format!("{cause}."))).ok()
    }

    /// Shows a refusal that needs no server.
    pub fn refuse(self, detail: impl Into<String>) {
        self.problem.set(Some(Problem::new(ProblemCode::Invalid, detail)));
    }

    fn begin(self, request: Request) -> Option<Call> {
        if self.busy.try_get_untracked()? {
            return None;
        }
        self.busy.set(true);
        self.session.wrote_at.set_value(js_sys::Date::now());
        self.problem.set(None);
        let call = self.unanswered.get_value().filter(|call| call.request == request).unwrap_or_else(|| {
            let based_on = self.based_on.map(|version| (BASED_ON, version.to_string()));
            Call { request, headers: [(IDEMPOTENCY_KEY, random_key())].into_iter().chain(based_on).collect() }
        });
        self.unanswered.set_value(Some(call.clone()));
        Some(call)
    }

    /// Returns whether the control is still there.
    fn end(self, problem: Option<&Problem>) -> bool {
        if problem.is_none_or(|problem| !problem.code.is_away()) {
            self.unanswered.try_set_value(None);
            self.session.wrote_at.set_value(js_sys::Date::now());
            self.session.live.tell(None);
        }
        self.problem.try_set(problem.cloned());
        self.busy.try_set(false).is_none()
    }
}

/// `crypto.randomUUID` is missing on plain HTTP, and a key needs to be unique rather than secret.
fn random_key() -> String {
    format!("{}-{}-{}", js_sys::Date::now(), js_sys::Math::random(), js_sys::Math::random())
}
