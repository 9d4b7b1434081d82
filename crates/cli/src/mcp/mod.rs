//! `proofboard mcp`: the agent's commands as tools, over standard input and output.

mod answers;
mod requests;

use proofboard_domain::ids::ProjectKey;
use rmcp::{
    ServerHandler, ServiceExt, handler::server::wrapper::Parameters, tool, tool_handler, tool_router, transport::stdio,
};

use self::answers::Desk;
use crate::Error;

/// The error is for the agent to read, and does not end the session.
type Told = Result<String, String>;

#[derive(Debug, clap::Args)]
pub struct Mcp {
    /// The project for the tools that are given none [default: the only one]
    #[arg(long, value_name = "KEY")]
    project: Option<ProjectKey>,
}

struct Tools(Desk);

impl Mcp {
    pub(crate) fn run(self) -> Result<(), Error> {
        let broken = |error: &dyn std::fmt::Display| Error::Input(format!("The MCP session failed: {error}."));
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(|error| broken(&error))?;
        let served = runtime.block_on(async {
            let session = Tools(Desk { project: self.project }).serve(stdio()).await.map_err(|error| broken(&error))?;
            session.waiting().await.map(drop).map_err(|error| broken(&error))
        });
        // A criterion that still runs is ended with this process.
        runtime.shutdown_background();
        served
    }
}

impl Tools {
    async fn ask<R: Send + 'static>(
        &self,
        tool: fn(&Desk, R) -> Result<String, Error>,
        Parameters(request): Parameters<R>,
    ) -> Told {
        let desk = self.0.clone();
        let answer =
            tokio::task::spawn_blocking(move || tool(&desk, request)).await.map_err(|error| error.to_string())?;
        answer.map(answers::bounded).map_err(|error| error.words())
    }
}

#[tool_router]
impl Tools {
    /// Claims the next task that is handed off and that nobody has, and gives its brief. No other caller gets that task.
    #[tool]
    async fn next_task(&self, request: Parameters<requests::InProject>) -> Told {
        self.ask(Desk::next_task, request).await
    }

    /// Lists tasks, 25 at a time.
    #[tool(annotations(read_only_hint = true))]
    async fn list_tasks(&self, request: Parameters<requests::List>) -> Told {
        self.ask(Desk::list_tasks, request).await
    }

    /// Gives all that you need to take a task up: goal, state, plan, notes, review comments, answers and budget.
    #[tool(annotations(read_only_hint = true))]
    async fn brief(&self, request: Parameters<requests::Brief>) -> Told {
        self.ask(Desk::brief, request).await
    }

    /// Says whether a goal.md is ready, and what it lacks. A criterion is written: functionality `COMMAND` → EXPECTATION.
    /// A spec needs an `## Outcome`, and under `## Acceptance criteria` one each of functionality, regression and limit.
    #[tool(annotations(read_only_hint = true))]
    async fn lint(&self, request: Parameters<requests::Draft>) -> Told {
        self.ask(Desk::lint, request).await
    }

    /// Adds a task in Goal with this spec. Only a person can hand it off.
    #[tool]
    async fn draft_task(&self, request: Parameters<requests::Draft>) -> Told {
        self.ask(Desk::draft_task, request).await
    }

    /// Splits a task: adds a part in Goal with this spec. The task then waits for it, and is proven with its work.
    #[tool]
    async fn draft_part(&self, request: Parameters<requests::Part>) -> Told {
        self.ask(Desk::draft_part, request).await
    }

    /// Saves a new version of a task's spec. After the handoff it is a proposal, which binds once a person accepts it.
    #[tool]
    async fn propose_spec(&self, request: Parameters<requests::Propose>) -> Told {
        self.ask(Desk::propose_spec, request).await
    }

    /// Replaces a task's plan.
    #[tool]
    async fn plan(&self, request: Parameters<requests::Plan>) -> Told {
        self.ask(Desk::plan, request).await
    }

    /// Runs the task's criteria in this checkout, and delivers HEAD with the results. Commit first.
    #[tool]
    async fn verify(&self, request: Parameters<requests::OnTask>) -> Told {
        self.ask(Desk::verify, request).await
    }

    /// Attaches screenshots, reports or logs to a task.
    #[tool]
    async fn attach(&self, request: Parameters<requests::Attach>) -> Told {
        self.ask(Desk::attach, request).await
    }

    /// Rewrites where the task stands, for whoever takes it up next.
    #[tool]
    async fn state(&self, request: Parameters<requests::State>) -> Told {
        self.ask(Desk::state, request).await
    }

    /// Adds to the task's memory. Kinds: progress, failure, decision, fact (the default), lesson, glossary, trap.
    #[tool]
    async fn note(&self, request: Parameters<requests::Remark>) -> Told {
        self.ask(Desk::note, request).await
    }

    /// Tells the reviewer of something that the checks do not show. Kinds: risk (the default), limit, decision.
    #[tool]
    async fn risk(&self, request: Parameters<requests::Remark>) -> Told {
        self.ask(Desk::risk, request).await
    }

    /// Reports one claim about a task's work, as when reviewing another's delivery. Without evidence it has no vote.
    #[tool]
    async fn finding(&self, request: Parameters<requests::Finding>) -> Told {
        self.ask(Desk::finding, request).await
    }

    /// Blocks the task until a person answers. Kinds: cost, irreversible, credential, business, other (the default).
    #[tool(name = "ask")]
    async fn ask_a_person(&self, request: Parameters<requests::Remark>) -> Told {
        self.ask(Desk::ask, request).await
    }

    /// Moves a task on through an open gate, or back with a reason.
    #[tool(name = "move")]
    async fn move_task(&self, request: Parameters<requests::Move>) -> Told {
        self.ask(Desk::move_task, request).await
    }
}

#[tool_handler(
    name = "proofboard",
    instructions = "A task moves only on proof. Take one with next_task, or read its brief. Save a plan, work on a branch \
                    of your own, commit, and call verify until it passes. Keep its state and notes as you go."
)]
impl ServerHandler for Tools {}
