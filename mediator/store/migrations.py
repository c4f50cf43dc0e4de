"""The tables, as steps. A released step is never edited: a change is a new step."""

from sqlite_utils import Database, Migrations

MIGRATIONS = Migrations("frontlist")


def _run(db: Database, script: str) -> None:
    # One by one, as executescript() would commit the migration's transaction.
    for statement in script.split(";"):
        db.execute(statement)


@MIGRATIONS()
def catalogue(db: Database) -> None:
    _run(
        db,
        """
        create table books (
            id integer primary key autoincrement,
            work integer not null,
            facts text not null,
            first_seen text not null,
            backlist integer not null
        );
        create table book_redirects (id integer primary key, book integer not null);
        create index book_redirects_book on book_redirects (book);

        create table listings (
            id integer primary key autoincrement,
            source text not null,
            book integer,
            content_key integer not null,
            id_key integer,
            link_key integer,
            name_key integer not null,
            isbn text,
            format text,
            data text not null,
            raw text not null,
            first_seen text not null,
            backlist integer not null
        );
        create index listings_source on listings (source);
        create index listings_book on listings (book);
        create index listings_content_key on listings (content_key);
        create index listings_id_key on listings (id_key) where id_key is not null;
        create index listings_link_key on listings (link_key) where link_key is not null;
        create index listings_name_key on listings (name_key);
        create index listings_isbn on listings (isbn, source) where isbn is not null;

        create table index_queue (position integer primary key autoincrement, book integer not null);
        create table index_state (catalogue text not null, acknowledged integer not null);
        insert into index_state values (lower(hex(randomblob(16))), 0)
        """,
    )


@MIGRATIONS()
def crawls(db: Database) -> None:
    _run(
        db,
        """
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
        )
        """,
    )


@MIGRATIONS()
def merging(db: Database) -> None:
    _run(
        db,
        """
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
        create index past_prices_listing on past_prices (listing)
        """,
    )
