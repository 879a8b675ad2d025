import copy
import operator
import random

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}


class Card:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit
        royal = ["Jack", "Queen", "King", "Ace"]
        self.order = (suit, 11 + royal.index(rank) if rank in royal else int(rank))

    @property
    def value(self):
        return 11 if self.order[1] == 14 else min(10, self.order[1])

    def __str__(self):
        return "{} of {} {}".format(self.rank, self.suit, CARDS_CHARACTERS[self.suit])

    def displayCard(self):
        return self.__str__()


for name in ("eq", "ne", "lt", "le", "gt", "ge"):
    setattr(Card, f"__{name}__", lambda a, b, test=getattr(operator, name): test(a.order, b.order))

TEMPLATE = [Card(r, s) for s in CARDS_CHARACTERS for r in ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]]


class Deck:
    def __init__(self):
        self.refill()

    def refill(self):
        self.stack = copy.copy(TEMPLATE)

    @property
    def count(self):
        return len(self.stack)

    def shuffle(self):
        for _ in range(7):
            cut = len(self.stack) // 2
            left, right, self.stack = self.stack[:cut], self.stack[cut:], []
            while left or right:
                side = left if random.random() * (len(left) + len(right)) < len(left) else right
                self.stack.append(side.pop(0))

    def dealCard(self):
        card, self.stack = self.stack[0], self.stack[1:]
        return card

    def __len__(self):
        return len(self.stack)

    def __iter__(self):
        for i in range(len(self)):
            yield self.stack[i]


class Hand:
    def __init__(self):
        self.stack = []

    def addCard(self, card):
        self.stack.insert(len(self.stack), card)

    @property
    def count(self):
        return len(self.stack)

    @property
    def points(self):
        return sum(map(operator.attrgetter("value"), self.stack))

    def displayHand(self):
        for i, _ in enumerate(self.stack):
            print(self.stack[i].displayCard())

    def __len__(self):
        return len(self.stack)

    def __iter__(self):
        for i in range(len(self)):
            yield self.stack[i]
