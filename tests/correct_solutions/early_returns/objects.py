from random import sample

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]


class Card:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    @property
    def value(self):
        for face in ("Jack", "Queen", "King"):
            if self.rank == face:
                return 10
        return int(self.rank.replace("Ace", "11"))

    def displayCard(self):
        return "%(rank)s of %(suit)s " % vars(self) + CARDS_CHARACTERS[self.suit]

    def __str__(self):
        return self.displayCard()

    def position(self):
        return sorted(CARDS_CHARACTERS).index(self.suit) + RANKS.index(self.rank) / 13

    def __eq__(self, other):
        return isinstance(other, Card) and self.position() == other.position()

    def __lt__(self, other):
        return self.position() < other.position()

    def __gt__(self, other):
        return other < self

    def __le__(self, other):
        return not other < self

    def __ge__(self, other):
        return not self < other


class Deck:
    def __init__(self):
        self.card_list = list(map(Card, RANKS * 4, sorted([*CARDS_CHARACTERS] * 13)))

    @property
    def count(self):
        return len(self.card_list)

    def shuffle(self):
        order = sample(range(self.count), self.count)
        self.card_list = [self.card_list[i] for i in order]

    def dealCard(self):
        if not self.card_list:
            raise IndexError("no cards left")
        return self.card_list.pop()

    def __len__(self):
        return len(self.card_list)

    def __iter__(self):
        for card in self.card_list:
            yield card


class Hand:
    def __init__(self):
        self.card_list = []

    def addCard(self, card):
        self.card_list.append(card)

    @property
    def count(self):
        return len(self.card_list)

    @property
    def points(self):
        if not self.card_list:
            return 0
        return sum(card.value for card in self.card_list)

    def displayHand(self):
        for card in self.card_list:
            print(card.displayCard())

    def __len__(self):
        return len(self.card_list)

    def __iter__(self):
        for card in self.card_list:
            yield card
