create table regroup_queue (position integer primary key, family integer not null unique);
insert or ignore into regroup_queue (family)
    select coalesce(cast(isbn as integer), id) from listings order by id;
create table match_keys (key integer, family integer, primary key (key, family)) without rowid;
create index match_keys_family on match_keys (family);

create table works (id integer primary key autoincrement);
insert into works select distinct work from books;
create index books_work on books (work);
alter table book_redirects add column listing integer;
create index book_redirects_listing on book_redirects (listing);

create table bonds (
    listing integer not null,
    other integer not null,
    doubtful integer not null,
    points integer not null,
    clues text not null,
    primary key (listing, other)
);
create index bonds_doubtful on bonds (points) where doubtful;
create table rulings (
    listing integer not null,
    other integer not null,
    scope text not null,
    same integer not null,
    primary key (listing, other, scope)
);

create table tallies (
    listing integer primary key,
    source text not null,
    agreed integer not null,
    compared integer not null,
    day integer,
    publisher text,
    publisher_key text
);
create index tallies_publisher on tallies (publisher_key) where publisher_key is not null;
-- Running sums of the tallies, so that judging the sources never reads every listing.
create table totals (
    source text,
    publisher text,
    publisher_key text,
    listings integer not null,
    agreed integer not null,
    compared integer not null,
    with_day integer not null,
    on_the_first integer not null,
    primary key (source, publisher)
) without rowid;
create table standings (
    source text primary key,
    reliability real not null,
    publisher text,
    declared integer not null,
    months_only integer not null
);
create table declared_publishers (source text primary key, publisher text not null);
create table fusing_queue (book integer primary key);

create table past_prices (listing integer not null, until text not null, amount text not null, currency text);
create index past_prices_listing on past_prices (listing);
