//! Whether one expectation demands all that another does.

use super::DriftKind;
use crate::{
    contract::Criterion,
    expectations::{Comparison, Condition, Expectation},
    spec::commands::Script,
};

pub fn drift(old: &Criterion, new: &Criterion) -> DriftKind {
    match (demands(old), demands(new)) {
        (Some(old), Some(new)) if !covers(&new, &old) => DriftKind::Weakened,
        (Some(old), Some(new)) if covers(&old, &new) => DriftKind::Reworded,
        (Some(_), Some(_)) => DriftKind::Strengthened,
        _ => DriftKind::Weakened,
    }
}

/// With the exit status that goes without saying. A search that finds nothing may exit with 1 and pass.
fn demands(criterion: &Criterion) -> Option<Vec<Condition>> {
    let expectation = Expectation::parse(&criterion.expectation).ok()?;
    let searches = Script::parse(criterion.command.as_deref()?).any(|call| call.searches());
    let success = (!expectation.names_status() && !searches).then_some(Condition::Exits(0));
    Some(expectation.conditions().iter().cloned().chain(success).collect())
}

fn covers(strong: &[Condition], weak: &[Condition]) -> bool {
    weak.iter().all(|weak| strong.iter().any(|strong| implies(strong, weak)))
}

fn implies(strong: &Condition, weak: &Condition) -> bool {
    use Condition::{Contains, Empty, Exits, Fails, Lacks, NoFailures, NoNewFailures, Number};
    match (strong, weak) {
        (Number(quantity, strong, bound), Number(same, weak, other)) if quantity == same => {
            lies_within((*strong, *bound), (*weak, *other))
        }
        (Contains(long), Contains(short)) | (Lacks(short), Lacks(long)) => long.contains(short.as_str()),
        (Exits(1..), Fails) | (Empty, Lacks(_)) | (NoFailures, NoNewFailures) => true,
        _ => strong == weak,
    }
}

fn lies_within((strong, bound): (Comparison, f64), (weak, other): (Comparison, f64)) -> bool {
    use Comparison::{Above, AtLeast, AtMost, Below, Exactly};
    match (strong, weak) {
        (Exactly, _) | (AtLeast, AtLeast | Above) | (AtMost, AtMost | Below) => weak.holds(bound, other),
        (Above, AtLeast | Above) => bound >= other,
        (Below, AtMost | Below) => bound <= other,
        _ => false,
    }
}
