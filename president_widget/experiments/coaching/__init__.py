"""`analyse`, `playouts` and `review`: what a move is worth, and which moves were mistakes."""
