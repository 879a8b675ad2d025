"""The cards, the deck and the hands of a card game."""

import random

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}

SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King", "Ace"]


class Card:
    """One playing card."""

    def __init__(self, rank, suit):
        """Keep the rank and the suit in attributes called rank and suit.

        A rank is one of the strings "2" to "10", "Jack", "Queen", "King" and
        "Ace". A suit is "Clubs", "Diamonds", "Hearts" or "Spades".

        >>> card = Card("King", "Hearts")
        >>> card.rank
        'King'
        >>> card.suit
        'Hearts'
        """
        self.rank = rank
        self.suit = suit

    @property
    def value(self):
        """Return what the card is worth, as an int. This property is read-only.

        A number card is worth its number. A Jack, Queen or King is worth 10.
        An Ace is always worth 11.

        >>> Card("7", "Clubs").value
        7
        >>> Card("Queen", "Spades").value
        10
        >>> Card("Ace", "Hearts").value
        11
        """
        if self.rank == "Ace":
            return 11
        if self.rank in ("Jack", "Queen", "King"):
            return 10
        return int(self.rank)

    def __str__(self):
        """Return the card's name and its suit's symbol, for str() and print().

        This takes the place of displayCard, which you may keep or delete.

        >>> str(Card("King", "Hearts"))
        'King of Hearts ♥'
        """
        return f"{self.rank} of {self.suit} {CARDS_CHARACTERS[self.suit]}"

    def __eq__(self, other):
        """Return True if the other card has the same rank and the same suit.

        Python uses this for == and for !=.

        >>> Card("5", "Clubs") == Card("5", "Clubs")
        True
        >>> Card("King", "Clubs") == Card("Queen", "Clubs")
        False
        """
        return self.rank == other.rank and self.suit == other.suit

    def __lt__(self, other):
        """Return True if this card comes before the other card.

        The suit decides first: Clubs < Diamonds < Hearts < Spades.
        In one suit, the rank decides: 2 < 3 < ... < 10 < Jack < Queen < King < Ace.
        Python uses this for <, for > and for sorted().

        >>> Card("Ace", "Clubs") < Card("2", "Diamonds")
        True
        >>> Card("10", "Hearts") < Card("9", "Hearts")
        False
        """
        if self.suit != other.suit:
            return SUITS.index(self.suit) < SUITS.index(other.suit)
        return RANKS.index(self.rank) < RANKS.index(other.rank)

    def __le__(self, other):
        """Return True if this card comes before the other card, or equals it.

        Python uses this for <= and for >=. With it, all six comparisons work.

        >>> Card("Jack", "Spades") <= Card("Jack", "Spades")
        True
        >>> Card("Jack", "Spades") >= Card("Queen", "Spades")
        False
        """
        return self < other or self == other


class Deck:
    """A deck of playing cards. How it keeps them is up to you."""

    def __init__(self):
        """Start with 52 different Card objects: each rank in each suit.

        Every deck has cards of its own, so dealing from one leaves another whole.
        """
        self.__cards = []
        for suit in SUITS:
            for rank in RANKS:
                self.__cards.append(Card(rank, suit))

    def shuffle(self):
        """Put the cards that are left in a random order, a new one each time.

        No card is added or lost. The random module can help.
        """
        random.shuffle(self.__cards)

    def dealCard(self):
        """Remove one card from the deck, and return it.

        You choose which card: the first, the last or any other. This must work
        for all 52 cards. It is never called on an empty deck.
        """
        return self.__cards.pop()

    def __len__(self):
        """Return how many cards are left in the deck, for len().

        This takes the place of count, which you may keep or delete.

        >>> len(Deck())
        52
        """
        return len(self.__cards)

    def __iter__(self):
        """Yield each card that is left, so that a for loop can go through the deck.

        A loop removes nothing, and a second loop gives the same cards again.

        >>> deck = Deck()
        >>> len([card for card in deck])
        52
        >>> len([card for card in deck])
        52
        """
        yield from self.__cards


class Hand:
    """The cards that one player holds. How it keeps them is up to you."""

    def __init__(self):
        """Start with no cards. Every hand has cards of its own."""
        self.__cards = []

    def addCard(self, card):
        """Add a Card to the hand."""
        self.__cards.append(card)

    @property
    def points(self):
        """Return the total value of the cards in the hand, or 0 if it is empty.

        An Ace counts 11 even when that takes the total over 21.

        >>> hand = Hand()
        >>> hand.addCard(Card("Ace", "Clubs"))
        >>> hand.addCard(Card("Ace", "Spades"))
        >>> hand.points
        22
        """
        total = 0
        for card in self.__cards:
            total += card.value
        return total

    def displayHand(self):
        """Print the cards in the order they were added, one on each line.

        If you delete displayCard, use str(card) here in its place.

        >>> hand = Hand()
        >>> hand.addCard(Card("4", "Clubs"))
        >>> hand.addCard(Card("Queen", "Spades"))
        >>> hand.displayHand()
        4 of Clubs ♣
        Queen of Spades ♠
        """
        for card in self.__cards:
            print(card)

    def __len__(self):
        """Return how many cards are in the hand, for len().

        This takes the place of count, which you may keep or delete.

        >>> len(Hand())
        0
        """
        return len(self.__cards)

    def __iter__(self):
        """Yield each card, so that a for loop can go through the hand.

        A loop removes nothing, and a second loop gives the same cards again.

        >>> hand = Hand()
        >>> hand.addCard(Card("4", "Clubs"))
        >>> [card.rank for card in hand]
        ['4']
        """
        yield from self.__cards


def main():
    """Try out your classes. This is given to you, and is not graded."""
    print("Cards - Tester")
    print()

    print("TEST CARDS LIST AFTER SORTING.")
    cards = [
        Card("Ace", "Spades"),
        Card("Queen", "Hearts"),
        Card("10", "Clubs"),
        Card("3", "Diamonds"),
        Card("Jack", "Hearts"),
        Card("7", "Spades"),
    ]
    for card in sorted(cards):
        print(card)
    print()

    print("DECK")
    deck = Deck()
    print("Deck created.")
    deck.shuffle()
    print("Deck shuffled.")
    print("Deck count:", len(deck))
    print()

    print("SORTED HAND")
    hand = Hand()
    for _ in range(10):
        hand.addCard(deck.dealCard())
    for card in sorted(hand):
        print(card)
    print()

    print("Hand points:", hand.points)
    print("Hand count:", len(hand))
    print("Deck count:", len(deck))


if __name__ == "__main__":
    main()
