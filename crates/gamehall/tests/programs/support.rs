//! Programs that run beside a test, and connections to them.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub(crate) const REFEREE: &str = env!("CARGO_BIN_EXE_referee");
pub(crate) const PLAYER: &str = env!("CARGO_BIN_EXE_player");
pub(crate) const MATRIX_SERVER: &str = env!("CARGO_BIN_EXE_matrix-server");
pub(crate) const MATRIX_CLIENT: &str = env!("CARGO_BIN_EXE_matrix-client");
pub(crate) const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) const PROMPT: &str = "Enter Choice: ";

/// Repeats `look` until it finds something. Its error says what it saw instead.
#[track_caller]
pub(crate) fn eventually<T>(mut look: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match look() {
            Ok(found) => return found,
            Err(seen) => assert!(start.elapsed() < PATIENCE, "{seen}"),
        }
        thread::sleep(Duration::from_millis(10));
    }
}

/// Runs a tool that the test depends on, and returns its output.
#[track_caller]
pub(crate) fn tool(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Checks that a program fails with `status` and one line that holds `text`.
#[track_caller]
pub(crate) fn refuses(program: &str, args: &[&str], status: i32, text: &str) {
    Running::new(program, args).fails(status, text);
}

/// What a program has written to one of its streams so far.
struct Transcript {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: Option<JoinHandle<()>>,
}

impl Transcript {
    fn of(mut stream: impl Read + Send + 'static) -> Self {
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let (kept, mut piece) = (Arc::clone(&bytes), [0; 4096]);
        let reader = thread::spawn(move || {
            while let Ok(count @ 1..) = stream.read(&mut piece) {
                kept.lock().unwrap().extend_from_slice(&piece[..count]);
            }
        });
        Self { bytes, reader: Some(reader) }
    }

    fn so_far(&self) -> String {
        String::from_utf8_lossy(&self.bytes.lock().unwrap()).into_owned()
    }

    fn whole(&mut self) -> String {
        self.reader.take().map(JoinHandle::join);
        self.so_far()
    }
}

/// A program, which is ended when this is dropped.
pub(crate) struct Running {
    child: Child,
    stdout: Transcript,
    stderr: Transcript,
    /// How much of its output has been awaited.
    seen: usize,
}

impl Running {
    pub(crate) fn new(program: &str, args: &[&str]) -> Self {
        Self::start(Command::new(program).args(args))
    }

    pub(crate) fn start(command: &mut Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let stdout = Transcript::of(child.stdout.take().unwrap());
        let stderr = Transcript::of(child.stderr.take().unwrap());
        Self { child, stdout, stderr, seen: 0 }
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    pub(crate) fn types(&mut self, text: &str) -> &mut Self {
        self.child.stdin.as_ref().unwrap().write_all(text.as_bytes()).unwrap();
        self
    }

    pub(crate) fn ends_input(&mut self) {
        self.child.stdin = None;
    }

    /// Waits until it prints `text`, and returns what it printed since the last wait, before that.
    #[track_caller]
    pub(crate) fn awaits(&mut self, text: &str) -> String {
        let before = eventually(|| {
            let output = self.output();
            let before = output[self.seen..].split_once(text).map(|(before, _)| before.to_owned());
            before.ok_or_else(|| format!("no {text:?} in:\n{output}\n{}", self.errors()))
        });
        self.seen += before.len() + text.len();
        before
    }

    pub(crate) fn output(&self) -> String {
        self.stdout.so_far()
    }

    pub(crate) fn errors(&self) -> String {
        self.stderr.so_far()
    }

    /// Waits until it exits with `status`, and returns all its output.
    #[track_caller]
    pub(crate) fn exits(&mut self, status: i32) -> String {
        let exit = eventually(|| {
            self.child.try_wait().unwrap().ok_or_else(|| format!("it runs on:\n{}", self.output()))
        });
        let (output, errors) = (self.stdout.whole(), self.stderr.whole());
        assert_eq!(exit.code(), Some(status), "\n{output}\n{errors}");
        output
    }

    /// Waits until it exits with `status` and one line of complaint that holds `text`.
    #[track_caller]
    pub(crate) fn fails(&mut self, status: i32, text: &str) {
        self.exits(status);
        let errors = self.errors();
        assert!(errors.contains(text) && errors.lines().count() == 1, "{errors}");
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A referee that is ready for players.
pub(crate) struct Referee {
    pub(crate) log: Running,
    pub(crate) port: u16,
}

impl Referee {
    pub(crate) fn new() -> Self {
        Self::start(Command::new(REFEREE).args(["--bind", "127.0.0.1"]))
    }

    pub(crate) fn start(command: &mut Command) -> Self {
        let mut log = Running::start(command);
        log.awaits("Referee is using port ");
        let port = log.awaits("\nReferee is waiting for players\n").parse().unwrap();
        Self { log, port }
    }

    /// The text player, once the referee has given it a seat.
    pub(crate) fn player(&mut self) -> Running {
        let player = Running::new(PLAYER, &["localhost", &self.port.to_string()]);
        self.log.awaits("has connected\n");
        player
    }

    /// Two connections that have been told their seats.
    pub(crate) fn pair(&self) -> [Peer; 2] {
        let [mut first, mut second] = [(); 2].map(|()| Peer::connect(self.port));
        first.hears("PLAYER 1");
        second.hears("PLAYER 2");
        [first, second]
    }

    /// Two connections that have been told GO.
    pub(crate) fn game(&self) -> [Peer; 2] {
        let mut pair = self.pair();
        pair.iter_mut().for_each(|peer| peer.says("READY\n"));
        pair.iter_mut().for_each(|peer| peer.hears("GO"));
        pair
    }

    /// How many descriptors and threads it holds.
    pub(crate) fn holdings(&self) -> [usize; 2] {
        let count = |kind| fs::read_dir(format!("/proc/{}/{kind}", self.log.id())).unwrap().count();
        ["fd", "task"].map(count)
    }
}

/// One end of a connection, on which the test speaks the protocol itself.
pub(crate) struct Peer(BufReader<TcpStream>);

impl Peer {
    pub(crate) fn connect(port: u16) -> Self {
        Self::on(TcpStream::connect(("127.0.0.1", port)).unwrap())
    }

    pub(crate) fn accept(listener: &TcpListener) -> Self {
        listener.set_nonblocking(true).unwrap();
        Self::on(eventually(|| listener.accept().map_err(|error| error.to_string())).0)
    }

    fn on(stream: TcpStream) -> Self {
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(BufReader::new(stream))
    }

    pub(crate) fn stream(&self) -> &TcpStream {
        self.0.get_ref()
    }

    pub(crate) fn says(&mut self, text: &str) {
        self.stream().write_all(text.as_bytes()).unwrap();
    }

    /// The next line with its ending, or nothing once the connection has closed.
    pub(crate) fn line(&mut self) -> String {
        let mut line = String::new();
        self.0.read_line(&mut line).unwrap();
        line
    }

    #[track_caller]
    pub(crate) fn hears(&mut self, lines: &str) {
        for line in lines.lines() {
            assert_eq!(self.line(), format!("{line}\n"));
        }
    }
}

/// A listening port on loopback, and its number as an argument.
pub(crate) fn open_port() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port().to_string();
    (listener, port)
}

/// A port that refuses calls for as long as the socket is kept, so that no other test can take it.
pub(crate) fn closed_port() -> (socket2::Socket, String) {
    let socket = socket2::Socket::new(socket2::Domain::IPV4, socket2::Type::STREAM, None).unwrap();
    socket.bind(&std::net::SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
    let port = socket.local_addr().unwrap().as_socket().unwrap().port().to_string();
    (socket, port)
}
