"""Compares kifu's rulings on xiangqi repetitions with those of Fairy-Stockfish.

    pip install pyffish
    python3 benches/chases.py target/release/kifu [TRIES]

Each line is a random position, in which a piece of each side goes to and fro twice. Lines that are
illegal are dropped. kifu's ruling is what `kifu check` says of the line, given as a draw.
"""

import json
import random
import re
import subprocess
import sys
from collections import Counter
from typing import NamedTuple

import pyffish

GAME = "xiangqi"

Point = tuple[int, int]

LINES = [(n * x, n * y) for n in (1, 1, 2, 3) for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
STEPS = {
    "R": LINES,
    "C": LINES,
    "K": LINES[:4],
    "P": LINES[:2],
    "A": CORNERS,
    "B": [(2 * x, 2 * y) for x, y in CORNERS],
    "N": [(a * x, b * y) for x, y in CORNERS for a, b in ((1, 2), (2, 1))],
}
# For Red, from its own back rank. The others keep to the middle files, where they meet more often.
HOMES = {
    "K": [(x, y) for x in (3, 4, 5) for y in (0, 1, 2)],
    "A": [(3, 0), (5, 0), (4, 1), (3, 2), (5, 2)],
    "B": [(2, 0), (6, 0), (4, 2), (2, 4), (6, 4)],
    "P": [(x, y) for x in range(2, 7) for y in range(3, 10) if y > 4 or x % 2 == 0],
}
MIDDLE = [(x, y) for x in range(2, 7) for y in range(10)]


class Line(NamedTuple):
    fen: str
    moves: list[str]


def name(point: Point) -> str:
    return f"{'abcdefghi'[point[0]]}{point[1] + 1}"


def random_line(dice: random.Random) -> Line:
    board: dict[Point, str] = {}
    # The kings come last, so that no other piece takes their place.
    for piece in dice.sample("RRCCNNAABBPPrrccnnaabbpp", dice.randrange(4, 15)) + ["K", "k"]:
        x, y = dice.choice(HOMES.get(piece.upper(), MIDDLE))
        board[x, y if piece.isupper() else 9 - y] = piece
    there, back = [], []
    for is_red in (True, False):
        x, y = start = dice.choice([at for at, piece in board.items() if piece.isupper() == is_red])
        ends = [(x + across, y + up) for across, up in STEPS[board[start].upper()]]
        end = dice.choice([at for at in ends if 0 <= at[0] < 9 and 0 <= at[1] < 10])
        there.append(name(start) + name(end))
        back.append(name(end) + name(start))
        if end in board:
            return random_line(dice)
    rows = "/".join("".join(board.get((x, y), ".") for x in range(9)) for y in range(9, -1, -1))
    fen = re.sub(r"\.+", lambda run: str(len(run[0])), rows) + " w - - 0 1"
    return Line(fen, (there + back) * 2)


def peer_ruling(line: Line) -> str:
    _, value = pyffish.is_optional_game_end(GAME, line.fen, line.moves)
    is_red_to_move = (line.fen.split()[1] == "w") == (len(line.moves) % 2 == 0)
    return "draw" if value == 0 else "Red" if (value > 0) == is_red_to_move else "Black"


def as_pgn(line: Line) -> str:
    moves = re.sub(r"\d+", lambda rank: str(int(rank[0]) - 1), " ".join(line.moves))
    tags = f'[Game "Chinese Chess"]\n[FEN "{line.fen}"]\n[Result "1/2-1/2"]\n'
    return f"{tags}\n{moves} 1/2-1/2\n\n"


def own_rulings(kifu: str, lines: list[Line]) -> dict[int, str]:
    """By the index of each legal line."""
    records = "".join(map(as_pgn, lines))
    run = subprocess.run([kifu, "check", "-", "--json"], input=records, capture_output=True, text=True)
    rulings = dict.fromkeys(range(len(lines)), "draw")
    for fault in map(json.loads, run.stdout.splitlines()):
        winner = re.search(r"but (\w+) wins", fault["message"])
        if winner:
            rulings[fault["index"] - 1] = winner[1]
        else:
            rulings.pop(fault["index"] - 1, None)
    return rulings


def main() -> None:
    kifu, tries = sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 100_000
    dice = random.Random(1)
    lines = [random_line(dice) for _ in range(tries)]
    tally: Counter[str] = Counter()
    for index, own in own_rulings(kifu, lines).items():
        line = lines[index]
        peer = peer_ruling(line)
        if own != peer:
            print(f"kifu {own}, peer {peer}: {line.fen} {' '.join(line.moves[:4])}")
        kinds = ["a draw" if ruling == "draw" else "a loss" for ruling in (own, peer)]
        tally[f"both {kinds[0]}" if own == peer else f"kifu {kinds[0]}, peer {kinds[1]}"] += 1
    for kind, times in tally.most_common():
        print(f"{times} {kind}")


if __name__ == "__main__":
    main()
