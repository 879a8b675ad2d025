"""Draw poker for one player, played at the keyboard.

In the examples, «y» is what the player types. A line that starts with "cards:"
lists the cards as they come off the deck: 10c is the 10 of Clubs, and Ks the K
of Spades. hand_of("Ks 10c ...") makes a PokerHand of such cards.
"""

from cards import Deck, PokerHand

STARTING_POINTS = 1000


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
    raise NotImplementedError  # Tasks 3.1, 3.2: bring your Phase 3 code here.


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
    raise NotImplementedError  # Tasks 3.3, 3.4: bring your Phase 3 code here.


def playHand():
    """Play one hand as in Phase 3, with one more rule.

    If the hand as dealt holds an Ace, the player may swap up to 4 cards, the Ace
    among them or not. Otherwise print "You may draw up to 3 cards!" and allow 3,
    even if an Ace is drawn. Return the name of the final rank, as before.

    cards: Ad 2h 9c 4s 7h
    >>> playHand()
    I have just dealt you the following hand:
    (1) 2 of Hearts
    (2) 4 of Spades
    (3) 7 of Hearts
    (4) 9 of Clubs
    (5) A of Diamonds
    You have an ace so you may draw up to 4 cards!
    Which card would you like to discard (1 - 5, or 0 to stop drawing): «0»
    Your hand is now:
    (1) 2 of Hearts
    (2) 4 of Spades
    (3) 7 of Hearts
    (4) 9 of Clubs
    (5) A of Diamonds
    This hand is a Bust!
    'Bust'
    """
    raise NotImplementedError  # Task 5.2: start from your Phase 3 code.


def askBet(points):
    """Ask for a bet, and return it as an int from 1 to points.

    Ask with "Enter bet for this hand: ". If the answer is not a whole number
    above 0 (0, -5, 2.5, ten or nothing at all), print
    "Please enter a whole number above 0." If it is more than points, print
    "You do not have that many points." Then ask again.

    >>> askBet(300)
    Enter bet for this hand: «ten»
    Please enter a whole number above 0.
    Enter bet for this hand: «301»
    You do not have that many points.
    Enter bet for this hand: «300»
    300
    """
    raise NotImplementedError  # Tasks 4.1, 4.2: bring your Phase 4 code here.


def payout(rankName):
    """Return how many times the bet a rank pays, as an int.

        Bust              0        Flush             8
        Pair              1        Full House       10
        Two Pair          2        Four of a Kind   15
        Three of a Kind   4        Straight Flush   25
        Straight          5        Royal Flush     100

    >>> payout("Two Pair")
    2
    """
    raise NotImplementedError  # Task 4.3: bring your Phase 4 code here.


def settleBet(points, bet, rankName):
    """Announce what a hand wins or loses, and return the player's new points.

    points is what the player had before betting. The bet is taken first, and
    then the bet times the rank's payout is paid. So a Pair breaks even, though
    it is announced as a win. Only a Bust is announced as a loss.

    >>> settleBet(1000, 250, "Three of a Kind")
    You win 4x your bet of 250 which is 1000!
    You now have 1750 points!
    1750
    >>> settleBet(1000, 100, "Bust")
    You lose your bet of 100!
    You now have 900 points!
    900
    """
    raise NotImplementedError  # Task 4.4: bring your Phase 4 code here.


def main():
    """Play hands for points as below, starting with STARTING_POINTS.

    For each hand, print the points, and then call askBet, playHand and
    settleBet. playAgain says whether there is another hand. But at 0 points, do
    not ask: print "You are out of points." and end the game. However the game
    ends, the last line is "Thanks for playing!".

    cards: Kd 2h 9c 2s 9h
    >>> main()
    Welcome to Draw Poker!
    You currently have 1000 points.
    Enter bet for this hand: «100»
    I have just dealt you the following hand:
    ...
    Which card would you like to discard (1 - 5, or 0 to stop drawing): «0»
    ...
    This hand is a Two Pair!
    You win 2x your bet of 100 which is 200!
    You now have 1100 points!
    Would you like to play another hand (y/n): «n»
    Thanks for playing!
    """
    raise NotImplementedError  # Tasks 4.5, 4.6: bring your Phase 4 code here.


if __name__ == "__main__":
    main()
