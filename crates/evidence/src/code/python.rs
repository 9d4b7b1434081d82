//! Python: pytest and unittest.

use super::{
    SkipKind,
    found::Found,
    steps::{self, Piece},
    tree::Node,
};

pub fn visit(node: Node, found: &mut Found) {
    match node.kind() {
        "class_definition" => found.suite(node.text_of("name"), node),
        "function_definition" => function(node, found),
        "decorator" => found.piece(node.range(), Piece::Action),
        "type" => found.piece(node.range(), Piece::Silent),
        "assert_statement" => {
            found.assertion(node.range());
            if let Some(message) = node.parts().nth(1) {
                found.piece(message.range(), Piece::Silent);
            }
        }
        "with_statement" => muffled(node, found),
        "call" => call(node, found),
        "attribute" | "identifier" => mark(node, found),
        "assignment" if node.text_of("left") == "__test__" && node.text_of("right") == "False" => {
            found.skip(node.range(), SkipKind::Always, scope(node));
        }
        _ => {}
    }
}

fn function(node: Node, found: &mut Found) {
    let Some(body) = node.field("body") else { return };
    let whole = node.parent().filter(|parent| parent.kind() == "decorated_definition").unwrap_or(node);
    if node.ancestors().any(steps::is_function) {
        // It runs only if it is called, as a decorator may do.
        found.hurdles.extend((whole.kind() == node.kind()).then(|| body.range()));
    } else if is_test(node) {
        found.test(node.text_of("name"), whole.range(), body.range());
        found.shadow_namesake(node.field("name").unwrap_or(node).range());
    }
}

fn is_test(function: Node) -> bool {
    let is_fixture = || function.before().any(|above| pattern!(r"\A@[\w.]*fixture\b").is_match(above.text()));
    let is_collected = |class: Node| {
        let name = class.text_of("name");
        name.starts_with("Test") || name.contains("Mixin") || class.field("superclasses").is_some()
    };
    function.text_of("name").starts_with("test")
        && !(function.parent_kind() == "decorated_definition" && is_fixture())
        && function.ancestors().find(|above| above.kind() == "class_definition").is_none_or(is_collected)
}

fn muffled(with: Node, found: &mut Found) {
    let clause = with.parts().next().map_or("", Node::text);
    if pattern!(r"\bsuppress\(|[rR]aises\(\s*(AssertionError|Exception|BaseException)\b").is_match(clause) {
        found.hurdles.extend(with.field("body").map(Node::range));
    }
}

fn call(node: Node, found: &mut Found) {
    let Some(callee) = node.field("function") else { return };
    let name = callee.field("attribute").unwrap_or(callee).text();
    let is_helper = node.parent_kind() == "expression_statement" && pattern!(r"\A_?(check|verify)_").is_match(name);
    match callee.text() {
        "pytest.skip" | "pytest.xfail" | "self.skipTest" | "unittest.SkipTest" | "SkipTest" => {
            found.skip(node.range(), steps::skip_kind(node), scope(node));
        }
        "pytest.importorskip" => found.skip(node.range(), SkipKind::Sometimes, scope(node)),
        "sys.exit" | "os._exit" | "pytest.exit" => steps::exit(node, steps::is_function, found),
        "pytest.raises" | "pytest.warns" | "pytest.fail" | "pytest.deprecated_call" | "raises" | "self.fail" => {
            found.assertion(node.range());
        }
        _ if name.trim_start_matches('_').starts_with("assert") || is_helper => found.assertion(node.range()),
        _ => {}
    }
}

/// `pytest.mark.skip` or `unittest.skipIf`, in a decorator, a row of a table or `pytestmark`.
fn mark(name: Node, found: &mut Found) {
    let marks = pattern!(r"\A(\w+\.){0,2}(skip|skipif|skipIf|skipUnless|xfail|expectedFailure)\z");
    if name.parent_kind() == "attribute" || !marks.is_match(name.text()) {
        return;
    }
    let whole = name.parent().filter(|_| name.role() == "function").unwrap_or(name);
    let has_condition = pattern!(r"\A[\w.]*(if|If|Unless)\(|xfail\(\s*(condition|[\w.]+\s*([,)<>!(]|==))");
    let is_constant = pattern!(r"\A[\w.]*((if|If|xfail)\(\s*(True|1)|Unless\(\s*(False|0))\s*[,)]");
    let is_conditional = has_condition.is_match(whole.text()) && !is_constant.is_match(whole.text());
    let kind = if is_conditional { SkipKind::Sometimes } else { SkipKind::Always };
    let holder = whole.ancestors().find(|above| above.kind() != "list");
    let decorated = || whole.ancestors().find(|above| above.kind() == "decorated_definition").map(Node::range);
    match holder.map(|holder| (holder.kind(), holder)) {
        Some(("decorator", _)) => found.skip(whole.range(), kind, decorated().unwrap_or_default()),
        Some(("keyword_argument", _)) => {
            found.skip(whole.range(), SkipKind::Case, decorated().unwrap_or_else(|| scope(whole)));
        }
        Some(("assignment", holder)) if holder.text_of("left") == "pytestmark" => {
            found.skip(whole.range(), kind, scope(whole));
        }
        _ => {}
    }
}

/// The tests that a statement here holds back: its own, or those of the class or the file that it sets up.
fn scope(node: Node) -> std::ops::Range<usize> {
    let is_set_up = |function: Node| {
        pattern!(r"\A(setUp|setup|asyncSetUp)").is_match(function.text_of("name"))
            || (function.parent_kind() == "decorated_definition"
                && function.before().any(|decorator| decorator.text().contains("autouse=True")))
    };
    let holder = node.ancestors().find(|above| match above.kind() {
        "function_definition" => !is_set_up(*above),
        kind => kind == "class_definition",
    });
    holder.map_or(0..node.file().len(), Node::range)
}
