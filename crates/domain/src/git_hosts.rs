//! A repository on a git host, and the addresses of its pull requests and issues.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};
use utoipa::ToSchema;

use crate::{spec::Spec, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, Display, EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(ascii_case_insensitive)]
pub enum HostKind {
    GitHub,
    Gitea,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct HostedRepository {
    pub kind: HostKind,
    /// All that comes before the owner, such as `https://example.com/gitea`.
    site: String,
    /// `owner/name`.
    pub name: String,
}

impl HostedRepository {
    /// Takes the address of the repository's page, or its clone URL over HTTP.
    pub fn parse(kind: HostKind, url: &str) -> Result<Self, String> {
        let bare = without_tail(url).trim_end_matches(".git");
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._~:/[]".contains(c);
        match bare.split('/').collect::<Vec<_>>().as_slice() {
            _ if !bare.chars().all(is_plain) || bare.split('/').any(|part| matches!(part, "." | "..")) => None,
            [site @ .., owner, name]
                if matches!(site, ["http:" | "https:", "", host, ..] if !host.is_empty())
                    && (site.len() == 3 || kind == HostKind::Gitea) =>
            {
                Some(Self {
                    kind,
                    site: site.join("/").replace("//www.github.com", "//github.com"),
                    name: format!("{owner}/{name}"),
                })
            }
            _ => None,
        }
        .ok_or_else(|| {
            "Give the address of the repository's own page, such as https://github.com/OWNER/NAME.".to_owned()
        })
    }

    /// Hosts take a name in either case.
    pub fn is_same(&self, other: &Self) -> bool {
        self.api().eq_ignore_ascii_case(&other.api())
    }

    pub fn page(&self) -> String {
        format!("{}/{}", self.site, self.name)
    }

    /// The repository's own address in the host's API.
    pub fn api(&self) -> String {
        let Self { kind, site, name } = self;
        match (kind, site.split_once("://").map_or("", |(_, host)| host)) {
            (HostKind::GitHub, host) if host == "github.com" || host.ends_with(".ghe.com") => {
                format!("https://api.{host}/repos/{name}")
            }
            (HostKind::GitHub, _) => format!("{site}/api/v3/repos/{name}"),
            (HostKind::Gitea, _) => format!("{site}/api/v1/repos/{name}"),
        }
    }

    pub fn pull_request(&self, number: u32) -> String {
        format!("{}/{}/{number}", self.page(), self.pulls())
    }

    pub fn issue(&self, number: u32) -> String {
        format!("{}/issues/{number}", self.page())
    }

    /// Reads `12`, `#12` or the address of any of its tabs.
    pub fn pull_request_number(&self, text: &str) -> Result<u32, String> {
        self.number(text, self.pulls(), "a pull request")
    }

    pub fn issue_number(&self, text: &str) -> Result<u32, String> {
        self.number(text, "issues", "an issue")
    }

    fn number(&self, text: &str, folder: &str, noun: &str) -> Result<u32, String> {
        let (url, start) = (without_tail(text).to_lowercase(), format!("{}/{folder}/", self.page()));
        let in_url = url.strip_prefix(&start.to_lowercase()).and_then(|rest| rest.split('/').next());
        in_url.unwrap_or(text.trim().trim_start_matches('#')).parse().ok().filter(|number| *number > 0).ok_or_else(
            || {
                let given = words::shorten(text.trim(), 100);
                format!("“{given}” is not {noun} of this project's repository. Give its number, or {start}NUMBER.")
            },
        )
    }

    fn pulls(&self) -> &'static str {
        match self.kind {
            HostKind::GitHub => "pull",
            HostKind::Gitea => "pulls",
        }
    }
}

fn without_tail(url: &str) -> &str {
    url.trim().split(['?', '#']).next().unwrap_or_default().trim_end_matches('/')
}

/// The first version of a spec. An issue that is not written as one becomes its outcome.
pub fn spec_of_issue(title: &str, body: &str) -> String {
    let (title, body) = (title.split_whitespace().collect::<Vec<_>>().join(" "), body.replace("\r\n", "\n"));
    let as_written = format!("# {title}\n\n{}\n", body.trim());
    match (Spec::parse(&as_written).outcome, body.trim()) {
        (Some(_), body) if body.starts_with('#') || body.contains("\n#") => as_written,
        (_, "") => format!("# {title}\n\n## Outcome\n{title}\n"),
        (_, body) if body.starts_with('#') => format!("# {title}\n\n## Outcome\n{title}\n\n{body}\n"),
        (_, body) => format!("# {title}\n\n## Outcome\n{body}\n"),
    }
}

#[cfg(test)]
mod tests {
    use super::{HostKind::*, *};

    #[test]
    fn the_api_is_found_from_the_address_as_people_copy_it() {
        let cases = [
            (GitHub, " https://github.com/acme/shop.git\n", "https://api.github.com/repos/acme/shop"),
            (GitHub, "https://www.github.com/acme/shop/?tab=readme", "https://api.github.com/repos/acme/shop"),
            (GitHub, "https://git.test/acme/shop", "https://git.test/api/v3/repos/acme/shop"),
            (Gitea, "http://git.test:3000/gitea/acme/shop#readme", "http://git.test:3000/gitea/api/v1/repos/acme/shop"),
        ];
        for (kind, url, api) in cases {
            assert_eq!(HostedRepository::parse(kind, url).unwrap().api(), api);
        }
        for url in [
            "acme/shop",
            "git@git.test:acme/shop",
            "https://git.test/acme",
            "https://me:key@git.test/a/b",
            "https://git.test/a/b/pull/1",
        ] {
            assert!(HostedRepository::parse(GitHub, url).is_err(), "{url}");
        }
    }

    #[test]
    fn a_number_is_taken_only_from_this_repository() {
        let shop = HostedRepository::parse(GitHub, "https://git.test/acme/shop").unwrap();

        for text in ["12", " #12", "https://git.test/Acme/Shop/pull/12/files#diff-1"] {
            assert_eq!(shop.pull_request_number(text), Ok(12));
        }
        for text in ["https://git.test/acme/shop2/pull/12", "https://git.test/acme/shop/issues/12", "0", ""] {
            assert!(shop.pull_request_number(text).is_err(), "{text}");
        }
    }

    #[test]
    fn an_issue_gets_an_outcome_unless_it_has_one() {
        assert_eq!(spec_of_issue("Codes", "Take TEN.\r\n"), "# Codes\n\n## Outcome\nTake TEN.\n");
        assert_eq!(spec_of_issue("Codes", "## Outcome\nTake TEN."), "# Codes\n\n## Outcome\nTake TEN.\n");
        assert_eq!(spec_of_issue("Codes", ""), "# Codes\n\n## Outcome\nCodes\n");
    }
}
