"""`solve`: what each move is proved to lead to, as a table, as a line of play and as a tree."""
