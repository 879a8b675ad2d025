import random

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]


class Card:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    @property
    def value(self):
        numbers = {rank: n for n, rank in enumerate(RANKS[:9], 2)}
        return numbers.get(self.rank, 11 if self.rank == "Ace" else 10)

    def displayCard(self):
        return f"{self.rank} of {self.suit} {CARDS_CHARACTERS[self.suit]}"

    def __str__(self):
        return self.displayCard()

    def __eq__(self, other):
        return [self.rank, self.suit] == [other.rank, other.suit]

    def __lt__(self, other):
        pair = sorted([self, other], key=lambda card: (card.suit, RANKS.index(card.rank)))
        return pair[0] is self and self != other

    def __le__(self, other):
        return self < other or not other < self


class Deck:
    def __init__(self):
        self.all = []
        [self.all.insert(0, Card(r, s)) for r in RANKS for s in CARDS_CHARACTERS]

    @property
    def count(self):
        return len(self.all)

    def shuffle(self):
        random.Random().shuffle(self.all)

    def dealCard(self):
        index = random.randrange(self.count)
        self.all[index], self.all[-1] = self.all[-1], self.all[index]
        return self.all.pop()

    def __len__(self):
        return len(self.all)

    def __iter__(self):
        for card in self.all:
            yield card


class Hand:
    def __init__(self):
        self.all = []

    def addCard(self, card):
        self.all.append(card)

    @property
    def count(self):
        return len(self.all)

    @property
    def points(self):
        return sum(getattr(card, "value") for card in self.all)

    def displayHand(self):
        for card in self.all:
            print(card.displayCard())

    def __len__(self):
        return len(self.all)

    def __iter__(self):
        for card in self.all:
            yield card
