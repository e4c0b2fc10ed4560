-- Times are in milliseconds since 1970.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- Nobody is ever removed, so a number always means the same member and the same home.
CREATE TABLE members (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    folded TEXT NOT NULL UNIQUE,
    password TEXT NOT NULL,
    is_banned INTEGER NOT NULL DEFAULT 0,
    joined INTEGER NOT NULL,
    seen INTEGER NOT NULL
) STRICT;

CREATE TABLE keys (
    member INTEGER NOT NULL REFERENCES members,
    fingerprint TEXT NOT NULL,
    line TEXT NOT NULL,
    UNIQUE (member, fingerprint)
) STRICT;

-- A member has added another. Two such rows make a friendship.
CREATE TABLE friends (
    member INTEGER NOT NULL REFERENCES members,
    other INTEGER NOT NULL REFERENCES members,
    PRIMARY KEY (member, other)
) STRICT;
CREATE INDEX friends_by_other ON friends (other);

CREATE TABLE blocks (
    member INTEGER NOT NULL REFERENCES members,
    other INTEGER NOT NULL REFERENCES members,
    PRIMARY KEY (member, other)
) STRICT;

-- The pairs between whom nothing passes, either way round.
CREATE VIEW walls (member, other) AS
    SELECT member, other FROM blocks UNION ALL SELECT other, member FROM blocks;

-- The path is from the owner's shelf. Without a reader it is shared with all.
CREATE TABLE shares (
    id INTEGER PRIMARY KEY,
    owner INTEGER NOT NULL REFERENCES members,
    path TEXT NOT NULL,
    reader INTEGER REFERENCES members
) STRICT;
CREATE UNIQUE INDEX shares_by_path ON shares (owner, path, ifnull(reader, 0));
CREATE INDEX shares_by_reader ON shares (reader);

-- Without a recipient it was said in the room.
CREATE TABLE messages (
    id INTEGER PRIMARY KEY,
    sender INTEGER NOT NULL REFERENCES members,
    recipient INTEGER REFERENCES members,
    text TEXT NOT NULL,
    time INTEGER NOT NULL
) STRICT;
CREATE INDEX messages_by_recipient ON messages (recipient);
CREATE INDEX messages_by_pair ON messages (recipient, sender);

-- The inboxes. A notice is about a message, a share or neither.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    member INTEGER NOT NULL REFERENCES members,
    kind TEXT NOT NULL,
    sender INTEGER NOT NULL REFERENCES members,
    message INTEGER REFERENCES messages,
    share INTEGER REFERENCES shares ON DELETE CASCADE,
    time INTEGER NOT NULL,
    is_read INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX notices_by_member ON notices (member, is_read, id DESC);
CREATE INDEX notices_by_share ON notices (share) WHERE share IS NOT NULL;
