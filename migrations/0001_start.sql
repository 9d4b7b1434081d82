-- One schema for SQLite and PostgreSQL, so only BIGINT and TEXT. Times are milliseconds since 1970.
-- A task's facts are numbered within the task, and end in a stamp: account, at, task_version.

CREATE TABLE counters (
    name  TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);
INSERT INTO counters (name, value)
VALUES ('accounts', 0), ('tokens', 0), ('projects', 0), ('invitations', 0), ('leases', 0), ('links', 0),
       ('destinations', 0), ('outbox', 0), ('blobs', 0), ('swept_at', 0);

CREATE TABLE accounts (
    id            BIGINT PRIMARY KEY,
    name          TEXT NOT NULL,
    folded_name   TEXT NOT NULL UNIQUE,
    role          TEXT NOT NULL,
    -- An owner may be newer than their agent, and a restore adds the rows in any order.
    owner         BIGINT REFERENCES accounts (id) DEFERRABLE INITIALLY DEFERRED,
    password_hash TEXT,
    active        BIGINT NOT NULL DEFAULT 1,
    created_at    BIGINT NOT NULL
);
-- The server itself, for what it hears from a git host and for retention. No name finds it, and nobody can act as it.
INSERT INTO accounts (id, name, folded_name, role, active, created_at) VALUES (0, 'Proofboard', '', 'runner', 0, 0);

-- `JOIN actors USING (account)` puts a name and a role beside any row's account.
CREATE VIEW actors AS
SELECT id AS account, name AS account_name, role AS account_role, owner AS account_owner
FROM accounts;

CREATE TABLE tokens (
    id          BIGINT PRIMARY KEY,
    account     BIGINT NOT NULL REFERENCES accounts (id),
    secret_hash TEXT NOT NULL UNIQUE,
    label       TEXT NOT NULL,
    can_approve BIGINT NOT NULL,
    project     TEXT,
    created_at  BIGINT NOT NULL,
    expires_at  BIGINT,
    used_at     BIGINT,
    revoked_at  BIGINT
);

CREATE TABLE sessions (
    id_hash    TEXT PRIMARY KEY,
    account    BIGINT NOT NULL REFERENCES accounts (id),
    expires_at BIGINT NOT NULL
);
CREATE INDEX sessions_by_account ON sessions (account);

-- Tries since the last right password. The name is hashed, since people type passwords into that field too.
CREATE TABLE password_tries (
    name_hash TEXT PRIMARY KEY,
    tries     BIGINT NOT NULL,
    next_at   BIGINT NOT NULL
);

-- A row goes when its link is used. With `resets`, the link sets that account's password.
CREATE TABLE invitations (
    id          BIGINT PRIMARY KEY,
    secret_hash TEXT NOT NULL UNIQUE,
    role        TEXT NOT NULL,
    project     TEXT,
    resets      BIGINT REFERENCES accounts (id),
    made_by     BIGINT NOT NULL REFERENCES accounts (id),
    expires_at  BIGINT NOT NULL
);

CREATE TABLE setup_links (
    secret_hash TEXT PRIMARY KEY
);

CREATE TABLE idempotency_keys (
    account      BIGINT NOT NULL REFERENCES accounts (id),
    key          TEXT NOT NULL,
    request_hash TEXT NOT NULL,
    answer       TEXT,
    task         TEXT,
    at           BIGINT NOT NULL,
    PRIMARY KEY (account, key)
);

CREATE TABLE projects (
    key       TEXT PRIMARY KEY,
    number    BIGINT NOT NULL UNIQUE,
    name      TEXT NOT NULL,
    target    TEXT NOT NULL,
    tip       TEXT,
    private   BIGINT NOT NULL,
    policy    TEXT NOT NULL,
    last_task BIGINT NOT NULL,
    -- When a runner last asked for work.
    polled_at BIGINT,
    -- Its page on the git host, while one is connected.
    repository TEXT
);

CREATE TABLE memberships (
    project TEXT NOT NULL REFERENCES projects (key),
    account BIGINT NOT NULL REFERENCES accounts (id),
    role    TEXT NOT NULL,
    PRIMARY KEY (project, account)
);

