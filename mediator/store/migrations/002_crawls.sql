create table sites (
    id text primary key,
    enabled integer,
    day_first integer,
    first_complete text,
    last_full_walk text,
    live_failures integer not null default 0,
    live_failed text
);
create table runs (
    id integer primary key,
    site text not null,
    config text not null,
    started text not null,
    finished text not null,
    found integer not null,
    added integer not null,
    changed integer not null,
    error text,
    warnings text not null,
    warning_count integer not null
);
create index runs_site on runs (site, id);
create table entries (
    site text not null,
    key text not null,
    fingerprint text not null,
    detail text not null,
    refresh_at text,
    primary key (site, key)
);
