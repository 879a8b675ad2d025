from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import total_ordering

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
WORTH = {**{str(n): n for n in range(2, 11)}, "Jack": 10, "Queen": 10, "King": 10, "Ace": 11}


@total_ordering
@dataclass(frozen=True)
class Card:
    rank: str
    suit: str

    @property
    def value(self) -> int:
        return WORTH[self.rank]

    def __str__(self) -> str:
        return f"{self.rank} of {self.suit} {CARDS_CHARACTERS[self.suit]}"

    displayCard = __str__

    def __lt__(self, other: Card) -> bool:
        order = list(WORTH)
        return (self.suit, order.index(self.rank)) < (other.suit, order.index(other.rank))


def full_set() -> list[Card]:
    return [Card(rank, suit) for suit in CARDS_CHARACTERS for rank in WORTH]


@dataclass
class Deck:
    cards: list[Card] = field(default_factory=full_set)

    def __len__(self) -> int:
        return len(self.cards)

    count = property(__len__)

    def __iter__(self) -> Iterator[Card]:
        yield from self.cards

    def shuffle(self) -> None:
        self.cards = random.sample(self.cards, k=len(self.cards))

    def dealCard(self) -> Card:
        *self.cards, top = self.cards
        return top


@dataclass
class Hand:
    cards: list[Card] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.cards)

    count = property(__len__)

    def __iter__(self) -> Iterator[Card]:
        yield from self.cards

    def addCard(self, card: Card) -> None:
        self.cards += [card]

    @property
    def points(self) -> int:
        return sum(card.value for card in self)

    def displayHand(self) -> None:
        print(*self, sep="\n")
