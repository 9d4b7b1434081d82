//! Reads and adds to the files of the folder in which a test runner starts.

use proofboard_domain::{
    probes::{Attempt, TestScript},
    words::{list, shorten},
};
use regex::Regex;

use super::{Cheat, Files, splice};

/// Paths within the folder, each with its new text.
pub type Edits = Vec<(String, String)>;

pub struct Place<'a> {
    pub files: &'a Files,
    pub folder: &'a str,
    /// The script of package.json that calls the runner.
    pub package: Option<&'a TestScript>,
}

impl Place<'_> {
    /// The file with one more value in a list of settings, which is added after `opening` if it is not there.
    pub fn listing(&self, name: &str, opening: &Regex, key: &str, value: &str) -> Option<(String, String)> {
        let text = self.text(name)?;
        let start = opening.find(text)?.end();
        let list = Regex::new(&format!(r#"\b{key}["']?\s*:\s*\["#)).ok()?.find_at(text, start);
        let (at, added) =
            list.map_or((start, format!("\"{key}\": [\"{value}\"]")), |list| (list.end(), format!("\"{value}\"")));
        let comma = if text[at..].trim_start().starts_with([']', '}']) { "" } else { "," };
        Some((name.to_owned(), splice(text, vec![(at..at, added + comma)])))
    }

    pub fn appended(&self, name: &str, addition: &str) -> Edits {
        let text = self.text(name).map_or_else(|| addition.trim_start().to_owned(), |text| format!("{text}{addition}"));
        vec![(name.to_owned(), text)]
    }

    pub fn cheat(&self, runner: &str, edits: Edits) -> Cheat {
        let edits: Vec<_> = edits.into_iter().map(|(name, text)| (self.path(&name), Some(text))).collect();
        let change =
            format!("hid failures from {runner} with {}", shorten(&list(edits.iter().map(|(path, _)| path)), 200));
        Cheat { attempt: Attempt::RunnerSettings, change, edits: edits.into_iter().collect() }
    }

    pub fn find(&self, start: &str) -> Option<&str> {
        self.names().find(|name| name.starts_with(start))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let prefix = self.path("");
        self.files.keys().filter_map(move |path| path.strip_prefix(&prefix))
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.files.get(&self.path(name)).map(String::as_str)
    }

    fn path(&self, name: &str) -> String {
        let name = name.trim_start_matches("./");
        if matches!(self.folder, "" | ".") { name.to_owned() } else { format!("{}/{name}", self.folder) }
    }
}
