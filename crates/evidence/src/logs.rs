//! Turns what a command printed into text: escape codes become colours, and nothing else of them is kept.

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};
use proofboard_domain::logs::{Colour, LogLine, Span};

/// The lines that a terminal would be left with: of `1%\r50%\r100%`, only `100%`.
pub fn lines(bytes: &[u8]) -> impl Iterator<Item = LogLine> {
    let mut pen = Pen::default();
    bytes.split_inclusive(|&byte| byte == b'\n').map(move |line| {
        let passes = line.split(|&byte| byte == b'\r').map(|pass| pen.write(pass));
        passes.fold(LogLine::default(), |shown, pass| if pass.spans.is_empty() { shown } else { pass })
    })
}

/// All the text with no colours. What a carriage return wrote over is kept, on a line of its own.
pub fn plain(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        for pass in line.strip_suffix(b"\r\n").unwrap_or(line).split(|&byte| byte == b'\r') {
            text.extend(Pen::default().write(pass).spans.iter().map(|span| span.text.as_str()));
            text.push('\n');
        }
    }
    text
}

/// The style in force, which lasts from line to line.
#[derive(Default)]
struct Pen {
    colour: Option<Colour>,
    bold: bool,
    spans: Vec<Span>,
}

impl Pen {
    fn write(&mut self, bytes: &[u8]) -> LogLine {
        let text = String::from_utf8_lossy(bytes.strip_suffix(b"\n").unwrap_or(bytes));
        if text.contains(char::is_control) {
            // A new parser for each line, so that an escape code that never ends cannot hide the rest of the log.
            let mut parser = Parser::<DefaultCharAccumulator>::new();
            text.bytes().for_each(|byte| parser.advance(self, byte));
        } else if !text.is_empty() {
            self.append(&text);
        }
        LogLine { spans: std::mem::take(&mut self.spans) }
    }

    fn append(&mut self, text: &str) {
        match self.spans.last_mut() {
            Some(span) if (span.colour, span.bold) == (self.colour, self.bold) => span.text.push_str(text),
            _ => self.spans.push(Span { text: text.to_owned(), colour: self.colour, bold: self.bold }),
        }
    }
}

impl Perform for Pen {
    fn print(&mut self, c: char) {
        if !c.is_control() {
            self.append(c.encode_utf8(&mut [0; 4]));
        }
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\t' => self.append("\t"),
            0 => self.append("␀"),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], _ignore: bool, action: u8) {
        if action != b'm' || !intermediates.is_empty() {
            return;
        }
        let mut params = params.iter();
        while let Some(param) = params.next() {
            match *param {
                [0] => (self.colour, self.bold) = (None, false),
                [1] => self.bold = true,
                [22] => self.bold = false,
                [code @ 30..=37] => self.colour = palette(code - 30),
                [code @ 90..=97] => self.colour = palette(code - 82),
                [38, 5, index] => self.colour = palette(index),
                [39] | [38, _, ..] => self.colour = None,
                [layer @ (38 | 48 | 58)] => {
                    let colour = match params.next() {
                        Some([5]) => params.next().and_then(|index| palette(*index.first()?)),
                        _ => params.nth(2).and(None),
                    };
                    if layer == 38 {
                        self.colour = colour;
                    }
                }
                _ => {}
            }
        }
    }
}

/// Black, white and the colours past the first sixteen are shown as ordinary text, which reads on any background.
fn palette(index: u16) -> Option<Colour> {
    match index {
        1 | 9 => Some(Colour::Red),
        2 | 10 => Some(Colour::Green),
        3 | 11 => Some(Colour::Yellow),
        4 | 12 => Some(Colour::Blue),
        5 | 13 => Some(Colour::Magenta),
        6 | 14 => Some(Colour::Cyan),
        8 => Some(Colour::Grey),
        _ => None,
    }
}
