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
use super::facts::{Present, read_if};
use crate::Result;

pub(super) async fn of(db: &mut AnyConnection, id: &TaskId, has: &Present) -> Result<Effort> {
    Ok(Effort {
        start: read_if(has.starts, starts::find(db, id)).await?,
        loops: read_if(has.loops, loops::all(db, id)).await?,
        cycles: read_if(has.cycles, cycles::all(db, id)).await?,
        raise: read_if(has.raises, raises::find(db, id)).await?,
        logs: read_if(has.agent_logs, cycles::logs(db, id)).await?,
    })
}
