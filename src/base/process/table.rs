//! What Linux tells of a process in `/proc`. On other systems, nothing is found.

use std::fs;

/// The unit of the times in `/proc`, whatever the kernel's own clock.
const TICKS_PER_SECOND: f64 = 100.0;

#[derive(Clone)]
pub(super) struct Process {
    pub id: i32,
    pub parent: i32,
    pub group: i32,
    /// In clock ticks since the machine started.
    pub born: u64,
    pub is_alive: bool,
    /// Its user and system time.
    pub own_seconds: f64,
    /// The same, with that of the children that it has waited for.
    pub all_seconds: f64,
}

impl Process {
    pub fn all() -> impl Iterator<Item = Self> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        entries.filter_map(|entry| Self::read(entry.file_name().to_str()?.parse().ok()?))
    }

    pub fn read(id: i32) -> Option<Self> {
        let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The name may hold anything. The fields after it are numbered from 3 in proc_pid_stat(5).
        let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3).copied();
        let (state, threads) = (field(3)?, field(20)?);
        let seconds = |number| Some(field(number)?.parse::<f64>().ok()? / TICKS_PER_SECOND);
        let own_seconds = seconds(14)? + seconds(15)?;
        Some(Self {
            id,
            parent: field(4)?.parse().ok()?,
            group: field(5)?.parse().ok()?,
            born: field(22)?.parse().ok()?,
            is_alive: state != "Z" || threads != "1",
            own_seconds,
            all_seconds: own_seconds + seconds(16)? + seconds(17)?,
        })
    }
}

/// The first number on the line with this heading, in one of a process's files.
pub(super) fn number_after(heading: &str, id: i32, file: &str) -> Option<u64> {
    let text = fs::read(format!("/proc/{id}/{file}")).ok()?;
    String::from_utf8_lossy(&text).lines().find_map(|line| {
        line.strip_prefix(heading)?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    })
}

pub(super) fn bytes_after(heading: &str, id: i32) -> Option<usize> {
    number_after(heading, id, "status").map(|kibibytes| kibibytes as usize * 1024)
}

pub(super) fn resident_bytes(id: i32) -> Option<usize> {
    bytes_after("VmRSS:", id)
}

/// With each page divided among the processes that share it. A process that hides this is charged for all its pages.
pub(super) fn share_of_bytes(id: i32) -> Option<usize> {
    number_after("Pss:", id, "smaps_rollup")
        .map(|kibibytes| kibibytes as usize * 1024)
        .or_else(|| resident_bytes(id))
}
