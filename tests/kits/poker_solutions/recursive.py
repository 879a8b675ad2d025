"""A function whose name ends in a phase number is that phase's version."""
# ruff: noqa: F821

import sys

import cards

MEANINGS = {"Y": "yes", "YES": "yes", "N": "no", "NO": "no"}


def readYesNo(text):
    return MEANINGS.get(text.upper().strip(), "unknown")


def playAgain():
    print("Would you like to play another hand (y/n):", end=" ")
    meaning = readYesNo(sys.stdin.readline())
    if meaning == "unknown":
        print("Please enter y or n.")
        return playAgain()
    return meaning != "no"


def newDeck():
    pack = cards.Deck()
    for _ in range(3):
        pack.shuffle()
    return pack


def dealHand(pack):
    return cards.PokerHand([pack.deal() for _ in "12345"][::-1])


def whole_number(question):
    try:
        return int(input(question))
    except ValueError:
        return -1


def askDiscard(gone):
    n = whole_number("Which card would you like to discard (1 - 5, or 0 to stop drawing): ")
    if n in gone:
        print("You have already discarded that card.")
    elif n in range(6):
        return n
    else:
        print("Please enter a number from 0 to 5.")
    return askDiscard(gone)


def drawCards(hand, pack, most):
    gone = []
    for _ in range(most):
        if not (n := askDiscard(gone)):
            break
        gone = [*gone, n]
    for n in sorted(gone, reverse=True):
        hand.draw(n - 1, pack.deal())


def playHand1():
    print("Cards to come")


def playHand2():
    print(f"\nI have just dealt you the following hand:\n{dealHand(newDeck())}\n")


def playHand3(has_ace=lambda hand: False):
    pack = newDeck()
    hand = dealHand(pack)
    print("I have just dealt you the following hand:", hand, sep="\n")
    most = 3 + has_ace(hand)
    print("You have an ace so you" if most == 4 else "You", f"may draw up to {most} cards!")
    drawCards(hand, pack, most)
    name = cards.HAND_NAMES[hand.rank]
    print("Your hand is now:", hand, "This hand is a " + name + "!", sep="\n")
    return name


def playHand5():
    return playHand3(cards.PokerHand.containsAce)


def askBet(held):
    bet = whole_number("Enter bet for this hand: ")
    if 0 < bet <= held:
        return bet
    print("You do not have that many points." if bet > 0 else "Please enter a whole number above 0.")
    return askBet(held)


def payout(name):
    return (0, 1, 2, 4, 5, 8, 10, 15, 25, 100)[cards.HAND_NAMES.index(name)]


def settleBet(held, bet, name):
    if name == "Bust":
        print("You lose your bet of", str(bet) + "!")
    else:
        print(f"You win {payout(name)}x your bet of {bet} which is {payout(name) * bet}!")
    held += (payout(name) - 1) * bet
    print("You now have", held, "points!")
    return held


def main1():
    print("Welcome to Draw Poker!")
    while True:
        playHand()
        if playAgain() is False:
            print("Thanks for playing!")
            sys.exit()


def main4(held=None):
    if held is None:
        print("Welcome to Draw Poker!")
        held = 1000
    print("You currently have", held, "points.")
    held = settleBet(held, askBet(held=held), playHand())
    if not held:
        print("You are out of points.")
    elif playAgain():
        main4(held)
    print("Thanks for playing!")
    sys.exit(0)
