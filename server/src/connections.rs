//! Accepts connections. `axum::serve` sets no timeout, so a client that went silent would keep its own for good.

use std::time::Duration;

use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::graceful::GracefulShutdown,
    service::TowerToHyperService,
};
use tokio::net::TcpListener;
use tokio_io_timeout::TimeoutStream;

use crate::Server;

/// How long the work in progress has, once the server is told to stop.
const LAST_CALL: Duration = Duration::from_secs(20);

impl Server {
    /// Serves until `stop` is ready, and then finishes the requests and dispatches in progress.
    pub async fn serve(self, listener: TcpListener, stop: impl Future<Output = ()>) {
        let out_of_patience = async {
            stop.await;
            self.stopping.send_replace(true);
            tokio::time::sleep(LAST_CALL).await;
        };
        tokio::select! {
            _ = async { tokio::join!(self.accept(listener), self.keep_dispatching()) } => {}
            () = out_of_patience => tracing::warn!("stopped with work in progress"),
            () = self.keep_house() => {}
        }
    }

    async fn accept(&self, mut listener: TcpListener) {
        let (service, open) = (TowerToHyperService::new(self.router()), GracefulShutdown::new());
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(self.settings.client_timeout);
        loop {
            let (socket, _) = tokio::select! {
                accepted = Listener::accept(&mut listener) => accepted,
                () = self.stopped() => break,
            };
            // Without this, a page that is sent in pieces waits 40 ms for an acknowledgement.
            drop(socket.set_nodelay(true));
            let mut socket = TimeoutStream::new(socket);
            socket.set_write_timeout(Some(self.settings.client_timeout));
            let connection = open.watch(http.serve_connection(TokioIo::new(Box::pin(socket)), service.clone()));
            let count = self.metrics.connections.clone();
            count.inc();
            tokio::spawn(async move {
                drop(connection.await);
                count.dec();
            });
        }
        drop(listener);
        open.shutdown().await;
    }
}
