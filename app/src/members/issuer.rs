//! Secrets that are shown once: a token, an invitation, or a link that sets a password.

use leptos::prelude::*;
use proofboard_api::{
    accounts::{AddToken, IssuedToken, NewToken},
    invitations::{Invite, IssuedInvitation, NewInvitation, ResetPassword},
};
use proofboard_domain::ids::{AccountId, AccountName};

use super::tokens::TokenForm;
use crate::{
    data::Submission,
    ui::{Button, CopyBox, Dialog, Refusal, fresh, server_url},
};

#[derive(Clone)]
enum Step {
    /// What a token for this account should be like.
    Asking(AccountName),
    Token(IssuedToken),
    Link(IssuedInvitation),
}

#[derive(Clone, Copy)]
pub struct Issuer {
    pub submission: Submission,
    step: RwSignal<Option<Step>>,
}

impl Issuer {
    pub fn new() -> Self {
        Self { submission: Submission::new(), step: RwSignal::new(None) }
    }

    pub fn ask(self, account: AccountName) {
        self.step.set(Some(Step::Asking(account)));
    }

    pub fn issue_plain(self, account: AccountName) {
        self.issue(NewToken::plain(account));
    }

    pub fn issue(self, new: NewToken) {
        self.submission.send(AddToken, (), new, move |issued| self.step.set(Some(Step::Token(issued))));
    }

    pub fn invite(self, new: NewInvitation) {
        self.submission.send(Invite, (), new, move |issued| self.step.set(Some(Step::Link(issued))));
    }

    pub fn reset_password(self, account: AccountId) {
        self.submission.send(ResetPassword, account, (), move |issued| self.step.set(Some(Step::Link(issued))));
    }

    pub fn close(self) {
        self.step.set(None);
        self.submission.problem.set(None);
    }

    /// Render this once beside whatever issues.
    pub fn dialog(self) -> impl IntoView {
        let url = server_url();
        let ending = move |body: AnyView, way_out: &'static str| {
            view! {
                {body}
                <Refusal problem=self.submission.problem />
                <div class="flex justify-end">
                    <Button on:click=move |_| self.close()>{way_out}</Button>
                </div>
            }
            .into_any()
        };
        move || {
            let (title, body) = match self.step.get() {
                Some(Step::Asking(account)) => {
                    (format!("A token for {account}"), view! { <TokenForm account issuer=self /> }.into_any())
                }
                Some(Step::Token(IssuedToken { token: made, secret })) => {
                    (format!("A token for {}", made.account.name), ending(token(secret, url.get()), "Done"))
                }
                Some(Step::Link(IssuedInvitation { invitation, link: made })) => {
                    let reset = invitation.resets.map(|name| format!("A new password for {name}"));
                    (reset.unwrap_or("An invitation".to_owned()), ending(link(made), "Done"))
                }
                None => {
                    self.submission.problem.get()?;
                    ("That did not work".to_owned(), ending(().into_any(), "Close"))
                }
            };
            Some(fresh(
                view! {
                    <Dialog title on_close=move || self.close()>
                        {body}
                    </Dialog>
                }
                .into_any(),
            ))
        }
    }
}

const LOST: &str = "It was made, but its secret was lost on the way here. Revoke it, and make another.";

fn token(secret: Option<String>, url: String) -> AnyView {
    let Some(secret) = secret else { return LOST.into_any() };
    view! {
        <p class="text-soft">"Copy it now. The server keeps only its hash, so it cannot be shown again."</p>
        <CopyBox label="Token" text=secret.clone() />
        <p class="text-soft">"Or set up a shell in one line:"</p>
        <CopyBox label="Shell set-up" text=format!("export PROOFBOARD_URL={url} PROOFBOARD_TOKEN={secret}") />
    }
    .into_any()
}

fn link(link: Option<String>) -> AnyView {
    let Some(link) = link else { return LOST.into_any() };
    view! {
        <p class="text-soft">
            "Send this link to that one person. It works once, within 7 days, and cannot be shown again."
        </p>
        <CopyBox label="Link" text=link />
    }
    .into_any()
}
