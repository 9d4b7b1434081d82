//! Blanks out HTML comments, so that nothing in one is read as part of the spec.

use std::ops::Range;

use super::{
    inline,
    lines::{self, Fence},
};

/// A text with spaces in place of its comments. Every other byte is where it was.
pub struct Uncommented {
    pub text: String,
    pub comments: Vec<Range<usize>>,
}

impl Uncommented {
    pub fn new(source: &str) -> Self {
        let comments = find(source);
        let mut text = String::with_capacity(source.len());
        for comment in &comments {
            text.push_str(&source[text.len()..comment.start]);
            text.extend(source[comment.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        }
        text.push_str(&source[text.len()..]);
        Self { text, comments }
    }
}

fn find(source: &str) -> Vec<Range<usize>> {
    let Some(last_close) = source.rfind("-->") else { return Vec::new() };
    let mut comments: Vec<Range<usize>> = Vec::new();
    let mut fence: Option<Fence> = None;
    let mut read_to = 0;
    for line in lines::split(source) {
        let place = inline::range(source, line);
        if let Some(open) = fence {
            fence = fence.filter(|_| !open.is_closed_by(line));
        } else if place.start >= read_to && Fence::opened_by(line).is_some() {
            fence = Fence::opened_by(line);
        } else if place.end > read_to {
            let prose = inline::prose(&source[place.start.max(read_to)..place.end]);
            for (_, opening) in prose.iter().flat_map(|part| part.match_indices("<!--")) {
                let start = inline::range(source, opening).start;
                if (read_to..last_close).contains(&start)
                    && let Some(length) = source[start..].find("-->")
                {
                    read_to = start + length + "-->".len();
                    comments.push(start..read_to);
                }
            }
        }
    }
    comments
}