-- The one statement of who can see which project, and as what. An agent's owner can make its tokens, so it is in a
-- private project only while its owner is.
CREATE VIEW project_roles AS
SELECT projects.key AS project, accounts.id AS account, accounts.name,
       CASE WHEN accounts.role = 'admin' THEN 'admin' ELSE COALESCE(memberships.role, accounts.role) END AS role,
       CASE WHEN memberships.role IS NULL THEN 0 ELSE 1 END AS listed
FROM accounts
CROSS JOIN projects
LEFT JOIN memberships ON memberships.project = projects.key AND memberships.account = accounts.id
WHERE active = 1 AND (private = 0 OR accounts.role = 'admin' OR (memberships.role IS NOT NULL AND (
    accounts.owner IS NULL
    OR accounts.owner IN (SELECT id FROM accounts admins WHERE admins.role = 'admin')
    OR accounts.owner IN (SELECT account FROM memberships members WHERE members.project = projects.key)
)));

-- A project with no row, or with no templates of its own, follows the built-in ones.
CREATE TABLE spec_settings (
    project   TEXT PRIMARY KEY REFERENCES projects (key),
    version   BIGINT NOT NULL,
    lint      TEXT NOT NULL,
    templates TEXT
);

-- How many of a project's cards have each trait, so that no board counts them. A row goes when it reaches 0.
CREATE TABLE tallies (
    project TEXT NOT NULL REFERENCES projects (key),
    kind    TEXT NOT NULL,
    name    TEXT NOT NULL,
    total   BIGINT NOT NULL,
    PRIMARY KEY (project, kind, name)
);

CREATE TABLE tasks (
    id         TEXT PRIMARY KEY,
    project    TEXT NOT NULL REFERENCES projects (key),
    number     BIGINT NOT NULL,
    title      TEXT NOT NULL,
    stage      TEXT NOT NULL,
    details    TEXT NOT NULL,
    version    BIGINT NOT NULL,
    account    BIGINT NOT NULL REFERENCES accounts (id),
    created_at BIGINT NOT NULL,
    UNIQUE (project, number)
);
CREATE INDEX tasks_by_stage ON tasks (project, stage);

CREATE TABLE labels (
    task  TEXT NOT NULL REFERENCES tasks (id),
    label TEXT NOT NULL,
    PRIMARY KEY (task, label)
);
CREATE INDEX labels_by_name ON labels (label, task);

-- At most one for a task. The journal has those that were lifted.
CREATE TABLE holds (
    task         TEXT PRIMARY KEY REFERENCES tasks (id),
    kind         TEXT NOT NULL,
    reason       TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL
);

-- Rewritten by every settle, and read only by lists.
CREATE TABLE cards (
    task       TEXT PRIMARY KEY REFERENCES tasks (id),
    project    TEXT NOT NULL,
    stage      TEXT NOT NULL,
    since      BIGINT NOT NULL,
    -- Orders a column, the highest first. No two cards share one, so it also pages the board of all projects.
    height     BIGINT NOT NULL,
    -- The rest is for filters. Names are in lower case, and '' is none.
    shelved    BIGINT NOT NULL,
    hold       TEXT NOT NULL,
    owner      TEXT NOT NULL,
    agent      TEXT NOT NULL,
    -- The agent that it was given to. `agent` falls back on whoever delivered it.
    assignee   TEXT NOT NULL,
    priority   TEXT NOT NULL,
    stale      BIGINT NOT NULL,
    stalled    BIGINT NOT NULL,
    -- A part or a dependency holds it.
    waits      BIGINT NOT NULL,
    -- Of a delivery that is not Done, to compare with the project's tip.
    head       TEXT,
    merge_base TEXT,
    -- It is Done, and its change is not known to be on the target.
    unlanded   BIGINT NOT NULL,
    -- The project's tip when the face was written, with which `admin check` works the face out again.
    seen_tip   TEXT,
    -- Whom it waits for, if anyone.
    audience   TEXT,
    -- The tallies in which it is counted.
    tallied    TEXT NOT NULL,
    face       TEXT NOT NULL
);
CREATE INDEX cards_unlanded ON cards (project, height) WHERE unlanded = 1;
-- With the columns after `height`, a filter passes over a card without reading its row.
CREATE INDEX cards_by_column ON cards (
    project, stage, shelved, height, audience, hold, owner, agent, priority, stalled, stale, head, merge_base, task
);
CREATE INDEX cards_by_stage ON cards (stage, height);
CREATE INDEX cards_by_height ON cards (height);

