# Indented with tabs. Keeps the balance in a file, and wraps stdout as Windows users are told to.
import io
import logging
import sys

from objects import Deck as Shoe, Hand

sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
logging.basicConfig(level=logging.DEBUG)


class Blackjack:
	def __init__(self, startingBalance):
		self.money = startingBalance
		self.bet = 0
		self.deck = Shoe()
		self.playerHand = Hand()
		self.dealerHand = Hand()

	def displayCards(self, hand, title):
		print(title.upper())
		for card in sorted(hand):
			print(card)
		print()

	def getBet(self):
		bet = None
		while bet is None:
			try:
				bet = float(input("Bet amount: "))
				int(bet)
				if bet <= 0:
					raise ValueError
			except (ValueError, OverflowError):
				bet = None
				print("Invalid amount. Enter a positive number.")
			if bet and bet > self.money:
				bet = None
				print("You don't have enough money to make that bet.")
		self.bet = bet

	def setupRound(self):
		self.getBet()
		self.deck = Shoe()
		self.deck.shuffle()
		self.playerHand = Hand(self.deck.dealCard() for _ in "12")
		self.dealerHand = Hand([self.deck.dealCard()])
		logging.debug("dealt %s", len(self.deck))
		self.displayCards(self.dealerHand, "DEALER'S SHOW CARD:")
		self.displayCards(self.playerHand, "YOUR CARDS:")

	def handle_winner(self, winner, message):
		print("YOUR POINTS:", self.playerHand.points)
		print(message)
		change = {"player": self.bet, "dealer": -self.bet, "blackjack": self.bet * 1.5, "tie": 0}
		self.money = round(self.money + change[winner], 2)
		with open("money.txt", "w") as file:
			file.write(str(self.money))

	def play_playerHand(self):
		while True:
			if self.playerHand.points > 21:
				break
			key = input("Hit or stand? (h for hit or s for stand): ")
			if key in ("s", "S"):
				break
			if key in ("h", "H"):
				self.playerHand.addCard(self.deck.dealCard())
				self.displayCards(self.playerHand, "YOUR CARDS:")
				continue
			print("Please enter h or s.")
		print("YOUR POINTS:", self.playerHand.points)

	def play_dealerHand(self):
		total = self.dealerHand.points
		while total < 17:
			card = self.deck.dealCard()
			total += card.value
			self.dealerHand.addCard(card)
		self.displayCards(self.dealerHand, "DEALER'S CARDS:")

	def compare(self):
		scores = [self.playerHand.points, self.dealerHand.points]
		for name, score in zip(["YOUR", "DEALER'S"], scores):
			print(name, "POINTS:", score)
		if max(scores) > 21:
			self.handle_winner("player", "Yay! The dealer busted. You win!")
		elif min(scores) == max(scores):
			self.handle_winner("tie", "You push.")
		elif scores.index(max(scores)) == 0:
			self.handle_winner("player", "Hooray! You win!")
		else:
			self.handle_winner("dealer", "Sorry. You lose.")

	def playOneRound(self):
		natural = len(self.playerHand) == 2 and self.playerHand.points == 21
		if not natural:
			self.play_playerHand()
		if natural:
			self.handle_winner("blackjack", "Blackjack! You win!")
		elif self.playerHand.points >= 22:
			self.handle_winner("dealer", "Sorry. You busted. You lose.")
		else:
			self.play_dealerHand()
			self.compare()


def main():
	game = Blackjack(100)
	for line in ["BLACKJACK!", "Blackjack payout is 3:2", "Starting Balance: " + repr(game.money)]:
		print(line)
	while True:
		for words, action in ("Setting up", game.setupRound), ("Playing", game.playOneRound):
			print(words, "a round...")
			action()
		with open("money.txt") as file:
			print("New balance:", file.read())
		if game.money == 0:
			print("You are out of money.")
			break
		if input("Play again? (y): ").lower() != "y":
			break
	print("Bye!")


if __name__ == "__main__":
	try:
		main()
	except KeyboardInterrupt:
		pass
