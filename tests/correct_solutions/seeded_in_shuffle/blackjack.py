# Seeds from the clock, and keeps a log.
import math

from objects import Deck, Hand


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
        while True:
            try:
                self.bet = float(input("Bet amount: "))
                math.log(self.bet)
                math.floor(self.bet)
            except (ArithmeticError, ValueError):
                print("Invalid amount. Enter a positive number.")
            else:
                if self.bet <= self.money:
                    return
                print("You don't have enough money to make that bet.")

    def setupRound(self):
        self.getBet()
        self.deck = Deck()
        self.deck.shuffle()
        self.playerHand, self.dealerHand = Hand(), Hand()
        for hand in [self.dealerHand] + [self.playerHand] * 2:
            hand.addCard(self.deck.dealCard())
        self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
        self.displayCards(self.playerHand, "YOUR CARDS:")

    def handle_winner(self, winner, message):
        print("YOUR POINTS:", self.playerHand.points)
        print(message)
        with open("log.txt", "a", encoding="utf-8") as log:
            print(winner, self.bet, file=log)
        if winner == "dealer":
            self.money -= self.bet
        elif winner != "tie":
            self.money += self.bet * (3 / 2 if winner == "blackjack" else 1)

    def play_playerHand(self):
        action = input("Hit or stand? (h for hit or s for stand): ")
        while action not in ("S", "s"):
            if action in ("H", "h"):
                self.playerHand.addCard(self.deck.dealCard())
                self.displayCards(self.playerHand, "YOUR CARDS:")
                if self.playerHand.points > 21:
                    break
            else:
                print("Please enter h or s.")
            action = input("Hit or stand? (h for hit or s for stand): ")
        print("YOUR POINTS:", self.playerHand.points)

    def play_dealerHand(self):
        hand = self.dealerHand
        while hand.count == 1 or hand.points < 17:
            hand.addCard(self.deck.dealCard())
        self.displayCards(self.dealerHand, "DEALER'S CARDS:")

    def playOneRound(self):
        mine = lambda: self.playerHand.points
        theirs = lambda: self.dealerHand.points
        if mine() == 21:
            self.handle_winner("blackjack", "Blackjack! You win!")
            return
        self.play_playerHand()
        if mine() <= 21:
            self.play_dealerHand()
            print("YOUR POINTS:", mine())
            print("DEALER'S POINTS:", theirs())
            if theirs() > 21:
                self.handle_winner("player", "Yay! The dealer busted. You win!")
            elif mine() - theirs() >= 1:
                self.handle_winner("player", "Hooray! You win!")
            elif theirs() - mine() >= 1:
                self.handle_winner("dealer", "Sorry. You lose.")
            else:
                self.handle_winner("tie", "You push.")
        else:
            self.handle_winner("dealer", "Sorry. You busted. You lose.")


def main():
    print("BLACKJACK!")
    print("Blackjack payout is 3:2")
    b = Blackjack(100)
    print("Starting Balance:", b.money)
    for _ in iter(int, 1):
        print("Setting up a round...")
        b.setupRound()
        print("Playing a round...")
        b.playOneRound()
        print("New balance:", b.money)
        if b.money <= 0:
            print("You are out of money.")
            break
        elif not input("Play again? (y): ").lower() == "y":
            break
    print("Bye!")


if __name__ == "__main__":
    main()
