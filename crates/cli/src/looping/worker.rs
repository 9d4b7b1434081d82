//! `proofboard worker`: takes the tasks on which a person has pressed Start, each in a worktree and a thread of its own.

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    thread::{self, Scope, ScopedJoinHandle},
    time::{Duration, Instant},
};

use proofboard_api::{
    ProblemCode,
    accounts::ShowMe,
    loops::{BeginLoop, EndLoop, ListStarts, NewLoop, StartsQuery},
    tasks::ShowTask,
};
use proofboard_domain::{
    accounts::Action,
    ids::{ProjectKey, Revision, TaskId},
    loops::{EndCause, Outcome},
    words,
};
use serde_json::json;

use super::{
    Looped,
    console::Console,
    on_task::{OnTask, branch_of},
    options::AgentOptions,
    seat,
};
use crate::{
    Answer, Client, Error, files,
    git::Repository,
    running::{self, interrupts},
    terminal::{self, Text, WARN},
    verify,
};

/// Before a task that could not be begun is tried again.
const REST: Duration = Duration::from_secs(60);

#[derive(Debug, clap::Args)]
pub struct Worker {
    /// The project, such as SHOP
    #[arg(long, value_name = "KEY")]
    project: ProjectKey,
    /// A checkout of the project's repository. Its own files are never touched
    #[arg(long, value_name = "DIR", default_value = ".")]
    repo: PathBuf,
    /// How many tasks to work on at once
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u16).range(1..))]
    jobs: u16,
    /// End when no task is waiting or running
    #[arg(long)]
    once: bool,
    /// Where to keep the worktrees [default: under ~/.local/state/proofboard]
    #[arg(long, value_name = "DIR")]
    work: Option<PathBuf>,
    /// The wait between polls
    #[arg(long, value_name = "TIME", default_value = "2s", value_parser = running::some_time)]
    poll: Duration,
    #[command(flatten)]
    agent: AgentOptions,
}

struct Shift<'a> {
    options: &'a Worker,
    client: Client,
    repository: Repository,
    holder: String,
    folder: PathBuf,
}

type Running<'a> = BTreeMap<TaskId, ScopedJoinHandle<'a, Result<Looped, Error>>>;

impl Worker {
    pub(crate) fn run(self) -> Result<Answer, Error> {
        let (agent, repository, client) = (self.agent.agent()?, Repository::around(&self.repo)?, Client::configured()?);
        let caller = client.call::<ShowMe>(&(), &())?.caller;
        caller.may(Action::Work).map_err(|denied| Error::refused(ProblemCode::Forbidden, denied.to_string()))?;
        let (holder, project) = (seat::holder(&repository)?, &self.project);
        let taken =
            || Error::Input(format!("A worker for {project} already runs in this repository. Give it more --jobs."));
        let _lock =
            files::try_lock(&seat::folder(&repository)?.join(format!("worker-{project}.lock")))?.ok_or_else(taken)?;
        let folder = match &self.work {
            Some(folder) => std::path::absolute(folder).map_err(|error| files::unwritable(folder, &error))?,
            None => files::own_folder()?.join("worktrees").join(files::name_for(&holder)),
        };
        let shift = Shift { options: &self, client, repository, holder, folder };
        shift.waiting()?;

        interrupts::catch()?;
        Console::default()
            .heading(format_args!("Taking started tasks of {project} for {}, {} at a time", agent.name, self.jobs));
        let loops = thread::scope(|scope| shift.work(scope))?;
        if self.once {
            interrupts::check()?;
        }
        Ok(Answer::yes(
            &json!({ "loops": loops }),
            Text::line(format_args!("Ended, after {}.", words::count(loops.len(), "loop"))),
        ))
    }
}

