//! `/api/v1`: each declared endpoint, and the method of the store that answers it.

mod call;
mod downloads;
mod me;
mod openapi;
mod routes;
mod spreadsheet;

use axum::Router;
use proofboard_api::{
    accounts::*, attachments::*, boards::*, bundles::*, checks::*, comments::*, deliveries::*, erasures::*,
    findings::*, git_hosts::*, history::*, imports::*, inbox::*, insights::*, invitations::*, landings::*, lessons::*,
    links::*, live::*, logs::*, loops::*, notes::*, operations::*, outbox::*, probes::*, projects::*, questions::*,
    reviews::*, risks::*, runners::*, search::*, specs::*, tasks::*, webhooks::*,
};
use proofboard_domain::insights::Topic;

pub use self::call::Call;
use self::routes::Routes;
use crate::{Server, git_hosts, live, sample, webhooks};

const BYTES: &str = "application/octet-stream";
const EVENTS: &str = "text/event-stream";

pub fn router(server: Server) -> Router {
    let parts = [
        accounts,
        projects,
        boards,
        tasks,
        deliveries,
        checks,
        runners,
        loops,
        memory,
        links,
        findings,
        insights,
        attachments,
        reviews,
        bundles,
        merging,
        outbox,
    ];
    parts.iter().fold(Routes::default(), |routes, add| add(routes)).finish(server)
}

fn accounts(routes: Routes) -> Routes {
    routes
        .json(ShowMe, me::show)
        .json(ListAccounts, async |c| c.store.accounts(Some(&c.write.caller), c.input).await)
        .json(AddAccount, async |c| c.store.add_account(Some(&c.write), c.input).await)
        .json(ChangeAccount, async |c| c.store.change_account(&c.write, c.path, c.input).await)
        .acknowledge(ChangePassword, async |c| {
            let session = c.session.and_then(|session| session.id()).map(|id| id.to_string());
            c.store.change_password(&c.write, c.input, session.as_deref()).await
        })
        .acknowledge(EndSessions, async |c| c.store.end_sessions(&c.write, c.path).await)
        .json(ListInvitations, async |c| c.store.invitations(c.input).await)
        .json(Invite, async |c| c.store.invite(&c.write, c.input.clone(), &c.origin()).await)
        .json(ResetPassword, async |c| c.store.reset_password(&c.write, c.path, &c.origin()).await)
        .acknowledge(RevokeInvitation, async |c| c.store.revoke_invitation(&c.write, c.path).await)
        .json(ListTokens, async |c| c.store.tokens(Some(&c.write.caller), c.input).await)
        .json(AddToken, async |c| c.store.add_token(Some(&c.write), c.input).await)
        .json(RevokeToken, async |c| c.store.revoke_token(Some(&c.write), c.path).await)
}

fn projects(routes: Routes) -> Routes {
    routes
        .json(ListProjects, async |c| c.store.projects(&c.write.caller, c.input).await)
        .json(AddProject, async |c| c.store.add_project(&c.write, c.input).await)
        .json(AddSample, async |c| sample::add(&c.store).await)
        .json(ShowProject, async |c| c.store.project(&c.path).await)
        .json(ChangeProject, async |c| c.store.change_project(&c.write, &c.path, c.input).await)
        .json(SetTip, async |c| c.store.set_tip(&c.write, &c.path, c.input).await)
        .json(ShowSpecSettings, async |c| c.store.spec_settings(&c.path).await)
        .json(SaveSpecSettings, async |c| c.store.save_spec_settings(&c.write, &c.path, c.input).await)
        .json(ExportPolicy, async |c| c.store.export_policy(&c.path).await)
        .json(ImportPolicy, async |c| c.store.import_policy(&c.write, &c.path, c.input).await)
        .json(ListMembers, async |c| c.store.members(&c.path, c.input).await)
        .acknowledge(SetMember, async |c| c.store.set_member(&c.write, &c.path.0, c.path.1, c.input).await)
}

