//! Logs: on a page of their own, under a criterion, and live while a check runs.

mod html;
mod lines;
mod live;
mod search;
mod viewer;

use leptos::prelude::*;
use proofboard_api::{
    Problem, ProblemCode,
    checks::ShowCheck,
    erasures::ErasureTarget,
    history::Notice,
    logs::LogId,
    tasks::{ShowTask, Task},
};
use proofboard_domain::{cards::Tone, checks::Exit, facts::Check, ids::TaskId, words};
use serde::{Deserialize, Serialize};

pub use self::{
    live::{LiveLog, LoopLog},
    viewer::LogViewer,
};
use crate::{
    data::{Api, Screen, part},
    task::{EraseButton, Header, concerns},
    ui::{Age, Item, Panel, Sentence, Switch, Tag, VerdictMark, fresh},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct LogScreen {
    task: Task,
    check: Check,
}

impl Screen for LogScreen {
    type Key = (TaskId, LogId);

    async fn fetch(api: Api, (id, log): Self::Key) -> Result<Self, Problem> {
        let (LogId::Check(check) | LogId::Base(check)) = log else {
            return Err(Problem::new(ProblemCode::NotFound, "An attached file has a page of its own, under /files."));
        };
        Ok(Self { task: api.get(ShowTask, id.clone(), ()).await?, check: api.get(ShowCheck, (id, check), ()).await? })
    }

    fn is_affected((id, _): &Self::Key, notice: &Notice) -> bool {
        concerns(id, notice)
    }

    fn view((id, log): Self::Key, data: Signal<Self>) -> AnyView {
        let check = data.read_untracked().check.clone();
        let is_outdated = part(data, |data| !data.task.counts(data.check.id));
        let stale = move || {
            is_outdated.get().then(|| view! { <Tag tone=Tone::Wait>"Stale: this check does not count now"</Tag> })
        };
        let (title, verdict, command) =
            (format!("Criterion {}", check.criterion), check.judgement.verdict, check.command.clone());
        view! {
            <Header task=part(data, |data| data.task.clone()) />
            <Panel
                title
                beside=move || {
                    view! {
                        <VerdictMark verdict=Some(verdict) />
                        <code class="min-w-0">{command}</code>
                        {stale}
                    }
                }
            >
                <CheckLog task=id check on_base=matches!(log, LogId::Base(_)) is_page=true />
            </Panel>
        }
        .into_any()
    }
}

/// Who ran a check and how it ended, over its log.
#[component]
pub fn CheckLog(
    task: TaskId,
    check: Check,
    #[prop(optional)] on_base: bool,
    #[prop(optional)] is_page: bool,
) -> impl IntoView {
    let Check { id, run, base_run, head, base, judgement, untracked, level, added, .. } = check;
    let (on_base, erasures) = (RwSignal::new(on_base && base_run.is_some()), RwSignal::new(0));
    let untracked = (!untracked.is_empty()).then(|| format!(" Untracked files: {}.", words::list(untracked)));
    let sides = base_run.is_some().then(|| {
        view! { <Switch label="Run" options=vec![(false, "This revision"), (true, "The base")] chosen=on_base /> }
    });
    let (to_erase, on_done) = (task.clone(), move || erasures.update(|count| *count += 1));
    let viewer = move || {
        erasures.track();
        let (log, revision, run) = match base_run.as_ref().filter(|_| on_base.get()) {
            Some(run) => (LogId::Base(id), &base, run),
            None => (LogId::Check(id), &head, &run),
        };
        let about =
            format!("On {} · {} · {:.2} s", revision.short(), ending(&run.exit), run.duration_ms as f64 / 1000.0);
        fresh(view! { <LogViewer task=task.clone() log about is_page /> }.into_any())
    };

    let view = view! {
        <div role="group" aria-label=format!("Log of check {id}")>
            <Item class="flex flex-wrap items-center gap-x-3 gap-y-1 bg-page">
                <p class="min-w-0 flex-1 basis-72 text-soft">
                    {format!("Run by {} ({level}), ", added.by.name)} <Age of=added.at ago=true />
                    {format!(". Verdict {}: ", judgement.verdict)} <Sentence text=format!("{}.", judgement.reason) />
                    {untracked}
                </p>
                {sides}
                <EraseButton task=to_erase target=ErasureTarget::Check(id) what="this log" on_done />
            </Item>
            {viewer}
        </div>
    };
    fresh(view.into_any())
}

fn ending(exit: &Exit) -> String {
    match exit {
        Exit::Status { code, .. } => format!("exit {code}"),
        Exit::TimedOut { seconds } => format!("ended at its limit of {seconds} s"),
        Exit::Flooded { .. } => "ended for printing too much".to_owned(),
        Exit::OutOfMemory { .. } => "ended for using too much memory".to_owned(),
        Exit::NotRun { .. } => "not run".to_owned(),
    }
}
