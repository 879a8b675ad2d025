# Name: A. Student
# Everything is spelt out, and the bet is asked for inside setupRound as well.
from objects import Card
from objects import Deck
from objects import Hand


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
        self.askForBet()

    def askForBet(self):
        while True:
            userBet = input("Bet amount: ")
            if userBet.lower() == "nan" or userBet.lower() == "inf":
                userBet = "0"
            try:
                userBet = float(userBet)
            except ValueError:
                print("Invalid amount. Enter a positive number.")
                continue
            if userBet <= 0:
                print("Invalid amount. Enter a positive number.")
                continue
            if userBet > self.money:
                print("You don't have enough money to make that bet.")
                continue
            break
        self.bet = userBet

    def setupRound(self):
        self.askForBet()
        self.playerHand = Hand()
        self.dealerHand = Hand()
        self.deck = Deck()
        self.deck.shuffle()
        card1 = self.deck.dealCard()
        card2 = self.deck.dealCard()
        card3 = self.deck.dealCard()
        self.playerHand.addCard(card2)
        self.playerHand.addCard(card3)
        self.dealerHand.addCard(card1)
        self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
        self.displayCards(self.playerHand, "YOUR CARDS:")

    def handle_winner(self, winner, message):
        if winner == "player":
            print("YOUR POINTS:", self.playerHand.points)
            print(message)
            self.money += self.bet
        elif winner == "dealer":
            print("YOUR POINTS:", self.playerHand.points)
            print(message)
            self.money -= self.bet
        elif winner == "blackjack":
            print("YOUR POINTS:", self.playerHand.points)
            print(message)
            self.money += self.bet + self.bet / 2
        else:
            print("YOUR POINTS:", self.playerHand.points)
            print(message)

    def play_playerHand(self):
        while True:
            userChoice = input("Hit or stand? (h for hit or s for stand): ")
            print()
            if userChoice.lower() == "s":
                print("YOUR POINTS:", self.playerHand.points)
                return
            elif userChoice.lower() == "h":
                newCard = self.deck.dealCard()
                self.playerHand.addCard(newCard)
                self.displayCards(self.playerHand, "YOUR CARDS:")
                if self.playerHand.points > 21:
                    print("YOUR POINTS:", self.playerHand.points)
                    return
            else:
                print("Please enter h or s.")

    def play_dealerHand(self):
        secondCard = self.deck.dealCard()
        self.dealerHand.addCard(secondCard)
        keepGoing = self.dealerHand.points < 17
        while keepGoing:
            newCard = self.deck.dealCard()
            self.dealerHand.addCard(newCard)
            if self.dealerHand.points >= 17:
                keepGoing = False
        self.displayCards(self.dealerHand, "DEALER'S CARDS:")

    def playOneRound(self):
        if self.playerHand.points == 21:
            self.handle_winner("blackjack", "Blackjack! You win!")
            return
        self.play_playerHand()
        if self.playerHand.points <= 21:
            self.play_dealerHand()
            print("YOUR POINTS:", self.playerHand.points)
            print("DEALER'S POINTS:", self.dealerHand.points)
        p = self.playerHand.points
        d = self.dealerHand.points
        if p > 21:
            self.handle_winner("dealer", "Sorry. You busted. You lose.")
        if p <= 21 and d > 21:
            self.handle_winner("player", "Yay! The dealer busted. You win!")
        if p <= 21 and d <= 21 and p > d:
            self.handle_winner("player", "Hooray! You win!")
        if p <= 21 and d <= 21 and p < d:
            self.handle_winner("dealer", "Sorry. You lose.")
        if p <= 21 and d <= 21 and p == d:
            self.handle_winner("tie", "You push.")


def main():
    global game
    print("BLACKJACK!")
    print("Blackjack payout is 3:2")
    print()
    game = Blackjack(100)
    print("Starting Balance:", game.money)
    while True:
        print("Setting up a round...")
        game.setupRound()
        print("Playing a round...")
        game.playOneRound()
        if game.money == int(game.money):
            print("New balance:", int(game.money))
        else:
            print("New balance:", game.money)
        if game.money == 0:
            print("You are out of money.")
            print("Bye!")
            return
        playAgain = input("Play again? (y): ")
        if playAgain != "y" and playAgain != "Y":
            print("Bye!")
            return


if __name__ == '__main__': main()