fn boards(routes: Routes) -> Routes {
    routes
        .json(ShowBoard, async |c| c.store.board(&c.write.caller, Some(&c.path), c.input).await)
        .json(ShowAllBoards, async |c| c.store.board(&c.write.caller, None, c.input).await)
        .json(ListTasks, async |c| c.store.tasks(&c.write.caller, Some(&c.path), c.input).await)
        .json(ListAllTasks, async |c| c.store.tasks(&c.write.caller, None, c.input).await)
        .acknowledge(PlaceCard, async |c| c.store.place_card(&c.write, &c.path, c.input).await)
        .json(Search, async |c| c.store.search(&c.write.caller, c.input).await)
        .json(ShowInbox, async |c| c.store.inbox(&c.write.caller, c.input).await)
        .acknowledge(MarkRead, async |c| c.store.mark_read(&c.write, c.input).await)
        .json(ShowActivity, async |c| c.store.activity(&c.write.caller, c.input).await)
        .json(CheckJournal, async |c| c.store.check_journal(&c.write.caller, c.input).await)
        .stream(FollowEvents, EVENTS, live::follow)
        .stream(FollowBoard, EVENTS, live::follow_board)
        .stream(FollowAllBoards, EVENTS, live::follow_all_boards)
}

fn tasks(routes: Routes) -> Routes {
    routes
        .json(AddTask, async |c| c.store.add_task(&c.write, &c.path, c.input).await)
        .json(ShowTask, async |c| c.store.task(&c.path).await)
        .json(MoveTask, async |c| c.store.move_task(&c.write, &c.path, c.input).await)
        .json(ChangeDetails, async |c| c.store.change_details(&c.write, &c.path, c.input).await)
        .json(SetHold, async |c| c.store.set_hold(&c.write, &c.path, c.input).await)
        .json(LiftHold, async |c| c.store.lift_hold(&c.write, &c.path).await)
        .json(ListComments, async |c| c.store.comments(&c.path, c.input).await)
        .json(AddComment, async |c| c.store.add_comment(&c.write, &c.path, c.input).await)
        .json(SavePlan, async |c| c.store.save_plan(&c.write, &c.path, c.input).await)
        .json(SaveSpec, async |c| c.store.save_spec(&c.write, &c.path, c.input).await)
        .json(ListSpecs, async |c| c.store.specs(&c.path, c.input).await)
        .json(CompareSpecs, async |c| c.store.compare_specs(&c.path.0, c.input.with, c.path.1).await)
        .json(ShowSpec, async |c| c.store.spec(&c.path.0, c.path.1).await)
        .json(HandOff, async |c| c.store.hand_off(&c.write, &c.path.0, c.path.1).await)
        .json(RejectProposal, async |c| c.store.reject_proposal(&c.write, &c.path.0, c.path.1, c.input).await)
        .json(ShowHistory, async |c| c.store.history(&c.path, c.input).await)
}

fn deliveries(routes: Routes) -> Routes {
    routes
        .json(Deliver, async |c| c.store.deliver(&c.write, &c.path, c.input).await)
        .json(ListDeliveries, async |c| c.store.deliveries(c.write.caller.account.id, &c.path, c.input).await)
        .json(ListDiff, async |c| c.store.diff(c.write.caller.account.id, &c.path, c.input).await)
        .json(ReadDiff, async |c| c.store.diff_rows(&c.path.0, c.path.1, c.input).await)
        .stream(DownloadDiff, BYTES, downloads::diff)
        .acknowledge(MarkViewed, async |c| c.store.mark_viewed(&c.write, &c.path, c.input).await)
        .json(ListThreads, async |c| c.store.threads(&c.path, c.input).await)
        .json(StartThread, async |c| c.store.start_thread(&c.write, &c.path, c.input).await)
        .json(Reply, async |c| c.store.reply(&c.write, &c.path.0, c.path.1, c.input).await)
        .json(ResolveThread, async |c| c.store.resolve_thread(&c.write, &c.path.0, c.path.1, c.input).await)
}

fn checks(routes: Routes) -> Routes {
    routes
        .upload(Upload, async |c| c.store.upload(&c.path, c.size(), c.input.into_data_stream()).await)
        .json(AddCheck, async |c| c.store.add_check(&c.write, &c.path, c.input).await)
        .json(ListChecks, async |c| c.store.checks(&c.path, c.input).await)
        .json(ShowCheck, async |c| c.store.check(&c.path.0, c.path.1).await)
        .json(StartCheck, async |c| c.store.start_check(&c.write, &c.path, c.input).await)
        .acknowledge(AppendOutput, async |c| c.store.append_output(&c.write, &c.path.0, c.path.1, c.input).await)
        .json(FollowOutput, async |c| c.store.follow_output(&c.path.0, c.path.1, c.input).await)
        .json(ShowLog, async |c| c.store.log(&c.path.0, c.path.1).await)
        .json(ReadLog, async |c| c.store.log_lines(&c.path.0, c.path.1, c.input).await)
        .json(SearchLog, async |c| c.store.search_log(&c.path.0, c.path.1, c.input).await)
        .stream(DownloadLog, BYTES, downloads::log)
}

