//! What an endpoint is, and how a call to one becomes an HTTP request.

use http::Method;
use proofboard_domain::{
    accounts::Action,
    ids::{AccountId, InvitationId, ProjectKey, TaskId, TokenId},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub const PREFIX: &str = "/api/v1";

/// The header that makes a write safe to repeat: the same key gets the first answer again.
pub const IDEMPOTENCY_KEY: &str = "idempotency-key";

/// The header in which a write to a task names the task's `version` that it was based on.
pub const BASED_ON: &str = "if-match";

/// The header in which a runner names the lease under which it writes to a task.
pub const LEASE: &str = "proofboard-lease";

pub trait Endpoint: 'static {
    const NAME: &'static str;
    const DESCRIPTION: &'static str;
    const METHOD: Method;
    /// Below [`PREFIX`], with a `{name}` for each of [`Self::Path`].
    const PATH: &'static str;
    const NEEDS: Action;

    type Path: PathArgs;
    /// The query of a GET, and the body of anything else.
    type Input;
    type Output;

    fn url(path: &Self::Path) -> String {
        let mut values = path.values().into_iter();
        let fill = |part: &str| if part.starts_with('{') { values.next().unwrap_or_default() } else { part.to_owned() };
        format!("{PREFIX}{}", Self::PATH.split('/').map(fill).collect::<Vec<_>>().join("/"))
    }
}

/// A body that is not JSON.
#[derive(Debug, ToSchema)]
#[schema(value_type = String, format = Binary)]
pub struct Raw(());

/// The answer to a write that has nothing to tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Acknowledged {}

/// A call, ready for any HTTP client to send.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Request {
    pub method: Method,
    /// The path and query.
    pub url: String,
    pub json: Option<String>,
}

impl Request {
    pub fn new<E: Endpoint<Input: Serialize>>(path: &E::Path, input: &E::Input) -> Self {
        let url = E::url(path);
        if E::METHOD == Method::GET {
            let query = serde_urlencoded::to_string(input).expect("the input of a GET is a flat struct");
            let url = if query.is_empty() { url } else { format!("{url}?{query}") };
            Self { method: E::METHOD, url, json: None }
        } else {
            let json = serde_json::to_string(input).expect("wire types have only string keys");
            Self { method: E::METHOD, url, json: Some(json) }
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Within<'a> {
    Server,
    Project(&'a ProjectKey),
    Task(&'a TaskId),
}

/// The values that fill an endpoint's path. None of them can hold a character that would need escaping.
pub trait PathArgs {
    fn values(&self) -> Vec<String>;

    /// What the path is in, which decides the caller's role.
    fn within(&self) -> Within<'_> {
        Within::Server
    }
}

impl PathArgs for () {
    fn values(&self) -> Vec<String> {
        Vec::new()
    }
}

impl<Outer: PathArgs, Id: std::fmt::Display> PathArgs for (Outer, Id) {
    fn values(&self) -> Vec<String> {
        [self.0.values(), vec![self.1.to_string()]].concat()
    }

    fn within(&self) -> Within<'_> {
        self.0.within()
    }
}

macro_rules! single_path_args {
    ($($id:ty $(as $within:path)?),*) => {$(
        impl PathArgs for $id {
            fn values(&self) -> Vec<String> {
                vec![self.to_string()]
            }

            $(fn within(&self) -> Within<'_> {
                $within(self)
            })?
        }
    )*};
}

single_path_args!(AccountId, InvitationId, ProjectKey as Within::Project, TaskId as Within::Task, TokenId);

/// Declares endpoints as `Name: METHOD "path" (path values, input) -> output, needs Action;`.
macro_rules! endpoints {
    ($(
        $(#[doc = $doc:literal])+
        $name:ident: $method:ident $path:literal ($args:ty, $input:ty) -> $output:ty, needs $action:ident;
    )*) => {$(
        $(#[doc = $doc])+
        #[derive(Debug, Clone, Copy)]
        pub struct $name;

        impl $crate::Endpoint for $name {
            const NAME: &'static str = stringify!($name);
            const DESCRIPTION: &'static str = concat!($($doc),+);
            const METHOD: http::Method = http::Method::$method;
            const PATH: &'static str = $path;
            const NEEDS: proofboard_domain::accounts::Action = proofboard_domain::accounts::Action::$action;

            type Path = $args;
            type Input = $input;
            type Output = $output;
        }
    )*};
}

#[cfg(test)]
mod tests {
    use proofboard_domain::ids::CheckId;

    use super::*;
    use crate::logs::{LinesQuery, LogId, ReadLog};

    #[test]
    fn a_get_fills_its_path_and_puts_its_input_in_the_query() {
        let path = ("SHOP-38".parse().unwrap(), LogId::Base(CheckId(7)));

        let request = Request::new::<ReadLog>(&path, &LinesQuery { after: Some(20), limit: None });

        assert_eq!(request.url, "/api/v1/tasks/SHOP-38/logs/base-7/lines?after=20");
        assert_eq!(request.json, None);
    }
}
