"""The cards, the deck and the hands of Draw poker. These classes are given to you.

Read the docstrings to see how to use them. You need not follow the code.
"""

import random

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
HAND_NAMES = [
    "Bust",
    "Pair",
    "Two Pair",
    "Three of a Kind",
    "Straight",
    "Flush",
    "Full House",
    "Four of a Kind",
    "Straight Flush",
    "Royal Flush",
]


class Card:
    """One playing card, with a rank from RANKS and a suit from SUITS."""

    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit

    def __str__(self):
        """Return the card's name.

        >>> print(Card("A", "Spades"))
        A of Spades
        """
        return f"{self.rank} of {self.suit}"

    def order(self):
        """Return what a hand is sorted by: the rank with Ace high, then the suit."""
        return RANKS.index(self.rank), SUITS.index(self.suit)


class Deck:
    """The 52 cards. A new deck is in order until you shuffle it."""

    def __init__(self):
        self._cards = [Card(rank, suit) for suit in SUITS for rank in RANKS]

    def __len__(self):
        """Return how many cards are left."""
        return len(self._cards)

    def shuffle(self):
        """Mix the cards that are left."""
        random.shuffle(self._cards)

    def deal(self):
        """Take the top card off the deck, and return it.

        >>> deck = Deck()
        >>> card = deck.deal()
        >>> len(deck)
        51
        """
        return self._cards.pop()


class PokerHand:
    """Five cards, kept in the list self.cards.

    In the examples, hand_of("Ks 10c ...") is short for
    PokerHand([Card("K", "Spades"), Card("10", "Clubs"), ...]).
    """

    def __init__(self, cards):
        """Make a hand from a list of five cards, and sort them."""
        if len(cards) != 5:
            raise ValueError("A PokerHand needs a list of five cards.")
        self.cards = sorted(cards, key=Card.order)

    def __str__(self):
        """Return the cards as five numbered lines, lowest first.

        >>> print(hand_of("As 2h 10c Kd 2c"))
        (1) 2 of Clubs
        (2) 2 of Hearts
        (3) 10 of Clubs
        (4) K of Diamonds
        (5) A of Spades
        """
        lines = []
        for card in sorted(self.cards, key=Card.order):
            lines.append(f"({len(lines) + 1}) {card}")
        return "\n".join(lines)

    def draw(self, index, card):
        """Put a new card in the place of an old one. The index is 0 to 4.

        Index 0 is the card that was dealt as (1), and index 4 the one dealt as
        (5). Drawing does not move the other cards, though the hand always
        prints in order.

        >>> hand = hand_of("2c 5h 7d 9s Kd")
        >>> hand.draw(0, Card("K", "Spades"))
        >>> hand.rankToString()
        'Pair'
        """
        if index not in range(5):
            raise IndexError("The index of a card in a PokerHand is 0 to 4.")
        self.cards[index] = card

    @property
    def rank(self):
        """Return how good the hand is, from 0 for Bust to 9 for a Royal Flush."""
        return HAND_NAMES.index(self.rankToString())

    def rankToString(self):
        """Return the name of the hand's rank, which is one of HAND_NAMES.

        In a straight an Ace is high or low, never both.

        >>> hand_of("Ac 2d 3h 4s 5c").rankToString()
        'Straight'
        >>> hand_of("Qc Kd Ah 2s 3c").rankToString()
        'Bust'
        """
        ranks = [card.rank for card in sorted(self.cards, key=Card.order)]
        start = RANKS.index(ranks[0])
        straight = ranks in (RANKS[start : start + 5], ["2", "3", "4", "5", "A"])
        flush = len({card.suit for card in self.cards}) == 1
        # How many cards each rank has: 2 2 9 9 9 gives [2, 3].
        groups = sorted(ranks.count(rank) for rank in set(ranks))

        if straight and flush:
            return "Royal Flush" if ranks[0] == "10" else "Straight Flush"
        if straight:
            return "Straight"
        if flush:
            return "Flush"
        if groups == [1, 4]:
            return "Four of a Kind"
        if groups == [2, 3]:
            return "Full House"
        if groups == [1, 1, 3]:
            return "Three of a Kind"
        if groups == [1, 2, 2]:
            return "Two Pair"
        if groups == [1, 1, 1, 2]:
            return "Pair"
        return "Bust"
