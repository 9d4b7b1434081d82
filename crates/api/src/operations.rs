//! Effects outside the repository.

use proofboard_domain::{
    facts::{Operation, OperationStep},
    ids::TaskId,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

endpoints! {
    /// Adds a step to the operation with this key; an intent begins one. To approve, decline or settle takes a person.
    AddOperationStep: POST "/tasks/{task}/operations" (TaskId, NewStep) -> Operation, needs Work;
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewStep {
    pub key: String,
    pub step: OperationStep,
    /// How many steps the caller saw. If there are more by now, this one is refused. An approval needs it.
    pub after: Option<usize>,
}
