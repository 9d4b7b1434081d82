//! What each tool does. Most run a command of the CLI, and give its words.

use std::{fmt::Display, path::Path, str::FromStr};

use proofboard_api::{
    Paging,
    boards::{CardQuery, ListAllTasks, ListTasks},
    findings::NewFinding,
    links::NewPart,
    loops::ClaimTask,
    notes::ShowBrief,
    projects::ListProjects,
    specs::ShowSpecSettings,
};
use proofboard_domain::{
    contract::Criterion,
    ids::{ProjectKey, TaskId},
    lint::{self, Settings},
    words,
};

use super::requests;
use crate::{
    Client, Error,
    attach::Attach,
    git::Repository,
    memory::{self, MemoryCommand},
    risks::RiskCommand,
    tasks::{self, TaskCommand},
    terminal::Text,
    verify::{Checked, Printer, Progress, Verify},
};

/// Agents refuse an answer of more than 25,000 tokens, and a token is at least a byte.
const PAGE_BYTES: usize = 20_000;
const TASKS_TO_A_PAGE: u32 = 25;
const MOST_FINDINGS: usize = 20;

#[derive(Clone)]
pub struct Desk {
    pub project: Option<ProjectKey>,
}

impl Desk {
    pub fn next_task(&self, request: requests::InProject) -> Result<String, Error> {
        let client = Client::configured()?;
        let project = self.project(&client, request.project)?;
        match client.call::<ClaimTask>(&project, &())?.task {
            Some(task) => Ok(format!("{} is yours.\n\n{}", task.id, brief_page(&client, &task.id, 1)?)),
            None => Ok(format!("No task of {project} is free: each is taken, blocked, or not yet handed off.")),
        }
    }

    pub fn list_tasks(&self, requests::List { project, stage, after }: requests::List) -> Result<String, Error> {
        let (client, project) = (Client::configured()?, optional(project)?.or(self.project.clone()));
        let query = CardQuery { stage: optional(stage)?, after, limit: Some(TASKS_TO_A_PAGE), ..CardQuery::default() };
        let page = match &project {
            Some(project) => client.call::<ListTasks>(project, &query)?,
            None => client.call::<ListAllTasks>(&(), &query)?,
        };
        let mut text = if page.items.is_empty() { Text::line("No tasks.") } else { Text::new() };
        page.items.iter().for_each(|card| tasks::write_card(&mut text, card, 0));
        text.say(
            page.next.map(|next| format!("There are more: call this again with after = {next}.")).unwrap_or_default(),
        );
        Ok(text.without_colours())
    }

    pub fn brief(&self, request: requests::Brief) -> Result<String, Error> {
        brief_page(&Client::configured()?, &parse(&request.task)?, request.page.unwrap_or(1))
    }

    /// With no server or project it lints by the usual rules.
    pub fn lint(&self, requests::Draft { spec, project }: requests::Draft) -> Result<String, Error> {
        let is_named = project.is_some();
        let settings = Client::configured()
            .and_then(|client| client.call::<ShowSpecSettings>(&self.project(&client, project)?, &()));
        let settings = settings.map(|settings| settings.lint);
        Ok(findings(&spec, &if is_named { settings? } else { settings.unwrap_or_default() }))
    }

    pub fn draft_task(&self, requests::Draft { spec, project }: requests::Draft) -> Result<String, Error> {
        let client = Client::configured()?;
        let project = self.project(&client, project)?;
        let findings = findings(&spec, &client.call::<ShowSpecSettings>(&project, &())?.lint);
        Ok(tasks::add(&client, &project, spec)?.words() + &findings)
    }

    pub fn propose_spec(&self, requests::Propose { task, spec }: requests::Propose) -> Result<String, Error> {
        let (client, id): (_, TaskId) = (Client::configured()?, parse(&task)?);
        let findings = findings(&spec, &client.call::<ShowSpecSettings>(&id.project, &())?.lint);
        Ok(tasks::save_spec(&client, &id, spec, None)?.words() + &findings)
    }

    pub fn plan(&self, requests::Plan { task, plan }: requests::Plan) -> Result<String, Error> {
        Ok(tasks::save_plan(&Client::configured()?, &parse(&task)?, plan, None)?.words())
    }

    pub fn verify(&self, request: requests::OnTask) -> Result<String, Error> {
        let mut verdicts = Verdicts::default();
        let answer = Verify::quietly(parse(&request.task)?, &mut verdicts)?;
        Ok(format!("{}\n{}", answer.words().trim_start(), verdicts.text))
    }

    pub fn attach(&self, requests::Attach { task, paths, criterion }: requests::Attach) -> Result<String, Error> {
        if paths.is_empty() {
            return Err(Error::Input("Name at least one file.".to_owned()));
        }
        let files = paths.into_iter().map(Into::into).collect();
        Ok(Attach { id: parse(&task)?, files, criterion, gate: None, base: false, name: None, stage: None }
            .run(&Client::configured()?)?
            .words())
    }

    pub fn state(&self, requests::State { task, text, next }: requests::State) -> Result<String, Error> {
        Ok(MemoryCommand::State { id: Some(parse(&task)?), text: written(text)?, next }.run()?.words())
    }

    pub fn note(&self, requests::Remark { task, text, kind }: requests::Remark) -> Result<String, Error> {
        let kind = kind_of(kind)?;
        Ok(MemoryCommand::Note { id: Some(parse(&task)?), text: written(text)?, kind }.run()?.words())
    }

