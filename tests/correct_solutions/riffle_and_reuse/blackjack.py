"""Keeps hands in a dict, ends the round with an exception, and deals from a Deck subclass."""

from objects import Deck, Hand

read = input


class RoundOver(Exception):
    pass


class ShuffledDeck(Deck):
    def __init__(self):
        super().__init__()
        self.shuffle()

    def deal_to(self, hand):
        hand.addCard(super().dealCard())


class Blackjack:
    def __init__(self, startingBalance):
        self.money, self.bet, self.deck = startingBalance, 0, None
        self.hands = {"player": Hand(), "dealer": Hand()}

    playerHand = property(lambda self: self.hands["player"])
    dealerHand = property(lambda self: self.hands["dealer"])

    def displayCards(self, hand, title):
        print(title.upper())
        for card in sorted(hand):
            print(card)
        print()

    def getBet(self):
        complaint = ""
        while True:
            text = read(complaint + "Bet amount: ")
            complaint = "Invalid amount. Enter a positive number." + "\n"
            if text.count(".") < 2 and text.strip(".") and set(text) <= set("0123456789."):
                if float(text) > self.money:
                    complaint = "You don't have enough money to make that bet." + "\n"
                elif float(text):
                    self.bet = float(text)
                    return

    def setupRound(self):
        self.getBet()
        self.deck = ShuffledDeck()
        self.hands = {who: Hand() for who in self.hands}
        for who in "dealer player player".split():
            self.deck.deal_to(self.hands[who])
        self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
        self.displayCards(self.playerHand, "YOUR CARDS:")

    def handle_winner(self, winner, message):
        before = self.money
        after = dict(player=before + self.bet, dealer=before - self.bet, blackjack=before + 1.5 * self.bet)
        self.money = after.get(winner, before)
        print("YOUR POINTS: {}\n\n{}\n".format(self.playerHand.points, message))

    def play_playerHand(self):
        try:
            while self.playerHand.points <= 21:
                key = read("Hit or stand? (h for hit or s for stand): ")
                if key.upper() == "S":
                    return
                elif key.upper() == "H":
                    self.deck.deal_to(self.playerHand)
                    self.displayCards(self.playerHand, "YOUR CARDS:")
                else:
                    print("Please enter h or s.")
        finally:
            print("YOUR POINTS:", self.playerHand.points)

    def play_dealerHand(self):
        while 17 > self.dealerHand.points:
            self.deck.deal_to(self.dealerHand)
        else:
            self.displayCards(self.dealerHand, "DEALER'S CARDS:")

    def end_if(self, condition, *result):
        if condition:
            raise RoundOver(*result)

    def playOneRound(self):
        player, dealer = self.hands.values()
        try:
            self.end_if(player.points == 21, "blackjack", "Blackjack! You win!")
            self.play_playerHand()
            self.end_if(player.points > 21, "dealer", "Sorry. You busted. You lose.")
            self.play_dealerHand()
            print("YOUR POINTS:", player.points)
            print("DEALER'S POINTS:", dealer.points)
            self.end_if(dealer.points > 21, "player", "Yay! The dealer busted. You win!")
            self.end_if(dealer.points < player.points, "player", "Hooray! You win!")
            self.end_if(dealer.points > player.points, "dealer", "Sorry. You lose.")
            raise RoundOver("tie", "You push.")
        except RoundOver as over:
            self.handle_winner(*over.args)


def rounds(game):
    yield
    while game.money:
        if read("Play again? (y): ").lower() != "y":
            return
        yield
    print("You are out of money.")


def main():
    print("BLACKJACK!")
    print("Blackjack payout is 3:2")
    game = Blackjack(100)
    print("Starting Balance:", game.money)
    for _ in rounds(game):
        print("Setting up a round...")
        game.setupRound()
        print("Playing a round...")
        game.playOneRound()
        print("New balance:", game.money)
    print("Bye!")
    raise SystemExit


if __name__ == "__main__":
    main()
