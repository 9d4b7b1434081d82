//! A screen that is on its way, or that could not be read.

use leptos::prelude::*;
use leptos_meta::Title;
use proofboard_api::{Problem, ProblemCode};

use crate::{
    data::PageStatus,
    ui::{Button, ButtonLink, Heading, Sentence},
};

#[component]
pub fn Loading() -> impl IntoView {
    view! {
        <div role="status" aria-label="Loading" class="grid gap-3 pt-5 motion-safe:animate-pulse">
            <div class="h-7 w-72 max-w-full rounded-md bg-hover"></div>
            <div class="h-48 rounded-[9px] bg-hover"></div>
        </div>
    }
}

#[component]
pub fn Failed(problem: Problem, #[prop(optional)] retry: Option<Callback<()>>) -> impl IntoView {
    if let Some(PageStatus(set)) = use_context() {
        set(problem.status);
    }
    let (title, next) = match (problem.code, retry) {
        (ProblemCode::Unauthenticated, _) => (
            "Signed out",
            view! {
                <ButtonLink href="/login" attr:rel="external">
                    "Sign in"
                </ButtonLink>
            }
            .into_any(),
        ),
        (ProblemCode::NotFound, _) | (_, None) => {
            ("Not found", view! { <ButtonLink href="/">"Back to the board"</ButtonLink> }.into_any())
        }
        (_, Some(retry)) => (
            "This page could not be read",
            view! { <Button on:click=move |_| retry.run(())>"Try again"</Button> }.into_any(),
        ),
    };
    view! {
        <Title text=title />
        <div class="mx-auto grid max-w-md justify-items-center gap-3 pt-24 text-center">
            <Heading>{title}</Heading>
            <p role="alert" class="text-soft">
                <Sentence text=problem.detail />
            </p>
            {next}
        </div>
    }
}

#[component]
pub fn NotFound() -> impl IntoView {
    view! { <Failed problem=Problem::new(ProblemCode::NotFound, "There is no page at this address.") /> }
}
