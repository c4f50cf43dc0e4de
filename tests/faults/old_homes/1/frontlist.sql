BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'frontlist','001_catalogue','2026-12-26 09:24:57.771134+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'frontlist','002_crawls','2026-12-26 09:24:57.772125+00:00');
INSERT INTO "_sqlite_migrations" VALUES(3,'frontlist','003_merging','2026-12-26 09:24:57.774339+00:00');
INSERT INTO "_sqlite_migrations" VALUES(4,'frontlist','004_upkeep','2026-12-26 09:24:57.779680+00:00');
INSERT INTO "_sqlite_migrations" VALUES(5,'frontlist','005_selection','2026-12-26 09:24:57.781879+00:00');
CREATE TABLE addresses (
    id integer primary key autoincrement,
    secret text not null unique,
    service text not null,
    added text not null,
    failures integer not null default 0,
    retry_at text
);
CREATE TABLE arrivals (listing integer primary key);
INSERT INTO "arrivals" VALUES(10);
CREATE TABLE bonds (
    listing integer not null,
    other integer not null,
    doubtful integer not null,
    points integer not null,
    clues text not null,
    primary key (listing, other)
);
INSERT INTO "bonds" VALUES(1,7,0,11,'[["same title",5],["same author",3],["published the same month",3]]');
CREATE TABLE book_redirects (id integer primary key, book integer not null, listing integer);
CREATE TABLE books (
    id integer primary key autoincrement,
    work integer not null,
    facts text not null,
    first_seen text not null,
    backlist integer not null
);
INSERT INTO "books" VALUES(1,1,'{"title":"Salt Roads","contributors":[{"name":"Ada Quill","role":"author"}],"published":"2026-01-01"}','2026-12-26T09:24:57.865771+00:00',1);
INSERT INTO "books" VALUES(2,2,'{"title":"Quiet Engines","contributors":[{"name":"Bram Stone","role":"author"}],"published":"2026-01-02"}','2026-12-26T09:24:57.865771+00:00',1);
INSERT INTO "books" VALUES(3,3,'{"title":"Winter Orchard","contributors":[{"name":"Cleo Marsh","role":"author"}],"published":"2026-01-03"}','2026-12-26T09:24:57.865771+00:00',1);
INSERT INTO "books" VALUES(4,4,'{"title":"Glass Harbour","contributors":[{"name":"Dev Anand","role":"author"}],"published":"2026-01-04"}','2026-12-26T09:24:57.865771+00:00',1);
INSERT INTO "books" VALUES(5,5,'{"title":"Paper Birds","contributors":[{"name":"Edda Voss","role":"author"}],"published":"2026-01-05"}','2026-12-26T09:24:57.865771+00:00',1);
INSERT INTO "books" VALUES(6,6,'{"title":"Night Ferry","contributors":[{"name":"Finn Hale","role":"author"}],"published":"2026-01-06"}','2026-12-26T09:24:57.865771+00:00',1);
INSERT INTO "books" VALUES(7,7,'{"title":"潮汐","contributors":[{"name":"安·里德","role":"author"}],"published":"2025-03","isbn":"9780806513287"}','2026-12-26T09:24:57.996677+00:00',1);
INSERT INTO "books" VALUES(8,2,'{"title":"Quiet Engines","contributors":[{"name":"Bram Stone","role":"author"}],"published":"2026-01-02"}','2026-12-26T09:24:57.996677+00:00',1);
INSERT INTO "books" VALUES(9,8,'{"title":"Salt Roads Revisited","contributors":[{"name":"Gita Rao","role":"author"}],"published":"2026-01-07"}','2026-12-26T09:24:58.632712+00:00',0);
CREATE TABLE config_versions (
    site text not null,
    number integer not null,
    saved text not null,
    kind text not null,
    reason text not null,
    xml blob not null,
    primary key (site, number)
);
INSERT INTO "config_versions" VALUES('press',1,'2026-12-26T09:24:57.865539+00:00','file','As first read.',X'3C636F6E666967207265706169723D2270726F706F7365223E3C75726C3E687474703A2F2F3132372E302E302E313A33373231372F3C2F75726C3E3C7265636F7264206373733D226C692E626F6F6B223E3C6669656C64206E616D653D227469746C6522206373733D2261222F3E3C6669656C64206E616D653D226C696E6B222078706174683D22612F4068726566222F3E3C6669656C64206E616D653D22636F76657222206373733D22696D67222F3E3C6669656C64206E616D653D22696422206373733D222E6964222F3E3C6669656C64206E616D653D22617574686F7222206373733D222E617574686F72222F3E3C6669656C64206E616D653D226973626E22206373733D222E6973626E222F3E3C6669656C64206E616D653D22707269636522206373733D222E7072696365222F3E3C6669656C64206E616D653D227075626C697368656422206373733D222E7075626C6973686564222F3E3C6669656C64206E616D653D22666F726D617422206373733D222E666F726D6174222F3E3C6669656C64206E616D653D227075626C697368657222206373733D222E7075626C6973686572222F3E3C6669656C64206E616D653D227375626A65637422206373733D222E7375626A656374222F3E3C6669656C64206E616D653D226465736372697074696F6E22206373733D222E6465736372697074696F6E222F3E3C2F7265636F72643E3C66657463682064656C61793D22302220636F6E63757272656E63793D2234222F3E3C2F636F6E6669673E');
CREATE TABLE declared_publishers (source text primary key, publisher text not null);
CREATE TABLE entries (
    site text not null,
    key text not null,
    fingerprint text not null,
    detail text not null,
    refresh_at text, listed text not null default '{}', title text, link text, trusted integer not null default 0,
    primary key (site, key)
);
INSERT INTO "entries" VALUES('press','127.0.0.1:37217/b/1? [None, None, [''Quiet Engines''], None]','52b82c9efcbdb3d564edf9ee','{}',NULL,'{"title":["Quiet Engines"],"link":["http://127.0.0.1:37217/b/1"],"author":["Bram Stone"],"price":["£11.99"],"published":["2026-01-02"]}','quiet engines','127.0.0.1:37217/b/1?',1);
INSERT INTO "entries" VALUES('press','127.0.0.1:37217/b/2? [None, None, [''Winter Orchard''], None]','94e37d4f4b2f6ca30771c455','{}',NULL,'{"title":["Winter Orchard"],"link":["http://127.0.0.1:37217/b/2"],"author":["Cleo Marsh"],"price":["£12.99"],"published":["2026-01-03"]}','winter orchard','127.0.0.1:37217/b/2?',1);
INSERT INTO "entries" VALUES('press','127.0.0.1:37217/b/3? [None, None, [''Glass Harbour''], None]','539897763282f88e81f0a60f','{}',NULL,'{"title":["Glass Harbour"],"link":["http://127.0.0.1:37217/b/3"],"author":["Dev Anand"],"price":["£13.99"],"published":["2026-01-04"]}','glass harbour','127.0.0.1:37217/b/3?',1);
INSERT INTO "entries" VALUES('press','127.0.0.1:37217/b/4? [None, None, [''Paper Birds''], None]','7a15caa0b00e76cc15e02859','{}',NULL,'{"title":["Paper Birds"],"link":["http://127.0.0.1:37217/b/4"],"author":["Edda Voss"],"price":["£14.99"],"published":["2026-01-05"]}','paper birds','127.0.0.1:37217/b/4?',1);
INSERT INTO "entries" VALUES('press','127.0.0.1:37217/b/5? [None, None, [''Night Ferry''], None]','9474c6d996e9ca8e2c444da3','{}',NULL,'{"title":["Night Ferry"],"link":["http://127.0.0.1:37217/b/5"],"author":["Finn Hale"],"price":["£15.99"],"published":["2026-01-06"]}','night ferry','127.0.0.1:37217/b/5?',1);
INSERT INTO "entries" VALUES('press','127.0.0.1:37217/b/0? [None, None, [''Salt Roads''], None]','095c9d3df71ea3e7eac67050','{}',NULL,'{"title":["Salt Roads"],"link":["http://127.0.0.1:37217/b/0"],"author":["Ada Quill"],"price":["£8.50"],"published":["2026-01-01"]}','salt roads','127.0.0.1:37217/b/0?',1);
INSERT INTO "entries" VALUES('press','127.0.0.1:37217/b/6? [None, None, [''Salt Roads Revisited''], None]','4918dbb760c789d23859066a','{}',NULL,'{"title":["Salt Roads Revisited"],"link":["http://127.0.0.1:37217/b/6"],"author":["Gita Rao"],"price":["£16.99"],"published":["2026-01-07"]}','salt roads revisited','127.0.0.1:37217/b/6?',1);
CREATE TABLE fusing_queue (book integer primary key);
CREATE TABLE held_isbns (isbn integer, list integer, primary key (isbn, list)) without rowid;
INSERT INTO "held_isbns" VALUES(9780806513287,1);
CREATE TABLE held_pages (
    id integer primary key autoincrement,
    site text not null,
    address text not null,
    findings text not null,
    entries text not null,
    source text not null
);
INSERT INTO "held_pages" VALUES(1,'press','http://127.0.0.1:37217/','["The title holds what used to be the author","The author holds what used to be the title"]','[{"key":"127.0.0.1:37217/b/0? [None, None, [''Ada Quill''], None]","fingerprint":"d8ae7d12093cfe7613ef166f","found":{},"listed":{"title":["Ada Quill"],"link":["http://127.0.0.1:37217/b/0"],"author":["Salt Roads"],"price":["£10.99"],"published":["2026-01-01"]},"address":"http://127.0.0.1:37217/b/0","detail":{},"is_news":true,"warning":null,"page":null},{"key":"127.0.0.1:37217/b/1? [None, None, [''Bram Stone''], None]","fingerprint":"14c1dc84c8782ae93488fff5","found":{},"listed":{"title":["Bram Stone"],"link":["http://127.0.0.1:37217/b/1"],"author":["Quiet Engines"],"price":["£11.99"],"published":["2026-01-02"]},"address":"http://127.0.0.1:37217/b/1","detail":{},"is_news":true,"warning":null,"page":null},{"key":"127.0.0.1:37217/b/2? [None, None, [''Cleo Marsh''], None]","fingerprint":"1a961e330acb4ec10cfaa7b8","found":{},"listed":{"title":["Cleo Marsh"],"link":["http://127.0.0.1:37217/b/2"],"author":["Winter Orchard"],"price":["£12.99"],"published":["2026-01-03"]},"address":"http://127.0.0.1:37217/b/2","detail":{},"is_news":true,"warning":null,"page":null},{"key":"127.0.0.1:37217/b/3? [None, None, [''Dev Anand''], None]","fingerprint":"085cb4538458c6e07c118886","found":{},"listed":{"title":["Dev Anand"],"link":["http://127.0.0.1:37217/b/3"],"author":["Glass Harbour"],"price":["£13.99"],"published":["2026-01-04"]},"address":"http://127.0.0.1:37217/b/3","detail":{},"is_news":true,"warning":null,"page":null},{"key":"127.0.0.1:37217/b/4? [None, None, [''Edda Voss''], None]","fingerprint":"8c4dde33e661f8f6b73bbfd6","found":{},"listed":{"title":["Edda Voss"],"link":["http://127.0.0.1:37217/b/4"],"author":["Paper Birds"],"price":["£14.99"],"published":["2026-01-05"]},"address":"http://127.0.0.1:37217/b/4","detail":{},"is_news":true,"warning":null,"page":null},{"key":"127.0.0.1:37217/b/5? [None, None, [''Finn Hale''], None]","fingerprint":"b4d239238e3fcc5e20698157","found":{},"listed":{"title":["Finn Hale"],"link":["http://127.0.0.1:37217/b/5"],"author":["Night Ferry"],"price":["£15.99"],"published":["2026-01-06"]},"address":"http://127.0.0.1:37217/b/5","detail":{},"is_news":true,"warning":null,"page":null},{"key":"127.0.0.1:37217/b/6? [None, None, [''Gita Rao''], None]","fingerprint":"35fc3083fe9c972eccc62b08","found":{},"listed":{"title":["Gita Rao"],"link":["http://127.0.0.1:37217/b/6"],"author":["Salt Roads Revisited"],"price":["£16.99"],"published":["2026-01-07"]},"address":"http://127.0.0.1:37217/b/6","detail":{},"is_news":true,"warning":null,"page":null}]','"<ul><li class=\"book\"><a href=\"/b/0\">Ada Quill</a><p class=\"author\">Salt Roads</p><p class=\"price\">£10.99</p><p class=\"published\">2026-01-01</p></li><li class=\"book\"><a href=\"/b/1\">Bram Stone</a><p class=\"author\">Quiet Engines</p><p class=\"price\">£11.99</p><p class=\"published\">2026-01-02</p></li><li class=\"book\"><a href=\"/b/2\">Cleo Marsh</a><p class=\"author\">Winter Orchard</p><p class=\"price\">£12.99</p><p class=\"published\">2026-01-03</p></li><li class=\"book\"><a href=\"/b/3\">Dev Anand</a><p class=\"author\">Glass Harbour</p><p class=\"price\">£13.99</p><p class=\"published\">2026-01-04</p></li><li class=\"book\"><a href=\"/b/4\">Edda Voss</a><p class=\"author\">Paper Birds</p><p class=\"price\">£14.99</p><p class=\"published\">2026-01-05</p></li><li class=\"book\"><a href=\"/b/5\">Finn Hale</a><p class=\"author\">Night Ferry</p><p class=\"price\">£15.99</p><p class=\"published\">2026-01-06</p></li><li class=\"book\"><a href=\"/b/6\">Gita Rao</a><p class=\"author\">Salt Roads Revisited</p><p class=\"price\">£16.99</p><p class=\"published\">2026-01-07</p></li></ul>"');
CREATE TABLE held_titles (key integer, list integer, record text, primary key (key, list, record)) without rowid;
CREATE TABLE holding_lists (
    id integer primary key autoincrement,
    name text not null,
    added text not null,
    records integer,  -- null until the whole file has been read
    used integer
);
INSERT INTO "holding_lists" VALUES(1,'owned.txt','2026-12-26T09:24:58.210994+00:00',1,1);
CREATE TABLE index_queue (position integer primary key autoincrement, book integer not null);
CREATE TABLE index_state (catalogue text not null, acknowledged integer not null);
INSERT INTO "index_state" VALUES('ca9dbf792a0bd1dd612f7516d29b4140',13);
CREATE TABLE listings (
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
INSERT INTO "listings" VALUES(1,'press',1,-875754018808728362,NULL,8957113339576171072,8447571822888256645,NULL,NULL,'{"source":"press","link":"http://127.0.0.1:37217/b/0","title":"Salt Roads","contributors":[{"name":"Ada Quill","role":"author"}],"published":"2026-01-01","price":{"amount":"8.50","currency":"GBP"}}','{"title":["Salt Roads"],"link":["http://127.0.0.1:37217/b/0"],"author":["Ada Quill"],"price":["£8.50"],"published":["2026-01-01"]}','2026-12-26T09:24:57.865771+00:00',1);
INSERT INTO "listings" VALUES(2,'press',2,2508978704243687691,NULL,8968436713498940134,7998159999447515045,NULL,NULL,'{"source":"press","link":"http://127.0.0.1:37217/b/1","title":"Quiet Engines","contributors":[{"name":"Bram Stone","role":"author"}],"published":"2026-01-02","price":{"amount":"11.99","currency":"GBP"}}','{"title":["Quiet Engines"],"link":["http://127.0.0.1:37217/b/1"],"author":["Bram Stone"],"price":["£11.99"],"published":["2026-01-02"]}','2026-12-26T09:24:57.865771+00:00',1);
INSERT INTO "listings" VALUES(3,'press',3,-5267676283087989710,NULL,-5720520619699403589,2851105639305253293,NULL,NULL,'{"source":"press","link":"http://127.0.0.1:37217/b/2","title":"Winter Orchard","contributors":[{"name":"Cleo Marsh","role":"author"}],"published":"2026-01-03","price":{"amount":"12.99","currency":"GBP"}}','{"title":["Winter Orchard"],"link":["http://127.0.0.1:37217/b/2"],"author":["Cleo Marsh"],"price":["£12.99"],"published":["2026-01-03"]}','2026-12-26T09:24:57.865771+00:00',1);
INSERT INTO "listings" VALUES(4,'press',4,3168102500116872455,NULL,7087482765564731913,6673068599443530118,NULL,NULL,'{"source":"press","link":"http://127.0.0.1:37217/b/3","title":"Glass Harbour","contributors":[{"name":"Dev Anand","role":"author"}],"published":"2026-01-04","price":{"amount":"13.99","currency":"GBP"}}','{"title":["Glass Harbour"],"link":["http://127.0.0.1:37217/b/3"],"author":["Dev Anand"],"price":["£13.99"],"published":["2026-01-04"]}','2026-12-26T09:24:57.865771+00:00',1);
INSERT INTO "listings" VALUES(5,'press',5,-3362995931783066723,NULL,5145034553702827317,4049770779383751665,NULL,NULL,'{"source":"press","link":"http://127.0.0.1:37217/b/4","title":"Paper Birds","contributors":[{"name":"Edda Voss","role":"author"}],"published":"2026-01-05","price":{"amount":"14.99","currency":"GBP"}}','{"title":["Paper Birds"],"link":["http://127.0.0.1:37217/b/4"],"author":["Edda Voss"],"price":["£14.99"],"published":["2026-01-05"]}','2026-12-26T09:24:57.865771+00:00',1);
INSERT INTO "listings" VALUES(6,'press',6,-2642417917519821043,NULL,4341020540588455268,-5216663720651270425,NULL,NULL,'{"source":"press","link":"http://127.0.0.1:37217/b/5","title":"Night Ferry","contributors":[{"name":"Finn Hale","role":"author"}],"published":"2026-01-06","price":{"amount":"15.99","currency":"GBP"}}','{"title":["Night Ferry"],"link":["http://127.0.0.1:37217/b/5"],"author":["Finn Hale"],"price":["£15.99"],"published":["2026-01-06"]}','2026-12-26T09:24:57.865771+00:00',1);
INSERT INTO "listings" VALUES(7,'shop',1,4240732069170727655,NULL,NULL,-2716929322896188726,NULL,NULL,'{"source":"shop","title":"Salt Roads","contributors":[{"name":"Ada Quill","role":"author"}],"published":"2026-01-01"}','{"title":["Salt Roads"],"author":["Ada Quill"],"published":["2026-01-01"]}','2026-12-26T09:24:57.996677+00:00',1);
INSERT INTO "listings" VALUES(8,'shop',8,-5658172411850924550,NULL,NULL,8203174689425633042,NULL,NULL,'{"source":"shop","title":"Quiet Engines","contributors":[{"name":"Bram Stone","role":"author"}],"published":"2026-01-02"}','{"title":["Quiet Engines"],"author":["Bram Stone"],"published":["2026-01-02"]}','2026-12-26T09:24:57.996677+00:00',1);
INSERT INTO "listings" VALUES(9,'shop',7,-4776477662579885661,NULL,NULL,650392306028615300,'9780806513287',NULL,'{"source":"shop","title":"潮汐","contributors":[{"name":"安·里德","role":"author"}],"published":"2025-03","isbn":"9780806513287"}','{"title":["潮汐"],"author":["[英] 安·里德 著"],"isbn":["9780806513287"],"published":["2025年3月"]}','2026-12-26T09:24:57.996677+00:00',1);
INSERT INTO "listings" VALUES(10,'press',9,6648203808575445391,NULL,4980802394846742647,-1819318478843456631,NULL,NULL,'{"source":"press","link":"http://127.0.0.1:37217/b/6","title":"Salt Roads Revisited","contributors":[{"name":"Gita Rao","role":"author"}],"published":"2026-01-07","price":{"amount":"16.99","currency":"GBP"}}','{"title":["Salt Roads Revisited"],"link":["http://127.0.0.1:37217/b/6"],"author":["Gita Rao"],"price":["£16.99"],"published":["2026-01-07"]}','2026-12-26T09:24:58.632712+00:00',0);
CREATE TABLE marks (
    listing integer primary key,
    state text not null,
    copies integer not null,
    note text not null,
    made text not null
);
INSERT INTO "marks" VALUES(3,'shortlisted',4,'分馆','2026-12-26T09:24:58.167591+00:00');
INSERT INTO "marks" VALUES(4,'dismissed',1,'','2026-12-26T09:24:58.189815+00:00');
CREATE TABLE match_keys (key integer, family integer, primary key (key, family)) without rowid;
INSERT INTO "match_keys" VALUES(-3158261853700317324,1);
INSERT INTO "match_keys" VALUES(931920245752126171,1);
INSERT INTO "match_keys" VALUES(2663217251084804042,1);
INSERT INTO "match_keys" VALUES(5430058230721909521,1);
INSERT INTO "match_keys" VALUES(-4937863711520853389,2);
INSERT INTO "match_keys" VALUES(-4675307791084421837,2);
INSERT INTO "match_keys" VALUES(8817389815966806220,2);
INSERT INTO "match_keys" VALUES(8988982176856122356,2);
INSERT INTO "match_keys" VALUES(-4885826004785868062,3);
INSERT INTO "match_keys" VALUES(5597184990812948424,3);
INSERT INTO "match_keys" VALUES(7411157002030414456,3);
INSERT INTO "match_keys" VALUES(7864183504784466568,3);
INSERT INTO "match_keys" VALUES(-939260632120782284,4);
INSERT INTO "match_keys" VALUES(2517194965181695983,4);
INSERT INTO "match_keys" VALUES(3356362686783502080,4);
INSERT INTO "match_keys" VALUES(4217800451632124825,4);
INSERT INTO "match_keys" VALUES(-7448486505865787233,5);
INSERT INTO "match_keys" VALUES(1982746522623526850,5);
INSERT INTO "match_keys" VALUES(3332399218918279478,5);
INSERT INTO "match_keys" VALUES(6459729725269030203,5);
INSERT INTO "match_keys" VALUES(5904793685005228828,6);
INSERT INTO "match_keys" VALUES(7688539523127559983,6);
INSERT INTO "match_keys" VALUES(7796065096415967213,6);
INSERT INTO "match_keys" VALUES(7965087373854426725,6);
INSERT INTO "match_keys" VALUES(-3158261853700317324,7);
INSERT INTO "match_keys" VALUES(931920245752126171,7);
INSERT INTO "match_keys" VALUES(2663217251084804042,7);
INSERT INTO "match_keys" VALUES(5430058230721909521,7);
INSERT INTO "match_keys" VALUES(-4937863711520853389,8);
INSERT INTO "match_keys" VALUES(-4675307791084421837,8);
INSERT INTO "match_keys" VALUES(8817389815966806220,8);
INSERT INTO "match_keys" VALUES(8988982176856122356,8);
INSERT INTO "match_keys" VALUES(-9084963567299810995,10);
INSERT INTO "match_keys" VALUES(-7892348063111886310,10);
INSERT INTO "match_keys" VALUES(1610571319640527492,10);
INSERT INTO "match_keys" VALUES(6777327907872261922,10);
INSERT INTO "match_keys" VALUES(-9197682770929441300,9780806513287);
INSERT INTO "match_keys" VALUES(1350722116163790790,9780806513287);
INSERT INTO "match_keys" VALUES(3305846396181882027,9780806513287);
INSERT INTO "match_keys" VALUES(4446164097763284800,9780806513287);
CREATE TABLE news (
    position integer primary key autoincrement,
    search integer not null,
    listing integer not null,
    unread integer not null,
    unsent integer not null,
    unique (search, listing)
);
INSERT INTO "news" VALUES(1,1,10,1,0);
CREATE TABLE offline (since text not null, tried text not null);
CREATE TABLE outbox (
    id integer primary key autoincrement,
    address integer not null,
    title text not null,
    body text not null,
    queued text not null
);
CREATE TABLE owned (book integer primary key, work integer not null, by_isbn integer not null);
INSERT INTO "owned" VALUES(7,7,1);
CREATE TABLE owned_queue (book integer primary key);
CREATE TABLE past_prices (listing integer not null, until text not null, amount text not null, currency text);
INSERT INTO "past_prices" VALUES(1,'2026-12-26T09:24:58.632712+00:00','10.99','GBP');
CREATE TABLE proposals (site text primary key, config text not null, reason text not null, xml blob not null);
INSERT INTO "proposals" VALUES('press','14f60b199773b918','Learned again on 7 known books: title, author. Not checked, as none of these books has it: cover, id, isbn, format, publisher, subject, description.',X'3C636F6E666967207265706169723D2270726F706F7365223E3C75726C3E687474703A2F2F3132372E302E302E313A33373231372F3C2F75726C3E3C7265636F7264206373733D226C692E626F6F6B223E0A202020203C6669656C64206E616D653D227469746C6522206373733D222E617574686F72222F3E0A202020203C6669656C64206E616D653D226C696E6B222078706174683D22612F4068726566222F3E0A202020203C6669656C64206E616D653D22636F76657222206373733D22696D67222F3E0A202020203C6669656C64206E616D653D22696422206373733D222E6964222F3E0A202020203C6669656C64206E616D653D22617574686F7222206373733D2261222F3E0A202020203C6669656C64206E616D653D226973626E22206373733D222E6973626E222F3E0A202020203C6669656C64206E616D653D22707269636522206373733D222E7072696365222F3E0A202020203C6669656C64206E616D653D227075626C697368656422206373733D222E7075626C6973686564222F3E0A202020203C6669656C64206E616D653D22666F726D617422206373733D222E666F726D6174222F3E0A202020203C6669656C64206E616D653D227075626C697368657222206373733D222E7075626C6973686572222F3E0A202020203C6669656C64206E616D653D227375626A65637422206373733D222E7375626A656374222F3E0A202020203C6669656C64206E616D653D226465736372697074696F6E22206373733D222E6465736372697074696F6E222F3E0A20203C2F7265636F72643E0A20203C66657463682064656C61793D22302220636F6E63757272656E63793D2234222F3E3C2F636F6E6669673E0A');
CREATE TABLE regroup_queue (position integer primary key, family integer not null unique);
CREATE TABLE rulings (
    listing integer not null,
    other integer not null,
    scope text not null,
    same integer not null,
    primary key (listing, other, scope)
);
INSERT INTO "rulings" VALUES(8,2,'book',0);
INSERT INTO "rulings" VALUES(2,8,'book',0);
CREATE TABLE runs (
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
, outcome text not null default 'ok', page_sizes text not null default '[]', repair text);
INSERT INTO "runs" VALUES(1,'press','14f60b199773b918','2026-12-26T09:24:57.865771+00:00','2026-12-26T09:24:57.908276+00:00',6,6,0,NULL,'[]',0,'ok','[6]',NULL);
INSERT INTO "runs" VALUES(2,'press','14f60b199773b918','2026-12-26T09:24:58.632712+00:00','2026-12-26T09:24:58.657779+00:00',7,1,1,NULL,'[]',0,'ok','[7]',NULL);
INSERT INTO "runs" VALUES(3,'press','14f60b199773b918','2026-12-26T09:24:58.805066+00:00','2026-12-26T09:24:58.831252+00:00',0,0,0,'http://127.0.0.1:37217/: The title holds what used to be the author. The author holds what used to be the title. Stored books are kept.','[]',0,'changed','[7]',NULL);
CREATE TABLE saved_searches (
    id integer primary key autoincrement,
    name text not null,
    text text not null,
    filters text not null,
    after_listing integer not null,
    digest text not null,
    next_digest text not null,
    unique (text, filters)
);
INSERT INTO "saved_searches" VALUES(1,'Salt','salt','[]',9,'never','2026-12-26T09:24:58.138153+00:00');
CREATE TABLE sites (
    id text primary key,
    enabled integer,
    day_first integer,
    first_complete text,
    last_full_walk text,
    live_failures integer not null default 0,
    live_failed text
, crawl_requested text, unfinished integer not null default 0, pages_so_far integer not null default 0, found_so_far integer not null default 0, rules text);
INSERT INTO "sites" VALUES('press',NULL,NULL,'2026-12-26T09:24:57.865771+00:00','2026-12-26T09:24:58.632712+00:00',0,NULL,NULL,0,0,0,'b7fdff7a9ecdb7a1');
INSERT INTO "sites" VALUES('shop',NULL,NULL,'2026-12-26T09:24:57.996677+00:00','2026-12-26T09:24:57.996677+00:00',0,NULL,NULL,0,0,0,NULL);
CREATE TABLE standings (
    source text primary key,
    reliability real not null,
    publisher text,
    declared integer not null,
    months_only integer not null
);
CREATE TABLE tallies (
    listing integer primary key,
    source text not null,
    agreed integer not null,
    compared integer not null,
    day integer,
    publisher text,
    publisher_key text
);
INSERT INTO "tallies" VALUES(1,'press',0,0,1,NULL,NULL);
INSERT INTO "tallies" VALUES(2,'press',0,0,2,NULL,NULL);
INSERT INTO "tallies" VALUES(3,'press',0,0,3,NULL,NULL);
INSERT INTO "tallies" VALUES(4,'press',0,0,4,NULL,NULL);
INSERT INTO "tallies" VALUES(5,'press',0,0,5,NULL,NULL);
INSERT INTO "tallies" VALUES(6,'press',0,0,6,NULL,NULL);
INSERT INTO "tallies" VALUES(7,'shop',0,0,1,NULL,NULL);
INSERT INTO "tallies" VALUES(8,'shop',0,0,2,NULL,NULL);
INSERT INTO "tallies" VALUES(9,'shop',0,0,NULL,NULL,NULL);
INSERT INTO "tallies" VALUES(10,'press',0,0,7,NULL,NULL);
CREATE TABLE totals (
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
INSERT INTO "totals" VALUES('press','',NULL,7,0,0,7,1);
INSERT INTO "totals" VALUES('shop','',NULL,3,0,0,2,1);
CREATE TABLE works (id integer primary key autoincrement);
INSERT INTO "works" VALUES(1);
INSERT INTO "works" VALUES(2);
INSERT INTO "works" VALUES(3);
INSERT INTO "works" VALUES(4);
INSERT INTO "works" VALUES(5);
INSERT INTO "works" VALUES(6);
INSERT INTO "works" VALUES(7);
INSERT INTO "works" VALUES(8);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX book_redirects_book on book_redirects (book);
CREATE INDEX listings_source on listings (source);
CREATE INDEX listings_book on listings (book);
CREATE INDEX listings_content_key on listings (content_key);
CREATE INDEX listings_id_key on listings (id_key) where id_key is not null;
CREATE INDEX listings_link_key on listings (link_key) where link_key is not null;
CREATE INDEX listings_name_key on listings (name_key);
CREATE INDEX listings_isbn on listings (isbn, source) where isbn is not null;
CREATE INDEX runs_site on runs (site, id);
CREATE INDEX match_keys_family on match_keys (family);
CREATE INDEX books_work on books (work);
CREATE INDEX book_redirects_listing on book_redirects (listing);
CREATE INDEX bonds_doubtful on bonds (points) where doubtful;
CREATE INDEX tallies_publisher on tallies (publisher_key) where publisher_key is not null;
CREATE INDEX past_prices_listing on past_prices (listing);
CREATE INDEX entries_title on entries (site, title);
CREATE INDEX entries_link on entries (site, link);
CREATE INDEX entries_recent on entries (site, trusted);
CREATE INDEX held_pages_site on held_pages (site);
CREATE TRIGGER note_arrival after update of book on listings
    when old.book is null and not new.backlist
    and not exists (select 1 from listings where book = new.book and id < new.id)
    begin insert into arrivals values (new.id); end;
CREATE INDEX news_unread on news (search) where unread;
CREATE INDEX news_unsent on news (search) where unsent;
CREATE INDEX marks_state on marks (state);
CREATE INDEX owned_work on owned (by_isbn, work);
CREATE TRIGGER recheck_owned after insert on index_queue
    when exists (select 1 from holding_lists)
    begin insert or ignore into owned_queue values (new.book); end;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('works',8);
INSERT INTO "sqlite_sequence" VALUES('listings',10);
INSERT INTO "sqlite_sequence" VALUES('books',9);
INSERT INTO "sqlite_sequence" VALUES('index_queue',13);
INSERT INTO "sqlite_sequence" VALUES('saved_searches',1);
INSERT INTO "sqlite_sequence" VALUES('holding_lists',1);
INSERT INTO "sqlite_sequence" VALUES('news',1);
INSERT INTO "sqlite_sequence" VALUES('held_pages',1);
INSERT INTO "sqlite_sequence" VALUES('outbox',0);
COMMIT;
