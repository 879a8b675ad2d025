'''Tries to look nice on any console.'''
import os
import platform
import sys

from objects import Deck, Hand

if hasattr(sys.stdout, "reconfigure"):
    sys.stdout.reconfigure(errors="replace")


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
        bet = 0
        while bet <= 0 or bet > self.money:
            try:
                bet = float(input("Bet amount: "))
            except ValueError:
                bet = 0
            if repr(bet).isalpha():
                bet = 0
            if bet <= 0:
                print("Invalid amount. Enter a positive number.")
            if bet > self.money:
                print("You don't have enough money to make that bet.")
        self.bet = bet

    def setupRound(self):
        os.system("cls" if platform.system() == "Windows" else "clear")
        self.getBet()
        self.deck = Deck()
        self.deck.shuffle()
        self.playerHand = Hand()
        self.dealerHand = Hand()
        while len(self.playerHand) < 2:
            self.playerHand.addCard(self.deck.dealCard())
            if not self.dealerHand:
                self.dealerHand.addCard(self.deck.dealCard())
        self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
        self.displayCards(self.playerHand, "YOUR CARDS:")

    def handle_winner(self, winner, message):
        print(f"YOUR POINTS: {self.playerHand.points}", message, "", sep=os.linesep)
        match winner:
            case "tie":
                pass
            case "dealer":
                self.money += -self.bet
            case _:
                self.money += self.bet * (1 + (winner == "blackjack") / 2)

    def play_playerHand(self):
        keep_asking = self.playerHand.points <= 21
        while keep_asking:
            reply = input("Hit or stand? (h for hit or s for stand): ")
            if reply.lower() not in {"h", "s"}:
                print("Please enter h or s.")
            elif reply.lower() == "s":
                keep_asking = False
            else:
                self.playerHand.addCard(self.deck.dealCard())
                self.displayCards(self.playerHand, "YOUR CARDS:")
                keep_asking = self.playerHand.points <= 21
        print("YOUR POINTS:", self.playerHand.points)

    def play_dealerHand(self):
        LIMIT = 17
        self.dealerHand.addCard(self.deck.dealCard())
        while True:
            if self.dealerHand.points >= LIMIT:
                self.displayCards(self.dealerHand, "DEALER'S CARDS:")
                return
            self.dealerHand.addCard(self.deck.dealCard())

    def playOneRound(self):
        ranks = [card.rank for card in self.playerHand]
        if "Ace" in ranks and set(ranks) & {"10", "Jack", "Queen", "King"}:
            self.handle_winner("blackjack", "Blackjack! You win!")
            return
        self.play_playerHand()
        if self.playerHand.points >= 22:
            self.handle_winner("dealer", "Sorry. You busted. You lose.")
            return
        self.play_dealerHand()
        print("YOUR POINTS:", self.playerHand.points)
        print("DEALER'S POINTS:", self.dealerHand.points)
        if self.playerHand.points < self.dealerHand.points <= 21:
            self.handle_winner("dealer", "Sorry. You lose.")
        elif self.playerHand.points > self.dealerHand.points:
            self.handle_winner("player", "Hooray! You win!")
        elif self.playerHand.points < self.dealerHand.points:
            self.handle_winner("player", "Yay! The dealer busted. You win!")
        else:
            self.handle_winner("tie", "You push.")


def main():
    casino = Blackjack(100)
    sys.stdout.writelines(["BLACKJACK!\n", "Blackjack payout is 3:2\n", f"Starting Balance: {casino.money}\n"])
    done = False
    while not done:
        print("Setting up a round...")
        casino.setupRound()
        print("Playing a round...")
        casino.playOneRound()
        print(f"New balance: {casino.money:.1f}")
        done = casino.money == 0
        if done:
            print("You are out of money.")
        done = done or input("Play again? (y): ").upper() != "Y"
    sys.exit(print("Bye!"))


if __name__ == "__main__":
    main()
