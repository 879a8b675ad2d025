import random

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
rank_list = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]


class Card:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    @property
    def value(self):
        if self.rank == "Jack" or self.rank == "Queen" or self.rank == "King":
            return 10
        elif self.rank == "Ace":
            return 11
        else:
            return int(self.rank)

    def displayCard(self):
        return self.rank + " of " + self.suit + " " + CARDS_CHARACTERS[self.suit]

    def __str__(self):
        return self.displayCard()

    def __eq__(self, other):
        if self.suit == other.suit and self.rank == other.rank:
            return True
        else:
            return False

    def __lt__(self, other):
        if self.suit == other.suit:
            return rank_list.index(self.rank) < rank_list.index(other.rank)
        else:
            return self.suit < other.suit

    def __le__(self, other):
        return not other < self


class Deck:
    def __init__(self):
        self.__deck = []
        for r in rank_list:
            for s in CARDS_CHARACTERS:
                self.__deck.append(Card(r, s))

    @property
    def count(self):
        return len(self.__deck)

    def shuffle(self):
        random.shuffle(self.__deck)

    def dealCard(self):
        return self.__deck.pop(0)

    def __len__(self):
        return self.count

    def __iter__(self):
        for c in self.__deck:
            yield c


class Hand:
    def __init__(self):
        self.__hand = []

    def addCard(self, card):
        self.__hand.append(card)

    @property
    def count(self):
        return len(self.__hand)

    @property
    def points(self):
        p = 0
        for c in self.__hand:
            p = p + c.value
        return p

    def displayHand(self):
        for c in self.__hand:
            print(c.displayCard())

    def __len__(self):
        return self.count

    def __iter__(self):
        for c in self.__hand:
            yield c
