# Project 3
# Deals from the front, and to the dealer first.
#!/usr/bin/env python3
from objects import Card, Deck, Hand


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
        valid = False
        while valid == False:
            text = input("Bet amount: ")
            try:
                number = float(text)
                if number != number or number == float("inf") or number <= 0:
                    print("Invalid amount. Enter a positive number.")
                elif number > self.money:
                    print("You don't have enough money to make that bet.")
                else:
                    valid = True
            except:
                print("Invalid amount. Enter a positive number.")
        self.bet = number

    def setupRound(self):
        self.getBet()
        self.deck = Deck()
        self.deck.shuffle()
        self.dealerHand = Hand()
        self.playerHand = Hand()
        self.dealerHand.addCard(self.deck.dealCard())
        for i in range(2):
            self.playerHand.addCard(self.deck.dealCard())
        self.displayCards(self.dealerHand, "Dealer's show card:")
        self.displayCards(self.playerHand, "Your cards:")

    def handle_winner(self, winner, message):
        print("YOUR POINTS: " + str(self.playerHand.points))
        print(message)
        if winner == "player":
            self.money = self.money + self.bet
        if winner == "dealer":
            self.money = self.money - self.bet
        if winner == "blackjack":
            self.money = self.money + self.bet * 3 / 2

    def play_playerHand(self):
        done = False
        while not done:
            c = input("Hit or stand? (h for hit or s for stand): ")
            if c == "h" or c == "H":
                self.playerHand.addCard(self.deck.dealCard())
                self.displayCards(self.playerHand, "Your cards:")
                if self.playerHand.points > 21:
                    done = True
            elif c == "s" or c == "S":
                done = True
            else:
                print("Please enter h or s.")
        print("YOUR POINTS: " + str(self.playerHand.points))

    def play_dealerHand(self):
        self.dealerHand.addCard(self.deck.dealCard())
        while self.dealerHand.points <= 16:
            self.dealerHand.addCard(self.deck.dealCard())
        self.displayCards(self.dealerHand, "Dealer's cards:")

    def playOneRound(self):
        if self.playerHand.points == 21 and self.playerHand.count == 2:
            self.handle_winner("blackjack", "Blackjack! You win!")
        else:
            self.play_playerHand()
            if self.playerHand.points > 21:
                self.handle_winner("dealer", "Sorry. You busted. You lose.")
            else:
                self.play_dealerHand()
                print("YOUR POINTS: " + str(self.playerHand.points))
                print("DEALER'S POINTS: " + str(self.dealerHand.points))
                if self.dealerHand.points > 21:
                    self.handle_winner("player", "Yay! The dealer busted. You win!")
                elif self.dealerHand.points == self.playerHand.points:
                    self.handle_winner("tie", "You push.")
                elif self.dealerHand.points > self.playerHand.points:
                    self.handle_winner("dealer", "Sorry. You lose.")
                else:
                    self.handle_winner("player", "Hooray! You win!")


def main():
    print("BLACKJACK!")
    print("Blackjack payout is 3:2")
    bj = Blackjack(100)
    print("Starting Balance: " + str(bj.money))
    again = "y"
    while again == "y" or again == "Y":
        print("Setting up a round...")
        bj.setupRound()
        print("Playing a round...")
        bj.playOneRound()
        print("New balance: " + str(bj.money))
        if bj.money <= 0:
            print("You are out of money.")
            again = "n"
        else:
            again = input("Play again? (y): ")
    print("Bye!")


main()
