"""Made-up people and an ordinary game, for tests that need any."""

PASSWORD = "three dragons"
NAMES = ("佐藤", "鈴木", "髙橋", "田中")
POINTS = (42300, 28100, 18600, 11000)
