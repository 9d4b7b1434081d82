//! Questions on which a task is blocked.

use proofboard_domain::{
    facts::{Question, QuestionKind},
    ids::{QuestionId, TaskId},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

endpoints! {
    /// Blocks the task until a person answers. The same question again, while it is open, adds nothing.
    Ask: POST "/tasks/{task}/questions" (TaskId, NewQuestion) -> Question, needs Work;
    /// Answers a question. The answer is in every later brief.
    AnswerQuestion: POST "/tasks/{task}/questions/{question}/answer" ((TaskId, QuestionId), NewAnswer) -> Question, needs Decide;
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewQuestion {
    #[serde(default)]
    pub kind: QuestionKind,
    pub text: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct NewAnswer {
    pub text: String,
}
