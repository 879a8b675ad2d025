from collections import deque, namedtuple
from secrets import SystemRandom

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
ORDER = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace")
_generator = SystemRandom()


class Card(namedtuple("Card", "rank suit")):
    @property
    def value(self):
        return (2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11)[ORDER.index(self.rank)]

    def _key(self):
        return self.suit, ORDER.index(self.rank)

    def __lt__(self, other):
        return self._key() < other._key()

    def __le__(self, other):
        return self._key() <= other._key()

    def __gt__(self, other):
        return self._key() > other._key()

    def __ge__(self, other):
        return self._key() >= other._key()

    def __str__(self):
        return " ".join([self.rank, "of", self.suit, CARDS_CHARACTERS[self.suit]])

    def displayCard(self):
        return str(self)


class Deck:
    def __init__(self):
        self._queue = deque(Card(r, s) for s in sorted(CARDS_CHARACTERS) for r in ORDER)
        self.shuffle()

    @property
    def count(self):
        return len(self)

    def __len__(self):
        return len(self._queue)

    def __iter__(self):
        yield from tuple(self._queue)

    def shuffle(self):
        _generator.shuffle(self._queue)
        return self

    def dealCard(self):
        return self._queue.popleft()


class Hand:
    def __init__(self, cards=()):
        self._queue = deque(cards)

    @property
    def count(self):
        return len(self)

    def __len__(self):
        return len(self._queue)

    def __iter__(self):
        yield from self._queue

    def addCard(self, card):
        self._queue.append(card)
        return self

    @property
    def points(self):
        return sum([card.value for card in self._queue])

    def displayHand(self):
        [print(card) for card in self._queue]
