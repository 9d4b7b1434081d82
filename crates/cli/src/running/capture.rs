//! Keeps the two ends of a command's output, in bounded memory.

const KEPT_AT_EACH_END: usize = 4 << 20;
/// Keeps the two ends from reading as one line.
const GAP: &str = "\n[…]\n";

#[derive(Default)]
pub struct Capture {
    start: Vec<u8>,
    end: Vec<u8>,
    total: u64,
}

impl Capture {
    pub fn push(&mut self, bytes: &[u8]) {
        self.total += bytes.len() as u64;
        let (start, end) = bytes.split_at(bytes.len().min(KEPT_AT_EACH_END - self.start.len()));
        self.start.extend_from_slice(start);
        self.end.extend_from_slice(end);
        if self.end.len() > 2 * KEPT_AT_EACH_END {
            self.trim();
        }
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    /// The bytes, and how many were left out of their middle.
    pub fn finish(mut self) -> (Vec<u8>, u64) {
        self.trim();
        let omitted = self.total - (self.start.len() + self.end.len()) as u64;
        let gap = if omitted > 0 { GAP } else { "" };
        ([&self.start, gap.as_bytes(), &self.end].concat(), omitted)
    }

    fn trim(&mut self) {
        self.end.drain(..self.end.len().saturating_sub(KEPT_AT_EACH_END));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn captured(middle: usize) -> (Vec<u8>, u64) {
        let mut capture = Capture::default();
        [b"first".as_slice(), &vec![b'.'; middle], b"last"].into_iter().for_each(|bytes| capture.push(bytes));
        capture.finish()
    }

    #[test]
    fn only_what_lies_between_the_two_ends_is_left_out() {
        let fits = 2 * KEPT_AT_EACH_END - "firstlast".len();
        let (bytes, omitted) = captured(fits + KEPT_AT_EACH_END + 7);

        assert_eq!(captured(fits).1, 0);
        assert_eq!((bytes.len(), omitted), (2 * KEPT_AT_EACH_END + GAP.len(), KEPT_AT_EACH_END as u64 + 7));
        assert!(bytes.starts_with(b"first") && bytes.ends_with(b"last"));
    }
}
