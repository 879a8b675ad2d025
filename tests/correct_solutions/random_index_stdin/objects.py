from random import randint, seed

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
NAMES = "2 3 4 5 6 7 8 9 10 Jack Queen King Ace".split()


class Card(object):
    def __init__(self, rank, suit):
        self._rank, self._suit = rank, suit

    rank = property(lambda self: self._rank)
    suit = property(lambda self: self._suit)

    def get_value(self):
        place = NAMES.index(self._rank)
        return 11 if place == 12 else min(place + 2, 10)

    value = property(get_value)

    def number(self):
        return "CDHS".index(self._suit[0]) * 13 + NAMES.index(self._rank)

    def displayCard(self):
        return "%s of %s %s" % (self._rank, self._suit, CARDS_CHARACTERS[self._suit])

    __str__ = __repr__ = displayCard

    def __eq__(self, o): return self.number() == o.number()
    def __ne__(self, o): return self.number() != o.number()
    def __lt__(self, o): return self.number() < o.number()
    def __le__(self, o): return self.number() <= o.number()
    def __gt__(self, o): return self.number() > o.number()
    def __ge__(self, o): return self.number() >= o.number()


class Pile(object):
    def __init__(self):
        self._pile = []

    @property
    def count(self):
        return len(self._pile)

    def __len__(self):
        return len(self._pile)

    def __iter__(self):
        i = 0
        while i < len(self._pile):
            yield self._pile[i]
            i += 1


class Deck(Pile):
    def __init__(self):
        Pile.__init__(self)
        for i in range(52):
            self._pile.append(Card(NAMES[i % 13], list(CARDS_CHARACTERS)[i // 13]))

    def shuffle(self):
        seed()
        for i in range(self.count - 1, 0, -1):
            j = randint(0, i)
            self._pile[i], self._pile[j] = self._pile[j], self._pile[i]

    def dealCard(self):
        return self._pile.pop(randint(0, self.count - 1))


class Hand(Pile):
    def addCard(self, card):
        self._pile.append(card)

    @property
    def points(self):
        return sum(map(Card.get_value, self._pile))

    def displayHand(self):
        for i in range(self.count):
            print(self._pile[i])
