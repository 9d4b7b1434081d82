//! Rust: `#[test]` and its kin, such as `#[tokio::test]` and `#[rstest]`, also inline and within macros.

use std::ops::Range;

use super::{
    SkipKind,
    found::Found,
    steps::{self, Piece},
    tables,
    tree::Node,
};

pub fn visit(node: Node, found: &mut Found) {
    match node.kind() {
        "attribute_item" => {
            let piece = match node.text() {
                text if pattern!(r"\A#\[\s*(case|test_case)\b").is_match(text) => Piece::Case,
                text if expects_a_panic(text) => Piece::Assertion,
                _ => Piece::Silent,
            };
            found.piece(node.range(), piece);
        }
        "inner_attribute_item" => inner_attribute(node, found),
        "token_tree" => within_macro(node, found),
        "call_expression" => call(node, found),
        "line_comment" | "block_comment" => {}
        _ if steps::is_statement(node) => item(node, found),
        _ => {}
    }
}

fn item(node: Node, found: &mut Found) {
    let above = node.before().take_while(|above| above.kind() == "attribute_item" || above.is_comment());
    let attributes: Vec<Node> = above.filter(|above| !above.is_comment()).collect();
    let range = attributes.last().unwrap_or(&node).range().start..node.range().end;
    let is_test = node.kind() == "function_item" && attributes.iter().any(|above| marks_a_test(above.text()));
    if is_test || attributes.iter().any(|above| is_only_for_tests(above.text())) {
        found.inline_tests.push(range.clone());
    }
    match (node.kind(), node.field("body")) {
        ("mod_item", Some(_)) => found.suite(node.text_of("name"), node),
        ("function_item", Some(body)) if is_test => {
            found.test(node.text_of("name"), range, body.range());
            found.piece(node.range(), Piece::Frame);
            found.hurdles.extend(attributes.iter().any(|above| expects_a_panic(above.text())).then(|| body.range()));
        }
        // A function within a function runs only if it is called.
        ("function_item", Some(body)) if node.parent_kind() == "block" => found.hurdles.push(body.range()),
        _ => {}
    }
    for attribute in attributes {
        match skip_kind(attribute.text()) {
            Some(_) if node.parent_kind() == "block" => found.hurdles.push(node.range()),
            Some(kind) if is_test || node.kind() == "mod_item" => found.skip(attribute.range(), kind, node.range()),
            _ => {}
        }
    }
}

/// `#[should_panic]` asserts something, and turns the failure of any other assertion into a pass.
fn expects_a_panic(attribute: &str) -> bool {
    attribute.starts_with("#[should_panic")
}

fn inner_attribute(node: Node, found: &mut Found) {
    let Some(scope) = node.parent().map(Node::range) else { return };
    found.piece(node.range(), Piece::Silent);
    if is_only_for_tests(node.text()) {
        found.inline_tests.push(scope.clone());
    }
    if let Some(kind) = skip_kind(node.text()) {
        found.skip(node.range(), kind, scope);
    }
}

fn marks_a_test(attribute: &str) -> bool {
    pattern!(r"\A#\[\s*(\w+::)*(test|rstest|test_case|test_matrix|quickcheck|proptest|wasm_bindgen_test)\s*[(\]]")
        .is_match(attribute)
}

fn is_only_for_tests(attribute: &str) -> bool {
    pattern!(r"\A#!?\[\s*cfg\(\s*(test\s*\)|all\(([^()]*,)?\s*test\s*[,)])").is_match(attribute)
}

fn skip_kind(attribute: &str) -> Option<SkipKind> {
    if pattern!(r"\A#!?\[\s*(ignore\b|cfg\((all\(test,\s*)?(any\(\)|false|FALSE|not\(test\)))").is_match(attribute) {
        return Some(SkipKind::Always);
    }
    let is_conditional = pattern!(r"(?s)\A#!?\[\s*(cfg\(|cfg_attr\(.*,\s*ignore\b)").is_match(attribute);
    (is_conditional && !pattern!(r"\A#!?\[\s*cfg\(\s*test\s*\)").is_match(attribute)).then_some(SkipKind::Sometimes)
}

fn call(node: Node, found: &mut Found) {
    let Some(callee) = node.field("function") else { return };
    let name = callee.field("field").or(callee.field("name")).unwrap_or(callee).text();
    let is_helper = callee.kind() == "identifier" && node.parent_kind() == "expression_statement";
    if name.starts_with("assert") || (is_helper && pattern!(r"\A(check|verify|expect)").is_match(name)) {
        // In `command.assert().success()` the rest of the chain says what is checked.
        let chain = node.ancestors().take_while(|above| matches!(above.kind(), "field_expression" | "call_expression"));
        found.assertion(chain.last().unwrap_or(node).range());
    } else if callee.text().ends_with("process::exit") {
        steps::exit(node, |_| false, found);
    }
}

/// The grammar leaves a macro's arguments as tokens, in which `proptest!` has whole tests.
fn within_macro(tokens: Node, found: &mut Found) {
    let mut before = tokens.before();
    if let (Some("!"), Some(name)) = (before.next().map(Node::text), before.next()) {
        assertion(name, tokens, found);
    }
    if tokens.text().starts_with('{') {
        let is_body = |part: &Node| part.text().starts_with('{');
        let mut first_attribute = None;
        for part in tokens.children() {
            let rest = part.file().get(part.range().start..).unwrap_or_default();
            if part.text() == "#" && marks_a_test(rest) {
                first_attribute = Some(part);
            } else if let Some(attribute) = first_attribute.take_if(|_| part.text() == "fn")
                && let (Some(name), Some(body)) = (part.after().next(), part.after().take(32).find(is_body))
            {
                found.test(name.text(), attribute.range().start..body.range().end, body.range());
                for statement in tables::split(body, ";") {
                    found.piece(statement, Piece::Action);
                }
            }
        }
    }
}

fn assertion(name: Node, arguments: Node, found: &mut Found) {
    let checked = match name.text().rsplit("::").next().unwrap_or_default() {
        "panic" | "unreachable" => 0,
        "assert" | "debug_assert" | "prop_assert" => 1,
        "assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne" | "prop_assert_eq" | "prop_assert_ne" => 2,
        other if other.contains("assert") => usize::MAX,
        _ => return,
    };
    found.assertion(name.range().start..arguments.range().end);
    if let Some(message) = message(arguments, checked) {
        found.piece(message, Piece::Silent);
    }
}

/// From the first string that follows the checked arguments. A comma in `f::<A, B>()` may come before that.
fn message(arguments: Node, checked: usize) -> Option<Range<usize>> {
    let mut rest = tables::split(arguments, ",").into_iter().skip(checked);
    let first = rest.find(|argument| arguments.file()[argument.clone()].starts_with('"'))?;
    Some(first.start..arguments.range().end - 1)
}
