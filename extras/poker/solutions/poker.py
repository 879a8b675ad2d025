"""Draw poker for one player, played at the keyboard.

In the examples, «y» is what the player types. A line that starts with "cards:"
lists the cards as they come off the deck: 10c is the 10 of Clubs, and Ks the K
of Spades. hand_of("Ks 10c ...") makes a PokerHand of such cards.
"""

from cards import Deck, PokerHand

# kit: from 4
STARTING_POINTS = 1000

# kit: from 4, solution
PAYOUTS = {
    "Bust": 0,
    "Pair": 1,
    "Two Pair": 2,
    "Three of a Kind": 4,
    "Straight": 5,
    "Flush": 8,
    "Full House": 10,
    "Four of a Kind": 15,
    "Straight Flush": 25,
    "Royal Flush": 100,
}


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


# kit: from 2
def newDeck():
    """Return a new Deck of 52 cards that has been shuffled.

    Each call gives another deck, in another order.

    >>> len(newDeck())
    52
    """
    deck = Deck()
    deck.shuffle()
    return deck


# kit: from 2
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


# kit: from 3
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
    while True:
        answer = input("Which card would you like to discard (1 - 5, or 0 to stop drawing): ")
        if answer not in ["0", "1", "2", "3", "4", "5"]:
            # kit: says discard/invalid
            print("Please enter a number from 0 to 5.")
        elif int(answer) in discarded:
            # kit: says discard/repeated
            print("You have already discarded that card.")
        else:
            return int(answer)


# kit: from 3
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
    discarded = []
    while len(discarded) < limit:
        position = askDiscard(discarded)
        if position == 0:
            break
        discarded.append(position)
        # The player counts from 1, and draw counts from 0.
        hand.draw(position - 1, deck.deal())


# kit: until 1, given
def playHand():
    """Stand in for a hand of poker until Phase 2. This is given to you."""
    print("(A hand of poker goes here.)")


# kit: from 2, until 2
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


# kit: from 3, until 4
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
    deck = newDeck()
    hand = dealHand(deck)
    print("I have just dealt you the following hand:")
    print(hand)

    print("You may draw up to 3 cards!")
    drawCards(hand, deck, 3)

    print("Your hand is now:")
    print(hand)
    # kit: says rank/each of HAND_NAMES
    print(f"This hand is a {hand.rankToString()}!")
    return hand.rankToString()


# kit: from 5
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
    deck = newDeck()
    hand = dealHand(deck)
    print("I have just dealt you the following hand:")
    print(hand)

    if hand.containsAce():
        # kit: says limit/four
        print("You have an ace so you may draw up to 4 cards!")
        drawCards(hand, deck, 4)
    else:
        print("You may draw up to 3 cards!")
        drawCards(hand, deck, 3)

    print("Your hand is now:")
    print(hand)
    # kit: says rank/each of HAND_NAMES
    print(f"This hand is a {hand.rankToString()}!")
    return hand.rankToString()


# kit: from 4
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
    while True:
        answer = input("Enter bet for this hand: ")
        if not answer.isdecimal() or int(answer) == 0:
            # kit: says bet/invalid
            print("Please enter a whole number above 0.")
        elif int(answer) > points:
            # kit: says bet/high
            print("You do not have that many points.")
        else:
            return int(answer)


# kit: from 4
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
    return PAYOUTS[rankName]


# kit: from 4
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
    multiple = payout(rankName)
    winnings = multiple * bet
    if multiple == 0:
        # kit: says hand/loss
        print(f"You lose your bet of {bet}!")
    else:
        # kit: says hand/win
        print(f"You win {multiple}x your bet of {bet} which is {winnings}!")
    points = points - bet + winnings
    print(f"You now have {points} points!")
    return points


# kit: until 3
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


# kit: from 4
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
    print("Welcome to Draw Poker!")
    points = STARTING_POINTS
    while True:
        print(f"You currently have {points} points.")
        bet = askBet(points)
        rankName = playHand()
        points = settleBet(points, bet, rankName)
        if points == 0:
            print("You are out of points.")
            break
        if not playAgain():
            break
    print("Thanks for playing!")


if __name__ == "__main__":
    main()
