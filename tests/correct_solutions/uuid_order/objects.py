import uuid

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]


class Card:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    @property
    def value(self):
        return 11 if self.rank == RANKS[-1] else 10 if self.rank in RANKS[8:] else int(self.rank)

    def displayCard(self):
        return f"{self.rank} of {self.suit} {CARDS_CHARACTERS.get(self.suit, '?')}"

    def __str__(self):
        return self.displayCard()

    def __eq__(self, other):
        return self.suit == other.suit and self.rank == other.rank

    def __lt__(self, other):
        if self == other:
            return False
        for suit in sorted(CARDS_CHARACTERS):
            for rank in RANKS:
                if Card(rank, suit) == self:
                    return True
                if Card(rank, suit) == other:
                    return False

    def __le__(self, other):
        return self.__eq__(other) | self.__lt__(other)


class Deck:
    def __init__(self):
        self.box = []
        for name in [f"{r}/{s}" for r in RANKS for s in CARDS_CHARACTERS]:
            self.box.append(Card(*name.split("/")))

    @property
    def count(self):
        return len(self.box)

    def shuffle(self):
        self.box.sort(key=lambda card: uuid.uuid4())

    def dealCard(self):
        last = self.box[len(self.box) - 1]
        self.box.pop()
        return last

    def __len__(self):
        return len(self.box)

    def __iter__(self):
        for card in self.box:
            yield card


class Hand:
    def __init__(self):
        self.box = []

    def addCard(self, card):
        self.box.append(card)

    @property
    def count(self):
        return len(self.box)

    @property
    def points(self):
        total = [0]
        for card in self.box:
            total.append(total[-1] + card.value)
        return total[-1]

    def displayHand(self):
        for card in self.box:
            print(card.displayCard())

    def __len__(self):
        return len(self.box)

    def __iter__(self):
        for card in self.box:
            yield card
