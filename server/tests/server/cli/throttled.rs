//! A 429 is no refusal: a loop, a worker and a runner each wait it out.

use std::{
    fs,
    ops::Range,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use axum::{
    Json,
    extract::Request,
    http::StatusCode,
    middleware::{Next, from_fn},
    response::IntoResponse,
};
use proofboard::Server;
use proofboard_api::{Problem, ProblemCode};
use serde_json::json;
use tokio::net::TcpListener;

use super::{Desk, agents::*};
use crate::support::{Outcome, settings, until};

/// How often the CLI sends one call before it gives that call up.
const TRIES: usize = 4;

impl Desk {
    /// It appears with the first request that follows the throttled ones.
    fn sign_of_life(&self) -> PathBuf {
        self.program.storage.folder.path().join("came-back")
    }

    fn until_it_comes_back(&self) -> String {
        format!("until test -e {}; do sleep 0.1; done", self.sign_of_life().display())
    }

    /// From here on the CLI talks to a replica that throttles these of the requests with `part` in their path.
    async fn throttle(&mut self, part: &'static str, throttled: Range<usize>) {
        let (heard, sign) = (Arc::new(AtomicUsize::new(0)), self.sign_of_life());
        let throttle = from_fn(move |request: Request, next: Next| {
            let number = request.uri().path().contains(part).then(|| heard.fetch_add(1, Ordering::Relaxed));
            if number == Some(throttled.end) {
                fs::write(&sign, "").unwrap();
            }
            let is_throttled = number.is_some_and(|number| throttled.contains(&number));
            let problem = Json(Problem::new(ProblemCode::Throttled, "Slow down."));
            async move {
                if is_throttled {
                    (StatusCode::TOO_MANY_REQUESTS, problem).into_response()
                } else {
                    next.run(request).await
                }
            }
        });
        let router = Server::new(self.program.storage.open().await, settings(&[])).router().layer(throttle);
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        self.program.url = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, router).into_future());
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_loop_whose_heartbeat_is_throttled_goes_on() {
    let mut desk = Desk::planned(COUNTING).await;
    desk.throttle("/loops/1/output", 0..1).await;

    let looped = desk.loop_task(&format!("{}; {AT_ONCE}", desk.until_it_comes_back()));

    looped.ended("complete", "complete", 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_worker_whose_poll_is_throttled_polls_again() {
    let mut desk = Desk::planned(COUNTING).await;
    desk.throttle("/starts", 1..1 + TRIES).await;
    let mut worker = desk.begin(&["worker", "--project", "SHOP", "--poll", "50ms"], AT_ONCE);

    let has_chosen = async || desk.sign_of_life().exists() || worker.try_wait().unwrap().is_some();
    until("the worker polls again or ends", has_chosen).await;

    assert!(desk.sign_of_life().exists());
    signal(&worker, "TERM");
    assert_eq!(Outcome::from(worker).json(), json!({"loops": []}));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_runner_whose_renewal_is_throttled_keeps_its_lease() {
    let mut desk = Desk::with("team").await;
    desk.hand_off(&COUNTING.replace("cat done.txt 2>/dev/null", "bash count.sh"));
    desk.plan();
    desk.repository.write("count.sh", &format!("{}; seq 3", desk.until_it_comes_back()));
    desk.repository.commit();
    fs::write(desk.sign_of_life(), "").unwrap();
    desk.agent(&["verify", "SHOP-1"]).succeeded();
    fs::remove_file(desk.sign_of_life()).unwrap();
    desk.throttle("/tasks/SHOP-1/leases/", 0..TRIES).await;

    let worked = desk.run(&["--lease", "30s"]).json();

    assert_eq!(worked["jobs"], json!([{"task": "SHOP-1", "kind": "reproduce", "stage": "review", "trouble": null}]));
}
