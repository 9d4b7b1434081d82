//! The time and the peak memory that it takes to read a Claude Code log of 2 GB.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    time::Instant,
};

const BYTES: u64 = 2_000_000_000;

fn main() -> io::Result<()> {
    let log = tempfile::NamedTempFile::new()?;
    let calls = write(log.as_file())?;

    let began = Instant::now();
    let (usage, problems) = proofboard_evidence::agent_logs::read(File::open(log.path())?)?;
    assert_eq!((usage.calls, usage.output_tokens, problems.len()), (Some(calls), Some(159 * calls), 0));

    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown");
    println!("2 GB, {calls} calls: {:.1} s, peak memory {}", began.elapsed().as_secs_f64(), peak.trim());
    Ok(())
}

/// Short lines, so that there are many calls to tell apart, and now and then a tool's output of 4 MB.
fn write(file: &File) -> io::Result<u64> {
    let (mut log, mut calls) = (BufWriter::new(file), 0);
    while calls % 1000 != 0 || file.metadata()?.len() < BYTES {
        for output in [9, 159] {
            let usage = format!(r#"{{"input_tokens":4,"cache_read_input_tokens":90000,"output_tokens":{output}}}"#);
            let message =
                format!(r#"{{"id":"msg_{calls:024}","content":[{{"type":"text","text":"On it."}}],"usage":{usage}}}"#);
            writeln!(log, r#"{{"type":"assistant","timestamp":"2026-01-01T00:00:00Z","message":{message}}}"#)?;
        }
        let printed = "ok\\n".repeat(if calls % 20_000 == 0 { 1_000_000 } else { 200 });
        writeln!(log, r#"{{"type":"user","message":{{"content":[{{"type":"tool_result","content":"{printed}"}}]}}}}"#)?;
        calls += 1;
    }
    log.flush().map(|()| calls)
}