fn runners(routes: Routes) -> Routes {
    routes
        .json(TakeJob, async |c| c.store.take_job(&c.write, &c.path, c.input).await)
        .acknowledge(RenewLease, async |c| c.store.renew_lease(&c.write, &c.path.0, c.path.1, c.input).await)
        .acknowledge(EndLease, async |c| c.store.end_lease(&c.write, &c.path.0, c.path.1, c.input).await)
        .json(Confirm, async |c| c.store.confirm(&c.write, &c.path, c.input).await)
        .json(Combine, async |c| c.store.combine(&c.write, &c.path, c.input).await)
        .json(RunAgain, async |c| c.store.run_again(&c.write, &c.path).await)
        .json(AskForProbe, async |c| c.store.ask_for_probe(&c.write, &c.path.0, c.path.1).await)
        .json(AddProbe, async |c| c.store.add_probe(&c.write, &c.path.0, c.path.1, c.input).await)
}

fn loops(routes: Routes) -> Routes {
    routes
        .json(StartTask, async |c| c.store.start_task(&c.write, &c.path).await)
        .json(StopTask, async |c| c.store.stop_task(&c.write, &c.path).await)
        .json(ListStarts, async |c| c.store.starts(&c.write.caller, &c.path, c.input).await)
        .json(ClaimTask, async |c| c.store.claim_task(&c.write, &c.path).await)
        .json(RaiseBudget, async |c| c.store.raise_budget(&c.write, &c.path, c.input).await)
        .json(BeginLoop, async |c| c.store.begin_loop(&c.write, &c.path, c.input).await)
        .json(ReportLoop, async |c| c.store.report_loop(&c.write, &c.path.0, c.path.1, c.input).await)
        .json(FollowLoop, async |c| c.store.follow_loop(&c.path.0, c.path.1, c.input).await)
        .json(EndLoop, async |c| c.store.end_loop(&c.write, &c.path.0, c.path.1, c.input).await)
        .json(AddCycle, async |c| c.store.add_cycle(&c.write, &c.path, c.input).await)
        .acknowledge(AddAgentLog, async |c| c.store.add_agent_log(&c.write, &c.path, c.input).await)
}

fn memory(routes: Routes) -> Routes {
    routes
        .json(SaveState, async |c| c.store.save_state(&c.write, &c.path, c.input).await)
        .json(AddNote, async |c| c.store.add_note(&c.write, &c.path, c.input).await)
        .json(ListNotes, async |c| c.store.notes(&c.path, c.input).await)
        .json(ShowBrief, async |c| c.store.brief(&c.path).await)
        .json(Ask, async |c| c.store.ask(&c.write, &c.path, c.input).await)
        .json(AnswerQuestion, async |c| c.store.answer(&c.write, &c.path.0, c.path.1, c.input).await)
        .json(AddOperationStep, async |c| c.store.add_step(&c.write, &c.path, c.input).await)
        .json(ListImports, async |c| c.store.imports(&c.path, c.input).await)
        .json(Import, async |c| c.store.import(&c.write, &c.path, c.input).await)
}

fn links(routes: Routes) -> Routes {
    routes
        .json(AddPart, async |c| c.store.add_part(&c.write, &c.path, c.input).await)
        .json(Link, async |c| c.store.link(&c.write, &c.path.0, &c.path.1, c.input).await)
        .json(Unlink, async |c| c.store.unlink(&c.write, &c.path.0, &c.path.1, c.input).await)
        .json(ShowGraph, async |c| c.store.graph(&c.write.caller, &c.path).await)
}

fn findings(routes: Routes) -> Routes {
    routes
        .json(AddFindings, async |c| c.store.add_findings(&c.write, &c.path, c.input).await)
        .json(ListClaims, async |c| c.store.claims(&c.path, c.input).await)
        .json(SettleConflict, async |c| c.store.settle_conflict(&c.write, &c.path, c.input).await)
}

