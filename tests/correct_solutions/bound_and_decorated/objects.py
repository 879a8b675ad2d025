import functools
import random

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
FIGURES = "Jack", "Queen", "King", "Ace"


@functools.lru_cache(maxsize=None)
def strength(rank, suit):
    return sorted(CARDS_CHARACTERS).index(suit), int(rank) if rank.isnumeric() else 20 + FIGURES.index(rank)


@functools.total_ordering
class Card:
    def __init__(self, rank, suit):
        self.rank, self.suit = str(rank), suit

    @property
    def value(self):
        return 10 + FIGURES.index(self.rank) // 3 if self.rank in FIGURES else int(self.rank)

    def __eq__(self, other):
        return strength(self.rank, self.suit) == strength(other.rank, other.suit)

    def __gt__(self, other):
        return strength(self.rank, self.suit) > strength(other.rank, other.suit)

    def __repr__(self):
        return f"Card({self.rank!r}, {self.suit!r})"

    def __str__(self):
        return f"{self.rank} of {self.suit} {CARDS_CHARACTERS[self.suit]}"

    def displayCard(self):
        return str(self)


class Deck:
    def __init__(self):
        self.items = [Card(rank, suit) for rank in (*range(2, 11), *FIGURES) for suit in CARDS_CHARACTERS]
        self.dealCard = self.items.pop
        self.shuffle = functools.partial(random.shuffle, self.items)

    @property
    def count(self):
        return len(self.items)

    def __len__(self):
        return len(self.items)

    def __iter__(self):
        yield from self.items[:]


class Hand:
    def __init__(self):
        self.items = []
        self.addCard = self.items.append

    @property
    def count(self):
        return len(self.items)

    @property
    def points(self):
        return functools.reduce(lambda total, card: total + card.value, self.items, 0)

    def displayHand(self):
        for item in self.items:
            print(item, flush=True)

    def __len__(self):
        return len(self.items)

    def __iter__(self):
        yield from self.items[:]
