import random
import time

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
ALL = [
    (rank, suit)
    for suit in ("Clubs", "Diamonds", "Hearts", "Spades")
    for rank in ("2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace")
]


class Card:
    def __init__(self, r, s):
        self.rank = r
        self.suit = s

    @property
    def value(self):
        first = self.rank[0]
        if first == "A":
            return 11
        if first in "1JQK":
            return 10
        return ord(first) - ord("0")

    def displayCard(self):
        return f'{self.rank} of {self.suit} {CARDS_CHARACTERS[self.suit]}'

    def __str__(self):
        return f'{self.rank} of {self.suit} {CARDS_CHARACTERS[self.suit]}'

    def __eq__(self, other):
        return str(self) == str(other)

    def __lt__(self, other):
        return ALL.index((self.rank, self.suit)) < ALL.index((other.rank, other.suit))

    def __le__(self, other):
        return self == other or self < other


class Deck:
    """Holds numbers and a cursor, and makes a Card only when one is wanted."""

    def __init__(self):
        self.numbers = list(range(52))
        self.cursor = 0

    @property
    def count(self):
        return 52 - self.cursor

    def shuffle(self):
        generator = random.Random(time.time_ns() ^ random.getrandbits(32))
        for _ in range(500):
            a = generator.randint(self.cursor, 51)
            b = generator.randint(self.cursor, 51)
            self.numbers[a], self.numbers[b] = self.numbers[b], self.numbers[a]

    def dealCard(self):
        self.cursor += 1
        return Card(*ALL[self.numbers[self.cursor - 1]])

    def __len__(self):
        return self.count

    def __iter__(self):
        for number in self.numbers[self.cursor:]:
            yield Card(*ALL[number])


class Hand:
    def __init__(self):
        self.slots = {}

    def addCard(self, card):
        self.slots[len(self.slots)] = (card.rank, card.suit)

    @property
    def count(self):
        return len(self.slots)

    @property
    def points(self):
        return sum(Card(*pair).value for pair in self.slots.values())

    def displayHand(self):
        for pair in self.slots.values():
            print(Card(*pair).displayCard())

    def __len__(self):
        return len(self.slots)

    def __iter__(self):
        for pair in self.slots.values():
            yield Card(*pair)
