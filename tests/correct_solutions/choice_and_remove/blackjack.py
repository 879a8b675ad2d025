"""Prints each prompt first, and reads afterwards."""
from objects import *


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

    def getBet(self):
        good = False
        while not good:
            print("Bet amount: ", end="")
            raw = input("")
            digits = raw.replace(".", "")
            if not digits.isdigit() or raw.count(".") > 1 or int(digits) == 0:
                print("Invalid amount. Enter a positive number.")
            elif float(raw) - self.money > 0:
                print("You don't have enough money to make that bet.")
            else:
                self.bet, good = float(raw), True

    def setupRound(self):
        self.getBet()
        fresh = Deck()
        fresh.shuffle()
        self.deck = fresh
        self.dealerHand = Hand()
        self.dealerHand.addCard(fresh.dealCard())
        self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
        self.playerHand = Hand()
        self.playerHand.addCard(fresh.dealCard())
        self.playerHand.addCard(fresh.dealCard())
        self.displayCards(self.playerHand, "YOUR CARDS:")

    def handle_winner(self, winner, message):
        gain = 0
        if winner == "blackjack":
            gain = self.bet + 0.5 * self.bet
        elif winner in ["player", "dealer"]:
            gain = self.bet if winner == "player" else -self.bet
        self.money = self.money + gain
        print("YOUR POINTS: " + repr(self.playerHand.points) + "\n" + message)

    def play_playerHand(self):
        my_turn = True
        while my_turn:
            print("Hit or stand? (h for hit or s for stand): ", end="")
            raw = input("").upper()
            my_turn = raw != "S"
            if my_turn and raw != "H":
                print("Please enter h or s.")
            elif my_turn:
                self.playerHand.addCard(self.deck.dealCard())
                self.displayCards(self.playerHand, "YOUR CARDS:")
                my_turn = self.playerHand.points < 22
        print("YOUR POINTS:", self.playerHand.points)

    def play_dealerHand(self):
        finished = False
        while not finished:
            self.dealerHand.addCard(self.deck.dealCard())
            finished = self.dealerHand.points > 16
        self.displayCards(self.dealerHand, "DEALER'S CARDS:")

    def playOneRound(self):
        ending = None
        if self.playerHand.points == 21:
            ending = "blackjack", "Blackjack! You win!"
        if ending is None:
            self.play_playerHand()
        if ending is None and self.playerHand.points > 21:
            ending = "dealer", "Sorry. You busted. You lose."
        if ending is None:
            self.play_dealerHand()
            print("YOUR POINTS:", self.playerHand.points)
            print("DEALER'S POINTS:", self.dealerHand.points)
            you, dealer = self.playerHand.points, self.dealerHand.points
            ending = ("player", "Yay! The dealer busted. You win!") if dealer > 21 else ("player", "Hooray! You win!") if you > dealer else None
            ending = ending or (("tie", "You push.") if you == dealer else ("dealer", "Sorry. You lose."))
        self.handle_winner(winner=ending[0], message=ending[1])


def main():
    START = 100
    print("blackjack!".upper())
    print("Blackjack payout is {}:{}".format(3, 2))
    print("Starting Balance:", START)
    session = Blackjack(START)
    key = "y"
    while key == "y":
        print("Setting up a round" + "." * 3)
        session.setupRound()
        print("Playing a round" + "." * 3)
        session.playOneRound()
        print("New balance:", round(session.money, 2))
        print("Play again? (y): " if session.money else "You are out of money.\n", end="")
        key = input().lower() if session.money else ""
    print("Bye!")


if __name__ == "__main__":
    main()
