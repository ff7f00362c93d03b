//! `gui-player` on a virtual screen, under real clicks and keys.
//!
//! With `GAMEHALL_SCREENSHOTS` set to a folder, ImageMagick saves a picture of each state there.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{PROMPT, ROOT, Referee, Running, closed_port, eventually, tool};

/// Where the controls are, in a window of 800 by 600 at the screen's corner.
const CONNECT: [u16; 2] = [710, 32];
const ROCK: [u16; 2] = [105, 440];
const PAPER: [u16; 2] = [290, 440];
const SCISSORS: [u16; 2] = [475, 440];
const QUIT: [u16; 2] = [85, 560];
const SEND: [u16; 2] = [495, 560];

/// Cargo builds only a test's own package, and this one must not depend on GTK.
static GUI_PLAYER: LazyLock<PathBuf> = LazyLock::new(|| {
    let build = ["build", "--package", "gui-player", "--message-format", "json-render-diagnostics"];
    let messages = tool(Command::new(env!("CARGO")).args(build).current_dir(ROOT));
    let executable = |line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    };
    messages.lines().find_map(executable).unwrap()
});

/// A virtual screen.
struct Screen {
    server: Running,
    display: String,
}

impl Screen {
    fn new() -> Self {
        let options = "-displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset";
        let mut server = Running::start(Command::new("Xvfb").args(options.split(' ')));
        let display = format!(":{}", server.awaits("\n"));
        Self { server, display }
    }

    fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.env("DISPLAY", &self.display);
        command
    }

    fn open(&self, args: &[&str]) -> Running {
        let plain = [("GDK_BACKEND", "x11"), ("GSK_RENDERER", "cairo"), ("GTK_A11Y", "none")];
        let window = Running::start(self.command(&*GUI_PLAYER).args(args).envs(plain));
        // Without a window manager, keys go to the window under the pointer.
        self.xdotool("mousemove 700 500");
        window
    }

    fn xdotool(&self, args: &str) {
        tool(self.command("xdotool").args(args.split(' ')));
    }

    fn click(&self, [x, y]: [u16; 2]) {
        self.xdotool(&format!("mousemove {x} {y} click 1"));
    }

    /// Waits for a `headline`, which is also the start of the window's title.
    #[track_caller]
    fn shows(&self, headline: &str) {
        eventually(|| {
            let search = ["search", "--onlyvisible", "--name", "Scissors", "getwindowname"];
            let title = self.command("xdotool").args(search).output().unwrap().stdout;
            let title = String::from_utf8_lossy(&title);
            title.starts_with(headline).then_some(()).ok_or(format!("{title:?}, not {headline:?}"))
        });
        self.photograph(headline);
    }

    fn photograph(&self, name: &str) {
        if let Some(folder) = std::env::var_os("GAMEHALL_SCREENSHOTS") {
            std::thread::sleep(Duration::from_secs(1));
            let name = name.to_lowercase().replace(' ', "-").replace(['?', '!', ',', '\''], "");
            let file = Path::new(&folder).join(format!("{name}.png"));
            tool(self.command("import").args(["-window", "root"]).arg(file));
        }
    }
}

impl Drop for Screen {
    /// Asked politely, the server removes its socket.
    fn drop(&mut self) {
        if !std::thread::panicking() {
            kill_process(Pid::from_raw(self.server.id() as i32).unwrap(), Signal::TERM).unwrap();
            self.server.exits(0);
        }
    }
}

#[test]
#[ignore = "needs GTK, Xvfb and xdotool"]
fn a_whole_game_by_mouse_against_the_text_player() {
    let (screen, mut referee) = (Screen::new(), Referee::new());
    let mut window = screen.open(&[]);
    screen.shows("Ready to play?");
    screen.xdotool(&format!("type {}", referee.port));
    screen.click(CONNECT);
    screen.shows("Waiting for an opponent");
    referee.log.awaits("Player 1 has connected\n");
    // None of these may do anything yet.
    [CONNECT, SCISSORS, SEND].into_iter().for_each(|control| screen.click(control));

    let mut opponent = referee.player();
    screen.shows("Your move");
    screen.click(SEND);
    for (item, answer, verdict) in [
        (ROCK, "3\n", "You win!"),
        (PAPER, "2\n", "It's a draw"),
        (SCISSORS, "1\n", "Sorry, you lose"),
        (SCISSORS, "2\n", "You win!"),
    ] {
        // One may change one's mind until Send.
        [PAPER, item, SEND].into_iter().for_each(|control| screen.click(control));
        screen.shows("Waiting for your opponent");
        opponent.types(answer);
        screen.shows(verdict);
    }
    screen.click(PAPER);
    screen.photograph("gui-player");

    screen.click(QUIT);
    screen.shows("Final results");
    assert!(opponent.exits(0).ends_with("Final Score\nPlayer 1: 2\nPlayer 2: 1\n"));
    assert_eq!(
        referee.log.awaits("Game has ended\n"),
        "P1 choice: Rock\nP2 choice: Scissors\nP1 wins\nP1 choice: Paper\nP2 choice: Paper\nDraw\n\
         P1 choice: Scissors\nP2 choice: Rock\nP2 wins\n\
         P1 choice: Scissors\nP2 choice: Paper\nP1 wins\nP1 choice: Exit\n"
    );
    screen.click(QUIT);
    window.exits(0);
    assert!(!window.errors().contains("CRITICAL"), "{}", window.errors());
}

#[test]
#[ignore = "needs GTK, Xvfb and xdotool"]
fn by_keyboard_through_every_mishap() {
    let (screen, mut referee, (_kept, closed)) = (Screen::new(), Referee::new(), closed_port());
    let mut window = screen.open(&["127.0.0.1", &closed]);
    screen.shows("Could not connect");

    let mut opponent = referee.player();
    screen.xdotool(&format!("type {}", referee.port));
    screen.xdotool("key Return");
    screen.shows("Your move");
    opponent.types("1\n").awaits(PROMPT);
    screen.xdotool("key p Return");
    screen.shows("You win!");
    opponent.types("2\n");
    screen.xdotool("key Tab space Return");
    screen.shows("It's a draw");
    drop(opponent);
    screen.shows("Your opponent has left");
    referee.log.awaits("Game has ended\n");

    screen.xdotool("key alt+c");
    referee.log.awaits("Player 1 has connected\n");
    screen.shows("Waiting for an opponent");
    screen.xdotool("key ctrl+q");
    referee.log.awaits("Player 1 has left\n");

    screen.xdotool("key alt+c");
    referee.log.awaits("Player 1 has connected\n");
    let _opponent = referee.player();
    screen.shows("Your move");
    drop(referee);
    screen.shows("Disconnected");
    screen.xdotool("key ctrl+q Return");
    window.exits(0);
}
