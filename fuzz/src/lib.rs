//! What the targets of the three games share.

use gamehall_game::{Context, EventReader, Hosted, Inbox, Match, Protocol, Setup};

/// Takes `bytes` for all that one side sends, as the referee and as a client would.
///
/// Nothing may panic, the messages must not depend on how the bytes arrive, and an action that is
/// read must be written in a form that reads back. The actions are then played, in a match with
/// `options`, by whichever seat is awaited.
pub fn converse<G: Hosted>(options: G::Options, bytes: &[u8]) {
    let messages = cut::<G>(bytes, usize::MAX);
    assert_eq!(messages, cut::<G>(bytes, 3));

    let settings = G::configure(options, Context::without_files(2)).expect("the options are valid");
    let (mut played, mut reader) =
        (Match::<G>::start(&Setup::new(settings, 2, 1)), G::Reader::default());
    for message in &messages {
        let _ = reader.read(message);
        let Ok(action) = G::read_action(message) else { continue };
        let once = written::<G>(&action);
        let [again] = &cut::<G>(&once, usize::MAX)[..] else {
            panic!("not one message: {action:?}")
        };
        assert_eq!(written::<G>(&G::read_action(again).expect("an action reads back")), once);

        let Some(seat) = played.game().awaiting().first() else { continue };
        if played.act(seat, action).is_ok() {
            played
                .moment()
                .sent
                .iter()
                .for_each(|(_, event)| G::write_event(event, &mut Vec::new()));
        }
    }
}

/// The messages in `bytes`, up to the first error, when they arrive in pieces of `size`.
fn cut<G: Protocol>(bytes: &[u8], size: usize) -> Vec<Vec<u8>> {
    let (mut inbox, mut messages) = (Inbox::<G::Framing>::default(), Vec::new());
    for piece in bytes.chunks(size) {
        inbox.push(piece);
        loop {
            match inbox.take(usize::MAX) {
                Ok(Some(message)) => messages.push(message.to_vec()),
                Ok(None) => break,
                Err(_) => return messages,
            }
        }
    }
    messages
}

fn written<G: Protocol>(action: &G::Action) -> Vec<u8> {
    let mut bytes = Vec::new();
    G::write_action(action, &mut bytes);
    bytes
}
