//! The interactive program, through a real pseudo-terminal.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use super::PROGRAM;

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !condition() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub fn signal(process: u32, signal: Signal) {
    kill_process(Pid::from_raw(process as i32).unwrap(), signal).unwrap();
}

/// A shell command, in which `$LIFE` is the program.
fn shell(script: &str, state: &Path) -> CommandBuilder {
    let mut command = CommandBuilder::new("sh");
    command.args(["-c", script]);
    command.cwd(state);
    command.env_clear();
    let path = std::env::var("PATH").unwrap();
    let variables = [
        ("LIFE", PROGRAM),
        ("TERM", "xterm-256color"),
        ("XDG_STATE_HOME", state.to_str().unwrap()),
        ("PATH", &path),
    ];
    variables.into_iter().for_each(|(name, value)| command.env(name, value));
    command
}

struct Session {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    screen: Arc<Mutex<vt100::Parser>>,
    modes: String,
    state: Arc<TempDir>,
}

impl Session {
    fn start(script: &str) -> Self {
        Self::start_in(Arc::new(tempfile::tempdir().unwrap()), script)
    }

    fn start_in(state: Arc<TempDir>, script: &str) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = format!("{:?}", pty.master.get_termios());
        let child = pty.slave.spawn_command(shell(script, state.path())).unwrap();
        let screen = Arc::new(Mutex::new(vt100::Parser::default()));
        let (mut output, parser) = (pty.master.try_clone_reader().unwrap(), Arc::clone(&screen));
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                parser.lock().unwrap().process(&bytes[..count]);
            }
        });
        Self {
            keyboard: pty.master.take_writer().unwrap(),
            master: pty.master,
            child,
            screen,
            modes,
            state,
        }
    }

    fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn expect(&mut self, text: &str) -> &mut Self {
        wait_until(|| self.screen.lock().unwrap().screen().contents().contains(text));
        self
    }

    fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    #[track_caller]
    fn expect_restored(&mut self) -> &mut Self {
        wait_until(|| {
            let parser = self.screen.lock().unwrap();
            let screen = parser.screen();
            let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
            !(screen.alternate_screen()
                || screen.hide_cursor()
                || screen.bracketed_paste()
                || has_mouse)
                && format!("{:?}", self.master.get_termios()) == self.modes
        });
        self
    }

    #[track_caller]
    fn expect_exit(&mut self, status: u32) -> &mut Self {
        wait_until(|| self.child.try_wait().unwrap().is_some());
        assert_eq!(self.child.wait().unwrap().exit_code(), status);
        self.expect_restored()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

#[test]
fn the_first_command_runs_pauses_steps_and_quits() {
    let mut session = Session::start("exec $LIFE glider,10,10 pulsar,0,0 --paused");
    session
        .expect("gen 0  pop 52  B3/S23  torus:80x44")
        .expect("overlap")
        .send("n")
        .expect("gen 1  pop 64");
    session.send(" ++++").expect("running").expect("settled").send("q").expect_exit(0);
}

#[test]
fn ctrl_c_and_signals_leave_the_terminal_as_it_was() {
    Session::start("exec $LIFE").expect("gen ").send("g\x03").expect_exit(0);
    for ending in [Signal::TERM, Signal::HUP, Signal::INT] {
        let mut session = Session::start("exec $LIFE acorn");
        signal(session.expect("gen ").child.process_id().unwrap(), ending);
        assert_eq!(
            session.expect_exit(0).state.path().join("life-tui").read_dir().unwrap().count(),
            1
        );
    }
}

#[test]
fn bad_input_is_reported_before_the_screen_is_touched() {
    Session::start("echo 'x = 1, y = 1\n?' | $LIFE").expect("line 2, column 1").expect_exit(1);
}

#[test]
fn keys_work_after_a_pipe() {
    Session::start("echo 'bo$2bo$3o!' | $LIFE --paused")
        .expect("pop 5  B3/S23  plane")
        .send("nnn")
        .expect("gen 3 ")
        .send("q")
        .expect_exit(0);
}

#[test]
fn ctrl_z_and_fg() {
    let mut session = Session::start("set -m; $LIFE glider --paused; echo stopped; read line; fg");
    session.expect("paused").send("\x1a").expect("stopped").expect_restored();
    session.send("\n").expect("paused").send("n").expect("gen 1 ").send("q").expect_exit(0);
}

#[test]
fn any_size_will_do() {
    let mut session = Session::start("exec $LIFE pulsar --paused");
    session
        .expect("pop 48")
        .resize(1, 1)
        .send("n?")
        .resize(3, 2)
        .send("n")
        .resize(80, 24)
        .expect("gen 2  pop 72  B3/S23  torus:80x44");
    session.send("q").expect_exit(0);
}

#[test]
fn esc_cancels_a_long_journey() {
    let mut session = Session::start("exec $LIFE --seed 1 --rule B2/S --world torus:500x500");
    session
        .expect("gen ")
        .send("g1e15\r")
        .expect("going to")
        .send("\x1b")
        .expect("paused")
        .send("q")
        .expect_exit(0);
}

#[test]
fn pasted_work_is_resumed_even_after_watching_something_else() {
    let mut session = Session::start("exec $LIFE block,0,0 --paused");
    session
        .expect("pop 4")
        .send("nn\x1b[200~x = 3, y = 3\rbo$2bo$3o!\x1b[201~\r")
        .expect("pop 9")
        .send("q")
        .expect_exit(0);
    let again = |script: &str| Session::start_in(Arc::clone(&session.state), script);
    again("exec $LIFE pulsar").expect("pulsar").send("q").expect_exit(0);
    again("exec $LIFE --resume")
        .expect("gen 2  pop 9  B3/S23  torus:80x44")
        .send("n")
        .expect("gen 3 ")
        .send("q")
        .expect_exit(0);
    assert_eq!(session.state.path().join("life-tui").read_dir().unwrap().count(), 3);
    again("exec $LIFE --resume").expect("gen 3 ");
    again("exec $LIFE --resume=drawn").expect("gen 2 ");
    again("exec $LIFE --resume=watched").expect("pulsar");
}

#[test]
fn it_ends_when_its_terminal_goes_away_even_with_no_signal() {
    let state = tempfile::tempdir().unwrap();
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    // With no controlling terminal there is no SIGHUP.
    let mut command = shell("exec $LIFE glider --paused", state.path());
    command.set_controlling_tty(false);
    let mut child = pty.slave.spawn_command(command).unwrap();
    pty.master.try_clone_reader().unwrap().read_exact(&mut [0; 200]).unwrap();
    drop(pty);
    wait_until(|| child.try_wait().unwrap().is_some());
    assert_eq!(state.path().join("life-tui").read_dir().unwrap().count(), 1);
}
