//! What a path holds to import: long-run folders, specs and feature lists.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use proofboard_api::imports::NewImport;
use proofboard_domain::{spec::Spec, words};

use super::{feature_list, longrun};
use crate::{Error, files, lint, terminal};

const LIST: &str = "feature_list.json";

/// One file, or one long-run folder.
pub struct Source {
    pub name: String,
    /// It is a dated folder, which is one task whatever its goal.md comes to say.
    pub is_one_task: bool,
    pub entries: Vec<NewImport>,
}

pub fn find(path: &Path) -> Result<Vec<Source>, Error> {
    if !path.is_dir() {
        return Ok(vec![read(path)?]);
    }
    let is_markdown = |file: &PathBuf| lint::name(file).ends_with(".md");
    let (markdown, others): (Vec<_>, Vec<_>) = lint::files_in(path)?.into_iter().partition(is_markdown);
    let (goals, rest): (Vec<_>, Vec<_>) = markdown.into_iter().partition(|it| lint::name(it).ends_with(longrun::GOAL));
    let has_a_goal = |file: &PathBuf| goals.iter().any(|goal| goal.parent() == file.parent());
    if let Some(state) = rest.iter().find(|file| lint::name(file) == longrun::STATE && !has_a_goal(file)) {
        return Err(Error::Input(format!("{} has no goal.md beside it, so there is no task to add.", state.display())));
    }
    let left_out: Vec<_> = rest.iter().filter(|file| !(has_a_goal(file) && longrun::is_a_part(file))).collect();
    if let Some(first) = left_out.first().filter(|_| !goals.is_empty()) {
        let (count, first) = (words::count(left_out.len(), "other Markdown file"), first.display());
        terminal::note(format_args!("Left out {count}, such as {first}. Name any that is a spec."));
    }
    let specs = if goals.is_empty() { &rest } else { &goals };
    let found: Vec<&PathBuf> = specs.iter().chain(others.iter().filter(|file| lint::name(file) == LIST)).collect();
    if found.is_empty() {
        return Err(Error::Input(format!("{} holds no Markdown file and no {LIST}.", path.display())));
    }
    found.into_iter().map(|file| read(file)).collect()
}

fn read(file: &Path) -> Result<Source, Error> {
    let (text, origin) = (files::read_text(file)?, file.display().to_string());
    let place = file.canonicalize().unwrap_or(file.to_owned());
    let folder = place.parent().filter(|_| lint::name(&place) == longrun::GOAL);
    let is_json =
        file.extension().map_or(text.trim_start().starts_with(['[', '{']), |it| it.eq_ignore_ascii_case("json"));
    let mut entries = if is_json {
        feature_list::read(&text).map_err(|fault| Error::Input(format!("{origin} {fault}")))?
    } else if text.trim().is_empty() {
        return Err(Error::Input(format!("{origin} is empty.")));
    } else {
        let spec = NewImport { own_id: Spec::parse(&text).own_id, spec: text, ..NewImport::default() };
        vec![folder.map_or(Ok(spec.clone()), |folder| longrun::read(folder, spec))?]
    };

    // A dated folder is the same in every clone, and two of them are two tasks though they have one goal.
    let dated = folder.map(lint::name).filter(|name| longrun::is_dated(name));
    let name = files::name_for(dated.as_deref().unwrap_or(&place.to_string_lossy()));
    let mut seen: HashMap<String, u32> = HashMap::new();
    for entry in &mut entries {
        let text = entry.spec.split_whitespace().chain(dated.as_deref()).collect::<Vec<_>>().join(" ");
        let nth = *seen.entry(text.clone()).and_modify(|nth| *nth += 1).or_insert(1);
        entry.mark = Some(files::name_for(&format!("{text}\n{nth}")));
        (entry.origin, entry.source) = (origin.clone(), name.clone());
    }
    Ok(Source { name, is_one_task: dated.is_some(), entries })
}
