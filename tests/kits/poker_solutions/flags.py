"""A function whose name ends in a phase number is that phase's version."""
# ruff: noqa: F821

import random
import re
import time

from cards import *


def readYesNo(answer):
    if re.fullmatch(r"\s*y(es)?\s*", answer, re.IGNORECASE):
        return "yes"
    return "no" if re.fullmatch(r"\s*no?\s*", answer, re.IGNORECASE) else "unknown"


def playAgain():
    answer = input("Would you like to play another hand (y/n): ")
    while readYesNo(answer) == "unknown":
        answer = input("Please enter y or n.\nWould you like to play another hand (y/n): ")
    return readYesNo(answer) == "yes"


def newDeck():
    random.seed()
    d = Deck()
    Deck.shuffle(d)
    return d


def dealHand(deck):
    return PokerHand([deck.deal(), deck.deal(), deck.deal(), deck.deal(), deck.deal()])


def askDiscard(discarded):
    ok = False
    while not ok:
        text = input("Which card would you like to discard (1 - 5, or 0 to stop drawing): ")
        if not text.isdigit() or int(text) > 5:
            print("Please enter a number from 0 to 5.")
        elif discarded.count(int(text)) > 0:
            print("You have already discarded that card.")
        else:
            ok = True
    return int(text)


def drawCards(hand, deck, limit):
    used = []
    choice = -1
    while choice != 0 and limit > 0:
        choice = askDiscard(used)
        if choice > 0:
            hand.draw(card=deck.deal(), index=choice - 1)
            used.insert(0, choice)
            limit = limit - 1


def show(title, hand):
    time.sleep(0.5)
    print(title)
    for line in str(hand).splitlines():
        print(line, "")
    print()


def playHand1():
    pass


def playHand2():
    deck = Deck()
    deck.shuffle()
    show("I have just dealt you the following hand:", dealHand(deck))


def playHand3():
    deck = newDeck()
    hand = PokerHand([deck.deal() for _ in range(5)])
    show("I have just dealt you the following hand:", hand)
    # The extra credit is done early, which must cost nothing.
    if hand.cards[4].rank == "A":
        print("You have an ace so you may draw up to 4 cards!")
        drawCards(hand, deck, limit=4)
    else:
        print("You may draw up to 3 cards!")
        drawCards(hand, deck, limit=3)
    show("Your hand is now:", hand)
    print("This hand is a", hand.rankToString(), end="!\n")
    return hand.rankToString()


def askBet(points):
    while True:
        try:
            bet = int(input("Enter bet for this hand: "))
            if bet < 1:
                raise ValueError
        except ValueError:
            print("Please enter a whole number above 0.")
            continue
        if bet <= points:
            break
        print("You do not have that many points.")
    return bet


def payout(rankName):
    table = [("Royal", 100), ("Straight F", 25), ("Four", 15), ("Full", 10), ("Flush", 8)]
    table += [("Straight", 5), ("Three", 4), ("Two", 2), ("Pair", 1)]
    for start, multiple in table:
        if rankName.startswith(start):
            return multiple
    return 0


def settleBet(points, bet, rankName):
    points -= bet
    won = bet * payout(rankName)
    if won > 0:
        print(f"You win {won // bet}x your bet of {bet} which is {won}!")
    else:
        print(f"You lose your bet of {bet}!")
    print(f"You now have {float(points + won)} points!")
    return points + won


def main1():
    print("Welcome to Draw Poker!\n")
    again = True
    while again:
        playHand()
        again = playAgain()
    print("\nThanks for playing!")


def main4():
    global score
    score = 1000
    print("Welcome to Draw Poker!\n")
    again = True
    while again:
        print(f"You currently have {score} points.")
        bet = askBet(score)
        score = settleBet(score, bet, playHand())
        again = score > 0 and playAgain()
    if score <= 0:
        print("You are out of points.")
    print("\nThanks for playing!")
