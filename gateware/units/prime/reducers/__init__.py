"""Montgomery reductions by special primes, made of shifts and additions."""
