//! A class has its criterion, but that counts for nothing: it is to be mended, not written again.

use super::{
    context::{Context, Entry},
    rule::Finding,
};
use crate::contract::Class;

impl Context<'_> {
    pub(super) fn void_criterion(&self, class: Class) -> Option<Finding> {
        let mut of_class = self.entries.iter().filter(|entry| entry.criterion.classes.contains(&class));
        let (entry, cause) = of_class.find_map(|entry| Some((entry, cause(entry)?)))?;
        let message = format!("The {class} criterion on line {} {cause}.", entry.criterion.line);
        let title = Some(format!("The {class} criterion counts for nothing"));
        Some(Finding { title, ..Finding::at(entry.command_range(), message) })
    }
}

fn cause(entry: &Entry) -> Option<String> {
    match &entry.placeholder {
        Some(placeholder) => Some(format!("still holds the placeholder “{placeholder}”. Fill it in")),
        None if entry.place.is_mention => None,
        None => Some(format!("cannot fail, because {}. Mend that line", entry.blind_spot?.cause())),
    }
}
