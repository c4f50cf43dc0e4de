-- The listings that brought a book which the catalogue lacked. Noted once, when a listing is first matched, so that
-- no later merge or split makes an old book new. A trigger stays on one line with its `end`.
create table arrivals (listing integer primary key);
create trigger note_arrival after update of book on listings
    when old.book is null and not new.backlist
    and not exists (select 1 from listings where book = new.book and id < new.id)
    begin insert into arrivals values (new.id); end;

create table saved_searches (
    id integer primary key autoincrement,
    name text not null,
    text text not null,
    filters text not null,
    after_listing integer not null,
    digest text not null,
    next_digest text not null,
    unique (text, filters)
);
create table news (
    position integer primary key autoincrement,
    search integer not null,
    listing integer not null,
    unread integer not null,
    unsent integer not null,
    unique (search, listing)
);
create index news_unread on news (search) where unread;
create index news_unsent on news (search) where unsent;

create table addresses (
    id integer primary key autoincrement,
    secret text not null unique,
    service text not null,
    added text not null,
    failures integer not null default 0,
    retry_at text
);
create table outbox (
    id integer primary key autoincrement,
    address integer not null,
    title text not null,
    body text not null,
    queued text not null
);

create table marks (
    listing integer primary key,
    state text not null,
    copies integer not null,
    note text not null,
    made text not null
);
create index marks_state on marks (state);

create table holding_lists (
    id integer primary key autoincrement,
    name text not null,
    added text not null,
    records integer,  -- null until the whole file has been read
    used integer
);
create table held_isbns (isbn integer, list integer, primary key (isbn, list)) without rowid;
create table held_titles (key integer, list integer, record text, primary key (key, list, record)) without rowid;
create table owned (book integer primary key, work integer not null, by_isbn integer not null);
create index owned_work on owned (by_isbn, work);
create table owned_queue (book integer primary key);
create trigger recheck_owned after insert on index_queue
    when exists (select 1 from holding_lists)
    begin insert or ignore into owned_queue values (new.book); end;
