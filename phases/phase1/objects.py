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
        raise NotImplementedError  # Task 1.1: write your code here.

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
        raise NotImplementedError  # Task 1.2: write your code here.

    def displayCard(self):
        """Return the card's name and its suit's symbol. Do not print anything.

        CARDS_CHARACTERS, at the top of this file, has the symbols.

        >>> Card("King", "Hearts").displayCard()
        'King of Hearts ♥'
        """
        raise NotImplementedError  # Task 1.3: write your code here.


class Deck:
    """A deck of playing cards. How it keeps them is up to you."""

    def __init__(self):
        """Start with 52 different Card objects: each rank in each suit.

        Every deck has cards of its own, so dealing from one leaves another whole.
        """
        raise NotImplementedError  # Task 1.4: write your code here.

    @property
    def count(self):
        """Return how many cards are left in the deck.

        >>> deck = Deck()
        >>> deck.count
        52
        >>> card = deck.dealCard()
        >>> deck.count
        51
        """
        raise NotImplementedError  # Task 1.5: write your code here.

    def shuffle(self):
        """Put the cards that are left in a random order, a new one each time.

        No card is added or lost. The random module can help.
        """
        raise NotImplementedError  # Task 1.6: write your code here.

    def dealCard(self):
        """Remove one card from the deck, and return it.

        You choose which card: the first, the last or any other. This must work
        for all 52 cards. It is never called on an empty deck.
        """
        raise NotImplementedError  # Task 1.4: write your code here.


class Hand:
    """The cards that one player holds. How it keeps them is up to you."""

    def __init__(self):
        """Start with no cards. Every hand has cards of its own."""
        raise NotImplementedError  # Task 1.7: write your code here.

    def addCard(self, card):
        """Add a Card to the hand."""
        raise NotImplementedError  # Task 1.7: write your code here.

    @property
    def count(self):
        """Return how many cards are in the hand.

        >>> hand = Hand()
        >>> hand.count
        0
        >>> hand.addCard(Card("4", "Clubs"))
        >>> hand.count
        1
        """
        raise NotImplementedError  # Task 1.7: write your code here.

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
        raise NotImplementedError  # Task 1.8: write your code here.

    def displayHand(self):
        """Print the cards in the order they were added, one on each line.

        >>> hand = Hand()
        >>> hand.addCard(Card("4", "Clubs"))
        >>> hand.addCard(Card("Queen", "Spades"))
        >>> hand.displayHand()
        4 of Clubs ♣
        Queen of Spades ♠
        """
        raise NotImplementedError  # Task 1.9: write your code here.


def main():
    """Try out your classes. This is given to you, and is not graded."""
    print("Cards - Tester")
    print()

    print("DECK")
    deck = Deck()
    print("Deck created.")
    deck.shuffle()
    print("Deck shuffled.")
    print("Deck count:", deck.count)
    print()

    print("HAND")
    hand = Hand()
    for _ in range(4):
        hand.addCard(deck.dealCard())
    hand.displayHand()
    print()

    print("Hand points:", hand.points)
    print("Hand count:", hand.count)
    print("Deck count:", deck.count)


if __name__ == "__main__":
    main()
