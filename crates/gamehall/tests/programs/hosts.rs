//! Both games across three machines, which are network namespaces.

use std::process::Command;

use crate::matrix::final_balances;
use crate::support::{MATRIX_CLIENT, MATRIX_SERVER, PLAYER, REFEREE, Referee, Running, tool};

/// The server's addresses, as its first and its second client know it.
const SERVER: [&str; 2] = ["10.77.1.1", "fd77::1"];
const CLIENTS: [&str; 2] = ["10.77.1.2", "fd77::2"];

/// A machine with no way out, which lasts as long as the process that holds it.
struct Host(Running);

impl Host {
    fn new() -> Self {
        let mut holder = Running::new("unshare", &["--net", "sh", "-c", "echo up && exec cat"]);
        holder.awaits("up\n");
        Self(holder)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--net", "--target", &self.0.id().to_string(), program]);
        command
    }

    fn run(&self, program: &str, args: &[&str]) -> Running {
        Running::start(self.command(program).args(args))
    }

    fn ip(&self, args: &str) {
        tool(self.command("ip").args(args.split(' ')));
    }
}

/// A server, a client that reaches it only over IPv4, and one that does only over IPv6.
fn three_hosts() -> [Host; 3] {
    let hosts = [(); 3].map(|()| Host::new());
    let [server, clients @ ..] = &hosts;
    for (index, network) in ["/24", "/64 nodad"].into_iter().enumerate() {
        let (client, cable) = (&clients[index], format!("cable{index}"));
        server.ip(&format!("link add {cable} type veth peer name {cable} netns {}", client.0.id()));
        for (host, address) in [(server, SERVER[index]), (client, CLIENTS[index])] {
            host.ip(&format!("address add {address}{network} dev {cable}"));
            host.ip(&format!("link set {cable} up"));
        }
    }
    hosts
}

#[test]
#[ignore = "needs root, iproute2 and network namespaces"]
fn rock_paper_scissors() {
    let [server, first, second] = three_hosts();
    let mut referee = Referee::start(&mut server.command(REFEREE));
    let port = referee.port.to_string();
    let mut first = first.run(PLAYER, &[SERVER[0], &port]);
    referee.log.awaits("Player 1 has connected\n");
    let mut second = second.run(PLAYER, &[SERVER[1], &port]);
    first.types("1\n2\n3\n0\n");
    second.types("3\n1\n1\n");
    for player in [&mut first, &mut second] {
        assert!(player.exits(0).ends_with("Final Score\nPlayer 1: 2\nPlayer 2: 1\n"));
    }
    referee.log.awaits("P1 choice: Exit\nGame has ended\n");
}

#[test]
#[ignore = "needs root, iproute2 and network namespaces"]
fn the_matrix() {
    let [server, first, second] = three_hosts();
    let mut server = server.run(MATRIX_SERVER, &["2", "10", "--bind", "::"]);
    server.awaits("Waiting for 2 players\n");
    let mut clients = [
        first.run(MATRIX_CLIENT, &["1", "--host", SERVER[0], "--id", "four"]),
        second.run(MATRIX_CLIENT, &["2", "--host", &format!("[{}]", SERVER[1]), "--id", "six"]),
    ];
    let balances = final_balances(&server.exits(0));
    assert_eq!([&balances[0].0, &balances[1].0], ["four", "six"]);
    for (client, (_, balance)) in clients.iter_mut().zip(balances) {
        assert!(client.exits(0).ends_with(&format!("has {balance} after 10 games\n")));
    }
}
