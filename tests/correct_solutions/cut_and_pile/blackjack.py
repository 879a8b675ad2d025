# Reads through fileinput.
import fileinput
from itertools import count

from objects import Deck, Hand

KEYBOARD = fileinput.FileInput("-")


def typed(prompt):
    print(prompt, end="")
    return KEYBOARD.readline().strip()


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
        for _ in count():
            text = typed("Bet amount: ")
            try:
                money = float(text) if text[-1:].isdigit() else 0
            except ValueError:
                money = 0
            if money <= 0 or money > self.money:
                print("Invalid amount. Enter a positive number." if money <= 0 else "You don't have enough money to make that bet.")
                continue
            self.bet = money
            return

    def setupRound(self):
        self.getBet()
        self.deck = Deck()
        self.deck.shuffle()
        self.playerHand, self.dealerHand = [Hand() for _ in range(2)]
        one, two, three = (self.deck.dealCard() for _ in range(3))
        self.playerHand.addCard(one)
        self.dealerHand.addCard(two)
        self.playerHand.addCard(three)
        self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
        self.displayCards(self.playerHand, "YOUR CARDS:")

    def handle_winner(self, winner, message):
        print("YOUR POINTS:", self.playerHand.points)
        print(message)
        won = winner.endswith("yer") or winner.startswith("black")
        if won:
            self.money += self.bet if winner == "player" else self.bet * 6 / 4
        elif winner == "dealer":
            self.money -= self.bet

    def play_playerHand(self):
        for _ in count():
            letter = typed("Hit or stand? (h for hit or s for stand): ")
            if letter == "" or letter not in ["h", "H", "s", "S"]:
                print("Please enter h or s.")
                continue
            if letter in "hH":
                self.playerHand.addCard(self.deck.dealCard())
                self.displayCards(self.playerHand, "YOUR CARDS:")
            if letter in "sS" or self.playerHand.points > 21:
                break
        print("YOUR POINTS:", self.playerHand.points)

    def play_dealerHand(self):
        for _ in count():
            self.dealerHand.addCard(self.deck.dealCard())
            if not self.dealerHand.points < 17:
                break
        self.displayCards(self.dealerHand, "DEALER'S CARDS:")

    def playOneRound(self):
        if self.playerHand.points != 21:
            self.play_playerHand()
            if not self.playerHand.points > 21:
                self.play_dealerHand()
                print("YOUR POINTS:", self.playerHand.points)
                print("DEALER'S POINTS:", self.dealerHand.points)
                if not self.dealerHand.points > 21:
                    if self.playerHand.points != self.dealerHand.points:
                        if self.playerHand.points > self.dealerHand.points:
                            self.handle_winner("player", "Hooray! You win!")
                        else:
                            self.handle_winner("dealer", "Sorry. You lose.")
                    else:
                        self.handle_winner("tie", "You push.")
                else:
                    self.handle_winner("player", "Yay! The dealer busted. You win!")
            else:
                self.handle_winner("dealer", "Sorry. You busted. You lose.")
        else:
            self.handle_winner("blackjack", "Blackjack! You win!")


def main():
    print("BLACKJACK!")
    print("Blackjack payout is 3:2")
    print("Starting Balance: 100")
    bank = Blackjack(100)
    for number in count():
        if number and bank.money == 0:
            print("You are out of money.")
            break
        if number and typed("Play again? (y): ").lower() != "y":
            break
        print("Setting up a round...")
        bank.setupRound()
        print("Playing a round...")
        bank.playOneRound()
        print("New balance:", bank.money)
    print("Bye!")


if __name__ == "__main__":
    main()
