//! The targets of a Makefile or a justfile, each with its prerequisites and commands.

use super::Setting;
use crate::shortcuts::file::Version;

pub fn settings(version: &Version) -> Vec<Setting> {
    let (mut targets, mut is_open) = (Vec::<Setting>::new(), false);
    for (row, line) in version.lines().filter(|(_, line)| !line.trim().is_empty() && !line.trim().starts_with('#')) {
        if !line.starts_with([' ', '\t']) {
            let found = pattern!(r"\A@?([\w-]+)[^:=]*:([^=#][^#]*|#.*|\z)").captures(line);
            is_open = found.is_some();
            targets
                .extend(found.map(|found| Setting::script(&found[1], found[2].trim_start_matches('#'), row..row + 1)));
        } else if let Some(target) = targets.last_mut().filter(|_| is_open) {
            target.value.extend(["\n", line]);
            target.rows.end = row + 1;
        }
    }
    targets
}
