"""What a step is: its position, its goal, the moves that it names and the words for them."""
