from enum import IntEnum
from random import shuffle

CARDS_CHARACTERS = {"Spades": "\u2660", "Hearts": "\u2665", "Diamonds": "\u2666", "Clubs": "\u2663"}
Suit = IntEnum("Suit", "Clubs Diamonds Hearts Spades")
HEIGHT = dict(zip("2,3,4,5,6,7,8,9,10,Jack,Queen,King,Ace".split(","), range(2, 15)))


class Card:
	def __init__(self, rank="Ace", suit="Spades"):
		self.rank, self.suit = rank, suit

	@property
	def value(self):
		height = HEIGHT[self.rank]
		if height == 14:
			return 11
		return height if height < 11 else 10

	def __int__(self):
		return Suit[self.suit] * 20 + HEIGHT[self.rank]

	def __eq__(self, that):
		return vars(self) == vars(that)

	def __lt__(self, that):
		return int(self) < int(that)

	def __le__(self, that):
		return int(self) <= int(that)

	def __format__(self, spec):
		return self.displayCard()

	def __str__(self):
		return f"{self}"

	def displayCard(self):
		return "{rank} of {suit} ".format(**vars(self)) + CARDS_CHARACTERS[self.suit]


class Deck(list):
	def __init__(self):
		super().__init__(Card(rank, suit.name) for suit in Suit for rank in HEIGHT)

	@property
	def count(self):
		return len(self)

	def shuffle(self):
		shuffle(self)

	dealCard = list.pop


class Hand(list):
	addCard = list.append

	@property
	def count(self):
		return len(self)

	@property
	def points(self):
		return sum(card.value for card in self)

	def displayHand(self):
		for card in self:
			print(f"{card}")
