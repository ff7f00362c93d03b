//! A match that is played by writing documents, and matches of random play.

use gamehall_game::{
    Chance, Fault, FaultKind, Game, Inbox, Match, Moment, Protocol, Record, Seat, Seats, Setup,
    Spectator, Violation, testing,
};
use gamehall_sdg::market::Breach;
use gamehall_sdg::{Action, Documents, Event, Money, Sdg, Settings, State, Turn, audit, export};

/// The settings of an `[sdg]` table, with `;` for a line break.
pub(crate) fn settings(table: &str) -> Settings {
    toml::from_str(&table.replace(';', "\n")).unwrap()
}

pub(crate) fn seat(number: usize) -> Seat {
    Seat::numbered(number).unwrap()
}

pub(crate) fn fault(kind: FaultKind) -> Fault {
    Fault { kind, message: format!("a <{kind}> & \"more\""), rule: Sdg::rule_behind(kind) }
}

pub(crate) fn written(event: &Event) -> String {
    let mut bytes = Vec::new();
    Sdg::write_event(event, &mut bytes);
    String::from_utf8(bytes).unwrap()
}

/// Frames and reads one document, as the referee does.
pub(crate) fn read(document: impl AsRef<[u8]>) -> Result<Action, String> {
    let mut inbox = Inbox::<Documents>::default();
    inbox.push(document.as_ref());
    let message = inbox.take(usize::MAX).map_err(|error| error.to_string())?;
    Sdg::read_action(message.expect("the document is whole")).map_err(|error| error.to_string())
}

pub(crate) fn create(kind: &str, price: &str) -> String {
    format!("<create type='{kind}' price='{price}'/>")
}

pub(crate) fn buy(id: u64) -> String {
    format!("<buy id='{id}'/>")
}

pub(crate) fn reoffer(id: u64, price: &str) -> String {
    format!("<reoffer id='{id}' price='{price}'/>")
}

pub(crate) fn supply(id: u64, items: &str) -> String {
    format!("<deliverR id='{id}'><rawMaterial>{items}</rawMaterial></deliverR>")
}

pub(crate) fn constraint(weight: &str, relation: &str, vars: &str) -> String {
    format!("<constraint weight='{weight}' relation='{relation}' vars='{vars}'/>")
}

/// Raw material of type 22, which "1 -2 -3" satisfies wholly and "1 2 3" not at all.
pub(crate) fn supply_22(id: u64) -> String {
    supply(id, &constraint("1", "22", "1 2 3"))
}

pub(crate) fn finish(id: u64, assignment: &str) -> String {
    format!("<deliverF id='{id}' assignment='{assignment}'/>")
}

/// A match in progress, with all that each seat has been told.
pub(crate) struct Hall {
    pub(crate) setup: Setup<Settings>,
    pub(crate) played: Match<Sdg>,
    told: Vec<Vec<Event>>,
}

impl Hall {
    /// A match that no one has joined yet.
    pub(crate) fn opened(seats: usize, table: &str) -> Self {
        let setup = Setup::new(settings(table), seats, 1);
        let mut hall = Self { played: Match::start(&setup), setup, told: vec![Vec::new(); seats] };
        hall.listen();
        hall
    }

    /// A match that everyone has joined.
    pub(crate) fn new(seats: usize, table: &str) -> Self {
        let mut hall = Self::opened(seats, table);
        (1..=seats).for_each(|number| hall.send(number, "<join name='ada'/>").unwrap());
        hall
    }

    fn listen(&mut self) {
        for (to, event) in self.played.moment().sent {
            to.iter().for_each(|seat| self.told[seat.index()].push(event.clone()));
        }
    }

    #[track_caller]
    pub(crate) fn send(&mut self, number: usize, document: &str) -> Result<(), Breach> {
        assert!(self.awaited().contains(&number), "seat {number} is not awaited");
        self.played.act(seat(number), read(document).unwrap())?;
        self.listen();
        Ok(())
    }

    #[track_caller]
    pub(crate) fn turn(&mut self, number: usize, actions: &[String]) -> &mut Self {
        self.send(number, &format!("<turn>{}</turn>", actions.concat())).unwrap();
        self
    }

    #[track_caller]
    pub(crate) fn more(&mut self, number: usize, actions: &[String]) -> &mut Self {
        self.send(number, &format!("<turn more='true'>{}</turn>", actions.concat())).unwrap();
        self
    }

    /// Checks that a turn is refused as illegal under `rule`. The match goes on as if it had not come.
    #[track_caller]
    pub(crate) fn breaks(&mut self, rule: u8, number: usize, actions: &[String]) -> Breach {
        let turn = format!("<turn>{}</turn>", actions.concat());
        let Err(breach) = self.send(number, &turn) else { panic!("accepted: {turn}") };
        assert_eq!((breach.rule, breach.kind()), (rule, FaultKind::Illegal), "{turn}: {breach}");
        breach
    }

    pub(crate) fn remove(&mut self, numbers: &[usize], kind: FaultKind) -> &mut Self {
        self.played.remove(numbers.iter().map(|&number| seat(number)).collect(), fault(kind));
        self.listen();
        self
    }

