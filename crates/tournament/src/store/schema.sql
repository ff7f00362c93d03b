CREATE TABLE tournament (       -- one row
    game        TEXT NOT NULL,
    settings    TEXT NOT NULL,  -- JSON
    format      TEXT NOT NULL,
    seats       INTEGER NOT NULL,
    repeats     INTEGER NOT NULL,
    rank_by     TEXT NOT NULL,
    seed        BLOB NOT NULL,
    seed_given  INTEGER NOT NULL,
    startup_ns  INTEGER NOT NULL,
    timeslot_ns INTEGER NOT NULL,
    connect_ns  INTEGER NOT NULL,
    memory      INTEGER NOT NULL,
    first_id    INTEGER NOT NULL, -- lower ids were given out under earlier schedules
    finished    INTEGER NOT NULL
);

CREATE TABLE entrants (
    id       INTEGER PRIMARY KEY,
    position INTEGER,           -- from 0; NULL once it is replaced or taken out
    name     TEXT NOT NULL,
    kind     TEXT NOT NULL,
    detail   TEXT NOT NULL,
    hash     TEXT NOT NULL,
    language TEXT,
    broken   TEXT,
    UNIQUE (name, kind, detail, hash)
);

CREATE TABLE matches (
    id      INTEGER PRIMARY KEY,
    repeat  INTEGER NOT NULL,
    seed    BLOB NOT NULL,
    replays INTEGER NOT NULL,
    record  BLOB NOT NULL       -- zstd
);

CREATE TABLE seats (
    match_id      INTEGER NOT NULL REFERENCES matches,
    seat          INTEGER NOT NULL, -- from 1
    entrant_id    INTEGER NOT NULL REFERENCES entrants,
    score         TEXT NOT NULL,    -- an exact decimal
    fault_kind    TEXT,
    fault_message TEXT,
    fault_rule    INTEGER,
    first_ns      INTEGER,
    slowest_ns    INTEGER,
    excused_ns    INTEGER,
    cpu_ns        INTEGER,
    peak_memory   INTEGER,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;

CREATE TABLE logs (
    match_id INTEGER NOT NULL REFERENCES matches,
    seat     INTEGER NOT NULL,
    log      BLOB NOT NULL,     -- zstd
    PRIMARY KEY (match_id, seat)
);
