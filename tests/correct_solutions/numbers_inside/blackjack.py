"""
Module-level functions do the work,
and the methods pass the game to them.
"""
import importlib

objects = importlib.import_module("objects")


def is_amount(text):
    whole, _, cents = text.partition(".")
    return (whole + cents).isdecimal() and float(text) != 0


def take_card(game, hand):
    card = game.deck.dealCard()
    hand.addCard(card)
    return card


def judge(player, dealer):
    if dealer > 21:
        return ["player", "Yay! The dealer busted. You win!"]
    if player != dealer:
        return ["player", "Hooray! You win!"] if max(player, dealer) == player else ["dealer", "Sorry. You lose."]
    return ["tie", "You push."]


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
        text = input("Bet amount: ")
        while not is_amount(text) or float(text) > self.money:
            if is_amount(text):
                print("You don't have enough money to make that bet.")
            else:
                print("Invalid amount. Enter a positive number.")
            text = input("Bet amount: ")
        self.bet = float(text)

    def setupRound(self):
        self.getBet()
        if self.deck is None:
            self.deck = objects.Deck()
        self.deck.__init__()
        self.deck.shuffle()
        self.playerHand = objects.Hand()
        self.dealerHand = objects.Hand()
        take_card(self, self.playerHand)
        take_card(self, self.dealerHand)
        take_card(self, self.playerHand)
        self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
        self.displayCards(self.playerHand, "YOUR CARDS:")

    def handle_winner(self, winner, message):
        print("YOUR POINTS: ", self.playerHand.points, sep="")
        print(message)
        self.money -= self.bet
        self.money += self.bet * {"dealer": 0, "tie": 1, "player": 2, "blackjack": 2.5}[winner]

    def play_playerHand(self):
        total = self.playerHand.points
        choice = "?"
        while total <= 21 and choice != "S":
            choice = input("Hit or stand? (h for hit or s for stand): ").capitalize()
            if choice == "H":
                total += take_card(self, self.playerHand).value
                self.displayCards(self.playerHand, "YOUR CARDS:")
            elif choice != "S":
                print("Please enter h or s.")
        print("YOUR POINTS: ", total, sep="")

    def play_dealerHand(self):
        missing = 17 - self.dealerHand.points
        while missing > 0:
            missing -= take_card(self, self.dealerHand).value
        self.displayCards(self.dealerHand, "DEALER'S CARDS:")

    def playOneRound(self):
        first, second = self.playerHand
        verdict = ["blackjack", "Blackjack! You win!"]
        if first.value + second.value != 21:
            self.play_playerHand()
            verdict = ["dealer", "Sorry. You busted. You lose."]
            if self.playerHand.points <= 21:
                self.play_dealerHand()
                print("YOUR POINTS: ", self.playerHand.points, sep="")
                print("DEALER'S POINTS: ", self.dealerHand.points, sep="")
                verdict = judge(self.playerHand.points, self.dealerHand.points)
        self.handle_winner(verdict[0], verdict[1])


def main():
    print("BLACKJACK!")
    print("Blackjack payout is 3:2")
    game = Blackjack(100)
    print("Starting Balance: ", game.money, sep="")
    reply = "y"
    while reply in ("y", "Y") and game.money > 0:
        print("Setting up a round...")
        game.setupRound()
        print("Playing a round...")
        game.playOneRound()
        print("New balance: ", game.money, sep="")
        reply = input("Play again? (y): ") if game.money > 0 else print("You are out of money.")
    print("Bye!")


if __name__ == "__main__":
    main()
