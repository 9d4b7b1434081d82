//! A table as a CSV file that is safe to open in a spreadsheet.

use proofboard_domain::insights::Table;

pub const CSV: &str = "text/csv; charset=utf-8";

/// With a byte-order mark, without which Excel does not read it as UTF-8.
pub fn csv(table: &Table) -> Vec<u8> {
    let mut file = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        // Where a spreadsheet splits at semicolons, one in an unquoted cell would begin another.
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer("\u{feff}".as_bytes().to_vec());
    let head = [table.topic.heading().to_owned()].into_iter().chain(table.columns.iter().map(ToString::to_string));
    let rows = table
        .rows
        .iter()
        .map(|row| [as_text(&row.label)].into_iter().chain(row.values.iter().map(f64::to_string)).collect());
    for record in [head.collect::<Vec<_>>()].into_iter().chain(rows) {
        file.write_record(record).expect("each row has a value for each column");
    }
    file.into_inner().expect("memory takes any bytes")
}

/// A cell that begins like a formula gets an apostrophe before it.
fn as_text(label: &str) -> String {
    let label = label.replace(char::is_control, " ");
    let is_formula = label.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{label}") } else { label }
}

#[cfg(test)]
mod tests {
    use proofboard_domain::insights::{Column, Row, Topic, Unit};

    use super::*;

    #[test]
    fn no_label_passes_for_a_formula_or_breaks_its_row() {
        let rows = ["=1+1", " @SUM(A1)", "\t-2", "＝1", "a;=1", "say \"hi\",\r\n=2", "결제"];
        let table = Table {
            topic: Topic::Waiting,
            headline: None,
            columns: vec![Column { title: "Mean".to_owned(), unit: Unit::Seconds, drawn: true }],
            rows: rows.map(|label| Row { label: label.to_owned(), values: vec![1.5] }).to_vec(),
        };

        let lines = [
            "\u{feff}\"Waiting for\",\"Mean (seconds)\"",
            r#""'=1+1",1.5"#,
            r#""' @SUM(A1)",1.5"#,
            r#""' -2",1.5"#,
            r#""'＝1",1.5"#,
            r#""a;=1",1.5"#,
            r#""say ""hi"",  =2",1.5"#,
            r#""결제",1.5"#,
        ];
        assert_eq!(String::from_utf8(csv(&table)).unwrap(), lines.join("\r\n") + "\r\n");
    }
}
