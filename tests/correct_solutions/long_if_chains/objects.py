import random

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}


class Card:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    @property
    def value(self):
        if self.rank == "Ace":
            value = 11
        elif self.rank == "King":
            value = 10
        elif self.rank == "Queen":
            value = 10
        elif self.rank == "Jack":
            value = 10
        else:
            value = int(self.rank)
        return value

    def rankNumber(self):
        if self.rank == "Ace":
            return 14
        if self.rank == "King":
            return 13
        if self.rank == "Queen":
            return 12
        if self.rank == "Jack":
            return 11
        return self.value

    def suitNumber(self):
        if self.suit == "Clubs":
            return 1
        if self.suit == "Diamonds":
            return 2
        if self.suit == "Hearts":
            return 3
        return 4

    def displayCard(self):
        return str(self.rank) + " of " + str(self.suit) + " " + CARDS_CHARACTERS[self.suit]

    def __str__(self):
        return str(self.rank) + " of " + str(self.suit) + " " + CARDS_CHARACTERS[self.suit]

    def __eq__(self, other):
        return self.suitNumber() == other.suitNumber() and self.rankNumber() == other.rankNumber()

    def __lt__(self, other):
        if self.suitNumber() < other.suitNumber():
            return True
        elif self.suitNumber() > other.suitNumber():
            return False
        elif self.rankNumber() < other.rankNumber():
            return True
        return False

    def __le__(self, other):
        if self.__lt__(other) or self.__eq__(other):
            return True
        return False


class Deck:
    def __init__(self):
        self.myCards = []
        self.size = 52
        for suit in ["Spades", "Hearts", "Diamonds", "Clubs"]:
            self.myCards.append(Card("Ace", suit))
            for number in range(2, 11):
                self.myCards.append(Card(str(number), suit))
            self.myCards.append(Card("Jack", suit))
            self.myCards.append(Card("Queen", suit))
            self.myCards.append(Card("King", suit))

    @property
    def count(self):
        return self.size

    def shuffle(self):
        newCards = []
        while len(self.myCards) > 0:
            pick = random.choice(self.myCards)
            newCards.append(pick)
            self.myCards.remove(pick)
        self.myCards = newCards

    def dealCard(self):
        if self.size == 0:
            print("The deck is empty")
            return None
        self.size -= 1
        return self.myCards.pop(self.size)

    def __len__(self):
        return self.size

    def __iter__(self):
        for aCard in self.myCards:
            yield aCard


class Hand:
    def __init__(self):
        self.myCards = []

    def addCard(self, card):
        self.myCards.append(card)

    @property
    def count(self):
        return len(self.myCards)

    @property
    def points(self):
        points = 0
        for i in range(len(self.myCards)):
            points += self.myCards[i].value
        return points

    def displayHand(self):
        for aCard in self.myCards:
            print(aCard.displayCard())
        print()

    def __len__(self):
        return len(self.myCards)

    def __iter__(self):
        for aCard in self.myCards:
            yield aCard
