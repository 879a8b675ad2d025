import random

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]


class Card:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    @property
    def value(self):
        return [*range(2, 11), 10, 10, 10, 11][RANKS.index(self.rank)]

    def displayCard(self):
        return self.rank + " of " + self.suit + " " + CARDS_CHARACTERS[self.suit]

    def __str__(self):
        return self.displayCard()

    def __sub__(self, other):
        return (ord(self.suit[0]) - ord(other.suit[0])) * 20 + RANKS.index(self.rank) - RANKS.index(other.rank)

    def __eq__(self, other):
        return not self - other

    def __lt__(self, other):
        return self - other < 0

    def __le__(self, other):
        return self - other <= 0


class Deck:
    def __init__(self):
        self.row = sum(([Card(rank, suit) for rank in RANKS] for suit in CARDS_CHARACTERS), [])

    @property
    def count(self):
        return len(self.row)

    def shuffle(self):
        for _ in range(4):
            piles = [[], [], [], [], []]
            for card in self.row:
                random.choice(piles).append(card)
            self.row = sum(piles, [])

    def dealCard(self):
        return self.row.pop(0 if len(self.row) % 2 else -1)

    def __len__(self):
        return len(self.row)

    def __iter__(self):
        for card in self.row:
            yield card


class Hand:
    def __init__(self):
        self.row = []

    def addCard(self, card):
        self.row.append(card)

    @property
    def count(self):
        return len(self.row)

    @property
    def points(self):
        return sum(card.value for card in reversed(self.row))

    def displayHand(self):
        for card in self.row:
            print(card.displayCard())

    def __len__(self):
        return len(self.row)

    def __iter__(self):
        for card in self.row:
            yield card
