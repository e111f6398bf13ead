"""All that is kept between kernels: matches, History, ratings, options and lesson progress."""
