//! Whether the journal's entries still hash to its head.

use leptos::prelude::*;
use proofboard_api::history::{Chain, ChainQuery, CheckJournal};
use proofboard_domain::{accounts::Action, cards::Tone, words};

use crate::{
    data::Session,
    ui::{Button, Item, Panel, Tag, fresh, later},
};

#[component]
pub fn ChainState() -> impl IntoView {
    let query = RwSignal::new(ChainQuery { whole: false });
    let check = move || {
        let query = query.get();
        fresh(later(move |api| api.get(CheckJournal, (), query), state))
    };
    let check_all = move |_| query.set(ChainQuery { whole: true });
    let is_admin = Session::get().can(Action::Administer);
    let again = move || is_admin.then(|| view! { <Button on:click=check_all>"Check every entry now"</Button> });
    view! {
        <Panel title="Hash chain" end=again>
            {check}
        </Panel>
    }
    .into_any()
}

fn state(Chain { from, head, head_hash, erased, fault, .. }: Chain) -> AnyView {
    let erased = (erased > 0).then(|| format!(" A secret was erased from {}.", words::count(erased as usize, "text")));
    let (tone, word, finding) = match fault {
        Some(fault) => (Tone::Fail, "Broken", fault),
        None => (Tone::Pass, "Intact", format!("Entries {from} to {head} hash to the head.")),
    };
    view! {
        <Item class="flex flex-wrap items-center gap-x-3 gap-y-1">
            <Tag tone>{word}</Tag>
            <p class="mr-auto">{finding} {erased}</p>
            <code title="The hash of the head" class="text-soft">
                {head_hash.to_string()}
            </code>
        </Item>
    }
    .into_any()
}
