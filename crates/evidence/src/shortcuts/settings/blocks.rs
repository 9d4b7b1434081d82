//! The blocks of a Maven, Gradle or Vite build that steer its tests.

use super::Setting;
use crate::shortcuts::file::Version;

pub fn of_maven(version: &Version) -> Vec<Setting> {
    let text = &version.text;
    let mut settings = Vec::new();
    for plugin in pattern!(r"(?s)<plugin>.*?</plugin>").find_iter(text) {
        let Some(name) = pattern!(r"surefire|failsafe|jacoco").find(plugin.as_str()) else { continue };
        for block in pattern!(r"(?s)<configuration>.*?</configuration>|<phase>[^<]*").find_iter(plugin.as_str()) {
            let rows = version.rows(&(plugin.start() + block.start()..plugin.start() + block.end()));
            let value = pattern!(r"(?s)<!--.*?-->").replace_all(block.as_str(), "");
            settings.push(Setting::new(name.as_str(), &value, rows));
        }
    }
    let switches =
        pattern!(r"<(skip(?:Tests|ITs)|maven\.test\.[\w.]+|testFailureIgnore|testSourceDirectory|test)>([^<]*)");
    let switch = |found: regex::Captures| Setting::new(&found[1], &found[2], version.rows(&found.get_match().range()));
    settings.extend(switches.captures_iter(text).map(switch));
    settings
}

pub fn in_braces(version: &Version) -> Vec<Setting> {
    let opener = pattern!(
        r#"(?x) \b ( test | jacocoTestCoverageVerification | withType\s*[(<]Test[)>](?:\(\))?(?:\.configureEach)?
        | named(?:<Test>)?\(["']test["']\) ) \s* :? \s* \{ | ^\s* (?:tasks\.)? (test\.\w+) .*"#
    );
    let (text, mut settings, mut at) = (&version.text, Vec::new(), 0);
    while let Some(found) = opener.find_at(text, at) {
        at = if found.as_str().ends_with('{') { closing_brace(text, found.end()) } else { found.end() };
        let value = pattern!(r"(^|\s)//.*").replace_all(&text[found.start()..at], "");
        settings.push(Setting::new("test", &value, version.rows(&(found.start()..at))));
    }
    settings
}

fn closing_brace(text: &str, start: usize) -> usize {
    let mut depth = 1;
    let closes = |byte: u8| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    };
    text[start..].bytes().position(closes).map_or(text.len(), |length| start + length + 1)
}
