//! A loop with no server. What its agent records is kept in the repository's git folder.

use std::path::{Path, PathBuf};

use proofboard_domain::{
    briefs::Brief,
    budgets::Budget,
    facts::Position,
    ids::Revision,
    lint,
    loops::{CycleResult, EndCause, Ending},
    notes::Note,
    spec::Spec,
};

use super::{
    Looped,
    branch::Branch,
    console::Console,
    cycles::{Finish, Ledger, Run, Standing},
    options::AgentOptions,
    seat::{self, Seat},
};
use crate::{
    Error, files, flags,
    git::Repository,
    memory::local::{self, Memory},
    running::interrupts,
    verify::{self, Options},
};

pub struct OnSpec<'a> {
    pub spec: &'a Path,
    pub policy: Option<&'a Path>,
    pub base: Option<&'a str>,
    pub max_cycles: Option<u64>,
}

struct Local {
    title: String,
    /// The spec's path from the repository's root, if it lies there.
    goal: Option<String>,
    base: Revision,
    memory: PathBuf,
    standing: Standing,
}

impl OnSpec<'_> {
    pub fn run(&self, checkout: &Repository, options: &AgentOptions) -> Result<Looped, Error> {
        let (text, settings) =
            (files::read_text(self.spec)?, self.policy.map(crate::lint::settings).transpose()?.unwrap_or_default());
        let (contract, agent) = (lint::lint_with(&text, &settings).contract, options.agent()?);
        if contract.runnable().next().is_none() {
            let path = self.spec.display();
            return Err(Error::Input(format!(
                "{path} has no criterion that can be run, so no loop could end well. Run `proofboard lint {path}`."
            )));
        }
        let name = self.spec.canonicalize().unwrap_or(self.spec.to_owned()).display().to_string();
        let (title, console) = (Spec::parse(&text).title.unwrap_or("Goal".to_owned()), Console::default());
        let (seat, base) = (Seat::take(checkout, &name, false)?, self.leave_the_target(checkout, &title, &console)?);

        let memory = seat::folder(checkout)?.join(files::name_for(&name)).with_extension("memory");
        Memory::edit(&memory, |memory| memory.question = None)?;
        let own = Budget {
            cycles: self.max_cycles,
            cycle_seconds: options.cycle_timeout.map(|time| time.as_secs().max(1)),
            ..Budget::default()
        };
        let inherited =
            contract.criteria.iter().filter(|it| it.inherited).map(|it| format!("{}. {}", it.number, it.text));
        let brief = Brief {
            spec: text,
            inherited: inherited.collect(),
            rules: settings.inherited.rules,
            budget: own.or(contract.budget).or_usual(),
            ..Brief::default()
        };
        let standing = Standing { brief, results: Vec::new(), in_round: 0, logs: Vec::new(), waits: None };
        let mut ledger = Local { title, goal: verify::within(checkout, self.spec), base, memory, standing };

        interrupts::catch()?;
        let checks = Options { confinement: options.confinement(), ..Options::default() };
        let mut run = Run {
            checkout,
            seat,
            branch: Branch { checkout, name: checkout.branch()?, remote: options.push.as_deref() },
            contract,
            agent,
            options,
            max_cycles: None,
            checks,
            console,
            turns: 0,
            has_finished: false,
            is_committed: false,
            flags: Vec::new(),
        };
        let ending = run.work(&mut ledger);
        run.into_answer(ending, &ledger.standing, None)
    }

    /// Gives the base. Checkpoints go on a new branch rather than on the default one, unless a base is named.
    fn leave_the_target(&self, checkout: &Repository, title: &str, console: &Console) -> Result<Revision, Error> {
        let head = checkout.head()?;
        if let Some(name) = self.base {
            return checkout.merge_base(&head, &checkout.named_target(name)?);
        }
        let target = checkout.require_default_target()?;
        if checkout.branch()?.is_none_or(|branch| target.name == branch || target.remote(&branch).is_some()) {
            let slug = Some(files::slug(title)).filter(|slug| !slug.is_empty()).unwrap_or("goal".to_owned());
            let names = (1..)
                .map(|nth| if nth == 1 { format!("proofboard/{slug}") } else { format!("proofboard/{slug}-{nth}") });
            let branch =
                names.into_iter().find(|name| !checkout.tip_of(name).is_ok_and(|tip| tip.is_some())).unwrap_or(slug);
            checkout.switch(&branch, &head)?;
            console.heading(format_args!("Working on the new branch {branch}"));
        }
        checkout.merge_base(&head, &target)
    }
}

impl Ledger for Local {
    fn name(&self) -> String {
        self.title.clone()
    }

    fn token(&self) -> Option<&str> {
        None
    }

    fn variables(&self) -> Vec<(&'static str, String)> {
        vec![(local::VARIABLE, self.memory.display().to_string())]
    }

    fn position(&self, checkout: &Repository) -> Result<Position, Error> {
        let base = || self.base.clone();
        Ok(Position { head: checkout.head()?, base: base(), merge_base: base(), tip: base() })
    }

    fn standing(&mut self) -> Result<&Standing, Error> {
        let (Memory { state, notes, question }, Standing { brief, waits, results, .. }) =
            (Memory::read(&self.memory)?, &mut self.standing);
        let turns = results.iter().filter(|result| result.uses_a_cycle()).zip(1..);
        brief.setbacks = turns
            .filter_map(|(it, number)| Some(format!("Cycle {number}: {}", it.turn.as_ref()?.end.trouble()?)))
            .collect();
        (brief.state, brief.notes) = (state, notes);
        *waits = question.map(|question| {
            EndCause::Waiting
                .because(format!("The agent asks: “{question}” Put the answer into the spec, and run the loop again."))
        });
        Ok(&self.standing)
    }

    fn stop(&self) -> Option<Ending> {
        None
    }

    fn record(&mut self, result: CycleResult) -> Result<(), Error> {
        self.standing.add(result);
        Ok(())
    }

    fn note(&mut self, note: Note) -> Result<(), Error> {
        Memory::edit(&self.memory, |memory| memory.notes.push(note))
    }

    fn has_new_work(&self, _: &Run, _: &Position) -> bool {
        true
    }

    fn finish(&mut self, run: &Run, position: &Position) -> Result<Finish, Error> {
        let found =
            flags::find(&run.checkout.wide_diff(&position.base, &position.head)?, &run.contract, self.goal.as_deref())?;
        let ending =
            EndCause::Complete.because(format!("Every runnable criterion passes on {}.", position.head.short()));
        Ok(Finish::Ended(ending, found.into_iter().map(|found| found.sign).collect()))
    }
}
