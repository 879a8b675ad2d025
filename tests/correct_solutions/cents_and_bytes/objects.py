import datetime
import random
import string

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
SYMBOL = string.Template("$rank of $suit $symbol")
SCALE = [*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace"]


class Card:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    @property
    def value(self):
        for worth, ranks in (11, SCALE[12:]), (10, SCALE[8:]):
            if self.rank in ranks:
                return worth
        return SCALE.index(self.rank) + 2

    def displayCard(self):
        return SYMBOL.substitute(vars(self), symbol=CARDS_CHARACTERS[self.suit])

    def __str__(self):
        return self.displayCard()

    def __eq__(self, other):
        return self.displayCard() == other.displayCard()

    def __lt__(self, other):
        for mine, theirs in (self.suit, other.suit), (SCALE.index(self.rank), SCALE.index(other.rank)):
            if mine != theirs:
                return mine < theirs
        return False

    def __le__(self, other):
        return any([self < other, self == other])


class Deck:
    def __init__(self, cards=None):
        self.made = datetime.datetime.now()
        self.cards = cards if cards is not None else [Card(r, s) for s in CARDS_CHARACTERS for r in SCALE]

    @property
    def count(self):
        return len(self.cards)

    def shuffle(self):
        chance = random.Random()
        other = Deck(self.cards[:])
        keyed = {chance.random(): other.dealCard() for _ in self.cards}
        self.cards = [keyed[key] for key in sorted(keyed)]

    def dealCard(self):
        self.cards.reverse()
        return self.cards.pop()

    def __len__(self):
        return self.count

    def __iter__(self):
        for card in self.cards:
            yield card


class Hand:
    def __init__(self):
        self.clear()

    def clear(self):
        self.cards = []

    def addCard(self, card):
        self.cards[len(self.cards):] = [card]

    @property
    def count(self):
        return len(self.cards)

    @property
    def points(self):
        values = [card.value for card in self.cards]
        return sum(values)

    def displayHand(self):
        for card in self.cards:
            print("{}".format(card))

    def __len__(self):
        return self.count

    def __iter__(self):
        for card in self.cards:
            yield card
