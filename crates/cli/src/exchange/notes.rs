//! Notes as a long-run folder holds them: three tables, and the list in canal.md. What is not understood stays as text.

use proofboard_domain::{
    notes::{Note, NoteKind, SavedNote},
    time::Timestamp,
};

const HEADER: [&str; 3] = ["When", "Who", "What"];
/// As canal.md calls them.
const KINDS: [(NoteKind, &str); 4] = [
    (NoteKind::Fact, "fato"),
    (NoteKind::Lesson, "aprendizado"),
    (NoteKind::Glossary, "glossário"),
    (NoteKind::Trap, "armadilha"),
];

pub fn write_table(title: &str, notes: &[&SavedNote]) -> String {
    let cell =
        |text: &str| text.replace('\\', "\\\\").replace('|', "\\|").replace("<br>", "\\<br>").replace('\n', "<br>");
    let rows = notes.iter().map(|it| format!("| {} | {} | {} |\n", minute(it), it.added.by.name, cell(&it.note.text)));
    format!("# {title}\n\n| {} |\n| --- | --- | --- |\n{}", HEADER.join(" | "), rows.collect::<String>())
}

pub fn write_list(notes: &[&SavedNote]) -> String {
    let item = |it: &&SavedNote| {
        let kind = KINDS.iter().find(|(kind, _)| *kind == it.note.kind).map_or(KINDS[0].1, |(_, name)| name);
        format!("- {} · {kind} · {}\n", minute(it), it.note.text.replace('\n', "\n  "))
    };
    format!("# Notes\n\n{}", notes.iter().map(item).collect::<String>())
}

/// A row of someone else's table becomes one note, with each cell after its column's name. So does a paragraph, and an
/// item of a list.
pub fn read_table(text: &str, kind: NoteKind) -> Vec<Note> {
    let (mut notes, mut header, mut is_in_prose): (Vec<Note>, _, _) = (Vec::new(), Vec::new(), false);
    let is_rule = |line: &&str| {
        line.contains('|') && line.contains('-') && line.chars().all(|c| "|-:".contains(c) || c.is_whitespace())
    };
    let mut lines = without_title(text).lines().map(str::trim).peekable();
    while let Some(line) = lines.next() {
        let item = line.strip_prefix(['-', '*', '+']).filter(|rest| rest.starts_with(char::is_whitespace));
        let goes_on = std::mem::take(&mut is_in_prose) && item.is_none();
        if line.is_empty() || (line.starts_with("<!--") && line.ends_with("-->")) {
            continue;
        } else if line.contains('|') && lines.next_if(is_rule).is_some() {
            header = cells(line);
        } else if line.starts_with('|') || (header.len() > 1 && cells(line).len() == header.len()) {
            notes.extend(row(&header, cells(line), kind));
        } else {
            match notes.last_mut().filter(|_| goes_on) {
                Some(last) => last.text += &format!("\n{line}"),
                None => notes.push(kind.says(item.unwrap_or(line).trim_start())),
            }
            is_in_prose = true;
        }
    }
    notes
}

pub fn read_list(text: &str) -> Vec<Note> {
    let (mut items, mut is_open): (Vec<String>, _) = (Vec::new(), false);
    let mut blank_lines = 0;
    for line in without_title(text).lines() {
        let item = line.strip_prefix(['-', '*', '+']).filter(|rest| rest.starts_with(char::is_whitespace));
        let goes_on = line.starts_with([' ', '\t']) || (blank_lines == 0 && item.is_none() && dated(line).is_none());
        match items.last_mut() {
            _ if line.trim().is_empty() => blank_lines += 1,
            Some(last) if is_open && goes_on => {
                *last += &"\n".repeat(std::mem::take(&mut blank_lines) + 1);
                *last += line.strip_prefix("  ").unwrap_or(line);
            }
            _ => {
                items.push(item.unwrap_or(line).trim_start().to_owned());
                (is_open, blank_lines) = (true, 0);
            }
        }
    }
    items.iter().map(|item| dated(item).unwrap_or_else(|| NoteKind::Fact.says(item))).collect()
}

/// `date time · kind · text`. A time that is written in another way stays in the text.
fn dated(item: &str) -> Option<Note> {
    ["·", " - ", " — ", " – "].iter().find_map(|dot| {
        let [when, kind, text] = item.splitn(3, dot).map(str::trim).collect::<Vec<_>>()[..] else { return None };
        let name =
            kind.trim_matches(['*', '`']).to_lowercase().replace("glossario", "glossário").replace("a\u{301}", "á");
        let kind = KINDS.iter().find(|(kind, own)| *own == name || kind.to_string() == name)?.0;
        let (at, text) = (time(when), Some(text).filter(|text| !text.is_empty())?);
        Some(Note { kind, text: if at.is_some() { text.to_owned() } else { format!("{text} ({when})") }, at })
    })
}

