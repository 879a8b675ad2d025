import random

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
LADDER = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]


class Card:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    @property
    def value(self):
        return {"J": 10, "Q": 10, "K": 10, "A": 11}.get(self.rank[0]) or int(self.rank)

    @value.setter
    def value(self, _):
        raise TypeError("a card's value is fixed")

    def displayCard(self):
        return f"{self.rank} of {self.suit} " + CARDS_CHARACTERS[self.suit]

    def __str__(self):
        return Card.displayCard(self)

    def __eq__(self, other):
        return not self < other and not other < self

    def __lt__(self, other):
        if self.suit < other.suit:
            return True
        return self.suit == other.suit and other.rank in LADDER[LADDER.index(self.rank) + 1 :]

    def __le__(self, other):
        return not other < self


class Chain:
    head = None

    def push(self, card):
        self.head = (card, self.head)

    def __iter__(self):
        link = self.head
        while link:
            card, link = link
            yield card

    def __len__(self):
        n = 0
        for _ in self:
            n += 1
        return n

    @property
    def count(self):
        return self.__len__()


class Deck(Chain):
    def __init__(self):
        for suit in CARDS_CHARACTERS.keys():
            for rank in LADDER:
                self.push(Card(rank, suit))

    def shuffle(self):
        loose = [card for card in self]
        self.head = None
        while loose:
            self.push(loose.pop(int(random.random() * len(loose))))

    def dealCard(self):
        card, self.head = self.head
        return card


class Hand(Chain):
    def addCard(self, card):
        self.push(card)

    @property
    def points(self):
        return sum(card.value for card in self)

    def displayHand(self):
        for card in list(self)[::-1]:
            print(card)
