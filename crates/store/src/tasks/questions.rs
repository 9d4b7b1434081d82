//! Questions, and people's answers to them.

use proofboard_api::{
    history::Event,
    questions::{NewAnswer, NewQuestion},
};
use proofboard_domain::{
    facts::{Question, Reply},
    ids::{QuestionId, TaskId},
    stage::Stage,
};
use sqlx::AnyConnection;

use crate::{Error, Result, Store, Write, sql::sql, text};

impl Store {
    pub async fn ask(&self, write: &Write, id: &TaskId, NewQuestion { kind, text }: NewQuestion) -> Result<Question> {
        let text = text::remark("question", &text)?;
        let mut change = self.change(write, id).await?;
        change.require_stage(Stage::Goal..=Stage::Review, "question")?;
        let known = all(&mut change.tx, id).await?;
        if let Some(same) = known.iter().find(|question| question.answer.is_none() && question.text == text) {
            return change.settle_with(|_| same.clone()).await;
        }

        let number = QuestionId(known.len() as i64 + 1);
        sql("INSERT INTO questions (task, id, kind, body, account, at, task_version) VALUES ($1, $2, $3, $4, $5, $6, $7)")
            .bind(id)
            .bind(&number)
            .bind(&kind)
            .bind(&text)
            .bind_stamp(&change.stamp)
            .run(&mut change.tx)
            .await?;
        change.record(Event::Asked { question_kind: kind, text: text.clone() });
        let question = Question { id: number, kind, text, added: change.stamp.clone(), answer: None };
        change.settle_with(|_| question).await
    }

    pub async fn answer(&self, write: &Write, id: &TaskId, number: QuestionId, new: NewAnswer) -> Result<Question> {
        let text = text::remark("text that answers the question", &new.text)?;
        let mut change = self.change(write, id).await?;
        let found = all(&mut change.tx, id).await?.into_iter().find(|question| question.id == number);
        let question = found.ok_or_else(|| Error::not_found(format!("{id} has no question {number}.")))?;
        if let Some(Reply { text, added }) = &question.answer {
            let name = &added.by.name;
            return Err(Error::conflict(format!(
                "{name} has already answered: “{text}”. To add to that, write a comment."
            )));
        }

        sql("INSERT INTO answers (task, question, body, account, at, task_version) VALUES ($1, $2, $3, $4, $5, $6)")
            .bind(id)
            .bind(&number)
            .bind(&text)
            .bind_stamp(&change.stamp)
            .run(&mut change.tx)
            .await?;
        change.record(Event::Answered { text: text.clone() });
        let answer = Some(Reply { text, added: change.stamp.clone() });
        change.settle_with(|_| Question { answer, ..question }).await
    }
}

pub(super) async fn all(db: &mut AnyConnection, id: &TaskId) -> Result<Vec<Question>> {
    let mut questions = sql("SELECT * FROM questions JOIN actors USING (account) WHERE task = $1 ORDER BY id")
        .bind(id)
        .all(db, |row| {
            Ok(Question {
                id: row.get("id")?,
                kind: row.get("kind")?,
                text: row.get("body")?,
                added: row.stamp()?,
                answer: None,
            })
        })
        .await?;
    if !questions.is_empty() {
        for row in sql("SELECT * FROM answers JOIN actors USING (account) WHERE task = $1").bind(id).rows(db).await? {
            let (number, answer): (QuestionId, _) =
                (row.get("question")?, Reply { text: row.get("body")?, added: row.stamp()? });
            questions.iter_mut().filter(|it| it.id == number).for_each(|it| it.answer = Some(answer.clone()));
        }
    }
    Ok(questions)
}
