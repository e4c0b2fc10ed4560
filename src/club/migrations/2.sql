-- A game is in play until it has an ending. Lengths of time are in milliseconds.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    is_endgame INTEGER NOT NULL,
    is_casual INTEGER NOT NULL,
    clock TEXT NOT NULL,
    -- FEN or SFEN. For Go: the stones, the side to move, the komi and the rules.
    start TEXT NOT NULL,
    first INTEGER NOT NULL REFERENCES members,
    second INTEGER NOT NULL REFERENCES members,
    first_rating REAL NOT NULL,
    second_rating REAL NOT NULL,
    began INTEGER NOT NULL,
    -- Offers and the dead stones, as JSON.
    dealings TEXT NOT NULL DEFAULT '{}',
    -- How long the present turn has taken.
    used INTEGER NOT NULL DEFAULT 0,
    -- 1-0, 0-1 or 1/2-1/2, unless it has no result.
    score TEXT,
    ending TEXT,
    first_gain REAL,
    second_gain REAL
) STRICT;
CREATE INDEX games_by_first ON games (first);
CREATE INDEX games_by_second ON games (second);

-- With the mover's clock as the move left it.
CREATE TABLE moves (
    game INTEGER NOT NULL REFERENCES games,
    ply INTEGER NOT NULL,
    move TEXT NOT NULL,
    spent INTEGER NOT NULL,
    main INTEGER NOT NULL,
    periods INTEGER NOT NULL,
    PRIMARY KEY (game, ply)
) STRICT, WITHOUT ROWID;

-- A row changes only together with the game whose end changes it.
CREATE TABLE ratings (
    member INTEGER NOT NULL REFERENCES members,
    game TEXT NOT NULL,
    is_endgame INTEGER NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    time INTEGER NOT NULL,
    PRIMARY KEY (member, game, is_endgame)
) STRICT;

-- What is said at a game has no recipient, and is not in the room.
ALTER TABLE messages ADD COLUMN game INTEGER REFERENCES games;
DROP INDEX messages_by_recipient;
CREATE INDEX messages_by_place ON messages (recipient, game);

-- The terms of a challenge.
ALTER TABLE notices ADD COLUMN note TEXT;

CREATE INDEX banned_members ON members (id) WHERE is_banned;
