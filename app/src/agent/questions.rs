//! What the agent has asked, and the place to answer it.

use leptos::prelude::*;
use proofboard_api::{
    questions::{AnswerQuestion, NewAnswer},
    tasks::Task,
};
use proofboard_domain::{accounts::Action, cards::Tone, facts::Question, ids::QuestionId};

use crate::{
    data::{Session, Submission, kept, part},
    ui::{Button, Form, Item, Panel, Refusal, Remark, Tag, TextArea},
};

#[component]
pub fn Questions(task: Signal<Task>) -> impl IntoView {
    let questions = part(task, |task| task.questions.clone());
    view! {
        <Show when=move || !questions.read().is_empty()>
            <Panel title="Questions">
                <For
                    each=move || questions.get().into_iter().rev()
                    key=|question| (
                        question.id,
                        question.text.clone(),
                        question.answer.as_ref().map(|it| it.text.clone()),
                    )
                    children=move |question| row(task, question)
                />
            </Panel>
        </Show>
    }
    .into_any()
}

fn row(task: Signal<Task>, Question { id, kind, text, added, answer }: Question) -> AnyView {
    let tone = if answer.is_some() { Tone::Idle } else { Tone::Person };
    let answer = match answer {
        Some(answer) => view! { <Remark stamp=answer.added did="answered" text=answer.text /> }.into_any(),
        None if Session::get().can(Action::Decide) => view! { <AnswerForm task id /> }.into_any(),
        None => view! { <p class="text-soft">"Every gate is shut until a person answers."</p> }.into_any(),
    };
    view! {
        <Item class="grid grid-cols-1 gap-2">
            <div class="flex items-start gap-2">
                <Remark stamp=added did="asked" text />
                <Tag tone>{kind.title()}</Tag>
            </div>
            {answer}
        </Item>
    }
    .into_any()
}

#[component]
fn AnswerForm(task: Signal<Task>, id: QuestionId) -> impl IntoView {
    let (text, submission) =
        (kept::<String>(format!("answer {id} of {}", task.read_untracked().id)), Submission::new());
    let send = move || {
        let answer = NewAnswer { text: text.get_untracked() };
        submission
            .send(AnswerQuestion, (task.read_untracked().id.clone(), id), answer, move |_| text.set(String::new()));
    };
    let is_unready = Signal::derive(move || submission.busy.get() || text.read().trim().is_empty());
    view! {
        <Form on_submit=send>
            <TextArea
                label="Answer"
                placeholder="The agent reads it in its next brief."
                text
                rows=2
                attr:data-decides=true
            />
            <Refusal problem=submission.problem />
            <div>
                <Button primary=true submit=true disabled=is_unready>
                    "Send the answer"
                </Button>
            </div>
        </Form>
    }
    .into_any()
}
