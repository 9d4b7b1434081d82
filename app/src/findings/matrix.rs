//! A row for each claim, and a column for each worker.

use futures::FutureExt;
use leptos::prelude::*;
use proofboard_api::{
    Page, Paging,
    findings::{Claims, ListClaims},
};
use proofboard_domain::{
    findings::{Claim, Stance},
    ids::TaskId,
};

use super::{conflicts::settle_button, evidence, follow};
use crate::{
    data::{Paged, part},
    ui::{CELL, Disclosure, Remark, ShowMore, Table, Tag},
};

#[component]
pub fn Matrix(id: TaskId, claims: Signal<Claims>) -> impl IntoView {
    let workers =
        part(claims, |all| Vec::from_iter(all.workers.iter().filter(|it| it.findings > 0).map(|it| it.name.clone())));
    let headings = Signal::derive(move || {
        [vec!["Claim".to_owned(), "Result".to_owned(), "For : against".to_owned()], workers.get()].concat()
    });
    let (first, task) = (part(claims, |all| Page { items: all.claims.clone(), next: all.next }), id.clone());
    let list = Paged::new(first, move |api, after| {
        let reading = api.get(ListClaims, task.clone(), Paging::after(Some(after)));
        reading.map(|page| page.map(|page| Page { items: page.claims, next: page.next })).boxed()
    });
    let shown = Signal::from(Memo::new(move |_| list.items(|claim| claim.key.clone())));
    view! {
        <Table label="Claims" headings>
            <For
                each=move || shown.get()
                key=|claim: &Claim| claim.key.clone()
                children=move |claim| rows(id.clone(), follow(claim, shown), workers)
            />
        </Table>
        <ShowMore list />
    }
    .into_any()
}

fn rows(id: TaskId, claim: Signal<Claim>, workers: Signal<Vec<String>>) -> AnyView {
    let (open, text) = (RwSignal::new(false), claim.read_untracked().claim.clone());
    let verdict = move || {
        let (tone, verdict) = claim.read().verdict();
        view! { <Tag tone>{verdict}</Tag> }
    };
    let votes = move || claim.with(|claim| format!("{} : {}", claim.supporters.len(), claim.refuters.len()));
    let cells = move || workers.get().iter().map(|worker| cell(&claim.read(), worker)).collect_view();
    let details = move || {
        let details = open.get().then(|| details(&id, claim))?;
        Some(view! {
            <tr>
                <td colspan=move || workers.read().len() + 3 class="px-3.5 pb-3">
                    {details}
                </td>
            </tr>
        })
    };
    view! {
        <tr class="border-t">
            <th scope="row" class=format!("{CELL} min-w-56 font-normal")>
                <div class="flex items-start gap-1">
                    <Disclosure open label=format!("Evidence on: {text}")>
                        <span class="h-[19px] w-0.5"></span>
                    </Disclosure>
                    <span class="line-clamp-4 min-w-0">{text.clone()}</span>
                </div>
            </th>
            <td class=format!("{CELL} whitespace-nowrap")>{verdict}</td>
            <td class=format!("{CELL} whitespace-nowrap")>{votes}</td>
            {cells}
        </tr>
        {details}
    }
    .into_any()
}

fn cell(claim: &Claim, worker: &String) -> AnyView {
    let (words, class) = match (claim.supporters.contains(worker), claim.refuters.contains(worker)) {
        (true, true) => ("Both sides", "font-medium"),
        (true, false) => ("For", "font-medium"),
        (false, true) => ("Against", "font-medium"),
        _ if claim.findings.iter().any(|finding| finding.worker == *worker) => ("No evidence", "text-soft"),
        _ => ("–", "text-soft"),
    };
    view! { <td class=format!("{CELL} whitespace-nowrap {class}")>{words}</td> }.into_any()
}

fn details(id: &TaskId, claim: Signal<Claim>) -> AnyView {
    let (settlement, is_open) = (part(claim, |it| it.settlement.clone()), part(claim, Claim::is_open_conflict));
    let id = StoredValue::new(id.clone());
    let settlement = move || {
        let it = settlement.get()?;
        let other = if it.stance == Stance::Supports { Stance::Refutes } else { Stance::Supports };
        let (did, undo) =
            (format!("settled it as {}", it.stance.status()), settle_button(&id.get_value(), claim, other));
        Some(view! {
            <div class="flex flex-wrap items-start gap-2">
                <Remark stamp=it.added did text=it.reason />
                {undo}
            </div>
        })
    };
    let choice = move || {
        is_open.get().then(|| {
            let buttons =
                [Stance::Supports, Stance::Refutes].map(|stance| settle_button(&id.get_value(), claim, stance));
            view! { <div class="flex flex-wrap gap-2">{buttons.into_iter().collect_view()}</div> }
        })
    };
    let findings = move || claim.read().findings.iter().map(|it| evidence::finding(&id.get_value(), it)).collect_view();
    view! { <div class="grid max-w-2xl grid-cols-1 gap-2 pl-6">{findings} {settlement} {choice}</div> }.into_any()
}
