//! Results that the server was not there to take. Each keeps its idempotency key, so it is taken once however often it
//! is sent.

use std::{
    fs::{self, File},
    io::{self, Seek},
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use proofboard_api::{
    Endpoint, ProblemCode, Request,
    checks::{Blob, Upload},
};
use proofboard_domain::{ids::TaskId, words};
use serde::{Deserialize, Serialize, de::DeserializeOwned, de::IgnoredAny};

use super::{Body, Call, Client, Patience};
use crate::{
    Answer, Error, files,
    terminal::{self, Text},
};

/// A write that waits. If it has no JSON, its bytes lie beside it.
#[derive(Serialize, Deserialize)]
struct Letter {
    call: Call,
    json: Option<String>,
}

#[derive(Default, Serialize)]
pub(crate) struct Sent {
    sent: usize,
    refused: usize,
}

impl Client {
    /// A write that is kept if the server is away. It then gives no answer.
    pub(crate) fn post<E>(&self, path: &E::Path, input: &E::Input) -> Result<Option<E::Output>, Error>
    where
        E: Endpoint<Input: Serialize, Output: DeserializeOwned>,
    {
        let Request { method, url, json } = Request::new::<E>(path, input);
        let call = Call::new(&method, url, None)?;
        let answer = self.try_now(&call, json.as_deref().map_or(Body::None, Body::Json))?;
        if answer.is_none() {
            self.keep(&Letter { call, json }, None)?;
        }
        Ok(answer)
    }

    /// The same for an upload, whose answer can be worked out here.
    pub(super) fn post_blob(&self, task: &TaskId, body: Body) -> Result<Blob, Error> {
        let call = Call::new(&Upload::METHOD, Upload::url(task), None)?;
        if let Some(blob) = self.patient().try_now(&call, body)? {
            return Ok(blob);
        }
        let path = self.keep(&Letter { call, json: None }, Some(body))?.with_extension("bytes");
        let (digest, size) =
            File::open(&path).and_then(files::digest).map_err(|error| files::unwritable(&path, &error))?;
        Ok(Blob { digest, size })
    }

    /// Sends what was kept, oldest first. One that is refused is set aside, and said.
    pub(crate) fn send_kept(&self) -> Result<Sent, Error> {
        let folder = match self.outbox() {
            Ok(folder) if !letters(&folder).is_empty() => folder,
            _ => return Ok(Sent::default()),
        };
        let (_lock, waiting) = (files::lock(&folder.join("lock"))?, letters(&folder));
        let mut refused = 0;
        for path in &waiting {
            let bytes = path.with_extension("bytes");
            let done = match self.send_letter(path, &bytes) {
                Err(error) if error.may_pass() || error.is(ProblemCode::Unauthenticated) => return Err(error),
                Err(refusal) => {
                    let aside = path.with_extension("refused");
                    terminal::note(format_args!(
                        "A kept result was refused, and is now in {}. {refusal}",
                        aside.display()
                    ));
                    refused += 1;
                    fs::rename(path, aside)
                }
                Ok(()) => fs::remove_file(path).map(|()| _ = fs::remove_file(bytes)),
            };
            done.map_err(|error| files::unwritable(path, &error))?;
        }
        Ok(Sent { sent: waiting.len() - refused, refused })
    }

    /// `proofboard send`.
    pub(crate) fn send_for_a_person(&self) -> Result<Answer, Error> {
        let all @ Sent { sent, refused } = self.require_all_sent()?;
        let rest = if refused == 0 { "Nothing is kept.".to_owned() } else { format!("The server refused {refused}.") };
        Ok(Answer::new(refused == 0, &all, Text::line(format_args!("Sent {}. {rest}", words::count(sent, "write")))))
    }

    /// For a command whose answer is the server's.
    pub(crate) fn require_all_sent(&self) -> Result<Sent, Error> {
        self.send_kept().map_err(|error| match self.kept_note().filter(|_| error.may_pass()) {
            Some(note) => Error::refused(ProblemCode::Unreachable, note),
            None => error,
        })
    }

    /// Says that results wait, if any do.
    pub(crate) fn kept_note(&self) -> Option<String> {
        let waiting = letters(&self.outbox().ok()?).len();
        (waiting > 0).then(|| {
            format!(
                "The server at {} is away or busy, and {} kept. The next command with this token sends that, as does `proofboard send`.",
                self.url,
                words::count(waiting, "write") + if waiting == 1 { " is" } else { " are" }
            )
        })
    }

    /// Whether a write to this address waits.
    pub(crate) fn has_kept<E: Endpoint>(&self, path: &E::Path) -> bool {
        let waiting = self.outbox().map(|folder| letters(&folder)).unwrap_or_default();
        let mut waiting =
            waiting.iter().filter_map(|file| serde_json::from_slice::<Letter>(&fs::read(file).ok()?).ok());
        waiting.any(|letter| letter.call.path == E::url(path))
    }

    /// Nothing overtakes what waits.
    fn try_now<T: DeserializeOwned>(&self, call: &Call, body: Body) -> Result<Option<T>, Error> {
        match self.send_kept().and_then(|_| self.exchange(call, body)) {
            // A runner's late answer would be refused, since its lease has ended.
            Err(error) if error.may_pass() && self.lease.is_none() => Ok(None),
            answer => answer.map(Some),
        }
    }

    fn send_letter(&self, path: &Path, bytes: &Path) -> Result<(), Error> {
        let unreadable = |error: io::Error| Error::Input(format!("It cannot be read: {error}."));
        let letter = fs::read(path).and_then(|letter| Ok(serde_json::from_slice(&letter)?));
        let (Letter { call, json }, client) =
            (letter.map_err(unreadable)?, Self { lease: None, patience: Patience::Kept, ..self.clone() });
        let answer = match &json {
            Some(json) => client.exchange(&call, Body::Json(json)),
            None => client.exchange(&call, Body::File(&File::open(bytes).map_err(unreadable)?)),
        };
        answer.map(|IgnoredAny| ())
    }

    /// The letter comes last, so none is ever there without its bytes.
    fn keep(&self, letter: &Letter, body: Option<Body>) -> Result<PathBuf, Error> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        let path = self.outbox()?.join(format!("{now:020}-{}.json", letter.call.key.as_deref().unwrap_or_default()));
        let bytes = path.with_extension("bytes");
        let kept = match body {
            Some(Body::Bytes(content)) => files::replace(&bytes, content),
            Some(Body::File(mut file)) => file.rewind().and_then(|()| files::replace(&bytes, file)),
            _ => Ok(()),
        };
        let kept = kept.and_then(|()| files::replace(&path, terminal::json(letter).as_bytes()));
        kept.map_err(|error| files::unwritable(&path, &error)).map(|()| path)
    }

    /// One for each server and token, since a key counts only for the account that sent it.
    fn outbox(&self) -> Result<PathBuf, Error> {
        Ok(files::own_folder()?.join("outbox").join(files::name_for(&format!("{}\n{}", self.url, self.token))))
    }
}

fn letters(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut letters: Vec<PathBuf> = paths.filter(|path| path.extension().is_some_and(|it| it == "json")).collect();
    letters.sort();
    letters
}
