import itertools
import random

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
SUITS = {"Clubs": 100, "Diamonds": 200, "Hearts": 300, "Spades": 400}
PICTURES = {"Jack": 11, "Queen": 12, "King": 13, "Ace": 14}


class Card:
    __slots__ = ("rank", "suit")

    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    @property
    def value(self):
        try:
            return int(self.rank)
        except ValueError:
            return 10 + (self.rank == "Ace")

    def __hash__(self):
        return SUITS[self.suit] + (PICTURES.get(self.rank) or int(self.rank))

    def __eq__(self, other):
        return isinstance(other, Card) and hash(self) == hash(other)

    def __gt__(self, other):
        return hash(self) > hash(other)

    def __ge__(self, other):
        return hash(self) >= hash(other)

    def __repr__(self):
        return "{0.rank} of {0.suit} {1}".format(self, CARDS_CHARACTERS[self.suit])

    def displayCard(self):
        return repr(self)


class Deck:
    def __init__(self):
        ranks = {str(n) for n in range(2, 11)} | set(PICTURES)
        self.left = list({Card(r, s) for r, s in itertools.product(ranks, set(SUITS))})

    @property
    def count(self):
        return len(self.left)

    def shuffle(self):
        self.left.sort(key=lambda _: random.random())

    def dealCard(self):
        card = random.choice(self.left)
        self.left.remove(card)
        return card

    def __len__(self):
        return len(self.left)

    def __iter__(self):
        return (card for card in self.left)


class Hand:
    def __init__(self):
        self.held = ()
        self.total = 0

    def addCard(self, card):
        self.held += (card,)
        self.total += card.value

    @property
    def count(self):
        return len(self.held)

    @property
    def points(self):
        return self.total

    def displayHand(self):
        print("\n".join(map(repr, self.held)))

    def __len__(self):
        return len(self.held)

    def __iter__(self):
        return (card for card in self.held)
