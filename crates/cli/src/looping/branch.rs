//! The one branch on which a loop commits and which it pushes, wherever the agent has left the checkout.

use super::{console::Console, seat::Seat};
use crate::{Error, git::Repository, terminal::WARN};

pub struct Branch<'a> {
    pub checkout: &'a Repository,
    /// Null for a loop that was begun on a detached HEAD.
    pub name: Option<String>,
    pub remote: Option<&'a str>,
}

impl Branch<'_> {
    /// The error says why the agent's work is not committed, in words for its next brief.
    pub fn checkpoint(&self, seat: &Seat, message: &str, console: &Console) -> Result<(), String> {
        let failed = |error: Error| format!("No checkpoint could be committed. {error}");
        if let Some(what) = self.checkout.unfinished().map_err(failed)? {
            return Err(format!(
                "The checkout is in the middle of {what}, so nothing was committed. Finish or abort that"
            ));
        }
        let stray = self.come_back().map_err(failed)?;
        seat.checkpoint(message).map_err(failed)?;
        if let Some((remote, name)) = self.remote.zip(self.name.as_ref())
            && let Err(error) = self.checkout.push_branch(remote, name)
        {
            console.say(WARN, format_args!("The checkpoint was not pushed to {remote}. {error}"));
        }
        stray.map_or(Ok(()), Err)
    }

    /// Work that goes on from the branch is taken over. Of any other, it says where that is.
    fn come_back(&self) -> Result<Option<String>, Error> {
        let Some(name) = self.name.as_ref() else { return Ok(None) };
        if self.checkout.branch()?.as_ref() == Some(name) {
            return Ok(None);
        }
        let head = self.checkout.head()?;
        match self.checkout.tip_of(name)? {
            Some(tip) if !self.checkout.is_ancestor(&tip, &head)? => {
                self.checkout.switch(name, &tip)?;
                let head = head.short();
                Ok(Some(format!("The agent left the branch {name} for {head}, whose commits do not count. Stay on it")))
            }
            _ => self.checkout.take_over(name).map(|()| None),
        }
    }
}
