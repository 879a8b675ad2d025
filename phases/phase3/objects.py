"""The cards, the deck and the hands of a card game."""

import random

CARDS_CHARACTERS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}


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
        raise NotImplementedError  # Task 1.1: bring your Phase 1 code here.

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
        raise NotImplementedError  # Task 1.2: bring your Phase 1 code here.

    def __str__(self):
        """Return the card's name and its suit's symbol, for str() and print().

        This takes the place of displayCard, which you may keep or delete.

        >>> str(Card("King", "Hearts"))
        'King of Hearts ♥'
        """
        raise NotImplementedError  # Task 2.1: bring your Phase 2 code here.

    def __eq__(self, other):
        """Return True if the other card has the same rank and the same suit.

        Python uses this for == and for !=.

        >>> Card("5", "Clubs") == Card("5", "Clubs")
        True
        >>> Card("King", "Clubs") == Card("Queen", "Clubs")
        False
        """
        raise NotImplementedError  # Task 2.2: bring your Phase 2 code here.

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
        raise NotImplementedError  # Task 2.3: bring your Phase 2 code here.

    def __le__(self, other):
        """Return True if this card comes before the other card, or equals it.

        Python uses this for <= and for >=. With it, all six comparisons work.

        >>> Card("Jack", "Spades") <= Card("Jack", "Spades")
        True
        >>> Card("Jack", "Spades") >= Card("Queen", "Spades")
        False
        """
        raise NotImplementedError  # Task 2.3: bring your Phase 2 code here.


class Deck:
    """A deck of playing cards. How it keeps them is up to you."""

    def __init__(self):
        """Start with 52 different Card objects: each rank in each suit.

        Every deck has cards of its own, so dealing from one leaves another whole.
        """
        raise NotImplementedError  # Task 1.4: bring your Phase 1 code here.

    def shuffle(self):
        """Put the cards that are left in a random order, a new one each time.

        No card is added or lost. The random module can help.
        """
        raise NotImplementedError  # Task 1.6: bring your Phase 1 code here.

    def dealCard(self):
        """Remove one card from the deck, and return it.

        You choose which card: the first, the last or any other. This must work
        for all 52 cards. It is never called on an empty deck.
        """
        raise NotImplementedError  # Task 1.4: bring your Phase 1 code here.

    def __len__(self):
        """Return how many cards are left in the deck, for len().

        This takes the place of count, which you may keep or delete.

        >>> len(Deck())
        52
        """
        raise NotImplementedError  # Task 2.4: bring your Phase 2 code here.

    def __iter__(self):
        """Yield each card that is left, so that a for loop can go through the deck.

        A loop removes nothing, and a second loop gives the same cards again.

        >>> deck = Deck()
        >>> len([card for card in deck])
        52
        >>> len([card for card in deck])
        52
        """
        raise NotImplementedError  # Task 2.5: bring your Phase 2 code here.


class Hand:
    """The cards that one player holds. How it keeps them is up to you."""

    def __init__(self):
        """Start with no cards. Every hand has cards of its own."""
        raise NotImplementedError  # Task 1.7: bring your Phase 1 code here.

    def addCard(self, card):
        """Add a Card to the hand."""
        raise NotImplementedError  # Task 1.7: bring your Phase 1 code here.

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
        raise NotImplementedError  # Task 1.8: bring your Phase 1 code here.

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
        raise NotImplementedError  # Task 1.9: bring your Phase 1 code here.

    def __len__(self):
        """Return how many cards are in the hand, for len().

        This takes the place of count, which you may keep or delete.

        >>> len(Hand())
        0
        """
        raise NotImplementedError  # Task 2.6: bring your Phase 2 code here.

    def __iter__(self):
        """Yield each card, so that a for loop can go through the hand.

        A loop removes nothing, and a second loop gives the same cards again.

        >>> hand = Hand()
        >>> hand.addCard(Card("4", "Clubs"))
        >>> [card.rank for card in hand]
        ['4']
        """
        raise NotImplementedError  # Task 2.7: bring your Phase 2 code here.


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
