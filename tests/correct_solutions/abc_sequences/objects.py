import random
from collections import UserList
from collections.abc import Collection
from typing import NamedTuple

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}


class RankInfo(NamedTuple):
    place: int
    worth: int


INFO = {name: RankInfo(i, min(i + 2, 10) + (name == "Ace")) for i, name in enumerate(["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"])}


class Card:
    def __init__(self, rank, suit):
        object.__setattr__(self, "rank", rank)
        object.__setattr__(self, "suit", suit)

    def __setattr__(self, name, value):
        raise AttributeError("cards do not change")

    @property
    def value(self):
        return INFO[self.rank].worth

    def __str__(self):
        return self.rank + f" of {self.suit} {CARDS_CHARACTERS[self.suit]}"

    def displayCard(self):
        return "%s" % self

    def __eq__(self, other):
        return INFO[self.rank] == INFO[other.rank] and self.suit == other.suit

    def __le__(self, other):
        return (self.suit, INFO[self.rank]) <= (other.suit, INFO[other.rank])

    def __lt__(self, other):
        return self <= other and self != other


class Deck(UserList):
    def __init__(self):
        super().__init__([Card(rank, suit) for rank in INFO for suit in CARDS_CHARACTERS])

    @property
    def count(self):
        return len(self.data)

    def shuffle(self):
        random.seed()
        random.shuffle(self.data)

    def dealCard(self):
        return self.pop()

    def __iter__(self):
        yield from self.data


class Hand(Collection):
    def __init__(self):
        self._data = []

    def __contains__(self, card):
        return card in self._data

    def __len__(self):
        return len(self._data)

    def __iter__(self):
        yield from self._data

    def addCard(self, card):
        if not isinstance(card, Card):
            raise TypeError("a hand holds cards")
        self._data.append(card)

    @property
    def count(self):
        return len(self)

    @property
    def points(self):
        return sum(INFO[card.rank].worth for card in self)

    def displayHand(self):
        for line in [str(card) for card in self]:
            print(line)
