//! Java: JUnit 4 and 5, TestNG, AssertJ, Hamcrest and Mockito's `verify`.

use std::ops::Range;

use super::{
    SkipKind,
    found::Found,
    steps::{self, Piece},
    tables, tokens,
    tree::Node,
};

pub fn visit(node: Node, found: &mut Found) {
    match node.kind() {
        "class_declaration" => {
            found.suite(node.text_of("name"), node);
            skips(node, found);
        }
        "method_declaration" => method(node, found),
        "assert_statement" => found.assertion(node.range()),
        "method_invocation" if node.role() != "object" => call(node, found),
        "object_creation_expression" if matches!(node.text_of("type"), "SkipException" | "TestAbortedException") => {
            found.skip(node.range(), steps::skip_kind(node), scope(node));
        }
        "element_value_pair" if node.text_of("key") == "textBlock" => {
            if let Some(table) = node.field("value").filter(|value| tokens::is_string(*value)) {
                tables::in_text(table, found);
            }
        }
        // `var` may take the place of a type.
        _ if node.role() == "type" && node.parent_kind() == "local_variable_declaration" => {
            found.piece(node.range(), Piece::Silent);
        }
        _ => {}
    }
}

fn method(node: Node, found: &mut Found) {
    let Some(body) = node.field("body").filter(|_| is_test(node)) else { return };
    found.test(node.text_of("name"), node.range(), body.range());
    skips(node, found);
    for option in annotations(node).flat_map(options).filter(|option| option.text_of("key").starts_with("expected")) {
        found.piece(option.range(), Piece::Assertion);
        found.hurdles.push(body.range());
    }
}

fn is_test(method: Node) -> bool {
    let modifiers = method.children().next().filter(|first| first.kind() == "modifiers");
    let has = |modifier| modifiers.is_some_and(|modifiers| modifiers.children().any(|one| one.kind() == modifier));
    let class = method.ancestors().nth(1);
    let is_of_junit_3 = method.text_of("name").starts_with("test")
        && class.is_some_and(|class| class.text_of("superclass").ends_with("TestCase"));
    // TestNG's `@Test` on a class makes a test of each public method.
    let is_of_testng = annotations(method).next().is_none()
        && class.is_some_and(|class| annotations(class).take(16).any(|annotation| name(annotation) == "Test"));
    let is_marked = annotations(method).map(name).any(marks_a_test);
    !has("private") && (is_marked || (has("public") && (is_of_junit_3 || is_of_testng)))
}

/// A project's own annotation, such as `@SlowTest`, counts too. TestNG's `@BeforeTest` does not.
fn marks_a_test(annotation: &str) -> bool {
    pattern!(r"(Test|TestFactory|TestTemplate|Theory)\z").is_match(annotation)
        && !matches!(annotation, "BeforeTest" | "AfterTest")
}

fn annotations(declaration: Node) -> impl Iterator<Item = Node> {
    declaration.children().take(1).filter(|first| first.kind() == "modifiers").flat_map(Node::parts)
}

fn name<'a>(annotation: Node<'a>) -> &'a str {
    annotation.text_of("name").rsplit('.').next().unwrap_or_default()
}

fn options(annotation: Node) -> impl Iterator<Item = Node> {
    annotation.field("arguments").into_iter().flat_map(Node::parts)
}

fn skips(declaration: Node, found: &mut Found) {
    for annotation in annotations(declaration) {
        let is_off = |option: Node| option.text_of("key") == "enabled" && option.text_of("value") == "false";
        let kind = match name(annotation) {
            "Disabled" | "Ignore" => SkipKind::Always,
            "Test" if options(annotation).any(is_off) => SkipKind::Always,
            other if other.starts_with("Disabled") || other.starts_with("Enabled") => SkipKind::Sometimes,
            _ => continue,
        };
        found.skip(annotation.range(), kind, declaration.range());
    }
}

/// The last call of a chain, which is named by its first: `assertThat` in `assertThat(a).isEqualTo(b)`.
fn call(node: Node, found: &mut Found) {
    let links = std::iter::successors(Some(node), |link| link.field("object"));
    let first = links.take_while(|link| link.kind() == "method_invocation").last().unwrap_or(node);
    let name = first.text_of("name");
    if pattern!(r"\A(assume(True|False|That|NotNull|NoException)|abort)\z").is_match(name) && is_static(first) {
        let is_constant = pattern!(r"assumeTrue\(false|assumeFalse\(true|abort\(").is_match(first.text());
        found.skip(node.range(), if is_constant { steps::skip_kind(node) } else { SkipKind::Sometimes }, scope(node));
    } else if name.starts_with("assert")
        || node.text_of("name") == "andExpect"
        || (is_static(first) && pattern!(r"\A(fail\z|verify|expectThrows)").is_match(name))
    {
        found.assertion(node.range());
    } else if name == "exit" && first.text_of("object") == "System" {
        steps::exit(node, steps::is_function, found);
    }
}

fn is_static(call: Node) -> bool {
    call.field("object").is_none_or(|object| pattern!(r"\A(org\.[\w.]+\.)?(Ass\w+|Mockito)\z").is_match(object.text()))
}

/// The method around a call or, if that sets up the tests of a class, the class.
fn scope(node: Node) -> Range<usize> {
    let holder = node.ancestors().find(|above| match above.kind() {
        "method_declaration" => !annotations(*above).any(|annotation| name(annotation).starts_with("Before")),
        kind => kind == "class_declaration",
    });
    holder.map(Node::range).unwrap_or_default()
}
