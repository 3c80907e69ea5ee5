//! Ctrl-C, and the signals that end the program. None leaves a solver running or a draft behind.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::console::Status;
use crate::output::discard_leftovers;

/// Returns the flag that Ctrl-C raises.
pub(super) fn watch() -> Arc<AtomicBool> {
    let interrupt: Arc<AtomicBool> = Arc::default();
    let flag = Arc::clone(&interrupt);
    // Searches end within moments. Whatever does not look at the flag is ended for it.
    let handler = move || {
        flag.store(true, Ordering::Relaxed);
        std::thread::sleep(Duration::from_millis(1500));
        discard_leftovers();
        std::process::exit(Status::Interrupted as i32);
    };
    // Without a handler a signal simply ends the program, which is no reason not to run.
    ctrlc::set_handler(handler).ok();
    #[cfg(unix)]
    watch_for_the_end().ok();
    interrupt
}

/// After cleaning up, the program dies of the signal, so that its parent sees what ended it.
#[cfg(unix)]
fn watch_for_the_end() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};

    // A signal that is ignored, as under nohup, stays so. Only Linux tells which are; elsewhere SIGHUP is left alone.
    let bit = |signal: i32| 1_u128 << (signal - 1);
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let ignored = mask.unwrap_or(bit(SIGHUP));
    let heeded = [SIGTERM, SIGHUP, SIGQUIT]
        .into_iter()
        .filter(|&signal| ignored & bit(signal) == 0);

    let mut signals = signal_hook::iterator::Signals::new(heeded)?;
    std::thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            discard_leftovers();
            signal_hook::low_level::emulate_default_handler(signal).ok();
        }
    })?;
    Ok(())
}
