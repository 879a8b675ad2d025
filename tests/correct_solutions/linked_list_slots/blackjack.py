# A slotted class that reads its input by looping over stdin.
from sys import stdin

from objects import Deck, Hand


def answers(prompt):
    print(prompt, end="")
    for line in stdin:
        yield line.rstrip("\r\n")
        print(prompt, end="")


class Blackjack:
    __slots__ = "money bet deck playerHand dealerHand".split()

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
        for text in answers("Bet amount: "):
            try:
                self.bet = float(text)
            except ValueError:
                self.bet = 0
            if self.bet * 0 != 0 or self.bet <= 0:
                print("Invalid amount. Enter a positive number.")
            elif self.money < self.bet:
                print("You don't have enough money to make that bet.")
            else:
                break

    def setupRound(self, shuffles=1):
        self.getBet()
        self.deck = Deck()
        while shuffles:
            self.deck.shuffle()
            shuffles -= 1
        for name, size in {"dealerHand": 1, "playerHand": 2}.items():
            setattr(self, name, Hand())
            while len(getattr(self, name)) < size:
                getattr(self, name).addCard(self.deck.dealCard())
        self.displayCards(self.dealerHand, "dealer's show card:")
        self.displayCards(self.playerHand, "your cards:")

    def handle_winner(self, winner, message):
        print("YOUR POINTS:", self.playerHand.points, end="\n" + message + "\n")
        halves = 3 * (winner == "blackjack") + 2 * (winner == "player") - 2 * (winner == "dealer")
        self.money += halves * self.bet / 2

    def play_playerHand(self):
        for text in answers("Hit or stand? (h for hit or s for stand): "):
            if text.lower() == "h":
                self.playerHand.addCard(self.deck.dealCard())
                self.displayCards(self.playerHand, "your cards:")
            elif text.lower() != "s":
                print("Please enter h or s.")
            if text.lower() == "s" or self.playerHand.points > 21:
                break
        print("YOUR POINTS:", self.playerHand.points)

    def play_dealerHand(self):
        while self.dealerHand.points in range(17):
            self.dealerHand.addCard(self.deck.dealCard())
        self.displayCards(self.dealerHand, "dealer's cards:")

    def playOneRound(self):
        settle = self.handle_winner
        if self.playerHand.points == 21:
            return settle("blackjack", "Blackjack! You win!")
        self.play_playerHand()
        if self.playerHand.points not in range(22):
            return settle("dealer", "Sorry. You busted. You lose.")
        self.play_dealerHand()
        print("YOUR POINTS:", self.playerHand.points)
        print("DEALER'S POINTS:", self.dealerHand.points)
        if self.dealerHand.points not in range(22):
            return settle("player", "Yay! The dealer busted. You win!")
        if self.dealerHand.points in range(self.playerHand.points):
            return settle("player", "Hooray! You win!")
        if self.playerHand.points in range(self.dealerHand.points):
            return settle("dealer", "Sorry. You lose.")
        settle("tie", "You push.")


def main():
    print("BLACKJACK!\nBlackjack payout is 3:2\nStarting Balance: 100")
    game = Blackjack(100)
    while True:
        print("Setting up a round...")
        game.setupRound(shuffles=2)
        print("Playing a round...")
        game.playOneRound()
        print("New balance:", game.money)
        if game.money < 0.001:
            print("You are out of money.")
            break
        if next(answers("Play again? (y): ")) not in ["y", "Y"]:
            break
    print("Bye!")


if __name__ == "__main__":
    main()