impl Shift<'_> {
    fn work<'a>(&'a self, scope: &'a Scope<'a, '_>) -> Result<Vec<Looped>, Error> {
        let (mut running, mut resting, mut done) = (Running::new(), HashMap::new(), Vec::new());
        let mut complaint = None;
        while interrupts::check().is_ok() {
            for (id, thread) in running.extract_if(.., |_, thread| thread.is_finished()) {
                match thread.join().unwrap_or_else(|_| Err(Error::Input("The loop has crashed.".to_owned()))) {
                    Ok(looped) => done.push(Looped { history: Vec::new(), ..looped }),
                    Err(error) => {
                        Console::labelled(&id).say(WARN, error);
                        resting.insert(id, Instant::now());
                    }
                }
            }
            let waiting = match self.waiting() {
                Err(error) if running.is_empty() && (self.options.once || error.is_final_no()) => {
                    return Err(error);
                }
                Err(error) => {
                    if complaint.replace(error.to_string()) != complaint {
                        terminal::note(error);
                    }
                    Vec::new()
                }
                Ok(waiting) => {
                    complaint = None;
                    waiting
                }
            };
            for id in waiting.into_iter().filter(|id| resting.get(id).is_none_or(|since| since.elapsed() > REST)) {
                if running.len() < self.options.jobs.into() && !running.contains_key(&id) {
                    // Here rather than in the thread, since git's commands on one repository trip over each other.
                    let checkout = self.prepare(&id);
                    running.insert(id.clone(), scope.spawn(move || self.take(&id, checkout)));
                }
            }
            if self.options.once && running.is_empty() {
                break;
            }
            let _ = interrupts::sleep(self.options.poll);
        }
        Ok(done)
    }

    fn waiting(&self) -> Result<Vec<TaskId>, Error> {
        self.client.send_kept()?;
        Ok(self
            .client
            .call::<ListStarts>(&self.options.project, &StartsQuery { holder: Some(self.holder.clone()) })?
            .tasks)
    }

    /// The task's worktree, at the last checkpoint that this machine has or can fetch.
    fn prepare(&self, id: &TaskId) -> Result<Repository, Error> {
        let (task, branch, repository) = (self.client.call::<ShowTask>(id, &())?, branch_of(id), &self.repository);
        let target = &task.project.target;
        if let Some(remote) = verify::target_of(repository, &task)?.remote(target)
            && let Err(error) = repository.fetch_branch(remote, target)
        {
            Console::labelled(id)
                .say(WARN, format_args!("{target} was not fetched, so the work may begin behind it. {error}"));
        }
        if let Some(remote) = &self.options.agent.push {
            // It is there only if some machine has pushed a checkpoint.
            let _ = repository.fetch_branch(remote, &branch);
            // A part that another machine built is there too.
            task.needs.iter().filter(|need| need.position.is_some()).for_each(|part| {
                let _ = repository.fetch_branch(remote, &branch_of(&part.id));
            });
        }
        let recorded = [
            task.effort.cycles.last().map(|cycle| (&cycle.added, &cycle.result.head)),
            task.delivery.as_ref().map(|it| (&it.added, &it.position.head)),
        ];
        let recorded = recorded.into_iter().flatten().max_by_key(|(added, _)| added.task_version);
        let last: Option<Revision> = recorded.map(|(_, head)| repository.resolve(head.as_str())).transpose()?.flatten();
        let start = last.clone().map_or_else(|| verify::target_of(repository, &task).map(|target| target.tip), Ok)?;
        let checkout = repository.worktree(&self.folder.join(id.to_string()), &branch, &start)?;
        // Someone may have pushed to the branch, as a reviewer does with a suggestion.
        let pushed = self
            .options
            .agent
            .push
            .as_ref()
            .map(|remote| repository.resolve(&format!("refs/remotes/{remote}/{branch}")));
        for later in last.iter().chain(&pushed.transpose()?.flatten()) {
            let head = checkout.head()?;
            if head != *later && checkout.branch()?.as_ref() == Some(&branch) && repository.is_ancestor(&head, later)? {
                checkout.fast_forward(later)?;
            }
        }
        Ok(checkout)
    }

    fn take(&self, id: &TaskId, checkout: Result<Repository, Error>) -> Result<Looped, Error> {
        let on_task = OnTask {
            client: &self.client,
            id,
            base: None,
            max_cycles: None,
            started: true,
            console: Console::labelled(id),
            contract: None,
        };
        let checkout = checkout.inspect_err(|fault| self.report(id, fault))?;
        let looped = on_task.run(&checkout, &self.options.agent)?;
        if looped.outcome == Outcome::Complete {
            self.tidy(checkout.root());
        }
        Ok(looped)
    }

    /// Whoever pressed Start is looking at the task, and not at this terminal.
    fn report(&self, id: &TaskId, fault: &Error) {
        let agent = self.options.agent.agent().map(|agent| agent.name).unwrap_or_default();
        let begun = self
            .client
            .call::<BeginLoop>(id, &NewLoop { agent, branch: None, holder: self.holder.clone(), started: true });
        if let Ok(begun) = begun {
            let _ = self.client.post::<EndLoop>(&(id.clone(), begun.id), &EndCause::Fault.because(fault.to_string()));
        }
    }

    /// All the work is on its branch, from which a change request gets a new worktree.
    fn tidy(&self, worktree: &Path) {
        if let Err(error) = self.repository.remove_worktree(worktree) {
            terminal::note(format_args!("{} stays. {error}", worktree.display()));
        }
    }
}