-- A list of waits, named by its hash. Many tasks share one, so a person's queue is found by asking a few of these.
CREATE TABLE audiences (
    id    TEXT PRIMARY KEY,
    waits TEXT NOT NULL
);

-- The review queue, rewritten with the card.
CREATE TABLE waits (
    task     TEXT NOT NULL REFERENCES tasks (id),
    kind     TEXT NOT NULL,
    audience TEXT NOT NULL,
    -- The kind's rank, and below it the journal entry at which the wait began.
    place    BIGINT NOT NULL,
    since    BIGINT NOT NULL,
    PRIMARY KEY (task, kind)
);
CREATE INDEX waits_by_place ON waits (place, audience, kind);

-- A task's words, split and folded in Rust. Each database adds its own kind of index over them when it is opened.
CREATE TABLE search_texts (
    -- The journal entry at which the text last changed.
    id      BIGINT PRIMARY KEY,
    task    TEXT NOT NULL UNIQUE REFERENCES tasks (id),
    project TEXT NOT NULL,
    words   TEXT NOT NULL
);

CREATE TABLE inbox (
    recipient BIGINT NOT NULL REFERENCES accounts (id),
    -- The last journal entry of the write that caused it.
    id        BIGINT NOT NULL,
    task      TEXT NOT NULL REFERENCES tasks (id),
    project   TEXT NOT NULL,
    cause     TEXT NOT NULL,
    body      TEXT NOT NULL,
    account   BIGINT NOT NULL REFERENCES accounts (id),
    at        BIGINT NOT NULL,
    is_read   BIGINT NOT NULL,
    PRIMARY KEY (recipient, id)
);
CREATE INDEX inbox_unread ON inbox (recipient) WHERE is_read = 0;
CREATE INDEX inbox_by_task ON inbox (task);
CREATE INDEX inbox_by_entry ON inbox (id);

CREATE TABLE specs (
    task         TEXT NOT NULL REFERENCES tasks (id),
    version      BIGINT NOT NULL,
    body         TEXT NOT NULL,
    follows      BIGINT,
    drift        TEXT,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, version)
);

CREATE TABLE handoffs (
    task         TEXT NOT NULL REFERENCES tasks (id),
    spec_version BIGINT NOT NULL,
    level        BIGINT NOT NULL,
    contract     TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, task_version)
);

CREATE TABLE rejections (
    task         TEXT NOT NULL REFERENCES tasks (id),
    spec_version BIGINT NOT NULL,
    reason       TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, spec_version)
);

CREATE TABLE plans (
    task         TEXT NOT NULL REFERENCES tasks (id),
    version      BIGINT NOT NULL,
    body         TEXT NOT NULL,
    steps        BIGINT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, version)
);

CREATE TABLE deliveries (
    task          TEXT NOT NULL REFERENCES tasks (id),
    head          TEXT NOT NULL,
    base          TEXT NOT NULL,
    merge_base    TEXT NOT NULL,
    tip           TEXT NOT NULL,
    diff          TEXT NOT NULL,
    fingerprint   TEXT NOT NULL,
    files         BIGINT NOT NULL,
    lines_added   BIGINT NOT NULL,
    lines_removed BIGINT NOT NULL,
    -- The builder's owner at the time, who stays a party to the work even if the agent changes hands.
    owner         BIGINT REFERENCES accounts (id),
    account       BIGINT NOT NULL REFERENCES accounts (id),
    at            BIGINT NOT NULL,
    task_version  BIGINT NOT NULL,
    PRIMARY KEY (task, task_version)
);
CREATE INDEX deliveries_by_head ON deliveries (head);

CREATE TABLE landings (
    task         TEXT NOT NULL REFERENCES tasks (id),
    head         TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, head)
);

-- A runner's reading of a delivery.
CREATE TABLE confirmations (
    task         TEXT NOT NULL REFERENCES tasks (id),
    head         TEXT NOT NULL,
    base         TEXT NOT NULL,
    merge_base   TEXT NOT NULL,
    fingerprint  TEXT NOT NULL,
    difference   TEXT,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, task_version)
);

CREATE TABLE combinations (
    task         TEXT NOT NULL REFERENCES tasks (id),
    head         TEXT NOT NULL,
    spec_version BIGINT NOT NULL,
    tip          TEXT NOT NULL,
    merge        TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, task_version)
);

