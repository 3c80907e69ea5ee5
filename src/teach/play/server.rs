//! Serves the page and its questions on the loopback address. It reads no file.

use std::collections::VecDeque;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::sync::Semaphore;
use tokio::task::JoinError;

use super::{Hint, Source, Table, growth, page};
use crate::base::budget::{Budget, SearchLimits};
use crate::base::error::{Error, Result, Setting};
use crate::game::Move;
use crate::teach::Subject;
use crate::teach::play::graph_table::GraphTable;

const LARGEST_REQUEST: usize = 1 << 20;
const SEARCH_TIME: Duration = Duration::from_secs(3);
const SEARCHES_AT_ONCE: usize = 4;
const GLANCE: Duration = Duration::from_millis(500);
const TABLES_KEPT: usize = 8;
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; \
                      style-src 'unsafe-inline'; img-src data:; \
                      connect-src 'self'; frame-ancestors 'none'";

struct Shared {
    page: String,
    port: u16,
    limits: SearchLimits,
    setting_name: fn(Setting) -> String,
    searches: Semaphore,
    /// The latest first.
    tables: Mutex<VecDeque<(Source, Arc<dyn Table>)>>,
}

impl Shared {
    /// The limits of one request, from now on.
    fn budget(&self) -> Budget {
        self.limits.start_or(SEARCH_TIME)
    }

    fn table(&self, source: &Source) -> Result<Arc<dyn Table>> {
        let tables = || self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, table)) = tables().iter().find(|(known, _)| known == source) {
            return Ok(Arc::clone(table));
        }
        let table = source.table()?;
        let mut tables = tables();
        tables.push_front((source.clone(), Arc::clone(&table)));
        tables.truncate(TABLES_KEPT);
        Ok(table)
    }

    /// Browsers leave out port 80.
    fn is_own(&self, authority: &str) -> bool {
        let (host, port) = authority.split_once(':').unwrap_or((authority, "80"));
        (host == "127.0.0.1" || host.eq_ignore_ascii_case("localhost"))
            && port == self.port.to_string()
    }
}

#[derive(Clone, Deserialize)]
struct Question {
    source: Source,
    #[serde(default)]
    moves: Vec<Move>,
}

/// Another site may not use the server, not even by giving its own name the loopback address.
async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let sent = request.headers();
    let are_own = |name, scheme| {
        let is_own = |value: &HeaderValue| {
            let text = value.to_str().ok();
            let authority = text.and_then(|text| text.strip_prefix(scheme));
            authority.is_some_and(|authority| shared.is_own(authority))
        };
        sent.get_all(name).iter().all(is_own)
    };
    let is_own_page = sent.contains_key(header::HOST)
        && are_own(header::HOST, "")
        && are_own(header::ORIGIN, "http://");
    if !is_own_page {
        let cause = "this server answers only its own page";
        return (StatusCode::FORBIDDEN, cause).into_response();
    }
    let length = sent
        .get(header::CONTENT_LENGTH)
        .and_then(|value| value.to_str().ok()?.parse::<usize>().ok());
    if length.is_some_and(|length| length > LARGEST_REQUEST) {
        let cause = "a request may have at most 1 MiB";
        return (StatusCode::PAYLOAD_TOO_LARGE, cause).into_response();
    }
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    (headers, next.run(request).await).into_response()
}

/// Stops a request's work once its handler is dropped, as it is when the browser hangs up.
#[derive(Default)]
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// What a request computes. It may be run twice.
trait Job<T>: Fn(&Shared, &Budget) -> Result<T> + Send + Sync + 'static {}

impl<T, F: Fn(&Shared, &Budget) -> Result<T> + Send + Sync + 'static> Job<T> for F {}

type Outcome<T> = Result<Result<T>, JoinError>;

/// Does the work off the thread that takes requests, for as long as someone waits for it.
async fn work<T: Send + 'static>(
    shared: Arc<Shared>,
    budget: Budget,
    job: impl Job<T>,
) -> Outcome<T> {
    let cancel = CancelOnDrop::default();
    let budget = budget.until(Arc::clone(&cancel.0));
    tokio::task::spawn_blocking(move || job(&shared, &budget)).await
}

/// Only a few searches run at once. While they do, another gets a glance, and queues only if that was not enough.
async fn search<T: Send + 'static>(
    shared: Arc<Shared>,
    job: impl Job<T> + Clone,
    is_final: fn(&T) -> bool,
) -> Outcome<T> {
    let _permit = match shared.searches.try_acquire() {
        Ok(permit) => Ok(permit),
        Err(_) => {
            let glance = shared.budget().at_most(GLANCE).with_threads(1);
            match work(Arc::clone(&shared), glance.clone(), job.clone()).await? {
                Ok(answer) if is_final(&answer) => return Ok(Ok(answer)),
                Err(mistake) if glance.check().is_ok() => return Ok(Err(mistake)),
                _ => shared.searches.acquire().await,
            }
        }
    };
    work(Arc::clone(&shared), shared.budget(), job).await
}

