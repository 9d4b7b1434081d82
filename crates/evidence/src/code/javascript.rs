//! JavaScript and TypeScript: Jest, Vitest, Mocha, `node:test`, AVA, tape and Playwright.

use super::{
    SkipKind,
    found::Found,
    steps::{self, Piece},
    tables, tokens,
    tree::Node,
};

const TESTS: [&str; 7] = ["it", "test", "specify", "xit", "xtest", "xspecify", "fit"];
const SUITES: [&str; 6] = ["describe", "context", "suite", "xdescribe", "xcontext", "fdescribe"];
const MODIFIERS: &str =
    "only skip todo fixme fail fails failing ignore skipIf runIf if each for concurrent sequential serial parallel";
/// The methods of `t` in AVA and tape, and what `node:assert` exports.
const CHECKS: &str = "\
    is not ok notOk true false truthy falsy equal equals notEqual strictEqual notStrictEqual deepEqual notDeepEqual \
    deepStrictEqual same like throws throwsAsync notThrows doesNotThrow rejects regex match snapshot fail error";

pub fn visit(node: Node, found: &mut Found) {
    let is_within_a_chain = matches!(node.role(), "function" | "object");
    match node.kind() {
        "call_expression" | "member_expression" if !is_within_a_chain => call(node, found),
        "function_declaration" | "arrow_function" | "function_expression" if may_not_run(node) => {
            found.hurdles.extend(node.field("body").map(Node::range));
        }
        "type_arguments" if !node.parent().is_some_and(|call| call.text().starts_with("expectTypeOf")) => {
            found.piece(node.range(), Piece::Silent);
        }
        _ => {}
    }
}

/// A function that is only given a name within another, or is left to a timer.
fn may_not_run(function: Node) -> bool {
    let is_named = function.kind() == "function_declaration" || function.parent_kind() == "variable_declarator";
    let caller = function.parent().filter(|list| list.kind() == "arguments").and_then(Node::parent);
    (is_named && function.ancestors().any(steps::is_function))
        || caller.is_some_and(|call| call.text_of("function") == "setTimeout")
}

fn call(node: Node, found: &mut Found) {
    let names = chain(node);
    let arguments: Vec<Node> = node.field("arguments").into_iter().flat_map(Node::parts).collect();
    let is_declaration = arguments.first().is_some_and(|first| tokens::is_string(*first))
        || arguments.iter().skip(1).any(|argument| steps::is_function(*argument));
    let are_modifiers = |names: &[&str]| names.iter().all(|name| listed(MODIFIERS, name));
    match names[..] {
        ["test", "describe", ref rest @ ..] if is_declaration && are_modifiers(rest) => {
            suite(node, &names, &arguments, found);
        }
        [first, ref rest @ ..] if is_declaration && SUITES.contains(&first) && are_modifiers(rest) => {
            suite(node, &names, &arguments, found);
        }
        ["t" | "Deno" | "QUnit", "test", ref rest @ ..] if is_declaration && are_modifiers(rest) => {
            test(node, &names, &arguments, found);
        }
        [first, ref rest @ ..] if is_declaration && TESTS.contains(&first) && are_modifiers(rest) => {
            test(node, &names, &arguments, found);
        }
        ["test" | "t" | "this" | "ctx" | "context" | "testInfo", "skip" | "todo" | "fixme"] | ["test", "fail"] => {
            let has_condition =
                arguments.first().is_some_and(|first| !tokens::is_string(*first) && first.text() != "true");
            let kind = if has_condition { SkipKind::Sometimes } else { steps::skip_kind(node) };
            found.skip(node.range(), kind, scope(node));
        }
        ["process", "exit"] => steps::exit(node, |_| false, found),
        _ if is_assertion(node, &names) => {
            // Without its `await`, an assertion on a promise fails nothing.
            found.assertion(node.parent().filter(|parent| parent.kind() == "await_expression").unwrap_or(node).range());
        }
        _ => {}
    }
}

/// `expect`, `not` and `toBe` for `expect(a).not.toBe(b)`.
fn chain<'a>(node: Node<'a>) -> Vec<&'a str> {
    let links = std::iter::successors(Some(node), |link| link.field("function").or(link.field("object")));
    let name = |link: Node<'a>| link.field("property").or(link.is_leaf().then_some(link)).map_or("", Node::text);
    let mut names: Vec<&str> = links.filter(|link| link.kind() != "call_expression").map(name).collect();
    names.reverse();
    names
}

