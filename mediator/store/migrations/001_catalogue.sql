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
insert into index_state values (lower(hex(randomblob(16))), 0);
