//! Which of a file's entries are the tasks that came from it before. Lists are renumbered, and one goal.md serves many
//! tasks in turn, so a place or an id alone does not say. In doubt an entry is new: a double is easier to mend than a
//! task that was written over.

use std::collections::HashMap;

use proofboard_api::imports::{EarlierImport, NewImport};
use proofboard_domain::spec::Spec;

use super::sources::Source;

pub fn name_tasks(source: &mut Source, earlier: &[EarlierImport]) {
    let mut by_mark: HashMap<&str, &EarlierImport> = earlier.iter().map(|old| (old.mark.as_str(), old)).collect();
    for entry in &mut source.entries {
        entry.task = by_mark.remove(entry.mark.as_deref().unwrap_or_default()).map(|old| old.task.clone());
    }
    let mut left: Vec<&EarlierImport> = earlier.iter().filter(|old| by_mark.contains_key(old.mark.as_str())).collect();
    for entry in source.entries.iter_mut().filter(|entry| entry.task.is_none()) {
        let spec = Spec::parse(&entry.spec);
        let rated = left.iter().enumerate().filter_map(|(index, old)| {
            Some((index, likeness(entry, &spec, old).or(source.is_one_task.then_some(0.0))?))
        });
        let best = rated.max_by(|one, other| one.1.total_cmp(&other.1));
        entry.task = best.map(|(index, _)| left.remove(index).task.clone());
    }
}

/// From 0 to 1, if the one may be an edit of the other.
fn likeness(new: &NewImport, spec: &Spec, old: &EarlierImport) -> Option<f64> {
    let is_same = |new: &Option<String>, old: &Option<String>| new.is_some() && new == old;
    let gist = |parts: [&Option<String>; 2]| parts.map(|part| part.as_deref().unwrap_or_default()).join(" ");
    let likeness = strsim::sorensen_dice(&gist([&spec.title, &spec.outcome]), &gist([&old.title, &old.outcome]));
    let keeps_its_id = is_same(&new.own_id, &old.own_id) && (!new.derived || likeness >= 0.5);
    let is_alike = keeps_its_id
        || is_same(&spec.title, &old.title)
        || is_same(&spec.outcome, &old.outcome)
        || (likeness >= 0.5
            && spec.title.as_ref().zip(old.title.as_ref()).is_some_and(|(new, old)| is_a_typo(new, old)));
    is_alike.then_some(likeness)
}

/// One letter of a long word: "Export" is no correction of "Import", nor "Step 2" of "Step 1".
fn is_a_typo(new: &str, old: &str) -> bool {
    let mut changed = new.split(' ').zip(old.split(' ')).filter(|(new, old)| new != old);
    let is_a_word = |text: &str| text.chars().count() > 4 && !text.contains(char::is_numeric);
    strsim::osa_distance(new, old) == 1 && changed.all(|(new, old)| is_a_word(new) || is_a_word(old))
}
