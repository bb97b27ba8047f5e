"""Score to likelihood ratio to verdict, the error rates that fit a case, and grouping."""
