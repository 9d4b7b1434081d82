//! The reading end of an event stream.

use std::collections::VecDeque;

use axum::{body::BodyDataStream, http::Method};
use futures::StreamExt;
use proofboard_api::{boards::Board, history::Notice, live::BoardUpdate};

use super::Client;

pub struct Events {
    body: BodyDataStream,
    partial: Vec<u8>,
    /// Each with its name, or '' for a notice.
    whole: VecDeque<(String, String)>,
    board: Option<Board>,
}

impl Client {
    /// `path` is below `/api/v1`.
    pub async fn follow(&self, path: &str) -> Events {
        let answer = self.open(Method::GET, &format!("/api/v1/{path}"), "").await;
        assert_eq!(answer.status(), 200);
        Events { body: answer.into_body().into_data_stream(), partial: Vec::new(), whole: VecDeque::new(), board: None }
    }
}

impl Events {
    /// The data of the next event with this name, unless the stream ends first.
    pub async fn named(&mut self, wanted: &str) -> Option<String> {
        loop {
            while let Some((name, data)) = self.whole.pop_front() {
                if name == wanted {
                    return Some(data);
                }
            }
            self.partial.extend(self.body.next().await?.ok()?);
            while let Some(end) = self.partial.windows(2).position(|pair| pair == b"\n\n") {
                let event = String::from_utf8(self.partial.drain(..end + 2).collect()).unwrap();
                assert!(!event.starts_with(':'), "the stream was idle until its keep-alive");
                let field = |name| event.lines().find_map(|line| line.strip_prefix(name)).map(str::to_owned);
                self.whole.extend(field("data: ").map(|data| (field("event: ").unwrap_or_default(), data)));
            }
        }
    }

    pub async fn notice(&mut self) -> Notice {
        serde_json::from_str(&self.named("").await.unwrap()).unwrap()
    }

    /// Applies updates until they give this board, and says how many cards they held.
    pub async fn until_board_is(&mut self, wanted: &Board) -> usize {
        let mut cards = 0;
        while self.board.as_ref() != Some(wanted) {
            let update: BoardUpdate = serde_json::from_str(&self.named(BoardUpdate::EVENT).await.unwrap()).unwrap();
            cards += update.board.columns.iter().map(|column| column.cards.len()).sum::<usize>();
            self.board = Some(update.onto(self.board.as_ref()));
        }
        cards
    }
}
