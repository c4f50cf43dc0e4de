alter table sites add column crawl_requested text;
alter table sites add column unfinished integer not null default 0;
alter table sites add column pages_so_far integer not null default 0;
alter table sites add column found_so_far integer not null default 0;
alter table sites add column rules text;

alter table runs add column outcome text not null default 'ok';
alter table runs add column page_sizes text not null default '[]';
alter table runs add column repair text;

alter table entries add column listed text not null default '{}';
alter table entries add column title text;
alter table entries add column link text;
alter table entries add column trusted integer not null default 0;
create index entries_title on entries (site, title);
create index entries_link on entries (site, link);
create index entries_recent on entries (site, trusted);

create table held_pages (
    id integer primary key autoincrement,
    site text not null,
    address text not null,
    findings text not null,
    entries text not null,
    source text not null
);
create index held_pages_site on held_pages (site);

create table config_versions (
    site text not null,
    number integer not null,
    saved text not null,
    kind text not null,
    reason text not null,
    xml blob not null,
    primary key (site, number)
);
create table proposals (site text primary key, config text not null, reason text not null, xml blob not null);

create table offline (since text not null, tried text not null);