fn insights(routes: Routes) -> Routes {
    routes
        .json(AddLesson, async |c| c.store.add_lesson(&c.write, &c.path.0, c.path.1, c.input).await)
        .json(ListUnsorted, async |c| c.store.unsorted_incidents(&c.path, c.input).await)
        .json(ShowInsights, async |c| c.store.insights(&c.path, c.input, Topic::ALL).await)
        .stream(DownloadInsight, spreadsheet::CSV, downloads::insight)
}

fn attachments(routes: Routes) -> Routes {
    routes
        .json(Attach, async |c| c.store.attach(&c.write, &c.path, c.input).await)
        .json(ShowAttachment, async |c| c.store.attachment(&c.path.0, c.path.1).await)
        .stream(DownloadAttachment, BYTES, downloads::attachment)
        .json(ReadReport, async |c| c.store.cases(&c.path.0, c.path.1, c.input).await)
        .json(CompareImages, async |c| c.store.compare_images(&c.path.0, c.input.before, c.path.1).await)
        .stream(DrawDifference, "image/png", downloads::difference)
}

fn reviews(routes: Routes) -> Routes {
    routes
        .json(ShowQueue, async |c| c.store.queue(&c.write.caller, c.input).await)
        .json(Approve, async |c| c.store.approve(&c.write, &c.path, c.input).await)
        .json(WithdrawApproval, async |c| c.store.withdraw(&c.write, &c.path.0, c.path.1, c.input).await)
        .json(RequestChanges, async |c| c.store.request_changes(&c.write, &c.path, c.input).await)
        .json(CloseChangeRequest, async |c| c.store.close_change_request(&c.write, &c.path.0, c.path.1, c.input).await)
        .json(AcceptFlag, async |c| c.store.accept_flag(&c.write, &c.path.0, c.path.1, c.input).await)
        .json(SignCheck, async |c| c.store.sign_check(&c.write, &c.path, c.input).await)
        .json(Waive, async |c| c.store.waive(&c.write, &c.path, c.input).await)
        .json(AddRisk, async |c| c.store.add_risk(&c.write, &c.path, c.input).await)
        .json(CloseRisk, async |c| c.store.close_risk(&c.write, &c.path.0, c.path.1, c.input).await)
}

fn bundles(routes: Routes) -> Routes {
    routes
        .stream(DownloadBundle, "application/zip", downloads::bundle)
        .json(ShowSummary, async |c| c.store.summary(&c.path, &format!("{}/t/{}", c.origin(), c.path)).await)
        .json(ShowSigningKey, async |c| c.store.signing_key().await)
        .json(Erase, async |c| c.store.erase(&c.write, &c.path, c.input).await)
}

fn merging(routes: Routes) -> Routes {
    routes
        .json(ShowClearance, async |c| c.store.clearance(&c.path, c.input).await)
        .json(AddLanding, async |c| c.store.add_landing(&c.write, &c.path, c.input).await)
        .json(WithdrawLanding, async |c| c.store.withdraw_landing(&c.write, &c.path, c.input).await)
        .json(ListUnlanded, async |c| c.store.unlanded(&c.path, c.input).await)
        .json(ShowGitHost, git_hosts::show)
        .json(ConnectGitHost, git_hosts::connect)
        .acknowledge(DisconnectGitHost, async |c| c.store.disconnect_git_host(&c.write, &c.path).await)
        .json(LinkPullRequest, git_hosts::link_pull_request)
        .json(StartFromIssue, git_hosts::start_from_issue)
}

fn outbox(routes: Routes) -> Routes {
    routes
        .json(ListWebhooks, async |c| c.store.webhooks(&c.path).await)
        .json(AddWebhook, webhooks::add)
        .acknowledge(RemoveWebhook, async |c| c.store.remove_webhook(&c.write, &c.path.0, c.path.1).await)
        .acknowledge(TestWebhook, async |c| c.store.test_webhook(&c.write, &c.path.0, c.path.1).await)
        .json(ListDispatches, async |c| c.store.dispatches(&c.path, c.input).await)
        .acknowledge(RetryDispatch, async |c| c.store.retry_dispatch(&c.write, &c.path.0, c.path.1).await)
}
