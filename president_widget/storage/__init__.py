"""What is kept between kernels: the store, and the player's record in it."""
