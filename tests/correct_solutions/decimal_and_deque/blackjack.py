#!/usr/bin/env python3
# -*- coding: utf-8 -*-
# Money is kept exact.
from decimal import Decimal, InvalidOperation

import objects as o


class BadBet(Exception):
    pass


class Blackjack:
    def __init__(self, startingBalance):
        self.money = Decimal(startingBalance)
        self.bet = Decimal()
        self.deck = self.playerHand = self.dealerHand = None

    def displayCards(self, hand, title):
        print(title.upper())
        for card in sorted(hand):
            print(card)
        print()

    def parse(self, text):
        try:
            amount = Decimal(text)
        except InvalidOperation:
            raise BadBet("Invalid amount. Enter a positive number.") from None
        if not amount.is_finite() or amount <= 0:
            raise BadBet("Invalid amount. Enter a positive number.")
        if amount > self.money:
            raise BadBet("You don't have enough money to make that bet.")
        return float(amount)

    def getBet(self):
        while True:
            try:
                self.bet = self.parse(input("Bet amount: "))
            except BadBet as why:
                print(why)
            else:
                return

    def setupRound(self):
        self.getBet()
        self.deck = o.Deck()
        draw = self.deck.dealCard
        self.playerHand = o.Hand([draw(), draw()])
        self.dealerHand = o.Hand([draw()])
        self.displayCards(hand=self.dealerHand, title="DEALER'S SHOW CARD:")
        self.displayCards(hand=self.playerHand, title="YOUR CARDS:")

    def show_points(self):
        print("YOUR POINTS: {}".format(self.playerHand.points))

    def handle_winner(self, winner, message):
        self.show_points()
        print(message)
        factor = dict(player="1", dealer="-1", blackjack="1.5").get(winner, "0")
        self.money += Decimal(factor) * Decimal(str(self.bet))

    def play_playerHand(self):
        for reply in iter(lambda: input("Hit or stand? (h for hit or s for stand): ").lower(), "s"):
            if reply != "h":
                print("Please enter h or s.")
                continue
            self.displayCards(self.playerHand.addCard(self.deck.dealCard()), "YOUR CARDS:")
            if self.playerHand.points > 21:
                break
        self.show_points()

    def play_dealerHand(self):
        while self.dealerHand.addCard(self.deck.dealCard()).points < 17:
            pass
        self.displayCards(self.dealerHand, "DEALER'S CARDS:")

    def playOneRound(self):
        you, dealer = self.playerHand, self.dealerHand
        if you.points == 21:
            self.handle_winner("blackjack", "Blackjack! You win!")
            return True
        self.play_playerHand()
        if you.points > 21:
            self.handle_winner("dealer", "Sorry. You busted. You lose.")
            return False
        self.play_dealerHand()
        self.show_points()
        print("DEALER'S POINTS: {}".format(dealer.points))
        table = [
            (dealer.points > 21, "player", "Yay! The dealer busted. You win!"),
            (you.points > dealer.points, "player", "Hooray! You win!"),
            (you.points < dealer.points, "dealer", "Sorry. You lose."),
            (True, "tie", "You push."),
        ]
        winner, message = next(row[1:] for row in table if row[0])
        self.handle_winner(winner, message)
        return winner == "player"


def play(game):
    print("Setting up a round...")
    game.setupRound()
    print("Playing a round...")
    game.playOneRound()
    print("New balance: {:.2f}".format(game.money))
    if game.money == 0:
        print("You are out of money.")
    elif input("Play again? (y): ") in {"y", "Y"}:
        play(game)


def main():
    game = Blackjack(startingBalance=100)
    print("BLACKJACK!", "Blackjack payout is 3:2", f"Starting Balance: {game.money}", sep="\r\n")
    try:
        play(game)
    finally:
        print("Bye!")


if __name__ == "__main__":
    main()
