from random import choice, shuffle

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]


class Card:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    @property
    def value(self):
        table = dict(Jack=10, Queen=10, King=10, Ace=11)
        return table[self.rank] if self.rank in table else int(self.rank)

    def displayCard(self):
        return " ".join((self.rank, "of", self.suit, CARDS_CHARACTERS[self.suit]))

    def __str__(self):
        return self.displayCard()

    def key(self):
        return -list(CARDS_CHARACTERS).index(self.suit), RANKS.index(self.rank)

    def __eq__(self, other):
        return self.key() == other.key()

    def __gt__(self, other):
        return self.key() > other.key()

    def __le__(self, other):
        return self.key() <= other.key()


class Deck:
    def __init__(self):
        self.pack = []
        for rank in reversed(RANKS):
            self.pack.extend(Card(rank, suit) for suit in CARDS_CHARACTERS)

    @property
    def count(self):
        return len(self.pack)

    def shuffle(self):
        shuffle(self.pack)

    def dealCard(self):
        picked = choice(self.pack)
        self.pack.remove(picked)
        return picked

    def __len__(self):
        return len(self.pack)

    def __iter__(self):
        for card in self.pack:
            yield card


class Hand:
    def __init__(self):
        self.pack = []

    def addCard(self, card):
        self.pack.append(card)

    @property
    def count(self):
        return len(self.pack)

    @property
    def points(self):
        score = 0
        for card in self:
            score = score + card.value
        return score

    def displayHand(self):
        for card in self.pack:
            print(card.displayCard())

    def __len__(self):
        return len(self.pack)

    def __iter__(self):
        for card in self.pack:
            yield card
