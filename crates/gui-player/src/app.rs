//! What clicks, keys and the referee's messages do. Nothing here waits: the network is spoken to
//! by a task on GTK's own loop.

use std::cell::RefCell;
use std::num::NonZeroU16;
use std::os::fd::OwnedFd;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use gamehall_programs::{Session, net};
use gamehall_rps::Item;
use gtk4::prelude::*;
use gtk4::{CallbackAction, Shortcut, ShortcutController, ShortcutTrigger, gio, glib};

use crate::Args;
use crate::model::{Link, Model};
use crate::window::Window;

/// The keys that pick each of [`Item::ALL`]. The digits are those of the text player.
const KEYS: [&str; 3] = ["r|1|KP_1", "p|2|KP_2", "s|3|KP_3"];

pub(crate) struct App {
    window: Window,
    model: RefCell<Model>,
    call: RefCell<Option<Call>>,
    token: Option<String>,
}

/// A connection, or the attempt at one. Dropping it hangs up.
struct Call {
    task: glib::JoinHandle<()>,
    socket: Option<gio::Socket>,
}

impl Drop for Call {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl App {
    /// Opens the window. Closing it ends `main_loop`.
    pub(crate) fn open(args: Args, main_loop: glib::MainLoop) -> Rc<Self> {
        let (model, call) = Default::default();
        let app = Rc::new(Self { window: Window::new(), model, call, token: args.token });
        app.listen();
        app.window.frame.connect_close_request(move |_| {
            main_loop.quit();
            glib::Propagation::Proceed
        });
        app.window.host.set_text(&args.host);
        app.update(|_| {});
        app.window.frame.present();
        if let Some(port) = args.port {
            app.window.port.set_text(&port.to_string());
            app.connect();
        }
        app
    }

    fn listen(self: &Rc<Self>) {
        let window = &self.window;
        window.host.connect_activate(self.handler(Self::connect));
        window.port.connect_activate(self.handler(Self::connect));
        window.connect.connect_clicked(self.handler(Self::connect));
        window.send.connect_clicked(self.handler(|app| app.update(Model::send)));
        window.quit.connect_clicked(self.handler(Self::quit));

        // A field that is being typed in takes its letters before these see them.
        let shortcuts = ShortcutController::new();
        let bind = |keys, handler: Box<dyn Fn(&gtk4::Widget)>| {
            let action = CallbackAction::new(move |widget, _| {
                handler(widget);
                glib::Propagation::Stop
            });
            shortcuts
                .add_shortcut(Shortcut::new(ShortcutTrigger::parse_string(keys), Some(action)));
        };
        for item in Item::ALL {
            let pick = move |app: &Rc<Self>| app.update(|model| model.pick(item));
            window.cards[item.index()].connect_clicked(self.handler(pick));
            bind(KEYS[item.index()], Box::new(self.handler(pick)));
        }
        bind("<Control>q", Box::new(self.handler(Self::quit)));
        window.frame.add_controller(shortcuts);
    }

    fn handler<W, F: Fn(&Rc<Self>)>(self: &Rc<Self>, act: F) -> impl Fn(&W) + use<W, F> {
        let app = Rc::clone(self);
        move |_| act(&app)
    }

    /// Changes the model, and brings the referee and the window up to date.
    fn update(&self, change: impl FnOnce(&mut Model)) {
        let (mut model, mut call) = (self.model.borrow_mut(), self.call.borrow_mut());
        change(&mut model);
        if !matches!(model.link, Link::Connecting | Link::Open) {
            *call = None;
        } else if let Some(Call { socket: Some(socket), .. }) = &*call {
            let bytes = model.session.outgoing();
            if !bytes.is_empty() {
                // One short line for each that the referee sends always fits, and a connection
                // that has failed is noticed by its reader.
                let _ = socket.send_with_blocking(bytes, false, gio::Cancellable::NONE);
            }
        }
        self.window.show(&model);
    }

    fn connect(self: &Rc<Self>) {
        self.call.take();
        let session = Session::new(self.token.as_deref());
        self.update(|model| *model = Model { link: Link::Connecting, session, ..Model::default() });
        let task = glib::spawn_future_local(Rc::clone(self).converse());
        self.call.replace(Some(Call { task, socket: None }));
    }

    async fn converse(self: Rc<Self>) {
        let socket = match dial(self.window.host.text().trim(), self.window.port.text().trim())
            .await
        {
            Ok(socket) => socket,
            Err(why) => return self.update(|model| model.link = Link::Refused(why.to_string())),
        };
        let connection = socket.connection_factory_create_connection();
        if let Some(call) = &mut *self.call.borrow_mut() {
            call.socket = Some(socket);
        }
        self.update(|model| model.link = Link::Open);
        while self.model.borrow().link == Link::Open {
            // Below drawing in priority, so that a flood cannot freeze the window.
            let read = connection.input_stream().read_bytes_future(4096, glib::Priority::LOW);
            let bytes = read.await;
            self.update(|model| model.receive(bytes.as_deref().unwrap_or_default()));
        }
    }

    fn quit(self: &Rc<Self>) {
        if self.model.borrow().can_leave() {
            self.window.frame.close();
        } else {
            self.update(Model::quit);
        }
    }
}

async fn dial(host: &str, port: &str) -> Result<gio::Socket> {
    ensure!(!host.is_empty(), "enter the name or the address of the referee's machine");
    let port: NonZeroU16 = port.parse().map_err(|_| {
        anyhow!("enter the port that the referee printed, a number from 1 to 65535")
    })?;
    let host = host.to_owned();
    let stream = gio::spawn_blocking(move || net::connect(&host, port.get(), Duration::ZERO))
        .await
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    Ok(gio::Socket::from_fd(OwnedFd::from(stream))?)
}
