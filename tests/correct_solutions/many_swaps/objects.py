import random as r

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]


class Card:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    @property
    def value(self):
        value = RANKS.index(self.rank) + 2
        if value == 14:
            value = 11
        elif value > 10:
            value = 10
        return value

    def displayCard(self):
        return "{0} of {1} {2}".format(self.rank, self.suit, CARDS_CHARACTERS[self.suit])

    def __str__(self):
        return self.displayCard()

    def __eq__(self, other):
        return not self != other

    def __ne__(self, other):
        return self.rank != other.rank or self.suit != other.suit

    def __lt__(self, other):
        same_suit = self.suit == other.suit
        return self.suit < other.suit or same_suit and RANKS.index(self.rank) < RANKS.index(other.rank)

    def __ge__(self, other):
        return not self < other


class Deck:
    def __init__(self):
        suits = list(CARDS_CHARACTERS.keys())
        self.__list = [Card(RANKS[n // 4], suits[n % 4]) for n in range(52)]

    @property
    def count(self):
        return len(self.__list)

    def shuffle(self):
        for _ in range(3000):
            self.__list.append(self.__list.pop(r.randrange(len(self.__list))))

    def dealCard(self):
        top = self.__list[0]
        self.__list = self.__list[1:]
        return top

    def __len__(self):
        return len(self.__list)

    def __iter__(self):
        for card in self.__list:
            yield card


class Hand:
    def __init__(self):
        self.__list = []

    def addCard(self, card):
        self.__list.append(card)

    @property
    def count(self):
        return len(self.__list)

    @property
    def points(self):
        n = 0
        i = len(self)
        while i:
            i -= 1
            n += self.__list[i].value
        return n

    def displayHand(self):
        for card in self.__list:
            print(card.displayCard())

    def __len__(self):
        return len(self.__list)

    def __iter__(self):
        for card in self.__list:
            yield card