fn is_assertion(node: Node, names: &[&str]) -> bool {
    let is_statement = node.parent_kind() == "expression_statement";
    match names {
        _ if node.kind() == "member_expression" && !is_statement => false,
        // `expect.any(Number)` is a value within an assertion.
        ["expect", helper, ..] if node.text().starts_with("expect.") => {
            matches!(*helper, "soft" | "poll" | "assertions" | "hasAssertions" | "fail" | "unreachable")
        }
        ["t", check] => listed(CHECKS, check),
        [check] if is_statement && (listed(CHECKS, check) || pattern!(r"\A(check|verify)").is_match(check)) => true,
        [first, ..] if pattern!(r"\A(expect|assert)([A-Z]|\z)").is_match(first) => true,
        _ => names.iter().skip(1).any(|name| matches!(*name, "should" | "expect" | "assert")),
    }
}

fn suite(node: Node, names: &[&str], arguments: &[Node], found: &mut Found) {
    found.suite(&title(arguments), node);
    found.piece(node.range(), Piece::Frame);
    modifiers(node, names, arguments, found);
}

fn test(node: Node, names: &[&str], arguments: &[Node], found: &mut Found) {
    let function = arguments.iter().skip(1).find(|argument| steps::is_function(**argument));
    let last = arguments.get(1..).and_then(<[_]>::last).copied();
    let body = function.and_then(|function| function.field("body")).or(last);
    found.test(&title(arguments), node.range(), body.map_or(node.range().end..node.range().end, Node::range));
    match body {
        Some(body) => found.piece(body.range(), Piece::Action),
        None if names.len() == 1 => found.skip(node.range(), SkipKind::Always, node.range()),
        None => {}
    }
    modifiers(node, names, arguments, found);
}

fn title(arguments: &[Node]) -> String {
    arguments.first().map(|first| tokens::value(first.text())).unwrap_or_default()
}

/// What `xit`, `it.skip`, `it.each` and `{ skip: true }` say.
fn modifiers(node: Node, names: &[&str], arguments: &[Node], found: &mut Found) {
    let Some(callee) = node.field("function") else { return };
    let table = callee.field("arguments");
    if let Some(table) = table.filter(|table| table.kind() == "template_string") {
        tables::in_text(table, found);
    }
    let is_constant = callee.text().ends_with("skipIf(true)") || callee.text().ends_with("runIf(false)");
    if let Some(kind) = names.iter().filter_map(|name| skip_kind(name)).max() {
        let is_table = names.last().is_some_and(|last| matches!(*last, "each" | "for"));
        let mark = callee.field("function").filter(|_| is_table).unwrap_or(callee);
        found.skip(mark.range(), if is_constant { SkipKind::Always } else { kind }, node.range());
    }
    for option in arguments.iter().filter(|argument| argument.kind() == "object").flat_map(|options| options.parts()) {
        let kind = match (skip_kind(option.text_of("key")), option.field("value")) {
            (Some(kind), Some(value)) if value.text() == "true" || tokens::is_string(value) => kind,
            (Some(_), Some(value)) if value.text() != "false" => SkipKind::Sometimes,
            _ => continue,
        };
        found.skip(option.range(), kind, node.range());
    }
}

fn skip_kind(name: &str) -> Option<SkipKind> {
    match name {
        "only" | "fit" | "fdescribe" => Some(SkipKind::Others),
        "skipIf" | "runIf" | "if" => Some(SkipKind::Sometimes),
        "skip" | "todo" | "fixme" | "fail" | "fails" | "failing" | "ignore" => Some(SkipKind::Always),
        "xit" | "xtest" | "xspecify" | "xdescribe" | "xcontext" => Some(SkipKind::Always),
        _ => None,
    }
}

/// The nearest test or suite around a call, or else the file.
fn scope(node: Node) -> std::ops::Range<usize> {
    let declares = |call: &Node| {
        let callee = call.text_of("function");
        pattern!(r"\A(t\.)?(it|test|specify|describe|context|suite)\b").is_match(callee)
            && !pattern!(r"\Atest\.(before|after|step)").is_match(callee)
    };
    node.ancestors()
        .filter(|above| above.kind() == "call_expression")
        .find(declares)
        .map_or(0..node.file().len(), Node::range)
}

fn listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|entry| entry == name)
}