CREATE TABLE probes (
    task         TEXT NOT NULL REFERENCES tasks (id),
    spec_version BIGINT NOT NULL,
    contract     TEXT NOT NULL,
    revision     TEXT NOT NULL,
    level        TEXT NOT NULL,
    trials       TEXT NOT NULL,
    findings     TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, task_version)
);

CREATE TABLE job_requests (
    task         TEXT NOT NULL REFERENCES tasks (id),
    job          TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, task_version)
);

-- What each task has for a runner, rewritten with the card. The job is free once `expires_at` has passed.
CREATE TABLE jobs (
    task       TEXT PRIMARY KEY REFERENCES tasks (id),
    project    TEXT NOT NULL,
    job        TEXT NOT NULL,
    -- The journal entry at which it began to wait.
    place      BIGINT NOT NULL,
    lease      BIGINT,
    account    BIGINT REFERENCES accounts (id),
    expires_at BIGINT NOT NULL,
    trouble    TEXT
);
CREATE INDEX jobs_by_place ON jobs (project, place);

CREATE TABLE checks (
    task         TEXT NOT NULL REFERENCES tasks (id),
    id           BIGINT NOT NULL,
    criterion    BIGINT NOT NULL,
    command      TEXT NOT NULL,
    spec_version BIGINT NOT NULL,
    head         TEXT NOT NULL,
    base         TEXT NOT NULL,
    level        TEXT NOT NULL,
    draft        BIGINT NOT NULL,
    verdict      TEXT NOT NULL,
    judgement    TEXT NOT NULL,
    run          TEXT NOT NULL,
    base_run     TEXT,
    uncommitted  TEXT NOT NULL,
    untracked    TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, id)
);
CREATE INDEX checks_by_revision ON checks (task, head, criterion, id);

-- Checks under way, and the tail of what they print. Neither is a fact: they go when the check arrives.
CREATE TABLE running_checks (
    task      TEXT NOT NULL REFERENCES tasks (id),
    id        BIGINT NOT NULL,
    criterion BIGINT NOT NULL,
    head      TEXT NOT NULL,
    account   BIGINT NOT NULL REFERENCES accounts (id),
    since     BIGINT NOT NULL,
    heard_at  BIGINT NOT NULL,
    appends   BIGINT NOT NULL,
    PRIMARY KEY (task, id)
);

CREATE TABLE running_output (
    task    TEXT NOT NULL,
    running BIGINT NOT NULL,
    number  BIGINT NOT NULL,
    body    TEXT NOT NULL,
    PRIMARY KEY (task, running, number),
    FOREIGN KEY (task, running) REFERENCES running_checks (task, id) ON DELETE CASCADE
);

CREATE TABLE signatures (
    task         TEXT NOT NULL REFERENCES tasks (id),
    criterion    BIGINT NOT NULL,
    spec_version BIGINT NOT NULL,
    revision     TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, revision, spec_version, criterion)
);

CREATE TABLE attachments (
    task         TEXT NOT NULL REFERENCES tasks (id),
    id           BIGINT NOT NULL,
    name         TEXT NOT NULL,
    digest       TEXT NOT NULL,
    size         BIGINT NOT NULL,
    inspection   TEXT NOT NULL,
    level        TEXT NOT NULL,
    revision     TEXT,
    on_base      BIGINT NOT NULL,
    pattern      TEXT,
    criterion    BIGINT,
    gate         TEXT,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, id)
);

CREATE TABLE flags (
    task        TEXT NOT NULL REFERENCES tasks (id),
    id          BIGINT NOT NULL,
    head        TEXT NOT NULL,
    base        TEXT NOT NULL,
    -- Of the diff in which it was read. It then goes with that diff through a rebase.
    fingerprint TEXT,
    sign        TEXT NOT NULL,
    PRIMARY KEY (task, id)
);

CREATE TABLE flag_acceptances (
    task         TEXT NOT NULL,
    flag         BIGINT NOT NULL,
    reason       TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, flag),
    FOREIGN KEY (task, flag) REFERENCES flags (task, id)
);

CREATE TABLE approvals (
    task         TEXT NOT NULL REFERENCES tasks (id),
    id           BIGINT NOT NULL,
    seen         TEXT NOT NULL,
    -- The approver's role in the project at the time.
    role         TEXT NOT NULL,
    comment      TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, id)
);

