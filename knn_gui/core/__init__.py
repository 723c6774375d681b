"""k nearest neighbours itself: arrays in, arrays out. Start at `knn`, and then read `model`."""
