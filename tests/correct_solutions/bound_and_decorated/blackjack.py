# Asking again is done by a decorator.
import functools
import sys

from objects import Deck, Hand

sys.stdout.reconfigure(encoding="utf-8")


def until_accepted(method):
    @functools.wraps(method)
    def keep_asking(self):
        while True:
            try:
                return method(self)
            except LookupError as refusal:
                print(*refusal.args, file=sys.stdout)

    return keep_asking


class Blackjack:
    def __init__(self, startingBalance):
        self.money = startingBalance
        self.bet = 0
        self.deck = None
        self.playerHand = None
        self.dealerHand = None

    def displayCards(self, hand, title):
        print(title.upper())
        for card in sorted(hand):
            print(card)
        print()

    @until_accepted
    def getBet(self):
        try:
            number = float(input("Bet amount: "))
        except ValueError:
            number = -1.0
        if not (number > 0 and number - number == 0):
            raise LookupError("Invalid amount. Enter a positive number.")
        if number > self.money:
            raise LookupError("You don't have enough money to make that bet.")
        self.bet = number

    @until_accepted
    def hits(self):
        letter = input("Hit or stand? (h for hit or s for stand): ").lower()
        if len(letter) != 1 or letter not in "hs":
            raise LookupError("Please enter h or s.")
        return letter == "h"

    def draw_for(self, hand):
        hand.addCard(self.deck.dealCard())

    def setupRound(self):
        self.getBet()
        self.deck, self.dealerHand, self.playerHand = Deck(), Hand(), Hand()
        self.deck.shuffle()
        self.draw_for(self.playerHand)
        self.draw_for(self.playerHand)
        self.draw_for(self.dealerHand)
        self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
        self.displayCards(self.playerHand, "YOUR CARDS:")

    def report(self, whose, hand):
        print(whose + " POINTS:", hand.points)

    def handle_winner(self, winner, message):
        self.report("YOUR", self.playerHand)
        print(message)
        if winner == "tie":
            return self.money
        stake = self.bet * 1.5 if winner == "blackjack" else self.bet
        self.money = self.money - stake if winner == "dealer" else self.money + stake
        return self.money

    def play_playerHand(self):
        bust = False
        while not bust and self.hits():
            self.draw_for(self.playerHand)
            self.displayCards(self.playerHand, "YOUR CARDS:")
            bust = self.playerHand.points > 21
        self.report("YOUR", self.playerHand)
        return bust

    def play_dealerHand(self):
        self.draw_for(self.dealerHand)
        while self.dealerHand.points < 17:
            self.draw_for(self.dealerHand)
        self.displayCards(self.dealerHand, "DEALER'S CARDS:")
        return self.dealerHand.points > 21

    def playOneRound(self):
        if self.playerHand.points == 21:
            return self.handle_winner("blackjack", "Blackjack! You win!")
        if self.play_playerHand():
            return self.handle_winner("dealer", "Sorry. You busted. You lose.")
        dealer_bust = self.play_dealerHand()
        self.report("YOUR", self.playerHand)
        self.report("DEALER'S", self.dealerHand)
        if dealer_bust:
            return self.handle_winner("player", "Yay! The dealer busted. You win!")
        if self.playerHand.points == self.dealerHand.points:
            return self.handle_winner("tie", "You push.")
        if self.playerHand.points < self.dealerHand.points:
            return self.handle_winner("dealer", "Sorry. You lose.")
        return self.handle_winner("player", "Hooray! You win!")


def main():
    print("BLACKJACK!")
    print("Blackjack payout is 3:2")
    print("Starting Balance:", (game := Blackjack(100)).money)
    while True:
        print("Setting up a round...")
        game.setupRound()
        print("Playing a round...")
        balance = game.playOneRound()
        print("New balance:", balance)
        if not balance:
            print("You are out of money.")
        elif input("Play again? (y): ").lower() == "y":
            continue
        print("Bye!")
        break


sys.exit(main())
