//! The visitor's own password and sessions.

use leptos::prelude::*;
use leptos_meta::Title;
use proofboard_api::{
    Problem,
    accounts::{ChangePassword, EndSessions, PasswordChange},
};
use serde::{Deserialize, Serialize};

use crate::{
    data::{Api, Screen, Session, Submission},
    ui::{Button, Field, Form, Heading, Item, Panel, Refusal},
};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct AccountScreen;

impl Screen for AccountScreen {
    type Key = ();

    async fn fetch(_: Api, (): ()) -> Result<Self, Problem> {
        Ok(Self)
    }

    fn view((): (), _: Signal<Self>) -> AnyView {
        let (session, changing, ending) = (Session::get(), Submission::new(), Submission::new());
        let [current, new, status] = [(); 3].map(|()| RwSignal::new(String::new()));
        let change = move || {
            status.set(String::new());
            let change = PasswordChange { current: current.get_untracked(), new: new.get_untracked() };
            changing.send(ChangePassword, (), change, move |_| {
                [current, new].iter().for_each(|field| field.set(String::new()));
                status.set("Changed. You are signed out everywhere else.".to_owned());
            });
        };
        let end = move |_| {
            let Some(me) = session.account() else { return };
            ending.send(EndSessions, me.id, (), |_| drop(window().location().set_href("/login")));
        };

        view! {
            <Title text="Your account" />
            <div class="mx-auto grid max-w-xl grid-cols-1 gap-3 pt-4">
                <Heading>"Your account"</Heading>
                <Panel title="Password">
                    <Item>
                        <Form on_submit=change>
                            <Field
                                label="Current password"
                                text=current
                                kind="password"
                                autocomplete="current-password"
                            />
                            <Field
                                label="New password"
                                text=new
                                kind="password"
                                autocomplete="new-password"
                                placeholder="8 characters or more"
                            />
                            <Refusal problem=changing.problem />
                            <div class="flex flex-wrap items-center gap-3">
                                <Button primary=true submit=true disabled=changing.busy>
                                    "Change the password"
                                </Button>
                                <p role="status" class="text-pass">
                                    {status}
                                </p>
                            </div>
                        </Form>
                    </Item>
                </Panel>
                <Panel title="Sessions">
                    <Item class="grid justify-items-start gap-3">
                        <p class="text-soft">
                            "This signs you out in every browser, this one too. Your tokens go on working until you revoke them."
                        </p>
                        <Refusal problem=ending.problem />
                        <Button on:click=end>"Sign out everywhere"</Button>
                    </Item>
                </Panel>
            </div>
        }
        .into_any()
    }
}
