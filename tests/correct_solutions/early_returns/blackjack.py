# Course: Programming II
# Date: 2027-01-02

from math import isfinite

from objects import Deck, Hand

BUST = 22
STAND = 17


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
        try:
            wanted = float(input("Bet amount: "))
        except ValueError:
            wanted = 0.0
        if isfinite(wanted) and 0 < wanted <= self.money:
            self.bet = wanted
            return wanted
        if isfinite(wanted) and wanted > 0:
            print("You don't have enough money to make that bet.")
        else:
            print("Invalid amount. Enter a positive number.")
        return self.getBet()

    def setupRound(self):
        self.bet = self.getBet()
        self.deck = Deck()
        self.deck.shuffle()
        self.dealerHand = Hand()
        self.playerHand = Hand()
        deal = lambda hand: hand.addCard(self.deck.dealCard())
        deal(self.playerHand), deal(self.dealerHand), deal(self.playerHand)
        self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
        self.displayCards(self.playerHand, "YOUR CARDS:")
        return self.playerHand, self.dealerHand

    def handle_winner(self, winner, message):
        print("YOUR POINTS:", self.playerHand.points)
        print(message)
        if winner == "tie":
            return
        if winner == "dealer":
            self.money -= self.bet
            return
        self.money += self.bet
        if winner == "player":
            return
        self.money += self.bet * 0.5

    def play_playerHand(self):
        if self.playerHand.points >= BUST:
            print("YOUR POINTS:", self.playerHand.points)
            return
        move = input("Hit or stand? (h for hit or s for stand): ").lower()
        if move == "s":
            print("YOUR POINTS:", self.playerHand.points)
            return
        if move == "h":
            self.playerHand.addCard(self.deck.dealCard())
            self.displayCards(self.playerHand, "YOUR CARDS:")
        else:
            print("Please enter h or s.")
        self.play_playerHand()

    def play_dealerHand(self):
        if self.dealerHand.points >= STAND:
            self.displayCards(self.dealerHand, "DEALER'S CARDS:")
            return
        self.dealerHand.addCard(self.deck.dealCard())
        self.play_dealerHand()

    def playOneRound(self):
        if self.playerHand.points == BUST - 1:
            return self.handle_winner("blackjack", "Blackjack! You win!")
        self.play_playerHand()
        if self.playerHand.points >= BUST:
            return self.handle_winner("dealer", "Sorry. You busted. You lose.")
        self.play_dealerHand()
        totals = {"YOUR": self.playerHand.points, "DEALER'S": self.dealerHand.points}
        for name in totals:
            print(f"{name} POINTS: {totals[name]}")
        if totals["DEALER'S"] >= BUST:
            return self.handle_winner("player", "Yay! The dealer busted. You win!")
        if len(set(totals.values())) == 1:
            return self.handle_winner("tie", "You push.")
        if max(totals, key=totals.get) == "YOUR":
            return self.handle_winner("player", "Hooray! You win!")
        return self.handle_winner("dealer", "Sorry. You lose.")


def main():
    print("BLACKJACK!\nBlackjack payout is 3:2")
    player = Blackjack(100)
    print("Starting Balance:", player.money)
    try:
        while True:
            print("Setting up a round...")
            player.setupRound()
            print("Playing a round...")
            player.playOneRound()
            print("New balance:", player.money)
            if player.money == 0:
                print("You are out of money.")
                return
            if input("Play again? (y): ").lower() != "y":
                return
    finally:
        print("Bye!")


if __name__ == "__main__":
    main()
