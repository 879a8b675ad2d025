import enum
import random

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}


class Suit(str, enum.Enum):
    CLUBS = "Clubs"
    DIAMONDS = "Diamonds"
    HEARTS = "Hearts"
    SPADES = "Spades"


class Card:
    ladder = {name: step for step, name in enumerate(["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"], start=2)}

    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = Suit(suit)

    @property
    def value(self):
        step = self.ladder[self.rank]
        return step - 3 if step == 14 else step if step <= 10 else 10

    def __str__(self):
        return f"{self.rank} of {self.suit.value} {CARDS_CHARACTERS[self.suit.value]}"

    def displayCard(self):
        return f"{self!s}"

    def __eq__(self, other):
        return (self.rank, self.suit) == (other.rank, other.suit)

    def __lt__(self, other):
        return [self.suit.name, self.ladder[self.rank]] < [other.suit.name, other.ladder[other.rank]]

    def __le__(self, other):
        return self == other or self < other


class Deck:
    def __init__(self):
        self.by_name = {(r, s): Card(r, s.value) for s in Suit for r in Card.ladder}

    def __len__(self):
        return len(self.by_name)

    count = property(len)

    def __iter__(self):
        yield from self.by_name.values()

    def shuffle(self):
        self.by_name = dict(random.sample(list(self.by_name.items()), len(self)))

    def dealCard(self):
        return self.by_name.popitem()[1]


class Hand:
    def __init__(self):
        self.contents = list()

    def __len__(self):
        return len(self.contents)

    count = property(len)

    def __iter__(self):
        yield from self.contents

    def addCard(self, card):
        self.contents.extend([card])

    @property
    def points(self):
        return sum((card.value for card in self.contents), 0)

    def displayHand(self):
        list(map(print, self.contents))
