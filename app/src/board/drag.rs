//! A card in the hand: where it would land, what the gates say to that, and showing the move before the server agrees.

use std::time::Duration;

use leptos::prelude::*;
use proofboard_api::boards::{Board, Card};
use proofboard_domain::{ids::TaskId, stage::Stage};

use crate::moves::Moves;

/// By then the board has the move, even if the card is on none of its first pages.
const SETTLING: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, PartialEq)]
pub struct Spot {
    pub stage: Stage,
    /// The card above it; none at the top, which is where a card enters another column.
    pub under: Option<TaskId>,
}

#[derive(Clone, Copy)]
pub struct Drag {
    pub moves: Moves,
    board: Signal<Board>,
    pub lifted: RwSignal<Option<Card>>,
    pub over: RwSignal<Option<Spot>>,
    /// A pointer is down on this card, at these pixels, and has not moved far enough to lift it.
    pub pressed: StoredValue<Option<(Card, i32, i32)>>,
    /// Dropped, and shown there until the server has answered.
    landing: RwSignal<Option<(Card, Spot)>>,
    /// Its grip takes the focus again once it is in its new place.
    pub refocus: StoredValue<Option<TaskId>>,
}

/// What a column says while a card is in the hand.
pub struct Verdict {
    pub is_open: bool,
    pub words: String,
}

impl Drag {
    pub fn new(moves: Moves, board: Signal<Board>) -> Self {
        let (lifted, over, landing) = (RwSignal::new(None), RwSignal::new(None), RwSignal::new(None));
        let drag = Self {
            moves,
            board,
            lifted,
            over,
            landing,
            pressed: StoredValue::new(None),
            refocus: StoredValue::new(None),
        };
        Effect::new(move || match (moves.submission.problem.read().is_some(), moves.submission.busy.get()) {
            (true, _) => landing.set(None),
            (false, true) => {}
            (false, false) => {
                let landed = landing.get_untracked();
                set_timeout(
                    move || {
                        _ = landing
                            .try_maybe_update(|now| (now.take_if(|now| Some(&*now) == landed.as_ref()).is_some(), ()))
                    },
                    SETTLING,
                );
            }
        });
        drag
    }

    pub fn verdict(self, stage: Stage) -> Option<Verdict> {
        let card = self.lifted.get().filter(|card| card.stage != stage)?;
        let (is_open, words) = match card.face.shut {
            _ if stage < card.stage => (true, "Moving back needs a reason.".to_owned()),
            _ if stage > card.stage.next() => (false, format!("Shut: {} comes first.", card.stage.next())),
            Some(why) => (false, format!("Shut. {why}")),
            None if self.is_full(stage) => (false, format!("Shut. {stage} is at its limit.")),
            None if stage == Stage::Plan => (true, "Open. This hands the spec off.".to_owned()),
            None => (true, "The gate is open.".to_owned()),
        };
        Some(Verdict { is_open, words })
    }

    /// Only a project's own board knows its limits.
    fn is_full(self, stage: Stage) -> bool {
        let Board { project, columns, .. } = &*self.board.read();
        let most = project.as_ref().and_then(|project| project.policy.limits.get(&stage));
        stage <= Stage::Build
            && columns.iter().any(|it| it.stage == stage && most.is_some_and(|most| it.unfiltered >= *most))
    }

    pub fn cancel(self) {
        self.pressed.set_value(None);
        self.lifted.set(None);
        self.over.set(None);
    }

    /// `from` is where it was, so that putting it back asks nothing of the server.
    pub fn land(self, from: &Spot) {
        let landing = self.lifted.get_untracked().zip(self.over.get_untracked()).filter(|(_, spot)| spot != from);
        self.cancel();
        let Some((card, spot)) = landing.filter(|_| !self.moves.submission.busy.get_untracked()) else { return };
        if spot.stage == card.stage {
            self.moves.place((&card).into(), spot.under.clone());
        } else {
            self.moves.request((&card).into(), spot.stage);
        }
        if spot.stage >= card.stage {
            self.landing.set(Some((card, spot)));
        }
    }

    /// A column's cards as they will be if the move under way goes through.
    pub fn arrange(self, stage: Stage, mut cards: Vec<Card>) -> Vec<Card> {
        let Some((moved, spot)) = self.landing.get() else { return cards };
        if cards.iter().any(|card| card.id == moved.id && card.version > moved.version) {
            return cards;
        }
        cards.retain(|card| card.id != moved.id);
        if spot.stage == stage {
            cards.insert(
                cards.iter().position(|card| Some(&card.id) == spot.under.as_ref()).map_or(0, |above| above + 1),
                moved,
            );
        }
        cards
    }

    /// The server's own card has arrived, in whichever column its facts took it to.
    pub fn arrived(self, card: &Card) {
        if self
            .landing
            .read_untracked()
            .as_ref()
            .is_some_and(|(moved, _)| moved.id == card.id && moved.version < card.version)
        {
            self.landing.set(None);
        }
    }
}