CREATE TABLE withdrawals (
    task         TEXT NOT NULL,
    approval     BIGINT NOT NULL,
    reason       TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, approval),
    FOREIGN KEY (task, approval) REFERENCES approvals (task, id)
);

CREATE TABLE waivers (
    task         TEXT NOT NULL REFERENCES tasks (id),
    id           BIGINT NOT NULL,
    requirement  TEXT NOT NULL,
    subject      TEXT,
    covers       TEXT NOT NULL,
    unmet        TEXT NOT NULL,
    spec_version BIGINT NOT NULL,
    revision     TEXT,
    reason       TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, id)
);

CREATE TABLE risks (
    task         TEXT NOT NULL REFERENCES tasks (id),
    id           BIGINT NOT NULL,
    kind         TEXT NOT NULL,
    body         TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, id)
);

CREATE TABLE risk_closures (
    task         TEXT NOT NULL,
    risk         BIGINT NOT NULL,
    reason       TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, risk),
    FOREIGN KEY (task, risk) REFERENCES risks (task, id)
);

CREATE TABLE threads (
    task  TEXT NOT NULL REFERENCES tasks (id),
    id    BIGINT NOT NULL,
    place TEXT NOT NULL,
    quote TEXT NOT NULL,
    PRIMARY KEY (task, id)
);

-- With no thread, a comment is on the task as a whole.
CREATE TABLE comments (
    task         TEXT NOT NULL REFERENCES tasks (id),
    id           BIGINT NOT NULL,
    thread       BIGINT,
    body         TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, id),
    FOREIGN KEY (task, thread) REFERENCES threads (task, id)
);

-- The row goes when the thread is opened again.
CREATE TABLE thread_resolutions (
    task         TEXT NOT NULL,
    thread       BIGINT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, thread),
    FOREIGN KEY (task, thread) REFERENCES threads (task, id)
);

-- A reader's own marks. They are no fact of the task, and have no journal entry.
CREATE TABLE viewed_files (
    task        TEXT NOT NULL REFERENCES tasks (id),
    account     BIGINT NOT NULL REFERENCES accounts (id),
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (task, account, fingerprint)
);

CREATE TABLE change_requests (
    task         TEXT NOT NULL REFERENCES tasks (id),
    id           BIGINT NOT NULL,
    revision     TEXT NOT NULL,
    comment      TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, id)
);

CREATE TABLE change_request_closures (
    task         TEXT NOT NULL,
    request      BIGINT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, request),
    FOREIGN KEY (task, request) REFERENCES change_requests (task, id)
);

CREATE TABLE send_backs (
    task         TEXT NOT NULL REFERENCES tasks (id),
    from_stage   TEXT NOT NULL,
    to_stage     TEXT NOT NULL,
    reason       TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, task_version)
);

-- The journal's `sealed` entry holds the hash of `record`.
CREATE TABLE bundles (
    task   TEXT NOT NULL REFERENCES tasks (id),
    number BIGINT NOT NULL,
    seal   TEXT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (task, number)
);

-- At most one row, made when it is first needed: the seed of the Ed25519 key that signs bundles.
CREATE TABLE signing_keys (
    id   BIGINT PRIMARY KEY,
    seed TEXT NOT NULL
);

-- At most one row: the name of this database's file in the blob store's owners/ folder, and where that store was.
CREATE TABLE blob_owners (
    id    BIGINT PRIMARY KEY,
    name  TEXT NOT NULL,
    place TEXT
);

-- A task can name only the bytes that were sent to it, so knowing a hash opens nothing in another project.
CREATE TABLE uploads (
    task   TEXT NOT NULL REFERENCES tasks (id),
    digest TEXT NOT NULL,
    at     BIGINT NOT NULL,
    -- 'new' until a sweep has found it 'named' by a fact, and 'weighed' once retention has decided on it.
    status TEXT NOT NULL,
    PRIMARY KEY (digest, task)
);
CREATE INDEX uploads_by_task ON uploads (task);
CREATE INDEX uploads_new ON uploads (at) WHERE status = 'new';

