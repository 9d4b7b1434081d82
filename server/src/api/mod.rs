//! `/api/v1`: each declared endpoint, and the method of the store that answers it.

mod call;
mod downloads;
mod events;
mod openapi;
mod routes;

use axum::Router;
use proofboard_api::{accounts::*, checks::*, deliveries::*, history::*, projects::*, reviews::*, specs::*, tasks::*};
use proofboard_store::Result;

use self::{call::Call, routes::Routes};
use crate::{Server, sample};

pub fn router(server: Server) -> Router {
    Routes::default().with(accounts).with(projects).with(tasks).with(evidence).with(reviews).finish(server)
}

fn accounts(routes: Routes) -> Routes {
    routes
        .json(ShowMe, me)
        .json(ListAccounts, async |c| c.store.accounts(c.input).await)
        .json(AddAccount, async |c| c.store.add_account(Some(&c.write), c.input).await)
        .json(ChangeAccount, async |c| c.store.change_account(&c.write, c.path, c.input).await)
        .json(ListTokens, async |c| c.store.tokens(Some(&c.write.caller), c.input).await)
        .json(AddToken, async |c| c.store.add_token(Some(&c.write), c.input).await)
        .json(RevokeToken, async |c| c.store.revoke_token(Some(&c.write), c.path).await)
}

fn projects(routes: Routes) -> Routes {
    routes
        .json(ListProjects, async |c| c.store.projects(c.input).await)
        .json(AddProject, async |c| c.store.add_project(&c.write, c.input).await)
        .json(AddSample, async |c| sample::add(&c.store).await)
        .json(ShowProject, async |c| c.store.project(&c.path).await)
        .json(SetTip, async |c| c.store.set_tip(&c.write, &c.path, c.input).await)
        .json(ShowSpecSettings, async |c| c.store.spec_settings(&c.path).await)
        .json(SaveSpecSettings, async |c| c.store.save_spec_settings(&c.write, &c.path, c.input).await)
        .json(ShowBoard, async |c| c.store.board(&c.path, c.input).await)
        .stream(Follow, "text/event-stream", events::follow)
}

fn tasks(routes: Routes) -> Routes {
    routes
        .json(ListTasks, async |c| c.store.tasks(&c.path, c.input).await)
        .json(AddTask, async |c| c.store.add_task(&c.write, &c.path, c.input).await)
        .json(ShowTask, async |c| c.store.task(&c.path).await)
        .json(MoveTask, async |c| c.store.move_task(&c.write, &c.path, c.input).await)
        .json(SavePlan, async |c| c.store.save_plan(&c.write, &c.path, c.input).await)
        .json(SaveSpec, async |c| c.store.save_spec(&c.write, &c.path, c.input).await)
        .json(ListSpecs, async |c| c.store.specs(&c.path, c.input).await)
        .json(CompareSpecs, async |c| c.store.compare_specs(&c.path.0, c.input.with, c.path.1).await)
        .json(ShowSpec, async |c| c.store.spec(&c.path.0, c.path.1).await)
        .json(HandOff, async |c| c.store.hand_off(&c.write, &c.path.0, c.path.1).await)
        .json(RejectProposal, async |c| c.store.reject_proposal(&c.write, &c.path.0, c.path.1, c.input).await)
        .json(ShowHistory, async |c| c.store.history(&c.path, c.input).await)
}

fn evidence(routes: Routes) -> Routes {
    routes
        .upload(Upload, async |c| c.store.upload(&c.path, c.input.into_data_stream()).await)
        .json(Deliver, async |c| c.store.deliver(&c.write, &c.path, c.input).await)
        .json(ListDiff, async |c| c.store.diff(&c.path, c.input).await)
        .json(ShowDiffFile, async |c| c.store.diff_file(&c.path.0, c.path.1).await)
        .stream(DownloadDiff, "application/octet-stream", downloads::diff)
        .json(AddCheck, async |c| c.store.add_check(&c.write, &c.path, c.input).await)
        .json(ListChecks, async |c| c.store.checks(&c.path, c.input).await)
        .json(ReadLog, async |c| c.store.log(&c.path.0, c.path.1, c.input).await)
        .stream(DownloadLog, "application/octet-stream", downloads::log)
        .json(Attach, async |c| c.store.attach(&c.write, &c.path, c.input).await)
        .stream(DownloadAttachment, "application/octet-stream", downloads::attachment)
}

fn reviews(routes: Routes) -> Routes {
    routes
        .json(ShowQueue, async |c| c.store.queue(c.input).await)
        .json(Approve, async |c| c.store.approve(&c.write, &c.path, c.input).await)
        .json(RequestChanges, async |c| c.store.request_changes(&c.write, &c.path, c.input).await)
        .json(CloseChangeRequest, async |c| c.store.close_change_request(&c.write, &c.path.0, c.path.1, c.input).await)
        .json(AcceptFlag, async |c| c.store.accept_flag(&c.write, &c.path.0, c.path.1, c.input).await)
        .json(SignCheck, async |c| c.store.sign_check(&c.write, &c.path, c.input).await)
}

async fn me(Call { store, write, .. }: Call<(), ()>) -> Result<Me> {
    let journal_head = store.journal_head().await?;
    Ok(Me { caller: write.caller, waiting: store.queue_length().await?, journal_head, now: proofboard_store::now() })
}