    pub(crate) fn awaited(&self) -> Vec<usize> {
        self.played.game().awaiting().iter().map(Seat::number).collect()
    }

    pub(crate) fn told(&self, number: usize) -> &[Event] {
        &self.told[number - 1]
    }

    /// The latest document to a seat.
    pub(crate) fn last(&self, number: usize) -> String {
        written(self.told(number).last().unwrap())
    }

    #[track_caller]
    pub(crate) fn state(&self, number: usize) -> &State {
        match self.told(number).last() {
            Some(Event::State(state)) => state,
            other => panic!("seat {number} was last told {other:?}"),
        }
    }

    /// The balances, with spaces between them.
    pub(crate) fn balances(&self) -> String {
        let accounts = self.played.game().market().accounts();
        accounts.map(|account| account.balance.to_string()).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn store(&self) -> Vec<u64> {
        self.played.game().market().store().map(|offer| offer.id).collect()
    }

    pub(crate) fn scores(&self) -> Vec<String> {
        let seats = Seats::all(self.setup.seats).iter();
        seats.map(|seat| self.played.game().score(seat).to_string()).collect()
    }

    /// The archive of the finished match, which must pass its audit.
    #[track_caller]
    pub(crate) fn archive(self) -> String {
        archive(&self.setup, &self.played.finish().1)
    }
}

#[track_caller]
pub(crate) fn archive(setup: &Setup<Settings>, record: &Record) -> String {
    let archive = String::from_utf8(export(setup, record).unwrap()).unwrap();
    audit(archive.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{archive}"));
    archive
}

/// Both domains and both modes, with tight and roomy limits, and accounts that run out.
pub(crate) fn varied_setup(seed: u64) -> Setup<Settings> {
    let mut chance = Chance::new(seed);
    let mut pick = |key, values: &[&str]| format!("{key}={};", values[chance.index(values.len())]);
    let domain = pick("domain", &["'csp'", "'cnf'"]);
    let table = [
        pick("max_vars", &[if domain.contains("csp") { "3" } else { "2" }, "100"]),
        domain,
        pick("mode", &["'sync'", "'async'"]),
        pick("init", &["0.6", "1.5", "100"]),
        pick("max_turns", &["1", "3", "6"]),
        pick("mindec", &["0.01", "0.3", "1"]),
        pick("max_offers", &["1", "5"]),
        pick("max_constraints", &["1", "2000"]),
        pick("max_weight", &["1", "9223372036854775807"]),
        pick("max_clause_length", &["1", "3"]),
    ];
    Setup::new(settings(&table.concat()), 2 + chance.index(5), seed)
}

/// Random players, among whom there are crashes, timeouts, illegal turns and calls for more.
pub(crate) fn eventful_match(
    setup: &Setup<Settings>,
    spectator: &mut impl Spectator<Sdg>,
) -> Record {
    let mut players = testing::builtins::<Sdg>(setup, &vec!["random"; setup.seats]);
    let (mut played, mut chance) = (Match::<Sdg>::start(setup), Chance::new(setup.seed));
    let mut pick = {
        let mut lots = Chance::new(setup.deal);
        move |seats: Seats| seats.iter().nth(lots.index(seats.len())).unwrap()
    };
    loop {
        let moment: Moment<'_, Sdg> = played.moment();
        spectator.watch(&moment);
        for (to, event) in moment.sent {
            to.iter().for_each(|seat| players[seat.index()].observe(event));
        }
        if played.is_over() {
            return played.finish().1;
        }
        let awaited = played.game().awaiting();
        let seat = pick(awaited);
        let action = match (chance.below(40), players[seat.index()].choose()) {
            (0, _) => {
                played.remove(pick(played.remaining()).into(), fault(FaultKind::Limit));
                continue;
            }
            (1, _) => {
                played.remove(Seats::from(seat) | pick(awaited), fault(FaultKind::Timeout));
                continue;
            }
            (2, _) => wild(played.game(), &mut chance),
            (3..12, Action::Turn(turn)) => Action::Turn(Turn { more: true, ..turn }),
            (_, action) => action,
        };
        if let Err(breach) = played.act(seat, action) {
            let (kind, message, rule) = (breach.kind(), breach.to_string(), breach.rule());
            played.remove(seat.into(), Fault { kind, message, rule });
        }
    }
}

/// A turn made without regard to the rules, from ids and types that are in play.
pub(crate) fn wild(game: &Sdg, chance: &mut Chance) -> Action {
    let mut turn = Turn::default();
    for offer in game.market().store() {
        let price = offer.price - Money::from_units(chance.below(3) as i64 * 10_000_000);
        match chance.below(8) {
            0 | 1 => turn.buys.push(offer.id),
            2 => turn.reoffers.push((offer.id, price)),
            3 => turn.creates.push((offer.kind, price)),
            _ => {}
        }
    }
    for contract in game.market().contracts() {
        if let Some(material) = contract.material.as_ref().filter(|_| chance.below(3) == 0) {
            let assignment = gamehall_maxcsp::Assignment::from_fn(material.variables(), |_| true);
            turn.products.push((contract.offer.id, assignment));
        }
    }
    Action::Turn(turn)
}
