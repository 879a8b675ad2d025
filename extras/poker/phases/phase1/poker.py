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
    raise NotImplementedError  # Tasks 1.1, 1.2: write your code here.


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
    raise NotImplementedError  # Tasks 1.3, 1.4: write your code here.


def playHand():
    """Stand in for a hand of poker until Phase 2. This is given to you."""
    print("(A hand of poker goes here.)")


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
    raise NotImplementedError  # Tasks 1.5, 1.6: write your code here.


if __name__ == "__main__":
    main()
