//! Compares a task's facts with its journal entries, which cannot be changed without breaking the chain too.

use std::collections::BTreeSet;

use proofboard_api::history::{Entry, Event};
use proofboard_domain::{
    ids::{AccountId, TaskId},
    stage::Stage,
    time::Timestamp,
};
use sqlx::AnyConnection;

use super::{TaskRow, approvals, bundles, checks, landings};
use crate::{Error, Result, journal, sql::sql};

/// A table of facts that open or shut a gate, and the kinds of entry that are written with its rows.
struct Recorded {
    table: &'static str,
    stamps: &'static str,
    kinds: &'static [&'static str],
}

macro_rules! recorded {
    ($($table:ident: $($kind:literal)|+),* $(,)?) => {
        [$(Recorded {
            table: stringify!($table),
            stamps: concat!("SELECT account, at FROM ", stringify!($table), " WHERE task = $1"),
            kinds: &[$($kind),+],
        }),*]
    };
}

const RECORDED: &[Recorded] = &recorded![
    handoffs: "handed-off" | "proposal-accepted",
    confirmations: "confirmed",
    combinations: "combined",
    signatures: "signed",
    flag_acceptances: "flag-accepted",
    waivers: "waived",
    withdrawals: "approval-withdrawn",
    change_requests: "changes-requested",
    send_backs: "sent-back",
];

/// A sentence for each difference.
pub(super) async fn find(db: &mut AnyConnection, TaskRow { id, stage, .. }: &TaskRow) -> Result<Vec<String>> {
    let entries = journal::of_task(db, id).await?;
    let differing = differing_tables(db, id, &entries).await?.into_iter().map(|table| table.replace('_', " "));
    let mut problems =
        Vec::from_iter(differing.map(|it| format!("The {it} of {id} are not those that the journal has.")));

    let (mut told_stage, mut sealed) = (Stage::Goal, BTreeSet::new());
    for entry in entries {
        match entry.event {
            Event::Advanced { gate } => told_stage = gate.to,
            Event::Lapsed { gate } => told_stage = gate.from,
            Event::SentBack { to, .. } => told_stage = to,
            Event::Sealed { bundle, .. } => drop(sealed.insert(bundle)),
            _ => {}
        }
    }
    if told_stage != *stage {
        problems.push(format!("{id} is in {stage}, and the journal has it in {told_stage}."));
    }
    sealed.extend(bundles::seals(db, id).await?.into_iter().map(|seal| seal.number));
    for number in sealed {
        match bundles::sealed(db, id, Some(number)).await {
            Err(Error::Problem(_)) => problems.push(format!("Bundle {number} of {id} is not as it was sealed.")),
            other => drop(other?),
        }
    }
    Ok(problems)
}

async fn differing_tables(db: &mut AnyConnection, id: &TaskId, entries: &[Entry]) -> Result<Vec<&'static str>> {
    let told = |kinds: &'static [&str]| {
        let of_kind = entries.iter().filter(|entry| kinds.contains(&<&str>::from(&entry.event)));
        of_kind.map(|entry| (entry.by.as_ref().map(|by| by.id), entry.at, entry.event.clone()))
    };
    let mut differing = Vec::new();

    let approvals = approvals::all(db, id).await?.into_iter();
    let approvals =
        approvals.map(|it| (Some(it.added.by.id), it.added.at, Event::Approved { seen: it.seen, comment: it.comment }));
    differing.extend(approvals.ne(told(&["approved"])).then_some("approvals"));

    let checks = checks::all(db, id).await?;
    let checks = checks.iter().map(|it| (Some(it.added.by.id), it.added.at, checks::event(it)));
    differing.extend(checks.ne(told(&["checked"])).then_some("checks"));

    // A runner's reading of a delivery adds a row, with the same head.
    let delivered = told(&["delivered"]).next_back().and_then(|(.., event)| match event {
        Event::Delivered { head, .. } => Some(head),
        _ => None,
    });
    differing.extend((landings::delivered(db, id).await? != delivered).then_some("deliveries"));

    for Recorded { table, stamps, kinds } in RECORDED {
        let mut stored: Vec<(Option<AccountId>, Timestamp)> =
            sql(stamps).bind(id).all(db, |row| Ok((row.optional("account")?, row.get("at")?))).await?;
        let mut told = Vec::from_iter(told(kinds).map(|(by, at, _)| (by, at)));
        stored.sort();
        told.sort();
        differing.extend((stored != told).then_some(table));
    }
    Ok(differing)
}
