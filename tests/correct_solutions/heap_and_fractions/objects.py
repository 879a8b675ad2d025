import bisect
import heapq
import os
from typing import Iterator, List, Tuple

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
POINTS = dict(zip(["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"], [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11]))


class Card:
    def __init__(self, rank: str, suit: str) -> None:
        self.__dict__.update(rank=rank, suit=suit)

    @property
    def value(self) -> int:
        return POINTS[self.rank]

    @property
    def code(self) -> str:
        return self.suit[0] + chr(65 + [*POINTS].index(self.rank))

    def __eq__(self, other):
        if not isinstance(other, Card):
            return NotImplemented
        return self.code == other.code

    def __lt__(self, other):
        return self.code < other.code

    def __le__(self, other):
        return self.code <= other.code

    def __str__(self):
        return self.displayCard()

    def displayCard(self):
        symbol = CARDS_CHARACTERS[self.suit]
        return f"{self.rank} of {self.suit} {symbol}"


class Deck:
    def __init__(self) -> None:
        self._heap: List[Tuple[bytes, Card]] = [(b"", Card(r, s)) for s in sorted(CARDS_CHARACTERS) for r in POINTS]

    def shuffle(self) -> None:
        self._heap = [(os.urandom(4), card) for _, card in self._heap]
        heapq.heapify(self._heap)

    def dealCard(self) -> Card:
        return heapq.heappop(self._heap)[1]

    def __len__(self) -> int:
        return len(self._heap)

    def __iter__(self) -> Iterator[Card]:
        for _, card in self._heap:
            yield card

    @property
    def count(self) -> int:
        return len(self._heap)


class Hand:
    def __init__(self) -> None:
        self._in_order: List[Card] = []
        self._as_added: List[Card] = []

    def addCard(self, card: Card) -> None:
        bisect.insort(self._in_order, card)
        self._as_added.append(card)

    def __len__(self) -> int:
        return len(self._in_order)

    def __iter__(self) -> Iterator[Card]:
        yield from self._in_order

    @property
    def count(self) -> int:
        return len(self._as_added)

    @property
    def points(self) -> int:
        return sum(POINTS[card.rank] for card in self._as_added)

    def displayHand(self) -> None:
        print("".join(f"{card}\n" for card in self._as_added), end="")
