//! A TCP relay to a server of the tests' own, which can be cut and mended.

use std::net::SocketAddr;

use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
    sync::watch,
};

pub struct Relay {
    pub address: SocketAddr,
    is_cut: watch::Sender<bool>,
}

impl Relay {
    pub async fn to(server: SocketAddr) -> Self {
        assert!(server.ip().is_loopback());
        let (listener, is_cut) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), watch::Sender::new(false));
        let (address, watching) = (listener.local_addr().unwrap(), is_cut.subscribe());
        tokio::spawn(async move {
            while let Ok((mut near, _)) = listener.accept().await {
                let mut is_cut = watching.clone();
                tokio::spawn(async move {
                    tokio::select! {
                        biased;
                        _ = is_cut.wait_for(|is_cut| *is_cut) => {}
                        _ = async { copy_bidirectional(&mut near, &mut TcpStream::connect(server).await?).await } => {}
                    }
                });
            }
        });
        Self { address, is_cut }
    }

    pub fn cut(&self) {
        self.is_cut.send_replace(true);
    }

    pub fn mend(&self) {
        self.is_cut.send_replace(false);
    }
}
