//! Adds an endpoint to the router and to the OpenAPI document in one step, so that neither can miss one.

use axum::{
    Json, Router,
    body::Body,
    extract::{Request, State},
    http::{HeaderValue, Method, Uri, header},
    response::{IntoResponse, Response},
    routing::{MethodFilter, any, get, on},
};
use futures::FutureExt;
use proofboard_api::{Acknowledged, Endpoint, PREFIX, ProblemCode, Raw};
use proofboard_store::{Error, Result};
use serde::{Serialize, de::DeserializeOwned};
use tracing::Instrument;
use utoipa::ToSchema;

use super::{call::Call, openapi::Document};
use crate::{Server, error::Failure};

const JSON: &str = "application/json";

pub trait Handler<Input, Answer>: Fn(Input) -> Answer + Copy + Send + Sync + 'static {}

impl<Input, Answer, F: Fn(Input) -> Answer + Copy + Send + Sync + 'static> Handler<Input, Answer> for F {}

#[derive(Default)]
pub struct Routes {
    router: Router<Server>,
    document: Document,
}

impl Routes {
    /// An endpoint that takes and gives JSON.
    pub fn json<E, Answer>(self, _: E, handler: impl Handler<Call<E::Path, E::Input>, Answer>) -> Self
    where
        E: Endpoint<Path: DeserializeOwned + Send + Sync, Input: DeserializeOwned + ToSchema + Send>,
        E::Output: Serialize + ToSchema,
        Answer: Future<Output = Result<E::Output>> + Send + 'static,
    {
        self.add::<E, _>(JSON, JSON, move |server, request| async move {
            Ok(Json(handler(Call::read(server, E::NEEDS, request).await?).await?).into_response())
        })
    }

    /// A write that has nothing to tell.
    pub fn acknowledge<E, Answer>(self, endpoint: E, handler: impl Handler<Call<E::Path, E::Input>, Answer>) -> Self
    where
        E: Endpoint<Path: DeserializeOwned + Send + Sync, Input: DeserializeOwned + ToSchema + Send>,
        E: Endpoint<Output = Acknowledged>,
        Answer: Future<Output = Result<()>> + Send + 'static,
    {
        self.json(endpoint, move |call| {
            handler(call).map(|outcome| match outcome {
                Err(Error::Repeated { .. }) => Err(Error::Repeated { answer: "{}".to_owned() }),
                outcome => outcome.map(|()| Acknowledged {}),
            })
        })
    }

    /// An endpoint that takes any bytes, as a stream.
    pub fn upload<E, Answer>(self, _: E, handler: impl Handler<Call<E::Path, Body>, Answer>) -> Self
    where
        E: Endpoint<Path: DeserializeOwned + Send + Sync, Input = Raw, Output: Serialize + ToSchema>,
        Answer: Future<Output = Result<E::Output>> + Send + 'static,
    {
        self.add::<E, _>("application/octet-stream", JSON, move |server, request| async move {
            Ok(Json(handler(Call::with_raw_body(server, E::NEEDS, request).await?).await?).into_response())
        })
    }

    /// An endpoint that gives something other than JSON.
    pub fn stream<E, Answer>(self, _: E, gives: &str, handler: impl Handler<Call<E::Path, E::Input>, Answer>) -> Self
    where
        E: Endpoint<Path: DeserializeOwned + Send + Sync, Input: DeserializeOwned + ToSchema + Send, Output = Raw>,
        Answer: Future<Output = Result<Response>> + Send + 'static,
    {
        self.add::<E, _>(JSON, gives, move |server, request| async move {
            Ok(handler(Call::read(server, E::NEEDS, request).await?).await?)
        })
    }

    fn add<E, Answer>(
        mut self,
        takes: &str,
        gives: &str,
        answer: impl Fn(Server, Request) -> Answer + Clone + Send + Sync + 'static,
    ) -> Self
    where
        E: Endpoint<Input: ToSchema, Output: ToSchema>,
        Answer: Future<Output = Result<Response, Failure>> + Send + 'static,
    {
        let method = MethodFilter::try_from(E::METHOD).expect("endpoints use the usual methods");
        let handler = move |State(server), request| {
            let answer = answer(server, request);
            async move {
                if E::METHOD == Method::GET {
                    return answer.await;
                }
                // A write goes on to its end even if the caller hangs up.
                tokio::spawn(answer.in_current_span()).await.map_err(Failure::internal)?
            }
        };
        self.router = self.router.route(&format!("{PREFIX}{}", E::PATH), on(method, handler));
        self.document.add::<E>(takes, gives);
        self
    }

    pub fn finish(self, server: Server) -> Router {
        let document = self.document.into_json();
        let openapi = async move || ([(header::CONTENT_TYPE, HeaderValue::from_static(JSON))], document.clone());
        self.router
            .route(&format!("{PREFIX}/openapi.json"), get(openapi))
            .method_not_allowed_fallback(async |uri| {
                unknown(ProblemCode::MethodNotAllowed, "takes another method", uri)
            })
            .route("/api/{*rest}", any(async |uri| unknown(ProblemCode::NotFound, "is not an endpoint", uri)))
            .with_state(server)
    }
}

fn unknown(code: ProblemCode, fault: &str, uri: Uri) -> Failure {
    Failure::new(code, format!("{} {fault}. {PREFIX}/openapi.json lists them all.", uri.path()))
}
