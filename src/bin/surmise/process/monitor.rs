//! The monitor: this executable again, as the parent of one run of a program.
//!
//! It sets the kernel's limits, which the program inherits. Those hold for one process each, and
//! none is on resident memory, so it also adds up what the processes use, and ends them at a limit.
//! When all are gone it writes a [`Report`] to standard error, after whatever they wrote there.
//!
//! In a sandbox it is process 1. The program cannot signal it then, and dies with it.

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use rustix::io::Errno;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use serde::{Deserialize, Serialize};

use super::{End, Limits, MOST_TASKS, tree};
use crate::frame::output::lock;

/// The first argument of a monitor. Its [`Orders`] follow, and then the program's command line.
const FLAG: &str = "--monitor-one-run";
/// What stands before the report.
const MARK: &[u8] = b"\0surmise-report:";
/// How often the processes are added up. Outside a sandbox that means reading all of the machine's.
const TICK: Duration = Duration::from_millis(10);
const UNCONFINED_TICK: Duration = Duration::from_millis(40);
/// How far the kernel's limit on a process's data lies above that on resident memory. Were it
/// close, a large allocation would fail, and pass for a crash.
#[cfg(target_os = "linux")]
const DATA_MARGIN: u64 = 4 << 30;
const MOST_OPEN_FILES: u64 = 256;
/// How many times processes that outlive the program are killed, before that is left to the caller.
const SWEEPS: usize = 100;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Orders {
    pub limits: Limits,
    pub is_confined: bool,
    /// The user and group to run the program as.
    pub user: Option<u32>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Report {
    pub end: End,
    pub cpu_time: Duration,
}

impl Orders {
    /// What to give this executable, ahead of the program's command line.
    pub fn arguments(&self) -> [String; 2] {
        [FLAG.to_owned(), serde_json::to_string(self).expect("orders are plain numbers")]
    }
}

impl Report {
    /// Cuts the report, if there is one, off the end of a run's standard error.
    pub fn take(errors: &mut Vec<u8>) -> Option<Self> {
        let at = errors.windows(MARK.len()).rposition(|bytes| bytes == MARK)?;
        serde_json::from_slice(&errors.split_off(at)[MARK.len()..]).ok()
    }
}

/// Does the monitor's work and exits, if this process was started as one.
pub fn run_if_asked() {
    let mut words = env::args_os().skip(1);
    if words.next().is_none_or(|word| word != FLAG) {
        return;
    }
    let orders = words.next().and_then(|text| serde_json::from_slice(text.as_encoded_bytes()).ok());
    let (Some(orders), Some(program)) = (orders, words.next()) else { return };
    let reported = watch(orders, program, words.collect())
        .and_then(|report| io::stderr().write_all(&[MARK, &serde_json::to_vec(&report)?].concat()));
    // Never 1, with which bubblewrap tells of its own failure.
    std::process::exit(if reported.is_ok() { 0 } else { 3 });
}

fn watch(orders: Orders, program: OsString, arguments: Vec<OsString>) -> io::Result<Report> {
    static ENDED: Mutex<Option<io::Result<End>>> = Mutex::new(None);
    let Orders { limits, is_confined, user } = orders;
    prepare(orders)?;
    let mut command = Command::new(program);
    command.args(arguments);
    if let Some(user) = user {
        command.uid(user).gid(user);
    }
    let watcher = thread::current();
    thread::Builder::new().spawn(move || {
        let end = run(&mut command);
        *lock(&ENDED) = Some(end);
        watcher.unpark();
    })?;

    let started = Instant::now();
    let is_limited = limits.cpu_time.is_some() || limits.memory.is_some();
    let tick = if is_confined { TICK } else { UNCONFINED_TICK };
    let end = loop {
        thread::park_timeout(if is_limited { tick } else { Duration::MAX });
        if let Some(end) = lock(&ENDED).take() {
            break end?;
        }
        let usage = Usage::now()?;
        if let Some(breach) = usage.breach(limits) {
            break breach;
        }
        if started.elapsed() > limits.wall_time_after(usage.cpu_time) {
            break End::OutOfWallTime;
        }
    };
    sweep(is_confined)?;
    let usage = Usage::of_the_ended()?;
    // A limit may have been passed between two ticks.
    let breach = usage.breach(limits).filter(|_| matches!(end, End::Exit(_)));
    Ok(Report { end: breach.unwrap_or(end), cpu_time: usage.cpu_time })
}

/// Runs the program, and meanwhile waits for its orphans too.
fn run(command: &mut Command) -> io::Result<End> {
    let program = match command.spawn() {
        Ok(child) => Pid::from_child(&child),
        Err(error) => return Ok(End::NotStarted(error.raw_os_error().ok_or(error)?)),
    };
    loop {
        match process::wait(WaitOptions::empty()) {
            Ok(Some((id, status))) if id == program => return Ok(End::Exit(status.as_raw())),
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
    }
}

/// Ends every process of the run, and waits for each, so that what it used is counted.
fn sweep(is_confined: bool) -> io::Result<()> {
    for _ in 0..SWEEPS {
        loop {
            match process::wait(WaitOptions::NOHANG) {
                Ok(Some(_)) => {}
                Ok(None) => break,
                Err(_) => return Ok(()),
            }
        }
        // A kill fails only for a process that has ended meanwhile.
        if is_confined && process::getpid().is_init() {
            // To process 1, -1 means all the others of its sandbox at once, which no fork outruns.
            let _ =
                nix::sys::signal::kill(nix::unistd::Pid::from_raw(-1), nix::sys::signal::SIGKILL);
            while process::wait(WaitOptions::empty()).is_ok() {}
        } else {
            for stray in tree::descendants(process::getpid())? {
                let _ = process::kill_process(stray.id, Signal::KILL);
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
    Ok(())
}

/// Sets what the program is to inherit, and shields the monitor from it.
fn prepare(Orders { limits, is_confined, user }: Orders) -> io::Result<()> {
    if let Some(time) = limits.cpu_time {
        lower(Resource::Cpu, time.as_secs().saturating_add(2))?;
    }
    if let Some(bytes) = limits.disk {
        lower(Resource::Fsize, bytes)?;
        lower(Resource::Core, 0)?;
        lower(Resource::Nofile, MOST_OPEN_FILES)?;
    }
    // The kernel counts the tasks of a user. Only here are those the tasks of this run alone.
    if is_confined && (user.is_some() || counts_tasks_by_namespace()) {
        lower(Resource::Nproc, MOST_TASKS)?;
    }
    #[cfg(target_os = "linux")]
    {
        process::set_child_subreaper(Some(process::getpid()))?;
        if let Some(bytes) = limits.memory {
            lower(Resource::Data, bytes.saturating_add(DATA_MARGIN))?;
            // Should the machine run out all the same, this run is the first to be killed.
            let _ = fs::write("/proc/self/oom_score_adj", "1000");
        }
        if is_confined {
            close_inherited_files()?;
            // The program can then neither trace the monitor nor open its executable.
            process::set_dumpable_behavior(process::DumpableBehavior::NotDumpable)?;
            // What one user compiles, another may have to run.
            process::umask(rustix::fs::Mode::from_raw_mode(0o022));
        }
    }
    Ok(())
}

/// Lowers a limit for good.
fn lower(resource: Resource, limit: u64) -> io::Result<()> {
    let limit = Some(process::getrlimit(resource).maximum.map_or(limit, |most| most.min(limit)));
    Ok(process::setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}

/// Linux has counted a user's tasks apart in each user namespace since 5.14.
fn counts_tasks_by_namespace() -> bool {
    let release = fs::read_to_string("/proc/sys/kernel/osrelease").unwrap_or_default();
    release.split('.').take(2).map(|number| number.parse().unwrap_or(0)).ge([5u32, 14])
}

/// Bubblewrap passes on every open file, this executable among them.
#[cfg(target_os = "linux")]
fn close_inherited_files() -> io::Result<()> {
    let names = fs::read_dir("/proc/self/fd")?.flatten().map(|entry| entry.file_name());
    let numbers: Vec<i32> = names.filter_map(|name| name.to_str()?.parse().ok()).collect();
    // One of them was the listing's own, and is closed already.
    numbers.into_iter().filter(|&number| number > 2).for_each(|it| _ = nix::unistd::close(it));
    Ok(())
}

struct Usage {
    cpu_time: Duration,
    memory: u64,
    tasks: u64,
}

impl Usage {
    /// Of the processes that have been waited for: all their time, and the most memory of any.
    fn of_the_ended() -> io::Result<Self> {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
        let time = (usage.user_time() + usage.system_time()).num_microseconds();
        let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
        let memory = usage.max_rss() as u64 * unit;
        Ok(Self { cpu_time: Duration::from_micros(time as u64), memory, tasks: 0 })
    }

    fn now() -> io::Result<Self> {
        let mut usage = Self { memory: 0, ..Self::of_the_ended()? };
        for process in tree::descendants(process::getpid())? {
            usage.cpu_time += process.cpu_time;
            usage.memory += process.resident_bytes;
            usage.tasks += process.threads;
        }
        Ok(usage)
    }

    fn breach(&self, limits: Limits) -> Option<End> {
        // The monitor's two threads are among those that the kernel may count.
        if limits.disk.is_some() && self.tasks + 2 >= MOST_TASKS {
            Some(End::TooManyTasks)
        } else if limits.memory.is_some_and(|limit| self.memory > limit) {
            Some(End::OutOfMemory)
        } else {
            limits.cpu_time.filter(|&limit| self.cpu_time > limit).map(|_| End::OutOfCpuTime)
        }
    }
}
