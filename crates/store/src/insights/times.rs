//! Time in each stage, and waiting for people.

use proofboard_domain::{
    insights::{Row, Unit},
    queue::WaitKind,
    stage::Stage,
};

use super::{Figures, Total, drawn, listed};

pub(super) fn in_stages(mut totals: Vec<Total>) -> Figures {
    totals.sort_by_key(|total| total.name.parse::<Stage>().ok());
    table("Stays", &totals, |name| name.parse().map_or(name.to_owned(), |stage: Stage| stage.to_string()))
}

pub(super) fn waiting(mut totals: Vec<Total>) -> Figures {
    totals.sort_by(|a, b| b.sum.total_cmp(&a.sum));
    table("Waits", &totals, |name| name.parse().map_or(name, |kind: WaitKind| kind.title()).to_owned())
}

fn table(noun: &str, totals: &[Total], label: impl Fn(&str) -> String) -> Figures {
    let seconds = |ms: f64| ms.round() / 1000.0;
    let row = |total: &Total| Row {
        label: label(&total.name),
        values: vec![total.count, seconds(total.sum / total.count), seconds(total.most), seconds(total.sum)],
    };
    let columns = vec![
        listed(noun, Unit::Count),
        drawn("Mean", Unit::Seconds),
        listed("Longest", Unit::Seconds),
        listed("Total", Unit::Seconds),
    ];
    let all = Unit::Seconds.figure(seconds(totals.iter().map(|total| total.sum).sum()));
    (columns, totals.iter().map(row).collect(), Some(format!("{all} in all.")))
}
