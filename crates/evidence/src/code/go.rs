//! Go: the `testing` package with its subtests, and testify.

use super::{
    SkipKind,
    found::Found,
    steps::{self, Piece},
    tokens,
    tree::Node,
};

pub fn visit(node: Node, found: &mut Found) {
    match node.kind() {
        "function_declaration" | "method_declaration" => {
            let name = node.text_of("name");
            let is_test = pattern!(r"\A(Test|Fuzz|Example)([^a-z]|\z)").is_match(name) && name != "TestMain";
            if let Some(body) = node.field("body").filter(|_| is_test) {
                found.test(name, node.range(), body.range());
                found.suite(name, node);
            }
        }
        "call_expression" => call(node, found),
        // A table's rows may gain a field that the old ones leave out.
        "struct_type" => found.piece(node.range(), Piece::Silent),
        "comment" if node.parent_kind() == "source_file" && node.text().starts_with("//go:build ") => {
            let is_never = node.text().trim_end().ends_with(" ignore");
            found.skip(
                node.range(),
                if is_never { SkipKind::Always } else { SkipKind::Sometimes },
                0..node.file().len(),
            );
        }
        _ => {}
    }
}

fn call(node: Node, found: &mut Found) {
    let Some(callee) = node.field("function") else { return };
    let (receiver, name) = (callee.text_of("operand"), callee.field("field").unwrap_or(callee).text());
    let arguments: Vec<Node> = node.field("arguments").into_iter().flat_map(Node::parts).collect();
    let is_on_the_test = matches!(receiver, "t" | "tb" | "tt" | "f") || receiver.ends_with(".T()");
    match name {
        "Run" => subtest(node, &arguments, found),
        "Skip" | "Skipf" | "SkipNow" if is_on_the_test => {
            let scope = node.ancestors().find(|above| is_test_or_function(*above)).map(Node::range);
            found.skip(node.range(), steps::skip_kind(node), scope.unwrap_or_default());
        }
        "Error" | "Errorf" | "Fatal" | "Fatalf" | "Fail" | "FailNow" if is_on_the_test => failure(node, found),
        "Log" | "Logf" | "Parallel" | "Helper" if is_on_the_test => found.piece(node.range(), Piece::Silent),
        "Exit" if receiver == "os" => steps::exit(node, steps::is_function, found),
        _ if is_assertion(node, receiver, name, &arguments) => found.assertion(node.range()),
        _ => {}
    }
}

/// One that is named by a variable is a row of its parent's table.
fn subtest(node: Node, arguments: &[Node], found: &mut Found) {
    if let [name, function] = arguments
        && let Some(body) = function.field("body").filter(|_| tokens::is_string(*name))
    {
        let name = tokens::value(name.text());
        found.test(&name, node.range(), body.range());
        found.suite(&name, node);
    }
}

fn is_test_or_function(node: Node) -> bool {
    match node.kind() {
        "func_literal" => node.before().take(2).any(tokens::is_string),
        _ => steps::is_function(node),
    }
}

/// What `t.Errorf` checks is the condition that leads to it.
fn failure(call: Node, found: &mut Found) {
    let branch = call.ancestors().find(|above| above.kind() == "block").filter(|block| block.role() == "consequence");
    let choice = branch.and_then(Node::parent);
    match choice.and_then(|choice| Some(choice.range().start..choice.field("condition")?.range().end)) {
        Some(condition) => {
            found.assertion_that_claims(call.range(), condition);
            found.piece(call.range(), Piece::Silent);
        }
        None => {
            found.assertion(call.range());
            found.piece(call.field("arguments").map(Node::range).unwrap_or_default(), Piece::Silent);
        }
    }
}

fn is_assertion(call: Node, receiver: &str, name: &str, arguments: &[Node]) -> bool {
    let is_statement = call.parent_kind() == "expression_statement";
    let is_given_the_test = arguments.first().is_some_and(|first| first.text() == "t");
    let of_a_suite =
        pattern!(r"\A((Not|No)?(Equal|Nil|Error|Contains|Empty|Zero)\w*|True|False|Len|Greater\w*|Less\w*)\z");
    matches!(receiver, "assert" | "require")
        || (is_statement && pattern!(r"\A(\w+\.(Require|Assert)\(\)\z|(g\.)?Expect\()").is_match(receiver))
        || (is_statement && matches!(receiver, "s" | "suite" | "is") && of_a_suite.is_match(name))
        || (is_statement && is_given_the_test && pattern!(r"(?i)\A(assert|check|verify|expect|require)").is_match(name))
}
