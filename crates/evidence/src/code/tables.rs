//! Tells a table of cases, which may grow, from any other list, which is one value.

use std::{collections::HashSet, ops::Range};

use super::{
    found::Found,
    steps::{Piece, is_statement},
    tree::Node,
};

/// How much of a statement is read to learn what its list is for.
const LONGEST_LEAD: usize = 200;

pub struct Tables<'a> {
    /// The names that the file loops over.
    iterated: HashSet<&'a str>,
    /// The fields by which Go names the subtest of each row.
    labels: HashSet<&'a str>,
}

impl<'a> Tables<'a> {
    pub fn of(text: &'a str) -> Self {
        let loops = pattern!(
            r#"(?x-u) \bfor\b [\w\ ,()\[\]{}&<>.]{1,80}? (?:\ in\ |\ of\ |:=\ range\ |\ :\ )
                (?: enumerate\( | Object\.entries\( | & | self\. )? (\w+)
            | (\w+) \.forEach\b
            | \.(?:each|for|expand)\( (\w+)
            | parametrize\( \s* ["'(\[] [\w\s,"']* [)\]]? , \s* (\w+)"#
        );
        let names = |pattern: &regex::Regex| {
            pattern
                .captures_iter(text)
                .filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_str()))
                .collect()
        };
        Self { iterated: names(loops), labels: names(pattern!(r"\.Run\(\w+\.(\w+),")) }
    }

    pub fn visit(&self, node: Node, found: &mut Found) {
        if is_list(node) && self.is_table(node) {
            for row in split(node, ",") {
                found.piece(row, Piece::Case);
            }
        } else if self.is_label(node) {
            found.piece(node.range(), Piece::Silent);
        }
    }

    /// A row with another name is the same case.
    fn is_label(&self, node: Node) -> bool {
        match node.kind() {
            "keyed_element" => node.parts().next().is_some_and(|key| self.labels.contains(key.text())),
            "keyword_argument" if matches!(node.text_of("name"), "id" | "ids") => {
                node.ancestors().nth(1).is_some_and(|call| call.text().starts_with("pytest."))
            }
            _ => false,
        }
    }

    fn is_table(&self, list: Node) -> bool {
        let starts_a_lead = |above: &Node| is_statement(*above) || matches!(above.kind(), "decorator" | "annotation");
        let Some(statement) = list.ancestors().find(starts_a_lead) else { return false };
        let (file, start) = (list.file(), statement.range().start);
        let end = file.floor_char_boundary(list.range().start.min(start + LONGEST_LEAD));
        let lead = file.get(start..end).unwrap_or_default();
        let name = pattern!(r"(?-u)\A[\w<>\[\], .]*?(\w+)\s*(?::[\w\s&'<>\[\](),;.|:]*)?=").captures(lead);
        let name = name.and_then(|found| found.get(1)).map_or("", |name| name.as_str());
        pattern!(r"(?-u)\A(for\b|@)|\.(each|for)\b|\]struct\b|\Areturn (new Object\[\]\[\]|Stream\.of)").is_match(lead)
            || file.get(list.range().end..).is_some_and(|rest| rest.trim_start_matches(')').starts_with(".forEach"))
            || self.iterated.contains(name)
            || pattern!(r"(?i-u)(cases|tests|table|examples|vectors|scenarios|params)$").is_match(name)
    }
}

fn is_list(node: Node) -> bool {
    match node.kind() {
        "array"
        | "object"
        | "list"
        | "tuple"
        | "set"
        | "dictionary"
        | "array_expression"
        | "literal_value"
        | "array_initializer"
        | "element_value_array_initializer" => true,
        "token_tree" => node.text().starts_with('['),
        "argument_list" => node.parent().is_some_and(|call| matches!(call.text_of("name"), "of" | "asList")),
        _ => false,
    }
}

/// The stretches between a node's brackets that a separator parts.
pub fn split(node: Node, separator: &str) -> Vec<Range<usize>> {
    let children: Vec<Node> = node.children().filter(|child| !child.is_comment()).collect();
    let inner = children.get(1..children.len().saturating_sub(1)).unwrap_or_default();
    let span = |run: &[Node]| Some(run.first()?.range().start..run.last()?.range().end);
    inner.split(|child| child.kind() == separator).filter_map(span).collect()
}

/// Notes a string that holds a row on each line.
pub fn in_text(string: Node, found: &mut Found) {
    found.text_tables.push(string.range());
    for line in lines(string) {
        found.piece(line, Piece::Case);
    }
}

pub fn lines(string: Node) -> impl Iterator<Item = Range<usize>> {
    string.text().split_inclusive('\n').scan(string.range().start, |start, line| {
        let range = *start..*start + line.len();
        *start = range.end;
        Some(range)
    })
}
