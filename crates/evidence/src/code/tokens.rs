//! The words of a file, without what a formatter may change: layout, comments, quotation marks, spare parentheses.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
};

use super::{
    tables,
    tree::{Node, Tree},
};

#[derive(Debug, Clone)]
pub struct Token {
    pub kind: TokenKind,
    pub range: Range<usize>,
    /// The same for two tokens that mean the same.
    pub hash: u64,
}

impl Token {
    /// A leading underscore only says that a name is private, or not used.
    pub fn hash_of_name(name: &str) -> u64 {
        hash(&name.trim_start_matches('_'))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    /// A name where it is given a value.
    Binding,
    /// A string, a number, a truth value or null.
    Literal,
    /// An operator, a bracket or a keyword.
    Sign,
    Comma,
}

#[derive(Default)]
pub struct Words {
    pub tokens: Vec<Token>,
    pub comments: Vec<Range<usize>>,
    pub strings: Vec<Range<usize>>,
}

pub fn read(tree: &Tree, text_tables: &[Range<usize>]) -> Words {
    let mut words = Words::default();
    let mut read_to = 0;
    for node in tree.nodes().filter(|node| !node.range().is_empty()) {
        if node.range().start < read_to {
            continue;
        }
        if node.is_comment() {
            words.comments.push(node.range());
        } else if is_string(node) {
            words.string(node, text_tables.binary_search_by_key(&node.range().start, |table| table.start).is_ok());
        } else if node.is_leaf() {
            words.leaf(node);
        } else {
            continue;
        }
        read_to = node.range().end;
    }
    words
}

impl Words {
    /// Imports are not read, so neither is a module's name where it stands in for one: `size::format` is `format`.
    fn leaf(&mut self, node: Node) {
        let last = self.tokens.last().filter(|last| last.range.end == node.range().start);
        let is_qualifier = last.is_some_and(|last| match (&node.file()[last.range.clone()], node.text()) {
            (name, "::") => {
                pattern!(r"\A[a-z]\w*\z").is_match(name)
                    && !pattern!(r"\A[uif](\d+|size)\z").is_match(name)
                    && !node.file()[node.range().end..].starts_with('<')
            }
            ("Assertions" | "Assert", ".") => true,
            _ => false,
        });
        if is_qualifier {
            self.tokens.pop();
        } else {
            self.tokens.extend(token(node));
        }
    }

    fn string(&mut self, node: Node, is_table: bool) {
        self.strings.push(node.range());
        if is_table {
            let row = |range: Range<usize>| {
                let cells: String = node.file()[range.clone()].split_whitespace().collect();
                (!cells.is_empty()).then(|| Token { kind: TokenKind::Literal, range, hash: hash(&cells) })
            };
            self.tokens.extend(tables::lines(node).filter_map(row));
        } else if node.parent_kind() != "expression_statement" {
            let value = match node.kind() {
                "concatenated_string" => node.parts().map(|part| value(part.text())).collect(),
                _ => value(node.text()),
            };
            // A formatter may quote a key, or take its quotation marks away.
            let hash = if node.role() == "key" { hash(&value) } else { hash(&('"', value)) };
            self.tokens.push(Token { kind: TokenKind::Literal, range: node.range(), hash });
        }
    }
}

pub fn is_string(node: Node) -> bool {
    node.is_named()
        && matches!(
            node.kind(),
            "string"
                | "concatenated_string"
                | "template_string"
                | "string_literal"
                | "raw_string_literal"
                | "interpreted_string_literal"
                | "char_literal"
                | "character_literal"
                | "rune_literal"
                | "regex"
        )
}

/// What a string holds, without its quotation marks and the indentation that its lines share.
pub fn value(literal: &str) -> String {
    let quoted = literal.trim_start_matches(|c: char| c.is_ascii_alphabetic()).trim_matches('#');
    let inside = |mark: &&str| quoted.strip_prefix(*mark)?.strip_suffix(*mark);
    let inner = ["\"\"\"", "'''", "\"", "'", "`"].iter().find_map(inside).unwrap_or(literal);
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared = inner.lines().skip(1).filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    let lines = inner.split('\n').enumerate().map(|(number, line)| {
        let cut = if number == 0 {
            0
        } else if line.trim().is_empty() {
            indent(line)
        } else {
            shared.min(indent(line))
        };
        line[cut..].trim_end_matches('\r')
    });
    lines.collect::<Vec<_>>().join("\n").replace("\\'", "'").replace("\\\"", "\"")
}

fn token(node: Node) -> Option<Token> {
    let text = node.text();
    let (kind, hash) = match node.kind() {
        ";" | "\n" | "const" | "let" | "var" | "final" | "mutable_specifier" | "line_continuation" => return None,
        "(" | ")" if node.parent().is_some_and(has_spare_parentheses) => return None,
        "{" | "}" if node.parent().is_some_and(has_spare_braces) => return None,
        "," => (TokenKind::Comma, 0),
        "jsx_text" if text.trim().is_empty() => return None,
        "jsx_text" => (TokenKind::Literal, hash(&text.split_whitespace().collect::<Vec<_>>())),
        "true" | "false" | "none" | "null" | "nil" | "undefined" | "null_literal" => (TokenKind::Literal, hash(&text)),
        _ if text.starts_with(|c: char| c.is_ascii_digit()) => {
            (TokenKind::Literal, hash(&text.replace('_', "").to_ascii_lowercase()))
        }
        kind if kind.contains("identifier") && is_bound(node) => (TokenKind::Binding, Token::hash_of_name(text)),
        kind if kind.contains("identifier") => (TokenKind::Name, Token::hash_of_name(text)),
        ":=" => (TokenKind::Sign, hash(&"=")),
        _ => (TokenKind::Sign, hash(&text)),
    };
    Some(Token { kind, range: node.range(), hash })
}

/// They are not spare in `(a + b) * c`.
fn has_spare_parentheses(node: Node) -> bool {
    let is_operation = |kind: &str| {
        ["binary_", "unary_", "boolean_operator", "not_operator"].iter().any(|start| kind.starts_with(start))
    };
    match node.kind() {
        "parenthesized_expression" => {
            !is_operation(node.parent_kind()) || !node.parts().any(|inner| is_operation(inner.kind()))
        }
        "formal_parameters" | "inferred_parameters" | "tuple_pattern" | "with_clause" => true,
        _ => false,
    }
}

fn has_spare_braces(node: Node) -> bool {
    matches!(node.kind(), "block" | "statement_block")
}

fn is_bound(name: Node) -> bool {
    let is_group = |node: &Node| matches!(node.kind(), "expression_list" | "pattern_list" | "tuple_pattern");
    let target = name.parent().filter(is_group).unwrap_or(name);
    matches!(
        (target.parent_kind(), target.role()),
        ("let_declaration" | "for_expression", "pattern")
            | ("assignment" | "for_statement" | "for_in_statement" | "short_var_declaration" | "range_clause", "left")
            | ("variable_declarator" | "var_spec" | "enhanced_for_statement", "name")
    )
}

fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
