"""How far apart two rows are. A metric is a kind of `Space`, listed in `settings.Metric`."""
