import random

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}


def make_card_text(rank, suit):
    return rank + " of " + suit + " " + CARDS_CHARACTERS[suit]


class Card():
    def __init__(self, rank, suit):
        self.suit = suit
        self.rank = rank

    @property
    def value(self):
        if self.rank in "2 3 4 5 6 7 8 9 10".split():
            return int(self.rank)
        return 11 if self.rank.startswith("A") else 10

    def displayCard(self):
        return make_card_text(self.rank, self.suit)

    def __str__(self):
        return make_card_text(self.rank, self.suit)

    def weight(self):
        return ord(self.suit[0]) + "234567891JQKA".find(self.rank[0]) / 100

    def __eq__(self, other):
        return self.weight() == other.weight()

    def __lt__(self, other):
        return self.weight() < other.weight()

    def __le__(self, other):
        return self.weight() <= other.weight()


class Deck():
    def __init__(self):
        self.piles = {suit: [Card(rank, suit) for rank in ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]] for suit in CARDS_CHARACTERS}
        self.plan = list(CARDS_CHARACTERS) * 13

    @property
    def count(self):
        return len(self.plan)

    def shuffle(self):
        random.shuffle(self.plan)
        for pile in self.piles.values():
            random.shuffle(pile)

    def dealCard(self):
        return self.piles[self.plan.pop()].pop()

    def __len__(self):
        return sum(len(pile) for pile in self.piles.values())

    def __iter__(self):
        for pile in self.piles.values():
            yield from pile


class Hand():
    def __init__(self):
        self.text = []
        self.things = []

    def addCard(self, card):
        self.things.append(card)
        self.text.append(card.displayCard())

    @property
    def count(self):
        return len(self.text)

    @property
    def points(self):
        result = 0
        for thing in self:
            result += thing.value
        return result

    def displayHand(self):
        print(*self.text, sep="\n")

    def __len__(self):
        return len(self.things)

    def __iter__(self):
        yield from self.things
