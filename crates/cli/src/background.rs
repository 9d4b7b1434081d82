//! A thread that works for as long as its owner lives.

use std::{
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, JoinHandle},
};

/// Dropping it disconnects the thread's receiver, and waits for the thread to end.
pub struct Background(Option<(Sender<()>, JoinHandle<()>)>);

impl Background {
    pub fn start(work: impl FnOnce(Receiver<()>) + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        Self(Some((sender, thread::spawn(move || work(receiver)))))
    }

    pub fn signal(&self) {
        if let Some((sender, _)) = &self.0 {
            let _ = sender.send(());
        }
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
