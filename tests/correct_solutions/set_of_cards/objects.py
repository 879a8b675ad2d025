import random

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]


class Card:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    @property
    def value(self):
        match self.rank:
            case "Ace":
                return 11
            case "Jack" | "Queen" | "King":
                return 10
            case number:
                return int(number)

    def displayCard(self):
        return f"{self.rank} of {self.suit} " + CARDS_CHARACTERS[self.suit]

    def __str__(self):
        return self.displayCard()

    __hash__ = object.__hash__

    def __eq__(self, other):
        return self.rank + self.suit == other.rank + other.suit

    def __lt__(self, other):
        return (self.suit, RANKS.index(self.rank)) < (other.suit, RANKS.index(other.rank))

    def __le__(self, other):
        return (self.suit, RANKS.index(self.rank)) <= (other.suit, RANKS.index(other.rank))


class Deck:
    def __init__(self):
        self.group = {Card(r, s) for r in set(RANKS) for s in set(CARDS_CHARACTERS)}

    @property
    def count(self):
        return len(self.group)

    def shuffle(self):
        self.group = random.sample(list(self.group), len(self.group))

    def dealCard(self):
        return self.group.pop()

    def __len__(self):
        return len(self.group)

    def __iter__(self):
        for card in self.group:
            yield card


class Hand:
    def __init__(self):
        self.group = []

    def addCard(self, card):
        self.group.append(card)

    @property
    def count(self):
        return len(self.group)

    @property
    def points(self):
        return sum([each.value for each in self.group])

    def displayHand(self):
        for card in self.group:
            print(card.displayCard())

    def __len__(self):
        return len(self.group)

    def __iter__(self):
        for card in self.group:
            yield card
