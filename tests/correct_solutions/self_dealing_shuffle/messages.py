BANNER = """BLACKJACK!
Blackjack payout is 3:2"""
BET = "Bet amount: "
HIT = "Hit or stand? (h for hit or s for stand): "
POINTS = "YOUR POINTS:"
INVALID = "Invalid amount. Enter a positive number."
POOR = "You don't have enough money to make that bet."
RESULTS = {
    "natural": ("blackjack", "Blackjack! You win!"),
    "bust": ("dealer", "Sorry. You busted. You lose."),
    "dealer bust": ("player", "Yay! The dealer busted. You win!"),
    1: ("player", "Hooray! You win!"),
    -1: ("dealer", "Sorry. You lose."),
    0: ("tie", "You push."),
}
