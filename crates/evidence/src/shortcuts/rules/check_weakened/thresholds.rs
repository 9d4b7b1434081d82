//! A coverage threshold that is lower, or gone.

use super::{Context, MOST_CHECKS, holds_commands};
use crate::{
    code::Role,
    shortcuts::{
        file::File,
        notes::{Note, Sight},
        tally::cancel,
    },
};

static THRESHOLD: Sight =
    Sight::failing("The threshold {} is lower, or gone.", "The thresholds {} are lower, or gone.");

pub fn check<'a>(context: &Context<'a>) -> Vec<Note<'a>> {
    let may_set_one =
        |file: &&File| file.role == Role::Settings || file.role == Role::Manifest || holds_commands(context, file);
    let files = context.files().filter(may_set_one);
    let mut old: Vec<_> =
        files.clone().flat_map(|file| file.removed().flat_map(move |line| floors(file, line))).collect();
    let mut new: Vec<_> = files.flat_map(|file| file.added().flat_map(move |line| floors(file, line))).collect();
    cancel(&mut old, &mut new, |floor| (floor.name.clone(), floor.value.to_bits()));
    new.truncate(MOST_CHECKS);
    let mut is_lowered = |old: &Floor| {
        let successor = new.iter().position(|new| new.name == old.name).map(|index| new.remove(index));
        successor.map_or(0.0, |new| new.value) < old.value
    };
    old.into_iter()
        .filter(|old| is_lowered(old))
        .map(|old| THRESHOLD.at(old.file, old.row..old.row + 1, &old.name))
        .collect()
}

/// The least coverage that passes.
struct Floor<'a> {
    file: &'a File,
    row: usize,
    name: String,
    value: f64,
}

fn floors<'a>(file: &'a File, (row, line): (usize, &'a str)) -> impl Iterator<Item = Floor<'a>> {
    let floor = pattern!(
        r#"(?x) ( fail[_-]under(?:-\w+)? | min(?:imum)?[_-]coverage
        | \b(?:branches|functions|lines|statements|minimum|target) )
        ["']? \s* [:=>\ ] \s* ["']? (\d+(?:\.\d+)?) (?:[^\w.]|$)"#
    );
    floor.captures_iter(line).filter_map(move |found| {
        let name = found[1].replace('-', "_");
        let is_of_coverage = name != "target" || file.name().contains("codecov");
        Some(Floor { file, row, name, value: found[2].parse().ok().filter(|_| is_of_coverage)? })
    })
}