-- Bytes that this task never serves again. They leave the disk once no other task has them.
CREATE TABLE erased_blobs (
    task    TEXT NOT NULL REFERENCES tasks (id),
    digest  TEXT NOT NULL,
    reason  TEXT NOT NULL,
    account BIGINT NOT NULL REFERENCES accounts (id),
    at      BIGINT NOT NULL,
    PRIMARY KEY (task, digest)
);

-- Append-only and hash-chained. It holds ids and hashes; what was said is in `events`, where it can be erased.
CREATE TABLE journal (
    id         BIGINT PRIMARY KEY,
    at         BIGINT NOT NULL,
    account    BIGINT,
    project    TEXT,
    task       TEXT,
    kind       TEXT NOT NULL,
    event_hash TEXT NOT NULL,
    hash       TEXT NOT NULL
);
CREATE INDEX journal_by_task ON journal (task, id);
CREATE INDEX journal_by_project ON journal (project, id);

CREATE TABLE events (
    id     BIGINT PRIMARY KEY REFERENCES journal (id),
    event  TEXT NOT NULL,
    -- A secret was cut out of it, so it no longer has the hash that the journal holds.
    erased BIGINT NOT NULL DEFAULT 0
);

-- One row. Its lock puts the journal's entries in the order of their commits.
CREATE TABLE journal_head (
    id   BIGINT NOT NULL,
    hash TEXT NOT NULL
);
INSERT INTO journal_head (id, hash) VALUES (0, '0000000000000000000000000000000000000000000000000000000000000000');

-- A person's wish that a worker take the task. `due_at` is rewritten with the card, and is null while none is wanted.
CREATE TABLE starts (
    task         TEXT PRIMARY KEY REFERENCES tasks (id),
    project      TEXT NOT NULL,
    due_at       BIGINT,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL
);
CREATE INDEX starts_by_project ON starts (project, due_at);

CREATE TABLE claims (
    task       TEXT PRIMARY KEY REFERENCES tasks (id),
    expires_at BIGINT NOT NULL
);

CREATE TABLE raises (
    task         TEXT PRIMARY KEY REFERENCES tasks (id),
    budget       TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL
);

-- `heard_at` is null once it has ended.
CREATE TABLE loops (
    task         TEXT NOT NULL REFERENCES tasks (id),
    id           BIGINT NOT NULL,
    agent        TEXT NOT NULL,
    branch       TEXT,
    spec_version BIGINT NOT NULL,
    holder       TEXT NOT NULL,
    stopping     BIGINT NOT NULL,
    heard_at     BIGINT,
    appends      BIGINT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, id)
);
CREATE INDEX loops_running ON loops (heard_at) WHERE heard_at IS NOT NULL;

CREATE TABLE loop_endings (
    task         TEXT NOT NULL,
    id           BIGINT NOT NULL,
    ending       TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, id),
    FOREIGN KEY (task, id) REFERENCES loops (task, id)
);

-- The tail of what the task's last loop printed.
CREATE TABLE loop_output (
    task   TEXT NOT NULL,
    id     BIGINT NOT NULL,
    number BIGINT NOT NULL,
    body   TEXT NOT NULL,
    PRIMARY KEY (task, id, number),
    FOREIGN KEY (task, id) REFERENCES loops (task, id)
);

CREATE TABLE cycles (
    task         TEXT NOT NULL REFERENCES tasks (id),
    number       BIGINT NOT NULL,
    spec_version BIGINT NOT NULL,
    result       TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, task_version)
);

CREATE TABLE agent_logs (
    task         TEXT NOT NULL REFERENCES tasks (id),
    session      TEXT NOT NULL,
    name         TEXT NOT NULL,
    usage        TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, session)
);

-- The latest is the state.
CREATE TABLE states (
    task         TEXT NOT NULL REFERENCES tasks (id),
    state        TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, task_version)
);

CREATE TABLE notes (
    task         TEXT NOT NULL REFERENCES tasks (id),
    id           BIGINT NOT NULL,
    notebook     TEXT NOT NULL,
    kind         TEXT NOT NULL,
    body         TEXT NOT NULL,
    written_at   BIGINT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, id)
);

CREATE TABLE questions (
    task         TEXT NOT NULL REFERENCES tasks (id),
    id           BIGINT NOT NULL,
    kind         TEXT NOT NULL,
    body         TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, id)
);

CREATE TABLE answers (
    task         TEXT NOT NULL,
    question     BIGINT NOT NULL,
    body         TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, question),
    FOREIGN KEY (task, question) REFERENCES questions (task, id)
);

