"""What exists only for speed. It gives the results of `core.knn`, and tests hold it to them."""
