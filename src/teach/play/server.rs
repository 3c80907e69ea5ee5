//! Serves the page and its questions on the loopback address. It reads no file.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use serde_json::json;
use tokio::sync::Semaphore;
use tokio::task::JoinError;

use super::referee::{Answer, Matter, Question};
use super::{GraphTable, Referee, Source, shell};
use crate::base::budget::SearchLimits;
use crate::base::error::{Error, ErrorKind, Result, Setting};
use crate::teach::Subject;

const LARGEST_REQUEST: usize = 1 << 20;
const SEARCHES_AT_ONCE: usize = 4;
const GLANCE: Duration = Duration::from_millis(500);
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; \
                      style-src 'unsafe-inline'; img-src data:; \
                      connect-src 'self'; frame-ancestors 'none'";

struct Shared {
    page: String,
    port: u16,
    referee: Referee,
    searches: Semaphore,
}

impl Shared {
    /// Browsers leave out port 80.
    fn is_own(&self, authority: &str) -> bool {
        let (host, port) = authority.split_once(':').unwrap_or((authority, "80"));
        (host == "127.0.0.1" || host.eq_ignore_ascii_case("localhost"))
            && port == self.port.to_string()
    }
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

type Outcome = Result<Result<Answer>, JoinError>;

/// Does the work off the thread that takes requests, for as long as someone waits for it.
async fn work(shared: &Arc<Shared>, question: &Question, glance: Option<Duration>) -> Outcome {
    let (shared, question, cancel) = (
        Arc::clone(shared),
        question.clone(),
        CancelOnDrop::default(),
    );
    let flag = Some(Arc::clone(&cancel.0));
    tokio::task::spawn_blocking(move || shared.referee.answer(&question, glance, flag)).await
}

/// Only a few searches run at once. While they do, a question about a game gets a glance, and queues
/// only if that was not enough.
async fn search(shared: &Arc<Shared>, question: &Question) -> Outcome {
    let mut permit = shared.searches.try_acquire().ok();
    if permit.is_none() && matches!(question, Question::Reply(_) | Question::Hints(_)) {
        match work(shared, question, Some(GLANCE)).await? {
            Ok(answer) if answer.is_final => return Ok(Ok(answer)),
            Err(mistake) if !matches!(mistake.kind(), ErrorKind::Stopped(_)) => {
                return Ok(Err(mistake));
            }
            _ => {}
        }
    }
    if permit.is_none() {
        permit = shared.searches.acquire().await.ok();
    }
    let outcome = work(shared, question, None).await;
    drop(permit);
    outcome
}

async fn respond(shared: Arc<Shared>, question: Question) -> Response {
    let outcome = match question {
        Question::Presets | Question::Board(_) | Question::View(_) => {
            work(&shared, &question, None).await
        }
        _ => search(&shared, &question).await,
    };
    match outcome {
        Ok(Ok(answer)) => Json(answer.body).into_response(),
        Ok(Err(error)) => (
            StatusCode::BAD_REQUEST,
            Json(shared.referee.refusal(&error)),
        )
            .into_response(),
        Err(failure) => (StatusCode::INTERNAL_SERVER_ERROR, failure.to_string()).into_response(),
    }
}

fn asking(question: Question) -> MethodRouter<Arc<Shared>> {
    post(move |State(shared)| respond(shared, question.clone()))
}

fn asking_about(question: fn(Matter) -> Question) -> MethodRouter<Arc<Shared>> {
    post(move |State(shared), Json(matter)| respond(shared, question(matter)))
}

fn router(shared: &Arc<Shared>) -> Router {
    let page = get(async |State(shared): State<Arc<Shared>>| Html(shared.page.clone()));
    Router::new()
        .route("/", page)
        .route("/api/presets", asking(Question::Presets))
        .route("/api/growth", asking(Question::Growth))
        .route("/api/board", asking_about(Question::Board))
        .route("/api/view", asking_about(Question::View))
        .route("/api/reply", asking_about(Question::Reply))
        .route("/api/hints", asking_about(Question::Hints))
        .route("/api/audit", asking_about(Question::Audit))
        .route("/api/proof", asking_about(Question::Proof))
        .route("/api/handout", asking_about(Question::Handout))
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
        let mut referee = Referee::new(limits);
        referee.given = given;
        let shared = Arc::new(Shared {
            page: shell::page(include_str!("assets/served.js"), "{}"),
            port,
            referee,
            searches: Semaphore::new(SEARCHES_AT_ONCE),
        });
        Ok(Self { listener, shared })
    }

    /// Makes the page's messages call each setting by your own name for it, as [`Error::worded`] does.
    #[must_use]
    pub fn with_setting_names(mut self, name: fn(Setting) -> String) -> Self {
        let shared = Arc::get_mut(&mut self.shared).expect("nothing is served yet");
        shared.referee.setting_name = name;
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
            while !shared.referee.is_interrupted() {
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            Ok(())
        })
    }
}