CREATE TABLE operation_steps (
    task         TEXT NOT NULL REFERENCES tasks (id),
    operation    BIGINT NOT NULL,
    key          TEXT NOT NULL,
    step         TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, task_version)
);

-- Where a task has come from, by which it is known when it comes again. `source` and `mark` are hashes.
CREATE TABLE imports (
    project TEXT NOT NULL,
    source  TEXT NOT NULL,
    task    TEXT NOT NULL REFERENCES tasks (id),
    origin  TEXT NOT NULL,
    own_id  TEXT NOT NULL,
    mark    TEXT NOT NULL,
    PRIMARY KEY (task, source)
);
CREATE INDEX imports_by_source ON imports (project, source);
CREATE INDEX imports_by_mark ON imports (project, mark);
CREATE INDEX imports_by_own_id ON imports (project, own_id);

-- `task` waits for `needs`. The counter `links` is locked while one is added, so that no two make a cycle between them.
CREATE TABLE links (
    task         TEXT NOT NULL REFERENCES tasks (id),
    needs        TEXT NOT NULL REFERENCES tasks (id),
    kind         TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, needs)
);
CREATE INDEX links_by_needs ON links (needs);
CREATE UNIQUE INDEX one_parent ON links (needs) WHERE kind = 'part';

-- What a write to `cause` means for a linked task. The row goes when a write of that task's own has recorded it.
CREATE TABLE link_news (
    task         TEXT NOT NULL REFERENCES tasks (id),
    cause        TEXT NOT NULL,
    event        TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, cause, task_version)
);

CREATE TABLE inclusions (
    task         TEXT NOT NULL REFERENCES tasks (id),
    head         TEXT NOT NULL,
    part         TEXT NOT NULL REFERENCES tasks (id),
    bundle       BIGINT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, head, part, bundle)
);

-- The files of each task's latest delivery.
CREATE TABLE touched_files (
    task    TEXT NOT NULL REFERENCES tasks (id),
    project TEXT NOT NULL,
    path    TEXT NOT NULL,
    -- The task is on the board, and not Done.
    is_open BIGINT NOT NULL
);
CREATE INDEX touched_by_task ON touched_files (task, path);
CREATE INDEX touched_and_open ON touched_files (project, path) WHERE is_open = 1;

CREATE TABLE findings (
    task         TEXT NOT NULL REFERENCES tasks (id),
    id           BIGINT NOT NULL,
    finding      TEXT NOT NULL,
    -- What was delivered at the time.
    revision     TEXT,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, id)
);

-- Which of a task's workers are expected, have finished or have failed.
CREATE TABLE workers (
    task TEXT PRIMARY KEY REFERENCES tasks (id),
    news TEXT NOT NULL
);

CREATE TABLE settlements (
    task         TEXT NOT NULL,
    seen         BIGINT NOT NULL,
    stance       TEXT NOT NULL,
    reason       TEXT NOT NULL,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, task_version),
    FOREIGN KEY (task, seen) REFERENCES findings (task, id)
);

CREATE TABLE incidents (
    task         TEXT NOT NULL REFERENCES tasks (id),
    id           BIGINT NOT NULL,
    project      TEXT NOT NULL,
    kind         TEXT NOT NULL,
    body         TEXT NOT NULL,
    question     BIGINT,
    likely       TEXT NOT NULL,
    -- Of its latest lesson, for insights to count.
    cause        TEXT,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, id)
);
CREATE INDEX incidents_by_time ON incidents (project, at);

CREATE TABLE lessons (
    task         TEXT NOT NULL,
    incident     BIGINT NOT NULL,
    cause        TEXT NOT NULL,
    remedy       TEXT,
    part         TEXT REFERENCES tasks (id),
    proposal     BIGINT,
    account      BIGINT NOT NULL REFERENCES accounts (id),
    at           BIGINT NOT NULL,
    task_version BIGINT NOT NULL,
    PRIMARY KEY (task, task_version),
    FOREIGN KEY (task, incident) REFERENCES incidents (task, id)
);

