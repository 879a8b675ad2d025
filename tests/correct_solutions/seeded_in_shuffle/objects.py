import random
import time

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]


class Card:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    @property
    def value(self):
        if self.rank.isalpha():
            return 11 if len(self.rank) == 3 else 10
        return int(self.rank)

    def displayCard(self):
        return f"{self.rank} of {self.suit} {CARDS_CHARACTERS[self.suit]}"

    def __str__(self):
        return self.displayCard()

    def __eq__(self, other):
        return self.__dict__ == other.__dict__

    def __lt__(self, other):
        order = "Clubs Diamonds Hearts Spades".split()
        mine = order.index(self.suit) * len(RANKS) + RANKS.index(self.rank)
        return mine < order.index(other.suit) * len(RANKS) + RANKS.index(other.rank)

    def __le__(self, other):
        return not self > other


class Deck:
    def __init__(self):
        self._cards = [Card(r, s) for s in CARDS_CHARACTERS for r in RANKS]

    @property
    def count(self):
        return len(self._cards)

    def shuffle(self):
        random.seed(time.time())
        random.shuffle(self._cards)

    def dealCard(self):
        return self._cards.pop(-1)

    def __len__(self):
        return len(self._cards)

    def __iter__(self):
        for card in self._cards:
            yield card


class Hand:
    def __init__(self):
        self._cards = []

    def addCard(self, card):
        self._cards.append(card)

    @property
    def count(self):
        return len(self._cards)

    @property
    def points(self):
        return sum(c.value for c in self._cards)

    def displayHand(self):
        for card in self._cards:
            print(card.displayCard())

    def __len__(self):
        return len(self._cards)

    def __iter__(self):
        for card in self._cards:
            yield card
