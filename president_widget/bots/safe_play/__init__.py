"""Before Hard and Expert score their moves, they drop the fouls and take a sure win."""
