# playOneRound does the dealer's turn itself, and main hands over to a method.
from objects import Deck, Hand


class Blackjack():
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
        ok = 0
        while ok == 0:
            try:
                self.bet = float(input('Bet amount: '))
            except Exception as e:
                self.bet = -1
            if self.bet > 0 and self.bet <= self.money:
                ok = 1
            elif self.bet > self.money and self.bet < float('inf'):
                print("You don't have enough money to make that bet.")
            else:
                print("Invalid amount. Enter a positive number.")

    def setupRound(self):
        self.getBet()
        d = Deck(); d.shuffle()
        p = Hand(); p.addCard(d.dealCard()); p.addCard(d.dealCard())
        h = Hand(); h.addCard(d.dealCard())
        self.displayCards(h, 'dealer\'s show card:')
        self.displayCards(p, 'your cards:')
        self.deck = d; self.playerHand = p; self.dealerHand = h

    def handle_winner(self, winner, message):
        print('YOUR POINTS:', self.playerHand.points); print(message)
        if winner[0] == 'p': self.money += self.bet
        if winner[0] == 'd': self.money -= self.bet
        if winner[0] == 'b': self.money += self.bet * 1.5

    def play_playerHand(self):
        x = ''
        while x != 's':
            x = input("Hit or stand? (h for hit or s for stand): ").lower()
            if x == 'h':
                self.playerHand.addCard(self.deck.dealCard())
                print('YOUR CARDS:')
                for c in sorted(self.playerHand): print(f'{c.rank} of {c.suit} {str(c)[-1]}')
                if self.playerHand.points > 21: x = 's'
            elif x != 's': print('Please enter h or s.')
        print('YOUR POINTS:', self.playerHand.points)

    def play_dealerHand(self):
        while self.dealerHand.points < 17: self.dealerHand.addCard(self.deck.dealCard())
        self.displayCards(self.dealerHand, 'dealer\'s cards:')

    def playOneRound(self):
        if self.playerHand.points == 21: self.handle_winner("blackjack", "Blackjack! You win!"); return
        self.play_playerHand()
        if self.playerHand.points > 21: self.handle_winner("dealer", "Sorry. You busted. You lose."); return
        while self.dealerHand.points < 17: self.dealerHand.addCard(self.deck.dealCard())
        self.displayCards(self.dealerHand, 'dealer\'s cards:')
        a = self.playerHand.points; b = self.dealerHand.points
        print('YOUR POINTS:', a); print('DEALER\'S POINTS:', b)
        if b > 21: self.handle_winner("player", "Yay! The dealer busted. You win!")
        elif a < b: self.handle_winner("dealer", "Sorry. You lose.")
        elif a > b: self.handle_winner("player", "Hooray! You win!")
        else: self.handle_winner("tie", "You push.")

    def run(self):
        print('Setting up a round...'); self.setupRound()
        print('Playing a round...'); self.playOneRound()
        print('New balance:', self.money)
        if self.money == 0: print('You are out of money.')
        elif input('Play again? (y): ').lower() == 'y': self.run()


def main():
    print('BLACKJACK!'); print('Blackjack payout is 3:2'); print('Starting Balance: 100')
    Blackjack(100).run()
    print('Bye!')


main()  # start