    pub fn ask(&self, requests::Remark { task, text, kind }: requests::Remark) -> Result<String, Error> {
        let kind = kind_of(kind)?;
        Ok(MemoryCommand::Ask { id: Some(parse(&task)?), question: written(text)?, kind }.run()?.words())
    }

    pub fn risk(&self, requests::Remark { task, text, kind }: requests::Remark) -> Result<String, Error> {
        let kind = kind_of(kind)?;
        Ok(RiskCommand::Add { id: parse(&task)?, text, kind }.run(&Client::configured()?)?.words())
    }

    pub fn finding(&self, request: requests::Finding) -> Result<String, Error> {
        let requests::Finding { task, worker, key, claim, stance, evidence } = request;
        let stance =
            stance.trim().parse().map_err(|_| Error::Input("The stance is supports or refutes.".to_owned()))?;
        let finding = NewFinding { worker, key, claim, stance, evidence };
        Ok(crate::findings::add_one(&Client::configured()?, &parse(&task)?, finding)?.words())
    }

    pub fn draft_part(&self, request: requests::Part) -> Result<String, Error> {
        let requests::Part { task, spec, project, estimate } = request;
        let (client, id, project): (_, TaskId, _) = (Client::configured()?, parse(&task)?, optional(project)?);
        let settings = client.call::<ShowSpecSettings>(project.as_ref().unwrap_or(&id.project), &())?;
        let findings = findings(&spec, &settings.lint);
        Ok(tasks::add_part(&client, &id, NewPart { spec, project, estimate })?.words() + &findings)
    }

    pub fn move_task(&self, requests::Move { task, stage, reason }: requests::Move) -> Result<String, Error> {
        Ok(TaskCommand::Move { id: parse(&task)?, stage: parse(&stage)?, reason }.run(&Client::configured()?)?.words())
    }

    fn project(&self, client: &Client, named: Option<String>) -> Result<ProjectKey, Error> {
        if let Some(project) = optional(named)?.or(self.project.clone()) {
            return Ok(project);
        }
        match &client.call::<ListProjects>(&(), &Paging::default())?.items[..] {
            [only] => Ok(only.key.clone()),
            [] => Err(Error::Input("There is no project that this token can see.".to_owned())),
            all => Err(Error::Input(format!("Name the project: {}.", words::choices(all.iter().map(|it| &it.key))))),
        }
    }
}

/// Standard output carries the protocol, so verdicts are gathered rather than printed.
#[derive(Default)]
struct Verdicts {
    printer: Printer,
    text: String,
}

impl Progress for Verdicts {
    fn checked(&mut self, criterion: &Criterion, checked: &Checked, log: &[u8]) {
        self.text += &self.printer.verdict(criterion, checked, log).without_colours();
    }

    fn note(&mut self, note: &str) {
        self.text += &format!("note: {note}\n");
    }
}

fn brief_page(client: &Client, id: &TaskId, number: usize) -> Result<String, Error> {
    let brief =
        memory::with_checkout(&client.call::<ShowBrief>(id, &())?, Repository::around(Path::new(".")).ok().as_ref())?;
    let (mut pages, mut rest) = (Vec::new(), brief.as_str());
    while !rest.is_empty() {
        let page;
        (page, rest) = rest.split_at(rest.floor_char_boundary(PAGE_BYTES));
        pages.push(page);
    }
    let missing = || Error::Input(format!("The brief has {}.", words::count(pages.len(), "page")));
    let page = pages.get(number.wrapping_sub(1)).ok_or_else(missing)?;
    let more = format!("\n\n(Page {number} of {}. Call brief with page = {} for the next.)", pages.len(), number + 1);
    Ok(format!("{page}{}", if number < pages.len() { &more } else { "" }))
}

fn findings(spec: &str, settings: &Settings) -> String {
    let report = lint::lint_with(spec, settings);
    let lines = report.diagnostics.iter().take(MOST_FINDINGS).map(|found| {
        let fix = found
            .fixes
            .first()
            .filter(|fix| !fix.text.trim().is_empty())
            .map(|fix| format!(" For example: {}", fix.text.trim()));
        format!(
            "- {}[{}], line {}: {}{}\n",
            found.severity,
            found.code,
            found.line,
            found.message,
            fix.unwrap_or_default()
        )
    });
    format!(
        "The spec is {}, at level {}.\n{}",
        if report.ready { "ready" } else { "not ready" },
        report.level,
        lines.collect::<String>()
    )
}

pub fn bounded(answer: String) -> String {
    const MOST_BYTES: usize = PAGE_BYTES + 500;
    match answer.len() {
        ..=MOST_BYTES => answer,
        _ => format!(
            "{}\n(The rest is cut. The task's page has it all.)",
            &answer[..answer.floor_char_boundary(PAGE_BYTES)]
        ),
    }
}

/// On the command line `-` reads standard input, which here carries the protocol.
fn written(text: String) -> Result<String, Error> {
    if text == "-" { Err(Error::Input("The text is missing.".to_owned())) } else { Ok(text) }
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, Error> {
    text.parse().map_err(|cause| Error::Input(format!("“{}” cannot be used: {cause}.", words::shorten(text, 80))))
}

fn optional<T: FromStr<Err: Display>>(text: Option<String>) -> Result<Option<T>, Error> {
    text.filter(|text| !text.is_empty()).as_deref().map(parse).transpose()
}

fn kind_of<T: FromStr<Err: Display> + Default + strum::VariantNames>(kind: Option<String>) -> Result<T, Error> {
    let unknown = |_| Error::Input(format!("The kind is one of {}.", words::choices(T::VARIANTS)));
    Ok(optional(kind).map_err(unknown)?.unwrap_or_default())
}
