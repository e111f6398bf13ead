"""What is kept between kernels: the store, and the statistics in it."""
