//! Cuts code into the steps by which two versions of a test are compared: statements, assertions and rows of tables.

use std::{cmp::Reverse, ops::Range};

use super::{
    SkipKind, Test, Token, TokenKind,
    found::{Exit, Found},
    tree::Node,
};

#[derive(Debug, Clone)]
pub struct Step {
    pub kind: StepKind,
    pub range: Range<usize>,
    /// Without those of the steps within it.
    pub tokens: Vec<Token>,
    /// The innermost test that holds it, as an index of [`super::Contents::tests`].
    pub test: Option<usize>,
    /// How many conditions, `catch`es and early returns stand between the start of the file and its failure.
    pub hurdles: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum StepKind {
    Action,
    /// A row of a table of cases.
    Case,
    Assertion,
}

/// A stretch of text that claims its tokens. Of two with one range, the later kind does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    Action,
    Case,
    /// A test's name and signature, which say nothing of what it checks.
    Frame,
    Assertion,
    /// Neither does this, nor anything in it: an import, a type, the message of a failure.
    Silent,
}

/// Notes what the languages have in common.
pub fn visit(node: Node, found: &mut Found) {
    if is_statement(node) {
        found.piece(node.range(), Piece::Action);
    }
    match node.kind() {
        "import_statement"
        | "import_from_statement"
        | "future_import_statement"
        | "import_declaration"
        | "use_declaration"
        | "package_declaration"
        | "package_clause"
        | "type_annotation" => {
            found.piece(node.range(), Piece::Silent);
        }
        "return_statement" | "return_expression" => exit(node, is_function, found),
        "continue_statement" | "continue_expression" => exit(node, is_loop, found),
        _ if is_branch(node) => found.hurdles.push(node.range()),
        _ => {}
    }
}

/// Notes a way out of the nearest ancestor that `is_left`.
pub fn exit(node: Node, is_left: fn(Node) -> bool, found: &mut Found) {
    let Some(block) = node.ancestors().find(|above| is_block(*above) || is_branch(*above)) else { return };
    found.exits.push(Exit {
        lead_up: block.range().start..node.range().end,
        is_in_branch: is_conditional(node),
        leaves: node.ancestors().find(|above| is_left(*above)).map_or(node.file().len(), |left| left.range().end),
    });
}

/// What a call such as `t.Skip()` does, by where it stands.
pub fn skip_kind(call: Node) -> SkipKind {
    if is_conditional(call) { SkipKind::Sometimes } else { SkipKind::Always }
}

fn is_conditional(node: Node) -> bool {
    let is_handler = |above: Node| matches!(above.kind(), "except_clause" | "catch_clause");
    node.ancestors().take_while(|above| !is_function(*above)).any(|above| is_branch(above) || is_handler(above))
}

pub fn is_statement(node: Node) -> bool {
    node.parent().is_some_and(is_block) && !node.is_comment()
}

pub fn is_function(node: Node) -> bool {
    matches!(
        node.kind(),
        "function_item"
            | "closure_expression"
            | "function_definition"
            | "lambda"
            | "function_declaration"
            | "function_expression"
            | "arrow_function"
            | "method_definition"
            | "method_declaration"
            | "func_literal"
            | "lambda_expression"
    ) && node.is_named()
}

fn is_block(node: Node) -> bool {
    matches!(
        node.kind(),
        "source_file"
            | "module"
            | "program"
            | "block"
            | "statement_block"
            | "statement_list"
            | "declaration_list"
            | "class_body"
            | "constructor_body"
    )
}

fn is_loop(node: Node) -> bool {
    matches!(
        node.kind(),
        "for_statement" | "for_in_statement" | "enhanced_for_statement" | "for_expression" | "loop_expression"
    ) || node.kind().starts_with("while_")
}

fn is_branch(node: Node) -> bool {
    let is_body = node.role() == "body";
    let Some(parent) = node.parent() else { return false };
    match node.role() {
        "consequence" => true,
        // In a chain of `else if`, each branch counts for itself.
        "alternative" => !pattern!(r"\A(else\s+if|elif|if)\b").is_match(node.text()),
        _ if is_body && parent.kind().starts_with("try_") => {
            node.after().any(|handler| matches!(handler.kind(), "except_clause" | "catch_clause"))
        }
        _ if is_body && is_loop(parent) => {
            let header = node.file().get(parent.range().start..node.range().start).unwrap_or_default();
            parent.kind().starts_with("while_") || pattern!(r"\b(in|of) (\[\]|\(\)|0\.\.0|range\(0\))").is_match(header)
        }
        "right" => matches!(parent.text_of("operator"), "&&" | "||" | "and" | "or"),
        _ => false,
    }
}

/// Gives each token to the innermost piece that holds it.
pub fn gather(
    tokens: Vec<Token>,
    mut pieces: Vec<(Range<usize>, Piece)>,
    tests: &[Test],
    hurdles: &[Range<usize>],
) -> Vec<Step> {
    pieces.sort_by_key(|(range, piece)| (range.start, Reverse(range.end), *piece));
    pieces.dedup();
    let mut owned = vec![Vec::new(); pieces.len()];
    let (mut open, mut next) = (Vec::<usize>::new(), 0);
    for token in tokens {
        let at = token.range.start;
        while open.pop_if(|index| pieces[*index].0.end <= at).is_some() {}
        while let Some((range, piece)) = pieces.get(next).filter(|(range, _)| range.start <= at) {
            let is_absorbed = matches!(
                (open.last().map(|&index| pieces[index].1), piece),
                (Some(Piece::Silent), _) | (Some(Piece::Assertion | Piece::Case), Piece::Case)
            );
            open.extend((at < range.end && !is_absorbed).then_some(next));
            next += 1;
        }
        // The commas between rows would make a statement differ by the length of its table.
        if let Some(&index) = open.last().filter(|_| token.kind != TokenKind::Comma) {
            owned[index].push(token);
        }
    }
    let mut steps: Vec<Step> = pieces.into_iter().zip(owned).filter_map(step).collect();
    place(&mut steps, tests, hurdles);
    steps
}

fn step(((range, piece), tokens): ((Range<usize>, Piece), Vec<Token>)) -> Option<Step> {
    let kind = match piece {
        Piece::Action if tokens.iter().any(|token| token.kind != TokenKind::Sign) => StepKind::Action,
        Piece::Case if !tokens.is_empty() => StepKind::Case,
        Piece::Assertion if !tokens.is_empty() => StepKind::Assertion,
        _ => return None,
    };
    Some(Step { kind, range, tokens, test: None, hurdles: 0 })
}

fn place(steps: &mut [Step], tests: &[Test], hurdles: &[Range<usize>]) {
    let (mut starts, mut ends): (Vec<_>, Vec<_>) = hurdles.iter().map(|range| (range.start, range.end)).unzip();
    starts.sort_unstable();
    ends.sort_unstable();
    let (mut open, mut next) = (Vec::<usize>::new(), 0);
    for step in steps {
        let at = step.range.start;
        while tests.get(next).is_some_and(|test| test.range.start <= at) {
            open.push(next);
            next += 1;
        }
        while open.pop_if(|index| tests[*index].range.end <= at).is_some() {}
        step.test = open.last().copied();
        step.hurdles =
            starts.partition_point(|&start| start <= at).saturating_sub(ends.partition_point(|&end| end <= at));
    }
}
