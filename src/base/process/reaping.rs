//! Waiting for a child so that the kernel's account of it is kept.

use std::io;
use std::process::{Child, Command, ExitStatus};

use super::usage::Account;

/// Makes the child's peak memory its own.
///
/// By default a child borrows this process's memory until it loads its program, and Linux then
/// charges it with our peak. Setting a group, even the present one, makes the standard library fork
/// instead, and a fork is charged only for our present heap.
pub(super) fn start_apart(command: &mut Command) {
    #[cfg(target_os = "linux")]
    {
        /// What a user namespace shows for a group that it lacks, and that cannot be set.
        const UNMAPPED: u32 = 65534;
        let group = rustix::process::getgid();
        if group.as_raw() != UNMAPPED && group == rustix::process::getegid() {
            std::os::unix::process::CommandExt::gid(command, group.as_raw());
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = command;
}

/// Leaves the child to [`reap`].
pub(super) fn has_exited(child: &mut Child) -> io::Result<bool> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
        let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(child)), only_look)?.is_some())
    }
    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    Ok(child.try_wait()?.is_some())
}

/// The child's number may be another process's afterwards, so it must not be signalled again.
pub(super) fn reap(child: &mut Child) -> io::Result<(ExitStatus, Option<Account>)> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    loop {
        let wait4::ResUse { status, rusage } = match wait4::Wait4::wait4(child) {
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
            reaped => reaped?,
        };
        let account = Account {
            cpu_seconds: (rusage.utime + rusage.stime).as_secs_f64(),
            peak_bytes: rusage.maxrss as usize,
        };
        return Ok((status, Some(account)));
    }
    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    Ok((child.wait()?, None))
}
