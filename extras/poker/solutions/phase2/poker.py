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
    word = answer.strip().lower()
    if word in ["y", "yes"]:
        return "yes"
    if word in ["n", "no"]:
        return "no"
    return "unknown"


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
    while True:
        meaning = readYesNo(input("Would you like to play another hand (y/n): "))
        if meaning != "unknown":
            return meaning == "yes"
        print("Please enter y or n.")


def newDeck():
    """Return a new Deck of 52 cards that has been shuffled.

    Each call gives another deck, in another order.

    >>> len(newDeck())
    52
    """
    deck = Deck()
    deck.shuffle()
    return deck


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
    cards = []
    for _ in range(5):
        cards.append(deck.deal())
    return PokerHand(cards)


def playHand():
    """Deal a hand from a new, shuffled deck, and show it as below.

    Use newDeck and dealHand. Every call has a deck of its own.

    cards: Kd 2h 9c 2s 7h
    >>> playHand()
    I have just dealt you the following hand:
    (1) 2 of Hearts
    (2) 2 of Spades
    (3) 7 of Hearts
    (4) 9 of Clubs
    (5) K of Diamonds
    """
    hand = dealHand(newDeck())
    print("I have just dealt you the following hand:")
    print(hand)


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
    print("Welcome to Draw Poker!")
    playHand()
    while playAgain():
        playHand()
    print("Thanks for playing!")


if __name__ == "__main__":
    main()
