"""Draw poker for one player, played at the keyboard.

In the examples, «y» is what the player types. A line that starts with "cards:"
lists the cards as they come off the deck: 10c is the 10 of Clubs, and Ks the K
of Spades. hand_of("Ks 10c ...") makes a PokerHand of such cards.
"""

from cards import Deck, PokerHand


def readYesNo(answer):
    """Return "yes", "no" or "unknown" for what the player typed. Print nothing.

    y and yes mean "yes", and n and no mean "no". Capital letters, and spaces
    before or after the word, make no difference. Anything else is "unknown",
    and so is an empty answer.

    >>> readYesNo("y")
    'yes'
    >>> readYesNo(" No ")
    'no'
    >>> readYesNo("yellow")
    'unknown'
    """
    raise NotImplementedError  # Tasks 1.1, 1.2: bring your Phase 1 code here.


def playAgain():
    """Ask whether to play another hand. Return True for yes and False for no.

    Ask with "Would you like to play another hand (y/n): ", and let readYesNo
    read the answer. If it is unknown, print "Please enter y or n." and ask
    again, as often as it takes.

    >>> playAgain()
    Would you like to play another hand (y/n): «maybe»
    Please enter y or n.
    Would you like to play another hand (y/n): «Y»
    True
    """
    raise NotImplementedError  # Tasks 1.3, 1.4: bring your Phase 1 code here.


def newDeck():
    """Return a new Deck of 52 cards that has been shuffled.

    Each call gives another deck, in another order.

    >>> len(newDeck())
    52
    """
    raise NotImplementedError  # Tasks 2.1, 2.2: bring your Phase 2 code here.


def dealHand(deck):
    """Deal five cards with deck.deal(), and return them as a PokerHand.

    Use the deck that you are given. Do not shuffle it, and print nothing.

    cards: Kd 2h 9c 2s 7h
    >>> deck = Deck()
    >>> print(dealHand(deck))
    (1) 2 of Hearts
    (2) 2 of Spades
    (3) 7 of Hearts
    (4) 9 of Clubs
    (5) K of Diamonds
    >>> len(deck)
    47
    """
    raise NotImplementedError  # Tasks 2.3, 2.4: bring your Phase 2 code here.


def askDiscard(discarded):
    """Ask which card to discard, and return the answer as an int from 0 to 5.

    Ask with "Which card would you like to discard (1 - 5, or 0 to stop drawing): ".
    discarded is a list of the positions that are gone already. Do not change it.

    If the answer is not a whole number from 0 to 5 (6, -1, 2.5, two or nothing
    at all), print "Please enter a number from 0 to 5." If it is in discarded,
    print "You have already discarded that card." Then ask again.

    >>> askDiscard([2])
    Which card would you like to discard (1 - 5, or 0 to stop drawing): «six»
    Please enter a number from 0 to 5.
    Which card would you like to discard (1 - 5, or 0 to stop drawing): «2»
    You have already discarded that card.
    Which card would you like to discard (1 - 5, or 0 to stop drawing): «5»
    5
    """
    raise NotImplementedError  # Tasks 3.1, 3.2: write your code here.


def drawCards(hand, deck, limit):
    """Let the player swap up to limit cards of the hand for cards from the deck.

    Use askDiscard until the player answers 0 or has discarded limit cards. A
    refused answer does not count. For each discard, deal one card with
    deck.deal() and put it in that place with hand.draw. Deal no other cards.

    Positions 1 to 5 mean the hand as it was dealt, and none can be discarded
    twice. Do not show the hand, and return nothing.

    cards: Ks 3d
    >>> hand = hand_of("2c 5h 7d 9s Kd")
    >>> drawCards(hand, Deck(), 3)
    Which card would you like to discard (1 - 5, or 0 to stop drawing): «1»
    Which card would you like to discard (1 - 5, or 0 to stop drawing): «2»
    Which card would you like to discard (1 - 5, or 0 to stop drawing): «0»
    >>> print(hand)
    (1) 3 of Diamonds
    (2) 7 of Diamonds
    (3) 9 of Spades
    (4) K of Diamonds
    (5) K of Spades
    """
    raise NotImplementedError  # Tasks 3.3, 3.4: write your code here.


def playHand():
    """Play one hand as below, and return the name of its final rank.

    Deal from a new, shuffled deck, and show the hand. Let the player swap up to
    3 cards from that same deck, with drawCards. Then show the hand again, even
    if nothing was swapped, and name its rank with rankToString.

    cards: Kd 2h 9c 2s 7h 2d
    >>> playHand()
    I have just dealt you the following hand:
    (1) 2 of Hearts
    (2) 2 of Spades
    (3) 7 of Hearts
    (4) 9 of Clubs
    (5) K of Diamonds
    You may draw up to 3 cards!
    Which card would you like to discard (1 - 5, or 0 to stop drawing): «3»
    Which card would you like to discard (1 - 5, or 0 to stop drawing): «0»
    Your hand is now:
    (1) 2 of Diamonds
    (2) 2 of Hearts
    (3) 2 of Spades
    (4) 9 of Clubs
    (5) K of Diamonds
    This hand is a Three of a Kind!
    'Three of a Kind'
    """
    raise NotImplementedError  # Tasks 3.5, 3.6: start from your Phase 2 code.


def main():
    """Welcome the player, play hands until they stop, and thank them.

    Call playHand for the first hand without asking. After each hand, playAgain
    says whether there is another. In the example, ... stands for the hand.

    skip: playHand
    >>> main()
    Welcome to Draw Poker!
    ...
    Would you like to play another hand (y/n): «y»
    ...
    Would you like to play another hand (y/n): «n»
    Thanks for playing!
    """
    raise NotImplementedError  # Tasks 1.5, 1.6: bring your Phase 1 code here.


if __name__ == "__main__":
    main()
