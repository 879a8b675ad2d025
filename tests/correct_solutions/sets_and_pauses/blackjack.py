# With dramatic pauses, and a cleared screen.
import os
import re
from time import sleep

from objects import *


def slowly(text):
    for letter in text:
        print(letter, end="", flush=True)
        sleep(0.03)
    print()


class Blackjack:
    def __init__(self, startingBalance):
        self.money = float(startingBalance)
        self.bet = 0.0
        self.deck = Deck()
        self.playerHand = Hand()
        self.dealerHand = Hand()

    def displayCards(self, hand, title):
        slowly(title.upper())
        for card in sorted(hand):
            sleep(1)
            print(card)
        print("\n")

    def getBet(self):
        while True:
            print("Bet amount:", end=" ")
            typed = input()
            if not re.fullmatch(r"\d+\.?\d*|\.\d+", typed) or float(typed) == 0:
                slowly("Invalid amount. Enter a positive number.")
                continue
            if float(typed) > self.money:
                slowly("You don't have enough money to make that bet.")
                continue
            self.bet = float(typed)
            break

    def give(self, hand, how_many=1):
        for _ in range(how_many):
            hand.addCard(self.deck.dealCard())

    def setupRound(self):
        self.deck = Deck()
        for _ in range(3):
            self.deck.shuffle()
        self.getBet()
        self.playerHand, self.dealerHand = Hand(), Hand()
        self.give(self.dealerHand)
        self.give(self.playerHand, 2)
        self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
        self.displayCards(self.playerHand, "YOUR CARDS:")

    def handle_winner(self, winner, message):
        print("YOUR POINTS:", self.playerHand.points, " ")
        sleep(2)
        slowly(message)
        if winner in ("player", "blackjack"):
            self.money += self.bet
        if winner == "blackjack":
            self.money += self.bet / 2
        if winner == "dealer":
            self.money -= self.bet

    def play_playerHand(self):
        move = None
        while move != "s" and self.playerHand.points <= 21:
            print("Hit or stand? (h for hit or s for stand): ")
            move = input().lower()
            if move not in ["h", "s"]:
                slowly("Please enter h or s.")
            if move == "h":
                self.give(self.playerHand)
                self.displayCards(self.playerHand, "YOUR CARDS:")
        print("\nYOUR POINTS:", self.playerHand.points)

    def play_dealerHand(self):
        for _ in range(20):
            self.give(self.dealerHand)
            sleep(0.5)
            if self.dealerHand.points >= 17:
                break
        self.displayCards(self.dealerHand, "DEALER'S CARDS:")

    def playOneRound(self):
        winner = ""
        if any(c.rank == "Ace" for c in self.playerHand) and any(c.value == 10 for c in self.playerHand):
            winner, text = "blackjack", "Blackjack! You win!"
        if not winner:
            self.play_playerHand()
            if self.playerHand.points > 21:
                winner, text = "dealer", "Sorry. You busted. You lose."
        if not winner:
            self.play_dealerHand()
            print("YOUR POINTS:", self.playerHand.points)
            print("DEALER'S POINTS:", self.dealerHand.points)
            lead = self.playerHand.points - self.dealerHand.points
            winner, text = "tie", "You push."
            if lead > 0:
                winner, text = "player", "Hooray! You win!"
            if lead < 0:
                winner, text = "dealer", "Sorry. You lose."
            if self.dealerHand.points > 21:
                winner, text = "player", "Yay! The dealer busted. You win!"
        self.handle_winner(winner, text)


def main():
    os.system("cls" if os.name == "nt" else "clear")
    slowly("BLACKJACK!")
    slowly("Blackjack payout is 3:2")
    game = Blackjack(100)
    print("Starting Balance:", game.money)
    while game.money > 0:
        slowly("Setting up a round...")
        game.setupRound()
        slowly("Playing a round...")
        game.playOneRound()
        print("New balance:", game.money)
        if game.money > 0 and input("\nPlay again? (y): ").lower() != "y":
            break
    else:
        slowly("You are out of money.")
    slowly("Bye!")
    quit()


if __name__ == "__main__":
    main()
