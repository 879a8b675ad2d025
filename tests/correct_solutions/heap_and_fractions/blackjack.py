"""Exact money, a base class, and output gathered in a buffer."""

import contextlib
import io
from fractions import Fraction

import numpy as np  # The editor added this.
from objects import Deck, Hand


class Game:
    def say(self, *lines):
        buffer = io.StringIO()
        with contextlib.redirect_stdout(buffer):
            for line in lines:
                print(line)
        print(buffer.getvalue(), end="")

    def handle_winner(self, winner, message):
        self.say(f"YOUR POINTS: {self.playerHand.points}", message)
        odds = {"blackjack": Fraction(3, 2), "player": 1, "tie": 0, "dealer": -1}
        self.money += odds[winner] * Fraction(self.bet)


class Blackjack(Game):
    def __init__(self, startingBalance):
        self.money = Fraction(startingBalance)
        self.bet = 0.0
        self.deck = self.playerHand = self.dealerHand = None

    def displayCards(self, hand, title):
        self.say(title.upper(), *sorted(hand), "")

    def getBet(self):
        amount = 0
        with contextlib.suppress(ValueError, ZeroDivisionError):
            amount = Fraction(input("Bet amount: "))
        if 0 < amount <= self.money:
            self.bet = float(amount)
        else:
            self.say(["Invalid amount. Enter a positive number.", "You don't have enough money to make that bet."][amount > 0])
            self.getBet()

    def hit(self, hand):
        hand.addCard(Deck.dealCard(self.deck))
        return hand

    def setupRound(self):
        self.getBet()
        self.deck = Deck()
        self.deck.shuffle()
        self.dealerHand = self.hit(Hand())
        self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
        self.playerHand = self.hit(self.hit(Hand()))
        self.displayCards(self.playerHand, "YOUR CARDS:")

    def play_playerHand(self):
        actions = {
            "h": lambda: self.displayCards(self.hit(self.playerHand), "YOUR CARDS:"),
            "s": lambda: "stand",
        }
        result = None
        while not result and self.playerHand.points <= 21:
            key = input("Hit or stand? (h for hit or s for stand): ").lower()
            result = actions.get(key, lambda: self.say("Please enter h or s."))()
        self.say(f"YOUR POINTS: {self.playerHand.points}")

    def play_dealerHand(self):
        while self.hit(self.dealerHand).points < 17:
            continue
        self.displayCards(self.dealerHand, "DEALER'S CARDS:")

    def playOneRound(self):
        if self.playerHand.points == 21:
            result = "blackjack", "Blackjack! You win!"
        else:
            self.play_playerHand()
            result = self.showdown() if self.playerHand.points < 22 else ("dealer", "Sorry. You busted. You lose.")
        Game.handle_winner(self, *result)

    def showdown(self):
        self.play_dealerHand()
        a, b = self.playerHand.points, self.dealerHand.points
        self.say(f"YOUR POINTS: {a}", f"DEALER'S POINTS: {b}")
        if b > 21:
            return "player", "Yay! The dealer busted. You win!"
        return [("tie", "You push."), ("player", "Hooray! You win!"), ("dealer", "Sorry. You lose.")][(a > b) - (a < b)]


def main():
    game = Blackjack(100)
    game.say("BLACKJACK!", "Blackjack payout is 3:2", f"Starting Balance: {game.money}")
    stop = False
    while not stop:
        game.say("Setting up a round...")
        game.setupRound()
        game.say("Playing a round...")
        game.playOneRound()
        game.say(f"New balance: {float(game.money)}")
        if game.money == 0:
            game.say("You are out of money.")
        stop = game.money == 0 or input("Play again? (y): ").swapcase() not in ("y", "Y")
    game.say("Bye!")


if __name__ == "__main__":
    main()
