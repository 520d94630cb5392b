"""The games. A line here gives a game its command, and its kind in batches and settings."""

from sendmore.games import addagram, squaredle
from sendmore.games.interface import Game
from sendmore.games.waffle import game as waffle
from sendmore.games.wordle import hints as wordle

GAMES: dict[str, Game] = {
    "wordle": wordle.GAME,
    "waffle": waffle.GAME,
    "squaredle": squaredle.GAME,
    "addagram": addagram.GAME,
}
