# The study keeps the default bounds, which the preset widens.
game: 2048
