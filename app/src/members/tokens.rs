//! Making a token, showing its secret once, and revoking it.

use leptos::prelude::*;
use proofboard_api::accounts::{AddToken, IssuedToken, NewToken, RevokeToken, Token};
use proofboard_domain::{cards::Tone, ids::AccountName};

use crate::{
    data::{Paged, Session, Submission},
    ui::{Age, Button, Checkbox, CopyBox, Dialog, Empty, Field, Form, Item, Panel, Refusal, ShowMore, Tag, server_url},
};

#[derive(Clone, Copy)]
pub struct Issuer {
    submission: Submission,
    issued: RwSignal<Option<IssuedToken>>,
}

impl Issuer {
    pub fn new() -> Self {
        Self { submission: Submission::new(), issued: RwSignal::new(None) }
    }

    pub fn issue_plain(self, account: AccountName) {
        self.issue(NewToken { account, label: String::new(), can_approve: false });
    }

    fn issue(self, new: NewToken) {
        self.submission.send(AddToken, (), new, move |issued| self.issued.set(Some(issued)));
    }

    /// Render this once beside whatever issues tokens.
    pub fn dialog(self) -> impl IntoView {
        let url = server_url();
        let close = move || {
            self.issued.set(None);
            self.submission.problem.set(None);
        };
        move || {
            let (title, body) = match (self.issued.get(), self.submission.problem.get()) {
                (Some(IssuedToken { token, secret }), _) => {
                    (format!("A token for {}", token.account.name), reveal(secret, url.get()))
                }
                (None, Some(problem)) => {
                    ("No token was made".to_owned(), view! { <Refusal problem=Some(problem) /> }.into_any())
                }
                (None, None) => return None,
            };
            Some(view! {
                <Dialog title on_close=close>
                    {body}
                    <div class="flex justify-end">
                        <Button primary=true on:click=move |_| close()>
                            "Done"
                        </Button>
                    </div>
                </Dialog>
            })
        }
    }
}

fn reveal(secret: Option<String>, url: String) -> AnyView {
    let Some(secret) = secret else {
        return "The token was made, but its secret was lost on the way here. Revoke it, and make another.".into_any();
    };
    view! {
        <p class="text-soft">"Copy it now. The server keeps only its hash, so it cannot be shown again."</p>
        <CopyBox label="Token" text=secret.clone() />
        <p class="text-soft">"Or set up a shell in one line:"</p>
        <CopyBox label="Shell set-up" text=format!("export PROOFBOARD_URL={url} PROOFBOARD_TOKEN={secret}") />
    }
    .into_any()
}

#[component]
pub fn Tokens(tokens: Paged<Token>, issuer: Issuer) -> impl IntoView {
    let (session, revoking) = (Session::get(), Submission::new());
    let (label, can_approve) = (RwSignal::new(String::new()), RwSignal::new(false));
    let issue = move || {
        let Some(me) = session.account() else { return };
        issuer.issue(NewToken {
            account: me.name,
            label: label.get_untracked(),
            can_approve: can_approve.get_untracked(),
        });
    };
    let row = move |Token { id, account, label, can_approve, created_at, revoked_at }| {
        let revoke = move |_| revoking.send(RevokeToken, id, (), drop);
        let state = match revoked_at {
            Some(_) => view! { <Tag>"revoked"</Tag> }.into_any(),
            None => view! {
                <Button attr:aria-label=format!("Revoke token {id} of {}", account.name) on:click=revoke>
                    "Revoke"
                </Button>
            }
            .into_any(),
        };
        view! {
            <Item class="flex min-h-[49px] flex-wrap items-center gap-x-3 gap-y-1">
                <span class="font-medium">{account.name.to_string()}</span>
                <span class="min-w-0 flex-1 text-soft">{label}</span>
                {can_approve.then(|| view! { <Tag tone=Tone::Wait>"can approve"</Tag> })}
                <span class="text-soft">"made " <Age of=created_at ago=true /></span>
                {state}
            </Item>
        }
    };

    view! {
        <Panel title="Tokens">
            <For
                each=move || tokens.items(|token| token.id)
                key=|token| (token.id, token.revoked_at.is_some())
                children=row
            />
            <Show when=move || tokens.is_empty()>
                <Empty>"No token yet."</Empty>
            </Show>
            <ShowMore list=tokens />
            <Refusal problem=revoking.problem />
            <Item class="bg-page">
                <Form on_submit=issue>
                    <div class="flex flex-wrap items-end gap-3">
                        <Field label="Label" text=label placeholder="Where it is used" optional=true />
                        <Checkbox label="It can hand off and approve in my name" ticked=can_approve />
                        <Button submit=true disabled=issuer.submission.busy>
                            "Make a token for me"
                        </Button>
                    </div>
                    <p class="text-soft">
                        "An agent in your shell can use any token that is there, so keep one that can approve elsewhere."
                    </p>
                </Form>
            </Item>
        </Panel>
    }
    .into_any()
}
