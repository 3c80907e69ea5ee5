//! A child and its descendants: finding them, weighing them and ending them.
//!
//! A descendant can leave the process group, clear its environment and lose its parent, so it is
//! known by any one of several signs. Only Linux has a way to list processes; elsewhere the group is all.

use std::process::{Child, Command};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use rustc_hash::FxHashSet;

/// The variable that holds a run's mark.
const MARK: &str = "GADGETRY_RUN";

/// The families that are running now.
static LIVING: Mutex<Vec<Signs>> = Mutex::new(Vec::new());

fn living() -> MutexGuard<'static, Vec<Signs>> {
    LIVING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a process that is about to exit without unwinding. Any thread that then begins or finishes a
/// run waits for ever, so that none records the end of its solver as a crash.
pub(crate) fn end_all_children() {
    let living = living();
    living.iter().for_each(Signs::end_members);
    std::mem::forget(living);
}

/// Dropping it ends every member.
pub(super) struct Family {
    pub child: Child,
    signs: Signs,
}

impl Family {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let mark = u64::from(std::process::id()) << 32 | RUNS.fetch_add(1, Ordering::Relaxed);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut living = living();
        let child = command.env(MARK, mark.to_string()).spawn()?;
        #[cfg(target_os = "linux")]
        {
            // Descendants inherit the limit on file locks, and Linux does not enforce it. The child is
            // running already, so one that it starts at once lacks this sign. To set the limit sooner
            // would take unsafe code, or would mark whatever another thread starts meanwhile.
            use rustix::process::{Pid, Resource, Rlimit, prlimit};
            prlimit(
                Some(Pid::from_child(&child)),
                Resource::Locks,
                Rlimit {
                    current: Some(mark),
                    maximum: None,
                },
            )
            .ok();
        }
        let leader = child.id() as i32;
        let signs = Signs {
            leader,
            mark,
            born: Process::read(leader).map_or(0, |process| process.born),
        };
        living.push(signs);
        Ok(Self { child, signs })
    }

    /// Whether the members hold more memory than this, counting once each page that they share.
    pub fn outgrows(&self, bytes: usize) -> bool {
        let members = self.signs.members();
        let is_over = |weigh: fn(i32) -> Option<usize>| {
            members.iter().copied().filter_map(weigh).sum::<usize>() > bytes
        };
        // Shares are slow to read, so they come second. They shift when a member ends, so they are read twice.
        is_over(resident_bytes) && is_over(share_of_bytes) && is_over(share_of_bytes)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.signs.end_members();
        self.child.kill().ok();
        self.child.wait().ok();
        living().retain(|signs| signs.mark != self.signs.mark);
    }
}

/// What the members of one family are known by.
#[derive(Clone, Copy)]
struct Signs {
    /// The child, which also gives its number to the process group.
    leader: i32,
    /// No member is older than the child.
    born: u64,
    mark: u64,
}

impl Signs {
    fn is_on(&self, process: &Process) -> bool {
        let variable = format!("{MARK}={}", self.mark);
        let in_environment = |all: Vec<u8>| {
            all.split(|&byte| byte == 0)
                .any(|one| one == variable.as_bytes())
        };
        process.group == self.leader
            || number_after("Max file locks", process.id, "limits") == Some(self.mark)
            || fs::read(format!("/proc/{}/environ", process.id)).is_ok_and(in_environment)
    }

    /// The living processes that bear a sign, and their descendants.
    fn members(&self) -> FxHashSet<i32> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let processes =
            entries.filter_map(|entry| Process::read(entry.file_name().to_str()?.parse().ok()?));
        let (marked, mut others): (Vec<_>, Vec<_>) = processes
            .filter(|process| process.is_alive && process.born >= self.born)
            .partition(|process| self.is_on(process));
        let mut members: FxHashSet<i32> = marked.iter().map(|process| process.id).collect();
        while let Some(index) = others
            .iter()
            .position(|process| members.contains(&process.parent))
        {
            members.insert(others.swap_remove(index).id);
        }
        members
    }

    fn end_members(&self) {
        #[cfg(unix)]
        // A member may fork while it is being ended.
        for _ in 0..100 {
            use rustix::process::{Pid, Signal, kill_process, kill_process_group};
            // They are listed first, since a process whose parent has ended is no longer known as its child.
            let members = self.members();
            if let Some(group) = Pid::from_raw(self.leader) {
                kill_process_group(group, Signal::KILL).ok();
            }
            if members.is_empty() {
                break;
            }
            for id in members.into_iter().filter_map(Pid::from_raw) {
                kill_process(id, Signal::KILL).ok();
            }
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }
}

struct Process {
    id: i32,
    parent: i32,
    group: i32,
    /// In clock ticks since the machine started.
    born: u64,
    is_alive: bool,
}

impl Process {
    fn read(id: i32) -> Option<Self> {
        let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The name may hold anything. The fields after it are numbered from 3 in proc_pid_stat(5).
        let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3).copied();
        let (state, threads) = (field(3)?, field(20)?);
        Some(Self {
            id,
            parent: field(4)?.parse().ok()?,
            group: field(5)?.parse().ok()?,
            born: field(22)?.parse().ok()?,
            is_alive: state != "Z" || threads != "1",
        })
    }
}

/// The first number on the line with this heading, in one of a process's files.
fn number_after(heading: &str, id: i32, file: &str) -> Option<u64> {
    let text = fs::read(format!("/proc/{id}/{file}")).ok()?;
    String::from_utf8_lossy(&text).lines().find_map(|line| {
        line.strip_prefix(heading)?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    })
}

fn resident_bytes(id: i32) -> Option<usize> {
    number_after("VmRSS:", id, "status").map(|kibibytes| kibibytes as usize * 1024)
}

/// With each page divided among the processes that share it. A process that hides this is charged for all its pages.
fn share_of_bytes(id: i32) -> Option<usize> {
    number_after("Pss:", id, "smaps_rollup")
        .map(|kibibytes| kibibytes as usize * 1024)
        .or_else(|| resident_bytes(id))
}
