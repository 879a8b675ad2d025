from random import *

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
suitNames = ["Clubs", "Diamonds", "Hearts", "Spades"]
rankNames = [None, None] + ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]


class Card:
    def __init__(self, rank, suit):
        self.__id = 100 * suitNames.index(suit) + rankNames.index(rank)

    @property
    def rank(self):
        return rankNames[self.__id % 100]

    @property
    def suit(self):
        return suitNames[self.__id // 100]

    @property
    def value(self):
        n = self.__id % 100
        if n > 10:
            n = 10 + n // 14
        return n

    def displayCard(self):
        parts = (self.rank, self.suit, CARDS_CHARACTERS[self.suit])
        return "%s of %s %s" % parts

    def __str__(self):
        return self.displayCard()

    def __eq__(self, other):
        return self.__id == other.__id

    def __lt__(self, other):
        return self.__id < other.__id

    def __le__(self, other):
        return self.__id <= other.__id


class Deck:
    def __init__(self):
        self.__left = []
        s = 0
        while s < 4:
            r = 2
            while r < 15:
                self.__left += [Card(rankNames[r], suitNames[s])]
                r += 1
            s += 1
        self.__gone = []

    @property
    def count(self):
        return 52 - len(self.__gone)

    def shuffle(self):
        for i in range(len(self.__left)):
            j = randrange(i, len(self.__left))
            temp = self.__left[i]
            self.__left[i] = self.__left[j]
            self.__left[j] = temp

    def dealCard(self):
        middle = len(self.__left) // 2
        self.__gone.append(self.__left.pop(middle))
        return self.__gone[-1]

    def __len__(self):
        return self.count

    def __getitem__(self, i):
        return self.__left[i]

    def __iter__(self):
        for i in range(self.count):
            yield self[i]


class Hand:
    def __init__(self):
        self.__slots = [None] * 52
        self.__used = 0

    def addCard(self, card):
        self.__slots[self.__used] = card
        self.__used += 1

    @property
    def count(self):
        return self.__used

    @property
    def points(self):
        return sum([card.value for card in self.__slots if card is not None])

    def displayHand(self):
        for i in range(self.__used):
            print(self.__slots[i].displayCard())

    def __len__(self):
        return self.__used

    def __iter__(self):
        for i in range(self.__used):
            yield self.__slots[i]
