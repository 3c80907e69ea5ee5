//! A child and its descendants: finding them, weighing them and ending them.
//!
//! A descendant can leave the process group, clear its environment and lose its parent, so it is
//! known by any one of several signs. Only Linux has a way to list processes; elsewhere the group is all.

use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use rustc_hash::FxHashSet;

use super::reaping::{has_exited, reap};
use super::table::{Process, bytes_after, number_after, resident_bytes, share_of_bytes};
use super::usage::{Samples, Usage};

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
    for signs in living.iter() {
        signs.end_members();
    }
    std::mem::forget(living);
}

/// Dropping it ends every member.
pub(super) struct Family {
    child: Child,
    signs: Signs,
    samples: Samples,
    is_reaped: bool,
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
        drop(living);
        let samples = Samples {
            inherited_bytes: bytes_after("RssAnon:", std::process::id() as i32).unwrap_or(0),
            ..Samples::default()
        };
        Ok(Self {
            child,
            signs,
            samples,
            is_reaped: false,
        })
    }

    pub fn has_exited(&mut self) -> io::Result<bool> {
        has_exited(&mut self.child)
    }

    fn note_times(&mut self, members: &[Process]) {
        let time = |member: &Process| ((member.id, member.born), member.own_seconds);
        self.samples.cpu_seconds.extend(members.iter().map(time));
    }

    /// Takes a sample. Returns whether the members hold more memory than this, counting once each
    /// page that they share.
    pub fn outgrows(&mut self, bytes: usize) -> bool {
        let members = self.signs.members();
        self.note_times(&members);
        let each = |weigh: fn(i32) -> Option<usize>| {
            members.iter().filter_map(move |member| weigh(member.id))
        };
        let peak = &mut self.samples.peak_bytes;
        *peak = each(|id| bytes_after("VmHWM:", id)).fold(*peak, usize::max);
        // Shares are slow to read, so they are read only if they may matter.
        if each(resident_bytes).sum::<usize>() <= bytes.min(*peak + *peak / 32) {
            return false;
        }
        // They shift when a member ends, so they are read twice.
        let shares = || each(share_of_bytes).sum::<usize>();
        let held = match shares() {
            first if first > bytes.min(*peak) => first.min(shares()),
            first => first,
        };
        *peak = held.max(*peak);
        held > bytes
    }

    /// Ends every member. Returns how the child ended, and what all used in these `seconds`.
    pub fn finish(&mut self, seconds: f64) -> io::Result<(ExitStatus, Usage)> {
        // A member that is killed is not waited for, so the kernel's account lacks its time.
        let members = self.end();
        self.note_times(&members);
        let living: f64 = members.iter().map(|member| member.all_seconds).sum();
        let was_running = members.iter().any(|member| member.id == self.signs.leader);
        self.is_reaped = true;
        let (status, account) = reap(&mut self.child)?;
        let mut usage = Usage {
            seconds,
            ..Usage::default()
        };
        if let Some(account) = account {
            let exited = if was_running {
                0.0
            } else {
                account.cpu_seconds
            };
            usage.cpu_seconds = Some(self.samples.cpu_seconds(account, living + exited));
            usage.peak_bytes = Some(self.samples.peak_bytes(account));
        }
        Ok((status, usage))
    }

    fn end(&mut self) -> Vec<Process> {
        let members = self.signs.end_members();
        self.child.kill().ok();
        members
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if !self.is_reaped {
            self.end();
            self.child.wait().ok();
        }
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
    fn members(&self) -> Vec<Process> {
        let (mut members, mut others): (Vec<_>, Vec<_>) = Process::all()
            .filter(|process| process.is_alive && process.born >= self.born)
            .partition(|process| self.is_on(process));
        let mut ids: FxHashSet<i32> = members.iter().map(|process| process.id).collect();
        while let Some(index) = others
            .iter()
            .position(|process| ids.contains(&process.parent))
        {
            ids.insert(others[index].id);
            members.push(others.swap_remove(index));
        }
        members
    }

    /// Returns the members as they were just before.
    fn end_members(&self) -> Vec<Process> {
        // They are listed first, since a process whose parent has ended is no longer known as its child.
        let first = self.members();
        let mut members = first.clone();
        // A member may fork while it is being ended.
        for _ in 0..100 {
            self.kill(&members);
            if members.is_empty() {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(1));
            members = self.members();
        }
        first
    }

    #[cfg(unix)]
    fn kill(&self, members: &[Process]) {
        use rustix::process::{Pid, Signal, kill_process, kill_process_group};
        if let Some(group) = Pid::from_raw(self.leader) {
            kill_process_group(group, Signal::KILL).ok();
        }
        for id in members.iter().filter_map(|member| Pid::from_raw(member.id)) {
            kill_process(id, Signal::KILL).ok();
        }
    }

    #[cfg(not(unix))]
    fn kill(&self, _: &[Process]) {}
}
