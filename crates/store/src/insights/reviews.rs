//! What gets through at first review, and what the gates turn down.

use proofboard_domain::{
    gates::Code,
    insights::{Row, SIZES, Unit},
};

use super::{Figures, Total, counted, drawn, listed, percent};

pub(super) fn by_level(mut totals: Vec<Total>) -> Figures {
    totals.sort_by(|a, b| a.name.cmp(&b.name));
    shares(&totals, |level| format!("Level {level}"))
}

pub(super) fn by_size(mut totals: Vec<Total>) -> Figures {
    totals.sort_by(|a, b| a.name.cmp(&b.name));
    shares(&totals, |place| {
        place.parse().ok().and_then(|place: usize| SIZES.get(place)).map_or(place, |it| it.1).to_owned()
    })
}

pub(super) fn by_agent(totals: Vec<Total>) -> Figures {
    shares(&totals, str::to_owned)
}

pub(super) fn refusals(totals: Vec<Total>) -> Figures {
    counted(totals, |code| code.parse().map_or(code, |code: Code| code.fault()).to_owned())
}

fn shares(totals: &[Total], label: impl Fn(&str) -> String) -> Figures {
    let row = |it: &Total| Row { label: label(&it.name), values: vec![it.count, it.sum, percent(it.sum, it.count)] };
    let (reviewed, approved) = totals.iter().fold((0.0, 0.0), |(all, good), it| (all + it.count, good + it.sum));
    (
        vec![listed("Reviewed", Unit::Count), listed("Approved", Unit::Count), drawn("Share", Unit::Percent)],
        totals.iter().map(row).collect(),
        Some(format!("{approved} of {reviewed} in all, or {}.", Unit::Percent.figure(percent(approved, reviewed)))),
    )
}
