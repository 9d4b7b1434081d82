//! Keeps something that was read up to date with the journal.

use std::{cell::Cell, rc::Rc, time::Duration};

use leptos::{prelude::*, task::spawn_local};
use proofboard_api::{Problem, ProblemCode, history::Notice};
use proofboard_domain::ids::EntryId;

use super::{Api, Session};

/// A burst of changes causes one read at once, and then at most one in each such pause.
const PAUSE: Duration = Duration::from_millis(100);

/// Reads again after each notice that matters, one read at a time, for as long as the calling effect lives.
pub fn keep_fresh<T, Reading: Future<Output = Result<T, Problem>>>(
    session: Session,
    read_at: EntryId,
    is_affected: impl Fn(&Notice) -> bool + 'static,
    read: impl Fn(Api) -> Reading + 'static,
    replace: impl Fn(T) + 'static,
) {
    let (is_stale, is_reading) = (Rc::new(Cell::new(false)), Rc::new(Cell::new(false)));
    let work = Rc::new((read, replace));
    let refresh = move || {
        is_stale.set(true);
        if is_reading.replace(true) {
            return;
        }
        let (is_stale, is_reading, work) = (is_stale.clone(), is_reading.clone(), work.clone());
        spawn_local(async move {
            let (read, replace) = &*work;
            while is_stale.replace(false) {
                match read(session.api()).await {
                    Ok(new) => replace(new),
                    Err(problem) if problem.code == ProblemCode::Unauthenticated => session.role_changed.notify(),
                    // What is on the screen stays; the lost connection is shown in the navigation.
                    Err(_) => {}
                }
                pause(PAUSE).await;
            }
            is_reading.set(false);
        });
    };
    // What the server rendered has no cursor. The stream starts before that read, and repeats what it missed.
    if read_at.0 > 0 && session.live.cursor() > read_at {
        refresh();
    }
    session.live.listen(move |notice| {
        if notice.is_none_or(&is_affected) {
            refresh();
        }
    });
}

pub async fn pause(length: Duration) {
    let (done, wait) = futures::channel::oneshot::channel();
    set_timeout(move || done.send(()).unwrap_or_default(), length);
    wait.await.unwrap_or_default();
}
