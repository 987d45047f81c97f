//! The processes below a process, and what they use, from Linux's `/proc`.

use std::collections::HashMap;
use std::fs;
use std::io;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;

#[derive(Debug)]
pub struct Process {
    pub id: Pid,
    parent: i32,
    /// With that of the children for which it has waited.
    pub cpu_time: Duration,
    pub threads: u64,
    pub resident_bytes: u64,
}

/// Every process below `root`, each after its parent. There are none on other systems.
pub fn descendants(root: Pid) -> io::Result<Vec<Process>> {
    if !cfg!(target_os = "linux") {
        return Ok(Vec::new());
    }
    let mut children: HashMap<i32, Vec<Process>> = HashMap::new();
    for entry in fs::read_dir("/proc")? {
        let id = entry?.file_name().to_str().and_then(|name| name.parse().ok());
        // A process may be gone by the time that it is read.
        if let Some(process) = id.and_then(read) {
            children.entry(process.parent).or_default().push(process);
        }
    }
    let mut found = children.remove(&root.as_raw_pid()).unwrap_or_default();
    let mut next = 0;
    while let Some(process) = found.get(next) {
        found.extend(children.remove(&process.id.as_raw_pid()).unwrap_or_default());
        next += 1;
    }
    Ok(found)
}

fn read(id: i32) -> Option<Process> {
    let bytes = fs::read(format!("/proc/{id}/stat")).ok()?;
    // The second field is a name in brackets, which may hold any bytes.
    let text = String::from_utf8_lossy(&bytes);
    let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
    // Numbered as in proc_pid_stat(5).
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let ticks: u64 = (14..=17).map(field).sum::<Option<_>>()?;
    Some(Process {
        id: Pid::from_raw(id)?,
        parent: field(4)?.try_into().ok()?,
        cpu_time: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
        threads: field(20)?,
        resident_bytes: field(24)? * page_size() as u64,
    })
}
