//! The sample's failure: an agent asks a question, its loop stalls, and a person draws a lesson from each.

use anyhow::{Result, ensure};
use proofboard_api::{
    lessons::{AddLesson, NewLesson},
    questions::{AnswerQuestion, Ask, NewAnswer, NewQuestion},
};
use proofboard_cli::looping;
use proofboard_domain::{
    accounts::{Actor, Caller, Role},
    facts::QuestionKind,
    ids::{IncidentId, TaskId},
    lessons::{Cause, Remedy},
    loops::Outcome,
};
use proofboard_store::Store;

use super::story::{Story, file, text};

impl Story {
    pub(super) fn stall_and_learn(&self) -> Result<()> {
        let folder = "share-bills";
        let id = self.add(folder)?;
        self.hand_off(&id)?;
        self.begin(&id, folder)?;
        let question = NewQuestion { kind: QuestionKind::Other, text: text(folder, "question.md")? };
        let question = (id.clone(), self.agent.call::<Ask>(&id, &question)?.id);
        self.reviewer.call::<AnswerQuestion>(&question, &NewAnswer { text: text(folder, "answer.md")? })?;

        self.repository.branch(folder, "main")?;
        let agent = vec!["bash".to_owned(), "-c".to_owned(), file("agents/busy.sh")?];
        let ending = looping::run_quietly(&self.agent, self.repository.path(), &self.task(&id, folder)?, agent)?;
        ensure!(ending.cause.outcome() == Outcome::Stalled, "it did not stall. {}", ending.reason);

        let lessons = [
            (Cause::WhatIsDone, Remedy::Criterion { text: "the receipt says who pays the odd cent".to_owned() }),
            (Cause::ModelLimit, Remedy::Split { text: text(folder, "split.md")?.trim().to_owned() }),
        ];
        for (number, (cause, remedy)) in (1..).zip(lessons) {
            self.reviewer
                .call::<AddLesson>(&(id.clone(), IncidentId(number)), &NewLesson { cause, remedy: Some(remedy) })?;
        }
        Ok(())
    }
}

/// These take an admin's word. The sample has no admin, and is added on behalf of one.
pub(super) async fn teach_the_project(
    store: &Store,
    reviewer: Actor,
    rejected: &TaskId,
) -> proofboard_store::Result<()> {
    let write = Caller::signed_in(reviewer).with_role(Role::Admin).into();
    let text = "Whatever a buyer types has its markup taken out before it reaches a page.";
    for remedy in
        [Remedy::Rule { text: text.to_owned() }, Remedy::Template { name: "Feature".to_owned(), text: text.to_owned() }]
    {
        store
            .add_lesson(&write, rejected, IncidentId(1), NewLesson { cause: Cause::SpecGap, remedy: Some(remedy) })
            .await?;
    }
    Ok(())
}
