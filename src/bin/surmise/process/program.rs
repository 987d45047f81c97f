//! One run of the program, as a source of words.
//!
//! One thread polls all three pipes and blocks on none, so nothing that the program does can stall
//! the judge. What is kept of its output is bounded.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{ChildStderr, ChildStdin, ChildStdout, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use tempfile::TempDir;

use super::group::Group;
use super::monitor::Report;
use super::{Conditions, End, Sandbox, watching};
use crate::frame::Failure;

/// A longer word is cut here, which leaves it too long to be an answer.
pub const LONGEST_WORD: usize = 100;
/// A whole run is ended once it has printed this many words.
const MOST_WORDS: usize = 100_000;
/// How many of those are kept.
const KEPT_WORDS: usize = 5;
/// How much of the start of standard error is kept, and how much of its end.
const KEPT_ERRORS: usize = 8 << 10;
/// What runtimes write to standard error when an allocation fails: C++, Java, Python and Rust.
const FAILED_ALLOCATION: [&str; 4] =
    ["std::bad_alloc", "java.lang.OutOfMemoryError", "MemoryError", "memory allocation of"];
/// A program can enlarge its pipes, as a rule to no more than this.
const LARGEST_PIPE: usize = 1 << 20;
const CHUNK: usize = 16 << 10;
/// How often exits, signals and deadlines are looked for while the pipes are quiet.
const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 2_000_000 };

/// What the program did next.
#[derive(Debug)]
pub enum Event {
    Word(String),
    End(End),
}

/// What a program did with a whole input.
#[derive(Clone, Debug)]
pub struct Run {
    /// The first few words of its standard output, and how many there were.
    pub words: Vec<String>,
    pub word_count: usize,
    pub end: End,
    /// Its CPU time if that was limited, and otherwise the time on the wall clock.
    pub time: Duration,
    /// Its standard error, less the middle if that was long.
    pub errors: String,
}

/// A running program. Dropping it ends it.
#[derive(Debug)]
pub struct Program<'a> {
    conditions: Conditions<'a>,
    started: Instant,
    /// Dropped, and so ended, before its pipes close and its directory goes.
    group: Group,
    /// Each pipe is `None` once closed.
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    stderr: Option<ChildStderr>,
    _directory: TempDir,
    unsent: VecDeque<u8>,
    input_is_complete: bool,
    unread: VecDeque<u8>,
    /// The start of a word whose end has not come.
    word: Vec<u8>,
    errors: Vec<u8>,
    /// Set once the program has ended and all its output is in `unread`.
    end: Option<End>,
    /// Known once it has ended by itself, or by its monitor.
    cpu_time: Option<Duration>,
    /// Whether a crash, and not a blank, ended the last word.
    pub crashed_mid_word: bool,
}

impl<'a> Program<'a> {
    /// Runs the program to its end, with `input` as all of its standard input.
    pub fn run(conditions: Conditions<'a>, input: &str) -> Result<Run, Failure> {
        let mut program = Self::start(conditions)?;
        program.unsent.extend(input.bytes());
        program.end_input();
        let (mut words, mut word_count) = (Vec::new(), 0);
        let end = loop {
            match program.next_event()? {
                Event::Word(_) if word_count == MOST_WORDS => break End::TooMuchOutput,
                Event::Word(word) => {
                    words.extend((word_count < KEPT_WORDS).then_some(word));
                    word_count += 1;
                }
                Event::End(end) => break end,
            }
        };
        let time = conditions.limits.cpu_time.and(program.cpu_time).unwrap_or(program.elapsed());
        Ok(Run { words, word_count, end, time, errors: program.errors() })
    }

