//! Reads the places that findings point at in the revision itself, whatever is checked out.

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader, Seek},
    ops::RangeInclusive,
    path::Path,
};

use proofboard_api::{
    findings::{NewFinding, Reading, Readings},
    tasks::Task,
};
use proofboard_domain::{findings::Pointer, ids::Revision, words};

use crate::{Error, files, git::Repository, masking::Secrets};

/// None outside a repository that has the delivered revision. Before any delivery, the revision is HEAD.
pub fn read(
    repo: &Path,
    task: &Task,
    findings: &mut [NewFinding],
    secrets: &Secrets,
) -> Result<Option<Readings>, Error> {
    let Ok(checkout) = Repository::around(repo) else { return Ok(None) };
    let wanted = task.delivery.as_ref().map_or("HEAD", |delivery| delivery.position.head.as_str());
    let Some(revision) = checkout.resolve(wanted)? else { return Ok(None) };
    let tracked = BTreeSet::from_iter(checkout.files_at(&revision)?);

    for reference in findings.iter_mut().flat_map(|finding| &mut finding.evidence) {
        if let Pointer::File { path, .. } = Pointer::read(reference)
            && let Some(rooted) =
                from_the_root(&checkout, &repo.join(path)).filter(|it| !tracked.contains(path) && tracked.contains(it))
        {
            *reference = reference.replacen(path, &rooted, 1);
        }
    }

    let mut found = Vec::new();
    for reference in findings.iter().flat_map(|finding| &finding.evidence).collect::<BTreeSet<_>>() {
        let quote = match Pointer::read(reference) {
            Pointer::File { path, lines: None } if tracked.contains(path) => None,
            Pointer::File { path, lines: Some(lines) } if tracked.contains(path) => {
                let Some(line) = first_line(&checkout, &revision, path, lines)? else { continue };
                Some(words::shorten(&secrets.mask(&line), 300))
            }
            _ => continue,
        };
        found.push(Reading { reference: reference.clone(), quote });
    }
    Ok(Some(Readings { revision, found }))
}

/// Agents cite a file by its absolute path, or from the folder that they are in.
fn from_the_root(checkout: &Repository, path: &Path) -> Option<String> {
    let folder = path.parent()?.canonicalize().ok()?;
    let folder = folder.strip_prefix(checkout.root().canonicalize().ok()?).ok()?;
    Some(folder.join(path.file_name()?).to_str()?.to_owned())
}

/// If the file has all of the lines.
fn first_line(
    checkout: &Repository,
    revision: &Revision,
    path: &str,
    lines: RangeInclusive<u32>,
) -> Result<Option<String>, Error> {
    let mut file = checkout.file_at(revision, path)?;
    file.rewind().map_err(files::no_temporary_file)?;
    let numbered = (1..=*lines.end()).zip(BufReader::new(file).split(b'\n').map_while(Result::ok));
    let mut named = numbered.filter(|(number, _)| lines.contains(number));
    let first = named.next();
    let is_whole = named.last().as_ref().or(first.as_ref()).is_some_and(|(number, _)| number == lines.end());
    Ok(first.filter(|_| is_whole).map(|(_, line)| String::from_utf8_lossy(&line).trim().to_owned()))
}
