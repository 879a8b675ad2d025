"""One round of blackjack against the dealer, with functions and lists.

A card is a list of a rank and a suit, such as [7, "HEART"] or ["ACE", "CLUB"].
A hand is a list of cards, and so is the deck.

In the examples, «1» is what the player types. A line that starts with "cards:"
lists the cards that come up: 10c is the 10 of CLUBS, and Ks the KING of SPADES.
"""

import random

RANKS = [2, 3, 4, 5, 6, 7, 8, 9, 10, "JACK", "QUEEN", "KING", "ACE"]
SUITS = ["SPADE", "HEART", "DIAMOND", "CLUB"]


def get_deck():
    """Return a new list of all 52 cards, in any order.

    There is one card for each rank in RANKS and each suit in SUITS. Every call
    makes a new list, so dealing from one deck leaves the next one whole.

    >>> deck = get_deck()
    >>> len(deck)
    52
    >>> [7, "HEART"] in deck
    True
    """
    raise NotImplementedError  # Task 1: write your code here.


def card_value(card):
    """Return what one card is worth, as an int.

    A number card is worth its number. A JACK, QUEEN or KING is worth 10. An ACE
    is worth 11 here, and hand_value lowers it when that is needed.

    >>> card_value([7, "HEART"])
    7
    >>> card_value(["QUEEN", "SPADE"])
    10
    >>> card_value(["ACE", "CLUB"])
    11
    """
    raise NotImplementedError  # Task 2: write your code here.


def hand_value(hand):
    """Return a list of two things: the hand's label and its score.

    Add up the cards. While the total is over 21, let one ACE at a time count 1
    in place of 11. Do not change the hand or its cards.

        The total       Return
        under 21        the total as a string and as an int, such as ["17", 17]
        exactly 21      ["Blackjack!", 21], with any number of cards
        over 21         ["Bust!", 100]

    >>> hand_value([[10, "CLUB"], [7, "HEART"]])
    ['17', 17]
    >>> hand_value([["ACE", "CLUB"], ["ACE", "HEART"], [9, "SPADE"]])
    ['Blackjack!', 21]
    >>> hand_value([["KING", "CLUB"], [7, "HEART"], [5, "SPADE"]])
    ['Bust!', 100]
    """
    raise NotImplementedError  # Tasks 3, 4: write your code here.


def card_name(card):
    """Return a card's name. This is given to you.

    >>> card_name(["KING", "HEART"])
    'KING of HEARTS'
    """
    return f"{card[0]} of {card[1]}S"


def show_hand(title, hand):
    """Print a title, a hand and its label on one line. This is given to you.

    >>> show_hand("Your hand", [[10, "CLUB"], [7, "HEART"]])
    Your hand: 10 of CLUBS, 7 of HEARTS (17)
    """
    names = ", ".join([card_name(card) for card in hand])
    print(f"{title}: {names} ({hand_value(hand)[0]})")


def player_turn(deck, hand):
    """Let the player draw cards until they stay or go bust.

    Show the hand with show_hand, under the title "Your hand". Then ask
    "Hit or stay? (Hit = 1, Stay = 0) ".

        1              draw a card, print "You draw " and its name, show the
                       hand again, and ask again unless it is bust
        0              stop
        anything else  print "Please enter 1 or 0." and ask again

    At exactly 21, ask as at any other total.

    To draw, take one card out of the list deck, from either end or anywhere
    else, and add it to the end of the list hand. Change these two lists
    themselves, since the caller goes on using them. Take the card out by its
    position or with remove, not by filtering the deck. Return nothing.

    cards: 3d
    >>> deck = get_deck()
    >>> player_turn(deck, [[10, "CLUB"], [5, "HEART"]])
    Your hand: 10 of CLUBS, 5 of HEARTS (15)
    Hit or stay? (Hit = 1, Stay = 0) «hit»
    Please enter 1 or 0.
    Hit or stay? (Hit = 1, Stay = 0) «1»
    You draw 3 of DIAMONDS
    Your hand: 10 of CLUBS, 5 of HEARTS, 3 of DIAMONDS (18)
    Hit or stay? (Hit = 1, Stay = 0) «0»
    >>> len(deck)
    51
    """
    raise NotImplementedError  # Tasks 5, 6: write your code here.


def dealer_turn(deck, hand):
    """Let the dealer draw cards until the hand's score is 17 or more.

    Show the hand with show_hand, under the title "Dealer's hand". Draw as in
    player_turn. After each card, print "Dealer draws " and its name, and show
    the hand again. The dealer stops on every 17, with or without an ACE.
    Return nothing.

    cards: Kd 4s
    >>> dealer_turn(get_deck(), [["ACE", "CLUB"], [2, "HEART"]])
    Dealer's hand: ACE of CLUBS, 2 of HEARTS (13)
    Dealer draws KING of DIAMONDS
    Dealer's hand: ACE of CLUBS, 2 of HEARTS, KING of DIAMONDS (13)
    Dealer draws 4 of SPADES
    Dealer's hand: ACE of CLUBS, 2 of HEARTS, KING of DIAMONDS, 4 of SPADES (17)
    """
    raise NotImplementedError  # Task 7: write your code here.


def find_winner(player_hand, dealer_hand):
    """Return "player", "dealer" or "tie". Do not print anything.

    A bust player loses, whatever the dealer has. Otherwise a bust dealer loses.
    Otherwise the higher score wins, and equal scores tie, even at 21.

    >>> eighteen = [[10, "CLUB"], [8, "HEART"]]
    >>> find_winner(eighteen, [[9, "CLUB"], [9, "HEART"]])
    'tie'
    >>> find_winner([[10, "SPADE"], [9, "SPADE"], [5, "SPADE"]], eighteen)
    'dealer'
    """
    raise NotImplementedError  # Tasks 8, 9: write your code here.


def main():
    """Play one round.

    1. Get a deck from get_deck, and shuffle it in any way that you like.
    2. Take two cards out of it for the player and two for the dealer, in any
       order.
    3. Call player_turn, even if the player has 21.
    4. Call dealer_turn with the same deck, unless the player is bust.
    5. Print the message for the winner that find_winner gives:

        "player"  You beat the dealer!
        "tie"     You tied the dealer, nobody wins.
        "dealer"  Dealer wins!

    Here "cards:" lists the player's two cards, the dealer's two, and the draws.

    cards: 10c Ks 9h 5d 4c
    >>> main()
    Your hand: 10 of CLUBS, KING of SPADES (20)
    Hit or stay? (Hit = 1, Stay = 0) «0»
    Dealer's hand: 9 of HEARTS, 5 of DIAMONDS (14)
    Dealer draws 4 of CLUBS
    Dealer's hand: 9 of HEARTS, 5 of DIAMONDS, 4 of CLUBS (18)
    You beat the dealer!
    """
    raise NotImplementedError  # Tasks 10, 11: write your code here.


if __name__ == "__main__":
    main()