-- What insights add up, written as tasks settle. No decision reads it. `mark` keeps one thing from counting twice.
CREATE TABLE measures (
    task    TEXT NOT NULL REFERENCES tasks (id),
    measure TEXT NOT NULL,
    name    TEXT NOT NULL,
    mark    TEXT NOT NULL,
    project TEXT NOT NULL,
    amount  BIGINT NOT NULL,
    at      BIGINT NOT NULL,
    PRIMARY KEY (task, measure, name, mark)
);
CREATE INDEX flow_by_time ON measures (project, at) WHERE measure = 'flow';

-- The same, added up for each minute and each day. `span` is the length of that, and `start` when it began.
CREATE TABLE measure_totals (
    project TEXT NOT NULL,
    measure TEXT NOT NULL,
    span    BIGINT NOT NULL,
    start   BIGINT NOT NULL,
    name    TEXT NOT NULL,
    total   BIGINT NOT NULL,
    amount  BIGINT NOT NULL,
    most    BIGINT NOT NULL,
    PRIMARY KEY (project, measure, span, start, name)
);

-- The tokens that each task has spent, and when it last spent any.
CREATE TABLE spendings (
    task         TEXT PRIMARY KEY REFERENCES tasks (id),
    project      TEXT NOT NULL,
    total        BIGINT NOT NULL,
    verification BIGINT NOT NULL,
    at           BIGINT NOT NULL
);
CREATE INDEX spendings_by_total ON spendings (project, total);

-- Where a project's news goes: its git host, and its webhooks.
CREATE TABLE destinations (
    id         BIGINT PRIMARY KEY,
    project    TEXT NOT NULL REFERENCES projects (key),
    is_host    BIGINT NOT NULL,
    settings   TEXT NOT NULL,
    -- It signs what a webhook is sent, and what a git host sends.
    secret     TEXT NOT NULL,
    -- Where its admin reached the server, for links while there is no public URL.
    origin     TEXT NOT NULL,
    -- The journal entry up to which its dispatches are in the outbox.
    read_to    BIGINT NOT NULL,
    -- One dispatch goes to it at a time, from whichever replica sets this.
    busy_until BIGINT NOT NULL,
    -- When its rate limit ends.
    rest_until BIGINT NOT NULL,
    -- When the git host last sent a signed message.
    heard_at   BIGINT
);
CREATE UNIQUE INDEX one_git_host ON destinations (project) WHERE is_host = 1;

-- A row says what to send, and the text is made when it is sent. So an erased secret is not here.
CREATE TABLE outbox (
    id          BIGINT PRIMARY KEY,
    destination BIGINT NOT NULL REFERENCES destinations (id) ON DELETE CASCADE,
    errand      TEXT NOT NULL,
    -- Goes up when the errand is asked for again while it waits or is on its way.
    asked       BIGINT NOT NULL,
    tries       BIGINT NOT NULL,
    -- Null once it is sent or given up.
    due_at      BIGINT,
    is_sent     BIGINT NOT NULL,
    outcome     TEXT,
    at          BIGINT NOT NULL
);
CREATE INDEX outbox_due ON outbox (destination, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX outbox_by_destination ON outbox (destination, id);

-- What the git host shows for a revision. It is null while a post has had no answer.
CREATE TABLE statuses (
    destination BIGINT NOT NULL REFERENCES destinations (id) ON DELETE CASCADE,
    revision    TEXT NOT NULL,
    clearance   TEXT,
    PRIMARY KEY (destination, revision)
);

-- As the git host's webhooks tell of them, to link a task that is delivered later.
CREATE TABLE open_pull_requests (
    destination BIGINT NOT NULL REFERENCES destinations (id) ON DELETE CASCADE,
    url         TEXT NOT NULL,
    head        TEXT NOT NULL,
    PRIMARY KEY (destination, url)
);

-- A null `url` is a link that someone removed, which is then not made again by itself.
CREATE TABLE pull_requests (
    task     TEXT PRIMARY KEY REFERENCES tasks (id),
    url      TEXT,
    -- The undelivered head that the journal last told of.
    moved_to TEXT,
    -- The summary comment's id on the host, and the hash of its text.
    comment  BIGINT,
    digest   TEXT
);
CREATE INDEX pull_requests_by_url ON pull_requests (url);

CREATE TABLE issues (
    task    TEXT PRIMARY KEY REFERENCES tasks (id),
    project TEXT NOT NULL,
    url     TEXT NOT NULL,
    UNIQUE (project, url)
);
