//! Agents at work on a task: who takes it, its loops and cycles, and its budget.

mod claims;
mod cycles;
mod loops;
mod output;
mod raises;
pub(super) mod starts;

use proofboard_domain::{ids::TaskId, loops::Effort};
use sqlx::AnyConnection;

pub(super) use self::{claims::release, output::forget as forget_output};
use crate::Result;

pub(super) async fn of(db: &mut AnyConnection, id: &TaskId) -> Result<Effort> {
    Ok(Effort {
        start: starts::find(db, id).await?,
        loops: loops::all(db, id).await?,
        cycles: cycles::all(db, id).await?,
        raise: raises::find(db, id).await?,
        logs: cycles::logs(db, id).await?,
    })
}
