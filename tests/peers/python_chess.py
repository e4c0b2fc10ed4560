"""Answers searches inside chess games with python-chess, for tests/kifu/inside.rs to compare kifu with.

Usage: python_chess.py FILE. Each line of output is a JSON pair: kifu's arguments, and the games that match.
"""

import json
import sys
from collections.abc import Callable, Iterator

import chess
import chess.pgn

Test = Callable[[chess.Board], bool]


def material(white: str, black: str, any_number: str = "") -> Test:
    """Each side's pieces but those of which any number will do, either way round."""

    def test(board: chess.Board) -> bool:
        sides = [
            "".join(
                letter * len(board.pieces(chess.PIECE_SYMBOLS.index(letter.lower()), colour))
                for letter in "KQRBNP"
                if letter not in any_number
            )
            for colour in chess.COLORS
        ]
        return sides in ([white, black], [black, white])

    return test


def after(moves: str) -> Test:
    wanted = chess.Board()
    for move in moves.split():
        wanted.push_san(move)
    return lambda board: (
        board.occupied == wanted.occupied
        and (board.board_fen(), board.turn) == (wanted.board_fen(), wanted.turn)
    )


def has(board: chess.Board, square: str, pieces: str) -> bool:
    """A dot stands for an empty square."""
    piece = board.piece_at(chess.parse_square(square))
    return (piece.symbol() if piece else ".") in pieces


def has_isolated_queen_pawn(board: chess.Board) -> bool:
    beside = board.pieces_mask(chess.PAWN, chess.WHITE) & (chess.BB_FILE_C | chess.BB_FILE_E)
    return has(board, "d4", "P") and not beside


OPEN = "????????"
BESIDE = "??[^P]?[^P]???"
SEARCHES: list[tuple[list[str], Test]] = [
    (["-q", "material:KRP/KR"], material("KRP", "KR")),
    (["-q", "material:KRP*/KRP*"], material("KR", "KR", "P")),
    (["-q", "material:KBP*/KNP*"], material("KB", "KN", "P")),
    (["-q", "material:KQR*B*N*P*/KR*B*N*P*"], material("KQ", "K", "RBNP")),
    (["--after", "1. e4 e5 2. Nf3 Nc6 3. Bb5"], after("e4 e5 Nf3 Nc6 Bb5")),
    (["--after", "d2d4 g8f6 c2c4 e7e6 g1f3 d7d5"], after("d4 Nf6 c4 e6 Nf3 d5")),
    (
        ["--pattern", "/".join([OPEN, BESIDE, BESIDE, BESIDE, "??[^P]P[^P]???", BESIDE, BESIDE, OPEN])],
        has_isolated_queen_pawn,
    ),
    (
        ["--pattern", "/".join(["??????k?", "???????[BN]"] + [OPEN] * 6)],
        lambda board: has(board, "g8", "k") and has(board, "h7", "BN"),
    ),
    (
        ["--pattern", "/".join([OPEN] * 7 + ["2KR????"]) + " w"],
        lambda board: board.turn == chess.WHITE
        and all(has(board, file + "1", piece) for file, piece in zip("abcd", "..KR")),
    ),
]


def boards(game: chess.pgn.Game) -> Iterator[tuple[chess.Board, bool]]:
    """Every board of the game, and whether it is in the main line."""
    waiting: list[tuple[chess.pgn.GameNode, chess.Board, bool]] = [(game, game.board(), True)]
    while waiting:
        node, board, is_main = waiting.pop()
        yield board, is_main
        for place, child in enumerate(node.variations):
            following = board.copy(stack=False)
            following.push(child.move)
            waiting.append((child, following, is_main and place == 0))


def main() -> None:
    found: list[tuple[set[int], set[int]]] = [(set(), set()) for _ in SEARCHES]
    with open(sys.argv[1], encoding="utf-8") as file:
        for number, game in enumerate(iter(lambda: chess.pgn.read_game(file), None), 1):
            for board, is_main in boards(game):
                for (_, test), (in_main, in_any) in zip(SEARCHES, found):
                    if test(board):
                        in_any.add(number)
                        if is_main:
                            in_main.add(number)
    for (arguments, _), (in_main, in_any) in zip(SEARCHES, found):
        print(json.dumps([arguments, sorted(in_main)]))
        print(json.dumps([arguments + ["--variations"], sorted(in_any)]))


if __name__ == "__main__":
    main()
