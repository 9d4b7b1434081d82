//! The git host's errands. Each reads the facts when its turn comes, so a late one says nothing old.

use proofboard_api::{ProblemCode, projects::NewTip};
use proofboard_domain::ids::TaskId;
use proofboard_store::{Error, Host};

use super::api_of;
use crate::{
    Server,
    outgoing::{Trouble, signatures},
};

/// Returns what it did, if anything. `link` is the task's page.
pub async fn report(server: &Server, host: &Host, id: &TaskId, link: &str) -> Result<Option<String>, Trouble> {
    let (store, api) = (&server.store, api_of(server, host));
    let (mut done, mut unpushed) = (Vec::new(), None);
    for (revision, status, is_known) in store.statuses_due(host, id).await? {
        if is_known || api.has_commit(&revision).await? {
            store.note_status(host, &revision, None).await?;
            api.post_status(&revision, &status, link).await?;
            store.note_status(host, &revision, Some(&status)).await?;
            done.push(format!("Posted {} on {}.", status.state, revision.short()));
        } else {
            unpushed = Some(format!("The git host does not have {} yet. Push it.", revision.short()));
        }
    }
    done.extend(comment(server, host, id, link).await?);
    match unpushed {
        Some(told) => Err(told.into()),
        None => Ok((!done.is_empty()).then(|| done.join(" "))),
    }
}

/// The mark finds a comment whose answer was lost. Nobody else can write it first.
async fn comment(server: &Server, host: &Host, id: &TaskId, link: &str) -> Result<Option<String>, Trouble> {
    let (store, api) = (&server.store, api_of(server, host));
    store.match_pull_request(host, id).await?;
    let Some(pull_request) = store.pull_request(id).await? else { return Ok(None) };
    let Ok(number) = host.repository.pull_request_number(&pull_request.url) else { return Ok(None) };
    let signature = signatures::sign(&host.secret, format!("the summary of {id} on #{number}").as_bytes());
    let mark = format!("<!-- proofboard {signature} -->");
    let warning = pull_request.undelivered_head.as_ref().map_or(String::new(), |head| {
        format!(
            "**The head of this pull request, {}, has not been verified.** What follows is of another revision.\n\n",
            head.short()
        )
    });
    let summary = match store.summary(id, link).await {
        // Nothing is delivered yet.
        Err(Error::Problem(problem)) if problem.code == ProblemCode::NotFound => return Ok(None),
        summary => summary?,
    };
    let text = format!("{warning}{}\n\n{mark}", summary.markdown.trim_end());
    if pull_request.says(&text) {
        return Ok(None);
    }
    let known = match pull_request.comment {
        None => api.find_comment(number, &mark).await?,
        known => known,
    };
    store.note_comment(id, &pull_request, api.keep_comment(number, known, &text).await?, &text).await?;
    Ok(Some(format!("Wrote the summary on #{number}.")))
}

pub async fn follow_tip(server: &Server, host: &Host) -> Result<Option<String>, Trouble> {
    let project = server.store.project(&host.project).await?;
    let tip = api_of(server, host).tip(&project.target).await?;
    if project.tip.as_ref() == Some(&tip) {
        return Ok(None);
    }
    let told = format!("{} is at {}.", project.target, tip.short());
    match server.store.hear_of_tip(host, NewTip { tip, replaces: project.tip }).await? {
        true => Ok(Some(told)),
        false => Err("The tip moved meanwhile.".to_owned().into()),
    }
}

/// A merged one lands each task whose delivery is among its commits, such as the parts of a parent.
pub async fn follow_pull_request(server: &Server, host: &Host, number: u32) -> Result<Option<String>, Trouble> {
    let (store, api) = (&server.store, api_of(server, host));
    let (target, found) = (store.project(&host.project).await?.target, api.pull_request(number).await?);
    store.hear_of_pull_request(host, number, found.open_head(&target)).await?;
    if !found.is_merged_into(&target) {
        return Ok(None);
    }
    for revision in api.commits_of(number).await? {
        store.land(&host.project, &revision).await?;
    }
    Ok(Some(format!("It was merged into {target}.")))
}