fn row(header: &[String], mut cells: Vec<String>, kind: NoteKind) -> Option<Note> {
    let dated = cells.iter().position(|cell| time(cell).is_some());
    let at = dated.and_then(|index| time(&std::mem::take(&mut cells[index])));
    let named = |(index, cell): (usize, &String)| match header.get(index).filter(|name| !name.is_empty()) {
        _ if cell.chars().all(|c| "-–—".contains(c)) => None,
        Some(name) if header.len() > 1 => Some(format!("{name}: {cell}")),
        _ => Some(cell.clone()),
    };
    let text = match &cells[..] {
        [_, _, what] if header == HEADER => what.clone(),
        _ => cells.iter().enumerate().filter_map(named).collect::<Vec<_>>().join(" · "),
    };
    (!text.is_empty()).then_some(Note { kind, text, at })
}

fn cells(line: &str) -> Vec<String> {
    let (mut cells, mut rest) = (vec![String::new()], line.strip_prefix('|').unwrap_or(line));
    while let Some((first, cell)) = rest.chars().next().zip(cells.last_mut()) {
        let escapes = [("\\\\", "\\"), ("\\|", "|"), ("\\<br>", "<br>"), ("<br>", "\n")];
        let (written, meant) = escapes
            .into_iter()
            .find(|(it, _)| rest.starts_with(it))
            .unwrap_or((&rest[..first.len_utf8()], &rest[..first.len_utf8()]));
        // Markdown would end a cell within backticks too, but whoever typed a pipeline there did not mean that.
        let is_in_code = || cell.matches('`').count() % 2 == 1 && rest.matches('`').count() % 2 == 1;
        if written == "|" && !is_in_code() {
            cells.push(String::new())
        } else {
            cell.push_str(meant)
        }
        rest = &rest[written.len()..];
    }
    cells.pop_if(|last| last.trim().is_empty());
    cells.iter().map(|cell| cell.trim().to_owned()).collect()
}

fn without_title(text: &str) -> &str {
    let title = text.trim_start().strip_prefix('#').filter(|rest| rest.starts_with(char::is_whitespace));
    title.map_or(text, |title| title.split_once('\n').map_or("", |(_, rest)| rest))
}

/// `2026-03-02` or `2026-03-02 14:05`, taken as UTC.
pub fn time(text: &str) -> Option<Timestamp> {
    let text = text.trim_matches(['*', '`', '[', ']']).split_whitespace().collect::<Vec<_>>().join(" ");
    ["", ":00", " 00:00:00"]
        .iter()
        .find_map(|rest| humantime::parse_rfc3339_weak(&format!("{text}{rest}")).ok())
        .map(Timestamp::from)
}

fn minute(saved: &SavedNote) -> String {
    saved.note.at.unwrap_or(saved.added.at).to_string()[..16].replace('T', " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(notes: Vec<Note>) -> Vec<String> {
        notes.into_iter().map(|note| format!("{}: {}", note.kind, note.text)).collect()
    }

    #[test]
    fn a_row_keeps_its_columns_names_even_if_it_is_short_of_cells() {
        let table = "# Falhas\r\n\r\nSó cresce.\r\n\r\n| Data | O que falhou | Lição |\r\n|---|:-:|---|\r\n\
                     | 2026-03-02 | a \\| b | — |\r\n| | | |\r\n\r\n| ontem | c\r\n";

        let notes = read_table(table, NoteKind::Failure);

        assert_eq!(notes[1].at.unwrap().to_string(), "2026-03-02T00:00:00.000Z");
        assert_eq!(
            texts(notes),
            ["failure: Só cresce.", "failure: O que falhou: a | b", "failure: Data: ontem · O que falhou: c"]
        );
    }

    #[test]
    fn each_row_and_item_is_one_note_however_the_table_is_drawn() {
        let file = "# P\n\n\n<!-- só cresce -->\nQuem | Que\n-|-\na | `ls | wc`\nb | c\n\n\n- d\n  e\n- f\n\n\n";

        let notes: Vec<String> = read_table(file, NoteKind::Progress).into_iter().map(|note| note.text).collect();

        assert_eq!(notes, ["Quem: a · Que: `ls | wc`", "Quem: b · Que: c", "d\ne", "f"]);
    }

    #[test]
    fn a_kind_is_kept_whatever_the_time_looks_like() {
        let list = "- 02/03 14h07 · armadilha · a\n- [2026-03-02 14:09] - aprendizado - b\n";

        assert_eq!(texts(read_list(list)), ["trap: a (02/03 14h07)", "lesson: b"]);
    }

    #[test]
    fn a_list_has_kinds_and_keeps_what_it_does_not_understand() {
        let list = "# Canal\n\n- 2026-03-02 14:05 · Armadilha · a · b\n  c\n2026-03-02 14:06 · glossario · d\n* ontem · boato · e\n";

        assert_eq!(texts(read_list(list)), ["trap: a · b\nc", "glossary: d", "fact: ontem · boato · e"]);
    }
}
