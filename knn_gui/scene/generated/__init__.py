"""Made-up data, whose distribution is known: so are its Bayes boundary and its true error."""
