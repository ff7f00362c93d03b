//! What the sandbox adds to starting and ending a program, beside a bare start in the same run.

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use gamehall_sandbox::{Exit, Launch, Program, Sandbox};
use rustix::event::{PollFd, PollFlags, poll};

const STARTS: usize = 1000;
const PROGRAM: &str = "/bin/true";

fn bare() -> Result<(), Box<dyn Error>> {
    assert!(Command::new(PROGRAM).env_clear().stdin(Stdio::piped()).output()?.status.success());
    Ok(())
}

fn within(sandbox: &Sandbox) -> Result<(), Box<dyn Error>> {
    let program = Program { command: vec![PROGRAM.into()], ..Program::default() };
    let launch = Launch { args: Vec::new(), env: Vec::new(), memory: 512 << 20 };
    let (mut child, _pipes) = sandbox.spawn(&program, &launch)?;
    poll(&mut [PollFd::new(&child.exit_fd(), PollFlags::IN)], None)?;
    assert_eq!(child.exit(), Some(Exit::Status(0)));
    child.finish();
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let sandboxes = [None, Some(Sandbox::unconfined()), Some(Sandbox::confined()?)];
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..STARTS {
        for (sandbox, times) in sandboxes.iter().zip(&mut times) {
            let began = Instant::now();
            sandbox.as_ref().map_or_else(bare, within)?;
            times.push(began.elapsed());
        }
    }
    times.iter_mut().for_each(|times| times.sort());
    let ms = |time: Duration| time.as_secs_f64() * 1000.0;
    println!("{:12} {:>9} {:>9} {:>9}", "ms", "median", "90%", "added");
    for (name, own) in ["bare", "unconfined", "confined"].iter().zip(&times) {
        let (median, slow) = (ms(own[STARTS / 2]), ms(own[STARTS * 9 / 10]));
        println!("{name:12} {median:9.2} {slow:9.2} {:9.2}", median - ms(times[0][STARTS / 2]));
    }
    Ok(())
}
