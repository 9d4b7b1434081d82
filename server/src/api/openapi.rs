//! The OpenAPI document, built from the endpoints' declarations.

use axum::http::Method;
use bytes::Bytes;
use proofboard_api::{
    BASED_ON, Endpoint, IDEMPOTENCY_KEY, LEASE, PREFIX, Problem,
    history::Notice,
    live::{BoardUpdate, QueueLength},
    webhooks::Notification,
};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{
        Components, Content, HttpMethod, Info, OpenApi, Paths, Ref, RefOr, Required, ResponseBuilder, Schema,
        SecurityRequirement,
        path::{OperationBuilder, Parameter, ParameterBuilder, ParameterIn},
        request_body::RequestBodyBuilder,
        security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityScheme},
    },
};

#[derive(Default)]
pub struct Document {
    paths: Paths,
    components: Components,
}

impl Document {
    pub fn add<E: Endpoint<Input: ToSchema, Output: ToSchema>>(&mut self, takes: &str, gives: &str) {
        let answer =
            ResponseBuilder::new().description("Done.").content(gives, Content::new(Some(self.refer::<E::Output>())));
        let problem = Content::new(Some(self.refer::<Problem>()));
        let refusal = ResponseBuilder::new().description("Not done.").content("application/problem+json", problem);
        let mut operation = OperationBuilder::new()
            .operation_id(Some(E::NAME))
            .summary(Some(E::DESCRIPTION.trim()))
            .description(Some(who_may::<E>()))
            .response("200", answer)
            .response("default", refusal);

        let mut parameters = path_parameters(E::PATH);
        if E::METHOD == Method::GET {
            self.include::<E::Input>();
            parameters.extend(query_parameters(E::Input::schema()));
        } else {
            parameters.extend(write_headers(E::PATH));
            if size_of::<E::Input>() > 0 || takes != "application/json" {
                let body = RequestBodyBuilder::new().content(takes, Content::new(Some(self.refer::<E::Input>())));
                operation = operation.request_body(Some(body.required(Some(Required::True)).build()));
            }
        }
        let method = match E::METHOD {
            Method::GET => HttpMethod::Get,
            Method::PUT => HttpMethod::Put,
            Method::DELETE => HttpMethod::Delete,
            _ => HttpMethod::Post,
        };
        self.paths.add_path_operation(
            format!("{PREFIX}{}", E::PATH),
            vec![method],
            operation.parameters(Some(parameters)),
        );
    }

    pub fn into_json(mut self) -> Bytes {
        self.refer::<Notice>();
        self.refer::<QueueLength>();
        self.refer::<BoardUpdate>();
        self.refer::<Notification>();
        self.components.add_security_scheme("token", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
        self.components
            .add_security_scheme("cookie", SecurityScheme::ApiKey(ApiKey::Cookie(ApiKeyValue::new("proofboard"))));
        let mut document = OpenApi::new(Info::new("Proofboard", env!("CARGO_PKG_VERSION")), self.paths);
        document.components = Some(self.components);
        document.security = Some(["token", "cookie"].map(|name| SecurityRequirement::new(name, [""; 0])).into());
        document.to_pretty_json().expect("the document has only string keys").into()
    }

    fn refer<T: ToSchema>(&mut self) -> RefOr<Schema> {
        self.include::<T>();
        self.components.schemas.insert(T::name().into(), T::schema());
        Ref::from_schema_name(T::name()).into()
    }

    fn include<T: ToSchema>(&mut self) {
        let mut used = Vec::new();
        T::schemas(&mut used);
        self.components.schemas.extend(used);
    }
}

fn who_may<E: Endpoint>() -> String {
    let roles: Vec<String> = E::NEEDS.roles().iter().map(ToString::to_string).collect();
    let authority =
        if E::NEEDS.needs_authority() { " A person needs their cookie or a token that can approve." } else { "" };
    format!("Roles: {}.{authority}", roles.join(", "))
}

fn path_parameters(path: &str) -> Vec<Parameter> {
    let names = path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
    let schema = |name| {
        if matches!(name, "task" | "other" | "project" | "log" | "topic") { String::schema() } else { i64::schema() }
    };
    names.map(|name| parameter(name, ParameterIn::Path, schema(name)).required(Required::True).build()).collect()
}

fn query_parameters(input: RefOr<Schema>) -> Vec<Parameter> {
    let RefOr::T(Schema::Object(fields)) = input else { return Vec::new() };
    fields.properties.into_iter().map(|(name, schema)| parameter(&name, ParameterIn::Query, schema).build()).collect()
}

fn write_headers(path: &str) -> Vec<Parameter> {
    let header = |name, text| parameter(name, ParameterIn::Header, String::schema()).description(Some(text)).build();
    let mut headers =
        vec![header(IDEMPOTENCY_KEY, "A repeat with the same key, within 7 days, gets the first answer.")];
    if path.starts_with("/tasks/") {
        headers.push(header(BASED_ON, "The task's `version`. If the task has changed since, the write is refused."));
        headers.push(header(LEASE, "For a runner: its lease. If that has ended, the write is refused."));
    }
    headers
}

fn parameter(name: &str, place: ParameterIn, schema: RefOr<Schema>) -> ParameterBuilder {
    ParameterBuilder::new().name(name).parameter_in(place).schema(Some(schema))
}