    pub fn start(conditions: Conditions<'a>) -> Result<Self, Failure> {
        conditions.supervisor.check()?;
        let directory = TempDir::with_prefix("surmise-judge-")
            .map_err(|error| Failure::io("make a temporary directory", error))?;
        let mut command = conditions.launch.command(conditions.limits).map_err(watching)?;
        command.current_dir(&directory).env("PWD", directory.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::spawn(&mut command)
            .map_err(|error| Failure::io("start the program's monitor", error))?;
        Ok(Self {
            conditions,
            started: Instant::now(),
            stdin: unblocked(group.leader.stdin.take())?,
            stdout: unblocked(group.leader.stdout.take())?,
            stderr: unblocked(group.leader.stderr.take())?,
            group,
            _directory: directory,
            unsent: VecDeque::new(),
            input_is_complete: false,
            unread: VecDeque::new(),
            word: Vec::new(),
            errors: Vec::new(),
            end: None,
            cpu_time: None,
            crashed_mid_word: false,
        })
    }

    pub fn send(&mut self, line: &str) {
        self.unsent.extend(line.bytes().chain([b'\n']));
    }

    /// Closes the program's input once all that was sent has gone.
    pub fn end_input(&mut self) {
        self.input_is_complete = true;
    }

    /// Waits for the next event. Words printed before an exit come before it.
    pub fn next_event(&mut self) -> Result<Event, Failure> {
        loop {
            self.write();
            if let Some(word) = self.take_word() {
                return Ok(Event::Word(word));
            }
            if let Some(end) = self.end {
                return Ok(Event::End(end));
            }
            self.conditions.supervisor.check()?;
            // One that has ended is not late, even if this process was suspended meanwhile.
            if self.elapsed() > self.conditions.limits.wall_time_after(Duration::MAX)
                && self.group.status().map_err(watching)?.is_none()
            {
                return Ok(Event::End(End::OutOfWallTime));
            }
            self.wait()?;
        }
    }

    /// Passes on as much of what was sent as the pipe takes.
    pub fn write(&mut self) {
        while let Some(stdin) = &mut self.stdin
            && !self.unsent.is_empty()
        {
            match stdin.write(self.unsent.as_slices().0) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(error) if is_passing(&error) => return,
                // A program may stop reading; it is judged by what it prints.
                Err(_) => self.stdin = None,
            }
        }
        self.unsent.clear();
        if self.input_is_complete {
            self.stdin = None;
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// What the program has written to standard error, less the middle if that was long.
    pub fn errors(&mut self) -> String {
        if self.end.is_none() {
            self.read_errors();
            Report::take(&mut self.errors);
        }
        String::from_utf8_lossy(&self.errors).into_owned()
    }

    fn take_word(&mut self) -> Option<String> {
        loop {
            match self.unread.pop_front() {
                Some(byte) if !byte.is_ascii_whitespace() => self.word.push(byte),
                Some(_) if self.word.is_empty() => {}
                Some(_) => break,
                None if self.word.is_empty() => return None,
                None => {
                    self.crashed_mid_word = self.end? != End::SUCCESS;
                    break;
                }
            }
            if self.word.len() == LONGEST_WORD {
                break;
            }
        }
        Some(String::from_utf8_lossy(&std::mem::take(&mut self.word)).into_owned())
    }

    /// Waits up to a tick for a pipe to be ready, and takes in what there is.
    fn wait(&mut self) -> Result<(), Failure> {
        let stdin = self.stdin.as_ref().filter(|_| !self.unsent.is_empty());
        let pipes = [
            stdin.map(|pipe| PollFd::new(pipe, PollFlags::OUT)),
            self.stdout.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
            self.stderr.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)),
        ];
        match poll(&mut pipes.into_iter().flatten().collect::<Vec<_>>(), Some(&TICK)) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(watching(error)),
        }
        if read(&mut self.stdout, &mut self.unread) {
            return Ok(());
        }
        self.read_errors();
        // The exit counts only if the pipe is still empty after it.
        if let Some(status) = self.group.status().map_err(watching)?
            && !read(&mut self.stdout, &mut self.unread)
        {
            self.end = Some(self.conclude(status)?);
        }
        Ok(())
    }

    /// How the program ended, given how its monitor or its sandbox did.
    fn conclude(&mut self, status: ExitStatus) -> Result<End, Failure> {
        self.read_errors();
        // The last report is the monitor's own only if the monitor lived to write it.
        let report = Report::take(&mut self.errors).filter(|_| status.success());
        let errors = String::from_utf8_lossy(&self.errors);
        let Conditions { launch, limits, .. } = self.conditions;
        let Some(Report { end, cpu_time }) = report else {
            return match status.code() {
                Some(1) if launch.is_confined() => Err(Sandbox::failure(&errors)),
                // Only a child that outlived the monitor can have buried the report.
                Some(0) => Ok(End::TooManyTasks),
                _ => Ok(End::Exit(status.into_raw())),
            };
        };
        self.cpu_time = Some(cpu_time);
        let was_refused_memory =
            limits.memory.is_some() && FAILED_ALLOCATION.iter().any(|words| errors.contains(words));
        match end {
            End::NotStarted(code) => {
                launch.failure(&io::Error::from_raw_os_error(code)).map_or(Ok(end), Err)
            }
            End::Exit(status) if status != 0 && was_refused_memory => Ok(End::OutOfMemory),
            _ => Ok(end),
        }
    }

    /// Takes as much as a pipe can hold, and no more, since the program may never stop.
    fn read_errors(&mut self) {
        for _ in 0..=LARGEST_PIPE / CHUNK {
            if !read(&mut self.stderr, &mut self.errors) {
                break;
            }
            if self.errors.len() > 2 * KEPT_ERRORS {
                self.errors.drain(KEPT_ERRORS..self.errors.len() - KEPT_ERRORS);
            }
        }
    }
}

/// Moves one chunk, if there is one, and closes the pipe at its end.
fn read(pipe: &mut Option<impl Read>, into: &mut impl for<'a> Extend<&'a u8>) -> bool {
    let mut chunk = [0; CHUNK];
    match pipe.as_mut().map(|pipe| pipe.read(&mut chunk)) {
        Some(Ok(count @ 1..)) => {
            into.extend(&chunk[..count]);
            return true;
        }
        Some(Err(error)) if is_passing(&error) => {}
        _ => *pipe = None,
    }
    false
}

fn unblocked<P: AsFd>(pipe: Option<P>) -> Result<Option<P>, Failure> {
    if let Some(pipe) = &pipe {
        rustix::io::ioctl_fionbio(pipe, true).map_err(watching)?;
    }
    Ok(pipe)
}

fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}