fn response<T: Serialize>(outcome: Outcome<T>) -> Response {
    match outcome {
        Ok(Ok(answer)) => Json(answer).into_response(),
        Ok(Err(error)) => {
            let body =
                json!({"error": error.cause(), "line": error.line(), "column": error.column()});
            (StatusCode::BAD_REQUEST, Json(body)).into_response()
        }
        Err(failure) => (StatusCode::INTERNAL_SERVER_ERROR, failure.to_string()).into_response(),
    }
}

type Answer<T> = fn(&dyn Table, &[Move], &Budget) -> Result<T>;

impl Question {
    fn job<T: 'static>(self, answer: Answer<T>) -> impl Job<T> + Clone {
        move |shared: &Shared, budget: &Budget| {
            shared
                .table(&self.source)
                .and_then(|table| answer(&*table, &self.moves, budget))
                .map_err(|error| error.worded(shared.setting_name))
        }
    }
}

/// A question that needs no search, and so never queues.
fn at_once<T: Serialize + Send + 'static>(answer: Answer<T>) -> MethodRouter<Arc<Shared>> {
    post(
        async move |State(shared): State<Arc<Shared>>, Json(question): Json<Question>| {
            response(work(Arc::clone(&shared), shared.budget(), question.job(answer)).await)
        },
    )
}

/// `is_final` tells an answer that more time could not improve.
fn by_search<T: Serialize + Send + 'static>(
    answer: Answer<T>,
    is_final: fn(&T) -> bool,
) -> MethodRouter<Arc<Shared>> {
    post(async move |State(shared), Json(question): Json<Question>| {
        response(search(shared, question.job(answer), is_final).await)
    })
}

fn router(shared: &Arc<Shared>) -> Router {
    let page = get(async |State(shared): State<Arc<Shared>>| Html(shared.page.clone()));
    let board = at_once(|table, _, _| Ok(table.board()));
    let view = at_once(|table, moves, budget| table.view(moves, budget));
    let reply = by_search(
        |table, moves, budget| table.reply(moves, budget),
        |reply| !reply.guess,
    );
    let are_all_known =
        |hints: &Vec<(Move, Hint)>| hints.iter().all(|&(_, hint)| hint != Hint::Unknown);
    let hints = by_search(
        |table, moves, budget| table.hints(moves, budget),
        are_all_known,
    );
    let measure = |_: &Shared, budget: &Budget| growth::measure(budget).map_err(Error::new);
    let growth = post(async move |State(shared)| response(search(shared, measure, |_| true).await));
    Router::new()
        .route("/", page)
        .route("/api/board", board)
        .route("/api/view", view)
        .route("/api/reply", reply)
        .route("/api/hints", hints)
        .route("/api/growth", growth)
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(from_fn_with_state(Arc::clone(shared), guard))
        .with_state(Arc::clone(shared))
}

/// Serves the page on which the games are played, on the loopback address only.
pub struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
}

impl Server {
    /// Port 0 is any free one. The page begins with `subject`, which must be small enough to play.
    ///
    /// Without a time limit, each search for the page gets 3 s.
    pub fn bind(port: u16, subject: Option<&Subject>, limits: SearchLimits) -> Result<Self> {
        subject.map(GraphTable::of).transpose()?;
        let given = subject.map(Source::of);
        if let Some(source) = &given {
            source.table()?;
            if json!(source).to_string().len() > LARGEST_REQUEST / 2 {
                return Err(Error::past_limit(
                    "to play it, the input may have at most 512 KiB",
                ));
            }
        }
        let cannot_listen = |cause| {
            Error::io(format!("cannot listen on port {port}: {cause}"))
                .advise("choose another with {}", [Setting::Port])
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_listen)?;
        let port = listener.local_addr().map_err(cannot_listen)?.port();
        let shared = Arc::new(Shared {
            page: page::served(given),
            port,
            limits,
            setting_name: Setting::quoted,
            searches: Semaphore::new(SEARCHES_AT_ONCE),
            tables: Mutex::default(),
        });
        Ok(Self { listener, shared })
    }

    /// Makes the page's messages call each setting by your own name for it, as [`Error::worded`] does.
    #[must_use]
    pub fn with_setting_names(mut self, name: fn(Setting) -> String) -> Self {
        let shared = Arc::get_mut(&mut self.shared).expect("nothing is served yet");
        shared.setting_name = name;
        self
    }

    /// The address of the page.
    pub fn url(&self) -> String {
        let address = SocketAddr::from((Ipv4Addr::LOCALHOST, self.shared.port));
        format!("http://{address}/")
    }

    /// Serves until the limits' interrupt flag is set.
    pub fn run(self) -> io::Result<()> {
        let Self { listener, shared } = self;
        let router = router(&shared);
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            tokio::spawn(axum::serve(listener, router).into_future());
            while !shared.limits.interrupted() {
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            Ok(())
        })
    }
}
