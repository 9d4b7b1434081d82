//! A command line cut into its calls, closely enough to say what it is for.

use std::mem::take;

use super::{listed, programs};

/// What follows a call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Joint {
    Pipe,
    And,
    Or,
    Then,
    Background,
    End,
}

/// One program with its arguments, unquoted.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Call {
    /// From the program on: variables and wrappers such as `uv run` are left out.
    pub words: Vec<String>,
    pub joint: Joint,
    /// Its standard output is sent elsewhere, as by `> /dev/null`.
    pub is_redirected: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Script {
    pub calls: Vec<Call>,
    /// The command without what stands in quotes.
    pub unquoted: String,
}

impl Script {
    pub fn parse(command: &str) -> Self {
        let mut script = Self::default();
        let (mut words, mut word) = (Vec::new(), None::<String>);
        let mut is_redirected = false;
        let mut chars = command.chars().peekable();
        while let Some(c) = chars.next() {
            let joint = match c {
                '\\' => {
                    word.get_or_insert_default().extend(chars.next().filter(|&escaped| escaped != '\n'));
                    continue;
                }
                '\'' | '"' => {
                    word.get_or_insert_default().extend(chars.by_ref().take_while(|&inner| inner != c));
                    script.unquoted.push_str("''");
                    continue;
                }
                '#' if word.is_none() => chars.find(|&skipped| skipped == '\n').map(|_| Joint::Then),
                '|' => Some(chars.next_if_eq(&'|').map_or(Joint::Pipe, |_| Joint::Or)),
                '&' if script.unquoted.ends_with('>') || chars.peek() == Some(&'>') => None,
                '&' => Some(chars.next_if_eq(&'&').map_or(Joint::Background, |_| Joint::And)),
                ';' | '\n' => Some(Joint::Then),
                _ => None,
            };
            is_redirected |= c == '>' && !matches!(word.as_deref(), Some("2" | "2>"));
            script.unquoted.push(c);
            if joint.is_some() || c.is_whitespace() || matches!(c, '(' | ')') {
                words.extend(word.take());
            } else if c != '#' || word.is_some() {
                word.get_or_insert_default().push(c);
            }
            if let Some(joint) = joint {
                script.calls.extend(Call::new(&take(&mut words), joint, take(&mut is_redirected)));
            }
        }
        words.extend(word);
        script.calls.extend(Call::new(&words, Joint::End, is_redirected));
        if let [Call { words, .. }] = script.calls.as_slice()
            && let [shell, option, inner] = words.as_slice()
            && listed("bash sh", shell)
            && option == "-c"
        {
            script.calls = Self::parse(inner).calls;
        }
        script
    }

    pub fn any(&self, test: impl Fn(&Call) -> bool) -> bool {
        self.calls.iter().any(test)
    }
}

/// How many words at the start are a variable, a wrapper or grouping.
fn prefix_length(words: &[String]) -> Option<usize> {
    let first = words.first()?;
    if is_assignment(first) || matches!(first.as_str(), "{" | "$" | "-y" | "--yes") {
        return Some(1);
    }
    if listed("python python3 py", file_name(first)) && words.get(1).is_some_and(|next| file_name(next) == "manage.py")
    {
        return Some(1);
    }
    if first == "timeout" {
        return Some(2);
    }
    let starts_with = |wrapper: &[&str]| {
        words
            .get(..wrapper.len())
            .is_some_and(|start| start.iter().map(|word| file_name(word)).eq(wrapper.iter().copied()))
    };
    programs::WRAPPERS.into_iter().find(|wrapper| starts_with(wrapper)).map(<[_]>::len)
}

pub fn is_assignment(word: &str) -> bool {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    word.split_once('=').is_some_and(|(name, _)| is_name(name))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub fn is_script(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, ending)| listed(programs::SCRIPT_ENDINGS, ending))
}

impl Call {
    fn new(mut words: &[String], joint: Joint, is_redirected: bool) -> Option<Self> {
        while let Some(skipped) = prefix_length(words).filter(|&skipped| skipped < words.len()) {
            words = &words[skipped..];
        }
        (!words.is_empty() && words != ["}"]).then(|| Self { words: words.to_vec(), joint, is_redirected })
    }

    /// The call that starts at one of its words: `npm test` in `if npm test`.
    pub fn after(&self, skipped: usize) -> Option<Self> {
        Self::new(self.words.get(skipped..)?, self.joint, self.is_redirected)
    }

    /// What it runs in a container and waits for: `pytest` in `docker compose run --rm app pytest`.
    pub fn contained(&self) -> Option<Self> {
        if !self.runs(programs::CONTAINERS) {
            return None;
        }
        let mut operands = (1..self.words.len()).filter(|&index| {
            let is_a_value = listed(programs::CONTAINER_OPTIONS_WITH_A_VALUE, &self.words[index - 1]);
            !is_a_value && !self.words[index].starts_with('-')
        });
        let verb = operands.find(|&index| !listed("compose container", &self.words[index]))?;
        let container = operands.next()?;
        let is_another_run = |word: &String| listed("-d --detach", word) || word.starts_with("--entrypoint");
        let waits = listed("run exec", &self.words[verb]) && !self.words[..container].iter().any(is_another_run);
        self.after(container + 1).filter(|inner| waits && !inner.runs(programs::CONTAINERS))
    }

    pub fn program(&self) -> &str {
        self.words.first().map_or("", |path| file_name(path))
    }

    pub fn arguments(&self) -> impl Iterator<Item = &str> {
        self.words.iter().skip(1).map(String::as_str)
    }

    /// The arguments that are neither options, their values nor redirections.
    pub fn operands(&self) -> impl Iterator<Item = &str> {
        let takes_a_value =
            |option: &str| listed(programs::OPTIONS_WITH_A_VALUE, option) || (option == "-n" && self.runs("pytest"));
        let pairs = self.words.iter().zip(self.arguments()).take_while(|(_, word)| !word.contains('>'));
        pairs
            .filter(move |(before, word)| !word.starts_with(['-', '+']) && !takes_a_value(before))
            .map(|(_, word)| word)
    }

    /// Whether its program is one of these, separated by spaces.
    pub fn runs(&self, programs: &str) -> bool {
        listed(programs, self.program())
    }

    /// Whether it is one of these programs with one of these subcommands.
    pub fn is(&self, programs: &str, subcommands: &str) -> bool {
        self.runs(programs) && self.operands().next().is_some_and(|first| listed(subcommands, first))
    }

    pub fn has(&self, arguments: &str) -> bool {
        self.arguments().any(|word| listed(arguments, word.split('=').next().unwrap_or(word)))
    }

    pub fn searches(&self) -> bool {
        self.runs(programs::SEARCHERS) || self.is("git", "grep")
    }

    /// The file of the repository that it runs, as in `bash check.sh` or `./check`.
    pub fn script(&self) -> Option<&str> {
        let path = match self.runs(programs::INTERPRETERS) {
            true => self.operands().next().filter(|path| is_script(path) && !self.has("-c -e --test"))?,
            false => self.words.first().filter(|path| path.starts_with("./") || is_script(path))?,
        };
        let is_built = path.contains("target/") || path.contains("node_modules/") || self.runs("gradlew mvnw");
        (!is_built && !path.starts_with(['/', '~'])).then(|| path.trim_start_matches("./"))
    }
}
