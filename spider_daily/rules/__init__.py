"""The rules, as pure functions on immutable values. Every other copy is tested against them."""
